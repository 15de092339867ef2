"""Plain words for what is wrong with a run, each with a remedy. A healthy run gets none."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from simulator.analysis.explain import trials
from simulator.analysis.explain.slopes import Slopes
from simulator.analysis.metrics.scores import brief, evaluate
from simulator.i18n import tr
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.training.suiting.noise import noise_share
from simulator.kernel.training.suiting.reach import reach_warnings
from simulator.kernel.training.trainer import Trainer
from simulator.model.arrays import Floats
from simulator.model.patterns import PatternSet

_LARGE_INPUT = 10.0
_GOOD_SHARE_CORRECT = 0.9
_GOOD_SHARE_OF_VARIANCE = 0.1  # Left unexplained.
_SWINGING_EPOCHS, _SWING = 40, 0.05
_TELLING_EPOCHS, _TELLING_UPDATES = 3, 200
_STALLED_EPOCHS, _PROGRESS = 300, 0.01
_CRAWL = 0.1  # Progress in the last quarter of the run.
_CLEARLY_LOWER = 0.75  # Of an error.
_ODD_RATE = 10  # Times the usual one, or that many times less.
_EXPLOSION = 1000  # Times the first error.
_VANISHING = 100  # Times smaller.
_HEEDLESS_OF_SLOPE = ("Rprop", "RpropMAP", "Adam", "RMSProp")  # Their steps do not shrink with it.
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
    spread = patterns.error_of_the_mean
    # Regularisation is meant to leave the noise unlearnt, and the guess at that is rough.
    has_decay = trainer.rule.name == "Adam" and trainer.settings["decay"]
    has_decay = bool(has_decay or trainer.plan.penalties or trainer.plan.dropout)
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
        return _early_faults(history, trainer)
    window = max(_SWINGING_EPOCHS * 0.75, history.epochs[-1] / 4)
    progress = _progress(history, window)
    if not trainer.rule.follows_gradient:
        text = tr(
            "Oscillating: mending one pattern spoils another. "
            "If no line separates the classes, it takes hidden units and backpropagation."
        )
        return [Diagnosis("oscillating", text)] if progress < _PROGRESS else []
    if progress >= _CRAWL:
        return []
    slopes, is_still = Slopes(trainer, _sample(trainer.patterns)), progress < _PROGRESS
    # A healthy run may rest for a while, so a flat curve alone counts only once it has lasted.
    lasts = (
        is_still and _progress(history, max(_STALLED_EPOCHS, history.epochs[-1] / 3)) < _PROGRESS
    )
    found = _rate_too_low(trainer)
    if not found and (stuck := _stuck_units(slopes, is_still, lasts)):
        thrown = _rate_too_high(history)
        found = (_oscillation(history, window) or thrown) if thrown else stuck
    if not found and is_still:
        found = _vanishing(slopes, trainer) or _oscillation(history, window)
    if not found and lasts:
        found = _rate_too_high(history) or _lie_of_the_land(slopes, trainer)
    return [found] if found else []


def _early_faults(history: History, trainer: Trainer) -> list[Diagnosis]:
    """A stack's whole run is a few epochs of many updates, so its layers cannot wait for more."""
    has_tried = len(history.errors) >= _TELLING_EPOCHS and trainer.state.updates >= _TELLING_UPDATES
    if not (trainer.layout.stack and has_tried):
        return []
    if _progress(history, history.epochs[-1] / 2) >= _CRAWL:
        return []
    slopes = Slopes(trainer, trainer.patterns)
    found = _stuck_units(slopes, is_still=True, lasts=False) or _vanishing(slopes, trainer)
    return [found] if found else []


def _rate_too_low(trainer: Trainer) -> Diagnosis | None:
    rate, usual = trainer.settings.get("rate"), trials.usual_rate(trainer)
    if rate is None or not usual or rate * _ODD_RATE > usual or not trials.are_affordable(trainer):
        return None
    own, other = (trials.error_at_rate(trainer, each, trainer.epoch) for each in (rate, usual))
    text = tr("Learning rate too low: the error only creeps down. Try {rate:.2g}.")
    return Diagnosis("slow", text.format(rate=usual)) if other < _CLEARLY_LOWER * own else None


