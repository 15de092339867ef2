"""Pruning: train, remove what matters least, train again, and stop when that costs too much."""

from dataclasses import replace

import numpy as np

from simulator.i18n import tr, tr_later
from simulator.kernel.families.pruning.saliency import METHODS, after_one_cut
from simulator.kernel.graph.checks import feedforward_problems
from simulator.kernel.graph.parameters import Choice, Parameter
from simulator.kernel.optimizers import backpropagation, quickprop, rprop, scg
from simulator.kernel.training.procedure import Built, Moment, Procedure
from simulator.kernel.training.rule import Rule, Schedule
from simulator.kernel.training.teachers import Teachers, weights_when_enough
from simulator.kernel.training.trainer import Trainer
from simulator.model.arrays import Floats
from simulator.model.network import Network

# The first needs no learning rate, and keeps the weights moderate.
TEACHERS = Teachers("teacher", (*scg.RULES, *backpropagation.RULES, *quickprop.RULES, *rprop.RULES))
_LISTED = {
    "p1": tr_later("Parameter p₁"),
    "p2": tr_later("Parameter p₂"),
    "p3": tr_later("Parameter p₃"),
    "p4": tr_later("Parameter p₄"),
    "p5": tr_later("Parameter p₅"),
}
# Shares of the error that is left by always answering the targets' mean.
_LEARNT_NOTHING = 0.9
_STUCK = 0.25  # For a network that has weights enough to fit every target.


class Pruner(Procedure):
    """The first epoch only trains, and notes its error. Each later one removes one thing.

    A second note says that the first training failed. Nothing is cut then, since any cut would
    seem free, and going on repeats that training.
    """

    def end_epoch(self, moment: Moment, error: float) -> Built:
        settings, network = moment.settings, moment.network
        if len(moment.notes) != 1:
            network, error = self._trained(network, moment, settings["first_epochs"])
            if self._has_failed(network, error, settings["accepted"]):
                return Built(network, error, np.array([error, 1]), finished=True)
            return Built(network, error, np.array([error]))

        if (smaller := after_one_cut(network, self.patterns, settings, moment.layout)) is None:
            return Built(network, error, moment.notes, finished=True)
        smaller, new_error = self._trained(smaller, moment, settings["retraining"])

        allowed = max(moment.notes[0] * (1 + settings["increase"] / 100), settings["accepted"])
        too_much = not new_error <= min(allowed, _LEARNT_NOTHING * self.patterns.error_of_the_mean)
        if too_much and settings["take_back"]:
            return Built(network, error, moment.notes, finished=True)
        return Built(smaller, new_error, moment.notes, finished=too_much)

    def remark(self, notes: Floats) -> str:
        if len(notes) < 2:
            return ""
        message = tr(
            "Nothing was pruned, because the first training did not learn the task "
            "(SSE {error:.3g}; always answering the mean gives {mean:.3g}). "
            "Try new weights, more hidden units or scaled data."
        )
        return message.format(error=notes[0], mean=self.patterns.error_of_the_mean)

    def _has_failed(self, network: Network, error: float, accepted: float) -> bool:
        """With fewer weights than targets, a large error may be no more than the data's noise."""
        could_fit = len(network.links) >= self.patterns.targets.size
        is_stuck = could_fit and error > max(accepted, _STUCK * self.patterns.error_of_the_mean)
        return is_stuck or not error < _LEARNT_NOTHING * self.patterns.error_of_the_mean

    def _trained(self, network: Network, moment: Moment, epochs: float) -> tuple[Network, float]:
        """With its SSE. It is never worse than before, though a fresh rule may be."""
        teacher, listed = TEACHERS.chosen(moment.settings), [moment.settings[p] for p in _LISTED]
        settings = teacher.settings(listed if any(listed) else None)
        before, enough = self.error_of(network), moment.settings["enough"]
        if not (before > enough and epochs):
            return network, before
        seed, layout = moment.seed + moment.epoch, self.layout_of(network)
        trainer = Trainer(network, self.patterns, teacher, settings, seed, layout=layout)
        vector = weights_when_enough(trainer, int(epochs), enough)
        after = self.error_of(trained := layout.with_vector(trainer.wiring, vector))
        return (trained, after) if after < before else (network, before)


def _epochs(name: str, label: str, help: str, default: int) -> Parameter:
    return Parameter(name, label, help, default, highest=1e6, whole=True)


def _switch(name: str, label: str, help: str) -> Parameter:
    choices = Choice("no", tr_later("No")), Choice("yes", tr_later("Yes"))
    return replace(Parameter.of_choices(name, label, help, *choices), default=1, rare=True)


_METHOD_LABELS = (
    tr_later("Smallest weight"),
    tr_later("Optimal Brain Damage"),
    tr_later("Optimal Brain Surgeon"),
    tr_later("Skeletonization"),
    tr_later("Non-contributing units"),
)

RULES = (
    Rule(
        "PruningFeedForward",
        tr_later("Pruning"),
        tr_later(
            "Each epoch removes the link or unit that matters least, and trains the rest again."
        ),
        "ΔE ≈ 0  ⇒  w = 0",
        (
            *(
                Parameter(
                    name,
                    label,
                    tr_later("The training rule's parameters in order. All 0 means its defaults."),
                    0.0,
                    rare=True,
                )
                for name, label in _LISTED.items()
            ),
            Parameter.of_choices(
                "method",
                tr_later("Method"),
                tr_later("The first three remove links, and the last two units."),
                *map(Choice, METHODS, _METHOD_LABELS),
                header="pruning function",
            ),
            Parameter.of_choices(
                "teacher",
                tr_later("Training rule"),
                tr_later("It trains the network before and between the cuts."),
                *(Choice(rule.name, rule.name) for rule in TEACHERS.rules),
                header="subordinate learning function",
            ),
            Parameter(
                "accepted",
                tr_later("Accepted SSE E*"),
                tr_later("Pruning goes on while the error is below this."),
                0.1,
            ),
            Parameter(
                "increase",
                tr_later("Allowed rise, %"),
                tr_later("It also goes on while the error is at most this much above the first."),
                10.0,
            ),
            replace(
                _epochs(
                    "first_epochs",
                    tr_later("First training"),
                    tr_later("Epochs before any cut."),
                    1000,
                ),
                rare=True,
            ),
            _epochs("retraining", tr_later("Retraining"), tr_later("Epochs after each cut."), 100),
            Parameter(
                "enough",
                tr_later("Train down to SSE"),
                tr_later("Training ends early at this error."),
                0.01,
                rare=True,
            ),
            Parameter(
                "damping",
                tr_later("Surgeon's damping α"),
                tr_later("Added to the curvature, so that it can be inverted."),
                1e-6,
                1e-12,
                rare=True,
            ),
            _switch(
                "prune_inputs",
                tr_later("Prune inputs"),
                tr_later("An input then loses all its links."),
            ),
            _switch(
                "prune_hidden",
                tr_later("Prune hidden units"),
                tr_later("For the methods that take units."),
            ),
            _switch(
                "take_back",
                tr_later("Take back the last cut"),
                tr_later("The one that cost too much."),
            ),
        ),
        Schedule.EPOCH,
        procedure=Pruner,
        problems=feedforward_problems,
    ),
)
