"""Moving a session through the moments worth a picture. The run decides them, never the clock."""

from collections.abc import Collection, Generator, Iterator
from typing import NamedTuple

import numpy as np

from simulator.analysis.explain.flow import waves_of_phase
from simulator.errors import UserError
from simulator.i18n import tr
from simulator.kernel.training.rule import Schedule
from simulator.workspace.lessons.actions import Action
from simulator.workspace.lessons.file import Step
from simulator.workspace.lessons.progress import Progress
from simulator.workspace.session import Session

RUN_FRAMES, TRAINING_FRAMES = 48, 30  # For a whole run, and for one training of a lesson.
FRAME_SECONDS, ACTION_SECONDS, START_SECONDS, END_SECONDS = 0.1, 0.6, 1.6, 2.8
FLOW_FRAMES = 9  # For signals to run along the links.
_FEW_EPOCHS = 12  # A run of fewer is also shown between its patterns, if it moves there.


class Moment(NamedTuple):
    seconds: float  # For which an animation shows it.
    share: float  # Of the work, that is done by then.
    flow: float | None = None  # How far the signals have run along the links, from 0 to 1.


def spread(first: int, last: int, most: int) -> list[int]:
    """Up to `last`, and closer at the start, where most of the movement is."""
    if last - first <= most:
        return list(range(first + 1, last + 1))
    marks = first + np.ceil((last - first) * (np.arange(1, most + 1) / most) ** 2)
    return sorted({min(last, int(mark)) for mark in marks})


def _seconds_each(count: int, most: int) -> float:
    """A short training is shown more slowly."""
    return min(ACTION_SECONDS, FRAME_SECONDS * most / max(count, 1))


def can_replay(session: Session) -> bool:
    return bool(session.runs.current and session.runs.current.furthest)


def replay_moments(session: Session) -> Generator[Moment, None, None]:
    """The paused run, from its start to the moment on show.

    Once this ends or is closed, the session is as it was, its steps to undo included.
    """
    run = session.runs.current
    assert run
    end, size = run.trainer.presented or run.furthest, len(run.trainer.patterns)
    by_epochs = end >= _FEW_EPOCHS * size or run.trainer.rule.schedule is Schedule.EPOCH
    stride = size if by_epochs else 1
    between = [stride * each for each in spread(0, end // stride, RUN_FRAMES)[:-1]]
    seconds = _seconds_each(len(between), RUN_FRAMES)
    stops = [(0, ACTION_SECONDS), *((each, seconds) for each in between), (end, END_SECONDS)]
    parts = session.documents, session.runs, session.view, session.selection
    before = [(part, vars(part).copy()) for part in (*parts, session.notices, session.history)]
    try:
        session.history.begin()
        session.runs.current = run.copy()
        for number, (presented, lasts) in enumerate(stops, 1):
            session.training.rewind(presented)
            yield Moment(lasts, number / len(stops))
    finally:
        for part, values in before:
            vars(part).update(values)
        session.listeners.announce()


def training_moments(session: Session) -> Iterator[Moment]:
    """For work that has yet to be trained."""
    if not session.runs.current:
        cause = tr("There is no training to animate.")
        raise UserError(f"{cause} {session.runs.obstacle}")
    yield Moment(ACTION_SECONDS, 0)
    session.training.start()
    yield from _while_training(session, RUN_FRAMES)
    yield Moment(END_SECONDS, 1)


def _while_training(session: Session, most: int) -> Iterator[Moment]:
    """It trains to the end, which is left for the caller to show."""
    runs = session.runs
    epochs = spread(runs.epoch, runs.goal, most)[:-1]
    for number, epoch in enumerate(epochs, 1):
        session.training.advance(epoch - runs.epoch)
        if not runs.running:
            return
        yield Moment(_seconds_each(len(epochs), most), number / (len(epochs) + 1))
    while runs.running:
        session.training.advance()


def most_frames(step: Step) -> int:
    trainings = sum(action.verb.form.startswith("train ") for action in step.actions)
    flows = sum(_may_send_signals(step, action) for action in step.actions)
    stills = 2 + sum(action.verb.lingers for action in step.actions)
    return stills + TRAINING_FRAMES * trainings + FLOW_FRAMES * flows


def _may_send_signals(step: Step, action: Action) -> bool:
    is_seen = any(picture.key == "network" for picture in step.pictures)
    return is_seen and action.verb.form.split()[0] in ("next_phase", "present")


def lesson_moments(
    progress: Progress, numbers: Collection[int], animated: bool
) -> Iterator[Moment]:
    """The end of each of these steps, and if animated the way there. Others are done unseen."""
    last = max(numbers)
    for at, step in enumerate(progress.steps[:last]):
        is_shown = at + 1 in numbers
        if is_shown and animated and step.actions:
            for moment in _while_doing(progress):
                yield moment._replace(share=(at + moment.share) / last)
        elif step.actions:
            progress.do_it()
        if is_shown:
            yield Moment(END_SECONDS, (at + 1) / last)
        if at + 1 < last:
            progress.forwards()


def _while_doing(progress: Progress) -> Iterator[Moment]:
    session, count = progress.session, len(progress.step.actions)
    yield Moment(START_SECONDS, 0)
    for at, action in enumerate(progress.actions()):
        action.perform(session)
        if session.runs.running:
            for moment in _while_training(session, TRAINING_FRAMES):
                yield moment._replace(share=min(1, (at + moment.share) / count))
        walk = session.view.walk
        if _may_send_signals(progress.step, action) and (not walk or waves_of_phase(walk)):
            for frame in range(1, FLOW_FRAMES + 1):
                yield Moment(FRAME_SECONDS, min(1, at / count), frame / (FLOW_FRAMES + 1))
        if action.verb.lingers and at + 1 != count:
            yield Moment(ACTION_SECONDS, min(1, (at + 1) / count))
