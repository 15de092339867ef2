"""All that is found out about one piece of work: its data, its beginning and its run."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from simulator.analysis.metrics.scores import brief
from simulator.i18n import tr, trn
from simulator.kernel.graph.propagation import sum_squared_error
from simulator.model.table import listed
from simulator.properties import cached_property
from simulator.workspace.exercises.attempt import Work
from simulator.workspace.exercises.locks import Locks
from simulator.workspace.marking.engine.data_changes import DataFindings
from simulator.workspace.marking.engine.origins import (
    Beginning,
    Origin,
    error_of,
)
from simulator.workspace.marking.engine.scoring import coding_fault
from simulator.workspace.runs.first_weights import AXES, unround, values_of
from simulator.workspace.runs.records.replay import ROUNDING, Passage, Replay, Stretch, stretches
from simulator.workspace.state import State

_MANY_CHANGES = 20  # A run loses changes only when it has had very many.


@dataclass(eq=False)
class Audit:
    work: Work
    scene: int  # The key's.
    given: State  # With any hidden set.
    data: DataFindings
    beginning: Beginning
    replay: Replay | None = None  # Until the run has been replayed.

    @cached_property
    def coding_fault(self) -> str:
        return coding_fault(self.work.state.expecting, self.given.training_patterns)

    @property
    def data_faults(self) -> list[str]:
        return [*self.data.leaks, *self.data.changes, *filter(None, [self.coding_fault])]

    @property
    def run_faults(self) -> list[str]:
        """Why the weights do not follow from the recorded run."""
        return [*self._of_beginning(), *self._of_replay(), *self._of_end]

    def _of_beginning(self) -> Iterator[str]:
        if self.beginning.origin is not Origin.UNEXPLAINED:
            return
        text = tr("The weights are not new ones, yet no run is recorded (training error {error}).")
        if self.work.run:
            text = tr(
                "The run begins from weights that had already been trained, and the file does not "
                "show how (training error {error} at epoch 0)."
            )
        error = error_of(self.beginning.network, self.work.state.training_patterns)
        yield text.format(error="?" if np.isnan(error) else brief(error))

    def _of_replay(self) -> Iterator[str]:
        if not (self.replay and (stretch := self.replay.altered)):
            return
        if not np.isfinite(self.replay.difference):
            text = tr("Trained again from epoch {first} to {last}, the network has another shape.")
        elif stretch.length:
            text = tr(
                "Trained again from epoch {first} to {last}, the weights differ from the recorded "
                "ones by up to {difference}, which rounding does not explain."
            )
        else:
            text = tr("Two records of epoch {last} have weights that differ by up to {difference}.")
        first, last = stretch.before.epoch, stretch.after.epoch
        yield text.format(first=first, last=last, difference=brief(self.replay.difference))

    @cached_property
    def _of_end(self) -> list[str]:
        if not (run := self.work.run):
            return []
        network, trainer = self.work.state.network, run.trainer
        if trainer.wiring.links is not network.links:
            return [tr("The network is not the one that the run trained.")]
        saved, reached = values_of(network), values_of(trainer.network)
        differences = abs(saved - reached)
        if not (count := int((differences > ROUNDING * np.maximum(1, abs(reached))).sum())):
            return []
        text = trn(
            "{count} of the network's {total} weights differs from the run's at epoch {epoch}, "
            "by {difference}.",
            "{count} of the network's {total} weights differ from the run's at epoch {epoch}, "
            "by up to {difference}.",
            count,
        )
        largest = brief(differences.max())
        return [text.format(count=count, total=len(saved), epoch=trainer.epoch, difference=largest)]

    @cached_property
    def _stretches(self) -> list[Stretch]:
        return stretches(self.work.run) if self.work.run else []

    @cached_property
    def leaps(self) -> list[Stretch]:
        """Those taken on trust that did the learning: many weights at once, and far better ones."""
        lost = sum(
            each.passage is Passage.LOST or each.ends_with_change for each in self._stretches
        )
        doubtful = (Passage.BY_HAND,) if lost >= _MANY_CHANGES else (Passage.BY_HAND, Passage.LOST)
        return [each for each in self._stretches if each.passage in doubtful and _is_leap(each)]

    @property
    def remarks(self) -> Iterator[str]:
        yield from self.data.remarks
        if self.beginning.origin is Origin.CONTINUED:
            yield tr("Some training was done before the recorded run, and cannot be replayed.")
        elif self.beginning.origin is Origin.BY_HAND:
            yield tr("Some of the starting weights were set by hand.")
        for passage, text in (
            (Passage.BY_HAND, tr("Weights were set by hand at epoch {epochs}.")),
            (Passage.LOST, tr("Changes were not recorded after epoch {epochs}.")),
        ):
            epochs = (str(s.before.epoch) for s in self._stretches if s.passage is passage)
            if named := list(dict.fromkeys(epochs)):
                yield text.format(epochs=listed(named, 5))
        if self.replay and self.replay.skipped:
            text = tr("The run is too long to replay in full: {share:.0%} of it was checked.")
            yield text.format(share=min(0.99, max(0.0, 1 - self.replay.skipped)))
        if self.replay and self.replay.chaotic:
            yield tr("Parts of the run depend so much on rounding that they cannot be checked.")

    def breaches(self, locks: Locks, counts_epochs: bool) -> Iterator[str]:
        """Why it earns no goal. With `counts_epochs`, the task itself limits the epochs."""
        network, run = self.work.state.network, self.work.run
        yield from self.data.leaks
        yield from filter(None, [self.coding_fault])
        if locks.data and self.data.changes:
            yield f"{locks.data_sentence} {self.data.changes[0]}"
        rules = [each.before.rule.name for each in self._stretches if each.length]
        given = self.given.network
        others = sorted(set(rules or [network.learning_function]) - {given.learning_function})
        if locks.rule and others:
            yield f"{locks.rule_sentence} {tr('This work uses {rule}.').format(rule=others[0])}"
        yield from locks.overruns(network, run.trainer.epoch if run else 0)
        if (locks.most_epochs or counts_epochs) and (doubt := self._doubt_on_epochs):
            yield tr("The epochs are limited, and cannot be counted here.") + " " + doubt

    @property
    def _doubt_on_epochs(self) -> str:
        if faults := self.run_faults:
            return faults[0]
        if self.beginning.origin is Origin.CONTINUED:
            return tr("The run did not begin from new weights, but from those of an earlier run.")
        if self.leaps:
            text = tr("At epoch {epoch} the weights were replaced by far better ones.")
            return text.format(epoch=self.leaps[0].before.epoch)
        return ""


def _is_leap(stretch: Stretch) -> bool:
    """Without hidden units, a click on the surface or one taught row may honestly do as much."""
    before, after = stretch.before, stretch.after
    if len(unround(np.setdiff1d(after.state.vector, before.state.vector))) <= AXES:
        return False
    old, new = (sum_squared_error(t.layout, t.state.vector, t.patterns) for t in (before, after))
    return bool(after.wiring.hidden_count) and new < old / 2
