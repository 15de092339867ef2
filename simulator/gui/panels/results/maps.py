"""A small map per unit: its activation over the input plane."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen

from simulator.analysis.views.regions import InputPlane, input_plane, signals_over, varying_inputs
from simulator.gui.panels.base import CENTRE, Panel, smaller, tiled
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import column, label
from simulator.gui.widgets.spots import SpotCanvas
from simulator.i18n import tr
from simulator.model.arrays import Floats, Indices
from simulator.workspace.interactive.panel_specs import PANELS
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.selection import Selection
from simulator.workspace.parts.view import View
from simulator.workspace.projects.plot_data import Columns

_MOST_MAPS, _SIDE = 64, 32


class UnitMaps(SpotCanvas):
    def __init__(
        self, panel: Panel, documents: Documents, view: View, selection: Selection
    ) -> None:
        super().__init__(panel, tr("Unit maps"), self._columns)
        self.documents, self.view, self.selection = documents, view, selection
        self.plane: InputPlane | None = None
        self.units: Indices = np.zeros(0, dtype=np.intp)
        self.maps: Floats = np.zeros((0, 0, 0))  # By row, column and unit.
        self._places: list[QRectF] = []
        self._outputs: set[int] = set()

    def compute(self) -> None:
        answers = self.view.answers
        layout, patterns, self.plane = answers.layout, answers.patterns, None
        instant = layout and layout.update.is_one_pass and not layout.context_layers
        if answers.available and instant and layout and patterns and patterns.input_count >= 2:
            self.plane = input_plane(patterns, self.view.plane_inputs or varying_inputs(patterns))
            in_order = np.concatenate([layer.units for layer in layout.layers])
            self.units, self._outputs = in_order[-_MOST_MAPS:], set(layout.outputs.tolist())
            self.maps = signals_over(
                self.plane, layout, answers.vector, self.units, _SIDE
            ).activation

    def draw(self, painter: QPainter) -> None:
        self._places = []
        if not self.plane:
            reason = PANELS["maps"].misfit(self.view.answers.network).capitalize()
            text = reason or tr("The plane needs patterns with at least two inputs.")
            self.draw_notice(painter, text)
            return
        colours = theme.current()
        painter.setFont(smaller(self.font()))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        caption = painter.fontMetrics().height() * (len(self.units) <= 20)
        self._places = tiled(
            QRectF(self.rect()).adjusted(4, 2, -4, -2), len(self.units), (1, 1), caption, 140
        )
        shares = self.maps / np.maximum(1, abs(self.maps).max(axis=(0, 1)))
        pixels = colours.sign_pixels(np.moveaxis(shares[::-1], -1, 0))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for unit, place, picture in zip(self.units.tolist(), self._places, pixels, strict=True):
            painter.drawImage(place, theme.image(picture))
            painter.setPen(
                QPen(QColor(colours.ink), 2) if unit in self._outputs else QColor(colours.rule)
            )
            if unit in self.selection.units:
                painter.setPen(QPen(QColor(colours.highlight), 3))
            painter.drawRect(place)
            if caption:
                painter.setPen(QColor(colours.faint))
                painter.drawText(
                    place.adjusted(-4, -caption, 4, -place.height()), CENTRE, str(unit + 1)
                )

    def _unit_at(self, point: QPointF) -> int | None:
        hits = (
            int(unit)
            for unit, place in zip(self.units, self._places, strict=False)
            if place.contains(point)
        )
        return next((unit for unit in hits if unit < len(self.documents.network.units)), None)

    def hint(self, point: QPointF) -> str:
        unit = self._unit_at(point)
        return (
            ""
            if unit is None
            else tr("Unit {label}").format(label=self.documents.network.label(unit))
        )

    def spots(self) -> list[QRectF]:
        return self._places

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            unit = self._unit_at(event.position())
            self.selection.select(() if unit is None else (unit,))

    def _columns(self) -> Columns:
        if not self.plane:
            return {}
        x, y = self.plane.grid(len(self.maps))[:, self.plane.inputs].T
        values = self.maps.reshape(len(x), -1).T
        return {"x": x, "y": y} | {
            f"unit {u + 1}": each for u, each in zip(self.units, values, strict=True)
        }


class MapsPanel(Panel):
    def __init__(self, documents: Documents, view: View, selection: Selection) -> None:
        super().__init__()
        self.view = view
        self.canvas = UnitMaps(self, documents, view, selection)
        self.caption = label(wrap=True, faint=True)
        self.setLayout(column(self.canvas, self.caption, margin=2))

    def refresh(self) -> None:
        self.canvas.compute()
        text = ""
        if plane := self.canvas.plane:
            across, up = map(self.view.column_name, plane.inputs)
            text = tr("Activation over {across} (across) and {up} (up). Outputs have a dark frame.")
            text = text.format(across=across, up=up)
            if len(self.canvas.units) == _MOST_MAPS:
                text += " " + tr("Only the last {count} units are shown.").format(count=_MOST_MAPS)
        self.caption.setText(text)
        self.canvas.redraw()
