"""A three-dimensional picture that the mouse or the arrow keys turn. It needs no OpenGL."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPolygonF

from simulator.gui.panels.base import Canvas, Panel
from simulator.gui.widgets.common import ARROW_STEPS
from simulator.model.arrays import Floats
from simulator.workspace.projects.plot_data import Columns


def polygon(points: Floats) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points[:, :2].tolist()])


class Turntable(Canvas):
    def __init__(
        self,
        panel: Panel,
        name: str,
        azimuth: float,
        elevation: float,
        columns: Callable[[], Columns],
    ) -> None:
        super().__init__(panel, name, columns)
        self.azimuth, self.elevation = azimuth, elevation  # In radians.
        self.held_at: QPointF | None = None
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def rotation(self) -> Floats:
        """Its rows are the screen's right, down, and away from the viewer."""
        sin_a, cos_a = np.sin(self.azimuth), np.cos(self.azimuth)
        sin_e, cos_e = np.sin(self.elevation), np.cos(self.elevation)
        return np.array(
            [
                [cos_a, -sin_a, 0],
                [-sin_a * sin_e, -cos_a * sin_e, -cos_e],
                [sin_a * cos_e, cos_a * cos_e, -sin_e],
            ]
        )

    def project(self, points: Floats, margin: float, height: float = 1.0) -> Floats:
        """From the unit cube to screen x, y and depth, so that the whole cube just fits."""
        rotation = self.rotation() * [1, 1, height]
        room = np.maximum(np.array([self.width(), self.height()]) - 2 * margin, 1)
        scale = (room / abs(rotation[:2]).sum(axis=1)).min()
        return (points - 0.5) @ rotation.T * scale + [self.width() / 2, self.height() / 2, 0]

    def turn(self, sideways: float, upwards: float) -> None:
        self.azimuth += sideways
        self.elevation = float(np.clip(self.elevation + upwards, 0.05, np.pi / 2))
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.held_at = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.held_at is not None:
            moved, self.held_at = event.position() - self.held_at, event.position()
            self.turn(moved.x() / 80, moved.y() / 80)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.held_at = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := ARROW_STEPS.get(event.key()):
            self.turn(0.15 * step[0], 0.1 * step[1])
        else:
            super().keyPressEvent(event)
