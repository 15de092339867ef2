"""What every panel and every hand-drawn picture has in common."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QColor,
    QContextMenuEvent,
    QFont,
    QHelpEvent,
    QHideEvent,
    QInputEvent,
    QPainter,
    QPaintEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QLayout, QSizePolicy, QToolTip, QWidget

from simulator.gui.shell.workbench.frames import Frames
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import as_tooltip
from simulator.gui.widgets.painting_turn import PaintingTurn
from simulator.gui.widgets.plots.legend import Legend
from simulator.workspace.parts.listeners import Listeners
from simulator.workspace.projects.plot_data import Columns

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Panel(QWidget):
    """Shows parts of the session, but only while it can be seen, and at most once a frame."""

    menu_wanted = Signal(QWidget, QPoint)  # For one of its pictures, at a point of the screen.
    panel_wanted = Signal(str)  # The key of another panel, which is to come up.
    out_of_sight = Signal()  # Work that only serves its picture should end now.

    def __init__(self) -> None:
        super().__init__()
        self.in_front = True
        self.paint_seconds = 0.0
        self.frames: Frames | None = None
        self.on_stage = False
        self._has_missed_news = False
        self._backstage: list[QWidget] = []

    def keep_up(self, listeners: Listeners, frames: Frames) -> None:
        """Be refreshed after every change from now on. Without this it is a still picture."""
        self.frames = frames
        listeners.subscribe(self.refresh_soon)

    def refresh(self) -> None:
        """Show its parts as they are now."""
        raise NotImplementedError

    def backstage(self, layout: QLayout) -> QWidget:
        """Its buttons, lists and small print, which the stage leaves out."""
        self._backstage.append(holder := QWidget(self))
        holder.setLayout(layout)
        return holder

    def go_on_stage(self, view: str) -> None:
        """From now on, be only a picture: the one of its spec's `views`, if that is not empty."""
        self.on_stage = True
        for holder in self._backstage:
            holder.hide()

    def restyle(self) -> None:
        """Take up the current theme, if drawing does not do so by itself."""

    def context_actions(self) -> list[QAction]:
        """Its own commands, at the top of its pictures' context menus."""
        return []

    def set_in_front(self, in_front: bool) -> None:
        """Qt counts a panel behind another tab as visible, so its dock has to tell."""
        was_in_front, self.in_front = self.in_front, in_front
        if was_in_front and not in_front:
            self._go_out_of_sight()
        elif in_front and self._has_missed_news and self.isVisible():
            self._catch_up()

    def _go_out_of_sight(self) -> None:
        if self.frames and self.frames.withdraw(self):
            self._has_missed_news = True
        self.out_of_sight.emit()

    def _catch_up(self) -> None:
        """It is about to be painted."""
        self._has_missed_news = False
        if self.frames and self.frames.holds_newcomers:
            self.frames.hold(self)
        else:
            self.refresh()

    def set_held(self, is_held: bool) -> None:
        """What it has is about other documents, so it keeps its picture and ignores the mouse."""
        self.setUpdatesEnabled(not is_held)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, is_held)
        if is_held and (focused := self.focusWidget()) and focused.hasFocus():
            self.refresh()  # Keys would still reach it.

    def refresh_soon(self) -> None:
        if self.frames and self.in_front and self.isVisible():
            self.frames.request(self)
        else:
            self._has_missed_news = True

    @contextmanager
    def painting(self) -> Iterator[None]:
        """Count the time that this takes towards the panel's cost."""
        started = time.perf_counter()
        try:
            yield
        except BaseException as error:  # PySide 6.9 can lose what is raised while Qt paints.
            sys.excepthook(type(error), error, error.__traceback__)
        self.paint_seconds += time.perf_counter() - started

    def showEvent(self, event: QShowEvent) -> None:
        self.restyle()
        self._catch_up()

    def hideEvent(self, event: QHideEvent) -> None:
        self._go_out_of_sight()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self.isVisible():
            self.restyle()
            self.refresh_soon()


class Canvas(QWidget):
    """A picture that `draw` paints, with a tooltip that follows what it shows."""

    focus_policy = Qt.FocusPolicy.NoFocus

    def __init__(self, panel: Panel, name: str, columns: Callable[[], Columns] = dict) -> None:
        """`columns` gives the numbers behind the picture."""
        super().__init__(accessibleName=name)
        self.columns, self.exporting = columns, False
        self.legend: Legend | None = None  # The panel lays it out. An export takes it along.
        self.caption: Callable[[], str] = str  # For an export, under the name.
        self.panel = panel
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(100, 80)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setFocusPolicy(self.focus_policy)
        self._hint_at: QPointF | None = None

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def hint(self, point: QPointF) -> str:
        """The tooltip for this point."""
        return ""

    def redraw(self) -> None:
        self.update()
        if self._hint_at is not None and QToolTip.isVisible():
            self.show_hint(self._hint_at)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.panel.in_front:  # Qt may ask a covered panel, too, which is out of date.
            with self.panel.painting(), QPainter(self) as painter:
                self._paint(painter)

    def paint_for_export(self, painter: QPainter) -> None:
        self.exporting = True
        try:
            painter.setClipRect(self.rect())
            self._paint(painter)
        finally:
            self.exporting = False

    def _paint(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), QColor(theme.current().paper))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(theme.current().ink))
        painter.setFont(self.font())
        self.draw(painter)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.panel.menu_wanted.emit(self, event.globalPos())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QInputEvent | QHelpEvent):
            PaintingTurn.take_all()
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            self.show_hint(QPointF(event.pos()))
            return True
        if event.type() == QEvent.Type.Leave:
            self._hint_at = None
        return super().event(event)

    def show_hint(self, point: QPointF) -> None:
        self._hint_at = point
        QToolTip.showText(self.mapToGlobal(point.toPoint()), as_tooltip(self.hint(point)), self)

    def draw_notice(self, painter: QPainter, text: str) -> None:
        """Say why there is nothing to see."""
        painter.setPen(QColor(theme.current().faint))
        area = QRectF(self.rect()).adjusted(12, 4, -12, -4)
        painter.drawText(area, CENTRE | Qt.TextFlag.TextWordWrap, text)


def tiled(
    area: QRectF, count: int, shape: tuple[float, float], caption: float, largest_cell: float
) -> list[QRectF]:
    """Places for pictures of `shape` (columns, rows), as large as fits, with room for captions."""
    gap = 8 if caption else 2
    in_a_row = np.arange(1, count + 1)
    wide = (area.width() / in_a_row - gap) / shape[0]
    high = (area.height() / np.ceil(count / in_a_row) - gap - caption) / shape[1]
    cell_sizes = np.minimum(wide, high).clip(0.01, largest_cell)
    across = 1 + int(cell_sizes.argmax())
    width, height = (float(cell_sizes.max()) * cells for cells in shape)
    right, down = width + gap, height + gap + caption
    corner = (
        area.center() - QPointF(right * across - gap, down * math.ceil(count / across) - gap) / 2
    )
    return [
        QRectF(
            corner.x() + at % across * right,
            corner.y() + at // across * down + caption,
            width,
            height,
        )
        for at in range(count)
    ]


def smaller(font: QFont, share: float = 0.9) -> QFont:
    result = QFont(font)
    if font.pointSizeF() > 0:
        result.setPointSizeF(font.pointSizeF() * share)
    return result
