"""The table in which a stack is built, layer by layer."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QGridLayout,
    QLabel,
    QLineEdit,
    QMenu,
    QScrollArea,
    QToolButton,
    QWidget,
)

from simulator.analysis.views.stacks.wording import shape_words
from simulator.errors import UserError
from simulator.gui.panels.base import RIGHT, Panel
from simulator.gui.panels.stacks.flow import FlowCanvas
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import action, choice, column, label, row, whole_number_box
from simulator.i18n import tr
from simulator.model.limits import MAX_STACK_LAYERS
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.model.picture_shape import PictureShape
from simulator.model.stacks.draft import NEW_LAYERS, Draft, Fit
from simulator.model.stacks.layers import (
    FUNCTION_TITLES,
    Convolution,
    Dense,
    Dropout,
    Layer,
    Pooling,
    Sliding,
    altered,
    shape_text,
)
from simulator.model.stacks.notation import parse_draft, parse_shape, split_words, stack_text
from simulator.workspace.stacks.probing import Scene

_KIND, _AMOUNT, _SIZE, _STRIDE, _PADDING, _FUNCTION, _SHAPE, _WEIGHTS, _BUTTONS = range(9)
_LARGEST = 9999


class StackPreview(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.canvas = FlowCanvas(self, None)
        self.canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self.canvas))
        self.setMinimumSize(440, 11 * self.fontMetrics().height())

    def show_network(self, network: Network, patterns: PatternSet | None) -> None:
        self.canvas.show_scene(Scene.sample(network, patterns))

    def refresh(self) -> None:
        self.canvas.redraw()


class StackBuilder(QWidget):
    """It and a line of text say the same, whichever is changed. The dialog reads the text."""

    def __init__(self, text: QLineEdit) -> None:
        super().__init__()
        self.text, self._is_writing = text, False
        self.draft: Draft | None = None
        self.cells: dict[tuple[int, int], QWidget] = {}  # By the layer's number and the column.
        self.figures: list[tuple[QLabel, QLabel, QLabel]] = []  # Shape, weights and problem.
        self.area = QScrollArea(widgetResizable=True)
        self.area.setAccessibleName(tr("Layers"))
        self.area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.area.setMinimumSize(44 * self.fontMetrics().height(), 10 * self.fontMetrics().height())
        self.add, menu = QToolButton(), QMenu(self)
        self.add.setText(tr("Add a layer"))
        for layer in NEW_LAYERS:
            menu.addAction(action(menu, tr(layer.title).capitalize(), partial(self._add, layer)))
        self.add.setMenu(menu)
        self.add.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setLayout(column(self.area, row(self.add, None)))

    def roomy_size(self) -> QSize:
        """For its dialog: a dozen layers show, if the screen allows."""
        wanted = QSize(64, 44) * self.fontMetrics().height()
        return wanted.boundedTo(self.screen().availableSize() - QSize(40, 70))

    def follow_text(self) -> None:
        """While a word is half typed, the table waits."""
        if self._is_writing:
            return
        self.setEnabled(False)
        with suppress(UserError):
            if len((draft := parse_draft(self.text.text())).layers) <= MAX_STACK_LAYERS:
                self.setEnabled(True)
                if draft != self.draft:
                    self.draft = draft
                    self._rebuild()

    def _change(self, draft: Draft) -> None:
        self.draft, self._is_writing = draft, True
        try:
            self.text.setText(stack_text(draft))
        finally:
            self._is_writing = False

    def _rearrange(self, draft: Draft, focus: tuple[int, int]) -> None:
        self._change(draft)
        self._rebuild()
        if cell := self.cells.get(focus) or self.cells.get((focus[0], _KIND)):
            cell.setFocus()
            QTimer.singleShot(0, cell, partial(self.area.ensureWidgetVisible, cell))

    def _add(self, layer: Layer) -> None:
        if self.draft and len(self.draft.layers) < MAX_STACK_LAYERS:
            self._rearrange(self.draft.with_added(layer), (self.draft.place_for(layer) + 1, _KIND))

    def _set(self, number: int, **changes: object) -> None:
        assert self.draft
        if number:
            layer = altered(self.draft.layers[number - 1], **changes)
            self._change(self.draft.with_layer(number - 1, layer))
        else:
            self._change(self.draft._replace(**changes))  # type: ignore[arg-type]
        self._show_fits()

    def _set_window(self, number: int, size: int) -> None:
        """Pooling windows that did not overlap go on not overlapping."""
        assert self.draft
        layer = self.draft.layers[number - 1]
        self._set(number, size=size)
        if isinstance(layer, Pooling) and layer.stride == layer.size:
            self.cells[number, _STRIDE].setProperty("value", size)

    def _rebuild(self) -> None:
        assert self.draft
        self.cells, self.figures, page, grid = {}, [], QWidget(), QGridLayout()
        grid.setVerticalSpacing(1)
        grid.setHorizontalSpacing(8)
        heads = [tr("Layer"), tr("How many"), tr("Size"), tr("Stride"), tr("Padding")]
        heads += [tr("Function"), tr("Shape"), tr("Weights")]
        for at, head in enumerate(heads):
            grid.addWidget(made := label(head, faint=True), 0, at + 1)
            if at >= _SHAPE:
                made.setAlignment(RIGHT)
        self.cells[0, _KIND] = label(tr("input"))
        self.cells[0, _AMOUNT] = self._shape_field(0, self.draft.input, "input")
        for number, layer in enumerate(self.draft.layers, 1):
            self._make_fields(number, layer, is_last=number == len(self.draft.layers))
            grid.addWidget(label(str(number), faint=True), 2 * number + 1, 0)
        for number in range(len(self.draft.layers) + 1):
            shape, weights, problem = label(), label(), label(wrap=True)
            for at, figure in ((_SHAPE, shape), (_WEIGHTS, weights)):
                figure.setAlignment(RIGHT)
                self.cells[number, at] = figure
            palette = problem.palette()
            palette.setColor(QPalette.ColorRole.WindowText, QColor(theme.current().bad))
            problem.setPalette(palette)
            grid.addWidget(problem, 2 * number + 2, 1, 1, _BUTTONS + 3)
            self.figures.append((shape, weights, problem))
        for (number, at), cell in sorted(self.cells.items()):
            grid.addWidget(cell, 2 * number + 1, at + 1)
            if at < _SHAPE and not isinstance(cell, QLabel):
                name = tr("Layer {number}").format(number=number) if number else tr("input")
                cell.setAccessibleName(f"{name}: {heads[at]}")
        for at in (_SHAPE, _WEIGHTS):
            grid.setColumnStretch(at + 1, 1)
        page.setLayout(column(grid, None, margin=4))
        self._show_fits()
        scrolled = self.area.verticalScrollBar().value()
        if old := self.area.takeWidget():
            old.deleteLater()  # One of its buttons may be at work.
        self.area.setWidget(page)
        self.area.verticalScrollBar().setValue(scrolled)

    def _make_fields(self, number: int, layer: Layer, is_last: bool) -> None:
        cells, change = self.cells, partial(self._set, number)

        def counter(at: int, lowest: int, value: int, take: Callable[[int], object]) -> None:
            cells[number, at] = box = whole_number_box("", lowest, max(_LARGEST, value), value)
            box.setKeyboardTracking(True)
            box.setCorrectionMode(QAbstractSpinBox.CorrectionMode.CorrectToNearestValue)
            box.valueChanged.connect(take)

        is_output = is_last and isinstance(layer, Dense)
        cells[number, _KIND] = label(tr("output")) if is_output else self._kinds(number, layer)
        if isinstance(layer, Convolution):
            counter(_AMOUNT, 1, layer.filters, lambda value: change(filters=value))
            cells[number, _AMOUNT].setProperty("suffix", " " + tr("filters"))
        elif isinstance(layer, Dense):
            cells[number, _AMOUNT] = self._shape_field(number, layer.units, "units")
            if layer.window:  # Local links.
                counter(_SIZE, 1, layer.window, lambda value: change(window=value))
        elif isinstance(layer, Dropout):
            counter(_AMOUNT, 0, round(100 * layer.share), lambda value: change(share=value / 100))
            cells[number, _AMOUNT].setProperty("suffix", " %")
        if isinstance(layer, Sliding):
            counter(_SIZE, 1, layer.size, partial(self._set_window, number))
            counter(_STRIDE, min(1, layer.stride), layer.stride, lambda value: change(stride=value))
            counter(_PADDING, 0, layer.padding, lambda value: change(padding=value))
        if layer.activation != "linear" or not isinstance(layer, Pooling | Dropout):
            words = (
                w for w in FUNCTION_TITLES if w != "softmax" or is_last or w == layer.activation
            )
            box = choice(tr("Function"), {word: tr(FUNCTION_TITLES[word]) for word in words})
            box.setCurrentIndex(box.findData(layer.activation))
            box.currentIndexChanged.connect(lambda _: change(activation=box.currentData()))
            cells[number, _FUNCTION] = box
        if not is_output:
            self._make_buttons(number)

    def _kinds(self, number: int, layer: Layer) -> QWidget:
        box = choice(tr("Kind"), {at: tr(each.title) for at, each in enumerate(NEW_LAYERS)})
        box.setMinimumWidth(box.sizeHint().width())
        box.setCurrentIndex([type(each) for each in NEW_LAYERS].index(type(layer)))

        def take(at: int) -> None:
            assert self.draft
            self._rearrange(self.draft.with_layer(number - 1, NEW_LAYERS[at]), (number, _KIND))

        box.currentIndexChanged.connect(take)
        return box

    def _shape_field(self, number: int, shape: PictureShape, name: str) -> QLineEdit:
        field = QLineEdit(shape_text(shape))
        field.setToolTip(tr("A number of units, or a picture such as 28x28 or 32x32x3"))
        field.setMaximumWidth(6 * self.fontMetrics().height())

        def take(text: str) -> None:
            words = split_words(text)
            if len(words) == 1 and (typed := parse_shape(words[0])):
                self._set(number, **{name: typed})

        def show_what_counts() -> None:
            if self.draft and self.cells.get((number, _AMOUNT)) is field:
                holder = self.draft.layers[number - 1] if number else self.draft
                field.setText(shape_text(getattr(holder, name)))

        field.textEdited.connect(take)
        field.editingFinished.connect(show_what_counts)
        return field

    def _make_buttons(self, number: int) -> None:
        assert self.draft
        at, count = number - 1, len(self.draft.layers)

        def move(step: int, place: int) -> None:
            assert self.draft
            self._rearrange(self.draft.with_moved(at, at + step), (number + step, place))

        def remove() -> None:
            assert self.draft
            self._rearrange(self.draft.without(at), (number, _BUTTONS + 2))

        commands: tuple[tuple[str, str, Callable[[], None], bool], ...] = (
            ("↑", tr("Move this layer up"), partial(move, -1, _BUTTONS), at > 0),
            ("↓", tr("Move this layer down"), partial(move, 1, _BUTTONS + 1), number < count - 1),
            ("×", tr("Remove this layer"), remove, True),
        )
        for place, (sign, tip, do, is_possible) in enumerate(commands, _BUTTONS):
            made = QToolButton()
            made.setDefaultAction(command := action(made, sign, do, tip=tip))
            made.setAccessibleName(tip)
            command.setEnabled(is_possible)
            self.cells[number, place] = made

    def _show_fits(self) -> None:
        assert self.draft
        fits = [Fit(self.draft.input), *self.draft.fits()]
        for fit, (shape, weights, problem) in zip(fits, self.figures, strict=True):
            shape.setText(shape_words(fit.shape) if fit.shape else "⚠" if fit.problem else "–")
            weights.setText(str(fit.weight_count) if fit.shape else "–")
            problem.setText(f"⚠ {fit.problem[:1].upper()}{fit.problem[1:]}." if fit.problem else "")
            problem.setHidden(not fit.problem)
