"""A network: everything that a .net file can hold.

Units are counted from 0 here, and from 1 in files and on screen.
"""

from dataclasses import dataclass, field, fields
from enum import Enum
from operator import attrgetter
from typing import NamedTuple, Self

import numpy as np

from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.coding import Coding
from simulator.model.stacks.layers import FUNCTIONS
from simulator.model.stacks.stack import Stack
from simulator.properties import cached_property

NO_SITE = -1


class Role(Enum):
    """What a unit is for. The values are SNNS's letters."""

    INPUT = "i"
    HIDDEN = "h"
    OUTPUT = "o"
    DUAL = "d"  # Input and output at once, as in a Hopfield net.
    SPECIAL = "s"  # In a feed-forward net, a constant.


class Position(NamedTuple):
    """A cell of the display grid; y grows downwards."""

    x: int = 0
    y: int = 0
    z: int = 0


@dataclass(frozen=True, slots=True)
class Unit:
    """What stays the same about a unit while the network learns."""

    role: Role = Role.HIDDEN
    position: Position = field(default_factory=Position)
    name: str = ""
    activation_function: str = "Act_Logistic"
    output_function: str = "Out_Identity"
    steepness: float = 1.0
    frozen: bool = False  # Learning leaves its bias and incoming weights alone.
    type_name: str = ""
    sites: tuple[str, ...] = ()
    subnet: int = 0
    display_layer: int = 1
    time_delay: tuple[int, ...] = ()  # SNNS's LLN, LUN, Toff, Soff and Ctype.
    # What a radial unit multiplies its offsets from the centre by, unless it is round: a factor
    # for each incoming link in the order of the sources, or else a square matrix, row by row.
    stretch: tuple[float, ...] = ()
    # What a lesson calls it in its other languages. Files do not keep these.
    aliases: tuple[str, ...] = field(default=(), compare=False)

    def placed_at(self, position: Position) -> "Unit":
        """Several times as quick as `replace`, and rules place thousands."""
        return Unit(self.role, position, *_after_position(self))

    @property
    def is_coupled(self) -> bool:
        """Whether it uses the weights of another unit, as in a time-delay net."""
        refers = self.time_delay[4:] == (1,) and self.time_delay[2] != 0
        return refers and self.activation_function.startswith("Act_TD_")

    @property
    def class_tag(self) -> str:
        """Of a name such as class+a+b or class-a, what follows "class". One rule goes by it."""
        return self.name[5:] if self.name.startswith(("class+", "class-")) else ""

    @property
    def functions(self) -> tuple[str, str, float]:
        """All that decides what it makes of its net input."""
        return self.activation_function, self.output_function, self.steepness


_after_position = attrgetter(*(each.name for each in fields(Unit)[2:]))


class UnitType(NamedTuple):
    """A named set of functions and sites that several units share."""

    activation_function: str
    output_function: str
    sites: tuple[str, ...] = ()


class UnitDefaults(NamedTuple):
    """What blank cells mean in a file's unit table."""

    unit: Unit = Unit()
    activation: float = 0.0
    bias: float = 0.0


class Recall(NamedTuple):
    """How often the update function runs, and with what parameters."""

    steps: int = 1
    parameters: tuple[float, ...] = ()


@dataclass(frozen=True, eq=False)
class Links:
    """The wiring, with one entry per link in each array."""

    sources: Indices
    targets: Indices
    sites: Indices  # Which of the target unit's sites the link ends on, or NO_SITE.
    windows: Floats  # TACOMA's two extra numbers per link, or NaN.

    @classmethod
    def between(cls, sources: Indices, targets: Indices) -> Self:
        """Ordinary links, from each source to the target at the same place."""
        count = len(sources)
        return cls(sources, targets, np.full(count, NO_SITE), np.broadcast_to(np.nan, (count, 2)))

    def __len__(self) -> int:
        return len(self.sources)

    def file_order(self) -> Indices:
        """By target, then by site, then by source. Editing leaves links in any order."""
        places = self.targets * np.int64(self.sites.max(initial=NO_SITE) + 2) + self.sites
        # One key that is mostly in order sorts many times as fast as three keys do.
        return np.argsort(places * (self.sources.max(initial=0) + 1) + self.sources, kind="stable")

    def take(self, chosen: Indices | Flags) -> "Links":
        sources = self.sources[chosen]
        if self.windows.strides[0]:
            windows = self.windows[chosen]
        else:  # As `between` makes them: one row stands for all.
            windows = np.broadcast_to(self.windows[:1], (len(sources), 2))
        return Links(sources, self.targets[chosen], self.sites[chosen], windows)


