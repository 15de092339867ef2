"""A small change that fools the network: on the presented picture, and on the whole set."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from simulator.analysis.views.pictures.fooling import LARGEST_SIZE, Accuracies
from simulator.errors import UserError
from simulator.gui.actions.resting import RestingBackground
from simulator.gui.panels.base import Panel
from simulator.gui.panels.pictures.picture_sums import PictureSums
from simulator.gui.panels.pictures.share_slider import ShareSlider
from simulator.gui.panels.plot import Plot
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import choice, column, row, silently
from simulator.gui.widgets.plots.legend import Legend, Line
from simulator.i18n import decimal, tr
from simulator.workspace.interactive.answers import Answers
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.view import View
from simulator.workspace.pictures.trial import Fooling, fooler_of
from simulator.workspace.projects.plot_data import Columns

_SIDE_BY_SIDE = 1.9  # A panel so much wider than high has the curve beside the pictures.


class AccuracyCurves(QWidget):
    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self.found: Accuracies | None = None
        self.plot = plot = Plot(panel, tr("Accuracy against the size of the change"), self._columns)
        plot.legend = self.legend = Legend()
        self.aimed, self.noisy, self.marker = plot.plot(), plot.plot(), pg.InfiniteLine()
        plot.addItem(self.marker)
        plot.setRange(xRange=(0, 1.04 * LARGEST_SIZE), yRange=(-0.02, 1.08), padding=0)
        for side, ticks in (("bottom", np.arange(0, 0.35, 0.1)), ("left", (0, 0.5, 1))):
            plot.getAxis(side).setTicks([[(each, decimal(each, ".0%")) for each in ticks]])
        self.setLayout(column(plot, self.legend))

    def show_curves(self, size: float, last: float, total: int) -> None:
        """They are drawn up to the size `last`."""
        colours, found = theme.current(), self.found
        up = tr("Accuracy")
        if found and found.patterns < total:
            up = tr("Accuracy on {count} of {total}").format(count=found.patterns, total=total)
        self.plot.name_axes(tr("Size of the change"), up)
        lines = (
            Line(tr("Aimed at any wrong class"), colours.bad),
            Line(tr("Random noise"), colours.positive, Qt.PenStyle.DashLine),
        )
        self.legend.show_entries(lines)
        self.marker.setPen(pg.mkPen(colours.faint, width=theme.scaled(1)))
        self.marker.setValue(size)
        if not found:
            self.aimed.clear()
            self.noisy.clear()
            return
        sizes = np.append(found.sizes[found.sizes < last], last)
        curves = (self.aimed, found.aimed), (self.noisy, found.noisy)
        for (curve, values), line in zip(curves, lines, strict=True):
            curve.setData(
                sizes,
                np.interp(sizes, found.sizes, values),
                pen=pg.mkPen(line.colour, width=theme.scaled(2.5), style=line.style),
                symbol="o",
                symbolSize=theme.scaled(5),
                symbolBrush=line.colour,
                symbolPen=None,
                antialias=True,
            )

    def _columns(self) -> Columns:
        found = self.found
        return {"size": found.sizes, "aimed": found.aimed, "noisy": found.noisy} if found else {}


class FoolingPanel(Panel):
    def __init__(self, runs: Runs, view: View) -> None:
        super().__init__()
        self.runs, self.view, self.fooling = runs, view, Fooling(view)
        self.sums, self.curves = PictureSums(self), AccuracyCurves(self)
        self.slider = ShareSlider(tr("Size of the change"), LARGEST_SIZE, self.fooling.set_size)
        self.wanted = choice(tr("The wanted class"))
        self.wanted.activated.connect(lambda _: self.fooling.set_wanted(self.wanted.currentData()))
        self.worker = RestingBackground(self)
        self.worker.result.connect(self._take)
        self.worker.idle.connect(self.refresh_soon)
        self.out_of_sight.connect(self.worker.drop)
        self.worker.dropped.connect(self._forget_question)
        self._look = ""
        self._counted: Answers | None = None
        self._tried: tuple[object, ...] = ()
        self._listed: tuple[str, ...] | None = None
        self._parts = row(self.sums, self.curves)
        self._parts.setStretch(0, 5)
        self._parts.setStretch(1, 3)
        self.tools = self.backstage(row(self.slider, self.wanted))
        self.setLayout(column(self.tools, self._parts, margin=2))

    def go_on_stage(self, view: str) -> None:
        super().go_on_stage(view)
        self._look, self.sums.has_noise = view, view != "aimed"

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide, towards = self.width() > _SIDE_BY_SIDE * self.height(), QBoxLayout.Direction
        self._parts.setDirection(towards.LeftToRight if is_wide else towards.TopToBottom)

    def restyle(self) -> None:
        self.curves.plot.restyle()

    def refresh(self) -> None:
        self._try()
        can_fool = self.sums.trial is not None
        has_curves = can_fool and self._look in ("", "curve")
        self.sums.setVisible(self._look != "curve" or not can_fool)
        self.curves.setVisible(has_curves)
        self.tools.setEnabled(can_fool)
        self.slider.show_share(self.view.change.size)
        if can_fool:
            self._list_classes()
        if has_curves:
            self._count()
            self._show_curves()
        else:
            self.worker.cancel()
            self._counted = None
        self.sums.redraw()

    def _forget_question(self) -> None:
        self._counted = None

    def _try(self) -> None:
        view = self.view
        drawing = view.drawing.tobytes() if view.by_hand and view.drawing is not None else None
        if (
            wanted := (view.answers, view.change, view.pattern, view.by_hand, drawing)
        ) != self._tried:
            self._tried = wanted
            try:
                self.sums.trial = self.fooling.trial()
            except UserError as error:
                self.sums.trial, self.sums.notice = None, str(error)

    def _list_classes(self) -> None:
        with silently(self.wanted):
            if self._listed != (names := self.fooling.probing.names):
                self._listed = names
                self.wanted.clear()
                for wanted, title in self.fooling.choices().items():
                    self.wanted.addItem(title, wanted)
            if not self.wanted.view().isVisible():
                wanted = self.fooling.change.wanted
                self.wanted.setCurrentIndex(0 if wanted is None else wanted + 1)

    def _count(self) -> None:
        """While the network trains, the curves lag behind, so as not to hold it up."""
        answers, before = self.view.answers, self._counted
        if answers is before:
            return
        if not (before and before.patterns is answers.patterns and before.layout is answers.layout):
            self.curves.found = None
        elif self.runs.running and (self.worker.busy or self.worker.is_resting):
            return
        self._counted, fooler = answers, fooler_of(answers)
        self.worker.start(lambda: fooler.counting())

    def _take(self, found: Accuracies) -> None:
        self.curves.found = found
        self._show_curves()

    def _show_curves(self) -> None:
        """Alone on the stage, they grow with the slider."""
        size, total = self.view.change.size, len(self.view.answers.patterns or ())
        self.curves.show_curves(size, size if self._look == "curve" else LARGEST_SIZE, total)
