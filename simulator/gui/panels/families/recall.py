"""A memory at work: spoil a pattern, and watch it come back as the energy falls."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from simulator.analysis.families.recall import Recollection, recollect
from simulator.gui.panels.base import CENTRE, Panel, Plot, tiled
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import action, button, choice, column, label, row
from simulator.gui.widgets.spots import SpotCanvas, cells_of
from simulator.i18n import tr
from simulator.model.arrays import Floats
from simulator.model.grid import picture_of
from simulator.workspace.interactive.recall_input import WAYS, RecallInput, choose_way
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.editing import Editing
from simulator.workspace.parts.view import View
from simulator.workspace.projects.plot_data import Columns

_PLAY_SECONDS, _LONGEST_STEP_SECONDS = 3, 0.35


class States(SpotCanvas):
    """The cue, which takes clicks, beside the state that the recall has reached."""

    def __init__(self, panel: "RecallPanel", documents: Documents, view: View) -> None:
        super().__init__(panel, tr("Cue and recall"), panel.columns)
        self.documents, self.view = documents, view
        self.owner = panel
        self.cue_area, self._last = QRectF(), -1

    def draw(self, painter: QPainter) -> None:
        found, network, colours = self.owner.found, self.view.answers.network, theme.current()
        if not found or self.owner.cue.values is None:
            self.draw_notice(
                painter, tr("This needs a Hopfield net or an autoassociator, and patterns.")
            )
            return
        cue, line = self.owner.cue.values, self.fontMetrics().height()
        picture = picture_of(network, network.inputs)
        area = QRectF(self.rect()).adjusted(4, 2, -4, -2)
        places = tiled(area, 2, (picture.columns, picture.rows), line, 50)
        self.cue_area = places[0]
        shown: list[tuple[str, Floats]] = [
            (tr("Cue"), cue),
            (tr("Recall"), found.states[self.owner.at]),
        ]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for place, (name, values) in zip(places, shown, strict=True):
            image = picture.fill(values) if len(values) == len(cue) else values[None]
            painter.drawImage(place, theme.image(colours.sign_pixels(image.clip(min=0))))
            painter.setPen(QColor(colours.rule))
            painter.drawRect(place)
            painter.setPen(QColor(colours.ink))
            painter.drawText(
                QRectF(place.x() - 9, place.y() - line, place.width() + 18, line), CENTRE, name
            )

    def spots(self) -> list[QRectF]:
        picture = picture_of(self.documents.network, self.documents.network.inputs)
        return cells_of(self.cue_area, picture.rows, picture.columns) if self.owner.found else []

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._last = -1
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        network, area, point = self.documents.network, self.cue_area, event.position()
        if event.buttons() and self.owner.found and area.contains(point):
            picture = picture_of(network, network.inputs)
            x, y = (point - area.topLeft()).toTuple()
            cell = int(y / area.height() * picture.rows) * picture.columns
            cell += int(x / area.width() * picture.columns)
            if cell != self._last:
                self._last = cell
                self.owner.cue.flip(np.flatnonzero(picture.cells == cell))
                self.owner.start_over()


class RecallPanel(Panel):
    def __init__(self, documents: Documents, view: View, editing: Editing) -> None:
        super().__init__()
        self.documents, self.view = documents, view
        self.cue = RecallInput(view)
        self.found: Recollection | None = None
        self.at = 0  # The state on show.
        self._for: tuple[object, object] = (None, None)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._advance)
        self.spoil = action(self, tr("Add noise"), self._spoil, tip=tr("Flip a tenth of the cue"))
        self.play = action(self, tr("Recall it"), self._play)
        self.way = choice(tr("How units update"), {name: tr(text) for name, text in WAYS.items()})
        self.way.activated.connect(lambda _: choose_way(editing, self.way.currentData()))
        self.states = States(self, documents, view)
        self.plot = Plot(self, tr("Energy"), self.columns)
        self.plot.name_axes(tr("step"), tr("Energy"))
        self.line = self.plot.plot(antialias=True)
        self.head = self.plot.plot(symbol="o", symbolSize=9, symbolPen=None)
        self.plot.clicked.connect(lambda point: self._go_to(round(point.x())))
        caption = label(
            tr("Click or drag on the cue to spoil it. The patterns stay as they are."),
            wrap=True,
            faint=True,
        )
        pictures = row(self.states, self.plot)
        for at in range(2):
            pictures.setStretch(at, 1)
        options = row(button(self.spoil), button(self.play), None, self.way)
        self.setLayout(column(options, pictures, caption, margin=2))

    def restyle(self) -> None:
        self.plot.restyle()
        self.line.setPen(pg.mkPen(theme.current().ink, width=theme.scaled(2)))
        self.head.setSymbolBrush(theme.current().highlight)

    def refresh(self) -> None:
        answers, cue = self.view.answers, self.cue.current()
        if self._for[0] is not answers or self._for[1] is not cue:
            self._for, layout = (answers, cue), answers.layout
            self.found = (
                recollect(layout, answers.vector, cue) if layout and cue is not None else None
            )
            self.at = len(self.found.states) - 1 if self.found else 0
            self._timer.stop()
        for widget in (self.plot, self.way):
            widget.setVisible(bool(self.found))
        self.way.setCurrentIndex(self.way.findData(self.documents.network.update_function))
        self.way.setVisible(bool(self.found) and self.way.currentIndex() >= 0)
        for command in (self.spoil, self.play):
            command.setEnabled(bool(self.found))
        self._go_to(self.at)

    def start_over(self) -> None:
        """A changed cue waits for the button."""
        self.refresh()
        self._go_to(0)

    def _go_to(self, at: int) -> None:
        if self.found:
            energies = self.found.energies
            self.at = min(max(at, 0), len(energies) - 1)
            self.line.setData(energies[: self.at + 1])
            self.head.setData([self.at], [energies[self.at]])
            self.plot.setXRange(0, max(5, len(energies) - 1), padding=0.04)
            self.plot.setYRange(energies.min() - 0.1, energies.max() + 0.1, padding=0.06)
        self.states.redraw()

    def _spoil(self) -> None:
        self.cue.add_noise()
        self.start_over()

    def _play(self) -> None:
        if self.found:
            self._go_to(0)
            seconds = min(_LONGEST_STEP_SECONDS, _PLAY_SECONDS / len(self.found.states))
            self._timer.start(round(1000 * seconds))

    def _advance(self) -> None:
        self._go_to(self.at + 1)
        if not self.found or self.at == len(self.found.states) - 1:
            self._timer.stop()

    def columns(self) -> Columns:
        if not self.found:
            return {}
        table = {
            "step": np.arange(float(len(self.found.energies))),
            "energy": self.found.energies,
        }
        return table | {f"unit {at}": each for at, each in enumerate(self.found.states.T, 1)}
