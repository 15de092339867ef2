"""Adaptive resonance (Carpenter and Grossberg, 1987): a search among categories.

The categories are tried in the order of their scores. One that matches the pattern less than the
vigilance asks is reset. The first that matches well enough resonates, and only that one learns.
"""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

import numpy as np

from simulator.i18n import tr, tr_later
from simulator.kernel.families.art import circuits
from simulator.kernel.families.art.wiring import Circuit, Found
from simulator.kernel.families.common.competition import unit_length
from simulator.kernel.graph.parameters import Parameter, Settings
from simulator.kernel.graph.problems import Problem
from simulator.kernel.graph.updates import NO_CATEGORY
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network
from simulator.model.patterns import PatternSet

_ROUNDING = 1e-9  # A match of 11/20 must reach a vigilance of 0.55.


def vigilance(default: float, name: str = "vigilance", label: str = "") -> Parameter:
    help = tr_later("How well a pattern must match a category. Higher gives more, narrower ones.")
    return Parameter(name, label or tr_later("Vigilance ρ"), help, default, highest=1.0)


class Trial(NamedTuple):
    category: int
    match: float
    mispredicts: bool = False  # In ARTMAP: it matches, but stands for another label.


class Search(NamedTuple):
    scores: Floats  # One per category.
    trials: list[Trial]
    winner: int
    essence: Floats  # What the winner and the pattern have in common; 0 without a winner.
    partner: "Search | None" = None  # In ARTMAP, the search for the label.

    @property
    def rejected(self) -> list[int]:
        return [trial.category for trial in self.trials if trial.category != self.winner]


def by_falling_score(pattern: Floats, bottom_up: Floats) -> tuple[Floats, list[int]]:
    """Ties are routine here, so they must not hang on the last digit."""
    scores = (pattern[:, None] * bottom_up).sum(axis=0).round(12)
    return scores, np.argsort(-scores, kind="stable").tolist()


class Art:
    """A circuit's vector is its weights in the order of the links, and then its biases."""

    circuit: ClassVar[Circuit]
    parameters: ClassVar[tuple[Parameter, ...]]
    # The groups of units that stand for the features, the categories and the answer.
    features: ClassVar[str]
    sender: ClassVar[str]
    receiver: ClassVar[str] = "rec"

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
        raise NotImplementedError

    def search(self, vector: Floats, pattern: Floats, settings: Settings) -> Search:
        raise NotImplementedError

    def learn(self, vector: Floats, found: Search, settings: Settings) -> None:
        raise NotImplementedError

    def show(self, vector: Floats, pattern: Floats, found: Search, activation: Floats) -> None:
        """Set the units as the search leaves them. They start at 0."""
        raise NotImplementedError

    def activations(self, vector: Floats, pattern: Floats, found: Search) -> Floats:
        activation = np.zeros(self._unit_count)
        activation[self.given] = pattern
        self.show(vector, pattern, found, activation)
        return activation


class Art1(Art):
    """For patterns of 0 and 1. A template keeps the features that all its patterns share."""

    circuit = circuits.ART1
    parameters: ClassVar[tuple[Parameter, ...]] = (vigilance(0.7),)
    features, sender = "cmp", "del"

    @classmethod
    def input_problems(cls, patterns: PatternSet) -> Iterator[Problem]:
        if len(rows := np.flatnonzero(((patterns.inputs != 0) & (patterns.inputs != 1)).any(1))):
            message = tr("{name} takes only 0 and 1, but pattern {label} has other inputs.")
            yield Problem(message.format(name=cls.circuit.name, label=patterns.label(rows[0])))

    def is_unused(self, vector: Floats) -> list[bool]:
        learnt_all = 1 / (vector[self.first_bias] + len(self.bottom_up) + _ROUNDING)
        is_weak = (vector[self.bottom_up] < learnt_all).all(axis=0)
        return list(vector[self.top_down].all(axis=1) & is_weak)

    def search(self, vector: Floats, pattern: Floats, settings: Settings) -> Search:
        scores, order = by_falling_score(pattern, vector[self.bottom_up])
        trials = []
        for category in order if pattern.any() else ():
            shared = pattern * vector[self.top_down[category]]
            trials.append(Trial(category, shared.sum() / pattern.sum()))
            if trials[-1].match >= settings["vigilance"] - _ROUNDING:
                return Search(scores, trials, category, shared)
        return Search(scores, trials, NO_CATEGORY, np.zeros_like(pattern))

    def learn(self, vector: Floats, found: Search, settings: Settings) -> None:
        beta, shared = vector[self.first_bias], found.essence
        vector[self.top_down[found.winner]] = shared
        vector[self.bottom_up[:, found.winner]] = shared / ((beta + shared.sum()) or 1)

    def show(self, vector: Floats, pattern: Floats, found: Search, activation: Floats) -> None:
        units = self.units
        activation[units["cmp"]], activation[units["rec"]] = found.essence, found.scores
        activation[units["rst"][found.rejected]] = 1
        if found.winner == NO_CATEGORY:
            activation[units["nc"]] = 1
        else:
            activation[units["del"][found.winner]] = activation[units["cl"]] = 1


