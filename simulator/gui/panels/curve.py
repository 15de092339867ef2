"""The error curve."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from simulator.gui import theme
from simulator.gui.panels.base import Panel, Plot, smaller
from simulator.gui.widgets import action, as_tooltip, button, choice, column, row
from simulator.i18n import tr
from simulator.model.arrays import Floats
from simulator.workspace.curve import Curve
from simulator.workspace.earlier import EarlierRun
from simulator.workspace.session import Session


class CurvePanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.measure = choice(tr("Error measure"), {"sse": tr("SSE"), "mse": tr("MSE")})
        self.measure.setToolTip(
            tr("SSE is Σ(target − output)², without the textbook's ½. MSE is SSE per pattern.")
        )
        self.logarithmic = QCheckBox(tr("Log scale"))
        self.clear = action(
            self, tr("Clear"), session.forget_earlier_runs, tip=tr("Remove the earlier runs")
        )
        self.measure.currentIndexChanged.connect(self._redraw_all)
        self.logarithmic.toggled.connect(self._redraw_all)

        self.plot = Plot(self, tr("Error curve"))
        self.plot.setLabel("bottom", tr("epoch"))
        self.line = self.plot.plot(antialias=True)
        self.line.setZValue(1)
        self.head = self.plot.plot(symbol="o", symbolSize=8, symbolPen=None)
        self.invitation = pg.TextItem(tr("Press Train to see\nthe error fall."), anchor=(0.5, 0.5))
        self.invitation.setParentItem(self.plot.getViewBox())
        self.plot.getViewBox().sigResized.connect(
            lambda box: self.invitation.setPos(box.rect().center())
        )
        self.legend = self.plot.addLegend(offset=(-2, 2), verSpacing=-8)
        self.earlier_lines: list[Any] = []
        self._earlier: tuple[EarlierRun, ...] | None = None
        self._traits: tuple[str, ...] = ()
        self.setLayout(
            column(
                row(self.measure, self.logarithmic, None, button(self.clear)), self.plot, margin=2
            )
        )

    def restyle(self) -> None:
        self.plot.restyle()
        colours = theme.current()
        self.invitation.setColor(colours.faint)
        self.line.setPen(pg.mkPen(colours.ink, width=2))
        self.head.setSymbolBrush(colours.ink)
        self.legend.setLabelTextColor(colours.faint)
        self.legend.setLabelTextSize(f"{smaller(self.font()).pointSizeF()}pt")
        self.legend.setBrush(theme.translucent(colours.paper, 0.7))
        self._earlier = None

    def _redraw_all(self) -> None:
        self._earlier = None
        self.plot.setLogMode(y=self.logarithmic.isChecked())
        self.refresh()

    def _scaled(self, errors: Floats, pattern_count: int) -> Floats:
        errors = errors / pattern_count if self.measure.currentData() == "mse" else errors
        return errors.clip(1e-30 if self.logarithmic.isChecked() else 0, 1e100)

    def _show(self, line: Any, curve: Curve, pattern_count: int) -> None:
        epochs, errors = curve.points(most=self.plot.width())
        line.setData(epochs, self._scaled(errors, pattern_count))

    def refresh(self) -> None:
        session, run = self.session, self.session.run
        if session.earlier is not self._earlier or (run and run.traits != self._traits):
            self._show_earlier()
        curve, count = (run.curve, len(run.trainer.patterns)) if run else (Curve(), 1)
        self._show(self.line, curve, count)
        self.head.setData([curve.epochs][: curve.epochs], self._scaled(curve.low[-1:], count))
        self.invitation.setVisible(bool(run) and not curve.epochs and not session.earlier)

        curves = [(curve, count), *((each.curve, each.pattern_count) for each in session.earlier)]
        last = max(session.goal, *(each.epochs for each, _ in curves))
        self.plot.setXRange(0, last or session.state.training.epochs, padding=0.02)
        extremes = np.concatenate(
            [self._scaled(np.append(each.low, each.high), size) for each, size in curves]
        )
        low, high = (extremes.min(), extremes.max()) if len(extremes) else (0.01, 1)
        span = np.log10([low / 1.1, high * 1.1]) if self.logarithmic.isChecked() else (0, high or 1)
        self.plot.setYRange(*span, padding=0.03)

    def _show_earlier(self) -> None:
        self._earlier = earlier = self.session.earlier
        for line in self.earlier_lines:
            self.plot.removeItem(line)
        self.earlier_lines = []
        self.legend.clear()
        traits = [each.traits for each in earlier]
        self._traits = self.session.run.traits if self.session.run else ()
        for index, each in enumerate(earlier):
            line = self.plot.plot(pen=pg.mkPen(theme.current().series_colour(index), width=1))
            self._show(line, each.curve, each.pattern_count)
            self.legend.addItem(line, each.label([*traits, self._traits]))
            self.earlier_lines.append(line)
        self.legend.setVisible(bool(earlier))
        self.legend.setToolTip(as_tooltip("\n".join(map(", ".join, traits))))
        self.legend.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.clear.setEnabled(bool(earlier))
