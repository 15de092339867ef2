"""The fitted curve for one input, and the forecast for a series."""

import pyqtgraph as pg
from PySide6.QtCore import Qt

from simulator.analysis.views.fitted_curve import Fit, can_fit, fit
from simulator.gui.panels.base import Panel, Plot
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import column, label, row, whole_number_box
from simulator.i18n import tr
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.view import View
from simulator.workspace.projects.plot_data import Columns, series_columns

_LATEST_STEPS = 120


class FitPanel(Panel):
    def __init__(self, documents: Documents, view: View) -> None:
        super().__init__()
        self.documents, self.view = documents, view
        self.plot = Plot(self, tr("Fitted curve"), self._columns)
        self.data = self.plot.plot(pen=None, symbol="o", symbolPen=None)
        self.fitted, self.forecast = self.plot.plot(antialias=True), self.plot.plot(antialias=True)
        self.ahead = whole_number_box(tr("Steps ahead"), 0, 200, 24)
        self.latest = whole_number_box(tr("Steps shown"), 10, 2000, _LATEST_STEPS)
        self.series_options = [
            label(tr("Steps shown")),
            self.latest,
            label(tr("Steps ahead")),
            self.ahead,
        ]
        for box in (self.ahead, self.latest):
            box.valueChanged.connect(self.refresh_soon)
        self.caption = label(wrap=True, faint=True)
        self.fit: Fit | None = None
        self.setLayout(column(row(*self.series_options, None), self.plot, self.caption, margin=2))

    def restyle(self) -> None:
        colours = theme.current()
        self.plot.restyle()
        self.data.setSymbolBrush(colours.faint)
        self.data.setSymbolSize(theme.scaled(5))
        self.fitted.setPen(pg.mkPen(colours.positive, width=theme.scaled(2)))
        self.forecast.setPen(
            pg.mkPen(colours.negative, width=theme.scaled(2), style=Qt.PenStyle.DashLine)
        )

    def refresh(self) -> None:
        answers = self.view.answers
        layout, patterns, self.fit = answers.layout, answers.patterns, None
        if (
            answers.has_targets
            and answers.is_function
            and layout
            and patterns
            and can_fit(patterns)
        ):
            self.fit = fit(
                layout, answers.vector, patterns, self.ahead.value(), self.latest.value()
            )
        self.plot.setVisible(self.fit is not None)
        is_series = bool(self.fit and len(self.fit.forecast))
        for widget in self.series_options:
            widget.setVisible(is_series)
        if not self.fit:
            self.caption.setText(
                tr("This needs a network with one input, or a series in sliding windows.")
            )
            return
        for line, points in zip((self.data, self.fitted, self.forecast), self.fit[:3], strict=True):
            line.setData(*points.T)
        self.plot.name_axes(tr("time step") if is_series else self.fit.x_name, self.fit.y_name)
        self.caption.setText(
            tr("Dots: data. Line: one step ahead. Dashes: forecast from its own predictions.")
            if is_series
            else tr("Dots: the patterns. Line: the network's output.")
        )

    def _columns(self) -> Columns:
        named = zip(("data", "fitted", "forecast"), self.fit[:3], strict=True) if self.fit else ()
        return series_columns(("what", "x", "y"), list(named))
