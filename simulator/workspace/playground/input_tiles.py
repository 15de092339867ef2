"""The playground's choice of inputs, each with a picture of its values."""

from typing import NamedTuple

import numpy as np

from simulator.analysis.data.plane_points import are_plane_points, with_derived
from simulator.analysis.views.plane.regions import input_plane
from simulator.analysis.views.plane.tiles import as_shares
from simulator.model.arrays import Floats
from simulator.model.derived import DERIVATIONS
from simulator.model.patterns import PatternSet
from simulator.workspace.playground.networks import AXES, INPUTS, OFFERS
from simulator.workspace.playground.setup import Playground

_SIDE = 64


class InputTile(NamedTuple):
    key: str
    symbol: str  # Short, whatever a table calls its columns.
    unit: int | None  # None while it is not in use.
    shares: Floats


def input_tiles(playground: Playground, patterns: PatternSet) -> list[InputTile]:
    """Nothing, if the network offers no choice."""
    if not (OFFERS[playground.kind].derives and are_plane_points(patterns) and patterns.coding):
        return []
    columns = patterns.coding.unit_columns[2 : patterns.input_count]
    own = [*AXES, *(each.derivation for each in columns)]
    if not set(own) <= set(INPUTS):
        return []
    grid = input_plane(with_derived(patterns, list(DERIVATIONS)), (0, 1)).grid(_SIDE)
    pictures = as_shares(np.flip(grid.T.reshape(-1, _SIDE, _SIDE), axis=1))
    return [
        InputTile(
            key,
            DERIVATIONS[key].form.format(x="x", y="y") if key in DERIVATIONS else key,
            own.index(key) if key in playground.inputs and key in own else None,
            picture,
        )
        for key, picture in zip(INPUTS, pictures, strict=True)
    ]
