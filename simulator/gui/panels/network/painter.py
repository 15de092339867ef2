"""Drawing units, links and their legend."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from simulator.analysis.metrics.scores import brief
from simulator.analysis.views.weight_tables import BIAS
from simulator.gui.panels.base import CENTRE, LEFT, RIGHT, smaller
from simulator.gui.panels.network.geometry import Geometry
from simulator.gui.panels.network.phase_marks import paint_phase_marks
from simulator.gui.widgets import theme
from simulator.i18n import tr
from simulator.kernel.graph.unit_functions import ACTIVATIONS
from simulator.kernel.graph.updates import update_of
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network, Role
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.selection import Selection
from simulator.workspace.parts.view import View

ALL_LINKS_UP_TO, STRONGEST_LINKS, SMOOTH_LINKS_UP_TO = 2000, 1000, 200
_FIGURES_UP_TO = 6  # With so few links, each shows its weight.
_STRENGTHS = 8
_ROUND_FROM, _VALUES_FROM = 15, 26  # Cell sizes in pixels.
_LONGEST_NAME = 90


def links_to_draw(network: Network, selected: tuple[int, ...]) -> Indices:
    """All links if they are few. Otherwise the strongest, and those of the selected units."""
    count = len(network.links)
    if count <= ALL_LINKS_UP_TO:
        return np.arange(count)
    strongest = np.argpartition(abs(network.weights), -STRONGEST_LINKS)[-STRONGEST_LINKS:]
    if not selected:
        return strongest
    touching = np.isin(network.links.sources, selected) | np.isin(network.links.targets, selected)
    return np.union1d(strongest, np.flatnonzero(touching)[:ALL_LINKS_UP_TO])


def nearness(distances: Floats) -> Floats:
    """Shades in which a map's nearest units stand out."""
    return (1 - distances / (distances.max(initial=0) or 1)) ** 3


def short(value: float) -> str:
    """At most about four characters, to fit inside a unit."""
    if np.isnan(value):
        return "?"
    if abs(value) < 0.995:
        return "0" if value == 0 else f"{value:z.2f}".replace("0.", ".")
    if abs(value) < 1:
        return f"{value:.1f}"
    return f"{value:.3g}" if abs(value) < 999.5 else f"{value:.0e}".replace("e+0", "e")


