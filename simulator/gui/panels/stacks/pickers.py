"""The boxes above a picture of a stack, which choose what is looked at."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSpinBox, QWidget

from simulator.analysis.views.stacks.wording import channel_title, numbered_title
from simulator.gui.widgets.common import choice, row, show_number, silently, whole_number_box
from simulator.i18n import readable, tr
from simulator.model.stacks.layers import Convolution, Dense, is_flat
from simulator.workspace.stacks.probing import Probing

_WINNER = -1


class Pickers:
    """A panel lays out those that it needs."""

    def __init__(self, probing: Probing) -> None:
        self.probing = probing
        self.layer, self.output = choice(tr("Layer")), choice(tr("Class"))
        self.layer.activated.connect(lambda _: probing.choose_layer(self.layer.currentData()))
        self.output.activated.connect(lambda at: probing.choose_class(at - 1 if at else None))
        self.map = self._counter(tr("Map"), self._choose_map)
        self.source = self._counter(tr("From map"), probing.choose_source)
        self.pattern = self._counter(tr("Pattern"), probing.view.show)
        self._listed: dict[QWidget, dict[int, str]] = {}
        self._used: Sequence[QWidget | None] = ()

    def bar(self, *items: QWidget | None) -> QHBoxLayout:
        self._used = items
        return row(*items)

    def _counter(self, name: str, choose: Callable[[int], object]) -> QSpinBox:
        box = whole_number_box(name, 1, 1, 1)
        box.setPrefix(f"{name} ")
        box.setToolTip(name)
        box.setMinimumWidth(4 * box.fontMetrics().height())
        box.valueChanged.connect(lambda number: choose(number - 1))
        return box

    def _choose_map(self, channel: int) -> None:
        self.probing.choose_map(channel, self.layer.currentData() or 0)

    def refresh(self, layers: Sequence[int] | None = None, shown: int = 0) -> None:
        """`layers` are those on offer and `shown` the one on show, if not all and the picked."""
        probing = self.probing
        stack, probe, view = probing.network.stack, probing.probe, probing.view
        self._count(self.pattern, view.pattern, len(view.answers.patterns or ()))
        if self.output in self._used:
            names = map(readable, probing.names if probing.has_saliency else ())
            classes = {_WINNER: tr("The winner"), **{at: x[:30] for at, x in enumerate(names)}}
            self._list(self.output, classes, _WINNER if probe.output is None else probe.output)
        if layers is None:
            layers = range(1, len(stack.layers) + 1) if stack else ()
        shown = shown or probe.layer
        titles = {at: numbered_title(stack, at) for at in layers} if stack else {}
        self._list(self.layer, titles, shown)
        maps = sources = 0
        if stack and titles:
            layer, below, shape, *_ = stack.levels[shown - 1]
            mixes = isinstance(layer, Convolution | Dense) and not is_flat(below)
            maps, sources = shape.channels, below.channels * mixes
            self.map.setPrefix(f"{channel_title(stack, shown)} ")
        self._count(self.map, probe.channel, maps)
        self._count(self.source, probe.source, sources)
        if self.source in self._used:
            self.source.setVisible(sources > 1)

    def _count(self, box: QSpinBox, chosen: int, count: int) -> None:
        if box.maximum() != max(1, count):
            with silently(box):
                box.setMaximum(max(1, count))
        box.setEnabled(count > 1)
        show_number(box, min(chosen + 1, box.maximum()))

    def _list(self, box: QComboBox, options: dict[int, str], chosen: int) -> None:
        if options != self._listed.get(box):
            self._listed[box] = options
            box.clear()
            for data, text in options.items():
                box.addItem(text, data)
        box.setEnabled(len(options) > 1)
        if not box.view().isVisible():
            box.setCurrentIndex(max(0, box.findData(chosen)))
