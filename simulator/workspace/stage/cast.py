"""All that is on the stage at one time."""

from collections.abc import Iterable
from typing import NamedTuple

from simulator.analysis.metrics.scores import brief, evaluate
from simulator.i18n import tr
from simulator.kernel.graph.checks import pattern_problems
from simulator.workspace.interactive.answers import evaluation_of
from simulator.workspace.runs.long_epochs import can_be_estimated, estimated_summary
from simulator.workspace.session import Session
from simulator.workspace.stage.controls import Control
from simulator.workspace.state import SetRole

_FEW_PATTERNS = 2000  # More are scored only while training rests.


class Picture(NamedTuple):
    key: str  # Of a panel.
    view: str = ""


class Cast(NamedTuple):
    caption: str  # Small, above the headline.
    headline: str
    pictures: tuple[Picture, ...]  # The main one comes first.
    controls: tuple[Control, ...]
    figures: str
    formula: str = ""
    image: bytes | None = None  # Of a PNG or JPEG file.


def in_a_line(figures: Iterable[str]) -> str:
    """From the back row, a dot between two figures would read as a decimal point."""
    return "  |  ".join(figures)


def usual_figures(session: Session, with_epoch: bool = True) -> str:
    """Such as "Epoch 240 | test 59 of 60 right". The error stands in where there are no classes."""
    state, answers, runs = session.documents.state, session.view.answers, session.runs
    parts = [tr("Epoch {epoch}").format(epoch=runs.epoch)] * with_epoch
    if not (answers.available and (answers.quick or not runs.running)):
        return in_a_line(parts)
    test = state.presented(state.with_role(SetRole.TEST))
    is_quick = test and (len(test) <= _FEW_PATTERNS or not runs.running)
    if test and is_quick and not any(pattern_problems(answers.network, test)):
        question = answers.network, test, answers.layout
        may_lag = not answers.quick or len(test) > _FEW_PATTERNS
        if not (tested := session.slow_figures.get(evaluate, *question, may_lag=may_lag)):
            return in_a_line(parts)
        if (right := tested.right) is not None:
            text = tr("test {right} of {total} right")
            return in_a_line([*parts, text.format(right=right.sum(), total=len(right))])
    if runs.current and runs.current.has_long_epochs and can_be_estimated(answers):
        return in_a_line([*parts, *estimated_summary(answers)])
    if not (found := session.slow_figures.get(evaluation_of, answers, may_lag=not answers.quick)):
        return in_a_line(parts)
    if found.right is not None:
        text = tr("{right} of {total} right")
        parts.append(text.format(right=found.right.sum(), total=len(found.right)))
    elif found.sse is not None:
        parts.append(tr(found.update.error.figure).format(sse=brief(found.sse)))
    return in_a_line(parts)


def trouble_of(session: Session) -> str:
    """The stage has no room for advice, but it must say why Train does nothing."""
    run = session.runs.current
    if run and run.trainer.diverged:
        return run.trainer.divergence_message()
    return "" if session.view.answers.available else session.runs.obstacle
