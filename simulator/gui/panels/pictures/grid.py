"""A scrolling grid of thumbnails. Only those in sight are drawn, however many there are."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar

from simulator.gui.panels.base import CENTRE, Canvas, Panel, smaller
from simulator.gui.panels.pictures.images import draw_picture
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import ARROW_STEPS
from simulator.model.arrays import Indices
from simulator.model.patterns import PatternSet
from simulator.workspace.parts.view import View
from simulator.workspace.projects.plot_data import Columns

Caption = Callable[[int], tuple[str, bool]]  # A pattern's text, and whether it tells of a mistake.

_SIDES = 7.0, 5.5, 4.5, 3.6, 3.0  # In lines of text. Few pictures get the larger ones.
_STAGE_SIDES = _SIDES[:3]  # The back row could not make out smaller ones.
_WIDEST_CAPTION = 5


class ThumbnailGrid(Canvas):
    """The panel lays out `bar` beside it."""

    focus_policy = Qt.FocusPolicy.StrongFocus

    def __init__(self, panel: Panel, name: str, view: View) -> None:
        super().__init__(panel, name, self._columns)
        self.view = view
        self.bar = QScrollBar(Qt.Orientation.Vertical)
        self.bar.setAccessibleName(name)
        self.bar.valueChanged.connect(lambda _: self.update())
        self.patterns: PatternSet | None = None
        self.rows: Indices = np.zeros(0, dtype=np.intp)
        self.caption_of: Caption | None = None
        self.names: list[str] = []  # The classes that captions may name.
        self.notice = ""  # For when there are none.

    def show_rows(
        self, patterns: PatternSet | None, rows: Indices, caption: Caption | None
    ) -> None:
        if patterns is not self.patterns:
            self.bar.setValue(0)
        self.patterns, self.rows, self.caption_of = patterns, rows, caption
        self._fit_bar()
        self.redraw()

    def _cells(self) -> tuple[int, float, float]:
        """How many fit across, and the width and the height of each."""
        letters, shape = self.fontMetrics(), self.patterns.picture if self.patterns else None
        line, longest = letters.height(), max(self.names, key=len, default="")
        room = min(0.9 * letters.horizontalAdvance(f"→ {longest}"), _WIDEST_CAPTION * line)
        tallness = min(1.5, max(0.5, shape.rows / shape.columns)) if shape else 1.0
        for side in _STAGE_SIDES if self.panel.on_stage else _SIDES:
            narrowest = max(side * line, room * bool(self.caption_of))
            across = max(1, int(self.width() / narrowest))
            width = min(self.width() / across, 1.5 * narrowest)
            height = tallness * width + line * bool(self.caption_of)
            if math.ceil(len(self.rows) / across) * height <= self.height():
                break
        else:
            if self.panel.on_stage:  # It shows only whole rows, so they share all the height.
                height = self.height() / max(1, round(self.height() / height)) - 1e-6
        return across, width, height

    def _fit_bar(self) -> None:
        across, _, height = self._cells()
        in_sight = max(1, int(self.height() / height))
        self.bar.setPageStep(in_sight)
        self.bar.setMaximum(max(0, math.ceil(len(self.rows) / across) - in_sight))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_bar()

    def places(self) -> dict[int, QRectF]:
        """The cell of each pattern that is in sight."""
        across, width, height = self._cells()
        # The stage has no scroll bar to explain a row that is cut off.
        whole = math.floor if self.panel.on_stage else math.ceil
        first = self.bar.value() * across
        shown = self.rows[first : first + across * max(1, whole(self.height() / height))]
        return {
            pattern: QRectF(at % across * width, at // across * height, width, height)
            for at, pattern in enumerate(shown.tolist())
        }

    def _is_presented(self) -> bool:
        return self.patterns is self.view.answers.patterns

    def draw(self, painter: QPainter) -> None:
        patterns, colours = self.patterns, theme.current()
        if not (patterns and patterns.picture and len(self.rows)):
            self.draw_notice(painter, self.notice)
            return
        painter.setFont(smaller(self.font()))
        edge, letters = theme.scaled(3), painter.fontMetrics()
        below = self.fontMetrics().height() * bool(self.caption_of)
        presented = self.view.pattern if self._is_presented() and not self.view.by_hand else None
        for pattern, cell in self.places().items():
            if pattern == presented:
                painter.fillRect(cell, theme.translucent(colours.highlight, 0.35))
            place = cell.adjusted(edge, edge, -edge, -edge - below)
            area = draw_picture(painter, place, patterns.inputs[pattern], patterns.picture)
            text, is_wrong = self.caption_of(pattern) if self.caption_of else ("", False)
            if is_wrong:
                painter.setPen(QPen(QColor(colours.bad), edge))
                painter.drawRect(area)
            painter.setPen(QColor(colours.bad if is_wrong else colours.ink))
            text = letters.elidedText(text, Qt.TextElideMode.ElideRight, int(cell.width()))
            painter.drawText(cell.adjusted(0, place.height() + edge, 0, 0), CENTRE, text)

    def _pattern_at(self, point: QPointF) -> int | None:
        return next((at for at, cell in self.places().items() if cell.contains(point)), None)

    def hint(self, point: QPointF) -> str:
        if not self.patterns or (pattern := self._pattern_at(point)) is None:
            return ""
        coding = self.patterns.coding
        lines = coding.describe_outputs(self.patterns.targets[pattern])[:3] if coding else []
        answer = self.caption_of(pattern)[0] if self.caption_of else ""
        return "\n".join(filter(None, [self.patterns.label(pattern), *lines, answer]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._is_presented() and (pattern := self._pattern_at(event.position())) is not None:
            self.view.show(pattern)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.bar.event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = ARROW_STEPS.get(event.key())
        if not (step and self._is_presented() and len(self.rows)):
            super().keyPressEvent(event)
            return
        at = np.searchsorted(self.rows, self.view.pattern) + step[0] + step[1] * self._cells()[0]
        self.view.show(int(self.rows[np.clip(at, 0, len(self.rows) - 1)]))
        self.scroll_to(self.view.pattern)

    def scroll_to(self, pattern: int) -> None:
        at = int(np.searchsorted(self.rows, pattern))
        if at < len(self.rows) and self.rows[at] == pattern:
            line = at // self._cells()[0]
            self.bar.setValue(min(line, max(self.bar.value(), line - self.bar.pageStep() + 1)))

    def _columns(self) -> Columns:
        if not (patterns := self.patterns):
            return {}
        shown = list(self.places())
        captions = [self.caption_of(at)[0] if self.caption_of else "" for at in shown]
        return {"pattern": list(map(patterns.label, shown)), "answer": captions}
