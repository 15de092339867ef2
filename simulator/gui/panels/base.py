"""What every panel and every hand-drawn picture has in common."""

import time
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QFont, QHelpEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from simulator.gui import theme
from simulator.gui.widgets import as_tooltip
from simulator.workspace.session import Session

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter

_REST_PER_WORK = 6  # While training, a panel rests this many times as long as it took to draw.


class Panel(QWidget):
    """Follows the session, but only while it can be seen, and at most once a frame."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.paint_seconds = 0.0
        self._rested_at = 0.0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._refresh_now)
        session.subscribe(self.refresh_soon)

    def refresh(self) -> None:
        """Show the session as it is now."""
        raise NotImplementedError

    def restyle(self) -> None:
        """Take up the current theme, if drawing does not do so by itself."""

    def refresh_soon(self) -> None:
        if not self.isVisible():
            return
        rest = self._rested_at - time.perf_counter() if self.session.running else 0
        if rest <= 0 or not self._timer.isActive():
            self._timer.start(max(0, round(1000 * rest)))

    def _refresh_now(self) -> None:
        if self.visibleRegion().isEmpty():  # Behind another tab; it refreshes when it comes up.
            return
        started = time.perf_counter()
        self.refresh()
        work = time.perf_counter() - started + self.paint_seconds
        self._rested_at, self.paint_seconds = started + min(_REST_PER_WORK * work, 1.0), 0.0

    def showEvent(self, event: QShowEvent) -> None:
        self.restyle()
        self.refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self.isVisible():
            self.restyle()
            self.refresh_soon()


class Canvas(QWidget):
    """A picture that `draw` paints, with a tooltip that follows what it shows."""

    def __init__(self, panel: Panel, name: str) -> None:
        super().__init__(accessibleName=name)
        self.panel, self.session = panel, panel.session
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(100, 80)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self._hint_at: QPointF | None = None

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def hint(self, point: QPointF) -> str:
        """The tooltip for this point."""
        return ""

    def redraw(self) -> None:
        self.update()
        if self._hint_at is not None and QToolTip.isVisible():
            self._show_hint(self._hint_at)

    def paintEvent(self, event: QPaintEvent) -> None:
        started = time.perf_counter()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().paper))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.current().ink))
            self.draw(painter)
        self.panel.paint_seconds += time.perf_counter() - started

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            self._show_hint(QPointF(event.pos()))
            return True
        if event.type() == QEvent.Type.Leave:
            self._hint_at = None
        return super().event(event)

    def _show_hint(self, point: QPointF) -> None:
        self._hint_at = point
        QToolTip.showText(self.mapToGlobal(point.toPoint()), as_tooltip(self.hint(point)), self)

    def draw_notice(self, painter: QPainter, text: str) -> None:
        """Say why there is nothing to see."""
        painter.setPen(QColor(theme.current().faint))
        area = QRectF(self.rect()).adjusted(12, 4, -12, -4)
        painter.drawText(area, CENTRE | Qt.TextFlag.TextWordWrap, text)


def smaller(font: QFont, share: float = 0.9) -> QFont:
    result = QFont(font)
    if font.pointSizeF() > 0:
        result.setPointSizeF(font.pointSizeF() * share)
    return result


def new_plot(name: str) -> Any:
    """A pyqtgraph plot without its untranslated menus, which scales itself."""
    plot = pg.PlotWidget(enableMenu=False)
    plot.setAccessibleName(name)
    plot.setMinimumSize(120, 80)
    plot.setMouseEnabled(False, False)
    plot.hideButtons()
    plot.getPlotItem().setContentsMargins(0, 6, 8, 0)
    for side in ("left", "bottom"):
        plot.getAxis(side).enableAutoSIPrefix(False)
    return plot


def style_plot(plot: Any) -> None:
    colours = theme.current()
    plot.setBackground(colours.paper)
    for side in ("left", "bottom"):
        axis = plot.getAxis(side)
        axis.setPen(colours.faint)
        axis.setTextPen(colours.ink)
        axis.setTickFont(smaller(plot.font()))
        axis.label.setFont(plot.font())
