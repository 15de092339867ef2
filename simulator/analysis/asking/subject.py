"""A network and a pattern set, to be asked questions in the user's own terms."""

import numpy as np

from simulator.analysis.asking.columns import InputColumn, patches, picture_in, table_columns
from simulator.analysis.metrics.assessment import target_names
from simulator.analysis.metrics.class_labels import ClassLabels, class_labels
from simulator.analysis.metrics.classes import one_of_n, targets_for
from simulator.errors import UserError
from simulator.i18n import tr
from simulator.kernel.graph.checks import pattern_problems
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.problems import refuse
from simulator.kernel.graph.propagation import activity
from simulator.kernel.graph.targets import is_one_of_n
from simulator.kernel.graph.updates import update_of
from simulator.model.arrays import Floats, Indices
from simulator.model.derived import with_derived_values
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.model.presenting import as_presented
from simulator.properties import cached_property

_FEWEST_ROWS, _USUAL_WORK = 100, 1e10  # The work is in multiplications.
_WORK_PER_STEP = 100_000  # Of a network that takes its patterns one by one.


class Subject:
    """It needs nothing but the network's answers, and so serves every family that has outputs."""

    def __init__(self, network: Network, patterns: PatternSet, layout: Layout | None = None):
        refuse(pattern_problems(network, patterns))
        self.network, self._layout, self.update = network, layout, update_of(network)
        self.patterns = patterns = as_presented(patterns, network)
        if not (self.update.has_outputs and self.update.needs_targets and len(network.outputs)):
            raise UserError(tr("This needs a network that learns targets."))
        if not patterns.output_count:
            raise UserError(tr("This needs patterns with targets."))
        self.picture = picture_in(network, patterns)

    @cached_property
    def layout(self) -> Layout:
        return self._layout or Layout(self.network)

    @cached_property
    def _vector(self) -> Floats:
        return self.layout.vector(self.network)

    @cached_property
    def columns(self) -> list[InputColumn]:
        if self.picture:
            return patches(self.picture, self.patterns)
        return table_columns(self.network, self.patterns)

    @cached_property
    def labels(self) -> ClassLabels | None:
        return class_labels(self.patterns, self.network)

    @property
    def threshold(self) -> float | None:
        """Between off and on, if the outputs have those."""
        return None if self.labels is None or self.has_class_numbers else sum(self.levels) / 2

    @property
    def has_class_numbers(self) -> bool:
        """Whether its one output gives the number of a class."""
        return self.labels is not None and self.labels.numbers is not None

    @cached_property
    def classes(self) -> dict[str, Floats]:
        """The targets of each class. There are none if the outputs are amounts, or bits."""
        patterns, labels = self.patterns, self.labels
        if labels is None:
            return {}
        if labels.numbers is not None:
            return dict(zip(labels.names, labels.numbers[:, None], strict=True))
        if patterns.output_count > 1 and not is_one_of_n(patterns.targets, sum(labels.levels) / 2):
            return {}
        return {name: targets_for(patterns, at) for at, name in enumerate(labels.names)}

    def class_shares(self, outputs: Floats) -> Floats:
        """A column for each class, which is 0 for off and 1 for on, whatever the targets are."""
        if self.has_class_numbers:
            return one_of_n(outputs, np.concatenate(list(self.classes.values())))
        off, on = self.levels
        shares = (outputs - off) / (on - off)
        return np.hstack([1 - shares, shares]) if shares.shape[1] == 1 else shares

    @cached_property
    def levels(self) -> tuple[float, float]:
        """The targets' off and on."""
        return self.patterns.target_levels

    @cached_property
    def output_names(self) -> list[str]:
        return target_names(self.patterns, self.network)

    @property
    def choices(self) -> list[str]:
        """What a question can be about: the classes, or else the outputs."""
        return list(self.classes) or self.output_names

    @cached_property
    def output_scales(self) -> tuple[Floats, Floats]:
        """The user's value is the output · scale + offset."""
        coding, count = self.patterns.coding, self.patterns.output_count
        if not coding or coding.output_count != count:
            return np.ones(count), np.zeros(count)
        scales, offsets = coding.unit_scales()
        return scales[-count:], offsets[-count:]

    def in_own_units(self, outputs: Floats) -> Floats:
        scales, offsets = self.output_scales
        return outputs * scales + offsets

    def completed(self, inputs: Floats) -> Floats:
        """With the inputs that are derived from others brought up to date."""
        return with_derived_values(inputs, self.patterns.coding)

    @ignoring_overflow
    def outputs(self, inputs: Floats) -> Floats:
        layout = self.layout
        found = activity(layout, self._vector, self.completed(inputs), layout.outputs).output
        if not abs(found).max() < 1e100:
            raise UserError(tr("The outputs are not finite. The weights or inputs are too large."))
        return found

    @property
    def row_work(self) -> int:
        is_stepwise = self.layout.remembers or not self.update.is_one_pass
        return self.layout.pattern_work + _WORK_PER_STEP * is_stepwise

    def affordable_rows(self, passes: int, most: int) -> int:
        """How many can be answered so many times in a few seconds. No clock decides that."""
        rows = int(np.clip(_USUAL_WORK / (passes * self.row_work), _FEWEST_ROWS, most))
        return min(rows, len(self.patterns))

    def sample(self, count: int, seed: int) -> Indices:
        """A network with a memory gets an unbroken stretch."""
        total = len(self.patterns)
        if count >= total or self.layout.remembers:
            return np.arange(min(count, total))
        return np.sort(np.random.default_rng([seed, 0]).choice(total, count, replace=False))
