"""Marks on the network for phase stepping and for damage."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from simulator.gui.panels.base import CENTRE, smaller
from simulator.gui.panels.network.geometry import Geometry
from simulator.gui.widgets import theme
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.view import View

_TAGS_FROM = 26  # Cell size in pixels.


def paint_phase_marks(
    painter: QPainter, documents: Documents, view: View, geometry: Geometry
) -> None:
    colours, walk, points = theme.current(), view.walk, geometry.points
    radius = 0.46 * geometry.cell_size
    painter.setPen(QPen(QColor(colours.bad), theme.scaled(2)))
    for unit in view.damage.silent_units(documents.network) if view.damage else ():
        (x, y), reach = points[unit].tolist(), 0.8 * radius
        painter.drawLine(QLineF(x - reach, y - reach, x + reach, y + reach))
        painter.drawLine(QLineF(x - reach, y + reach, x + reach, y - reach))
    if not walk:
        return
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(QColor(colours.highlight), min(theme.scaled(4), radius / 5)))
    for unit in walk.phase.units.tolist():
        painter.drawEllipse(QPointF(*points[unit]), radius, radius)
    if geometry.cell_size < _TAGS_FROM or not geometry.last_in_row[documents.network.outputs].all():
        return

    painter.setFont(smaller(painter.font()))
    metrics, deltas = painter.fontMetrics(), walk.deltas()

    def tag(text: str, left: float, middle: float, colour: str) -> None:
        size = metrics.size(0, text)
        place = QRectF(left, middle - size.height() / 2, size.width() + 2, size.height())
        painter.fillRect(place, theme.translucent(colours.paper, 0.85))
        painter.setPen(QColor(colour))
        painter.drawText(place, CENTRE, text)

    # Between close layers a delta would hide a neighbour, so it covers its own unit instead.
    gaps = np.diff(np.unique(points[:, 0])) - 2 * radius
    crowded = (gaps < metrics.horizontalAdvance("δ -0.0044")).any()
    for unit, (x, y) in enumerate(points.tolist()):
        # The formulas name units by number.
        tag(str(unit + 1), x + 0.75 * radius, y + 0.7 * radius, colours.faint)
        if np.isfinite(deltas[unit]):
            text = f"δ {deltas[unit]:z.2g}"
            width = metrics.horizontalAdvance(text)
            tag(text, x - width / 2 if crowded else x - radius - 6 - width, y, colours.ink)
