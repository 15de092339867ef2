"""A network as columns of units, each with a picture of what it computes over the input plane."""

from typing import NamedTuple

import numpy as np

from simulator.analysis.metrics.classes import class_threshold
from simulator.analysis.views.plane.regions import InputPlane, rough_signals
from simulator.i18n import tr, tr_later
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.propagation import activity
from simulator.model.arrays import Floats
from simulator.model.network import Network, Role
from simulator.model.patterns import PatternSet

_MOST_LAYERS = 6
_FUNCTION_WORDS = {
    "Act_TanH": tr_later("tanh"),
    "Act_ReLU": tr_later("ReLU"),
    "Act_LeakyReLU": tr_later("leaky ReLU"),
    "Act_TrueSoftmax": tr_later("softmax"),
    "Act_Logistic": tr_later("logistic"),
    "Act_Sinus": tr_later("sine"),
    "Act_IdentityPlusBias": tr_later("linear"),
    "Act_Perceptron": tr_later("threshold"),
    "Act_RBF_Gaussian": tr_later("Gaussian"),
}


class Column(NamedTuple):
    role: Role
    units: tuple[int, ...]


def function_word(name: str) -> str:
    """Nothing, for a function that has no plain name."""
    return tr(_FUNCTION_WORDS[name]) if name in _FUNCTION_WORDS else ""


def hidden_layers(network: Network, layout: Layout) -> list[tuple[int, ...]]:
    by_depth: dict[int, list[int]] = {}
    for layer in layout.layers:
        if network.units[layer.units[0]].role is Role.HIDDEN:
            by_depth.setdefault(layer.depth, []).extend(layer.units.tolist())
    return [tuple(sorted(by_depth[depth])) for depth in sorted(by_depth)]


def columns_of(network: Network, layout: Layout) -> list[Column]:
    """A cascade has a layer for each unit, so its hidden units stand together."""
    hidden = hidden_layers(network, layout)
    direct = np.isin(network.links.sources, network.inputs)
    direct &= np.isin(network.links.targets, network.outputs)
    is_cascade = direct.any() and {len(each) for each in hidden} == {1}
    if is_cascade or len(hidden) > _MOST_LAYERS:
        hidden = [tuple(unit for each in hidden for unit in each)]
    columns = [
        Column(Role.INPUT, tuple(network.inputs.tolist())),
        *(Column(Role.HIDDEN, each) for each in hidden),
        Column(Role.OUTPUT, tuple(network.outputs.tolist())),
    ]
    return [each for each in columns if each.units]


def as_shares(values: Floats, least: float = 1e-9) -> Floats:
    """Each picture, along the first axis, is divided by its largest size, or by `least`."""
    largest = abs(values).max(axis=(1, 2), keepdims=True)
    if not np.isfinite(largest).all():
        return as_shares(np.nan_to_num(values), least)
    return values / np.maximum(largest, least)


class Tiler:
    """Works out the pictures for one layout and one pattern set, whatever the weights."""

    def __init__(self, plane: InputPlane, layout: Layout, patterns: PatternSet) -> None:
        self.plane, self.layout = plane, layout
        # A lone output's off and on are two classes, which have the colours of the two signs.
        is_yes_or_no = patterns.output_count == 1 and class_threshold(patterns) is not None
        self._levels = patterns.target_levels if is_yes_or_no else None

    def shares(self, vector: Floats, side: int) -> Floats:
        """What each unit sends, from -1 to 1, by unit, row from the top, and column."""
        layout = self.layout
        sent = rough_signals(self.plane, layout, vector, side).output
        sent = sent.T.reshape(-1, side, side)[:, ::-1]
        if self._levels and layout.update.has_outputs:
            off, on = self._levels
            sent[layout.outputs] = ((2 * sent[layout.outputs] - off - on) / (on - off)).clip(-1, 1)
        shares = as_shares(sent, least=1)
        shares[layout.inputs] = as_shares(sent[layout.inputs])
        return shares

    def table(self, vector: Floats, side: int) -> dict[str, Floats]:
        """The numbers behind the pictures, in full precision."""
        grid, units = self.plane.grid(side), np.arange(self.layout.unit_count)
        x, y = grid[:, self.plane.inputs].T
        sent = activity(self.layout, vector, grid, units).output
        return {"x": x, "y": y} | {f"unit {at}": each for at, each in enumerate(sent.T, 1)}
