"""What a Kohonen map has made of a pattern set, unit by unit."""

from dataclasses import dataclass

import numpy as np

from simulator.analysis.metrics.classes import class_names, class_threshold, classes_of
from simulator.analysis.metrics.scores import Evaluation
from simulator.kernel.families.kohonen.grid import Grid, grid_of
from simulator.kernel.graph.layout import Layout
from simulator.model.arrays import Floats, Indices
from simulator.properties import cached_property


@dataclass(frozen=True, eq=False)
class MapSurvey:
    layout: Layout
    vector: Floats
    evaluation: Evaluation

    @property
    def grid(self) -> Grid:
        return grid_of(self.layout)

    @property
    def components(self) -> Floats:
        """A row per input, and a column per unit."""
        return self.layout.layers[0].split(self.vector)[1]

    @cached_property
    def winners(self) -> Indices:
        """The nearest unit of each pattern."""
        return self.evaluation.hidden.argmin(axis=1)

    @cached_property
    def hits(self) -> Indices:
        return np.bincount(self.winners, minlength=len(self.layout.hidden))

    @cached_property
    def u_matrix(self) -> Floats:
        """Each unit's mean distance to its neighbours. It is high between clusters."""
        pairs, count = self.grid.neighbours, len(self.layout.hidden)
        gaps = np.linalg.norm(np.diff(self.components.T[pairs], axis=1)[:, 0], axis=1)
        totals = np.bincount(pairs.ravel(), np.repeat(gaps, 2), count)
        return totals / np.bincount(pairs.ravel(), minlength=count).clip(min=1)

    @cached_property
    def labels(self) -> tuple[list[str], Indices]:
        """The classes' names, and the commonest class at each unit, or −1 where none fell.

        Classes come from the targets, or else from the patterns' names.
        """
        patterns = self.evaluation.patterns
        if (threshold := class_threshold(patterns)) is not None:
            names, classes = class_names(patterns, None), classes_of(patterns.targets, threshold)
        elif any(patterns.names):
            found, classes = np.unique(patterns.names, return_inverse=True)
            names = found.tolist()
        else:
            return [], np.full(len(self.hits), -1)
        commonest = np.full(len(self.hits), -1)
        for unit in np.flatnonzero(self.hits):
            commonest[unit] = np.bincount(classes[self.winners == unit]).argmax()
        return names, commonest