class NetworkPainter:
    """Paints one frame."""

    def __init__(
        self,
        painter: QPainter,
        documents: Documents,
        view: View,
        selection: Selection,
        geometry: Geometry,
    ) -> None:
        self.documents, self.view, self.selection = documents, view, selection
        self.painter, self.geometry = painter, geometry
        self.network, self.colours = view.answers.network, theme.current()
        self.font = painter.font()
        self.metrics = QFontMetricsF(self.font)
        self.activations, self.targets = view.activations(), view.targets()
        self.drawn = links_to_draw(self.network, selection.units)
        self.strongest = float(abs(self.network.weights).max(initial=0))

    def paint(self, area: QRectF) -> None:
        self.area, line = area, self.metrics.height()
        legend = QRectF(area.left() + 6, area.bottom() - line - 2, area.width() - 12, line)
        area = area.adjusted(6, 4, -6, -line - 4)
        if len(self.drawn) < len(self.network.links):
            area.adjust(0, 0, 0, -line)
        if len(self.drawn) <= _FIGURES_UP_TO:  # Room for biases above, and names below.
            area.adjust(0, 0.4 * line, 0, -0.7 * line)
        self._arrange(area)
        self.points = self.geometry.points
        self._links()
        self._marked_links()
        if len(self.drawn) <= _FIGURES_UP_TO and self.geometry.cell_size >= _VALUES_FROM:
            self._weight_figures()
        self._units()
        self._marked_units()
        paint_phase_marks(self.painter, self.documents, self.view, self.geometry)
        self._legend(legend)

    def _arrange(self, area: QRectF) -> None:
        """Leave room at the sides for names and targets, if the units are large enough."""
        geometry, network = self.geometry, self.network
        geometry.arrange(area)
        self.roomy = geometry.cell_size >= self.metrics.height() and len(network.units) < 2000
        self.names_left = self.roomy and geometry.first_in_row[network.inputs].all()
        self.names_right = self.roomy and geometry.last_in_row[network.outputs].all()
        self.targets_beside = self.names_right and self.targets is not None
        self.target_width = self.metrics.horizontalAdvance(tr("target")) + 6
        left = self._name_width(network.inputs) if self.names_left else 0
        right = self._name_width(network.outputs) if self.names_right else 0
        right += self.target_width if self.targets_beside else 0
        top = self.metrics.height() - 4 if self.targets_beside else 0
        geometry.arrange(area.adjusted(left, top, -right, 0))
        if self.roomy and geometry.cell_size < _ROUND_FROM:  # Then there are no names after all.
            self.roomy = self.names_left = self.names_right = self.targets_beside = False
            geometry.arrange(area)

    def _name(self, unit: int) -> str:
        """Of "colour=red", the category matters more than the column."""
        name = self.network.units[unit].name
        name = "" if name == "noName" else name  # JavaNNS's placeholder.
        too_long = self.metrics.horizontalAdvance(name) > _LONGEST_NAME
        return (name.rpartition("=")[2] or name) if too_long else name

    def _name_width(self, units: Indices) -> float:
        names = map(self._name, units.tolist())
        return min(max(map(self.metrics.horizontalAdvance, names), default=0), _LONGEST_NAME) + 2

    def _lines(self, links: Indices) -> list[QLineF]:
        wiring = self.network.links
        ends = np.hstack([self.points[wiring.sources[links]], self.points[wiring.targets[links]]])
        return [QLineF(*end) for end in ends.tolist()]

    def _links(self) -> None:
        painter, weights = self.painter, self.network.weights[self.drawn]
        smooth = len(weights) <= SMOOTH_LINKS_UP_TO
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
        # Below 2, weights are drawn to one scale, so that growth from a small start shows.
        levels = (abs(weights) / max(self.strongest, 2) * _STRENGTHS).clip(0, _STRENGTHS - 1)
        selected, wiring = self.selection.units, self.network.links
        in_focus = np.ones(len(weights), dtype=bool)
        if walk := self.view.walk:
            in_focus = walk.phase.links(self.network, walk.trace)[self.drawn]
        elif selected:
            in_focus = np.isin(wiring.sources[self.drawn], selected)
            in_focus |= np.isin(wiring.targets[self.drawn], selected)
        # Weak links go first, and the signs take turns: whichever is painted last looks commoner.
        turn = np.arange(len(weights)) % (1 if smooth else 3)
        keys = ((in_focus * _STRENGTHS + levels.astype(int)) * 3 + turn) * 2 + (weights < 0)
        intact = (weights != 0) | (not self.view.damage)
        for key in np.unique(keys).tolist():
            focus, level = divmod(key // 6, _STRENGTHS)
            share = (level + 1) / _STRENGTHS
            if focus and self.view.walk:  # Even a weak link at work has to stand out.
                share = 0.4 + 0.6 * share
            opacity = (0.25 + 0.75 * share if smooth else 0.05 + 0.7 * share) * (
                1 if focus else 0.2 if self.view.walk or not smooth else 0.5
            )
            colour = self.colours.negative if key % 2 else self.colours.positive
            width = theme.scaled(0.6 + 3.4 * share**1.5) if smooth else 0
            pen = QPen(theme.translucent(colour, opacity), width)
            if key % 2 and smooth:  # For those who cannot tell the colours apart.
                pen.setCapStyle(Qt.PenCapStyle.FlatCap)
                pen.setDashPattern([12 / max(1, width), 3 / max(1, width)])
            painter.setPen(pen)
            painter.drawLines(self._lines(self.drawn[(keys == key) & intact]))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if smooth:
            self._arrowheads()

    def _arrowheads(self) -> None:
        """Links are understood to run from left to right; the others show their direction."""
        wiring, painter = self.network.links, self.painter
        radius = 0.45 * self.geometry.cell_size
        painter.setPen(QPen(QColor(self.colours.faint), 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        unusual = np.flatnonzero(self.points[wiring.sources, 0] >= self.points[wiring.targets, 0])
        for line in self._lines(unusual):
            if line.isNull():  # A unit that feeds itself.
                painter.drawEllipse(line.p1() + QPointF(radius, -radius), radius / 2, radius / 2)
                continue
            tip = line.pointAt(1 - radius / line.length())
            for angle in (155, -155):
                painter.drawLine(QLineF.fromPolar(9, line.angle() + angle).translated(tip))

    def _weight_figures(self) -> None:
        self.painter.setFont(smaller(self.font))
        taken = [self._box(unit) for unit in self.geometry.units_in(self.area)]
        lift = 0.5 * self.geometry.cell_size + 0.55 * self.metrics.height()
        for unit in np.unique(self.network.links.targets).tolist():
            function = ACTIVATIONS.get(self.network.units[unit].activation_function)
            above = QPointF(*self.points[unit]) - QPointF(0.3 * self.metrics.height(), lift)
            if function and function.bias_input and self.geometry.unit_at(above) is None:
                text = tr("bias {value}") if function.bias_input > 0 else tr("threshold {value}")
                bias = brief(round(self.network.biases[unit], 9))
                text = text.format(value=bias)
                # It must end before the word "target", which stands to the right.
                overhang = (
                    self.painter.fontMetrics().horizontalAdvance(text) - self._box(unit).width()
                )
                above.setX(min(above.x(), self.points[unit][0] - overhang / 2))
                self._figure([above], text, taken)
        for line, weight in zip(self._lines(self.drawn), self.network.weights, strict=True):
            along = [line.pointAt(share) for share in (0.3, 0.4, 0.5, 0.6, 0.7, 0.2)]
            self._figure(along, brief(round(weight, 9)), taken)

    def _figure(self, centres: list[QPointF], text: str, taken: list[QRectF]) -> None:
        """At the first free place, or not at all: half of a number would mislead."""
        painter = self.painter
        place = QRectF(QPointF(), painter.fontMetrics().size(0, text).toSizeF())
        place.adjust(-2, 0, 2, 0)
        for centre in centres:
            place.moveCenter(centre)
            if not any(place.adjusted(0, 2, 0, -2).intersects(other) for other in taken):
                break
        else:
            return
        taken.append(place)
        painter.fillRect(place, theme.translucent(self.colours.paper, 0.85))
        painter.setPen(QColor(self.colours.ink))
        painter.drawText(place, CENTRE, text)

    def _marked_links(self) -> None:
        painter, highlight = self.painter, QColor(self.colours.highlight)
        painter.setPen(QPen(theme.translucent(highlight, 0.45), 7))
        painter.drawLines(self._lines(np.array(self.selection.links[:200], dtype=np.intp)))
        for letter, weight in zip("xy", self.selection.axes, strict=False):
            if weight.value(self.network) is None:
                continue
            end = QPointF(*self.points[weight.target])
            tag = end + QPointF(-0.5, -0.5) * self.geometry.cell_size
            if weight.source != BIAS:
                line = QLineF(QPointF(*self.points[weight.source]), end)
                painter.setPen(QPen(highlight, 2, Qt.PenStyle.DashLine))
                painter.drawLine(line)
                tag = line.pointAt(0.4)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(highlight)
            painter.drawEllipse(tag, 8, 8)
            painter.setPen(theme.text_colour_on(highlight))
            painter.drawText(QRectF(tag.x() - 8, tag.y() - 9, 16, 16), CENTRE, letter)

    def _box(self, unit: int, share: float = 0.9) -> QRectF:
        size = self.geometry.cell_size * share
        x, y = self.points[unit]
        return QRectF(x - size / 2, y - size / 2, size, size)

    def _units(self) -> None:
        painter, size = self.painter, self.geometry.cell_size
        window = self.area.adjusted(-size, -size, size, size)
        visible = self.geometry.units_in(window)
        shares = self.activations.copy()
        for units in (self.network.inputs, self.network.hidden, self.network.outputs):
            shares[units] /= max(1, abs(np.nan_to_num(shares[units])).max(initial=0))
        if update_of(self.network).has_a_grid:
            shares[self.network.hidden] = nearness(self.activations[self.network.hidden])
        if size < _ROUND_FROM:
            self._pixels(visible, shares[visible])
        else:
            fills = self.colours.sign_pixels(shares[visible]).tolist()
            corners = (self.points[visible] - 0.45 * size).tolist()
            outline = QPen(QColor(self.colours.faint), 1.0)
            frozen = QPen(QColor(self.colours.ink), 2, Qt.PenStyle.DotLine)
            for unit, rgb, (x, y) in zip(visible.tolist(), fills, corners, strict=True):
                box, fill = QRectF(x, y, 0.9 * size, 0.9 * size), QColor(*rgb)
                painter.setPen(frozen if self.network.units[unit].frozen else outline)
                painter.setBrush(fill)
                painter.drawEllipse(box)
                if size >= _VALUES_FROM or self.network.units[unit].name:
                    self._lettering(unit, box, fill)
        painter.setFont(self.font)
        if self.targets is not None:
            self._targets(self.targets)

    def _pixels(self, units: Indices, shares: Floats) -> None:
        """Small units are squares that touch, so that a grid of them reads as an image."""
        painter, size = self.painter, self.geometry.cell_size
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        grid = QPen(theme.translucent(self.colours.rule, 0.5), 0)
        painter.setPen(grid if size >= 4 else Qt.PenStyle.NoPen)
        levels = np.rint(np.nan_to_num(shares) * 16)
        corners = self.points[units] - size / 2
        for level in np.unique(levels):
            painter.setBrush(QColor(*self.colours.sign_pixels(np.array(level / 16)).tolist()))
            painter.drawRects(
                [QRectF(x, y, size, size) for x, y in corners[levels == level].tolist()]
            )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _lettering(self, unit: int, box: QRectF, fill: QColor) -> None:
        painter, size, model = self.painter, self.geometry.cell_size, self.network.units[unit]
        beside = self._name_beside(unit, box) if self._name(unit) else False
        inside = short(self.activations[unit]) if size >= _VALUES_FROM else ""
        if not beside and model.role is Role.OUTPUT and 0 < len(model.name) <= 2:
            inside = model.name
        if inside:
            font = QFont(self.font)
            font.setPixelSize(
                round(
                    min(
                        size * (0.62 if len(inside) < 2 else 1.3 / max(3, len(inside))),
                        0.46 * size + 4,
                        1.3 * self.metrics.height(),
                    )
                )
            )
            painter.setFont(font)
            painter.setPen(theme.text_colour_on(fill))
            painter.drawText(box.adjusted(-9, -9, 9, 9), CENTRE, inside)

    def _name_beside(self, unit: int, box: QRectF) -> bool:
        role, line = self.network.units[unit].role, self.metrics.height()
        if role is Role.INPUT and self.names_left:
            place, align = box.adjusted(-_LONGEST_NAME - 3, -line, -box.width() - 3, line), RIGHT
        elif role is Role.OUTPUT and self.names_right:
            start = box.width() + 3 + (self.target_width if self.targets_beside else 0)
            place, align = box.adjusted(start, -line, start + _LONGEST_NAME, line), LEFT
        elif self.geometry.cell_size >= 1.6 * _VALUES_FROM:
            place, align = QRectF(box.center().x() - 45, box.bottom() - 2, 90, line), CENTRE
            if self.geometry.unit_at(place.center()) not in (None, unit):
                place, align = QRectF(box.right() - 4, box.top() - 2, 90, line), LEFT
        else:
            return False
        name = self._name(unit)
        self.painter.setFont(self.font)
        self.painter.setPen(QColor(self.colours.ink))
        self.painter.drawText(
            place, align, self.metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, _LONGEST_NAME)
        )
        return True

    def _targets(self, targets: Floats) -> None:
        painter, outputs = self.painter, self.network.outputs
        if not self.targets_beside:
            threshold = self.view.answers.threshold
            painter.setPen(QPen(QColor(self.colours.bad), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for unit in outputs[targets > threshold] if threshold is not None else ():
                painter.drawRect(self._box(unit, 1.0))
            return
        line = self.metrics.height()
        painter.setPen(QColor(self.colours.ink))
        for unit, target in zip(outputs, targets, strict=True):
            box = self._box(unit)
            place = QRectF(box.right(), box.center().y() - line, self.target_width, 2 * line)
            painter.drawText(place, CENTRE, short(target))
        box = self._box(outputs[self.points[outputs, 1].argmin()])
        painter.setPen(QColor(self.colours.faint))
        heading = QRectF(box.right(), box.top() - line + 2, self.target_width, line)
        painter.drawText(heading, CENTRE, tr("target"))

    def _marked_units(self) -> None:
        painter, answers = self.painter, self.view.answers
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(self.colours.bad), 2, Qt.PenStyle.DashLine))
        troubled = {unit for each in (*answers.problems, *answers.warnings) for unit in each.units}
        painter.drawRects([self._box(unit, 1.05) for unit in list(troubled)[:ALL_LINKS_UP_TO]])
        painter.setPen(QPen(QColor(self.colours.highlight), 3 if self.roomy else 1))
        for unit in self.selection.units:
            painter.drawEllipse(self._box(unit, 1.0))
        painter.drawRects([self._box(unit, 1.0) for unit in self.selection.marked])

    def _legend(self, place: QRectF) -> None:
        painter, colours = self.painter, self.colours
        painter.setFont(smaller(self.font))
        metrics, partial = painter.fontMetrics(), len(self.drawn) < len(self.network.links)
        top = -place.height() if partial else 0
        painter.fillRect(place.adjusted(-6, top, 6, 2), theme.translucent(colours.paper, 0.85))
        if partial:
            painter.setPen(QColor(colours.faint))
            text = tr("Strongest {shown} of {total} links; click a unit for all of its own.")
            text = text.format(shown=STRONGEST_LINKS, total=len(self.network.links))
            painter.drawText(place.translated(0, top), LEFT, text)
        limit = brief(max(self.strongest, 2))
        entries = [
            (colours.positive, 4, tr("weight +{limit}").format(limit=limit)),
            (colours.negative, 4, f"−{limit}"),
            (colours.positive, 10, tr("active")),
        ]
        if (self.activations < 0).any():
            entries.append((colours.negative, 10, tr("negative")))
        if self.targets is not None and not self.targets_beside:
            entries.append((colours.bad, 0, tr("target")))
        if self.selection.marked:
            entries[2:] = [(colours.highlight, 0, tr("marked as sources"))]
        x, middle = place.left(), place.center().y()
        for colour, thickness, text in entries:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            if thickness:
                painter.fillRect(QRectF(x, middle - thickness / 2, 11, thickness), QColor(colour))
                if colour == colours.negative and len(self.drawn) <= SMOOTH_LINKS_UP_TO:
                    painter.fillRect(QRectF(x + 4.5, middle - 3, 2, 6), QColor(colours.paper))
            else:
                painter.setPen(QPen(QColor(colour), 2))
                painter.drawRect(QRectF(x + 1, middle - 4, 9, 9))
            painter.setPen(QColor(colours.faint))
            painter.drawText(QRectF(x + 15, place.top(), 300, place.height()), LEFT, text)
            x += 25 + metrics.horizontalAdvance(text)
        painter.setFont(self.font)