_TINY = 1e-5  # SNNS adds this to every length.
_SETTLED, _MOST_ROUNDS = 1e-7, 300


def _length(rows: Floats) -> Floats:
    return np.sqrt((rows * rows).sum(axis=-1, keepdims=True))


def _normal(values: Floats) -> Floats:
    return values / (_TINY + _length(values))


class Art2(Art):
    """For graded patterns, of which only the direction counts. Negative inputs count as 0."""

    circuit, features, sender = circuits.ART2, "p", "rec"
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

    def is_unused(self, vector: Floats) -> list[bool]:
        return [not row.any() for row in vector[self.top_down]]

    def _without_noise(self, values: Floats, theta: float) -> Floats:
        if not theta:
            return np.maximum(values, 0)
        weak = 0.0 if self._cuts_sharply else 2 * theta * values**2 / (values**2 + theta**2)
        return np.where(values >= theta, values, np.where(values < 0, 0.0, weak))

    def _settle(self, pattern: Floats, u: Floats, expected: Floats, settings: Settings) -> Floats:
        """The short-term memory u comes to rest between the pattern and what a category expects."""
        a, b, theta = settings["a"], settings["b"], settings["theta"]
        for _ in range(_MOST_ROUNDS):
            from_below = self._without_noise(_normal(pattern + a * u), theta)
            from_above = self._without_noise(_normal(u + expected), theta)
            before, u = u, _normal(from_below + b * from_above)
            if not abs(u - before).max() > _SETTLED:
                break
        return u

    def search(self, vector: Floats, pattern: Floats, settings: Settings) -> Search:
        def match(p: Floats) -> Floats:
            both = _length(pattern + settings["c"] * p)
            return _TINY + both / (_TINY + _length(pattern) + settings["c"] * _length(p))

        nothing, trials = np.zeros_like(pattern), list[Trial]()
        alone = self._settle(pattern, nothing, nothing, settings)
        scores, order = by_falling_score(alone, vector[self.bottom_up])
        # Every category would start from the same state, so all can be worked out together.
        expected = vector[self.first_bias] * vector[self.top_down]
        settled = self._settle(pattern, alone, expected, settings)
        matches = match(settled + expected).ravel().tolist()
        for category in order if alone.any() and match(alone)[0] >= settings["vigilance"] else ():
            trials.append(Trial(category, matches[category]))
            if matches[category] >= settings["vigilance"]:
                return Search(scores, trials, category, settled[category])
        return Search(scores, trials, NO_CATEGORY, nothing)

    def _inhibition(self, vector: Floats) -> float:
        return float(-10 - 1 / (1 - vector[self.first_bias]))

    def set_constants(self, vector: Floats) -> None:
        super().set_constants(vector)
        vector[self.links["rst", "rec"]] = self._inhibition(vector)

    def learn(self, vector: Floats, found: Search, settings: Settings) -> None:
        weights = found.essence / (1 - vector[self.first_bias])
        vector[self.top_down[found.winner]] = vector[self.bottom_up[:, found.winner]] = weights
        for ends, name in ((("u", "w"), "a"), (("q", "v"), "b"), (("p", "r"), "c")):
            vector[self.links[ends]] = settings[name]

    def show(self, vector: Floats, pattern: Floats, found: Search, activation: Floats) -> None:
        units, u = self.units, found.essence
        activation[units["rst"][found.rejected]] = 1
        if found.winner == NO_CATEGORY:
            activation[units["rec"]] = -1
            return
        activation[units["rec"]] = (
            found.scores + self._inhibition(vector) * activation[units["rst"]]
        )
        w = pattern + vector[self.links["u", "w"]] * u
        p = u + vector[self.first_bias] * vector[self.top_down[found.winner]]
        v = _normal(w) + vector[self.links["q", "v"]] * _normal(p)
        r = _normal(pattern + vector[self.links["p", "r"]] * p)
        layers = {"w": w, "x": _normal(w), "u": u, "v": v, "p": p, "q": _normal(p), "r": r}
        for name, values in layers.items():
            activation[units[name]] = values
