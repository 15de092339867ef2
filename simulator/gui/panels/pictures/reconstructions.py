"""Pictures, each above what an autoencoder makes of it."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QMouseEvent, QPainter

from simulator.errors import UserError
from simulator.gui.panels.base import LEFT, Canvas, Panel
from simulator.gui.panels.pictures.captions import draw_caption
from simulator.gui.panels.pictures.images import draw_picture
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import action, button, column, row
from simulator.i18n import tr
from simulator.model.arrays import Floats
from simulator.workspace.parts.view import View
from simulator.workspace.pictures.wanderer import rebuilt_shape
from simulator.workspace.projects.plot_data import Columns

_LEAST_SIDE = 3.0  # Of a picture, in lines of text.
_CAPTION, _GAP = 1.3, 1.4  # In lines too.


class Pairs(Canvas):
    """It shows the page on which the presented pattern is."""

    def __init__(self, panel: Panel, view: View) -> None:
        super().__init__(panel, tr("Reconstructions"), self._columns)
        self.view = view

    def _cells(self) -> tuple[int, int, float]:
        """How many pairs fit across and down, and the side of a picture."""
        line = self.fontMetrics().height()
        words = (2 * _CAPTION + _GAP) * line
        down = max(1, int(self.height() / (2 * _LEAST_SIDE * line + words)))
        side = max(1.0, min((self.height() / down - words) / 2, self.width() / 5))
        return int(self.width() / side), down, side

    @property
    def page_size(self) -> int:
        across, down, _ = self._cells()
        return across * down

    def places(self) -> dict[int, QRectF]:
        """Of each original that is in sight."""
        (across, down, side), line = self._cells(), self.fontMetrics().height()
        first = self.view.pattern // self.page_size * self.page_size
        rows = range(first, min(first + self.page_size, len(self.view.answers.patterns or ())))
        band = 2 * side + (2 * _CAPTION + _GAP) * line
        left = (self.width() - across * side) / 2
        top = (self.height() - down * band + _GAP * line) / 2 + _CAPTION * line
        return {
            pattern: QRectF(left + at % across * side, top + at // across * band, side, side)
            for at, pattern in enumerate(rows)
        }

    def _rebuilt(self, pattern: int) -> Floats:
        found, at = self.view.answers.around(pattern)
        outputs: Floats = found.outputs[at]
        return outputs

    def draw(self, painter: QPainter) -> None:
        try:
            shape = rebuilt_shape(self.view)
        except UserError as error:
            self.draw_notice(painter, str(error))
            return
        patterns, colours, edge = self.view.answers.patterns, theme.current(), theme.scaled(5)
        assert patterns
        caption, across = _CAPTION * self.fontMetrics().height(), self._cells()[0]
        for at, (pattern, upper) in enumerate(self.places().items()):
            lower = upper.translated(0, upper.height() + caption)
            for place, values, title in (
                (upper, patterns.inputs[pattern], tr("Original")),
                (lower, self._rebuilt(pattern), tr("Rebuilt from its code")),
            ):
                if pattern == self.view.pattern and not self.panel.on_stage:
                    painter.fillRect(place, theme.translucent(colours.highlight, 0.6))
                draw_picture(painter, place.adjusted(edge, edge, -edge, -edge), values, shape)
                if at % across == 0:
                    above = QRectF(
                        place.left() + edge,
                        place.top() - caption,
                        across * place.width() - edge,
                        caption,
                    )
                    draw_caption(painter, above, title, colours.ink, LEFT)

    def _pattern_at(self, point: QPointF) -> int | None:
        caption = _CAPTION * self.fontMetrics().height()
        pairs = ((at, p.adjusted(0, 0, 0, p.height() + caption)) for at, p in self.places().items())
        return next((at for at, place in pairs if place.contains(point)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (pattern := self._pattern_at(event.position())) is not None:
            self.view.show(pattern)

    def _columns(self) -> Columns:
        patterns, shown = self.view.answers.patterns, list(self.places())
        try:
            rebuilt_shape(self.view)
        except UserError:
            return {}
        assert patterns
        errors = [((patterns.inputs[at] - self._rebuilt(at)) ** 2).sum() for at in shown]
        return {"pattern": list(map(patterns.label, shown)), "sse": np.array(errors)}


class ReconstructionsPanel(Panel):
    def __init__(self, view: View) -> None:
        super().__init__()
        self.view, self.pairs = view, Pairs(self, view)
        self.earlier = action(self, "◀", lambda: self._turn(-1), tip=tr("The pictures before"))
        self.later = action(self, "▶", lambda: self._turn(1), tip=tr("The next pictures"))
        tools = self.backstage(row(None, button(self.earlier), button(self.later)))
        self.setLayout(column(self.pairs, tools, margin=2))

    def _turn(self, pages: int) -> None:
        self.view.show_neighbour(pages * self.pairs.page_size)

    def refresh(self) -> None:
        self.earlier.setEnabled(self.view.pattern > 0)
        self.later.setEnabled(self.view.pattern + 1 < len(self.view.answers.patterns or ()))
        self.pairs.redraw()
