"""Dialogs for how patterns are presented: windows, class shares, remapping, and the update."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from PySide6.QtWidgets import QMenu, QWidget

from simulator.errors import UserError
from simulator.gui.dialogs.forms import ask
from simulator.gui.widgets.common import NumberBox, action, choice, whole_number_box
from simulator.i18n import tr
from simulator.kernel.graph.updates import UPDATES
from simulator.model.limits import MAX_STEPS
from simulator.model.patterns import Remap
from simulator.model.presenting import REMAPPINGS, windows_for
from simulator.workspace.editing.network_editor import NetworkEditor
from simulator.workspace.editing.pattern_editor import PatternEditor
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.listeners import Listeners
from simulator.workspace.parts.view import View

_MOST_CLASSES = 20  # That fit on a small screen.
_HARMLESS = {"Clip": (0, 1), "LinearScale": (1, 0), "Threshold": (0.5, 0.5, 0, 1)}


def ask_update_function(parent: QWidget, editor: NetworkEditor) -> None:
    network = editor.documents.network
    other_rule = tr("{name} (needs another learning rule)")
    names: dict[object, str] = {
        name: name if suits_rule else other_rule.format(name=name)
        for name, suits_rule in editor.fitting_updates().items()
    }
    function = choice(tr("Update function"), names)
    function.setCurrentIndex(function.findData(network.update_function))
    steps = whole_number_box(tr("Steps per pattern"), 1, MAX_STEPS, network.recall.steps)

    def follow() -> None:
        update = UPDATES.get(function.currentData())
        steps.setEnabled(bool(update and update.takes_steps))

    function.currentIndexChanged.connect(follow)
    follow()
    note = tr("The order in which the units compute. Only those that fit this network are listed.")
    if ask(parent, tr("Update function"), function, steps, note=note):
        editor.set_update(function.currentData(), steps.value() if steps.isEnabled() else 1)


class PresentationMenu(QMenu):
    def __init__(
        self,
        parent: QWidget,
        listeners: Listeners,
        documents: Documents,
        view: View,
        pattern_editor: PatternEditor,
    ) -> None:
        super().__init__(tr("P&resentation"), parent)
        self.documents, self.view = documents, view
        self.owner, self.editor = parent, pattern_editor
        self.windows = action(self, tr("&Subpatterns…"), self._ask_windows)
        self.shares = action(self, tr("&Class shares…"), self._ask_shares)
        self.remap = action(self, tr("&Remap targets…"), self._ask_remap)
        self.addActions([self.windows, self.shares, self.remap])
        listeners.subscribe(self._follow)

    def _follow(self) -> None:
        patterns = (shown := self.view.shown_set) and shown.patterns
        self.windows.setEnabled(bool(patterns and patterns.dimensions))
        self.shares.setEnabled(bool(patterns and patterns.classes))
        self.remap.setEnabled(bool(patterns and patterns.output_count))

    def _ask_windows(self) -> None:
        patterns, now = self.editor.patterns, tuple([1] * 8)
        with suppress(UserError):
            now = (*windows_for(patterns, self.documents.network), *now)
        titles = tr("Input size"), tr("Input step"), tr("Output size"), tr("Output step")
        axes = (
            ["{name}"] if patterns.dimensions == 1 else [tr("{name}, down"), tr("{name}, across")]
        )
        names = [axis.format(name=title) for axis in axes for title in titles]
        boxes = [whole_number_box(name, 1, 10**6, x) for name, x in zip(names, now, strict=False)]
        note = tr("A window slides over each pattern, and every place counts as a pattern.")
        note += " " + tr("Inputs and outputs need equally many places.")
        self._ask(
            tr("Subpatterns"), boxes, note, "subpatterns", lambda: tuple(b.value() for b in boxes)
        )

    def _ask(
        self,
        title: str,
        fields: Sequence[QWidget],
        note: str,
        option: str,
        value: Callable[[], object],
    ) -> None:
        def check() -> None:
            self.editor.presentable(**{option: value()})

        if ask(self.owner, title, *fields, note=note, check=check):
            self.editor.present_with(**{option: value()})

    def _ask_shares(self) -> None:
        patterns = self.editor.patterns
        names = sorted(set(patterns.classes))
        if len(names) > _MOST_CLASSES:
            raise UserError(tr("There are too many classes to list. Edit the .pat file's header."))
        now = patterns.class_distribution or (0,) * len(names)
        boxes = [
            whole_number_box(tr("Class {name}").format(name=name[:30]), 0, 10**6, share)
            for name, share in zip(names, now, strict=True)
        ]
        note = tr(
            "The classes are presented in these proportions. All 0 presents the file as it is."
        )

        def shares() -> tuple[int, ...]:
            return values if any(values := tuple(box.value() for box in boxes)) else ()

        self._ask(tr("Class shares"), boxes, note, "class_distribution", shares)

    def _ask_remap(self) -> None:
        now = self.editor.patterns.remap or Remap("None")
        function = choice(
            tr("Function"), {name: f"{name}: {each.formula}" for name, each in REMAPPINGS.items()}
        )
        function.setCurrentIndex(max(0, function.findData(now.function)))
        boxes = [NumberBox(f"p{digit}") for digit in "₁₂₃₄"]

        def follow() -> None:
            name = function.currentData()
            values = now.parameters if name == now.function else _HARMLESS.get(name, ())
            for box, value in zip(boxes, values, strict=False):
                box.show_value(value)
            for at, box in enumerate(boxes):
                box.setEnabled(at < REMAPPINGS[function.currentData()].parameter_count)

        function.currentIndexChanged.connect(follow)
        follow()
        note = tr("The network learns these values in place of the targets t, which are kept.")

        def remap() -> Remap | None:
            chosen = Remap(function.currentData(), tuple(b.value() for b in boxes if b.isEnabled()))
            return None if chosen.function == "None" else chosen

        self._ask(tr("Remap targets"), [function, *boxes], note, "remap", remap)
