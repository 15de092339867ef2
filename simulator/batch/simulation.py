"""The network that a script works on, and the training run that lasts from call to call."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from simulator.analysis.metrics.scores import Evaluation, evaluate
from simulator.batch.console import Console
from simulator.batch.epochs import Epochs
from simulator.batch.loaded_patterns import LoadedPatterns
from simulator.errors import UserError
from simulator.i18n import tr
from simulator.kernel.graph.checks import has_error, pattern_problems
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.parameters import Wanted
from simulator.kernel.graph.problems import refuse
from simulator.kernel.graph.propagation import activity, sum_squared_error
from simulator.kernel.graph.updates import as_learnt
from simulator.kernel.training.initialise import is_blank
from simulator.kernel.training.learning_state import LearningState
from simulator.kernel.training.rule import Plan, Rule, Schedule
from simulator.kernel.training.rules import RULES, rule_named
from simulator.kernel.training.shuffling import PatternOrder
from simulator.kernel.training.start import TrainingConfig
from simulator.kernel.training.suiting.reach import reach_warnings
from simulator.kernel.training.trainer import Trainer, loop_for
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.model.presenting import as_presented

_FIRST_LEARNING_PARAMETER = 0.2  # What batchman takes if none is given.


class Seeds:
    """The first draw of each kind uses the seed itself, and so agrees with `snnslab train`."""

    def __init__(self, seed: int) -> None:
        self._seed, self._draws = seed % 2**64, Counter[str]()

    def next(self, purpose: str) -> int:
        self._draws[purpose] += 1
        later = np.random.SeedSequence([self._seed, self._draws[purpose]])
        return self._seed if self._draws[purpose] == 1 else int(later.generate_state(1)[0])


class Simulation:
    """After changing any of the public settings, or the loaded patterns, call `changed`."""

    def __init__(self, console: Console, seed: int) -> None:
        self.console, self.loaded_patterns, self.seeds = console, LoadedPatterns(), Seeds(seed)
        self.rule_name = ""
        self.learning_parameters: Sequence[float] = ()
        self.update_parameters: tuple[float, ...] = ()
        self.shuffles_patterns = self.shuffles_subpatterns = False
        self._network: Network | None = None
        self._layout: Layout | None = None
        self._named_settings: dict[str, Wanted] = {}
        self._activations: Floats | None = None  # Where a net with a memory was left.
        self._epochs: Epochs | None = None
        self._trained_with: tuple[object, ...] = ()
        self._found_to_fit: tuple[object, ...] = ()
        self._ordered_by: Seeds | None = None
        self._is_prepared = self._has_trained = False
        self._test_loop = lru_cache(maxsize=4)(loop_for)
        # Of the latest epoch or test.
        self.pattern_count = self.output_count = 0
        self._reports_error = True

    def changed(self) -> None:
        self._is_prepared = False

    @property
    def has_network(self) -> bool:
        return self._network is not None

    @property
    def network(self) -> Network:
        if self._network is None:
            raise UserError(tr("There is no network yet. Call loadNet first."))
        if self._has_trained and self._epochs:
            trainer, self._has_trained = self._epochs.settled(), False
            self._network, self._layout = trainer.network, trainer.layout
            self._activations = trainer.state.activations if trainer.layout.remembers else None
        network, parameters = self._network, self.update_parameters
        if network.learning_function != self.rule_name:
            network = replace(network, learning_function=self.rule_name)
        if parameters and parameters != network.recall.parameters:
            network = replace(network, recall=network.recall._replace(parameters=parameters))
        self._network = network
        return network

    @property
    def layout(self) -> Layout:
        """For learning and testing, which ignore some update functions."""
        network = self.network
        self._layout = (self._layout or Layout(as_learnt(network))).recalling(network.recall)
        return self._layout

    @property
    def network_as_left(self) -> Network:
        """With the activations that the last pattern left, where they matter to the next."""
        network = self.network
        left = self._activations
        return network if left is None else replace(network, activations=left)

    @property
    def presented(self) -> PatternSet:
        network, patterns = self.network, self.loaded_patterns.patterns
        refuse(pattern_problems(network, patterns))
        return as_presented(patterns, network)

    def start_from(self, network: Network) -> None:
        """Momentum, step sizes and the like are forgotten."""
        self._network, self._layout, self._activations, self._epochs = network, None, None, None
        self._is_prepared = self._has_trained = False

    def use_update(self, name: str) -> None:
        network, activations = self.network, self._activations
        if name != network.update_function:
            recall = network.recall._replace(parameters=())
            self.start_from(replace(network, update_function=name, recall=recall))
            self._activations = activations

    def change_weights(self, weights: Floats) -> None:
        """The rule keeps what it remembers."""
        self._network = replace(self.network, weights=weights)
        if self._epochs:
            trainer = self._epochs.settled()
            trainer.wiring = replace(trainer.wiring, weights=weights)
            trainer.state.vector = trainer.layout.vector(self._network)
            trainer.use(trainer.rule, trainer.settings)

    def reset_activations(self) -> None:
        resting, self._activations = self.network.activations, None
        if self._epochs:
            self._epochs.settled().state.activations = resting.copy()

    def settings_of(self, rule: Rule) -> dict[str, float]:
        listed = self.learning_parameters[: len(rule.parameters)] or None
        if not listed and rule.in_snns and (rule.step or not rule.has_own_loop):
            listed = [_FIRST_LEARNING_PARAMETER]
        header = self._network.header if self._network else {}
        in_file = {p.name: header[p.header] for p in rule.parameters if p.header in header}
        return rule.settings(listed, {**in_file, **self._named_settings.get(rule.name, {})})

    def name_settings(self, rule: Rule, named: Wanted) -> None:
        """Those that batchman sets by a call of their own, and not in the list of numbers."""
        rule.settings(named=named)
        self._named_settings[rule.name] = named
        self.changed()

    def train_epoch(self, other_rule: Rule | None = None) -> float:
        if not self._is_prepared or other_rule:
            self._prepare(other_rule)
        assert self._epochs
        self._has_trained = True
        error = self._epochs.next_error()
        return error if self._reports_error else 0.0

    def _prepare(self, other_rule: Rule | None) -> None:
        wiring = self._network or self.network  # Old weights will do, and cost nothing.
        rule, patterns = other_rule or rule_named(self.rule_name), self.loaded_patterns.patterns
        shuffle = self.shuffles_patterns or bool(self.shuffles_subpatterns and patterns.dimensions)
        wanted = rule, self.settings_of(rule), patterns, shuffle, self.seeds
        if not self._epochs or wanted != self._trained_with:
            trainer = self._trainer_for(rule, self.settings_of(rule), shuffle)
            self._epochs, self._trained_with = Epochs(trainer), wanted
            self._reports_error = not trainer.layout.update.error.column
        self.pattern_count = len(as_presented(patterns, wiring))
        self.output_count, self._is_prepared = len(wiring.outputs), not other_rule

    def _trainer_for(self, rule: Rule, settings: dict[str, float], shuffle: bool) -> Trainer:
        network, patterns = self.network, self.presented
        earlier = self._epochs and self._epochs.settled()
        seed = earlier.order.seed if earlier and self._ordered_by is self.seeds else None
        seed, self._ordered_by = self.seeds.next("order") if seed is None else seed, self.seeds
        if earlier and earlier.patterns is patterns:
            if (rule, settings) != (earlier.rule, earlier.settings):
                earlier.use(rule, settings)
            if (seed, shuffle) != (earlier.order.seed, earlier.order.shuffle):
                earlier.order = PatternOrder(len(patterns), seed, shuffle)
            return earlier
        config = TrainingConfig(settings, seed=seed, shuffle=shuffle)
        trainer = config.trainer(replace(network, learning_function=rule.name), patterns)
        for warning in reach_warnings(network, patterns):
            self.console.warn(warning)
        if earlier:
            trainer.epoch = earlier.epoch
            if earlier.rule is rule:  # As in SNNS, momentum outlasts a change of patterns.
                trainer.state = earlier.state
        elif rule.needs_a_start and is_blank(network):
            self.console.warn(tr("All weights are zero, which cannot learn. Call initNet first."))
        return trainer

    def _test_patterns(self) -> PatternSet:
        network, pair = self.network, (self.layout, self.loaded_patterns.patterns)
        if pair != self._found_to_fit:  # Checking takes longer than testing a small network.
            if not has_error(network, self.presented):
                raise UserError(tr("Scores need patterns with targets."))
            self._found_to_fit, self.output_count = pair, len(network.outputs)
        patterns = as_presented(pair[1], network)
        self.pattern_count = len(patterns)
        self.changed()
        return patterns

    def exact_error(self) -> float:
        patterns, layout = self._test_patterns(), self.layout
        return sum_squared_error(layout, layout.vector(self.network), patterns)

    def test(self) -> float:
        """The error as the learning rule counts it, with its tolerance and teacher forcing."""
        network, layout, patterns = self.network, self.layout, self._test_patterns()
        rule, vector = RULES.get(self.rule_name), layout.vector(network)
        if not (rule and rule.step and rule.follows_gradient):
            return sum_squared_error(layout, vector, patterns)
        trainer = self._epochs and self._epochs.settled()
        in_use = bool(trainer and trainer.rule is rule)
        if not in_use and any(rule.misfits(network)):
            return sum_squared_error(layout, vector, patterns)
        # Compiling pays only if training has done so already.
        compiled = bool(in_use and trainer and trainer.is_compiled)
        loop = self._test_loop(layout, patterns, rule.learner, compiled)
        measuring = replace(rule, step=None, schedule=Schedule.EPOCH)
        plan = Plan.of(measuring, self.settings_of(rule), len(patterns), seed=0)
        state = LearningState.starting_at(vector, layout.resting)
        if trainer and in_use and layout.remembers:  # A sequence goes on from the last epoch.
            state = trainer.state.copy()
        error = loop.learn(state, plan, np.arange(len(patterns))).sum()
        self._activations = state.activations if layout.remembers else None
        return float(error)

    def answer(self, patterns: PatternSet) -> Evaluation:
        """A net with a memory goes on from where it was left."""
        network, layout = self.network_as_left, self.layout
        if layout.remembers or as_learnt(network) is not network:
            layout = Layout(network)
        if layout.remembers:
            everything = np.arange(layout.unit_count)
            signals = activity(layout, layout.vector(network), patterns.inputs, everything)
            self._activations = signals.activation[-1].copy()
        return evaluate(network, patterns, layout)
