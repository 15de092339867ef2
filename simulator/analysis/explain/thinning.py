"""The thinned network: what dropout leaves of a network for the next pattern of a run."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from simulator.kernel.dropout import dropout_mask
from simulator.kernel.families.stacks.blocks import batch_of
from simulator.kernel.families.stacks.passes import is_dropped_by_rule
from simulator.kernel.stacking import as_rows
from simulator.kernel.training.trainer import Trainer
from simulator.model.arrays import Flags, Indices
from simulator.model.stacks.layers import Dense, Dropout, Sliding
from simulator.model.stacks.stack import Stack

MOST_LINKED = 64  # Links are found only among so many of each layer's first units.


class ThinnedLayer(NamedTuple):
    number: int  # As the other panels count layers. The inputs are 0.
    kept: Flags  # For each unit.
    can_drop: bool
    links: Flags | None = None  # By its unit and that of the layer below. Windows have none.


def has_dropout(trainer: Trainer) -> bool:
    stack = trainer.layout.stack
    return bool(trainer.plan.dropout or (stack and stack.has(Dropout)))


def thinned(trainer: Trainer) -> list[ThinnedLayer]:
    """Towards the outputs, with the very draws that training is about to use."""
    stack = trainer.layout.stack
    return _of_stack(trainer, stack) if stack else list(_of_units(trainer))


def _of_stack(trainer: Trainer, stack: Stack) -> list[ThinnedLayer]:
    """Normalisation and dropout act on the units of the layer below them."""
    coming = batch_of(trainer.state, trainer.plan, 0)
    batch = coming and coming._replace(patterns=1)
    layers, first_unit = [ThinnedLayer(0, np.ones(stack.input.size, dtype=bool), False)], 0
    for number, level in enumerate(stack.levels, 1):
        layer, size = level.layer, level.shape.size
        if isinstance(layer, Dense | Sliding):
            is_full = isinstance(layer, Dense) and not layer.window
            shown = min(size, MOST_LINKED), min(level.below.size, MOST_LINKED)
            links = np.ones(shown, dtype=bool) if is_full else None
            layers.append(ThinnedLayer(number, np.ones(size, dtype=bool), False, links))
        own = layer.share if isinstance(layer, Dropout) else 0.0
        by_rule = trainer.plan.dropout * is_dropped_by_rule(stack, level)
        # Both use the same draws, so the larger share includes the smaller.
        if batch and (share := max(own, by_rule)):
            kept = as_rows(batch.mask(level, first_unit, share))[0] > 0
            layers[-1] = layers[-1]._replace(kept=layers[-1].kept & kept, can_drop=True)
        first_unit += size
    # Maps that lose no units and have no full links would only take room.
    return [
        each
        for each, above in zip(layers, [*layers[1:], layers[-1]], strict=True)
        if each.can_drop or each.links is not None or above.links is not None or above is each
    ]


def _of_units(trainer: Trainer) -> Iterator[ThinnedLayer]:
    layout, plan = trainer.layout, trainer.plan
    by_depth: dict[int, list[int]] = {}
    for layer in layout.layers:
        if layer.units[0] in layout.hidden:
            by_depth.setdefault(layer.depth, []).extend(layer.units.tolist())
    yield ThinnedLayer(0, np.ones(len(below := layout.inputs), dtype=bool), False)
    for number, units in enumerate(map(np.array, by_depth.values()), 1):
        kept = dropout_mask(plan.seed, trainer.presented, 1, units, plan.dropout)[0] > 0
        yield ThinnedLayer(number, kept, bool(plan.dropout), _links(trainer, below, units))
        below = units
    outputs, number = layout.outputs, len(by_depth) + 1
    yield ThinnedLayer(
        number, np.ones(len(outputs), dtype=bool), False, _links(trainer, below, outputs)
    )


def _links(trainer: Trainer, below: Indices, units: Indices) -> Flags:
    links, below, units = trainer.wiring.links, below[:MOST_LINKED], units[:MOST_LINKED]
    near = links.take(np.isin(links.sources, below) & np.isin(links.targets, units))
    ends, starts = near.targets == units[:, None], near.sources[:, None] == below
    return np.asarray(ends.astype(np.float32) @ starts.astype(np.float32) > 0)
