"""The error surface as a contour map and as a landscape, each with the paths of training."""

from collections.abc import Callable
from functools import partial
from itertools import product

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen

from simulator.analysis.views.contours import contours, smoothed
from simulator.analysis.views.surface import Surface, interpolate
from simulator.analysis.views.ticks import log_ticks, tick_text, ticks
from simulator.gui.panels.base import Panel
from simulator.gui.panels.plot import Plot
from simulator.gui.panels.training import surface_paths as paths
from simulator.gui.panels.training.curve_plot import run_colour
from simulator.gui.widgets import theme
from simulator.gui.widgets.plots.backdrop import Backdrop
from simulator.gui.widgets.plots.turntable import Axis, Turntable, polygon
from simulator.i18n import tr
from simulator.model.arrays import Flags, Floats
from simulator.workspace.projects.plot_data import Columns
from simulator.workspace.runs.plots.line_up import LineUp

_RELIEF = 0.55  # The landscape's height, as a share of its width.
_HURRIED_SIDE, _MESH_SIDE, _STAGE_SIDE = 21, 49, 81
_ROUGH_SIDE = 33  # A surface with fewer points will soon be replaced.
_MOST_TRAIL_POINTS = 900
_SMOOTHING = QPainter.RenderHint.Antialiasing
_CUBE = np.array(list(product((0.0, 1.0), repeat=3)))


class SurfaceView:
    """What both views show."""

    surface: Surface | None = None
    names = ("", "")
    lowest: Floats | None = None
    path: Floats = np.zeros((0, 2))
    others: dict[int, Floats]  # By their place among the compared runs.
    line_up = LineUp()
    faded_share = 0.0  # Of the path's points: those from before the present settings.
    _version = 0

    def show_surface(self, surface: Surface, names: tuple[str, str], is_whole: bool) -> None:
        self.surface, self.names, self._version = surface, names, self._version + 1
        self.lowest = surface.lowest() if is_whole else None

    def _draw_runs(
        self,
        painter: QPainter,
        place: Callable[[Floats], Floats],
        draw_path: Callable[[Floats, QColor, bool], None],  # The flag says that it is faded.
    ) -> None:
        number = self.line_up.number
        runs = [(run_colour(number(at)), path) for at, path in self.others.items()]
        runs += [(run_colour(number(None)), self.path)] * bool(len(self.path))
        painter.setRenderHint(_SMOOTHING)
        for at, (colour, path) in enumerate(runs):
            if at < len(self.others):
                faded = 0 if self.line_up.is_race else len(path)
            else:
                faded = round(self.faded_share * len(path))
            if faded:
                draw_path(path[: faded + 1], colour, True)
            if faded < len(path):
                draw_path(path[faded:], colour, False)
        for _, path in runs:
            paths.draw_start(painter, place(path[:1])[0])
        heads = np.array([place(path[-1:])[0, :2] for _, path in runs])
        for at, (colour, _) in enumerate(runs):
            # Runners at one place show as rings around each other.
            covering = (np.hypot(*(heads[at + 1 :] - heads[at]).T) < theme.scaled(8)).sum()
            paths.draw_head(painter, heads[at], colour, 7.5 + 4.5 * covering)
        if self.lowest is not None:
            paths.draw_lowest(painter, place(self.lowest[None])[0])


