"""Five classifiers side by side: their regions, test errors and training times."""

from collections.abc import Iterator

import numpy as np

from simulator.analysis.experiments.classifiers import Contest, hidden_count, layer_sizes
from simulator.analysis.views.plane.axes import axis_of, closer, framed
from simulator.analysis.views.plane.field import classifier_field
from simulator.analysis.views.plane.regions import InputPlane, input_plane, varying_inputs
from simulator.errors import UserError
from simulator.gui.actions.background import Background
from simulator.gui.panels.base import Panel
from simulator.gui.panels.data.plane_looks import point_entries
from simulator.gui.panels.results.classifier_tiles import ClassifierTiles, Result
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import column, label, row
from simulator.gui.widgets.legend import Legend, Mark
from simulator.i18n import tr
from simulator.model.patterns import PatternSet
from simulator.workspace.interactive.plane_points import PlanePoints, plane_sets
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.view import View
from simulator.workspace.projects.plot_data import Columns
from simulator.workspace.state import SetRole

_SIDE = 110


class ClassifiersPanel(Panel):
    def __init__(self, documents: Documents, view: View) -> None:
        super().__init__()
        self.documents, self.view = documents, view
        self.results: list[Result] = []
        self._asked: tuple[object, ...] = ()
        self.worker = Background(self)
        self.worker.result.connect(self._receive)
        self.canvas, self.legend = ClassifierTiles(self, self.columns), Legend()
        self.caption = label(wrap=True, faint=True)
        self.canvas.legend, self.canvas.caption = self.legend, self.caption.text
        notes = self.backstage(row(self.caption))
        self.setLayout(column(self.canvas, self.legend, notes, margin=2))

    def refresh(self) -> None:
        state, canvas, shown = self.documents.state, self.canvas, self.view.shown_set
        test, patterns = state.presented(state.with_role(SetRole.TEST)), state.training_patterns
        asked = patterns, test, self.view.plane_inputs, state.training.seed
        if asked != self._asked:
            if asked[:-1] != self._asked[:-1]:  # With just a new seed, each tile awaits its turn.
                canvas.results = ()
            self._asked, self.results, canvas.problem = asked, [], ""
            canvas.changed = {}
            self.worker.cancel()
            self.caption.clear()
            try:
                self._start(patterns, test)
            except UserError as error:
                canvas.problem = str(error)
        # An audience gets to guess before the test set is brought out.
        is_testing = bool(shown and shown.role is SetRole.TEST)
        canvas.shows_test_errors = is_testing or not (self.on_stage and test)
        self._show_points()
        canvas.redraw()

    def _show_points(self) -> None:
        canvas, at, colours = self.canvas, self.view.set_index, theme.current()
        inputs = len(canvas.plane.rest) if canvas.plane else 0
        sets = tuple(
            each
            for each in plane_sets(self.documents.state, at)
            if each.number == at and each.patterns.input_count == inputs
        )
        canvas.points = PlanePoints(sets, self.documents.network) if sets else None
        entries = point_entries(canvas.points) if canvas.points else []
        entries += [
            Mark(tr("training error"), colours.faint, "s"),
            Mark(tr("test error"), colours.highlight, "s"),
        ]
        if canvas.best:
            name = tr("lowest test error") if canvas.shows_test_errors else tr("lowest error")
            entries.append(Mark(name, colours.good, "s", hollow=True))
        self.legend.show_entries([] if canvas.problem else entries)

    def _start(self, patterns: PatternSet | None, test: PatternSet | None) -> None:
        if not patterns:
            raise UserError(tr("This needs patterns with classes as targets."))
        contest = Contest(patterns, test, self.documents.state.training.seed)
        self.canvas.sizes = layer_sizes(*contest.training)
        self.canvas.plane = plane = self._plane_of(patterns)

        def job() -> Iterator[Result | None]:
            for each in contest.outcomes():
                yield each and (each, plane and classifier_field(plane, each.classify, _SIDE))

        self.worker.start(job)
        text = tr(
            "Trained on {training} patterns and tested on {test} others. "
            "Each network has {hidden} hidden units; the open one takes no part."
        )
        classes, others = contest.training[1], contest.test[1]
        notes = [text.format(training=len(classes), test=len(others), hidden=hidden_count(classes))]
        notes += [tr("The other inputs are held at their means.")] * (patterns.input_count > 2)
        self.caption.setText(" ".join(notes))

    def _plane_of(self, patterns: PatternSet) -> InputPlane | None:
        if patterns.input_count < 2:
            return None
        across, up = inputs = self.view.plane_inputs or varying_inputs(patterns)
        axes = axis_of(patterns, across), axis_of(patterns, up)
        return framed(closer(input_plane(patterns, inputs), patterns), axes, 1)[0]

    def _receive(self, result: Result) -> None:
        at, field = len(self.results), result[1]
        if field and at < len(self.canvas.results) and (earlier := self.canvas.results[at][1]):
            self.canvas.changed[at] = not np.array_equal(field.values, earlier.values)
        self.results.append(result)
        self.canvas.results = [*self.results, *self.canvas.results[len(self.results) :]]
        self._show_points()
        self.canvas.redraw()

    def columns(self) -> Columns:
        fields = {tr(each.contender.title): field for each, field in self.results if field}
        if not fields:
            return {}
        plane = next(iter(fields.values())).plane
        x, y = plane.grid(_SIDE)[:, plane.inputs].T
        return {"x": x, "y": y} | {name: each.values.ravel() + 1 for name, each in fields.items()}
