"""Checking a run by training it again, from each kept moment to the next.

Another processor rounds the last digits otherwise, and a chaotic rule magnifies that. So a stretch
that comes out differently is trained again with the last digits disturbed, to see how far rounding
alone can take it.
"""

import math
import time
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from simulator.errors import UserError
from simulator.kernel.training.trainer import Trainer
from simulator.model.arrays import Floats
from simulator.workspace.runs.checkpoints import Checkpoint
from simulator.workspace.runs.curve import Curve
from simulator.workspace.runs.records.rounding import (
    DISTURBANCES,
    MARGIN,
    all_disturbed,
    disturbed,
    leeway_of_ties,
)
from simulator.workspace.runs.run import Run

ROUNDING = 1e-7  # As a share of a weight, or of 1. No result depends on so little.
_DISTURBED_PARTS = 8  # Of a stretch. Rounding happens all along it.
_SHORT_LENGTH, _SHORT_WORK = 2000, 1e7  # Patterns, and multiplications.
# A single tie goes the other way in only some tries. Many also tell better how far that can lead.
_MANY_ROUNDS, _CLOSE_MARGIN = 6, 2
_PIECE_SECONDS = 0.05  # Between two chances to stop.
_FREE_PIECES = 4  # So many slow ones are put down to compiling.


class Passage(Enum):
    """How a run got from one kept moment to the next."""

    TRAINED = auto()
    BY_HAND = auto()
    LOST = auto()  # The run had no room to keep a change, so what came of it cannot be checked.


class Stretch(NamedTuple):
    before: Trainer
    after: Trainer
    passage: Passage
    ends_with_change: bool

    @property
    def length(self) -> int:
        return self.after.presented - self.before.presented


class Replay(NamedTuple):
    """The outcome of training a run again."""

    epochs: int
    changes: int  # Of settings, or of weights by hand, along the way.
    moves: int  # Those at which weights had to be taken on trust.
    difference: float  # The largest, between a weight found now and as it was kept.
    altered: Stretch | None = None  # One whose difference rounding does not explain.
    chaotic: int = 0  # Stretches in which rounding alone could hide an alteration.
    skipped: float = 0.0  # The share of the run for which there was no time.


def stretches(run: Run) -> list[Stretch]:
    """Those that lead to the shown moment."""
    past = [each for each in run.checkpoints if each.trainer.presented <= run.trainer.presented]
    return list(_stretches([*past, Checkpoint(run.trainer)]))


def _stretches(checkpoints: list[Checkpoint]) -> Iterator[Stretch]:
    """The rule and its settings change only where the run says so."""
    in_effect = checkpoints[0].trainer
    for stretch in map(_stretch, pairwise(checkpoints)):
        if (stretch.before.rule, stretch.before.settings) != (in_effect.rule, in_effect.settings):
            stretch = stretch._replace(before=stretch.before.copy())
            stretch.before.use(in_effect.rule, in_effect.settings)
        if stretch.ends_with_change or stretch.passage is Passage.LOST:
            in_effect = stretch.after
        yield stretch


def _stretch(ends: tuple[Checkpoint, Checkpoint]) -> Stretch:
    (before, _, repeats_until), (after, is_changed, _) = ends
    passage = Passage.TRAINED
    if before.presented != after.presented:
        passage = Passage.LOST if repeats_until <= after.presented else passage
    elif is_changed and _distance(before, after):  # A move is kept as two checkpoints of a moment.
        passage = Passage.BY_HAND
    return Stretch(before, after, passage, is_changed)


def replay(run: Run, seconds: float = math.inf) -> Iterator[Replay | None]:
    """It trusts only the start and the user's own changes, and stops at the first alteration.

    What does not fit into about so many seconds is skipped. It yields None often, so that the
    caller can give up.
    """
    past = stretches(run)
    trusted = [each for each in past if each.passage is not Passage.TRAINED]
    changes = sum(each.ends_with_change or each.passage is Passage.LOST for each in past)
    found = Replay(run.trainer.epoch, changes, len(trusted), 0.0)
    future = _stretches(run.checkpoints[len(past) - 1 :])  # If it was rewound.
    waiting = [each for each in (*_by_urgency(past), *future) if each.passage is Passage.TRAINED]
    total, clock = sum(each.length for each in waiting), _Clock(seconds)
    for stretch in waiting:
        trainer = stretch.before.copy()
        if not (yield from clock.train(trainer, stretch.after.presented)):
            found = found._replace(skipped=found.skipped + stretch.length / total)
            continue
        difference = _distance(trainer, stretch.after)
        found = found._replace(difference=max(found.difference, difference))
        if _agree(trainer, stretch.after, ROUNDING):
            continue
        is_rounding = yield from _could_be_rounding(stretch, trainer, clock)
        if not is_rounding or _belies(run.curve, stretch):
            found = found._replace(altered=stretch, difference=difference)
            break
        found = found._replace(chaotic=found.chaotic + (not _agree(trainer, stretch.after, 1e-3)))
    yield found


def _by_urgency(past: list[Stretch]) -> list[Stretch]:
    """An alteration is likeliest at the end. The others come in no order, as spot checks."""
    instant = [each for each in past if not each.length]
    rest = [each for each in past if each.length]
    middle = rest[1:-1]
    shuffled = [middle[at] for at in np.random.default_rng(len(rest)).permutation(len(middle))]
    return [*instant, *rest[-1:], *rest[:-1][:1], *shuffled]


