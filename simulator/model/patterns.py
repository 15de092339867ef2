"""A pattern set: everything that a .pat file can hold."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.coding import Coding
from simulator.model.picture_shape import PictureShape
from simulator.properties import cached_property

_VALUES_AT_ONCE = 100_000


def levels(values: Floats) -> tuple[float, float]:
    """The values that stand for off and on in these inputs or targets."""
    low, high = (float(values.min()), float(values.max())) if values.size else (0.0, 0.0)
    return (low, high) if low < high else (min(low, 0.0), max(high, 1.0))


class InputSummary(NamedTuple):
    """Of each input, over the patterns."""

    lowest: Floats
    highest: Floats
    means: Floats


class VariableValues(NamedTuple):
    """Inputs or targets whose size differs from pattern to pattern, such as images."""

    largest: tuple[int, ...]
    arrays: tuple[Floats, ...]  # One per pattern, shaped (size, [size,] units).


class Remap(NamedTuple):
    """A function that SNNS applies to the targets before it uses them."""

    function: str
    parameters: tuple[float, ...] = ()


@dataclass(frozen=True, eq=False)
class PatternSet:
    """The per-pattern and per-column tuples are either complete or empty."""

    inputs: Floats  # A row per pattern.
    targets: Floats  # A row per pattern, with no columns if there are no targets.
    names: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # Further comments on each pattern.
    classes: tuple[str, ...] = ()
    column_names: tuple[str, ...] = ()  # Inputs, then targets.
    class_distribution: tuple[int, ...] = ()  # Per class, in byte order of the class names.
    remap: Remap | None = None
    # Where one of these is set, the matching matrix above gives only the counts.
    variable_inputs: VariableValues | None = None
    variable_targets: VariableValues | None = None
    # For each variable dimension: input size, input step, output size and output step.
    subpatterns: tuple[int, ...] = ()
    origins: Indices | None = None  # Of presented patterns: each one's row and window in the file.
    comments: tuple[str, ...] = ()
    coding: Coding | None = None  # How an imported table became these numbers.
    gaps: Flags | None = None  # Which inputs were missing in that table, and were filled in.
    picture: PictureShape | None = None  # If each row of inputs is a picture.

    def __len__(self) -> int:
        return len(self.inputs)

    @property
    def input_count(self) -> int:
        return self.inputs.shape[1]

    @property
    def output_count(self) -> int:
        return self.targets.shape[1]

    @property
    def dimensions(self) -> int:
        """How many sizes vary from pattern to pattern."""
        sides = self.variable_inputs, self.variable_targets
        return max(len(side.largest) if side else 0 for side in sides)

    def input_summary(self) -> InputSummary:
        """Many pictures ask, so it is kept. There must be a pattern."""
        return self._input_summary

    @cached_property
    def _input_summary(self) -> InputSummary:
        with np.errstate(all="ignore"):
            return InputSummary(*(find(self.inputs, axis=0) for find in (np.min, np.max, np.mean)))

    @property
    def input_levels(self) -> tuple[float, float]:
        """The inputs' off and on."""
        return levels(np.array(self.input_summary()[:2]) if self.inputs.size else self.inputs)

    @cached_property
    def target_levels(self) -> tuple[float, float]:
        """The targets' off and on. The coding knows both even if this set has only one class."""
        known = self.coding and self.coding.target_levels
        fits = known and np.isin(self.targets[:1000].round(9), known).all()
        return known if known and fits else levels(self.targets)

    @cached_property
    def error_of_the_mean(self) -> float:
        """The SSE of always answering the targets' mean, which is to have learnt nothing."""
        mean = self.targets.mean(axis=0)
        blocks = np.array_split(self.targets, 1 + self.targets.size // _VALUES_AT_ONCE)
        return sum(float(((block - mean) ** 2).sum()) for block in blocks)

    @cached_property
    def _has_windows(self) -> bool:
        return self.origins is not None and bool(self.origins[:, 1].any())

    def column_name(self, column: int) -> str:
        if self.column_names and self.column_names[column]:
            return self.column_names[column]
        return (
            f"x{column + 1}" if column < self.input_count else f"t{column - self.input_count + 1}"
        )

    def label(self, pattern: int) -> str:
        row, window = (pattern, 0) if self.origins is None else self.origins[pattern]
        name = (self.names and self.names[pattern]) or str(row + 1)
        return f"{name}.{window + 1}" if self._has_windows else name


@dataclass(frozen=True, eq=False)
class Results:
    """A network's answers to a pattern set: what a .res file holds."""

    input_count: int
    outputs: Floats
    inputs: Floats | None = None
    targets: Floats | None = None
    origins: Indices | None = None  # As in a pattern set.
