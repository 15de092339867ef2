"""Following a bundled lesson, and keeping what each step leaves."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from simulator.analysis.experiments.results import ExperimentResult
from simulator.analysis.explain.phases import Walk
from simulator.analysis.metrics.scores import Evaluation, evaluate
from simulator.workspace.document_files import shown_example, work_at_risk
from simulator.workspace.lessons.file import bundled_lessons
from simulator.workspace.lessons.progress import Progress
from simulator.workspace.runs.run import Run
from simulator.workspace.session import Session
from simulator.workspace.state import State

LESSONS = {lesson.key[3:]: lesson for lesson in bundled_lessons()}


class After(NamedTuple):
    """The session after a step."""

    state: State
    run: Run
    scores: Evaluation
    walk: Walk | None
    experiment: ExperimentResult | None

    def sse_on(self, role):
        return evaluate(self.state.network, self.state.with_role(role).patterns).sse

    @property
    def path(self):
        """The shown moment may also be the last kept one, and counts only once."""
        return np.array(list({m.presented: m.state.vector for m in self.run.moments()}.values()))

    def sse_at(self, vector):
        trainer = self.run.trainer
        network = trainer.layout.with_vector(trainer.network, vector)
        return evaluate(network, trainer.patterns, trainer.layout).sse

    def epochs_to(self, sse):
        moments = self.run.moments()
        return next((m.epoch for m in moments if self.sse_at(m.state.vector) < sse), None)

    def is_in_a_minimum(self):
        """Every point on a small ring around it is higher."""
        angles = np.linspace(0, 2 * np.pi, 180)
        ring = self.path[-1] + 0.1 * np.column_stack([np.cos(angles), np.sin(angles)])
        return min(map(self.sse_at, ring)) > self.scores.sse


def follow(key, nudge=0.0):
    session = Session()
    progress, steps = Progress(session, LESSONS[key]), []
    progress.begin()
    if nudge:
        session.editing.edit_network("", lambda net: replace(net, weights=net.weights + nudge))
    for number, step in enumerate(progress.steps, 1):
        assert step.checks or any(action.verb.command for action in step.actions)
        assert not progress.done, f"step {number} is done before it starts"
        progress.do_it()
        assert progress.done, f"step {number}: {progress.results()}"
        assert nudge or work_at_risk(session.documents, session.project_file) == (
            [session.project_file.source] if session.experiments.result else []
        )
        assert not shown_example(session.documents)
        scores = session.view.answers.evaluation
        steps.append(
            After(
                session.documents.state,
                session.runs.current.copy(),
                scores,
                session.view.walk,
                session.experiments.result,
            )
        )
        progress.forwards()
    return steps
