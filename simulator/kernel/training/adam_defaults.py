"""The defaults of Adam on ReLU units. docs/fit.md has the results that they were chosen by."""

import math

from simulator.kernel.graph.targets import threshold_of
from simulator.kernel.training.advice import Advice, has_rectifiers, rounded
from simulator.kernel.training.noise import is_nearly_linear, noise_share
from simulator.model.network import Network
from simulator.model.patterns import PatternSet

_ADAM_RATE, _ADAM_CHUNK = 0.002, 32
_FEWEST_EPOCHS, _USUAL_EPOCHS = 10, 150
_MOST_PATTERNS, _MOST_WORK = 1_000_000, 1e10  # In a whole run. The work is patterns times links.
_LEAST_UPDATES, _UPDATES_FOR_A_FUNCTION = 2000, 10_000
_LITTLE_NOISE, _EPOCHS_FOR_A_TREND = 0.05, 20


def for_rectifiers(advice: Advice, network: Network, patterns: PatternSet | None) -> Advice:
    if not has_rectifiers(network):
        return advice
    advice = advice.with_settings(rate=_ADAM_RATE, chunk=_ADAM_CHUNK)
    if not patterns:
        return advice
    decay, epochs = _decay_and_epochs(patterns, len(network.links))
    return advice.with_settings(decay=decay)._replace(epochs=epochs)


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
        return rounded(strength / count), _EPOCHS_FOR_A_TREND
    # A small set needs many epochs to make enough updates, and a large one needs few.
    for_updates = updates / math.ceil(count / _ADAM_CHUNK)
    affordable = min(_MOST_PATTERNS, _MOST_WORK / max(1, links)) / count
    epochs = max(for_updates, min(_USUAL_EPOCHS, affordable), _FEWEST_EPOCHS)
    return rounded(strength / count), int(rounded(epochs))
