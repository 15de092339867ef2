"""The inspector: the properties of the selected units and links."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLabel, QLineEdit, QWidget

from simulator.analysis.views.function_curves import function_curves
from simulator.gui.dialogs.forms import activation_choice
from simulator.gui.panels.base import Panel
from simulator.gui.panels.plot import Plot
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import NumberBox, choice, column, label, scrolling
from simulator.gui.widgets.plots.legend import Legend, Line, Mark
from simulator.i18n import tr, trn
from simulator.kernel.graph.units.unit_functions import ACTIVATIONS, OUTPUTS
from simulator.model.network import Role, Unit
from simulator.workspace.editing.network_editor import NetworkEditor
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.selection import Selection
from simulator.workspace.parts.view import View
from simulator.workspace.projects.plot_data import Columns


def _shared(values: Iterable[Any]) -> Any:
    """The value that they all have, or None."""
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


class InspectorPanel(Panel):
    def __init__(
        self, documents: Documents, view: View, selection: Selection, network_editor: NetworkEditor
    ) -> None:
        super().__init__()
        self.documents, self.view, self.selection = documents, view, selection
        editor = network_editor
        self.heading = label(wrap=True)
        self.name = QLineEdit()
        self.name.setAccessibleName(tr("Name"))
        self.name.textEdited.connect(lambda text: editor.change_units(name=text))
        self.role = choice(
            tr("Role"),
            {
                Role.INPUT: tr("Input"),
                Role.HIDDEN: tr("Hidden"),
                Role.OUTPUT: tr("Output"),
                Role.SPECIAL: tr("Constant"),
                Role.DUAL: tr("Input and output"),
            },
        )
        self.function = activation_choice()
        self.output = choice(tr("Output function"), {name: name for name in OUTPUTS})
        for box, trait in (
            (self.role, "role"),
            (self.function, "activation_function"),
            (self.output, "output_function"),
        ):
            box.activated.connect(
                lambda _, box=box, trait=trait: editor.change_units(**{trait: box.currentData()})
            )
        self.frozen = QCheckBox(tr("Frozen"))
        self.frozen.setToolTip(tr("Learning leaves its bias and incoming weights alone."))
        self.frozen.clicked.connect(lambda frozen: editor.change_units(frozen=frozen))
        self.bias, self.weight = NumberBox(tr("Bias")), NumberBox(tr("Weight"))
        self.activation = NumberBox(tr("Activation"))
        self.activation.setToolTip(
            tr("For an input, a value to present by hand. For other units, the starting value.")
        )
        self.steepness = NumberBox(tr("Steepness β"), 0.001, 1000)
        self.bias.edited.connect(editor.set_bias)
        self.weight.edited.connect(editor.set_weight)
        self.activation.edited.connect(editor.set_activation)
        self.steepness.edited.connect(lambda value: editor.change_units(steepness=value))

        self.formula = label(wrap=True, faint=True)
        self.plot = Plot(self, tr("The activation function and its slope"), self._columns)
        self.plot.setLabel("bottom", "net")
        self.curve, self.slope = self.plot.plot(antialias=True), self.plot.plot(antialias=True)
        self.now = self.plot.plot(symbol="o", symbolSize=8, symbolPen=None, pen=None)
        self.plot.legend = self.key = Legend()

        self.form = form = QFormLayout(verticalSpacing=3)
        for field in (
            self.weight,
            self.name,
            self.role,
            self.bias,
            self.activation,
            self.steepness,
        ):
            form.addRow(field.accessibleName(), field)
        form.addRow("", self.frozen)
        self.functions = QWidget()
        self.functions.setLayout(
            column(
                self.backstage(column(label(tr("Activation function")), self.function)),
                self.formula,
                self.backstage(column(label(tr("Output function")), self.output)),
                self.plot,
                self.key,
            )
        )
        self.setFocusProxy(self.name)
        self.setLayout(
            column(
                scrolling(
                    tr("Inspector"), column(self.heading, form, self.functions, None, margin=6)
                )
            )
        )

    def restyle(self) -> None:
        colours = theme.current()
        self.plot.restyle()
        self.plot.setFixedHeight(10 * self.fontMetrics().height())
        output = Line(tr("output"), colours.series[0])
        slope = Line(tr("slope"), colours.series[1], Qt.PenStyle.DashLine)
        for curve, line in ((self.curve, output), (self.slope, slope)):
            curve.setPen(pg.mkPen(line.colour, width=theme.scaled(2), style=line.style))
        self.now.setSymbolBrush(colours.ink)
        self.now.setSymbolSize(theme.scaled(8))
        self.key.show_entries([output, slope, Mark(tr("now"), colours.ink)])

    def refresh(self) -> None:
        network, chosen, links = self.documents.network, self.selection.units, self.selection.links
        self.heading.setText(self._title())
        self.form.setRowVisible(self.weight, bool(links))
        for field in (
            self.name,
            self.role,
            self.bias,
            self.activation,
            self.steepness,
            self.frozen,
        ):
            wanted = field is self.bias or not self.on_stage
            self.form.setRowVisible(field, bool(chosen) and wanted)
        self.functions.setVisible(bool(chosen))
        if links:
            weights = network.weights[np.asarray(links)]
            self.weight.show_value(_shared(map(float, (weights.min(), weights.max()))))
        if chosen:
            self._show_units([network.units[unit] for unit in chosen], list(chosen))

    def _title(self) -> str:
        network, units, links = self.documents.network, self.selection.units, self.selection.links
        if len(units) == 1 and not links:
            return tr("Unit {label}").format(label=network.label(units[0]))
        if len(links) == 1 and not units:
            source, target = network.links.sources[links[0]], network.links.targets[links[0]]
            text = tr("Link from {source} to {target}")
            return text.format(source=network.label(source), target=network.label(target))
        counts = [
            trn("{count} unit", "{count} units", len(units)).format(count=len(units)) * bool(units),
            trn("{count} link", "{count} links", len(links)).format(count=len(links)) * bool(links),
        ]
        return ", ".join(filter(None, counts)) or tr("Click units or links in the network.")

    def _show_units(self, units: list[Unit], chosen: list[int]) -> None:
        network = self.documents.network
        name = _shared(unit.name for unit in units)
        if self.name.text() != (name or ""):
            self.name.setText(name or "")
        self.name.setPlaceholderText(tr("various") if name is None else "")
        function = _shared(unit.activation_function for unit in units)
        output = _shared(unit.output_function for unit in units)
        self._choose(self.role, _shared(unit.role for unit in units))
        self._choose(self.function, function)
        self._choose(self.output, output)
        frozen = _shared(unit.frozen for unit in units)
        states = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}
        self.frozen.setTristate(frozen is None)
        self.frozen.setCheckState(states.get(frozen, Qt.CheckState.PartiallyChecked))

        computed = any(unit.role not in (Role.INPUT, Role.SPECIAL) for unit in units)
        known = [ACTIVATIONS.get(unit.activation_function) for unit in units]
        self.steepness.setEnabled(computed and all(f and f.has_steepness for f in known))
        for field in (self.bias, self.function, self.frozen):
            field.setEnabled(computed)
        self.steepness.show_value(_shared(unit.steepness for unit in units))
        is_threshold = all(f and f.bias_input < 0 for f in known)
        caption = self.form.labelForField(self.bias)
        assert isinstance(caption, QLabel)
        caption.setText(tr("Threshold") if is_threshold else tr("Bias"))
        self.bias.show_value(_shared(network.biases[chosen].tolist()))
        inputs_only = all(unit.role is Role.INPUT for unit in units)
        activations = self.view.activations() if inputs_only else network.activations
        self.activation.show_value(_shared(activations[chosen].tolist()))

        signals = self.view.signals()
        net = float(signals.net[chosen[0]]) if signals and len(chosen) == 1 else None
        curves = function_curves(units[0], network.biases[chosen[0]], net) if function else None
        self.formula.setText(
            ACTIVATIONS[function].formula if function in ACTIVATIONS and computed else ""
        )
        for widget in (self.plot, self.key):
            widget.setVisible(bool(curves and computed))
        if curves:
            self.curve.setData(curves.net, curves.output, connect="finite")
            self.slope.setData(curves.net, curves.slope, connect="finite")
            self.now.setData(*curves.now)

    def _columns(self) -> Columns:
        (net, output), (_, slope) = self.curve.getData(), self.slope.getData()
        return {} if net is None else {"net": net, "output": output, "slope": slope}

    @staticmethod
    def _choose(box: QComboBox, value: object) -> None:
        if not box.view().isVisible():
            box.setPlaceholderText(tr("various") if value is None else str(value))
            box.setCurrentIndex(box.findData(value))
