"""Damaging the network, and how its error grows."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSlider

from simulator.analysis.views.damage import AMOUNTS, Damage, Decline, decline
from simulator.gui.actions.background import Background
from simulator.gui.panels.base import Panel, Plot
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import action, button, column, label, row, silently
from simulator.i18n import tr, tr_later
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.selection import Selection
from simulator.workspace.parts.view import View
from simulator.workspace.projects.plot_data import Columns

_TITLES = dict(
    zip(
        AMOUNTS,
        (tr_later("Links off"), tr_later("Hidden units off"), tr_later("Weight noise")),
        strict=True,
    )
)


class DamagePanel(Panel):
    def __init__(self, documents: Documents, view: View, selection: Selection) -> None:
        super().__init__()
        self.documents, self.view, self.selection = documents, view, selection
        self.sliders, self.figures, grid = {}, {}, QGridLayout()
        for at, (amount, title) in enumerate(_TITLES.items()):
            slider = self.sliders[amount] = QSlider(Qt.Orientation.Horizontal)
            slider.setRange(0, 100)
            slider.setAccessibleName(tr(title))
            slider.valueChanged.connect(lambda value, amount=amount: self._slide(amount, value))
            self.figures[amount] = label()
            self.figures[amount].setMinimumWidth(self.fontMetrics().horizontalAdvance("100% "))
            for place, widget in enumerate((label(tr(title)), slider, self.figures[amount])):
                grid.addWidget(widget, at, place)
        self.sliders["noise"].setToolTip(
            tr("Its standard deviation, as a share of the weights' typical size")
        )
        grid.setVerticalSpacing(2)
        self.switch_off = action(self, tr("Switch off selection"), self._switch_off)
        self.again = action(
            self,
            tr("Draw again"),
            lambda: view.show_damage(replace(view.damage, seed=view.damage.seed + 1)),
            tip=tr("The same amount of damage, in other places"),
        )
        self.repair = action(self, tr("Repair"), lambda: view.show_damage(Damage()))

        self.plot = Plot(self, tr("Error under damage"), self._columns)
        self.lowest, self.highest = pg.PlotCurveItem(pen=None), pg.PlotCurveItem(pen=None)
        self.spread = pg.FillBetweenItem(self.lowest, self.highest)
        self.plot.addItem(self.spread)
        self.mean = self.plot.plot(antialias=True)
        self.now = self.plot.plot(pen=None, symbol="o", symbolSize=10, symbolPen=None)
        self.caption = label(wrap=True, faint=True)
        self.amount = AMOUNTS[0]  # The kind of damage that the plot shows.
        self.decline: Decline | None = None
        self._asked: tuple[object, ...] = (None,) * 3
        self.worker = Background(self)
        self.worker.result.connect(self._receive)
        self.worker.idle.connect(self.refresh_soon)
        buttons = row(*map(button, (self.switch_off, self.again)), None, button(self.repair))
        self.setLayout(column(grid, buttons, self.plot, self.caption, margin=4))

    def restyle(self) -> None:
        colours = theme.current()
        self.plot.restyle()
        self.mean.setPen(pg.mkPen(colours.positive, width=theme.scaled(2)))
        self.spread.setBrush(theme.translucent(colours.positive, 0.2))
        self.now.setSymbolBrush(colours.bad)

    def _slide(self, amount: str, percent: int) -> None:
        self.amount = amount
        self.view.show_damage(self.view.damage.with_amount(amount, percent / 100))

    def _switch_off(self) -> None:
        damage, units, links = self.view.damage, self.selection.units, self.selection.links
        self.view.show_damage(
            replace(damage, units=damage.units + units, links=damage.links + links)
        )

    def refresh(self) -> None:
        damage, answers = self.view.damage, self.view.answers
        for amount, slider in self.sliders.items():
            with silently(slider):
                slider.setValue(round(100 * getattr(damage, amount)))
            self.figures[amount].setText(f"{slider.value()}%")
        if not getattr(damage, self.amount):
            self.amount = next((each for each in AMOUNTS if getattr(damage, each)), self.amount)
        self.switch_off.setEnabled(bool(self.selection.units or self.selection.links))
        self.repair.setEnabled(bool(damage))
        self.again.setEnabled(any(getattr(damage, amount) for amount in AMOUNTS))

        network, layout, patterns, amount = (
            self.documents.network,
            answers.layout,
            answers.patterns,
            self.amount,
        )
        measurable = answers.has_targets and answers.quick
        self.plot.setVisible(measurable)
        if not (measurable and layout and patterns):
            self.caption.setText(tr("The plot needs patterns with targets, and not too many."))
            return
        self.caption.setText(tr("The mean and range of ten draws; the dot is the network on show."))
        self.now.setData([100 * getattr(damage, amount)], [min(answers.evaluation.sse or 0, 1e100)])
        wanted = (network, patterns, amount)
        if not self.worker.busy and any(
            a is not b for a, b in zip(wanted, self._asked, strict=True)
        ):
            self._asked = wanted

            def job() -> Iterator[Decline]:
                yield decline(network, layout, patterns, amount)

            self.worker.start(job)

    def _receive(self, found: Decline) -> None:
        self.decline, percent, errors = (
            found,
            100 * found.amounts,
            np.nan_to_num(found.sse).clip(0, 1e100),
        )
        self.plot.name_axes(f"{tr(_TITLES[str(self._asked[2])])}, %", tr("SSE"))
        self.lowest.setData(percent, errors.min(axis=1))
        self.highest.setData(percent, errors.max(axis=1))
        self.mean.setData(percent, errors.mean(axis=1))

    def _columns(self) -> Columns:
        if not self.decline:
            return {}
        draws: Columns = {f"sse {at}": draw for at, draw in enumerate(self.decline.sse.T, 1)}
        return {str(self._asked[2]): self.decline.amounts, **draws}
