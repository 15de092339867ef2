"""What every picture that pyqtgraph draws has in common."""

import html
import math
from collections.abc import Callable
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QFontMetrics,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)

from simulator.gui.panels.base import Panel, smaller
from simulator.gui.widgets import theme
from simulator.gui.widgets.plots.legend import Legend
from simulator.gui.widgets.plots.short_labels import fitted
from simulator.i18n import decimal, localised, with_minus_signs
from simulator.workspace.projects.plot_data import Columns

_SIDES = "left", "bottom"


class _Axis(pg.AxisItem):  # type: ignore[misc]
    """On a log scale, pyqtgraph labels more ticks than there is room for."""

    def logTickValues(self, low: float, high: float, size: float, usual: Any) -> Any:
        room = (
            size / max(high - low, 1e-9) / QFontMetrics(self.style["tickFont"] or QFont()).height()
        )  # Lines per decade.
        if room < 4 or high - low > 20:
            step = math.ceil(1.5 / max(room, 1e-3))
            return [(step, list(range(math.ceil(low / step) * step, math.floor(high) + 1, step)))]
        digits = (1, 2, 5) if room < 24 else range(1, 10)
        decades = range(math.floor(low), math.floor(high) + 1)
        ticks = [
            t for k in decades for digit in digits if low <= (t := k + math.log10(digit)) <= high
        ]
        return [(1, ticks if len(ticks) > 1 else [(3 * low + high) / 4, (low + 3 * high) / 4])]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [
            with_minus_signs(localised(text))
            for text in super().tickStrings(values, scale, spacing)
        ]

    def logTickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [decimal(10.0**value, ".4g") for value in values]


class Plot(pg.PlotWidget):  # type: ignore[misc]
    """A pyqtgraph plot in the theme's colours, without its untranslated menus."""

    clicked = Signal(QPointF)  # With the left button, in the units of the axes.

    def __init__(self, panel: Panel, name: str, columns: Callable[[], Columns] = dict) -> None:
        super().__init__(enableMenu=False, axisItems={side: _Axis(side) for side in _SIDES})
        self.panel, self.columns = panel, columns
        self.legend: Legend | None = None
        self.caption: Callable[[], str] = str
        self._axis_names: dict[str, str] = {}
        self.setAccessibleName(name)
        self.setMinimumSize(120, 80)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.getPlotItem().setContentsMargins(0, 6, 8, 0)
        for side in (*_SIDES, "top", "right"):  # Even a hidden axis would rewrite its label.
            self.getAxis(side).enableAutoSIPrefix(False)
            self.getAxis(side).setStyle(maxTickLevel=1)

    def restyle(self) -> None:
        colours = theme.current()
        self.setBackground(colours.paper)
        for side in _SIDES:
            axis = self.getAxis(side)
            # pyqtgraph's own pens would stay as thin in an enlarged picture.
            axis.setPen(QPen(QColor(colours.faint), theme.scaled(0.8)))
            offset, length = round(theme.scaled(3)), round(theme.scaled(-3))
            axis.setStyle(
                tickTextOffset=offset,
                tickLength=length,
                maxTextLevel=0 if self.panel.on_stage else 2,
            )
            axis.setTextPen(colours.ink)
            axis.setTickFont(smaller(self.font()))
            axis.label.setFont(self.font())
        self._fit_axis_names()

    def value_at(self, at: QPoint) -> QPointF:
        return self.getViewBox().mapSceneToView(self.mapToScene(at))

    def is_on_plot(self, at: QPoint) -> bool:
        return self.getViewBox().sceneBoundingRect().contains(self.mapToScene(at))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if event.button() == Qt.MouseButton.LeftButton and self.is_on_plot(at):
            self.clicked.emit(self.value_at(at))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.panel.menu_wanted.emit(self, event.globalPos())

    def paint_for_export(self, painter: QPainter) -> None:
        # This makes curves single paths, and markers shapes instead of small bitmaps.
        drawn = (pg.ScatterPlotItem, pg.PlotCurveItem)
        items = [item for item in self.scene().items() if isinstance(item, drawn)]
        for item in items:
            item.setExportMode(True, {"antialias": True, "resolutionScale": 1.0})
        curves = [item for item in items if isinstance(item, pg.PlotCurveItem)]
        for curve in curves:
            curve.setSegmentedLineMode("off")
        painter.fillRect(self.rect(), QColor(theme.current().paper))
        self.render(painter, QRectF(self.rect()), self.viewport().rect())
        for item in items:
            item.setExportMode(False)
        for curve in curves:
            curve.setSegmentedLineMode("auto")

    def name_axes(self, across: str, up: str) -> None:
        if (names := {"bottom": across, "left": up}) != self._axis_names:
            self._axis_names = names
            self._fit_axis_names()

    def _fit_axis_names(self) -> None:
        """A name is centred on its axis, so it has the plot's length less the other axis."""
        line = self.fontMetrics().height()
        room = {"bottom": self.width() - 3.5 * line, "left": self.height() - 2.5 * line}
        for side, name in self._axis_names.items():
            text, font = fitted(name, self.font(), room[side])
            axis, text = self.getAxis(side), html.escape(text)  # Labels are read as HTML.
            if (text, font) != (axis.labelText, axis.label.font()):
                axis.label.setFont(font)
                self.setLabel(side, text)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event:  # pyqtgraph calls this itself, also before the plot is complete.
            self._fit_axis_names()

    def paintEvent(self, event: QPaintEvent) -> None:
        with self.panel.painting():
            super().paintEvent(event)
