"""The network's picture with the mouse tools and keys that edit it."""

from enum import Enum, auto

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen

from simulator.errors import UserError
from simulator.gui.panels.base import Panel
from simulator.gui.panels.network.canvas import NetworkCanvas
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import ARROW_STEPS
from simulator.model.network import Role
from simulator.workspace.editing.network_editor import NetworkEditor
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.notices import Notices
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.selection import Selection
from simulator.workspace.parts.view import View

Modifier = Qt.KeyboardModifier
_ADDING = Modifier.ShiftModifier | Modifier.ControlModifier
_MOST_GRID_DOTS = 3000


class Tool(Enum):
    VIEW = auto()  # Dragging pans, so nothing changes by accident.
    SELECT = auto()
    LINK = auto()
    ADD = auto()


class EditingCanvas(NetworkCanvas):
    inspect = Signal()

    def __init__(
        self,
        panel: Panel,
        notices: Notices,
        documents: Documents,
        runs: Runs,
        view: View,
        selection: Selection,
        network_editor: NetworkEditor,
    ) -> None:
        super().__init__(panel, documents, runs, view, selection)
        self.notices = notices
        self.editor = network_editor
        self.tool, self.new_role = Tool.VIEW, Role.HIDDEN
        self._held: int | None = None  # The unit on which the drag began.
        self._current: int | None = None  # The one that the arrow keys start from.
        self._panning = False

    def use(self, tool: Tool) -> None:
        self.tool = tool
        self.follow().set_editing(tool is not Tool.VIEW)
        self.setCursor(
            Qt.CursorShape.CrossCursor
            if tool in (Tool.ADD, Tool.LINK)
            else Qt.CursorShape.ArrowCursor
        )
        self.setFocus()
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._held = self.follow().unit_at(event.position())
        if self._held is not None:
            self._current = self._held
        looking = self.tool is Tool.VIEW and not event.modifiers() & _ADDING
        self._panning = looking or event.button() == Qt.MouseButton.MiddleButton
        if event.button() == Qt.MouseButton.RightButton:
            self.pressed_at = None
            if self._held is not None and self._held not in self.editor.units:
                self.editor.select([self._held])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.tool is Tool.ADD:
            self.mousePressEvent(event)
        elif self.selection.units or self.selection.links:
            self.inspect.emit()

    def drag(self, event: QMouseEvent) -> None:
        if self._panning:
            super().drag(event)
        elif self._moving and self._held not in self.editor.units:
            self.editor.select([self._held or 0])

    @property
    def _moving(self) -> bool:
        return self._held is not None and self.tool in (Tool.SELECT, Tool.ADD)

    @property
    def _linking(self) -> bool:
        return self._held is not None and self.tool is Tool.LINK

    def _shift(self) -> tuple[int, int]:
        assert self._held is not None
        (x, y), (old_x, old_y) = self.grid.cell_at(self.mouse_at), self.grid.cells[self._held]
        return x - int(old_x), y - int(old_y)

    def drop(self, event: QMouseEvent) -> None:
        if self._panning or self.pressed_at is None:
            return
        self.mouse_at = event.position()
        if self._moving:
            self._move(*self._shift())
        elif self._linking:
            target = self.grid.unit_at(event.position())
            if target is not None and self._held is not None:
                self.editor.link(self._held, target)
        else:
            inside = self.grid.units_in(QRectF(self.pressed_at, event.position()).normalized())
            self.editor.select(
                [*inside, *self.editor.units] if event.modifiers() & _ADDING else inside
            )

    def _move(self, right: int, down: int) -> None:
        try:
            if right or down:
                self.editor.move(right, down)
        except UserError as error:
            self.notices.tell(str(error))

    def click(self, event: QMouseEvent) -> None:
        link = self.link_at(event.position()) if self._held is None else None
        units, links = ([] if each is None else [each] for each in (self._held, link))
        if self.tool is Tool.ADD and not units:
            self.editor.add_unit(self.new_role, self.grid.cell_at(event.position()))
        elif event.modifiers() & _ADDING:
            self.editor.toggle(units, links)
        elif self.tool is Tool.VIEW:
            super().click(event)
        else:
            self.editor.select(units, links)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        step = ARROW_STEPS.get(key)
        if key == Qt.Key.Key_Escape:
            self.pressed_at, self.dragging = None, False
            self.selection.select()
        elif not step or not self.documents.network.units:
            super().keyPressEvent(event)
        elif event.modifiers() & Modifier.ControlModifier and self.editor.units:
            self._move(*step)
        elif self.tool is Tool.VIEW and not self.editor.units:
            self.view.show_neighbour(sum(step))
        else:
            units = self.editor.units
            start = self._current if self._current in units else units[-1] if units else None
            extend = bool(event.modifiers() & Modifier.ShiftModifier)
            self._current = self.editor.select_neighbour(start, *step, extend)

    def draw(self, painter: QPainter) -> None:
        if self.tool is not Tool.VIEW and not self.documents.network.units:
            line = self.fontMetrics().height()  # The margins that it will have with units.
            self.follow().arrange(QRectF(self.rect()).adjusted(6, 4 + line, -6, -4 - 1.1 * line))
        else:
            super().draw(painter)
        if self.tool is not Tool.VIEW:
            self._draw_grid(painter)
        if self.dragging and not self._panning and self.pressed_at is not None:
            self._draw_gesture(painter, self.pressed_at)

    def _draw_grid(self, painter: QPainter) -> None:
        left, top = self.grid.cell_at(QPointF(0, 0))
        right, bottom = self.grid.cell_at(QPointF(self.width(), self.height()))
        if (right - left) * (bottom - top) <= _MOST_GRID_DOTS:
            taken = set(map(tuple, self.grid.cells.tolist()))
            cells = [(x, y) for x in range(left, right + 1) for y in range(top, bottom)]
            painter.setPen(QPen(QColor(theme.current().rule), 2))
            painter.drawPoints([self.grid.point_of(cell) for cell in cells if cell not in taken])

    def _draw_gesture(self, painter: QPainter, start: QPointF) -> None:
        highlight, radius = theme.current().highlight, 0.45 * self.grid.cell_size
        painter.setPen(QPen(QColor(highlight), 2, Qt.PenStyle.DashLine))
        painter.setBrush(theme.translucent(highlight, 0.15))
        points, units = self.grid.points, self.editor.units
        if self._moving:
            for x, y in points[list(units)] + self.grid.scale * self._shift():
                painter.drawEllipse(QPointF(x, y), radius, radius)
        elif self._linking:
            for unit in units if self._held in units else (self._held,):
                painter.drawLine(QLineF(QPointF(*points[unit]), self.mouse_at))
        else:
            painter.drawRect(QRectF(start, self.mouse_at).normalized())
