"""Plain words for what is wrong with a run, each with a remedy. A healthy run gets none."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from simulator.analysis.metrics.scores import brief, evaluate
from simulator.i18n import tr
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.graph.propagation import backward, forward, output_errors
from simulator.kernel.training.noise import noise_share
from simulator.kernel.training.reach import reach_warnings
from simulator.kernel.training.trainer import Trainer
from simulator.model.arrays import Floats
from simulator.model.patterns import PatternSet

_LARGE_INPUT = 10.0
_GOOD_SHARE_CORRECT = 0.9
_GOOD_SHARE_OF_VARIANCE = 0.1  # Left unexplained.
_SWINGING_EPOCHS, _SWING = 40, 0.05
_STALLED_EPOCHS, _PROGRESS = 300, 0.01
_TRIAL_EPOCHS, _MOST_TRIAL_WORK, _LEAST_SWING = 10, 1_000_000, 0.05
_EXPLOSION = 1000  # Times the first error.
_FLAT_SLOPE = 0.01
_VALIDATION_RISE = 1.25
_SAMPLE_ROWS, _SAMPLE_MOMENTS = 2000, 24


class Diagnosis(NamedTuple):
    key: str
    text: str  # The finding, then the remedy.


class History(NamedTuple):
    """The error curve as points, and some of the run's moments, ending with the present."""

    epochs: Floats
    errors: Floats
    moments: Sequence[Trainer]


@ignoring_overflow
def diagnose(history: History, validation: PatternSet | None = None) -> list[Diagnosis]:
    trainer = history.moments[-1]
    if trainer.diverged:
        return [Diagnosis("diverged", trainer.divergence_message()), *_data_faults(trainer)]
    found = (
        list(_overfitting(history, validation))
        if validation and not trainer.rule.counts_votes
        else []
    )
    # The other families have no slope to lose, and their error need not come near zero.
    if (trainer.rule.step or trainer.rule.search) and not _has_learnt(trainer):
        found += _data_faults(trainer) or _descent_faults(history, trainer)
    return found