def _rate_too_high(history: History) -> Diagnosis | None:
    """Its first steps can leave a run stuck, so the trial goes back to the start."""
    start, trainer = [m for m in history.moments if not m.presented][-1:], history.moments[-1]
    rate, usual = trainer.settings.get("rate"), trials.usual_rate(trainer)
    if not (rate and usual and rate >= _ODD_RATE * usual and trials.are_affordable(trainer)):
        return None
    if not (start and start[0].rule is trainer.rule):
        return None
    if trials.error_at_rate(start[0], usual, trainer.epoch) >= _CLEARLY_LOWER * trainer.error_now():
        return None
    text = tr(
        "Learning rate too high: long steps have thrown the weights to where they are stuck. "
        "Reset, and try {rate:.2g}."
    )
    return Diagnosis("thrown", text.format(rate=usual))


def _oscillation(history: History, window: float) -> Diagnosis | None:
    recent = history.errors[history.epochs > history.epochs[-1] - window]
    rises = np.diff(recent).clip(min=0) / recent[:-1]
    swings = (rises > _SWING).mean() > 0.2 or rises.mean() > _SWING
    if not (swings or trials.zigzags(history.moments[-1])):
        return None
    text = tr(
        "Oscillating: the weights swing to and fro, and the error does not fall. "
        "Lower the learning rate."
    )
    return Diagnosis("oscillating", text)


def _stuck_units(slopes: Slopes, is_still: bool, lasts: bool) -> Diagnosis | None:
    if slopes.dead_share >= (0.5 if lasts else 0.75):
        text = tr(
            "Dead ReLUs: no pattern turns on {share:.0%} of a layer's units, so they cannot learn. "
            "Draw new weights and lower the learning rate, or use tanh units."
        )
        return Diagnosis("dead", text.format(share=slopes.dead_share))
    return _saturation() if is_still and slopes.is_numb else None


def _saturation() -> Diagnosis:
    text = tr(
        "Saturated units: they sit on the flat ends of their function, where errors cannot "
        "move them. Draw new weights, or use a rule with a flat spot, or Rprop."
    )
    return Diagnosis("saturated", text)


def _vanishing(slopes: Slopes, trainer: Trainer) -> Diagnosis | None:
    if slopes.shrinkage < _VANISHING or trainer.rule.name in _HEEDLESS_OF_SLOPE:
        return None
    text = tr(
        "Vanishing gradients: the errors reach the first layer {factor} times weaker, so it "
        "hardly learns. Use fewer layers, tanh or ReLU units, or Rprop or Adam."
    )
    return Diagnosis("vanishing", text.format(factor=brief(float(f"{slopes.shrinkage:.1g}"))))


def _lie_of_the_land(slopes: Slopes, trainer: Trainer) -> Diagnosis:
    """The curve is flat in all these cases. Only trying tells them apart."""
    if not trials.are_affordable(trainer):
        text = tr(
            "Plateau or local minimum: the error has stopped falling. "
            "Try another rule, new weights, or more hidden units."
        )
        return _saturation() if slopes.has_stuck_outputs else Diagnosis("stalled", text)
    plateau = tr(
        "Plateau: the ground is nearly flat here, but there is a way down. "
        "Train for longer, use Rprop, or draw new weights."
    )
    enough = _CLEARLY_LOWER * trainer.error_now()
    if trials.error_further_on(trainer) < enough:
        return _saturation() if slopes.has_stuck_outputs else Diagnosis("plateau", plateau)
    if (other := trials.error_from_other_starts(trainer)) >= enough:
        text = tr(
            "Too few hidden units: other starts do little better either. "
            "Add some, unless what is left of the error is noise in the data."
        )
        return Diagnosis("capacity", text)
    if slopes.answers_alike:  # The saddle on which a network with small weights starts.
        return Diagnosis("plateau", plateau)
    text = tr(
        "Local minimum: training gets no further from here, but other weights reach an SSE of "
        "{sse}. Draw new weights."
    )
    return Diagnosis("minimum", text.format(sse=brief(other)))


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
    # A rise that is tiny beside what there is to learn is only noise.
    matters = errors[-1] - errors.min() > 0.02 * _sample(validation).error_of_the_mean
    if lasting_rise and matters and sse(now, now.patterns) < 0.9 * sse(best, now.patterns):
        text = tr(
            "Overfitting: the validation error has risen since about epoch {epoch}, while the "
            "training error falls. Rewind to there, or use fewer hidden units or more data."
        )
        yield Diagnosis("overfitting", text.format(epoch=best.epoch))
