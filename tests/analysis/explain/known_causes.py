"""Seeded runs into which one fault has been built, and healthy ones."""

from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from simulator.kernel.training.suiting.defaults import usual_config
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.workspace.runs.findings import case_of
from simulator.workspace.session import Session
from simulator.workspace.state import OpenSet, SetRole, Source, State
from tests.builders import XOR, layered, with_unit

PLAIN, BATCH, MOMENTUM = "Std_Backpropagation", "BackpropBatch", "BackpropMomentum"


class Case(NamedTuple):
    network: Network
    patterns: PatternSet
    epochs: int
    rule: str = PLAIN
    rate_factor: float = 1.0  # Times the rate that the program proposes.
    validation: PatternSet | None = None

    def diagnoses(self, looks=1):
        """The keys that are given at the end, or at so many moments of the run."""
        network = replace(self.network, learning_function=self.rule)
        usual = usual_config(network, self.patterns)
        settings = {
            k: v * self.rate_factor if k == "rate" else v for k, v in usual.settings.items()
        }
        sets = [OpenSet(self.patterns, Source(""))]
        if self.validation:
            sets.append(OpenSet(self.validation, Source(""), SetRole.VALIDATION))
        config = replace(usual, settings=settings, epochs=self.epochs)
        session, found = Session(), set()
        session.begin(State(network, network, Source(""), tuple(sets), config))
        session.training.start()
        while session.runs.running:
            session.training.advance(self.epochs // looks)
            found |= {each.key for each in case_of(session.documents, session.runs)()}
        return found


def points(seed, label, count=60):
    inputs = np.random.default_rng(seed).uniform(-1, 1, (count, 2))
    return PatternSet(inputs, label(*inputs.T)[:, None].astype(float))


def ring(seed):
    return points(seed, lambda x, y: x**2 + y**2 < 0.6)


def halves(seed):
    return points(seed, lambda x, y: x + y > 0)


def along_a_line(values, reach):
    x = np.linspace(-reach, reach, 21)[:, None]
    return PatternSet(x, values(x))


BITS = np.array(list(product([0.0, 1.0], repeat=3)))
PARITY = PatternSet(BITS, BITS.sum(axis=1, keepdims=True) % 2)
ENCODER = PatternSet(np.eye(8), np.eye(8))
WAVE = along_a_line(lambda x: 0.5 + 0.4 * np.sin(3 * x), 3)
HILLS = along_a_line(lambda x: np.exp(-12 * (x + 0.8) ** 2) + np.exp(-3 * (x - 0.7) ** 2), 1.6)
CROOKED = PatternSet(np.array([[-3], [-0.5], [0.5], [3]]), np.array([[0.1], [-0.8], [0.8], [-0.1]]))


def using(function, network, units=None):
    for unit in network.hidden if units is None else units:
        network = with_unit(network, unit, activation_function=function)
    return network


def lone_unit(function, weight, bias, seed):
    weight, bias = np.random.default_rng(seed).normal([weight, bias], 0.2)
    network = using(function, layered("1-1"), [1])
    return replace(network, weights=np.array([weight]), biases=np.array([0, bias]))


def times(factor, network):
    return replace(network, weights=factor * network.weights, biases=factor * network.biases)


def pushed(network, units, bias):
    biases = network.biases.copy()
    biases[units] = bias
    return replace(network, biases=biases)


def local_minimum(seed):
    """Each starts in the basin of a minimum that is known not to be the lowest."""
    yield Case(lone_unit("Act_Exponential", 5, 4, seed), HILLS, 600, BATCH)
    yield Case(lone_unit("Act_TanH", 2, 0, seed), CROOKED, 600, BATCH, 0.5)


def plateau(seed):
    """Tiny weights start on the saddle at which all hidden units are alike."""
    yield Case(times(0.01, layered("2-4-1", seed)), XOR, 400, BATCH, 0.5)
    yield Case(times(0.01, layered("3-6-1", seed)), PARITY, 400)


def saturation(seed):
    yield Case(pushed(layered("2-4-1", seed), [6], 12), XOR, 400)
    yield Case(pushed(layered("2-5-1", seed), range(2, 7), [12, -12, 12, -12, 12]), ring(seed), 400)


def dead_relus(seed):
    yield Case(pushed(using("Act_ReLU", layered("2-4-1", seed)), range(2, 6), -3), XOR, 100)
    deep = using("Act_ReLU", layered("2-6-6-1", seed))
    yield Case(pushed(deep, range(2, 7), -3), ring(seed), 400, BATCH)


def rate_too_high(seed):
    yield Case(layered("2-4-1", seed), XOR, 500, MOMENTUM, 100)
    yield Case(layered("2-5-1", seed), ring(seed), 500, PLAIN, 300)
    yield Case(using("Act_IdentityPlusBias", layered("2-1", seed), [2]), XOR, 100, PLAIN, 100)


def rate_too_low(seed):
    yield Case(layered("8-3-8", seed), ENCODER, 400, PLAIN, 0.001)
    yield Case(layered("2-5-1", seed), ring(seed), 400, MOMENTUM, 0.001)


def unscaled_inputs(seed):
    yield Case(layered("2-4-1", seed), replace(XOR, inputs=900 + XOR.inputs), 100)
    yield Case(
        layered("2-5-1", seed), replace(ring(seed), inputs=500 * ring(seed).inputs + 700), 100
    )


def overfitting(seed):
    """A large network learns by heart a few patterns, of which every fifth is mislabelled."""
    few = points(seed, lambda x, y: (x > y) ^ (np.arange(30) % 5 == 0), 30)
    clean = points(seed + 100, np.greater, 200)
    yield Case(layered("2-20-1", seed), few, 1000, "SCG", validation=clean)
    yield Case(layered("2-20-1", seed), few, 2000, "Rprop", validation=clean)


def too_few_hidden_units(seed):
    yield Case(layered("2-1", seed), XOR, 600, BATCH)
    yield Case(layered("2-1-1", seed), ring(seed), 2000, "Rprop")
    yield Case(layered("1-1-1", seed), WAVE, 2000, BATCH)


def vanishing_gradients(seed):
    yield Case(layered("2-4-4-4-4-4-4-1", seed), halves(seed), 200, BATCH)
    yield Case(layered("2-5-5-5-5-5-1", seed), ring(seed), 200)


def healthy(seed):
    yield Case(layered("2-6-1", seed), XOR, 2000)
    yield Case(layered("8-3-8", seed), ENCODER, 1000, MOMENTUM)
    yield Case(layered("2-6-1", seed), ring(seed), 500, "Rprop")
    yield Case(using("Act_ReLU", layered("2-8-8-1", seed)), ring(seed), 500, "Adam")
    yield Case(using("Act_TanH", layered("2-6-6-6-6-1", seed)), halves(seed), 300)
    yield Case(layered("2-1", seed), halves(seed), 300, BATCH, validation=halves(seed + 100))


# Each cause, and the diagnoses that name it.
CAUSES = {
    local_minimum: {"minimum"},
    plateau: {"plateau"},
    saturation: {"saturated"},
    dead_relus: {"dead"},
    rate_too_high: {"oscillating", "diverged", "thrown"},
    rate_too_low: {"slow"},
    unscaled_inputs: {"inputs"},
    overfitting: {"overfitting"},
    too_few_hidden_units: {"capacity"},
    vanishing_gradients: {"vanishing"},
}
