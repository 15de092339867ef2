"""Starting weights."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from simulator.errors import UserError, quoted
from simulator.i18n import later, tr
from simulator.kernel.parameters import Parameter, settings_for
from simulator.model.network import Network, Role

METHODS = ("Randomize_Weights", "Random_Weights_Perc")
PARAMETERS = (
    Parameter("low", later("Lowest"), later("One end of the range."), -1.0, -1e30, 1e30),
    Parameter("high", later("Highest"), later("The other end of the range."), 1.0, -1e30, 1e30),
)


def initialise(
    network: Network,
    seed: int,
    method: str = "Randomize_Weights",
    limits: Sequence[float] | None = None,
) -> Network:
    """Uniform random weights and biases for every unit that is not frozen.

    Random_Weights_Perc divides each weight by its unit's number of links, and zeroes the biases.
    """
    if method.lower() not in map(str.lower, METHODS):
        message = tr("SNNS Lab has no initialisation {name}. Choose one of {names}.")
        raise UserError(message.format(name=quoted(method), names=", ".join(METHODS)))
    low, high = sorted(settings_for(PARAMETERS, limits).values())
    random = np.random.default_rng(seed)
    targets = network.links.targets
    # Drawing in a fixed order of links makes the result independent of how the net was edited.
    weights = np.empty(len(targets))
    weights[np.lexsort((network.links.sources, targets))] = random.uniform(low, high, len(targets))
    biases = random.uniform(low, high, len(network.units))
    if method.lower() == "random_weights_perc":
        weights /= np.bincount(targets)[targets]
        biases[:] = 0
    kept = np.array([unit.frozen or unit.role is Role.SPECIAL for unit in network.units], bool)
    return replace(
        network,
        weights=np.where(kept[targets], network.weights, weights),
        biases=np.where(kept, network.biases, biases),
    )


def is_blank(network: Network) -> bool:
    """With all weights zero, hidden units get no error, or all the same one, and never differ."""
    return bool(len(network.hidden) and len(network.weights) and not network.weights.any())
