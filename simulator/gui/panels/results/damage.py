"""Damaging the network, and how its error grows."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSlider

from simulator.analysis.views.damage import AMOUNTS, Damage, Decline, decline
from simulator.gui.actions.background import Background
from simulator.gui.panels.base import Panel
from simulator.gui.panels.plot import Plot
from simulator.gui.panels.results.answer_tiles import AnswerTiles
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import action, button, column, label, row, silently
from simulator.gui.widgets.plots.legend import Legend, Line, Mark
from simulator.i18n import tr, tr_later
from simulator.properties import cached_property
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
        self.now = self.plot.plot(pen=None, symbol="o", antialias=True)
        self.plot.legend = self.key = Legend()
        self.plot.setXRange(0, 100, padding=0.06)
        self.show_answers = action(
            self, tr("Answers"), self.refresh, tip=tr("What the network answers to each pattern")
        )
        self.show_answers.setCheckable(True)
        self.caption = label(
            tr("The plot needs patterns with targets, and not too many."), wrap=True, faint=True
        )
        self.amount = AMOUNTS[0]  # The kind of damage that the plot shows.
        self.decline: Decline | None = None
        self._asked: tuple[object, ...] = (None,) * 3
        self.worker = Background(self)
        self.worker.result.connect(self._receive)
        self.worker.idle.connect(self.refresh_soon)
        buttons = row(*map(button, (self.switch_off, self.again, self.repair)), None)
        buttons.addWidget(button(self.show_answers))
        controls = self.backstage(column(grid, buttons))
        self._column = column(controls, self.plot, self.key, self.caption, margin=4)
        self.setLayout(self._column)

    @cached_property
    def tiles(self) -> AnswerTiles:
        tiles = AnswerTiles(self)
        self._column.addWidget(tiles)
        self._column.addWidget(tiles.key)
        return tiles

    def go_on_stage(self, view: str) -> None:
        super().go_on_stage(view)
        self.show_answers.setChecked(view == "answers")

    def restyle(self) -> None:
        colours = theme.current()
        self.plot.restyle()
        self.mean.setPen(pg.mkPen(colours.positive, width=theme.scaled(2.4)))
        self.spread.setBrush(theme.translucent(colours.positive, 0.2))
        self.now.setSymbolBrush(colours.negative)
        self.now.setSymbolPen(pg.mkPen(colours.paper, width=theme.scaled(1.5)))
        self.now.setSymbolSize(theme.scaled(14))
        self.key.show_entries(
            [
                Mark(tr("now"), colours.negative),
                Line(tr("mean and range of ten draws"), colours.positive),
            ]
        )

    def _slide(self, amount: str, percent: int) -> None:
        self.amount = amount
        self.view.show_damage(self.view.damage.with_amount(amount, percent / 100))

    def _switch_off(self) -> None:
        damage, units, links = self.view.damage, self.selection.units, self.selection.links
        self.view.show_damage(
            replace(damage, units=damage.units + units, links=(*damage.links, *links))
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
        has_tiles = measurable and self.show_answers.isChecked()
        for widget in (self.plot, self.key):
            widget.setVisible(measurable and not has_tiles)
        if has_tiles or "tiles" in vars(self):
            self.tiles.setVisible(has_tiles)
            self.tiles.key.setVisible(has_tiles)
        self.caption.setVisible(not measurable)
        if has_tiles:
            self.tiles.show_answers(answers)
        if has_tiles or not (measurable and layout and patterns):
            return
        found = answers.evaluation
        height = min(found.sse or 0, 1e100) if found.right is None else 100 * found.right.mean()
        self.now.setData([100 * getattr(damage, amount)], [height])
        wanted = (network, patterns, amount)
        if not self.worker.busy and any(
            a is not b for a, b in zip(wanted, self._asked, strict=True)
        ):
            self._asked = wanted

            def job() -> Iterator[Decline]:
                yield decline(network, layout, patterns, amount)

            self.worker.start(job)

    def _receive(self, found: Decline) -> None:
        self.decline, percent = found, 100 * found.amounts
        if found.right is None:
            heights, name = np.nan_to_num(found.sse).clip(0, 1e100), tr("SSE")
            self.plot.enableAutoRange(y=True)
        else:
            heights, name = 100 * found.right, tr("Patterns right, %")
            self.plot.setYRange(0, 100, padding=0.05)
        self.plot.name_axes(f"{tr(_TITLES[str(self._asked[2])])}, %", name)
        self.lowest.setData(percent, heights.min(axis=1))
        self.highest.setData(percent, heights.max(axis=1))
        self.mean.setData(percent, heights.mean(axis=1))

    def _columns(self) -> Columns:
        if not self.decline:
            return {}
        draws: Columns = {f"sse {at}": draw for at, draw in enumerate(self.decline.sse.T, 1)}
        if self.decline.right is not None:
            draws |= {f"right {at}": draw for at, draw in enumerate(self.decline.right.T, 1)}
        return {str(self._asked[2]): self.decline.amounts, **draws}