def _sample(patterns: PatternSet) -> PatternSet:
    rows = slice(None, None, 1 + len(patterns) // _SAMPLE_ROWS)
    return PatternSet(patterns.inputs[rows], patterns.targets[rows])


def _has_learnt(trainer: Trainer) -> bool:
    patterns = _sample(trainer.patterns)
    evaluation = evaluate(trainer.network, patterns, trainer.layout)
    spread = ((patterns.targets - patterns.targets.mean(axis=0)) ** 2).sum()
    # Adam's weight decay is meant to leave the noise unlearnt, and the guess at that is rough.
    has_decay = trainer.rule.name == "Adam" and trainer.settings["decay"]
    if has_decay and (evaluation.sse or 0) <= min(0.95, 1.5 * noise_share(patterns)) * spread:
        return True
    if evaluation.correct is not None:
        return bool(evaluation.correct.mean() >= _GOOD_SHARE_CORRECT)
    return bool((evaluation.sse or 0) <= _GOOD_SHARE_OF_VARIANCE * spread)


def _data_faults(trainer: Trainer) -> list[Diagnosis]:
    patterns = _sample(trainer.patterns)
    unreached = reach_warnings(trainer.wiring, trainer.patterns)
    found = [Diagnosis("targets", text) for text in unreached if trainer.rule.follows_gradient]
    if trainer.patterns.coding and trainer.patterns.coding.is_scaled:  # They are only outliers.
        return found
    largest = abs(patterns.inputs).max()
    if largest > _LARGE_INPUT:
        text = tr(
            "Unscaled inputs: values as large as {value} drown the others and saturate the units. "
            "Import the data again with scaling."
        )
        found.append(Diagnosis("inputs", text.format(value=brief(largest))))
    return found


def _progress(history: History, epochs: float) -> float:
    """By what share the last so many epochs have lowered the best error."""
    recent = history.epochs > history.epochs[-1] - epochs
    if recent.all():
        return 1.0
    return float(1 - history.errors[recent].min() / max(history.errors[~recent].min(), 1e-300))


def _descent_faults(history: History, trainer: Trainer) -> list[Diagnosis]:
    errors = history.errors
    if len(errors) > 2 and errors[-1] > _EXPLOSION * errors[0] and errors[-1] > errors[-2]:
        text = tr(
            "Diverging: the error grows without bound. "
            "Lower the learning rate, and start from new weights."
        )
        return [Diagnosis("diverged", text)]
    if len(errors) < _SWINGING_EPOCHS:
        return []
    window = max(_SWINGING_EPOCHS * 0.75, history.epochs[-1] / 4)
    if _progress(history, window) >= _PROGRESS:
        return []
    if not trainer.rule.follows_gradient:
        text = tr(
            "Oscillating: mending one pattern spoils another. "
            "If no line separates the classes, it takes hidden units and backpropagation."
        )
        return [Diagnosis("oscillating", text)]
    recent = errors[history.epochs > history.epochs[-1] - window]
    rises = np.diff(recent).clip(min=0) / recent[:-1]
    if (rises > _SWING).mean() > 0.2 or rises.mean() > _SWING or _zigzags(trainer):
        text = tr(
            "Oscillating: the weights swing to and fro, and the error does not fall. "
            "Lower the learning rate."
        )
        return [Diagnosis("oscillating", text)]
    if _progress(history, max(_STALLED_EPOCHS, history.epochs[-1] / 3)) >= _PROGRESS:
        return []
    if _is_saturated(trainer):
        text = tr(
            "Saturated units: they sit on the flat ends of their function, where errors cannot "
            "move them. Draw new weights, or use a rule with a flat spot, or Rprop."
        )
        return [Diagnosis("saturated", text)]
    text = tr(
        "Plateau or local minimum: the error has stopped falling. "
        "Try another rule, new weights, or more hidden units."
    )
    return [Diagnosis("plateau", text)]


def _zigzags(trainer: Trainer) -> bool:
    """Bouncing between the walls of a valley can leave the error steady, so look at the steps."""
    if trainer.layout.size * len(trainer.patterns) > _MOST_TRIAL_WORK:
        return False
    trial, path = trainer.copy(), []
    for _ in range(_TRIAL_EPOCHS):
        trial.present(len(trial.patterns))
        path.append(trial.state.vector.copy())
    steps = np.diff(path, axis=0)
    lengths = np.linalg.norm(steps, axis=1)
    cosines = (steps[1:] * steps[:-1]).sum(axis=1) / (lengths[1:] * lengths[:-1])
    return bool(lengths.min() > _LEAST_SWING and (cosines < -0.8).all())


def _is_saturated(trainer: Trainer) -> bool:
    """Either most of the error is at outputs with no slope, or most hidden units have none."""
    layout, vector, patterns = trainer.layout, trainer.state.vector, _sample(trainer.patterns)
    signals = forward(layout, vector, patterns.inputs)
    errors = output_errors(layout, signals, patterns.targets)
    flat = abs(backward(layout, vector, signals, errors).slope) < _FLAT_SLOPE
    hidden = trainer.network.hidden
    stuck_error = (errors**2 * flat[:, layout.outputs]).sum() / (errors**2).sum()
    return bool(stuck_error > 0.5 or (len(hidden) and flat[:, hidden].all(axis=0).mean() > 0.5))


def _overfitting(history: History, validation: PatternSet) -> Iterator[Diagnosis]:
    *past, now = history.moments
    if len(past) < _SAMPLE_MOMENTS // 2:
        return
    moments = [*past[:: 1 + len(past) // _SAMPLE_MOMENTS], now]

    def sse(moment: Trainer, patterns: PatternSet) -> float:
        return evaluate(moment.network, _sample(patterns), moment.layout).sse or 0.0

    errors = np.array([sse(moment, validation) for moment in moments])
    best = moments[int(errors.argmin())]
    lasting_rise = errors[-5:].min() > _VALIDATION_RISE * errors.min()
    # A rise that is tiny beside the untrained error is only noise.
    matters = errors[-1] - errors.min() > 0.02 * errors[0]
    if lasting_rise and matters and sse(now, now.patterns) < 0.9 * sse(best, now.patterns):
        text = tr(
            "Overfitting: the validation error has risen since about epoch {epoch}, while the "
            "training error falls. Rewind to there, or use fewer hidden units or more data."
        )
        yield Diagnosis("overfitting", text.format(epoch=best.epoch))
