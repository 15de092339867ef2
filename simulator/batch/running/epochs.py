"""Handing out a run's epochs one at a time, nearly as fast as training them in one go.

Entering the compiled loop costs more than an epoch of a small network. So several are trained at
once, with the jogs that the script has got into the habit of, and their errors and weights wait for
it to ask. If it does something else before it has taken all these steps, the run goes back and
repeats just the ones taken; training is repeatable, so nothing differs.
"""

import time

import numpy as np

from simulator.batch.running.jogging import Jog, Joggable, hidden_outputs
from simulator.batch.running.readings import Reading, fitting_ahead
from simulator.batch.running.routine import Routine, Steps, most_epochs_with_jogs
from simulator.errors import UserError
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.graph.layout import NOWHERE
from simulator.kernel.training.measuring import no_epoch
from simulator.kernel.training.trainer import Trainer
from simulator.properties import cached_property

_MOST_VALUES_AHEAD = 100_000  # In the vectors that are kept, and in the shares of jogs.
_NO_VECTORS = np.zeros((0, 0))


class Epochs:
    def __init__(self, trainer: Trainer) -> None:
        self._trainer, self._before = trainer, trainer
        self._steps: Steps = []  # Since `_before`.
        self._vectors = _NO_VECTORS  # After each of them, if the script reads any.
        self._routine: Routine | None = None  # If some of them are jogs.
        self._taken = self._taken_before = 0
        self._settled_at = trainer.epoch
        self._habit = 0  # Epochs between the last two looks at the network.
        self._most = 1
        self._keeps_vectors = False
        # The last jog, the steps taken until it was done, and the epochs since the one before.
        self._jog: Jog | None = None
        self._jogged_at = self._period = 0
        self._jogs_regularly = False

    def next_error(self) -> float:
        while self._taken == len(self._steps) or (error := self._steps[self._taken]) is None:
            self._train_ahead()
        self._taken += 1
        return error

    def _train_ahead(self) -> None:
        trainer = self._trainer
        if self._taken < len(self._steps):  # The jog has not come.
            self._jogs_regularly = False
            self.settled()
        self._drop_steps()
        count, started = self._likely_epochs(), time.perf_counter()
        if self._jogs_regularly and self._jogged_at == self._taken_before:
            self._jog_ahead(count)
        if not self._steps:
            if count > 1:
                self._before = trainer.copy()
            if count > 1 and self._keeps_vectors:
                kept, patterns = [np.zeros((0, trainer.layout.size))], count * len(trainer.patterns)
                errors = trainer.present_and_measure(patterns, no_epoch, kept=kept).running
                self._vectors = np.concatenate(kept)
            else:
                errors = trainer.train(count)
            self._steps = errors.tolist()
        self._most = fitting_ahead(count, started)
        if not self._steps:
            raise UserError(trainer.divergence_message())

    def _likely_epochs(self) -> int:
        trainer, habit = self._trainer, self._habit
        done = trainer.epoch - self._settled_at
        count = min(habit - done if done < habit else max(done - habit, habit // 2), self._most)
        if self._keeps_vectors or self._jogs_regularly:
            count = min(count, _MOST_VALUES_AHEAD // trainer.layout.size)
        return count if count > 1 and trainer.is_compiled else 1

    @ignoring_overflow
    def _jog_ahead(self, epochs: int) -> None:
        trainer, period = self._trainer, self._period
        jogs = min(max(epochs, period), most_epochs_with_jogs(trainer)) // period
        if jogs and (jog := self._jog) and period * trainer.layout.size <= _MOST_VALUES_AHEAD:
            links, seeks_twins = self._links, jog.least is not None
            draws = jog.coming(jogs, len(links.free))
            routine = Routine(period, links, *draws, seeks_twins, jog.least or 0.0)
            self._before, steps = trainer.copy(), jogs * (period + 1)
            self._steps, self._vectors = routine.follow(trainer, steps, self._keeps_vectors)
            self._routine, self._jogs_regularly = (
                routine if self._steps else None,
                bool(self._steps),
            )

    @cached_property
    def _links(self) -> Joggable:
        return Joggable.of(self._trainer.wiring)

    @cached_property
    def can_jog(self) -> bool:
        """Whether all the weights are in the vector, and the rule can go on from any."""
        trainer = self._trainer
        is_whole = not (trainer.layout.stack or NOWHERE in trainer.layout.link_places)
        return is_whole and not (trainer.search or trainer.rule.procedure)

    def jog(self, jog: Jog) -> None:
        """Twins are sought on the patterns that are being learnt."""
        steps, taken = self._steps, self._taken
        if taken < len(steps) and steps[taken] is None and jog == self._jog:
            jog.draws.used += jog.draws_for(len(self._links.free))
            self._taken += 1
        else:
            trainer = self.settled()
            vector, layout, outputs = trainer.state.vector, trainer.layout, None
            if jog.least is not None:
                outputs = hidden_outputs(self._links, layout, vector, trainer.patterns)
            places = layout.link_places
            vector[places] = jog.applied(self._links, vector[places], outputs)
            period = self._taken_before - self._jogged_at
            self._jogs_regularly = period > 0 and (jog, period) == (self._jog, self._period)
            self._jog, self._period = jog, period
            self._taken_before += 1
        self._jogged_at = self._taken_before + self._taken

    def read(self, reading: Reading) -> float:
        """Of the weights after the last step that was handed out."""
        if len(self._vectors):
            first = self._taken_before + 1
            return reading.at(self._vectors, first, self._taken_before + self._taken)
        self._keeps_vectors = self._keeps_vectors or self._trainer.epochs_at_once > 1
        trainer = self._gone_back() if self._keeps_vectors else self.settled()
        step = self._taken_before
        return reading.at(trainer.state.vector[None], step, step)

    def _drop_steps(self) -> None:
        self._taken_before += self._taken
        self._steps, self._vectors, self._routine, self._taken = [], _NO_VECTORS, None, 0

    def _gone_back(self) -> Trainer:
        trainer = self._trainer
        if self._taken < len(self._steps) or (self._steps and trainer.diverged):
            trainer.return_to(self._before)
            if self._routine:
                self._routine.follow(trainer, self._taken, keeps=False)
            else:
                trainer.train(self._taken)
        self._drop_steps()
        return trainer

    def settled(self) -> Trainer:
        """The trainer, after the last step that was handed out."""
        epoch = self._gone_back().epoch
        self._habit, self._settled_at = max(0, epoch - self._settled_at) or self._habit, epoch
        return self._trainer

    def with_same_habits(self, trainer: Trainer) -> "Epochs":
        """A script that starts again is likely to train for as long as it did."""
        epochs = Epochs(trainer)
        if trainer is self._trainer:
            epochs._habit, epochs._most = self._habit, self._most
        return epochs
