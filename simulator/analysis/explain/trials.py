"""Short trainings on copies of a run, which tell apart faults that look the same on its curve."""

from dataclasses import replace

import numpy as np

from simulator.errors import UserError
from simulator.kernel.training.initialise import initialise
from simulator.kernel.training.rules import rule_named
from simulator.kernel.training.suiting.defaults import usual_config
from simulator.kernel.training.trainer import Trainer

_MOST_WORK = 200_000  # Weights times patterns.
_MOST_ZIGZAG_WORK, _ZIGZAG_EPOCHS, _LEAST_SWING = 1_000_000, 10, 0.05
_EPOCHS, _RESTARTS = 200, 4
_SCOUT = "Rprop"  # It needs no rate, and the size of a slope does not hold it up.


def _work(trainer: Trainer) -> int:
    layout = trainer.layout
    return (layout.stack.work if layout.stack else layout.size) * len(trainer.patterns)


def are_affordable(trainer: Trainer) -> bool:
    return _work(trainer) <= _MOST_WORK and not any(rule_named(_SCOUT).misfits(trainer.wiring))


def zigzags(trainer: Trainer) -> bool:
    """Bouncing between the walls of a valley can leave the error steady, so look at the steps."""
    if _work(trainer) > _MOST_ZIGZAG_WORK:
        return False
    trial, path = trainer.copy(), []
    for _ in range(_ZIGZAG_EPOCHS):
        trial.present(len(trial.patterns))
        path.append(trial.state.vector.copy())
    steps = np.diff(path, axis=0)
    lengths = np.linalg.norm(steps, axis=1)
    cosines = (steps[1:] * steps[:-1]).sum(axis=1) / (lengths[1:] * lengths[:-1])
    return bool(lengths.min() > _LEAST_SWING and (cosines < -0.8).all())


def usual_rate(trainer: Trainer) -> float | None:
    """For its rule, network and patterns."""
    network = replace(trainer.network, learning_function=trainer.rule.name)
    return usual_config(network, trainer.patterns).settings.get("rate")


def _error_after(trial: Trainer, epochs: int = _EPOCHS) -> float:
    trial.train(epochs)
    return np.inf if trial.diverged else trial.error_now()


def error_at_rate(trainer: Trainer, rate: float, epochs: int) -> float:
    trial = trainer.copy()
    trial.use(trial.rule, {**trial.settings, "rate": rate})
    return _error_after(trial, min(epochs, 5 * _EPOCHS))


def _scout(trainer: Trainer) -> Trainer:
    trial = trainer.copy()
    trial.use(rule_named(_SCOUT), {"max_step": 0.5})  # Longer steps would leap out of a valley.
    return trial


def error_further_on(trainer: Trainer) -> float:
    """Where the way downhill leads, however gentle it is."""
    return _error_after(_scout(trainer))


def error_from_other_starts(trainer: Trainer) -> float:
    """The lowest that is reached from a few draws of new weights."""
    errors, layout = [np.inf], trainer.layout
    for seed in range(_RESTARTS):
        try:
            drawn = layout.vector(initialise(trainer.network, seed, patterns=trainer.patterns))
        except UserError:
            break
        trial = _scout(trainer)
        trial.move_to(np.where(layout.trainable, drawn, trainer.state.vector))
        errors.append(_error_after(trial))
    return min(errors)