class ContourMap(Plot, SurfaceView):
    def __init__(self, panel: Panel, columns: Callable[[], Columns]) -> None:
        super().__init__(panel, tr("Contour map of the error"), columns)
        self.others, self.ground, self._exporting = {}, Backdrop(self.viewport()), False
        self.setCacheMode(self.CacheModeFlag.CacheNone)  # The paths are part of the background.
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setToolTip(tr("Click to move the network to these weights."))

    def show_surface(self, surface: Surface, names: tuple[str, str], is_whole: bool) -> None:
        super().show_surface(surface, names, is_whole)
        self.setRange(xRange=surface.plane.x_span, yRange=surface.plane.y_span, padding=0)
        self.name_axes(*names)

    def show_paths(self, path: Floats, others: dict[int, Floats]) -> None:
        self.path, self.others = path, others
        self.viewport().update()

    def paint_for_export(self, painter: QPainter) -> None:
        self._exporting = True
        try:
            super().paint_for_export(painter)
        finally:
            self._exporting = False

    def _box(self) -> QRectF:
        return QRectF(self.getViewBox().mapRectToScene(self.getViewBox().rect()))

    def _on_screen(self, shares: Floats) -> Floats:
        box = self._box()
        return np.asarray(shares * [box.width(), -box.height()] + [box.left(), box.bottom()])

    def drawBackground(self, painter: QPainter, exposed: QRectF) -> None:
        super().drawBackground(painter, exposed)
        if not (surface := self.surface):
            return

        def place(path: Floats) -> Floats:
            return self._on_screen(surface.shares(path).clip(-20, 20))

        def draw_path(path: Floats, colour: QColor, is_faded: bool) -> None:
            (paths.draw_faded if is_faded else paths.draw_steps)(painter, place(path), colour)

        painter.save()
        painter.setClipRect(self._box(), Qt.ClipOperation.IntersectClip)
        if self._exporting:
            self._draw_ground(surface, painter)
        else:
            paint = partial(self._draw_ground, surface)
            self.ground.draw(painter, self._version, self._box(), paint)
        self._draw_runs(painter, place, draw_path)
        painter.restore()

    def _draw_ground(self, surface: Surface, painter: QPainter) -> None:
        known = len(surface.errors)
        least = _MESH_SIDE if self.panel.on_stage else _ROUGH_SIDE
        heights = smoothed(surface.heights(), max(least, 2 * known - 1))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setRenderHint(_SMOOTHING)
        middles = (heights[1:, 1:] + heights[:-1, :-1]) / 2
        painter.drawImage(self._box(), theme.image(paths.ground_pixels(middles[::-1])))
        for height, strokes in contours(heights):
            painter.setPen(QPen(paths.contour_colour(height), theme.scaled(1)))
            painter.drawLines(_lines(self._on_screen(strokes)))


def _lines(ends: Floats) -> list[QLineF]:
    return [QLineF(*each) for each in ends[:, :2].reshape(-1, 4).tolist()]


