"""The weights: as a Hinton diagram, a heat map, or each unit's view of the input."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy

from simulator.analysis.metrics.scores import brief
from simulator.analysis.views.labels import short_names
from simulator.analysis.views.weight_tables import (
    Weight,
    WeightTable,
    first_layer_table,
    layer_tables,
)
from simulator.gui.panels.base import CENTRE, LEFT, RIGHT, Panel, smaller, tiled
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import choice, column, label, row
from simulator.gui.widgets.plots.legend import Entry, Legend, Mark, Scale
from simulator.gui.widgets.plots.spots import SpotCanvas, cells_of
from simulator.i18n import decimal, tr
from simulator.model.arrays import Floats, Indices
from simulator.model.wiring.grid import Picture, picture_of
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.selection import Selection
from simulator.workspace.parts.view import View
from simulator.workspace.projects.plot_data import weight_columns

_MOST_TABLES, _MOST_FIELDS, _MOST_CELLS = 4, 256, 4_000_000
_DISC = math.pi**-0.5  # The radius of one as large as a square of side 1.
_SMALLEST_SQUARE = 4  # Below this many pixels, a Hinton diagram becomes a heat map.
_LARGEST_CELL = 40  # Before scaling.


class _Tile(NamedTuple):
    """A drawn matrix, and which table entry each of its cells shows."""

    area: QRectF
    table: WeightTable
    entries: Floats  # Flat indices into the table; NaN for none.


class WeightsCanvas(SpotCanvas):
    def __init__(
        self, panel: "WeightsPanel", documents: Documents, view: View, selection: Selection
    ) -> None:
        super().__init__(panel, tr("Weights"), partial(weight_columns, view))
        self.documents, self.view, self.selection = documents, view, selection
        self.style_choice = panel.style_choice
        self.tiles: list[_Tile] = []
        self._tables_for: object = None
        self._tables: list[WeightTable] = []
        self._strongest = 1.0
        self._names: tuple[str, ...] = ()

    def _shown_tables(self) -> list[WeightTable]:
        """None if they are empty, or too large."""
        network = self.documents.network
        if not len(network.links):
            return []
        as_fields = self.style_choice.currentData() == "fields"
        if (wanted := (network.units, network.links, as_fields)) != self._tables_for:
            self._tables_for, self._names = wanted, short_names(network)
            if as_fields:
                self._tables = [first_layer_table(network)]
                self._picture = picture_of(network, self._tables[0].sources)
            else:
                self._tables = layer_tables(network, _MOST_TABLES)
        tables = self._tables
        return tables if 0 < sum(math.prod(table.shape) for table in tables) <= _MOST_CELLS else []

    def _scale_of(self, tables: list[WeightTable]) -> float:
        network = self.view.answers.network
        sizes = [abs(network.weights[table.links]).max(initial=0) for table in tables]
        if self.style_choice.currentData() == "fields":
            return max(1.0, *sizes)
        return max(2.0, *sizes, *(abs(network.biases[table.targets]).max() for table in tables))

    def entries(self) -> list[Entry]:
        if not (tables := self._shown_tables()):
            return []
        colours, limit = theme.current(), brief(self._scale_of(tables))
        if self.style_choice.currentData() == "hinton":
            return [
                Mark(tr("weight +{limit}").format(limit=limit), colours.positive, "s"),
                Mark(f"−{limit}", colours.negative),
            ]
        return [Scale(tr("weight"), "sign", f"−{limit}", f"+{limit}")]

    def note(self) -> str:
        fields = self.style_choice.currentData() == "fields"
        return tr("a picture per unit") if fields else tr("column → row, b: bias")

    def _name(self, unit: int) -> str:
        return self._names[unit] if self._names else str(unit + 1)

    def draw(self, painter: QPainter) -> None:
        self.tiles = []
        if not len(self.documents.network.links):
            self.draw_notice(painter, tr("The network has no links."))
            return
        if not (tables := self._shown_tables()):
            self.draw_notice(painter, tr("These weights cannot be shown as a table."))
            return
        self._strongest = self._scale_of(tables)
        painter.setFont(smaller(self.font()))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        area = QRectF(self.rect()).adjusted(4, 2, -4, -4)
        if self.style_choice.currentData() == "fields":
            self._draw_fields(painter, area, tables[0], self._picture)
        else:
            self._draw_tables(painter, area, painter.fontMetrics().height())

    def _draw_tables(self, painter: QPainter, area: QRectF, line: int) -> None:
        values = [table.values(self.view.answers.network) for table in self._tables]
        rows, columns = np.array([table.shape for table in self._tables]).T
        names = max(map(painter.fontMetrics().horizontalAdvance, self._names), default=0)
        left, top, count = max(2.0 * line, names + line), 1.3 * line, len(values)
        stacked = min(
            (area.width() - left) / columns.max(), (area.height() - count * top) / rows.sum()
        )
        abreast = min(
            (area.width() - count * left) / columns.sum(), (area.height() - top) / rows.max()
        )
        cell = min(max(stacked, abreast, 0.01), theme.scaled(_LARGEST_CELL))
        sizes = np.column_stack([columns, rows]) * cell
        if cell < _SMALLEST_SQUARE:  # A heat map's cells need not be square, so it takes the room.
            stacked, widths = 0, np.sqrt(columns) / np.sqrt(columns).sum()
            room = np.column_stack(
                [widths * (area.width() - count * left), [area.height() - top] * count]
            )
            sizes = np.minimum(
                room.clip(min=1), np.column_stack([columns, rows]) * theme.scaled(_LARGEST_CELL)
            )
        if stacked >= abreast:
            used = left + sizes[:, 0].max(), count * top + sizes[:, 1].sum()
        else:
            used = count * left + sizes[:, 0].sum(), top + sizes[:, 1].max()
        corner = area.center() - QPointF(*used) / 2
        for table, each, size in zip(self._tables, values, sizes.tolist(), strict=True):
            place = QRectF(corner.x() + left, corner.y() + top, *size)
            if self.style_choice.currentData() == "hinton" and cell >= _SMALLEST_SQUARE:
                self._draw_squares(painter, place, each, cell)
            else:
                self._draw_heat(painter, place, each)
            self._draw_headings(painter, place, table, line)
            self.tiles.append(_Tile(place, table, np.arange(each.size * 1.0).reshape(each.shape)))
            corner += (
                QPointF(0, top + place.height())
                if stacked >= abreast
                else QPointF(left + place.width(), 0)
            )

    def _draw_squares(self, painter: QPainter, place: QRectF, values: Floats, cell: float) -> None:
        """The area is the weight's size. Negative ones are round, to differ without colour."""
        colours = theme.current()
        painter.fillRect(place, QColor(colours.chrome))
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, chosen in ((colours.positive, values > 0), (colours.negative, values < 0)):
            rows, columns = np.nonzero(chosen)
            side = np.maximum(1, 0.92 * cell * np.sqrt(abs(values[chosen]) / self._strongest))
            x = place.left() + (columns + 0.5) * cell - side / 2
            y = place.top() + (rows + 0.5) * cell - side / 2
            painter.setBrush(QColor(colour))
            boxes = [QRectF(*box) for box in np.column_stack([x, y, side, side]).tolist()]
            if colour == colours.positive:
                painter.drawRects(boxes)
                continue
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for box in boxes:
                painter.drawEllipse(box.center(), _DISC * box.width(), _DISC * box.width())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)

    def _draw_heat(self, painter: QPainter, place: QRectF, values: Floats) -> None:
        colours = theme.current()
        steps = [
            max(1, int(size / max(room, 1)))
            for size, room in zip(values.shape, (place.height(), place.width()), strict=True)
        ]
        shares = values[:: steps[0], :: steps[1]] / self._strongest
        # The root brings out the many small weights beside a few large ones.
        painter.drawImage(place, theme.image(colours.sign_pixels(_brightened(shares))))
        painter.setPen(QColor(colours.rule))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(place)

    def _draw_headings(
        self, painter: QPainter, place: QRectF, table: WeightTable, line: int
    ) -> None:
        painter.setPen(QColor(theme.current().faint))
        high, wide = place.height() / table.shape[0], place.width() / table.shape[1]
        above = QRectF(place.left(), place.top() - line, wide, line)
        beside = QRectF(
            place.left() - 5.2 * line, place.top() + high / 2 - line, 5 * line, 2 * line
        )
        unclipped, width_of = Qt.TextFlag.TextDontClip, painter.fontMetrics().horizontalAdvance
        if wide > line / 2 and wide > max(map(width_of, map(self._name, table.sources))):
            for at, text in enumerate(["b", *map(self._name, table.sources)]):
                painter.drawText(above.translated(at * wide, 0), CENTRE | unclipped, text)
        elif width_of(text := "b, " + _span(table.sources)) < place.width() + 2 * line:
            painter.drawText(above, LEFT | unclipped, text)
        every = math.ceil(0.85 * line / high)
        for at in range(0, len(table.targets), every if every < 3 else 2 * every):
            painter.drawText(beside.translated(0, at * high), RIGHT, self._name(table.targets[at]))

    def _draw_fields(
        self, painter: QPainter, area: QRectF, table: WeightTable, picture: Picture
    ) -> None:
        values = table.values(self.view.answers.network)[:_MOST_FIELDS, 1:]
        count, line = len(values), painter.fontMetrics().height()
        caption = line if count <= 30 else 0
        places = tiled(
            area, count, (picture.columns, picture.rows), caption, theme.scaled(_LARGEST_CELL)
        )
        colours = theme.current()
        pixels = colours.sign_pixels(_brightened(picture.fill(values) / self._strongest))
        entries = picture.fill(np.arange(1, table.shape[1], dtype=float))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for at, place in enumerate(places):
            painter.drawImage(place, theme.image(pixels[at]))
            painter.setPen(QColor(colours.rule))
            painter.drawRect(place)
            if caption:
                painter.setPen(QColor(colours.faint))
                painter.drawText(
                    place.adjusted(-8, -caption, 8, -place.height()),
                    CENTRE,
                    self._name(table.targets[at]),
                )
            self.tiles.append(_Tile(place, table, entries + at * table.shape[1]))

    def weight_at(self, point: QPointF) -> Weight | None:
        for area, table, entries in self.tiles:
            row = math.floor((point.y() - area.top()) / area.height() * entries.shape[0])
            across = math.floor((point.x() - area.left()) / area.width() * entries.shape[1])
            if 0 <= row < entries.shape[0] and 0 <= across < entries.shape[1]:
                entry = entries[row, across]
                weight = (
                    None if np.isnan(entry) else table.weight(*divmod(int(entry), table.shape[1]))
                )
                return (
                    weight if weight and weight.value(self.documents.network) is not None else None
                )
        return None

    def hint(self, point: QPointF) -> str:
        weight = self.weight_at(point)
        value = weight.value(self.view.answers.network) if weight else None
        return f"{weight.label()} = {decimal(value, '.5g')}" if weight and value is not None else ""

    def spots(self) -> list[QRectF]:
        return [cell for area, _, entries in self.tiles for cell in cells_of(area, *entries.shape)]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        weight = self.weight_at(event.position())
        if weight and event.button() == Qt.MouseButton.LeftButton:
            self.selection.choose_axes(*self.selection.axes, weight)


