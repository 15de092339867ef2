"""What the network makes of the shown patterns, worked out only when a view asks for it."""

import copy
from dataclasses import replace
from operator import attrgetter

import numpy as np

from simulator.analysis.metrics.scores import Evaluation, evaluate
from simulator.kernel.graph.checks import network_problems, pattern_problems
from simulator.kernel.graph.error_measures import WRONG_PATTERNS
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.problems import Problem
from simulator.kernel.graph.propagation import forward
from simulator.kernel.graph.targets import threshold_of
from simulator.kernel.graph.updates import update_of
from simulator.kernel.layers import Signals
from simulator.kernel.training.suiting.reach import wiring_warnings
from simulator.model.arrays import Floats
from simulator.model.network import Network, Role
from simulator.model.patterns import PatternSet
from simulator.model.wiring.grid import picture_of
from simulator.properties import cached_property

_QUICK_WORK = 5e7  # Multiplications that fit into a frame.
_WORK_PER_STEP = 200_000  # What it costs to present a pattern by itself.
_WORK_PER_SEARCH = 600_000
_ROWS_PER_PAGE = 64
_ROWS_PER_SLOW_PAGE, _SLOW_WORK = 16, 1e5  # While training, a page is redone for every frame.

_computing_traits = attrgetter(
    "role",
    "activation_function",
    "output_function",
    "steepness",
    "frozen",
    "sites",
    "time_delay",
    "stretch",
    "class_tag",
)


def same_wiring(one: Network, other: Network) -> bool:
    """Whether they differ at most in weights, and in what the kernel ignores, such as names."""
    if one.links is not other.links or one.update_function != other.update_function:
        return False
    if one.stack != other.stack:
        return False
    if one.units is not other.units and (
        list(map(_computing_traits, one.units)) != list(map(_computing_traits, other.units))
    ):
        return False
    if one.units is not other.units and update_of(one).has_a_grid:  # Its grid is part of it.
        before, after = (picture_of(each, each.hidden) for each in (one, other))
        if before.columns != after.columns or not np.array_equal(before.cells, after.cells):
            return False
    differing = np.flatnonzero(one.activations != other.activations)
    return all(one.units[unit].role is Role.INPUT for unit in differing)


class Answers:
    """Immutable, apart from its caches. `updated` keeps whatever a change leaves valid."""

    def __init__(self, network: Network, patterns: PatternSet | None) -> None:
        self.network = network
        self.problems: list[Problem] = list(network_problems(network)) if network.units else []
        self.layout = Layout(network) if network.units and not self.problems else None
        self.warnings = list(wiring_warnings(network)) if self.layout else []
        self._pages: dict[int, Evaluation] = {}
        self._take_patterns(patterns)

    def _take_patterns(self, patterns: PatternSet | None) -> None:
        self.patterns = patterns
        if self.layout:
            self.problems = [] if patterns is None else [*pattern_problems(self.network, patterns)]
        self.available = bool(self.layout and patterns and not self.problems)
        self.threshold = threshold_of(patterns) if patterns else None

    def updated(self, network: Network, patterns: PatternSet | None) -> "Answers":
        if network is self.network and patterns is self.patterns:
            return self
        if not (self.layout and same_wiring(network, self.network)):
            return Answers(network, patterns)
        answers = copy.copy(self)
        answers.network, answers._pages = network, {}
        answers.layout = self.layout.recalling(network.recall)
        for cached in ("vector", "evaluation"):
            vars(answers).pop(cached, None)
        if patterns is not self.patterns:
            # Views begin afresh when they meet another layout, as they must with other patterns.
            answers.layout = copy.copy(answers.layout)
            answers._take_patterns(patterns)
        return answers

    @property
    def has_targets(self) -> bool:
        """Whether there are outputs, and targets to compare them with."""
        targets = self.available and self.patterns and self.patterns.output_count
        return bool(targets) and targets == len(self.network.outputs)

    @property
    def has_verdicts(self) -> bool:
        """Whether a pattern is right or wrong, and does not just have an error."""
        return self.threshold is not None or update_of(self.network).error is WRONG_PATTERNS

    @property
    def is_function(self) -> bool:
        """Whether it maps the present input, and nothing else, to outputs."""
        update = update_of(self.network)
        return bool(self.layout) and update.needs_targets and not update.follows_sequences

    @cached_property
    def vector(self) -> Floats:
        assert self.layout
        return self.layout.vector(self.network)

    @property
    def quick(self) -> bool:
        """Whether `evaluation` takes so little time that a view may wait for it."""
        assert self.layout and self.patterns
        work = self.layout.pattern_work
        work += _WORK_PER_SEARCH * self.layout.update.has_categories
        work += _WORK_PER_STEP * (self.layout.remembers or not self.layout.update.is_one_pass)
        return len(self.patterns) <= _ROWS_PER_PAGE or len(self.patterns) * work < _QUICK_WORK

    @cached_property
    def evaluation(self) -> Evaluation:
        assert self.patterns
        return evaluate(self.network, self.patterns, self.layout)

    def around(self, row: int) -> tuple[Evaluation, int]:
        """An evaluation that covers this pattern, and the pattern's row in it."""
        assert self.layout and self.patterns
        if self.quick or self.layout.remembers:
            return self.evaluation, row
        size = _ROWS_PER_SLOW_PAGE if self.layout.pattern_work > _SLOW_WORK else _ROWS_PER_PAGE
        page, offset = divmod(row, size)
        if page not in self._pages:
            rows = slice(page * size, (page + 1) * size)
            part = PatternSet(self.patterns.inputs[rows], self.patterns.targets[rows])
            found = evaluate(self.network, part, self.layout)
            self._pages[page] = replace(found, threshold=self.threshold)
        return self._pages[page], offset

    def signals(self, row: int) -> Signals | None:
        """Every unit's signals for one pattern."""
        assert self.layout and self.patterns
        return self.signals_for(self.patterns.inputs[0 if self.layout.remembers else row : row + 1])

    def signals_for(self, inputs: Floats) -> Signals | None:
        """Every unit's signals after these rows of inputs."""
        if not self.layout:
            return None
        layout, units = self.layout, np.arange(self.layout.unit_count)
        quick = layout.remembers and layout.update.quick_activity(
            layout, self.vector, inputs, units
        )
        return Signals(*(rows[-1] for rows in quick or forward(layout, self.vector, inputs)))

    @property
    def has_codes(self) -> bool:
        may_have = self.available and update_of(self.network).has_codes  # That is known at once.
        return may_have and self.quick and self.evaluation.has_codes


def evaluation_of(answers: Answers) -> Evaluation:
    return answers.evaluation