class _Clock:
    """Trains in pieces, and counts the processor's time, which other programs do not take up."""

    def __init__(self, seconds: float) -> None:
        # The first stretch is the one that matters most, so it may run over.
        self._left, self._overtime = seconds, 2 * seconds
        self._piece, self._free = 16, _FREE_PIECES

    def train(self, trainer: Trainer, goal: int, must: bool = False) -> Generator[None, None, bool]:
        """Whether there was time for it."""
        if trainer.presented >= goal:
            return True
        overtime, self._overtime = math.inf if must else self._overtime, 0.0
        first, spent = trainer.presented, 0.0
        while trainer.presented < goal and not trainer.diverged:
            done, room = trainer.presented - first, self._left + overtime
            is_hopeless = spent > 4 * _PIECE_SECONDS and (goal - first) * spent > 3 * room * done
            if room <= 0 or is_hopeless:
                return False
            spent += self._present(trainer, min(self._piece, goal - trainer.presented))
            yield None
        return True

    def _present(self, trainer: Trainer, count: int) -> float:
        started = time.process_time()
        trainer.present(count)
        took = time.process_time() - started
        if took > 4 * _PIECE_SECONDS and self._free:
            took, self._free = _PIECE_SECONDS, self._free - 1
        elif took > 2 * _PIECE_SECONDS and not trainer.rule.procedure:
            self._piece = max(1, self._piece // 4)
        elif count == self._piece and took < _PIECE_SECONDS / 2:
            self._piece *= 2
        self._left -= took
        return took


def _could_be_rounding(
    stretch: Stretch, found: Trainer, clock: _Clock
) -> Generator[None, None, bool]:
    random, difference = np.random.default_rng(0), _distance(found, stretch.after)
    rounds, margin = (_MANY_ROUNDS, _CLOSE_MARGIN) if _is_short(stretch) else (1, MARGIN)
    for size in DISTURBANCES * rounds if stretch.length else ():
        trainer = _on_disturbed_patterns(stretch.before, size, random)
        for count in _disturbed_parts(stretch.length):
            trainer.state.vector = disturbed(trainer.state.vector, size, random)
            yield from clock.train(trainer, stretch.before.presented + count, must=True)
        spread = _distance(trainer, found)
        # Once the weights have parted, a network may well grow otherwise.
        if difference <= margin * spread or (difference == math.inf and spread > 1e-3):
            return True
    return False


def _is_short(stretch: Stretch) -> bool:
    before, length = stretch.before, stretch.length
    is_quick = length * before.layout.pattern_work <= _SHORT_WORK and not before.rule.procedure
    return is_quick and length <= _SHORT_LENGTH


def _disturbed_parts(length: int) -> list[int]:
    """Where each ends. Weights that begin at zero can be disturbed only once they have moved."""
    even = (length * part // _DISTURBED_PARTS for part in range(1, _DISTURBED_PARTS + 1))
    early = (2**power for power in range(_DISTURBED_PARTS) if 2**power < length)
    return sorted({*even, *early})


def _on_disturbed_patterns(start: Trainer, size: float, random: np.random.Generator) -> Trainer:
    """Some rules compute their weights from the patterns alone."""
    trainer = start.copy()
    if not start.rule.has_own_loop:
        return trainer
    # A procedure may solve equations, which rounds even where the inputs are bits.
    disturb = all_disturbed if start.rule.procedure else disturbed
    patterns = replace(start.patterns, inputs=disturb(start.patterns.inputs, size, random))
    with suppress(UserError):  # The rule may take only certain values.
        twin = Trainer(start.wiring, patterns, start.rule, start.settings, start.order.seed)
        twin.order, twin.epoch, twin.errors_so_far = start.order, start.epoch, start.errors_so_far
        twin.state, twin.search = trainer.state, trainer.search
        return twin
    return trainer


def _belies(curve: Curve, stretch: Stretch) -> bool:
    """However chaotic the run, its curve holds the error that its weights really had."""
    after, epoch = stretch.after, stretch.after.epoch
    if curve.width > 1 or after.state.position or stretch.ends_with_change or epoch < 2:
        return False
    previous, recorded = curve.low[epoch - 2 : epoch]
    if recorded == previous:  # Then it may not have been measured.
        return False
    excess = abs(after.error_now() - recorded) - max(1e-3 * recorded, 1e-6)
    return bool(excess > 0 and excess > leeway_of_ties(after.network, after.patterns))


def _distance(found: Trainer, kept: Trainer) -> float:
    ours, theirs = map(_learnt_values, (found, kept))
    return float(abs(ours - theirs).max(initial=0)) if ours.shape == theirs.shape else math.inf


def _agree(found: Trainer, kept: Trainer, share: float) -> bool:
    ours, theirs = map(_learnt_values, (found, kept))
    return ours.shape == theirs.shape and np.allclose(theirs, ours, rtol=share, atol=share)


def _learnt_values(trainer: Trainer) -> Floats:
    stretches = [unit.stretch for unit in trainer.wiring.units if unit.stretch]
    windows = trainer.wiring.links.windows
    return np.concatenate([trainer.state.vector, *stretches, windows[~np.isnan(windows)]])
