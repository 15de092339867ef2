"""The answers that follow from the key's own solution, and whether a student took its steps."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from simulator.analysis.experiments.results import ExperimentResult
from simulator.errors import UserError
from simulator.kernel.training.stopping import Reason
from simulator.workspace.exercises.attempt import Student, Work
from simulator.workspace.exercises.exercise import Exercise, Question, plain_number
from simulator.workspace.exercises.sitting import Sitting, begin_exercise
from simulator.workspace.exercises.solving import right_answer, solving
from simulator.workspace.exercises.works import present_work
from simulator.workspace.lessons.measures import experiments
from simulator.workspace.lessons.tasks import Quantity
from simulator.workspace.marking.engine.row_matching import are_equal
from simulator.workspace.runs.first_weights import values_of
from simulator.workspace.runs.records.replay import ROUNDING, Passage, stretches
from simulator.workspace.runs.run import Run
from simulator.workspace.session import Session


class Solution(NamedTuple):
    name: str  # Of what is measured.
    answer: float
    work: Work  # What it was measured on.

    def is_followed_by(self, work: Work, question: Question) -> bool:
        """Then only rounding can have led to another answer, which a chaotic run magnifies."""
        answer = question.task.answer
        if isinstance(answer, Quantity) and answer.measure in experiments.MEASURES:
            return _have_one_plan(self.work.experiment, work.experiment)
        run, own = self.work.run, work.run
        if not (run and own and _have_one_start(run, own) and _turns(run) == _turns(own)):
            return False
        is_stopped_alike = run.stop_reason == own.stop_reason not in (None, Reason.EPOCHS)
        is_stopped_alike &= self.work.state.training.stopping == work.state.training.stopping
        return is_stopped_alike or run.trainer.presented == own.trainer.presented


def solutions(key: Exercise, number: str | None) -> Mapping[str, Solution]:
    """For this student, by the task's id. One whose answer cannot be found is left out."""
    is_personal = number is not None and key.is_personal
    return _solutions(key, plain_number(number or "") if is_personal else None)


@lru_cache(maxsize=2)
def _solutions(key: Exercise, number: str | None) -> Mapping[str, Solution]:
    wanted = [each.task.id for each in key.questions if each.follows_the_key]
    sitting, found = Sitting(Session()), {}
    begin_exercise(sitting.session, key)
    with suppress(UserError):
        if number:
            sitting.sign_in(*Student(number, number))
        for question, case in solving(key, sitting) if wanted else ():
            task, quantity = question.task.id, question.task.answer
            if task in wanted and (answer := right_answer(question, case)) is not None:
                assert isinstance(quantity, Quantity)
                work = present_work(sitting.session, sitting.attempt)
                found[task] = Solution(quantity.name_in(case), answer, work)
            if task == wanted[-1]:
                break
    return found


def _have_one_start(one: Run, other: Run) -> bool:
    ours, theirs = (values_of(each.start.network) for each in (one, other))
    is_close = ours.shape == theirs.shape and np.allclose(ours, theirs, ROUNDING, ROUNDING)
    functions = ([unit.functions for unit in each.start.wiring.units] for each in (one, other))
    is_alike = is_close and next(functions) == next(functions)
    return is_alike and are_equal(one.start.patterns, other.start.patterns)


def _turns(run: Run) -> list[object]:
    """Every setting that trained it, and every moment at which the weights were simply put."""
    phases = [
        (t.presented, t.rule, t.settings, t.order.shuffle, t.order.seed) for t in run.phases()
    ]
    trusted = (each for each in stretches(run) if each.passage is not Passage.TRAINED)
    return [*phases, *(each.after.presented for each in trusted if each.after.presented)]


def _have_one_plan(one: ExperimentResult | None, other: ExperimentResult | None) -> bool:
    if not (one and other and are_equal(one.plan.patterns, other.plan.patterns)):
        return False
    ours, theirs = (
        (plan.setup, plan.runs, plan.variations, plan.folds, len(rows))
        for plan, rows in ((one.plan, one.rows), (other.plan, other.rows))
    )
    return ours == theirs and one.plan.network.has_links_of(other.plan.network)
