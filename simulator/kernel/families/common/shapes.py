"""The shapes of network that the families of rules need, and what to say when one differs."""

from collections.abc import Callable, Iterator

from simulator.i18n import tr
from simulator.kernel.graph.problems import Problem, is_one_full_layer
from simulator.model.network import Network


def runs_by(family: str, *updates: str) -> Callable[[Network], Iterator[Problem]]:
    """The check for a rule that needs one of these update functions."""

    def problems(network: Network) -> Iterator[Problem]:
        if network.update_function not in updates:
            message = tr("This rule is for {name} networks. Make one with New network.")
            yield Problem(message.format(name=family))

    return problems


def layer_problems(network: Network) -> Iterator[Problem]:
    """Prototypes are one layer that sees all inputs, and any outputs see all prototypes."""
    outputs_fit = not len(network.outputs) or is_one_full_layer(
        network, network.outputs, network.hidden
    )
    if not (is_one_full_layer(network, network.hidden, network.inputs) and outputs_fit):
        yield Problem(
            tr("This rule needs layers of alike units, each linked fully to the one before.")
        )
    yield from frozen_problems(network)


def frozen_problems(network: Network) -> Iterator[Problem]:
    frozen = [unit for unit in (*network.hidden, *network.outputs) if network.units[unit].frozen]
    if frozen:
        message = tr("This rule cannot leave frozen units alone. Unfreeze them.")
        yield Problem(message, tuple(map(int, frozen)))
