"""How well a network answers a pattern set."""

from dataclasses import dataclass, replace

import numpy as np

from simulator.analysis.metrics.classes import row_keys
from simulator.errors import UserError
from simulator.i18n import decimal, tr, trn
from simulator.kernel.graph.checks import has_error, pattern_problems
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.graph.error_measures import WRONG_PATTERNS, ErrorMeasure
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.problems import refuse
from simulator.kernel.graph.propagation import activations_and_answers, activity
from simulator.kernel.graph.targets import threshold_of
from simulator.kernel.graph.units.unit_functions import has_softmax
from simulator.kernel.graph.updates import (
    DECIDED,
    NO_CATEGORY,
    TOPOLOGICAL_ORDER,
    Update,
    update_of,
)
from simulator.kernel.graph.verdicts import EVERY_OUTPUT, WINNER_TAKES_ALL, Verdict
from simulator.kernel.losses import CROSS_ENTROPY
from simulator.kernel.training.options.loss_choice import are_probabilities
from simulator.kernel.training.rules import RULES
from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.network import Network
from simulator.model.patterns import PatternSet, Results
from simulator.model.presenting import as_presented
from simulator.properties import cached_property

# Codes are for reading by eye, so they are reported for small problems only.
MAX_CODE_UNITS, MAX_CODE_PATTERNS = 8, 64
_MOST_LOOKED_UP = 5_000_000  # Hidden activations, where the outputs can be found without them.


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Each array has a row per pattern."""

    patterns: PatternSet
    hidden: Floats  # Activations. It has no columns where they would be far too many.
    outputs: Floats
    threshold: float | None  # Between an off and an on target; None if the targets are graded.
    update: Update = TOPOLOGICAL_ORDER
    categories: Indices | None = None  # Of an ART net.
    losses: Floats | None = None  # Without outputs: what the answer loses of each pattern.
    by_votes: bool = False  # The highest output is the answer, however high the others are.
    by_softmax: bool = False
    topographic_error: float | None = None  # Of a map, as a share of the patterns.

    @property
    def answers(self) -> Floats:
        return self.outputs if self.update.has_outputs else self.hidden

    @cached_property
    @ignoring_overflow
    def squared_errors(self) -> Floats | None:
        patterns = self.patterns
        if not patterns.output_count and self.update.has_outputs:
            return None
        if self.losses is not None:
            return self.losses
        return self.update.error.of(patterns.inputs, patterns.targets, self.answers)

    @property
    def sse(self) -> float | None:
        """Σ (target − output)², without the textbook's ½, as SNNS reports it."""
        return None if self.squared_errors is None else float(self.squared_errors.sum())

    @property
    def cross_entropy(self) -> float | None:
        """Summed over the patterns, where both outputs and targets are probabilities."""
        if not (self.by_softmax and are_probabilities(self.patterns.targets)):
            return None
        return float(CROSS_ENTROPY.value(self.patterns.targets, self.outputs).sum())

    @cached_property
    def right(self) -> Flags | None:
        """Whether each pattern gets its own class, by winner takes all. This is the accuracy."""
        return self._judged_by(WINNER_TAKES_ALL)

    @cached_property
    def correct(self) -> Flags | None:
        """The strict count. Votes are not meant to come near the targets, so they are spared it."""
        return self._judged_by(WINNER_TAKES_ALL if self.by_votes else EVERY_OUTPUT)

    def _judged_by(self, verdict: Verdict) -> Flags | None:
        """None unless the targets are classes."""
        if self.update.error is WRONG_PATTERNS and self.squared_errors is not None:
            return np.asarray(self.squared_errors == 0)
        if self.threshold is None or not self.update.has_outputs:
            return None
        return verdict.right(self.patterns, self.outputs)

    @property
    def has_codes(self) -> bool:
        few = 0 < self.hidden.shape[1] <= MAX_CODE_UNITS and len(self.hidden) <= MAX_CODE_PATTERNS
        graded = self.patterns.output_count and self.threshold is None
        return few and not graded and self.update.has_codes

    @cached_property
    def code_range(self) -> tuple[float, float]:
        """The values that stand for the bits 0 and 1."""
        return (-1.0 if (self.hidden < 0).any() else 0.0), 1.0

    @cached_property
    def codes(self) -> Flags:
        """The hidden activations, rounded to bits."""
        return self.hidden > np.mean(self.code_range)

    @property
    def distinct_codes(self) -> int:
        if self.categories is not None:
            return len(set(self.categories.tolist()) - {NO_CATEGORY})
        return len(set(row_keys(self.codes).tolist())) if self.codes.size else len(self.codes[:1])

    @cached_property
    def collisions(self) -> list[Indices]:
        """For each pattern, the others that share its code although they need another answer."""
        codes, targets = self.codes, self.patterns.targets
        same_code = (codes[:, None] == codes).all(axis=2)
        other_answer = (targets[:, None] != targets).any(axis=2)
        return [np.flatnonzero(row) for row in same_code & other_answer]

    def results(self) -> Results:
        if not (np.isfinite(self.outputs).all() and np.isfinite(self.sse or 0)):
            raise UserError(tr("The outputs are not finite. The weights or inputs are too large."))
        patterns = self.patterns
        targets = patterns.targets if patterns.output_count and self.update.has_outputs else None
        return Results(patterns.input_count, self.answers, None, targets, patterns.origins)

    def summary(self) -> list[str]:
        """The headline figures, such as "SSE 0.09" and "8/8 correct"."""
        parts = []
        if self.sse is not None:
            parts.append(tr(self.update.error.figure).format(sse=brief(self.sse)))
        if self.topographic_error is not None:
            parts.append(tr("topographic error {share:.1%}").format(share=self.topographic_error))
        if self.categories is not None:
            count, left = self.distinct_codes, int((self.categories == NO_CATEGORY).sum())
            parts.append(trn("{count} category", "{count} categories", count).format(count=count))
            parts += [tr("{count} without a category").format(count=left)] * bool(left)
        if self.right is not None:
            text = tr("{correct}/{total} correct")
            parts.append(text.format(correct=self.right.sum(), total=len(self.right)))
        if self.has_codes:
            count = self.distinct_codes
            text = trn("{count} distinct code", "{count} distinct codes", count)
            parts.append(text.format(count=count))
        return parts


