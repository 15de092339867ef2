"""The curved links between the tiles.

Hundreds of smooth curves take longer than a frame. So each bundle, from one column to another,
keeps its picture, and during training the bundles take turns to bring that up to date.
"""

import time
from collections import deque
from collections.abc import Collection, Mapping

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap

from simulator.gui.widgets import theme
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Links
from simulator.properties import cached_property

_MOST_IN_A_BUNDLE = 160  # Of more, the strongest are drawn.
_SHADES = 24
_STRONG_WEIGHT = 2.0
_FRAME_SECONDS = 0.001  # No further bundle is begun after this.
_SAMPLES = 48  # Along a curve, to find how near the mouse is.
_FAN = 0.4  # The share of a tile's side that its links arrive on.


def _curve(start: QPointF, end: QPointF) -> QPainterPath:
    path, middle = QPainterPath(start), (start.x() + end.x()) / 2
    path.cubicTo(QPointF(middle, start.y()), QPointF(middle, end.y()), end)
    return path


class _Bundle:
    def __init__(self, links: list[int], paths: list[QPainterPath], widest: float) -> None:
        self.links, self.paths = np.array(links), paths
        self.area = QRectF()
        for path in paths:
            self.area |= path.controlPointRect().adjusted(-1, -widest, 1, widest)
        self.area = QRectF(self.area.toAlignedRect())
        self.picture = QPixmap()
        self.shades: Indices = np.zeros(0, dtype=np.intp)  # Those in the picture.

    @cached_property
    def _samples(self) -> Floats:
        """By link, place along it and coordinate."""
        handles = [[path.elementAt(at) for at in range(4)] for path in self.paths]
        corners = np.array([[(each.x, each.y) for each in four] for four in handles])
        t = np.linspace(0, 1, _SAMPLES)[:, None]
        return np.hstack([(1 - t) ** 3, 3 * (1 - t) ** 2 * t, 3 * (1 - t) * t**2, t**3]) @ corners

    def nearest(self, point: QPointF, shades: Indices) -> tuple[float, int]:
        """How far away the nearest link that is drawn runs, and its number."""
        drawn = np.argsort(abs(shades), kind="stable")[-_MOST_IN_A_BUNDLE:]
        starts = self._samples[drawn, :-1] - (point.x(), point.y())
        steps = np.diff(self._samples[drawn], axis=1)
        along = -(starts * steps).sum(axis=2) / (steps**2).sum(axis=2).clip(min=1e-9)
        distances = np.linalg.norm(starts + along.clip(0, 1)[..., None] * steps, axis=2).min(axis=1)
        return float(distances.min()), int(self.links[drawn[distances.argmin()]])

    def draw(self, painter: QPainter, shades: Indices, pens: Mapping[int, QPen]) -> None:
        order = np.argsort(abs(shades), kind="stable")[-_MOST_IN_A_BUNDLE:]
        for at, shade in zip(order.tolist(), shades[order].tolist(), strict=True):
            painter.strokePath(self.paths[at], pens[shade])

    def repaint(self, shades: Indices, pens: Mapping[int, QPen], ratio: float) -> None:
        self.shades, self.picture = shades, QPixmap((self.area.size() * ratio).toSize())
        self.picture.setDevicePixelRatio(ratio)
        self.picture.fill(Qt.GlobalColor.transparent)
        with QPainter(self.picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-self.area.topLeft())
            self.draw(painter, shades, pens)


class LinkLayer:
    def __init__(self, links: Links, tiles: Mapping[int, tuple[int, QRectF]], side: float) -> None:
        """`tiles` has each unit's column and place."""
        sources, targets = links.sources.tolist(), links.targets.tolist()
        shown = [at for at in range(len(links)) if sources[at] in tiles and targets[at] in tiles]
        arriving: dict[int, list[int]] = {}
        for link in sorted(shown, key=lambda at: tiles[sources[at]][1].y()):
            if tiles[sources[link]][0] < tiles[targets[link]][0]:
                arriving.setdefault(targets[link], []).append(link)
        bundles: dict[tuple[int, int], tuple[list[int], list[QPainterPath]]] = {}
        for target, incoming in arriving.items():
            column, end = tiles[target]
            step = (end.height() or side) * min(_FAN / 3, _FAN / len(incoming))
            for rank, link in enumerate(incoming):
                origin, start = tiles[sources[link]]
                y = end.center().y() + step * (rank - (len(incoming) - 1) / 2)
                numbers, paths = bundles.setdefault((origin, column), ([], []))
                numbers.append(link)
                paths.append(
                    _curve(QPointF(start.right(), start.center().y()), QPointF(end.x(), y))
                )
        crowd = max((len(numbers) for numbers, _ in bundles.values()), default=1)
        self._widest = min(theme.scaled(5.5), side / 7) * min(1, (16 / crowd) ** 0.45)
        self._bundles = [_Bundle(*each, self._widest) for each in bundles.values()]
        self._turns = deque(self._bundles)
        self._pens = self._new_pens()

    def _new_pens(self) -> dict[int, QPen]:
        colours, pens = theme.current(), {}
        thinnest = min(theme.scaled(0.8), self._widest / 3)
        for shade in range(-_SHADES, _SHADES + 1):
            share, colour = (
                abs(shade) / _SHADES,
                colours.negative if shade < 0 else colours.positive,
            )
            ink = theme.translucent(colour if shade else colours.faint, 0.38 + 0.55 * share)
            width = thinnest + share * (self._widest - thinnest)
            pens[shade] = QPen(ink, width, c=Qt.PenCapStyle.FlatCap)
        return pens

    @staticmethod
    def _shades(weights: Floats) -> Indices:
        strength = np.tanh(np.nan_to_num(weights) / _STRONG_WEIGHT)
        return np.copysign(np.ceil(abs(strength) * _SHADES), strength).astype(np.intp)

    def link_at(self, point: QPointF, weights: Floats) -> int | None:
        around = (each for each in self._bundles if each.area.contains(point))
        found = (each.nearest(point, self._shades(weights[each.links])) for each in around)
        distance, link = min(found, default=(np.inf, 0))
        return link if distance <= theme.scaled(4) else None

    def draw_marked(self, painter: QPainter, links: Collection[int], colour: str) -> None:
        pen = QPen(QColor(colour), theme.scaled(3), c=Qt.PenCapStyle.FlatCap)
        for bundle in self._bundles if links else ():
            for at in np.flatnonzero(np.isin(bundle.links, list(links))):
                painter.strokePath(bundle.paths[at], pen)

    def draw_sharp(self, painter: QPainter, weights: Floats) -> None:
        """For an export, which may have other colours and any resolution."""
        shades, pens = self._shades(weights), self._new_pens()
        for bundle in self._bundles:
            bundle.draw(painter, shades[bundle.links], pens)

    def draw(self, painter: QPainter, weights: Floats, in_a_hurry: bool) -> None:
        shades, ratio = self._shades(weights), painter.device().devicePixelRatio()
        deadline = time.perf_counter() + _FRAME_SECONDS
        for bundle in list(self._turns):
            own, is_late = shades[bundle.links], in_a_hurry and time.perf_counter() > deadline
            is_usable = len(bundle.shades) and bundle.picture.devicePixelRatio() == ratio
            if not (is_usable and (is_late or np.array_equal(own, bundle.shades))):
                bundle.repaint(own, self._pens, ratio)
                self._turns.remove(bundle)
                self._turns.append(bundle)
        for bundle in self._bundles:
            painter.drawPixmap(bundle.area.topLeft(), bundle.picture)
