"""First weights for ART nets: no category has learnt anything."""

from __future__ import annotations

import numpy as np

from simulator.kernel.families.art.artmap import Artmap
from simulator.kernel.families.art.resonance import Art
from simulator.kernel.families.art.searching import circuit_of
from simulator.kernel.training.starting_weights import Placing, Start, number
from simulator.model.arrays import Floats


def empty_art1(job: Placing) -> None:
    vector, settings = job.vector, job.settings
    art = circuit_of(job.layout)
    vector[art.first_bias :] = settings["beta"]
    art.set_constants(vector)
    _empty_categories(art, vector, settings["beta"], settings["gamma"])


def _empty_categories(art: Art, vector: Floats, beta: float, gamma: float) -> None:
    """Every template is all ones, and unused categories score less the later they stand."""
    size, count = art.bottom_up.shape
    vector[art.top_down] = 1
    vector[art.bottom_up] = 1 / (beta + (1 + np.arange(1, count + 1) * gamma / count) * size)


def empty_artmap(job: Placing) -> None:
    vector = job.vector
    art = circuit_of(job.layout)
    assert isinstance(art, Artmap)
    art.set_constants(vector)
    vector[art.to_map] = 1
    for half, name in ((art, "a"), (art.b, "b")):
        beta = job.settings[f"beta_{name}"]
        vector[job.layout.bias_places[np.concatenate(list(half.units.values()))]] = beta
        _empty_categories(half, vector, beta, job.settings[f"gamma_{name}"])


def empty_art2(job: Placing) -> None:
    vector = job.vector
    art, d = circuit_of(job.layout), job.settings["d"]
    vector[art.first_bias :], vector[art.top_down] = d, 0
    vector[art.bottom_up] = 1 / (job.settings["gamma"] * (1 - d) * np.sqrt(len(art.bottom_up)))
    art.set_constants(vector)


STARTS = (
    Start(
        "ART1_Weights",
        empty_art1,
        "ART1",
        (number("beta", 1, 1e-6), number("gamma", 1, 0)),
        usual=True,
    ),
    Start(
        "ART2_Weights",
        empty_art2,
        "ART2",
        (number("d", 0.9, 0, 0.999), number("gamma", 2, 1e-6)),
        usual=True,
    ),
    Start(
        "ARTMAP_Weights",
        empty_artmap,
        "ARTMAP",
        tuple(number(f"{name}_{half}", 1, 1e-6) for half in "ab" for name in ("beta", "gamma")),
        usual=True,
    ),
)
