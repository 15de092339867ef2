"""The dialog that changes the layers of the open stack."""

from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QWidget

from simulator.analysis.views.stacks.feature_maps import stack_of
from simulator.errors import UserError
from simulator.gui.dialogs.forms import ok_or_cancel
from simulator.gui.panels.stacks.builder import StackBuilder, StackPreview
from simulator.gui.widgets.common import column, label, row
from simulator.i18n import tr
from simulator.model.network import Network
from simulator.model.stacks.building import matching_levels
from simulator.model.stacks.notation import parse_stack, stack_text
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.editing import Editing
from simulator.workspace.stacks.editing import change_layers, network_with_layers


class LayersDialog(QDialog):
    def __init__(self, parent: QWidget, documents: Documents) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Change layers"))
        self.documents, self.before = documents, stack_of(documents.network)
        self.text = QLineEdit(stack_text(self.before))
        self.text.setAccessibleName(tr("Layers"))
        self.builder, self.preview = StackBuilder(self.text), StackPreview()
        self.keep = QCheckBox(tr("Layers that have not changed keep their weights"))
        # An exercise counts epochs from new weights.
        self.keep.setChecked(not documents.in_exercise)
        self.keep.setEnabled(not documents.in_exercise)
        self.summary, self.buttons = label(wrap=True), ok_or_cancel(self)
        typed, ending = row(label(tr("Layers")), self.text), row(self.keep, self.buttons)
        layout = column(typed, self.preview, self.builder, self.summary, ending, margin=8)
        layout.setStretchFactor(self.builder, 1)
        self.setLayout(layout)
        self.text.textChanged.connect(self._show)
        self.keep.toggled.connect(self._show)
        self._show()
        self.resize(self.builder.roomy_size())

    def network(self) -> Network:
        stack = parse_stack(self.text.text())
        return network_with_layers(self.documents, stack, self.keep.isChecked())

    def _show(self) -> None:
        self.builder.follow_text()
        accept = self.buttons.button(self.buttons.StandardButton.Ok)
        try:
            network = self.network()
        except UserError as error:
            self.summary.setText(str(error))
            accept.setEnabled(False)
            self.preview.setEnabled(False)
            return
        stack = stack_of(network)
        kept = sum(level.weight_count for _, level in matching_levels(self.before, stack))
        text = tr("{count} weights, of which {kept} are kept.")
        self.summary.setText(
            text.format(count=stack.weight_count, kept=kept * self.keep.isChecked())
        )
        accept.setEnabled(True)
        self.preview.setEnabled(True)
        self.preview.show_network(network, self.documents.state.training_patterns)


def ask_for_layers(parent: QWidget, documents: Documents, editing: Editing) -> None:
    dialog = LayersDialog(parent, documents)
    if dialog.exec():
        network = dialog.network()
        if network.stack != dialog.before or not dialog.keep.isChecked():
            change_layers(documents, editing, network)
    dialog.deleteLater()
