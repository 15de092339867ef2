"""The training that suits a network and its data. Every way of training starts from these."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from simulator.kernel.graph.decisions import threshold_of
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.training.initialise import has_rectifiers
from simulator.kernel.training.noise import is_nearly_linear, noise_share
from simulator.kernel.training.parameters import Wanted
from simulator.kernel.training.rule import Rule
from simulator.kernel.training.rules import RULES, rule_named
from simulator.kernel.training.start import TrainingConfig
from simulator.kernel.training.stopping import Stopping
from simulator.model.network import Network
from simulator.model.patterns import PatternSet

# Their steps grow with the slope, and their usual rates suit logistic units, which are gentle.
_PROPORTIONAL = (
    "Std_Backpropagation",
    "BackpropMomentum",
    "BackpropWeightDecay",
    "BackpropBatch",
    "BackpropChunk",
)
_STEEP_UNITS = 0.05  # The share of that rate which steeper or unbounded units can bear.
_SINGLE_LAYER_PATTERNS = 100_000  # That a perceptron or an Adaline is shown, in all.

# For Adam on ReLU units. docs/fit.md has the results that these were chosen by.
_ADAM_RATE, _ADAM_CHUNK = 0.002, 32
_FEWEST_EPOCHS, _USUAL_EPOCHS = 10, 150
_MOST_PATTERNS, _MOST_WORK = 1_000_000, 1e10  # In a whole run. The work is patterns times links.
_LEAST_UPDATES, _UPDATES_FOR_A_FUNCTION = 2000, 10_000
_LITTLE_NOISE, _EPOCHS_FOR_A_TREND = 0.05, 20


@dataclass(frozen=True)
class Wishes:
    """What a user asks of a run. Whatever they leave out is as usual."""

    rule: str = ""
    listed: Sequence[float] | None = None  # The rule's parameters in order, as SNNS takes them.
    named: Wanted = field(default_factory=dict)
    epochs: int | None = None
    seed: int = 1
    shuffle: bool = True
    stopping: Stopping = field(default_factory=Stopping)
    init_method: str | None = None  # None keeps the weights; empty draws them in the usual way.
    init_limits: tuple[float, ...] = ()

    def applied_to(
        self, network: Network, patterns: PatternSet | None
    ) -> tuple[Network, TrainingConfig]:
        """The network with its rule and its first weights, and the rest of the run."""
        rule = rule_named(self.rule or network.learning_function)
        network = replace(network, learning_function=rule.name)
        usual = usual_config(network, patterns)
        named = {**(usual.settings if self.listed is None else {}), **self.named}
        says_when_to_stop = self.epochs is not None or self.stopping != Stopping()
        config = TrainingConfig(
            rule.settings(self.listed, named),
            usual.epochs if self.epochs is None else self.epochs,
            self.seed,
            self.shuffle,
            self.stopping if says_when_to_stop else usual.stopping,
            self.init_method or "",
            self.init_limits,
        )
        if self.init_method is not None:
            network = config.with_new_weights(replace(network, coding=None), patterns)
        return network, config


def usual_config(network: Network, patterns: PatternSet | None) -> TrainingConfig:
    """For the network's own rule. `patterns` are the training set, as it is presented."""
    if not (rule := RULES.get(network.learning_function)):
        return TrainingConfig()
    settings, epochs, stopping = rule.usual_settings(network), rule.usual_epochs, Stopping()
    if patterns is not None and (not len(patterns) or patterns.dimensions):
        patterns = None
    if rule.name in _PROPORTIONAL and not _is_logistic(network):
        settings["rate"] = _rounded(settings["rate"] * _steep_share(network, patterns))
    elif rule.name == "Adam" and has_rectifiers(network):
        settings |= {"rate": _ADAM_RATE, "chunk": _ADAM_CHUNK}
        if patterns:
            settings["decay"], epochs = _decay_and_epochs(patterns, len(network.links))
    elif rule.name == "Widrow_Hoff" and patterns:
        # Least mean squares diverges above 2 / |x|², and keeps trembling well below that.
        settings["rate"] = _rounded(min(settings["rate"], 0.2 / _input_power(patterns)))
        epochs = _single_layer_epochs(rule, patterns)
    elif rule.name == "Perceptron" and patterns:
        epochs, stopping = _single_layer_epochs(rule, patterns), Stopping(all_right=True)
    return TrainingConfig(settings, epochs, stopping=stopping)


def _is_logistic(network: Network) -> bool:
    computed = (*network.hidden, *network.outputs)
    return all("Logistic" in network.units[unit].activation_function for unit in computed)


def _steep_share(network: Network, patterns: PatternSet | None) -> float:
    """Unbounded units pass large inputs on, and the slope grows with their square."""
    if patterns and (has_rectifiers(network) or not len(network.hidden)):
        return min(_STEEP_UNITS, 0.5 / _input_power(patterns))
    return _STEEP_UNITS


@ignoring_overflow
def _input_power(patterns: PatternSet) -> float:
    """The mean of |x|², counting the bias's constant input."""
    power = 1 + np.einsum("ij,ij->", patterns.inputs, patterns.inputs) / len(patterns)
    return float(min(power, 1e100))


def _single_layer_epochs(rule: Rule, patterns: PatternSet) -> int:
    return min(rule.usual_epochs, max(_FEWEST_EPOCHS, _SINGLE_LAYER_PATTERNS // len(patterns)))


def _decay_and_epochs(patterns: PatternSet, links: int) -> tuple[float, int]:
    """The noisier the targets and the fewer the patterns, the less the data can be trusted."""
    count, noise = len(patterns), noise_share(patterns)
    strength, updates = noise, _LEAST_UPDATES
    if threshold_of(patterns) is None and not (patterns.coding and patterns.coding.window):
        strength = 4 * noise**1.5
        if noise < _LITTLE_NOISE:  # Samples of a function, which is worth fitting closely.
            updates = _UPDATES_FOR_A_FUNCTION
    elif patterns.coding and patterns.coding.window and is_nearly_linear(patterns):
        # It starts at the best linear forecast. More epochs would bend that to the noise.
        return _rounded(strength / count), _EPOCHS_FOR_A_TREND
    # A small set needs many epochs to make enough updates, and a large one needs few.
    for_updates = updates / math.ceil(count / _ADAM_CHUNK)
    affordable = min(_MOST_PATTERNS, _MOST_WORK / max(1, links)) / count
    epochs = max(for_updates, min(_USUAL_EPOCHS, affordable), _FEWEST_EPOCHS)
    return _rounded(strength / count), int(_rounded(epochs))


def _rounded(value: float) -> float:
    """Two digits are easy to read and to type again, and are the same on every processor."""
    return float(f"{round(value, 12):.2g}")  # Below that, it is only the noise of rounding.