def _brightened(shares: Floats) -> Floats:
    return np.sign(shares) * abs(shares) ** 0.7


def _span(units: Indices) -> str:
    return f"{units[0] + 1}…{units[-1] + 1}"


class WeightsPanel(Panel):
    def __init__(self, documents: Documents, view: View, selection: Selection) -> None:
        super().__init__()
        self.documents = documents
        self.style_choice = choice(
            tr("How to show the weights"),
            {
                "hinton": tr("Hinton diagram"),
                "heat": tr("Heat map"),
                "fields": tr("On the input grid"),
            },
        )
        self.style_choice.currentIndexChanged.connect(self.refresh_soon)
        self.canvas = WeightsCanvas(self, documents, view, selection)
        self._source: object = None
        self.legend, self.note, self._view = Legend(), label(faint=True), ""
        self.note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.note.setAlignment(CENTRE)
        self.canvas.legend, self.canvas.caption = self.legend, self.canvas.note
        tools = self.backstage(row(self.style_choice, None))
        self.setLayout(column(tools, self.canvas, self.note, self.legend, margin=2))

    def go_on_stage(self, view: str) -> None:
        super().go_on_stage(view)
        self._view, self._source = view, None

    def refresh(self) -> None:
        network = self.documents.network
        if self.documents.state.source is not self._source:
            self._source = self.documents.state.source
            is_image = picture_of(network, network.inputs).rows > 1
            self.style_choice.setCurrentIndex(
                2
                if is_image and len(network.hidden) and first_layer_table(network).shape[0] < 64
                else 0
            )
        if self._view:
            self.style_choice.setCurrentIndex(self.style_choice.findData(self._view))
        self.legend.show_entries(self.canvas.entries())
        self.note.setText(self.canvas.note() if self.legend.entries else "")
        self.canvas.redraw()
