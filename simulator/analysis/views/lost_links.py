"""The links that a network has lost to pruning."""

import numpy as np

from simulator.model.arrays import Indices
from simulator.model.network import Network


def lost_links(before: Network, after: Network) -> tuple[Indices, Indices]:
    """Their sources and targets in `after`. Those of a unit that has gone are left out."""
    # By position, since units are renumbered when one of them goes.
    unit_at = {unit.position: at for at, unit in enumerate(after.units)}
    now = np.array([unit_at.get(unit.position, -1) for unit in before.units], dtype=np.intp)
    sources, targets, count = now[before.links.sources], now[before.links.targets], len(after.units)
    kept = np.isin(sources * count + targets, after.links.sources * count + after.links.targets)
    lost = ~kept & (sources >= 0) & (targets >= 0)
    return sources[lost], targets[lost]
