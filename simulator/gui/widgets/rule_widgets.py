"""The list of learning rules, and the fields for their parameters."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QComboBox

from simulator.gui.widgets.common import NumberBox, as_tooltip
from simulator.i18n import tr
from simulator.kernel.graph.parameters import Parameter
from simulator.kernel.training.rules import RULES
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.settings import Settings
from simulator.workspace.parts.view import View


class RuleList(QComboBox):
    """Rules that do not fit the network come last, greyed out, and their tooltips say why."""

    def __init__(self, documents: Documents, runs: Runs, view: View, settings: Settings) -> None:
        super().__init__(maxVisibleItems=22)
        self.documents, self.runs, self._view = documents, runs, view
        self.setAccessibleName(tr("Learning rule"))
        self.items = QStandardItemModel(self)
        self.setModel(self.items)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.activated.connect(lambda _: settings.choose_rule(self.currentData()))
        self._judged: object = None

    def follow(self) -> None:
        network, layout = self.documents.network, self._view.answers.layout
        if self.count() and (layout is self._judged or self.runs.running):
            return
        self._judged, chosen = layout, self.currentData()
        misfits = {
            name: next(rule.misfits(network), None) if layout else None
            for name, rule in RULES.items()
        }
        # The items are reused: PySide 6.9 does not notice one being deleted, and crashes later.
        self.addItems([""] * (len(RULES) - self.count()))
        for index, name in enumerate(sorted(RULES, key=lambda name: bool(misfits[name]))):
            rule, misfit = RULES[name], misfits[name]
            self.setItemText(index, name)
            self.setItemData(index, name)
            self.items.item(index).setEnabled(misfit is None)
            tip = tr(rule.title) + (f"\n{misfit.message}" if misfit else "")
            self.setItemData(index, as_tooltip(tip), Qt.ItemDataRole.ToolTipRole)
        self.setCurrentIndex(self.findData(chosen))


class ChoiceBox(QComboBox):
    """It stands in for a NumberBox, with the place of the choice as its value."""

    edited = Signal(float)

    def __init__(self, parameter: Parameter) -> None:
        super().__init__()
        self.setAccessibleName(tr(parameter.label))
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.addItems([tr(choice.label) for choice in parameter.choices])
        self.activated.connect(lambda index: self.edited.emit(index))

    def show_value(self, value: float) -> None:
        if not self.view().isVisible():
            self.setCurrentIndex(int(value))


def parameter_box(parameter: Parameter) -> NumberBox | ChoiceBox:
    if parameter.choices:
        return ChoiceBox(parameter)
    box = NumberBox(tr(parameter.label), parameter.lowest, parameter.highest)
    box.setFixedWidth(6 * box.fontMetrics().height())
    return box
