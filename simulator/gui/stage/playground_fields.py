"""The playground's settings: a small label, with its menu, buttons or slider under it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QMenu, QSizePolicy, QWidget

from simulator.gui.stage.buttons import Button
from simulator.gui.stage.controls import SliderField
from simulator.gui.widgets.common import action, column, label, row
from simulator.i18n import tr
from simulator.workspace.stage.controls import Options, Slider

_ARROW = "  ▾"


class _Flat(Button):
    """Lower than the stage's buttons, and as narrow as it has to be."""

    def __init__(self, text: str = "") -> None:
        super().__init__()
        self.setText(text)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        letters = self.fontMetrics()
        width = letters.horizontalAdvance(self.text() + _ARROW * bool(self.menu()))
        return QSize(width + letters.height(), round(1.6 * letters.height()))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(5, 2) * self.fontMetrics().height())


class MenuField(QWidget):
    def __init__(self, control: Options) -> None:
        super().__init__()
        self.control, self.opener, self.menu = control, _Flat(), QMenu(self)
        self.opener.words = self._fitted_words
        self.opener.setMenu(self.menu)
        self.opener.setPopupMode(Button.ToolButtonPopupMode.InstantPopup)
        self.opener.setAccessibleName(control.label)
        self.menu.aboutToShow.connect(self._fill)
        self.setLayout(column(label(control.label, faint=True), self.opener))

    def _fitted_words(self) -> str:
        letters = self.fontMetrics()
        room = self.opener.width() - letters.horizontalAdvance(_ARROW) - letters.height() // 2
        return letters.elidedText(self.opener.text(), Qt.TextElideMode.ElideRight, room) + _ARROW

    def _fill(self) -> None:
        for old in self.menu.actions():
            self.menu.removeAction(old)
            old.deleteLater()
        self.menu.setFont(self.font())
        for value, text in self.control.options.items():
            entry = action(self, text.replace("&", "&&"), partial(self.control.change, value))
            entry.setCheckable(True)
            entry.setChecked(value == self.control.value())
            self.menu.addAction(entry)

    def follow(self, control: Options) -> None:
        self.control = control
        self.opener.setText(control.options.get(control.value(), str(control.value())))


class StepField(QWidget):
    def __init__(self, control: Slider) -> None:
        super().__init__()
        self.control, self.figure, self.fewer, self.more = control, label(), _Flat("−"), _Flat("+")
        self.figure.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for button, step, name in ((self.fewer, -1, tr("fewer")), (self.more, 1, tr("more"))):
            button.setAccessibleName(f"{control.label}: {name}")
            button.clicked.connect(partial(self._step, step))
        steps = row(self.fewer, self.figure, self.more)
        self.setLayout(column(label(control.label, faint=True), steps))

    def _step(self, step: int, *_: object) -> None:
        self.control.change(self.control.value() + step)

    def follow(self, control: Slider) -> None:
        self.control, value = control, control.value()
        self.figure.setText(control.words(value))
        self.fewer.setEnabled(value > control.low)
        self.more.setEnabled(value < control.high)


class ButtonsField(QWidget):
    def __init__(self, control: Options) -> None:
        super().__init__()
        self.control = control
        self.buttons = {value: _Flat(text) for value, text in control.options.items()}
        for value, button in self.buttons.items():
            button.setCheckable(True)
            button.setAccessibleName(f"{control.label}: {button.text()}")
            button.clicked.connect(partial(self._choose, value))
        self.setLayout(column(label(control.label, faint=True), row(*self.buttons.values())))

    def _choose(self, value: object, *_: object) -> None:
        if value != self.control.value():
            self.control.change(value)
        self.follow(self.control)

    def follow(self, control: Options) -> None:
        self.control = control
        for value, button in self.buttons.items():
            button.setChecked(value == control.value())


def _narrow_slider(control: Slider) -> QWidget:
    """The stage's own, with its track moved under its words."""
    field, line = SliderField(control), row()
    layout = field.layout()
    assert isinstance(layout, QBoxLayout)
    for item in (layout.takeAt(0), layout.takeAt(1)):
        assert item
        line.addItem(item)
    line.insertStretch(1)
    layout.setDirection(QBoxLayout.Direction.TopToBottom)
    layout.insertLayout(0, line)
    layout.setSpacing(0)
    field.figure.setAlignment(Qt.AlignmentFlag.AlignRight)
    return field


class Fields(QWidget):
    """A band of menus, or a rail of buttons and sliders. A field lasts as long as its label."""

    def __init__(self, as_rail: bool) -> None:
        super().__init__()
        self._as_rail, self._line = as_rail, column(None) if as_rail else row(None)
        self.fields: dict[str, QWidget] = {}
        self._made: dict[object, QWidget] = {}
        self.setLayout(self._line)

    def _new(self, control: Options | Slider) -> QWidget:
        if isinstance(control, Slider):
            return _narrow_slider(control) if self._as_rail else StepField(control)
        return ButtonsField(control) if self._as_rail else MenuField(control)

    def follow(self, controls: Sequence[Options | Slider]) -> None:
        before, self.fields = self.fields, {}
        for at, control in enumerate(controls):
            has_buttons = self._as_rail and isinstance(control, Options)
            key = control.label, has_buttons and tuple(getattr(control, "options", {}).values())
            field = self._made[key] = self._made.get(key) or self._new(control)
            self.fields[control.label] = field
            if self._line.indexOf(field) != at:
                self._line.removeWidget(field)
                self._line.insertWidget(at, field)
            field.follow(control)  # type: ignore[attr-defined]
            field.show()
        for field in set(before.values()) - set(self.fields.values()):
            field.hide()
        self._line.setSpacing(round(self.fontMetrics().height() * (0.35 if self._as_rail else 0.7)))
