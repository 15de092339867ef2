"""The error surface as a contour map and as a landscape, each with the path of training."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from simulator.analysis.metrics.scores import brief
from simulator.analysis.views.surface import Surface, interpolate, resampled
from simulator.gui.panels.base import LEFT, RIGHT, Panel, Plot, smaller
from simulator.gui.widgets import theme
from simulator.gui.widgets.turntable import Turntable, polygon
from simulator.i18n import tr
from simulator.model.arrays import Floats
from simulator.workspace.parts.runs import Runs
from simulator.workspace.projects.plot_data import Columns
from simulator.workspace.runs.past_runs import MOST_EARLIER_RUNS

_BANDS = 14
_MAP_PIXELS = 220
_RELIEF = 0.6  # The landscape's height, as a share of its width.
_PATH, _HEAD = "#ffffff", "#ff4a3d"  # They stand out on every colour of the map.


@cache
def _palette() -> Floats:
    return pg.colormap.get("viridis").getLookupTable(0.05, 0.95, 256, alpha=False).astype(float)


def _colours(heights: Floats) -> Floats:
    return _palette()[(heights.clip(0, 1) * 255).astype(int)]


class ContourMap:
    def __init__(self, panel: Panel, columns: Callable[[], Columns]) -> None:
        self.plot = Plot(panel, tr("Contour map of the error"), columns)
        self.plot.setCursor(Qt.CursorShape.CrossCursor)
        self.plot.setToolTip(tr("Click to move the network to these weights."))
        self.image = pg.ImageItem(axisOrder="row-major")
        self.plot.addItem(self.image)
        self.others = [self.plot.plot(antialias=True) for _ in range(MOST_EARLIER_RUNS)]
        self.path = self.plot.plot(antialias=True)
        self.ends = pg.ScatterPlotItem(pen=pg.mkPen("black"))
        self.plot.addItem(self.ends)

    def restyle(self) -> None:
        self.plot.restyle()
        self.path.setPen(pg.mkPen(_PATH, width=theme.scaled(2)))
        for at, line in enumerate(self.others):
            line.setPen(pg.mkPen(theme.current().series_colour(at), width=theme.scaled(2)))
            line.setShadowPen(pg.mkPen(_PATH, width=theme.scaled(2) + 1.5))

    def show_surface(self, surface: Surface, names: tuple[str, str]) -> None:
        bands = (resampled(surface.heights(), _MAP_PIXELS) * (_BANDS - 1e-9)).astype(np.uint8)
        on_contour = np.zeros(bands.shape, dtype=bool)
        on_contour[1:, 1:] = (bands[1:, 1:] != bands[:-1, 1:]) | (bands[1:, 1:] != bands[1:, :-1])
        fills = _colours((np.arange(_BANDS) + 0.5) / _BANDS)
        pixels = np.vstack([fills, 0.7 * fills]).astype(np.uint8)[bands + _BANDS * on_contour]
        (left, right), (bottom, top) = surface.plane.x_span, surface.plane.y_span
        self.image.setImage(pixels, levels=(0, 255))
        self.image.setRect(QRectF(left, bottom, right - left, top - bottom))
        self.plot.setRange(xRange=(left, right), yRange=(bottom, top), padding=0)
        self.plot.name_axes(*names)

    def show_paths(self, path: Floats, others: dict[int, Floats]) -> None:
        self.path.setData(*path.T)
        for at, line in enumerate(self.others):
            if at in others:
                line.setData(*others[at].T)
            line.setVisible(at in others)
        self.ends.setData(pos=path[[0, -1]], symbol=["s", "o"], size=[7, 10], brush=[_PATH, _HEAD])


class Landscape(Turntable):
    def __init__(self, panel: Panel, runs: Runs, columns: Callable[[], Columns]) -> None:
        super().__init__(panel, tr("Error surface in 3D"), -0.75, 0.6, columns)
        self.runs = runs
        self.others: dict[int, Floats] = {}
        self.surface: Surface | None = None
        self.path = np.zeros((0, 2))
        self._heights = np.zeros((2, 2))
        self._mesh, self._mesh_key = QPixmap(), object()

    def show_surface(self, surface: Surface) -> None:
        self.surface, self._heights, self._mesh_key = surface, surface.heights(), object()

    def show_paths(self, path: Floats, others: dict[int, Floats]) -> None:
        self.path, self.others = path, others
        self.redraw()

    def hint(self, point: QPointF) -> str:
        return tr("Height is the logarithm of the SSE. Drag to turn.")

    def _project(self, points: Floats) -> Floats:
        return self.project(points, 9, _RELIEF) - [0, 7, 0]

    def draw(self, painter: QPainter) -> None:
        if not self.surface:
            return
        if self.exporting:
            self._draw_mesh(painter, 41)
        else:
            painter.drawPixmap(0, 0, self._kept_mesh())
        for at, path in self.others.items():
            self._draw_path(painter, self.surface.shares(path), theme.current().series_colour(at))
        if len(self.path):
            self._draw_ends(
                painter, self._draw_path(painter, self.surface.shares(self.path), QColor(_PATH))
            )
        self._draw_scale(painter, self.surface)

    def _kept_mesh(self) -> QPixmap:
        # The mesh is slow to draw and the path is not, so the mesh is kept between frames.
        hurried = self.held_at is not None or self.runs.running
        ratio = self.devicePixelRatioF()
        key = (self.size(), ratio, self.azimuth, self.elevation, hurried, theme.current())
        if key != self._mesh_key:
            self._mesh_key, self._mesh = key, QPixmap(self.size() * ratio)
            self._mesh.setDevicePixelRatio(ratio)
            self._mesh.fill(QColor(theme.current().paper))
            with QPainter(self._mesh) as mesh_painter:
                self._draw_mesh(mesh_painter, 17 if hurried else 41)
        return self._mesh

    def _draw_mesh(self, painter: QPainter, side: int) -> None:
        x, y = np.meshgrid(np.linspace(0, 1, side), np.linspace(0, 1, side))
        z = interpolate(self._heights, x, y)
        painter.setPen(QColor(theme.current().rule))
        floor = np.array([[0.0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]])
        painter.drawPolygon(polygon(self._project(floor)))
        grid = self._project(np.stack([x, y, z], axis=-1))
        rise_x, rise_y = np.diff(z)[1:] * side * _RELIEF, np.diff(z, axis=0)[:, 1:] * side * _RELIEF
        light = 0.85 + 0.2 * (0.6 * rise_x + 0.4 * rise_y) / np.sqrt(1 + rise_x**2 + rise_y**2)
        fills = (_colours((z[:-1, :-1] + z[1:, 1:]) / 2) * light[..., None]).clip(0, 255)
        corners = [[QPointF(x, y) for x, y, _ in line] for line in grid.tolist()]
        colours = fills.astype(int).tolist()
        painter.setPen(Qt.PenStyle.NoPen)
        for far_first in np.argsort(-(grid[:-1, :-1, 2] + grid[1:, 1:, 2]), axis=None).tolist():
            i, j = divmod(far_first, side - 1)
            painter.setBrush(QColor(*colours[i][j]))
            if self.exporting:  # Smoothed edges would show as seams.
                painter.setPen(QPen(painter.brush(), 0.7))
            painter.drawConvexPolygon(
                [*corners[i][j : j + 2], corners[i + 1][j + 1], corners[i + 1][j]]
            )

    def _draw_path(self, painter: QPainter, shares: Floats, colour: QColor) -> Floats:
        shares = shares.clip(0, 1)
        # Straight steps would cut through hills, so the path is laid on the ground evenly.
        travelled = np.append(0, np.cumsum(np.hypot(*np.diff(shares, axis=0).T)))
        stops = np.linspace(0, travelled[-1], int(np.clip(travelled[-1] * 100, 2, 600)))
        x, y = (np.interp(stops, travelled, axis) for axis in shares.T)
        ground = np.column_stack([x, y, interpolate(self._heights, x, y)])
        points, hidden = self._project(ground), self._behind_a_hill(ground)
        starts = [0, *(np.flatnonzero(np.diff(hidden)) + 1)]
        for start, stop in zip(starts, [*starts[1:], len(points)], strict=True):
            style = Qt.PenStyle.DotLine if hidden[start] else Qt.PenStyle.SolidLine
            painter.setPen(QPen(colour, theme.scaled(2), style))
            painter.drawPolyline(polygon(points[start : stop + 1]))
        return points

    def _draw_ends(self, painter: QPainter, points: Floats) -> None:
        painter.setPen(QColor("black"))
        painter.setBrush(QColor(_PATH))
        painter.drawRect(QRectF(points[0, 0] - 3, points[0, 1] - 3, 6, 6))
        painter.setBrush(QColor(_HEAD))
        painter.drawEllipse(QPointF(*points[-1, :2]), 5, 5)

    def _behind_a_hill(self, ground: Floats) -> np.ndarray:
        towards_viewer = -self.rotation()[2] / [1, 1, _RELIEF]
        sight = ground[:, None] + np.linspace(0.03, 1.4, 40)[:, None] * towards_viewer
        x, y, z = np.moveaxis(sight, -1, 0)
        over_land = (x >= 0) & (x <= 1) & (y >= 0) & (y <= 1)
        return (over_land & (interpolate(self._heights, x, y) > z + 0.01)).any(axis=1)

    def _draw_scale(self, painter: QPainter, surface: Surface) -> None:
        painter.setFont(smaller(self.font()))
        line = painter.fontMetrics().height()
        bar = QRectF(self.width() * 0.42, self.height() - line + 2, self.width() * 0.3, line - 7)
        painter.drawImage(bar, theme.image(_palette()[None].astype(np.uint8)))
        low, high = surface.error_range()
        painter.setPen(QColor(theme.current().faint))
        strip = QRectF(0, self.height() - line - 2, bar.left() - 4, line)
        painter.drawText(strip, RIGHT, tr("SSE {sse}").format(sse=brief(low)))
        painter.drawText(strip.translated(bar.right() + 4, 0), LEFT, brief(high))
