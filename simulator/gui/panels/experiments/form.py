"""Choosing what an experiment repeats and varies."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QMenu, QToolButton, QWidget

from simulator.analysis.experiments.plan import MOST_RUNS, ExperimentPlan
from simulator.analysis.experiments.variations import (
    Knob,
    Variation,
    as_typed,
    fitting_knobs,
    knob_named,
)
from simulator.gui.widgets.common import action, button, column, label, row, whole_number_box
from simulator.i18n import tr
from simulator.kernel.training.rules import RULES
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.runs import Runs
from simulator.workspace.runs.experiments import plan_for

_MOST_FOLDS = 10_000


class ExperimentForm(QWidget):
    submitted = Signal()

    def __init__(self, documents: Documents, runs: Runs, *beside: QWidget) -> None:
        """The other widgets go at the end of its first row."""
        super().__init__()
        self.documents, self.runs = documents, runs
        self.run_count = whole_number_box(tr("Runs"), 1, MOST_RUNS, 20)
        self.run_count.setToolTip(tr("Runs from new weights, for each combination and each fold"))
        self.folds = whole_number_box(tr("Folds"), 1, _MOST_FOLDS, 1)
        self.folds.setSpecialValueText(tr("no"))
        self.folds.setToolTip(
            tr("Cross-validation: split the training set into parts, and hold each out in turn")
        )
        self.vary = QToolButton()
        self.vary.setText(tr("Vary…"))
        self.vary.setToolTip(tr("Compare several values of a setting"))
        self.vary.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.menu = QMenu(self.vary)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.vary.setMenu(self.menu)
        self.fields: dict[str, QLineEdit] = {}
        self._lines: dict[str, QWidget] = {}
        self._grid, self._abreast = QGridLayout(), 1
        self._grid.setHorizontalSpacing(12)
        counts = label(tr("Runs")), self.run_count, label(tr("Folds")), self.folds
        self.setLayout(column(row(*counts, self.vary, *beside), self._grid))

    def plan(self) -> ExperimentPlan:
        texts = (f"{name}={field.text()}" for name, field in self.fields.items())
        variations, folds = tuple(map(Variation.parse, texts)), self.folds.value()
        return plan_for(
            self.documents, self.runs, self.run_count.value(), variations, folds if folds > 1 else 0
        )

    def show_plan(self, plan: ExperimentPlan) -> None:
        self.run_count.setValue(plan.runs)
        self.folds.setValue(plan.folds)
        for name in list(self.fields):
            self.remove(name)
        for name, values in plan.variations:
            self.add(name, as_typed(values))

    def _fill_menu(self) -> None:
        self.menu.clear()
        rule = self.documents.rule
        fitting = [each for each in RULES.values() if not any(each.misfits(self.documents.network))]
        rules = fitting if "rule" in self.fields or not rule else [rule]
        knobs = fitting_knobs(self.documents.network)
        for names in (dict.fromkeys(p.name for each in rules for p in each.all_parameters), knobs):
            for name in names:
                entry = action(self.menu, tr(self._knob(name).label), partial(self._choose, name))
                entry.setEnabled(name not in self.fields)
                self.menu.addAction(entry)
            self.menu.addSeparator()

    def _knob(self, name: str) -> Knob:
        return knob_named(name, self.documents.network.learning_function)

    def _choose(self, name: str) -> None:
        example = fitting_knobs(self.documents.network).get(name) or self._knob(name).example
        self.add(name, as_typed(example.split(", ")))
        self.fields[name].setFocus()
        self.fields[name].selectAll()

    def add(self, name: str, values: str) -> None:
        knob, line = self._knob(name), QWidget()
        example = as_typed(knob.example.split(", "))
        field = QLineEdit(values, placeholderText=example)
        field.setAccessibleName(tr(knob.label))
        field.setToolTip(tr("The values to try, such as {example}").format(example=example))
        field.returnPressed.connect(self.submitted)
        remove = action(line, "×", partial(self.remove, name), tip=tr("Do not vary this"))
        line.setLayout(row(label(tr(knob.label)), field, button(remove)))
        self.fields[name], self._lines[name] = field, line
        self.arrange(self._abreast)

    def remove(self, name: str) -> None:
        del self.fields[name]
        line = self._lines.pop(name)
        self._grid.removeWidget(line)
        line.hide()
        line.deleteLater()
        self.arrange(self._abreast)

    def arrange(self, abreast: int) -> None:
        self._abreast = abreast
        for at, line in enumerate(self._lines.values()):
            self._grid.removeWidget(line)
            self._grid.addWidget(line, *divmod(at, abreast))
