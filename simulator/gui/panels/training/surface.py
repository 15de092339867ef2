"""The error surface panel. The surface is computed in the background; the path follows live."""

import time

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from simulator.analysis.views.surface import Surface
from simulator.gui.actions.background import Background
from simulator.gui.actions.player import Player
from simulator.gui.panels.base import CENTRE, Panel
from simulator.gui.panels.training.surface_views import ContourMap, Landscape
from simulator.gui.widgets.common import choice, column, label, row
from simulator.i18n import tr
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.selection import Selection
from simulator.workspace.parts.training import Training
from simulator.workspace.projects.plot_data import Columns, surface_columns
from simulator.workspace.runs.surface_slice import Shadow, Slice, current_slice, slice_along_weights

_SECONDS_BETWEEN_SLICES, _REST_PER_WORK, _LONGEST_REST = 0.25, 6, 1.0  # While training.
_LIVE_SIDE, _FINEST_SIDE = 17, 65


class SurfacePanel(Panel):
    def __init__(
        self,
        documents: Documents,
        runs: Runs,
        selection: Selection,
        training: Training,
        player: Player,
    ) -> None:
        super().__init__()
        self.documents, self.runs = documents, runs
        self.selection, self.training = selection, training
        self.player = player
        self.axes = choice(
            tr("Axes of the slice"),
            {"path": tr("Main directions of the path"), "weights": tr("Two weights or biases")},
        )
        self.axes.activated.connect(self._choose_axes)
        self.caption = label(wrap=True, faint=True)
        self.progress = label(faint=True)
        self.map = ContourMap(self, self._columns)
        self.landscape = Landscape(self, runs, self._columns)
        self.map.plot.clicked.connect(self._move_network)
        self.obstacle = label(wrap=True, faint=True)
        self.obstacle.setAlignment(CENTRE)

        views, both = QWidget(), row(self.map.plot, self.landscape)
        both.setStretch(0, 1)
        both.setStretch(1, 1)
        views.setLayout(column(row(self.axes, None, self.progress), both, self.caption, margin=2))
        self._pages = QStackedLayout(self)
        self._pages.addWidget(views)
        self._pages.addWidget(self.obstacle)

        self.surface: Surface | None = None
        self._shown: Slice | None = None  # What `surface` was computed from.
        self._asked: Slice | None = None
        self._asked_at, self._asked_side, self._undrawn = 0.0, 0, False
        self._shadow: Shadow
        self._took = 0.0
        self.worker = Background(self)
        self.worker.result.connect(self._receive)
        self.worker.idle.connect(self.refresh_soon)

    def restyle(self) -> None:
        self.map.restyle()

    def hideEvent(self, event: QHideEvent) -> None:
        self.worker.cancel()
        self._asked = None

    def _choose_axes(self) -> None:
        if self.axes.currentData() == "weights":
            slice_along_weights(self.documents, self.runs, self.selection)
        else:
            self.selection.choose_axes()

    def refresh(self) -> None:
        wanted = current_slice(self.documents, self.runs, self.selection)
        self._pages.setCurrentIndex(0 if wanted else 1)
        if not wanted:
            self.obstacle.setText(
                tr("This kind of network does not descend an error surface.")
                if self.runs.current
                else tr("The error surface appears when the network can be trained.")
            )
            self.worker.cancel()
            self.surface = self._shown = self._asked = None
            return
        if not self.axes.view().isVisible():
            self.axes.setCurrentIndex(1 if wanted.places else 0)
        if self._outdated(wanted):
            self._ask(wanted)
        self.progress.setText(tr("refining…") if self.worker.busy and not self.runs.running else "")
        if self.surface and self._shown and self._undrawn:
            self._undrawn = False
            self.map.show_surface(self.surface, self._shown.axis_names)
            self.landscape.show_surface(self.surface)
        if self.surface and self._shown and self._shown.layout is wanted.layout:
            path = self._shadow.of(wanted.path)
            others = {
                at: self.surface.plane.coordinates(each) for at, each in wanted.others.items()
            }
            self.map.show_paths(path, others)
            self.landscape.show_paths(path, others)

    def _outdated(self, wanted: Slice) -> bool:
        if not self._asked or not wanted.same_landscape(self._asked):
            return True
        unmoved = np.array_equal(wanted.path[-1], self._asked.path[-1])
        # After a click on the map, or with only two free weights, the slice is still exact.
        still_true = unmoved or bool(
            self.surface
            and self._shown is self._asked
            and self.surface.plane.holds(self._shadow.of(wanted.path), wanted.path[-1])
        )
        if not self.runs.running:
            return not still_true or self._asked_side < _FINEST_SIDE
        if self.worker.busy:
            return self._asked_side == _FINEST_SIDE and not still_true
        rest = max(_SECONDS_BETWEEN_SLICES, min(_REST_PER_WORK * self._took, _LONGEST_REST))
        return not still_true and time.perf_counter() - self._asked_at > rest

    def _ask(self, wanted: Slice) -> None:
        side = _LIVE_SIDE if self.runs.running else _FINEST_SIDE
        like = self.surface.plane if self.surface else None
        self._asked, self._asked_at, self._asked_side = wanted, time.perf_counter(), side
        compiled = self.player.ready  # The first picture must not wait for the compiler.
        self.worker.start(lambda: wanted.surfaces(like, side, compiled))

    def _receive(self, surface: Surface) -> None:
        assert self._asked
        self.surface, self._shown = surface, self._asked
        self._undrawn, self._shadow = True, Shadow(surface.plane)
        self._took = time.perf_counter() - self._asked_at
        text = tr("A 2D slice of {count} dimensions; the path is its shadow.").format(
            count=self._shown.layout.trainable.sum()
        )
        text += " " + tr("Click links in the network to make them the axes.")
        if self._shown.layout.trainable.sum() <= 2:
            text = tr("The whole surface: the network has no other free weights.")
        if surface.patterns_used < len(self._shown.patterns):
            text += " " + tr("Estimated from {count} patterns.").format(count=surface.patterns_used)
        self.caption.setText(text)
        self.refresh_soon()

    def _move_network(self, point: QPointF) -> None:
        run = self.runs.current
        if self.surface and run and self._shown and self._shown.layout is run.trainer.layout:
            self.training.move_to(self.surface.plane.vectors(np.array([point.x(), point.y()])))

    def _columns(self) -> Columns:
        return surface_columns(self.surface, self.landscape.path)