class Landscape(Turntable, SurfaceView):
    def __init__(self, panel: Panel, columns: Callable[[], Columns]) -> None:
        super().__init__(panel, tr("Error surface in 3D"), -0.55, 0.62, columns)
        self.others, self.ground, self._heights = {}, Backdrop(self), np.zeros((2, 2))

    def show_surface(self, surface: Surface, names: tuple[str, str], is_whole: bool) -> None:
        super().show_surface(surface, names, is_whole)
        self._heights = surface.heights()

    def show_paths(self, path: Floats, others: dict[int, Floats]) -> None:
        self.path, self.others = path, others
        self.redraw()

    def hint(self, point: QPointF) -> str:
        return tr("Height is the logarithm of the SSE. Drag to turn.")

    def _project(self, points: Floats) -> Floats:
        return self.project_within_axes(points, _RELIEF, widest=1.3)

    def _on_the_ground(self, shares: Floats) -> Floats:
        shares = shares.clip(0, 1)
        return np.column_stack([shares, interpolate(self._heights, *shares.T)])

    def draw(self, painter: QPainter) -> None:
        if not (surface := self.surface):
            return
        axes = self._axes(surface)
        self.draw_walls(painter, self._project, axes)
        if self.exporting:
            painter.save()
            # An enlarged bitmap is fine enough as it is, and smoothing it would take long.
            painter.setRenderHint(_SMOOTHING, not isinstance(painter.device(), QImage))
            self._draw_mesh(_MESH_SIDE, painter)
            painter.restore()
        else:
            hurried = self.held_at is not None or len(surface.errors) < _ROUGH_SIDE
            side = _HURRIED_SIDE if hurried else _STAGE_SIDE if self.panel.on_stage else _MESH_SIDE
            key = self._version, self.azimuth, self.elevation, side
            area = polygon(self._project(_CUBE)).boundingRect()
            self.ground.draw(painter, key, area, partial(self._draw_mesh, side), soft=not hurried)
        self.draw_axes(painter, self._project, axes)
        self._draw_runs(
            painter,
            lambda path: self._project(self._on_the_ground(surface.shares(path))),
            lambda path, *look: self._draw_path(painter, surface.shares(path), *look),
        )

    def _axes(self, surface: Surface) -> list[Axis]:
        spans, (low, high) = (surface.plane.x_span, surface.plane.y_span), surface.error_range()
        most = 4 if self.has_room else 2
        axes = [
            Axis.even(name, *span, ticks(*span, most))
            for name, span in zip(self.names, spans, strict=True)
        ]
        marks = log_ticks(low, high, most - 1) if high > low else []
        places = surface.heights_of(np.array(marks)).tolist()
        return [*axes, Axis(tr("SSE"), dict(zip(places, map(tick_text, marks), strict=True)))]

    def _draw_mesh(self, side: int, painter: QPainter) -> None:
        x, y = np.meshgrid(np.linspace(0, 1, side), np.linspace(0, 1, side))
        z = smoothed(self._heights, side)
        grid = self._project(np.stack([x, y, z], axis=-1))
        rise_x, rise_y = np.diff(z)[1:] * side * _RELIEF, np.diff(z, axis=0)[:, 1:] * side * _RELIEF
        steepness = np.sqrt(1 + rise_x**2 + rise_y**2)
        light = 0.92 + (0.04 + 0.08 * rise_x + 0.04 * rise_y) / steepness
        fills = paths.ground_pixels((z[:-1, :-1] + z[1:, 1:]) / 2) * light[..., None]
        colours = (fills.clip(0, 255).astype(int) @ [1 << 16, 1 << 8, 1]).ravel().tolist()
        brushes = {rgb: QBrush(QColor(rgb)) for rgb in set(colours)}
        corners = list(map(QPointF, grid[..., 0].ravel().tolist(), grid[..., 1].ravel().tolist()))
        strokes = self._contours_by_cell(z) if side > _HURRIED_SIDE else {}
        # By depth along the floor, since a tall cell must not overtake its neighbours.
        depth = (np.stack([x, y], axis=-1) @ self.rotation()[2, :2])[1:, 1:]
        has_seams = painter.testRenderHint(_SMOOTHING)  # Outlines close them.
        painter.setPen(no_pen := QPen(Qt.PenStyle.NoPen))
        for cell in np.argsort(-depth, axis=None).tolist():
            near = cell + cell // (side - 1)
            far = near + side
            painter.setBrush(brushes[colours[cell]])
            if has_seams:
                painter.setPen(QPen(painter.brush(), 0.7))
            painter.drawConvexPolygon(
                [corners[near], corners[near + 1], corners[far + 1], corners[far]]
            )
            for pen, line in strokes.get(cell, ()):
                painter.setPen(pen)
                QPainter.drawLine(painter, line)  # An export's own would make a path of each.
                painter.setPen(no_pen)

    def _contours_by_cell(self, heights: Floats) -> dict[int, list[tuple[QPen, QLineF]]]:
        found: dict[int, list[tuple[QPen, QLineF]]] = {}
        last = len(heights) - 1
        for height, ends in contours(heights):
            pen = QPen(paths.contour_colour(height), theme.scaled(1))
            columns, rows = np.minimum((ends[::2] + ends[1::2]) / 2 * last, last - 1).astype(int).T
            lines = _lines(self._project(np.column_stack([ends, np.full(len(ends), height)])))
            for cell, line in zip((rows * last + columns).tolist(), lines, strict=True):
                found.setdefault(cell, []).append((pen, line))
        return found

    def _draw_path(self, painter: QPainter, shares: Floats, colour: QColor, is_faded: bool) -> None:
        shares = shares.clip(0, 1)
        # A step flies straight over a valley, and is laid on any hill that it would cut through.
        travelled = np.append(0, np.cumsum(np.hypot(*np.diff(shares, axis=0).T)))
        count = int(np.clip(travelled[-1] * 100, 2, _MOST_TRAIL_POINTS))
        stops = np.linspace(0, travelled[-1], count)
        if len(travelled) < count:  # Or else the corners of a zigzag would be cut off.
            stops = np.union1d(stops, travelled)
        ground = self._on_the_ground(
            np.column_stack([np.interp(stops, travelled, axis) for axis in shares.T])
        )
        flight = np.interp(stops, travelled, self._on_the_ground(shares)[:, 2])
        ground[:, 2] = np.maximum(ground[:, 2], flight)
        if is_faded:
            paths.draw_faded(painter, self._project(ground), colour)
        else:
            paths.draw_trail(painter, self._project(ground), self._behind_a_hill(ground), colour)

    def _behind_a_hill(self, ground: Floats) -> Flags:
        towards_viewer = -self.rotation()[2] / [1, 1, _RELIEF]
        sight = ground[:, None] + np.linspace(0.03, 1.4, 40)[:, None] * towards_viewer
        x, y, z = np.moveaxis(sight, -1, 0)
        over_land = (x >= 0) & (x <= 1) & (y >= 0) & (y <= 1)
        return np.asarray((over_land & (interpolate(self._heights, x, y) > z + 0.02)).any(axis=1))
