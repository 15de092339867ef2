"""Asking for the few values that a course sheet sets, and starting the textbook protocol."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QLayout, QLineEdit, QWidget

from simulator.analysis.experiments.plan import MOST_PROTOCOL_RUNS, ExperimentPlan
from simulator.errors import UserError
from simulator.gui.actions.experimenter import Experimenter
from simulator.gui.dialogs.forms import complain, ok_or_cancel
from simulator.gui.widgets.common import NumberBox, choice, column, label, row, whole_number_box
from simulator.i18n import tr
from simulator.kernel.training.start import TrainingConfig
from simulator.kernel.training.stopping import Stopping
from simulator.workspace.coursework import protocol, protocol_choices
from simulator.workspace.coursework.protocol_choices import OPEN_NETWORK
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.experiments import Experiments
from simulator.workspace.parts.runs import Runs
from simulator.workspace.session import Session
from simulator.workspace.state import Source, State

_ALL_RIGHT, _EPSILON, _LIMIT, _OWN = "all_right", "epsilon", "limit", "own"


def start_protocol(
    parent: QWidget,
    session: Session,
    experimenter: Experimenter,
    may_discard: Callable[[list[Source]], bool],
    show_results: Callable[[], None],
) -> None:
    session.training.pause()
    try:
        if experimenter.experiment:
            raise UserError(tr("An experiment is still running. Wait for it, or cancel it."))
        dialog = ProtocolDialog(parent, session.documents, session.runs, session.experiments)
    except UserError as error:
        complain(parent, tr("The protocol cannot start."), error)
        return
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return
    state, plan, before = dialog.state, dialog.plan, session.documents.state
    loses_edits = state.source is not before.source and before.edited and before.network_unsaved
    if not may_discard([before.source] * loses_edits):
        return
    if state is not before:
        protocol.take_over(session, state, plan)
    show_results()
    experimenter.start(plan)


class ProtocolDialog(QDialog):
    """Once it is accepted, `state` has the network and the sets that `plan` is about."""

    plan: ExperimentPlan

    def __init__(
        self, parent: QWidget, documents: Documents, runs: Runs, experiments: Experiments
    ) -> None:
        networks: dict[object, str] = dict(protocol_choices.networks_on_offer(documents, runs))
        super().__init__(parent)
        self.documents, self.experiments = documents, experiments
        self.setWindowTitle(tr("Textbook protocol"))
        self.state, self.config = documents.state, TrainingConfig()
        self.network = choice(tr("Network"), networks)
        self.network.setCurrentIndex(
            self.network.findData(protocol_choices.usual_network(documents, runs))
        )
        self.hidden = QLineEdit(protocol.USUAL_HIDDEN)
        self.hidden.setAccessibleName(tr("Hidden units"))
        self.hidden.setToolTip(tr("Such as 10, or 10-5 for two layers"))
        self.runs = whole_number_box(tr("Runs"), 1, MOST_PROTOCOL_RUNS, protocol.USUAL_RUNS)
        self.low, self.high = NumberBox(tr("Range of new weights")), NumberBox(tr("Highest weight"))
        self.parameters = {
            "rate": NumberBox(tr("Learning rate η"), 0),
            "momentum": NumberBox(tr("Momentum μ"), 0),
        }
        self.stop = choice(tr("When to stop"))
        self.epsilon = NumberBox(tr("Precision ε"), 0)
        self.epochs = whole_number_box(tr("Epoch limit"), 1, 10**9)
        self.seed = whole_number_box(tr("Seed of the first run"), 0, 2**31 - 1 - MOST_PROTOCOL_RUNS)
        self.shuffle = QCheckBox(tr("Shuffle every epoch"))
        self.own_values = QCheckBox(tr("Use the table's own values, without scaling"))
        self.remark = label(wrap=True)

        self.form, self.range = QFormLayout(), row(self.low, label("…"), self.high)
        for end in (self.low, self.high):
            self.range.setStretchFactor(end, 1)
        for field in (self.network, self.hidden, self.runs):
            self.form.addRow(label(field.accessibleName()), field)
        self.form.addRow(label(self.low.accessibleName()), self.range)
        for box in (*self.parameters.values(), self.stop, self.epsilon, self.epochs, self.seed):
            self.form.addRow(label(box.accessibleName()), box)
        self.form.addRow(self.shuffle)
        self.form.addRow(self.own_values)
        may_unscale = protocol.is_scaled(documents.state) and not documents.locks.data
        self.form.setRowVisible(self.own_values, may_unscale)
        sets = label(
            "\n".join(protocol_choices.sets_in_use(documents.state)), wrap=True, faint=True
        )
        layout = column(self.form, sets, self.remark, ok_or_cancel(self, self._finish), margin=10)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.network.activated.connect(self._propose)
        self.stop.activated.connect(self._follow_stop)
        self._propose()

    def _arranged(self, hidden: str) -> State:
        chosen, own_values = self.network.currentData(), self.own_values.isChecked()
        own_values = own_values and not self.documents.locks.data
        return protocol_choices.arranged(self.documents.state, chosen, hidden, own_values)

    def _propose(self) -> None:
        """The values that suit the chosen network."""
        chosen = self.network.currentData()
        self.own_values.setChecked(protocol_choices.wants_own_values(self.documents.state, chosen))
        self.form.setRowVisible(self.hidden, protocol_choices.has_hidden_layers(chosen))
        try:
            state = self._arranged("")
            self.config = config = protocol_choices.proposed(
                self.documents, self.experiments, state, chosen
            )
        except UserError as error:
            self._complain(str(error))
            return
        self._complain("")
        last = (
            protocol_choices.last_protocol(self.documents, self.experiments)
            if chosen == OPEN_NETWORK
            else None
        )
        if last:
            self.runs.setValue(last.runs)
        self.form.setRowVisible(self.range, len(config.init_limits) == 2)
        for box, limit in zip((self.low, self.high), config.init_limits, strict=False):
            box.setValue(limit)
        for name, box in self.parameters.items():
            self.form.setRowVisible(box, name in config.settings)
            box.setValue(config.settings.get(name, 0))
        self.epsilon.setValue(config.stopping.mse_change or protocol.USUAL_EPSILON)
        self.epochs.setValue(config.epochs)
        self.seed.setValue(config.seed)
        self.shuffle.setChecked(config.shuffle)
        self._offer_stops(protocol_choices.has_classes(state))

    def _stops(self) -> dict[str, Stopping]:
        return {
            _ALL_RIGHT: Stopping(all_right=True),
            _EPSILON: Stopping(mse_change=self.epsilon.value()),
            _LIMIT: Stopping(),
            _OWN: self.config.stopping,
        }

    def _offer_stops(self, has_classes: bool) -> None:
        chosen = next(key for key, each in self._stops().items() if each == self.config.stopping)
        self.stop.clear()
        for key, text, is_offered in (
            (_ALL_RIGHT, tr("When no pattern is wrong"), has_classes),
            (_EPSILON, tr("When the MSE changes by less than ε"), True),
            (_LIMIT, tr("Only at the epoch limit"), True),
            (_OWN, tr("By the rules set in Stop early"), False),
        ):
            if is_offered or key == chosen:
                self.stop.addItem(text, key)
        self.stop.setCurrentIndex(self.stop.findData(chosen))
        self._follow_stop()

    def _follow_stop(self) -> None:
        self.form.setRowVisible(self.epsilon, self.stop.currentData() == _EPSILON)

    def _complain(self, problem: str) -> None:
        self.remark.setText(f"⚠ {problem}")
        self.remark.setVisible(bool(problem))

    def _finish(self) -> None:
        known, limits = self.config.settings, self.config.init_limits
        typed = {name: box.value() for name, box in self.parameters.items() if name in known}
        config = replace(
            self.config,
            settings={**known, **typed},
            epochs=self.epochs.value(),
            seed=self.seed.value(),
            shuffle=self.shuffle.isChecked(),
            stopping=self._stops()[self.stop.currentData() or _LIMIT],
            init_limits=(self.low.value(), self.high.value()) if len(limits) == 2 else limits,
        )
        try:
            self.state = self._arranged(self.hidden.text().strip())
            if refusal := self.documents.locks.refusal(self.documents.state, self.state):
                raise UserError(refusal)
            self.plan = protocol.protocol_plan(self.state, config, self.runs.value())
        except UserError as error:
            self._complain(str(error))
        else:
            self.accept()
