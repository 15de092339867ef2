"""The error surface panel. The surface is computed in the background; the path follows live."""

import time

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QPushButton, QStackedLayout, QWidget

from simulator.analysis.metrics.scores import brief
from simulator.analysis.views.surface import FIRST_SIDE, Surface
from simulator.gui.actions.background import Background
from simulator.gui.actions.player import Player
from simulator.gui.panels.base import CENTRE, Panel
from simulator.gui.panels.training.curve_plot import run_colour
from simulator.gui.panels.training.race_menu import RaceMenu
from simulator.gui.panels.training.surface_paths import STRONGEST
from simulator.gui.panels.training.surface_views import ContourMap, Landscape
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import choice, column, label, row
from simulator.gui.widgets.plots.legend import Entry, Legend, Line, Mark, Scale
from simulator.i18n import tr
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.selection import Selection
from simulator.workspace.parts.training import Training
from simulator.workspace.projects.plot_data import Columns, surface_columns
from simulator.workspace.runs.naming import count_of_runs
from simulator.workspace.runs.plots.line_up import LineUp
from simulator.workspace.runs.plots.surface_slice import (
    Shadow,
    Slice,
    current_slice,
    slice_along_weights,
)

_SECONDS_BETWEEN_SLICES, _REST_PER_WORK, _LONGEST_REST = 0.25, 6, 1.0  # While training.
_LIVE_SIDE, _FINEST_SIDE, _CHEAP_SIDE = 17, 65, 129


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
        self.landscape = Landscape(self, self._columns)
        self.map.clicked.connect(self._move_network)
        self.legend = Legend()
        for view in (self.map, self.landscape):
            view.legend, view.caption = self.legend, lambda: self._about
        self.race = RaceMenu(self, documents, training)
        race = QPushButton(tr("Race"))
        race.setToolTip(
            tr("Choose other rules to train side by side with this one, and then Train.")
        )
        race.setMenu(self.race)
        self.obstacle = label(wrap=True, faint=True)
        self.obstacle.setAlignment(CENTRE)

        views, both = QWidget(), row(self.map, self.landscape)
        both.setStretch(0, 1)
        both.setStretch(1, 1)
        tools = self.backstage(row(self.axes, race, None, self.progress))
        small_print = self.backstage(column(self.caption))
        views.setLayout(column(tools, both, self.legend, small_print, margin=2))
        self._pages = QStackedLayout(self)
        self._pages.addWidget(views)
        self._pages.addWidget(self.obstacle)

        self.surface: Surface | None = None
        self._shown: Slice | None = None  # What `surface` was computed from.
        self._asked: Slice | None = None
        self._asked_at, self._asked_side, self._undrawn = 0.0, 0, False
        self._shadow: Shadow
        self._took, self._about = 0.0, ""
        self.worker = Background(self)
        self.out_of_sight.connect(self.worker.drop)
        self.worker.dropped.connect(self._forget_question)
        self.worker.result.connect(self._receive)
        self.worker.idle.connect(self.refresh_soon)

    def go_on_stage(self, view: str) -> None:
        super().go_on_stage(view)
        for each in (self.map, self.landscape):
            each.ground.may_stretch = False  # A still picture may be taken at any moment.
        self.map.setVisible(view != "landscape")
        self.landscape.setVisible(view != "map")

    def restyle(self) -> None:
        self.map.restyle()
        self._explain()

    def context_actions(self) -> list[QAction]:
        return [self.race.menuAction()]

    def _forget_question(self) -> None:
        self._asked = None

    def showEvent(self, event: QShowEvent) -> None:
        """The first surface would compete with the window's first painting."""
        if self.surface or self.on_stage or not self.frames:
            super().showEvent(event)
        else:
            self.restyle()
            self.refresh_soon()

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
        self.axes.setEnabled(not wanted.layout.stack)
        if not self.axes.view().isVisible():
            self.axes.setCurrentIndex(1 if wanted.places else 0)
        if self._outdated(wanted):
            self._ask(wanted)
        self.progress.setText(tr("refining…") if self.worker.busy and not self.runs.running else "")
        surface, shown, views = self.surface, self._shown, (self.map, self.landscape)
        if surface and shown and self._undrawn:
            self._undrawn = False
            for view in views:
                view.show_surface(surface, shown.axis_names, shown.is_whole)
        if surface and shown and shown.same_ground(wanted):
            path = self._shadow.of(wanted.path)
            others = {at: surface.plane.coordinates(each) for at, each in wanted.others.items()}
            line_up, run = LineUp.of(self.runs), self.runs.current
            faded_share = run.share_before_change if run else 0.0
            for view in views:
                view.line_up, view.faded_share = line_up, faded_share
                view.show_paths(path, others)
            self._explain()

    def _explain(self) -> None:
        if not (surface := self.landscape.surface):
            return
        colours, entries = theme.current(), self._run_entries()
        entries.append(Mark(tr("starting point"), colours.ink, "s", hollow=True))
        if self.landscape.lowest is not None:
            entries.append(Mark(tr("lowest"), colours.bad, hollow=True))
        if not self.landscape.isHidden():
            entries.append(Line(tr("behind the surface"), colours.ink, Qt.PenStyle.DotLine))
        low, high = (brief(float(f"{each:.2g}")) for each in surface.error_range())
        # A run can get lower than any point of the grid, and than the colours go.
        scale = Scale(tr("SSE"), "amount", f"≤ {low}", high, (0, STRONGEST))
        self.legend.show_entries([*entries, scale])

    def _run_entries(self) -> list[Entry]:
        line_up, others = self.landscape.line_up, self.landscape.others
        own, labels = run_colour(line_up.number(None)).name(), self.runs.labels() if others else []
        if self.on_stage and line_up.is_crowd and others:
            return [Mark(count_of_runs(len(others) + 1), own)]
        entries: list[Entry] = [
            Mark(labels[at], run_colour(line_up.number(at)).name())
            for at in others
            if at < len(labels)
        ]
        return [*entries, Mark(labels[-1] if entries else tr("now"), own)]

    def _side_for(self, wanted: Slice) -> int:
        if wanted.is_cheap:
            return _CHEAP_SIDE
        return _LIVE_SIDE if self.runs.running else _FINEST_SIDE

    def _outdated(self, wanted: Slice) -> bool:
        if not self._asked or not wanted.same_landscape(self._asked):
            return True
        plane = self.surface.plane if self.surface and self._shown is self._asked else None
        unmoved = np.array_equal(wanted.path[-1], self._asked.path[-1])
        # After a click on the map, or with only two free weights, the slice is still exact.
        still_true = unmoved or bool(
            plane and plane.holds(self._shadow.of(wanted.path), wanted.path[-1])
        )
        if plane and wanted.is_whole:
            still_true &= all(plane.spans(plane.coordinates(x)) for x in wanted.others.values())
        if not self.runs.running:
            return not still_true or self._asked_side < _FINEST_SIDE
        is_long = bool(self.runs.current and self.runs.current.has_long_epochs)
        if self.worker.busy:
            return self._asked_side == _FINEST_SIDE and (is_long or not still_true)
        rest = _REST_PER_WORK * self._took
        rest = max(_SECONDS_BETWEEN_SLICES, rest if is_long else min(rest, _LONGEST_REST))
        return not still_true and time.perf_counter() - self._asked_at > rest

    def _ask(self, wanted: Slice) -> None:
        side = self._side_for(wanted)
        is_related = self._shown and self._shown.wiring.links is wanted.wiring.links
        like = self.surface.plane if self.surface and is_related else None
        self._asked, self._asked_at, self._asked_side = wanted, time.perf_counter(), side
        compiled = self.player.ready  # The first picture must not wait for the compiler.
        rough = side if wanted.is_cheap else 0  # It would only flash by.
        # A finer picture is slow to draw, and the workbench has other panels to keep moving.
        first = FIRST_SIDE if self.on_stage else min(FIRST_SIDE, side)
        self.worker.start(
            lambda: (
                each if each and len(each.errors) >= rough else None
                for each in wanted.surfaces(like, side, compiled, first)
            )
        )

    def _receive(self, surface: Surface) -> None:
        assert self._asked
        self.surface, self._shown = surface, self._asked
        self._undrawn, self._shadow = True, Shadow(surface.plane)
        self._took = time.perf_counter() - self._asked_at
        text = tr("A 2D slice of {count} dimensions; the path is its shadow.").format(
            count=self._shown.layout.trainable.sum()
        )
        if self._shown.is_whole:
            text = tr("The whole surface: the network has no other free weights.")
        if surface.patterns_used < len(self._shown.patterns):
            text += " " + tr("Estimated from {count} patterns.").format(count=surface.patterns_used)
        has_others = not (self._shown.is_whole or self._shown.layout.stack)
        hint = tr("Click links in the network to make them the axes.") if has_others else ""
        self._about = text
        self.caption.setText(f"{text} {hint}".strip())
        self.refresh_soon()

    def _move_network(self, point: QPointF) -> None:
        wanted = current_slice(self.documents, self.runs, self.selection)
        if self.surface and wanted and self._shown and self._shown.same_ground(wanted):
            self.training.move_to(self.surface.plane.vectors(np.array([point.x(), point.y()])))

    def _columns(self) -> Columns:
        return surface_columns(self.surface, self.landscape.path)