def judging_error(network: Network) -> ErrorMeasure:
    """The one by which networks of this kind are compared."""
    rule = RULES.get(network.learning_function)
    return WRONG_PATTERNS if rule and rule.counts_votes else update_of(network).error


def undecided(network: Network, inputs: Floats) -> Indices:
    """DECIDED for each row of presented inputs, unless the network abstains there."""
    if not (update := update_of(network)).abstains:
        return np.full(len(inputs), DECIDED)
    layout = Layout(network)
    return update.undecided(layout, layout.vector(network), inputs)


def brief(value: float) -> str:
    """A number with about three significant digits."""
    return decimal(value, ".0f" if 100 <= abs(value) < 1e6 else "z.3g")


def evaluate(network: Network, patterns: PatternSet, layout: Layout | None = None) -> Evaluation:
    """Present every pattern. Pass the network's layout if it is at hand."""
    layout = layout or Layout(network)
    refuse(pattern_problems(network, patterns))
    patterns = as_presented(patterns, network)
    if len(layout.outputs) not in (0, patterns.output_count) and has_error(network, patterns):
        # A memory's task is to give back its inputs.
        patterns = replace(patterns, targets=patterns.inputs, column_names=(), coding=None)
    vector, threshold = layout.vector(network), threshold_of(patterns)
    if (update := layout.update).has_categories:
        units = update.scored_units(layout)
        sent = activity(layout, vector, patterns.inputs, units).output
        found = update.categories(layout, vector, sent)
        lost = update.errors(layout, vector, patterns.inputs, patterns.targets, sent)
        answers = sent[:, np.searchsorted(units, layout.answering)]
        return Evaluation(patterns, answers, sent[:, :0], threshold, update, found, lost)
    is_spared = update.quick_work(layout) and len(patterns) * len(layout.hidden) > _MOST_LOOKED_UP
    inner = layout.hidden[:0] if is_spared else layout.hidden
    hidden, outputs = activations_and_answers(layout, vector, patterns.inputs, inner)
    rule = RULES.get(network.learning_function)
    by_votes, lost_by_hidden = bool(rule and rule.counts_votes), None
    if not update.has_outputs:  # What its answers lose of a pattern may depend on the weights.
        lost_by_hidden = update.errors(layout, vector, patterns.inputs, patterns.targets, hidden)
    return Evaluation(
        patterns,
        hidden,
        outputs,
        threshold,
        layout.update,
        losses=lost_by_hidden,
        by_votes=by_votes,
        by_softmax=has_softmax(network),
        topographic_error=layout.update.topographic_error(layout, hidden),
    )
