"""ART1 and ART2 within SNNS's circuits: where the weights lie, and what the units show."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar

import numpy as np

from simulator.i18n import tr, tr_later
from simulator.kernel.families.art import circuits, steps
from simulator.kernel.families.art.searches import Search, Searches, search_all
from simulator.kernel.families.art.wiring import Circuit, Found
from simulator.kernel.families.common.competition import unit_length
from simulator.kernel.graph.parameters import Parameter, Settings
from simulator.kernel.graph.problems import Problem
from simulator.kernel.graph.updates import NO_CATEGORY
from simulator.kernel.training.loops.learner import LINKS_PER_ROUND, PatternStep
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.properties import cached_property


def vigilance(default: float, name: str = "vigilance", label: str = "") -> Parameter:
    help = tr_later("How well a pattern must match a category. Higher gives more, narrower ones.")
    return Parameter(name, label or tr_later("Vigilance ρ"), help, default, highest=1.0)


class Art:
    """A circuit's vector is its weights in the order of the links, and then its biases."""

    circuit: ClassVar[Circuit]
    parameters: ClassVar[tuple[Parameter, ...]]
    # The groups of units that stand for the features, the categories and the answer.
    features: ClassVar[str]
    sender: ClassVar[str]
    receiver: ClassVar[str] = "rec"
    _is_unused: ClassVar[Callable[[steps.Field, int], bool]]
    _least_rounds: ClassVar[int] = 4

    def __init__(self, network: Network, part: Found | None = None) -> None:
        found = part or self.circuit.found_in(network)
        assert found
        self.units, self.links, self._constants = found.units, found.links, found.constants_by_link
        self.given, self._unit_count = self.units["inp"], len(network.units)
        self.first_bias = len(network.links) + self.given[0]  # SNNS keeps a parameter there.
        self.bottom_up = self.links[self.features, self.receiver]  # A column per category.
        self.top_down = self.links[self.sender, self.features]  # A row per category.

    @classmethod
    def problems(cls, network: Network) -> Iterator[Problem]:
        if not cls.circuit.found_in(network):
            message = tr("These are not the units and links of {name}. Make one with New network.")
            yield Problem(message.format(name=cls.circuit.name))

    @classmethod
    def input_problems(cls, patterns: PatternSet) -> Iterator[Problem]:
        yield from ()

    @classmethod
    def answering(cls, network: Network) -> Indices:
        found = cls.circuit.found_in(network)
        return found.units[cls.sender] if found else network.hidden

    def categories(self, vector: Floats, activations: Floats) -> Indices:
        """Each row's winner, if there is one and it has learnt anything."""
        answers = activations[:, self.units[self.sender]]
        winners = answers.argmax(axis=1)
        nobody = (np.ptp(answers, axis=1) == 0) & (answers[:, 0] <= 0)
        return np.where(nobody | np.array(self.is_unused(vector))[winners], NO_CATEGORY, winners)

    def errors(self, vector: Floats, activations: Floats) -> Floats:
        """What is lost of each pattern when its category stands for it; without one, all."""
        has_one = self.categories(vector, activations)[:, None] != NO_CATEGORY
        given, kept = (self._scaled(activations[:, self.units[x]]) for x in ("inp", self.features))
        return np.asarray(((given - has_one * kept) ** 2).sum(axis=1))

    def _scaled(self, rows: Floats) -> Floats:
        return rows

    def set_constants(self, vector: Floats) -> None:
        for links, weight in self._constants:
            vector[links] = weight

    def templates(self, vector: Floats) -> Floats:
        """A row per category, in the scale of the patterns."""
        return vector[self.top_down]

    def is_unused(self, vector: Floats) -> list[bool]:
        field = self._field(vector[self.places], self.new_record(), 0.0)
        return [type(self)._is_unused(field, at) for at in range(len(self.top_down))]

    # Searching.

    @property
    def rounds(self) -> int:
        """What a search costs in Python, in steps of a small rule."""
        return self._least_rounds * (1 + 10 * self.top_down.size // LINKS_PER_ROUND)

    @cached_property
    def places(self) -> Indices:
        """Of the weights that a step works on. Those of its field come first."""
        own = self.bottom_up, self.top_down, self.first_bias
        return np.concatenate([*own, *self._further_places()], axis=None)

    def _further_places(self) -> list[Indices]:
        return []

    def _further(self, weights: Floats) -> Floats:
        return weights[2 * self.top_down.size + 1 :]

    def new_record(self) -> Floats:
        """Room for what a search finds."""
        return np.zeros(3 * len(self.top_down) + len(self.bottom_up))

    def _searches(self, records: Floats) -> Searches:
        count = len(self.top_down)
        return Searches.within(records[..., : 3 * count + len(self.bottom_up)], count)

    def _field(self, weights: Floats, record: Floats, vigilance: float) -> steps.Field:
        size = self.top_down.size
        return steps.Field(
            weights[:size].reshape(self.bottom_up.shape),
            weights[size : 2 * size].reshape(self.top_down.shape),
            float(weights[2 * size]),
            float(vigilance),
            *self._searches(record),
            np.empty(len(self.top_down)),
        )

    def step_and_parts(
        self, weights: Floats, record: Floats, inputs: Floats, learns: bool, settings: Settings
    ) -> tuple[PatternStep, Any]:
        raise NotImplementedError

    def records(self, vector: Floats, inputs: Floats, settings: Settings) -> Floats:
        """A row for each pattern's search."""
        record, inputs = self.new_record(), np.require(inputs, float, ["C", "W"])
        records = np.empty((len(inputs), len(record)))
        step, parts = self.step_and_parts(vector[self.places], record, inputs, False, settings)
        search_all(step, parts, len(inputs) * self.rounds, record, records)
        return records

    def search(self, vector: Floats, pattern: Floats, settings: Settings) -> Search:
        record = self.records(vector, pattern[None], settings)[0]
        return Search.of(record, self._searches(record))

    # Showing.

    def show(self, vector: Floats, inputs: Floats, records: Floats, activation: Floats) -> None:
        """Set the units as the searches leave them. They start at 0."""
        raise NotImplementedError

    def all_activations(self, vector: Floats, inputs: Floats, records: Floats) -> Floats:
        activation = np.zeros((len(inputs), self._unit_count))
        activation[:, self.given] = inputs
        self.show(vector, inputs, records, activation)
        return activation

    def activations(self, vector: Floats, pattern: Floats, found: Search) -> Floats:
        return np.asarray(self.all_activations(vector, pattern[None], found.record[None])[0])


class Art1(Art):
    """For patterns of 0 and 1. A template keeps the features that all its patterns share."""

    circuit = circuits.ART1
    parameters: ClassVar[tuple[Parameter, ...]] = (vigilance(0.7),)
    features, sender = "cmp", "del"
    _is_unused = steps.is_unused_in_art1

    @classmethod
    def input_problems(cls, patterns: PatternSet) -> Iterator[Problem]:
        if len(rows := np.flatnonzero(((patterns.inputs != 0) & (patterns.inputs != 1)).any(1))):
            message = tr("{name} takes only 0 and 1, but pattern {label} has other inputs.")
            yield Problem(message.format(name=cls.circuit.name, label=patterns.label(rows[0])))

    def step_and_parts(
        self, weights: Floats, record: Floats, inputs: Floats, learns: bool, settings: Settings
    ) -> tuple[PatternStep, Any]:
        field = self._field(weights, record, settings["vigilance"])
        return steps.art1, steps.Binary(inputs, learns, field)

    def show(self, vector: Floats, inputs: Floats, records: Floats, activation: Floats) -> None:
        units, found = self.units, self._searches(records)
        activation[:, units["cmp"]], activation[:, units["rec"]] = found.essence, found.scores
        activation[:, units["rst"]], activation[:, units["del"]] = found.rejected, found.won
        has_winner = found.won.any(axis=1, keepdims=True)
        activation[:, units["cl"]], activation[:, units["nc"]] = has_winner, ~has_winner


def _normal(rows: Floats) -> Floats:
    return np.asarray(rows / (steps.TINY + np.sqrt((rows * rows).sum(axis=-1, keepdims=True))))


class Art2(Art):
    """For graded patterns, of which only the direction counts. Negative inputs count as 0."""

    circuit, features, sender = circuits.ART2, "p", "rec"
    _is_unused, _least_rounds = steps.is_unused_in_art2, 50
    parameters = (
        vigilance(0.99),
        Parameter("a", tr_later("Feedback a"), tr_later("How firmly the input is held."), 10.0),
        Parameter(
            "b", tr_later("Feedback b"), tr_later("How strongly the template is heard."), 10.0
        ),
        Parameter("c", tr_later("Weight c"), tr_later("The template's share in the match."), 0.1),
        Parameter(
            "theta",
            tr_later("Noise level θ"),
            tr_later("Features weaker than this are suppressed."),
            0.0,
            highest=1.0,
        ),
    )

    def __init__(self, network: Network) -> None:
        super().__init__(network)
        noise_unit = network.units[self.units["x"][0]]
        self._cuts_sharply = noise_unit.output_function == "Out_ART2_Noise_PLin"

    @classmethod
    def problems(cls, network: Network) -> Iterator[Problem]:
        if problems := list(super().problems(network)):
            yield from problems
        elif not 0 <= network.biases[0] < 1:
            yield Problem(tr("In ART2, the bias of unit 1 is d, from 0 to below 1."), (0,))

    def _scaled(self, rows: Floats) -> Floats:
        return unit_length(rows)

    def templates(self, vector: Floats) -> Floats:
        return np.asarray(vector[self.top_down] * (1 - vector[self.first_bias]))

    def _further_places(self) -> list[Indices]:
        return [self.links[ends] for ends in (("u", "w"), ("q", "v"), ("p", "r"))]

    def step_and_parts(
        self, weights: Floats, record: Floats, inputs: Floats, learns: bool, settings: Settings
    ) -> tuple[PatternStep, Any]:
        field = self._field(weights, record, settings["vigilance"])
        a, b, c, theta = (float(settings[name]) for name in ("a", "b", "c", "theta"))
        size, count = self.bottom_up.shape
        memories = steps.Memory.of(size, 1), steps.Memory.of(size, count)
        room = self._further(weights).reshape(3, -1), *memories, np.zeros((2, size))
        return steps.art2, steps.Graded(
            inputs, learns, field, a, b, c, theta, self._cuts_sharply, *room
        )

    def _inhibition(self, vector: Floats) -> float:
        return float(-10 - 1 / (1 - vector[self.first_bias]))

    def set_constants(self, vector: Floats) -> None:
        super().set_constants(vector)
        vector[self.links["rst", "rec"]] = self._inhibition(vector)

    def show(self, vector: Floats, inputs: Floats, records: Floats, activation: Floats) -> None:
        units, found = self.units, self._searches(records)
        winners, u = found.winners, found.essence
        has_winner = winners[:, None] != NO_CATEGORY
        inhibited = found.scores + self._inhibition(vector) * found.rejected
        activation[:, units["rst"]] = found.rejected
        activation[:, units["rec"]] = np.where(has_winner, inhibited, -1)
        w = inputs + vector[self.links["u", "w"]] * u
        p = u + vector[self.first_bias] * vector[self.top_down[winners]]
        x, q, r = _normal(w), _normal(p), _normal(inputs + vector[self.links["p", "r"]] * p)
        v = x + vector[self.links["q", "v"]] * q
        for name, values in {"w": w, "x": x, "u": u, "v": v, "p": p, "q": q, "r": r}.items():
            activation[:, units[name]] = np.where(has_winner, values, 0)