@dataclass(frozen=True, eq=False)
class Network:
    units: tuple[Unit, ...]
    links: Links
    weights: Floats  # One per link.
    biases: Floats  # One per unit.
    activations: Floats  # One per unit: the state before the first pattern.
    name: str = "network"
    learning_function: str = "Std_Backpropagation"
    update_function: str = "Topological_Order"
    site_functions: dict[str, str] = field(default_factory=dict)
    unit_types: dict[str, UnitType] = field(default_factory=dict)
    defaults: UnitDefaults = field(default_factory=UnitDefaults)
    translations: tuple[Position, ...] = ()  # How SNNS's 3D view shifts each z plane.
    header: dict[str, str] = field(default_factory=dict)  # Rarer header lines, by title.
    comments: tuple[str, ...] = ()
    coding: Coding | None = None  # How the data that it was trained on were scaled.
    recall: Recall = field(default_factory=Recall)
    # With a stack of layers, its units are only its inputs and its outputs, and it has no links.
    stack: Stack | None = None
    parameters: Floats = field(default_factory=lambda: np.zeros(0))  # Those of the stack.

    def with_role(self, *roles: Role) -> Indices:
        return np.array([at for at, unit in enumerate(self.units) if unit.role in roles], np.intp)

    @cached_property
    def inputs(self) -> Indices:
        """The units that take a pattern's input values, in order."""
        return self.with_role(Role.INPUT, Role.DUAL)

    @cached_property
    def hidden(self) -> Indices:
        return self.with_role(Role.HIDDEN)

    @cached_property
    def outputs(self) -> Indices:
        """The units that are compared with a pattern's targets, in order."""
        return self.with_role(Role.OUTPUT, Role.DUAL)

    @property
    def hidden_count(self) -> int:
        """With those inside a stack."""
        return self.stack.hidden_count if self.stack else len(self.hidden)

    @property
    def link_count(self) -> int:
        """For a stack, its weights without the biases. One that is shared counts once."""
        return self.stack.link_count if self.stack else len(self.links)

    @property
    def functions_used(self) -> list[str]:
        """The activation functions of the hidden units and then of the outputs, each once."""
        layers = self.stack.layers[:-1] if self.stack else ()
        inner = (FUNCTIONS[each.activation] for each in layers if each.activation != "linear")
        own = (self.units[at].activation_function for at in (*self.hidden, *self.outputs))
        return list(dict.fromkeys([*inner, *own]))

    @property
    def learnt_coding(self) -> Coding | None:
        """Its coding, unless inputs or outputs have come or gone since."""
        coding = self.coding
        return coding if coding and coding.fits(len(self.inputs), len(self.outputs)) else None

    @cached_property
    def is_numbered_in_order(self) -> bool:
        """Whether every link leads to a higher number, and to a hidden or output unit."""
        others = self.with_role(Role.SPECIAL, Role.DUAL)
        upwards = (self.links.sources < self.links.targets).all()
        return bool(
            upwards and not len(others) and not np.isin(self.links.targets, self.inputs).any()
        )

    def has_links_of(self, other: "Network") -> bool:
        """Whether the same numbers mean the same units and links in both."""
        ends = (self.links.sources, other.links.sources), (self.links.targets, other.links.targets)
        are_alike = len(self.units) == len(other.units) and self.stack == other.stack
        return are_alike and all(np.array_equal(*pair) for pair in ends)

    def label(self, unit: int) -> str:
        """A unit's number, with its name if it has one."""
        name = self.units[unit].name
        return f"{unit + 1} ({name})" if name else str(unit + 1)
