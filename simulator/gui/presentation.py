"""Dialogs for how patterns are presented: windows, class shares, remapping, and the update."""

from contextlib import suppress

from PySide6.QtWidgets import QMenu, QWidget

from simulator.errors import UserError
from simulator.gui.forms import ask
from simulator.gui.widgets import NumberBox, action, choice, whole_number_box
from simulator.i18n import tr
from simulator.kernel.updates import UPDATES
from simulator.model.limits import MAX_STEPS
from simulator.model.patterns import Remap
from simulator.model.presenting import REMAPPINGS, windows_for
from simulator.workspace.network_editor import NetworkEditor
from simulator.workspace.pattern_editor import PatternEditor
from simulator.workspace.session import Session

_MOST_CLASSES = 20  # That fit on a small screen.


def ask_update_function(parent: QWidget, editor: NetworkEditor) -> None:
    network = editor.session.network
    names: dict[object, str] = {name: name for name in editor.fitting_updates()}
    function = choice(tr("Update function"), names)
    function.setCurrentText(network.update_function)
    steps = whole_number_box(tr("Steps per pattern"), 1, MAX_STEPS, network.recall.steps)

    def follow() -> None:
        update = UPDATES.get(function.currentText())
        steps.setEnabled(bool(update and update.settle))

    function.currentIndexChanged.connect(follow)
    follow()
    note = tr("The order in which the units compute. Only those that fit this network are listed.")
    if ask(parent, tr("Update function"), function, steps, note=note):
        editor.set_update(function.currentText(), steps.value() if steps.isEnabled() else 1)


class PresentationMenu(QMenu):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(tr("P&resentation"), parent)
        self.owner, self.editor = parent, PatternEditor(session)
        self.windows = action(self, tr("&Subpatterns…"), self._ask_windows)
        self.shares = action(self, tr("&Class shares…"), self._ask_shares)
        self.remap = action(self, tr("&Remap targets…"), self._ask_remap)
        self.addActions([self.windows, self.shares, self.remap])
        session.subscribe(self._follow)

    def _follow(self) -> None:
        patterns = (shown := self.editor.session.shown_set) and shown.patterns
        self.windows.setEnabled(bool(patterns and patterns.dimensions))
        self.shares.setEnabled(bool(patterns and patterns.classes))
        self.remap.setEnabled(bool(patterns and patterns.output_count))

    def _ask_windows(self) -> None:
        patterns, now = self.editor.patterns, tuple([1] * 8)
        with suppress(UserError):
            now = (*windows_for(patterns, self.editor.session.network), *now)
        titles = tr("Input size"), tr("Input step"), tr("Output size"), tr("Output step")
        axes = (
            ["{name}"] if patterns.dimensions == 1 else [tr("{name}, down"), tr("{name}, across")]
        )
        names = [axis.format(name=title) for axis in axes for title in titles]
        boxes = [whole_number_box(name, 1, 10**6, x) for name, x in zip(names, now, strict=False)]
        note = tr("A window slides over each pattern, and every place counts as a pattern.")
        if ask(self.owner, tr("Subpatterns"), *boxes, note=note):
            self.editor.present_with(subpatterns=tuple(box.value() for box in boxes))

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
        if ask(self.owner, tr("Class shares"), *boxes, note=note):
            shares = tuple(box.value() for box in boxes)
            self.editor.present_with(class_distribution=shares if any(shares) else ())

    def _ask_remap(self) -> None:
        now = self.editor.patterns.remap or Remap("None")
        function = choice(
            tr("Function"), {name: f"{name}: {each.formula}" for name, each in REMAPPINGS.items()}
        )
        function.setCurrentIndex(max(0, function.findData(now.function)))
        boxes = [NumberBox(f"p{digit}") for digit in "₁₂₃₄"]
        for box, value in zip(boxes, now.parameters, strict=False):
            box.show_value(value)

        def follow() -> None:
            for at, box in enumerate(boxes):
                box.setEnabled(at < REMAPPINGS[function.currentData()].parameter_count)

        function.currentIndexChanged.connect(follow)
        follow()
        note = tr("The network learns these values in place of the targets t, which are kept.")
        if ask(self.owner, tr("Remap targets"), function, *boxes, note=note):
            remap = Remap(function.currentData(), tuple(b.value() for b in boxes if b.isEnabled()))
            self.editor.present_with(remap=None if remap.function == "None" else remap)
