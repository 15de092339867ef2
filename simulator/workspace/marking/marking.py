"""Marking a whole class."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from simulator.analysis.metrics.testing import run_test
from simulator.errors import UserError
from simulator.workspace.marking.marks import Flag, FlagKind, HandIn, Row, TaskMark
from simulator.workspace.marking.opening import read_hand_in
from simulator.workspace.marking.standard import Standard
from simulator.workspace.state import SetRole


class Progress(NamedTuple):
    done: int
    total: int
    rows: tuple[Row, ...] | None = None  # Only the last has them: one for each hand-in, in order.


def mark(standard: Standard, hand_ins: Sequence[HandIn]) -> Generator[Progress, None, None]:
    """It yields several times a second. Closing it cancels the marking."""
    rows = []
    for each in hand_ins:
        yield Progress(len(rows), len(hand_ins))
        try:
            rows.append(_row(standard, each))
        except UserError as error:
            rows.append(Row(each, flags=(Flag(FlagKind.UNREADABLE, str(error)),)))
    yield Progress(len(rows), len(rows), tuple(rows))


def _row(standard: Standard, hand_in: HandIn) -> Row:
    project = read_hand_in(hand_in)
    attempt, network = project.attempt, project.state.expecting
    name, number = (attempt and attempt.student) or ("", "")
    answers = attempt.answers if attempt else {}
    questions = standard.key.questions if standard.key else ()
    tasks = tuple(TaskMark(q.task.id, None, answers.get(q.task.id, "")) for q in questions)
    own = standard.scene_for(0, None).with_role(SetRole.TEST)
    test = standard.test_set(network.learnt_coding) if standard.test else own and own.patterns
    scores = run_test(network, test).scores if test else None
    accuracy, rmse = (scores.accuracy, scores.rmse) if scores else (None, None)
    return Row(hand_in, name, number, tasks, accuracy, rmse, notes=project.state.notes)
