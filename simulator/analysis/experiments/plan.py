"""What an experiment is to do: every combination of the varied settings, from many seeds."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from simulator.analysis.experiments.folds import Sets, fold_numbers, fold_sets
from simulator.analysis.experiments.reshaping import with_hidden_activation, with_hidden_layers
from simulator.analysis.experiments.variations import KNOBS, Setup, Variation, knob_named
from simulator.analysis.explain.textbook_units import (
    with_biases_as_thresholds,
    with_textbook_outputs,
)
from simulator.errors import UserError
from simulator.i18n import tr
from simulator.kernel.graph.checks import network_problems, pattern_problems, training_problems
from simulator.kernel.graph.parameters import Settings
from simulator.kernel.graph.problems import refuse
from simulator.kernel.graph.targets import decision_threshold
from simulator.kernel.graph.updates import update_of
from simulator.kernel.training.initialise import start_for
from simulator.kernel.training.options.declared import chosen_options
from simulator.kernel.training.rules import rule_named
from simulator.kernel.training.stopping import Watcher
from simulator.kernel.training.suiting.defaults import usual_config
from simulator.model.arrays import Indices
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.properties import cached_property

MOST_RUNS = 100_000  # In all, over every combination and fold.
MOST_COMBINATIONS = 500
MOST_PROTOCOL_RUNS = 50  # Each is a column of its tables.
_MOST_ANSWERS = 2_000_000  # That a protocol keeps, over all runs, rows and outputs.


def as_variations(variations: Sequence[Variation], named: Mapping[str, object]) -> list[Variation]:
    """Where the rule varies, a parameter that is set is meant for every rule that has it."""
    varied = {each.name for each in variations}
    return [
        Variation.parse(f"{name}={value}") for name, value in named.items() if name not in varied
    ]


class Combination(NamedTuple):
    values: tuple[str, ...]  # One for each variation; empty where the rule lacks that parameter.
    setup: Setup


class RunKey(NamedTuple):
    combination: int
    seed: int
    fold: int  # From 0, and 0 without cross-validation.


class ProtocolSets(NamedTuple):
    """What each run of the textbook protocol answers, once its training is over."""

    test: PatternSet | None
    unlabelled: PatternSet | None


@dataclass(frozen=True, eq=False)
class ExperimentPlan:
    """Only the protocol, which compares no settings, has a test set: that must not choose them."""

    network: Network
    patterns: PatternSet
    setup: Setup
    runs: int  # For each combination and fold.
    variations: tuple[Variation, ...] = ()
    folds: int = 0  # 0 for no cross-validation.
    validation: PatternSet | None = None
    protocol: ProtocolSets | None = None

    def __post_init__(self) -> None:
        refuse(network_problems(self.network))
        refuse(pattern_problems(self.network, self.patterns))
        refuse(training_problems(self.network, self.patterns))
        if self.validation is not None:
            refuse(pattern_problems(self.network, self.validation))
            refuse(training_problems(self.network, self.validation))
        if self.folds and update_of(self.network).follows_sequences:
            raise UserError(tr("A sequence cannot be cut into folds. Use a validation set."))
        if self.folds and not 2 <= self.folds <= len(self.patterns):
            message = tr("There must be at least 2 folds, and no more than the {count} patterns.")
            raise UserError(message.format(count=len(self.patterns)))
        if len({each.name for each in self.variations}) < len(self.variations):
            raise UserError(tr("A setting can be varied only once. Put its values in one list."))
        if (count := math.prod(len(each.values) for each in self.variations)) > MOST_COMBINATIONS:
            message = tr("That makes {count} combinations of settings, and the limit is {most}.")
            raise UserError(message.format(count=count, most=MOST_COMBINATIONS))
        if not 1 <= self.total <= MOST_RUNS:
            message = tr("An experiment has from 1 to {most} runs, but this one has {count}.")
            raise UserError(message.format(count=self.total, most=MOST_RUNS))
        if self.protocol:
            self._check_protocol(self.protocol)

    def _check_protocol(self, sets: ProtocolSets) -> None:
        if self.variations or self.folds:
            raise ValueError("a protocol varies nothing")
        if self.runs > MOST_PROTOCOL_RUNS:
            message = tr("The protocol has up to {most} runs. For more, make an experiment.")
            raise UserError(message.format(most=MOST_PROTOCOL_RUNS))
        for each in filter(None, sets):
            refuse(pattern_problems(self.network, each))
        rows = sum(len(each) for each in sets if each)
        if self.runs * rows * len(self.network.outputs) > _MOST_ANSWERS:
            raise UserError(tr("That is too many answers to tabulate. Use fewer runs or rows."))

    @property
    def seed(self) -> int:
        """Of the first run, and of the division into folds."""
        return self.setup.seed

    @cached_property
    def combinations(self) -> tuple[Combination, ...]:
        """Those that differ only in a parameter that their rule lacks count as one."""
        knobs = {each.name: knob_named(each.name) for each in self.variations}
        found: dict[tuple[str, ...], Setup] = {}

        @cache
        def usual_settings(rule: str, loss: float | None = None) -> Settings:
            network = replace(self.network, learning_function=rule)
            return (
                usual_config(network, self.patterns, loss).with_epochs(self.setup.epochs).settings
            )

        # Another rule brings its own parameters, but the loss and the like stay as chosen.
        kept = chosen_options(self.setup.settings, usual_settings(self.setup.rule))
        for values in itertools.product(*(each.values for each in self.variations)):
            chosen, setup = dict(zip(knobs, values, strict=True)), self.setup
            rule = rule_named(chosen.get("rule", setup.rule))
            for name in sorted(chosen, key="rule".__ne__):  # A rule resets the parameters.
                if name in KNOBS or name in rule.settings():
                    setup = knobs[name].apply(setup, knobs[name].read(chosen[name]))
                else:
                    chosen[name] = ""
            Watcher(setup.stopping, self.validation)  # For its complaint.
            usual = usual_settings(rule.name, kept.get("loss"))
            settings = rule.settings(named={**usual, **kept, **setup.settings})
            refuse(rule.setting_problems(self.network, self.patterns, settings))
            found[tuple(chosen.values())] = replace(setup, rule=rule.name, settings=settings)
        for at, name in enumerate(knobs):
            if not any(values[at] for values in found):
                rules = ", ".join(dict.fromkeys(setup.rule for setup in found.values()))
                message = tr("{name} is not a parameter of {rules}. Vary the rule too.")
                raise UserError(message.format(name=name, rules=rules))
        return tuple(itertools.starmap(Combination, found.items()))

    @property
    def total(self) -> int:
        return len(self.combinations) * self.runs * max(1, self.folds)

    def key(self, number: int) -> RunKey:
        """Combinations take turns on the same seeds, so even a cancelled comparison is fair."""
        turn, combination = divmod(number, len(self.combinations))
        return RunKey(combination, self.seed + turn, turn % max(1, self.folds))

    def title(self, combination: int) -> str:
        """Such as "Rprop, hidden=3"."""
        values, setup = self.combinations[combination]
        pairs = ((each.name, value) for each, value in zip(self.variations, values, strict=True))
        parts = [value if name == "rule" else f"{name}={value}" for name, value in pairs if value]
        return ", ".join(parts) or setup.rule

    @cached_property
    def threshold(self) -> float | None:
        """From the whole set, because any two graded targets in a fold look like two classes."""
        return decision_threshold(self.patterns.targets)

    @cached_property
    def _fold_numbers(self) -> Indices:
        return fold_numbers(self.patterns, self.folds, self.seed)

    def sets(self, fold: int) -> Sets:
        whole = Sets(self.patterns, self.validation)
        return fold_sets(whole, self._fold_numbers, fold) if self.folds else whole

    def wiring(self, setup: Setup) -> Network:
        """The network for this setup, before its weights are drawn."""
        network = self.network
        if setup.hidden is not None:
            network = with_hidden_layers(network, setup.hidden)
        if setup.activation:
            network = with_hidden_activation(network, setup.activation)
        network = replace(network, learning_function=setup.rule, coding=None)
        return with_textbook_outputs(network, self.patterns) if self.protocol else network

    def is_about(self, network: Network, sets: list[PatternSet]) -> bool:
        """Whether it has tried this network, whatever its weights, on one of these sets."""

        def is_alike(one: Network, other: Network) -> bool:
            functions = ([unit.functions for unit in each.units] for each in (one, other))
            return one.has_links_of(other) and next(functions) == next(functions)

        own = self.patterns.inputs
        if not any(s.inputs.shape == own.shape and np.allclose(s.inputs, own) for s in sets):
            return False
        shapes = {(setup.hidden, setup.activation): setup for _, setup in self.combinations}
        tried = itertools.chain([self.network], map(self.wiring, shapes.values()))
        # A rule that grows or prunes starts every run from a network other than the given one.
        return any(is_alike(network, each) for each in tried) or (
            bool(rule_named(self.setup.rule).procedure)
            and network.learning_function == self.setup.rule
        )

    def start(self, key: RunKey) -> Network:
        setup = self.combinations[key.combination].setup
        wiring, patterns = self.wiring(setup), self.sets(key.fold).training
        drawn = setup.config(key.seed).with_new_weights(wiring, patterns)
        method = start_for(wiring, setup.init_method, bool(setup.init_limits))
        is_textbook = self.protocol and method.name == "Randomize_Weights"
        return with_biases_as_thresholds(drawn) if is_textbook else drawn
