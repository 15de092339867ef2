"""Albus's rule: the tiles that a pattern lights share its error equally."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from simulator.errors import UserError
from simulator.i18n import tr, tr_later
from simulator.kernel.families.cmac.lookup import known_table
from simulator.kernel.families.cmac.tilings import first_tiles, lit_tiles, new_tilings
from simulator.kernel.families.cmac.wiring import (
    LINEAR,
    THRESHOLD,
    Table,
    has_linear_outputs,
    table_of,
    with_tilings,
)
from simulator.kernel.families.common.drafting import Drafting, Steps
from simulator.kernel.families.common.growth import without_hidden_units
from simulator.kernel.families.common.shapes import frozen_problems, runs_by
from simulator.kernel.graph.compiling.tables import put, take
from simulator.kernel.graph.compiling.vectors import each, total
from simulator.kernel.graph.elementwise import Values
from simulator.kernel.graph.parameters import Parameter, Settings
from simulator.kernel.graph.problems import Problem
from simulator.kernel.training.procedure import Moment
from simulator.kernel.training.rule import Rule, Schedule
from simulator.kernel.training.starting_weights import Start
from simulator.kernel.training.suiting.advice import Advice
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network
from simulator.model.patterns import PatternSet

UPDATE = "CMAC_Lookup"
MOST_TILES, MOST_LOOKUPS = 30_000, 50_000_000
_SHAPE = "tilings", "tiles", "inputs_seen"  # The parameters that decide the tiles.
_HEADER = "cmac tilings"  # The line of a .net file with those that its tiles were laid by.


class _Draft(NamedTuple):
    weights: Floats  # A row per output, and a column per tile.
    links: Indices  # Those that have them.
    lit: Indices  # A row per pattern, and a column per tiling.
    wanted: Floats  # The targets, less the outputs' biases.
    chosen: Floats  # The weights of the tiles that are lit.
    rate: float


def _miss(net: _Draft, row: int, output: int) -> float:
    take(net.weights[output], net.lit[row], net.chosen)
    return float(net.wanted[row, output] - total(net.chosen))


def _plus(weight: Values, share: float) -> Values:
    return weight + share


def _correct(net: _Draft, row: int, position: int) -> float:
    error = 0.0
    for output in range(len(net.weights)):
        miss = _miss(net, row, output)
        each(_plus, net.chosen, net.chosen, net.rate * miss / len(net.chosen))
        put(net.weights[output], net.lit[row], net.chosen)
        error += miss * miss
    return error


def _squared_error(net: _Draft) -> float:
    error = 0.0
    for row in range(len(net.lit)):
        for output in range(len(net.weights)):
            miss = _miss(net, row, output)
            error += miss * miss  # In Python, a power that overflows raises an error.
    return error


def shape_text(settings: Settings) -> str:
    return " ".join(f"{settings[name]:.0f}" for name in _SHAPE)


def has_shape(network: Network, settings: Settings) -> bool:
    return network.header.get(_HEADER) == shape_text(settings)


def laid_out(
    network: Network, table: Table | None, patterns: PatternSet, settings: Settings, seed: int
) -> Network:
    """With a weight for every tile that these patterns visit. Other settings start it afresh."""
    count, tiles, seen = (int(settings[name]) for name in _SHAPE)
    if len(patterns) * count > MOST_LOOKUPS:
        message = tr("With so many patterns, a CMAC can have at most {most} tilings.")
        raise UserError(message.format(most=MOST_LOOKUPS // len(patterns)))
    table = table if has_shape(network, settings) else None
    random = np.random.default_rng(seed)
    old = table.tilings if table else new_tilings(patterns.inputs, count, tiles, seen, random)
    tilings = [each.visited_by(patterns.inputs) for each in old]
    if (size := first_tiles(tilings)[-1]) > MOST_TILES:
        message = tr(
            "The patterns visit {count} tiles; the limit is {most}. "
            "Use fewer tilings, fewer tiles across, or fewer inputs per tiling."
        )
        raise UserError(message.format(count=size, most=MOST_TILES))
    weights, biases = np.zeros((size, len(network.outputs))), network.biases.copy()
    if not table:
        # Tiles learn only the difference from the mean, so the mean is the answer where none has.
        biases[network.outputs] = patterns.targets.mean(axis=0)
    elif size == len(table.links):
        return network
    else:
        kept = [np.isin(a.visited, b.visited) for a, b in zip(tilings, old, strict=True)]
        weights[np.concatenate(kept)] = network.weights[table.links]
    header = network.header | {_HEADER: shape_text(settings)}
    return with_tilings(replace(network, biases=biases, header=header), tilings, weights)


class SharedCorrection(Drafting):
    steps = Steps(lambda net: True, _correct, lambda net, _, error: (error, False), _squared_error)
    functions = THRESHOLD, LINEAR
    most_measured = np.inf  # The draft knows which tiles are lit, and a network must look them up.

    def __init__(self, patterns: PatternSet) -> None:
        super().__init__(patterns)
        # The last table that had all the patterns' tiles, and which of them each pattern lights.
        self._last: tuple[Table, Indices] | None = None

    def _table_of(self, network: Network) -> Table | None:
        layout = self.layout_of(network)
        return known_table(layout, layout.vector(network)) or table_of(network)

    def prepared(self, moment: Moment) -> Network:
        network, settings, last = moment.network, moment.settings, self._last
        table = self._table_of(network)
        if last and table is last[0] and has_shape(network, settings):
            return network
        return laid_out(network, table, self.patterns, settings, moment.seed)

    def draft(self, moment: Moment, network: Network) -> _Draft:
        if (table := self._table_of(network)) is None:
            raise UserError(tr("The inputs are too large to be cut into tiles. Scale them."))
        if not ((last := self._last) and table is last[0]):
            self._last = last = table, lit_tiles(table.tilings, self.patterns.inputs)
        links, chosen = np.ascontiguousarray(table.links.T), np.empty(len(table.tilings))
        wanted = np.ascontiguousarray(self.patterns.targets - network.biases[network.outputs])
        rate = moment.settings["rate"]
        return _Draft(network.weights[links], links, last[1], wanted, chosen, rate)

    def network_from(self, draft: _Draft, network: Network, moment: Moment) -> Network:
        weights = network.weights.copy()
        weights[draft.links] = draft.weights
        return replace(network, weights=weights)


def suited(advice: Advice, network: Network, patterns: PatternSet | None) -> Advice:
    """Few inputs get fine tiles. Many get more tilings, each coarse and with few of the inputs."""
    rows, inputs, are_bits = 100, max(1, len(network.inputs)), False
    if patterns is not None:
        low, high, values = (
            patterns.inputs.min(axis=0),
            patterns.inputs.max(axis=0),
            patterns.inputs,
        )
        rows, inputs = len(patterns), max(1, int((low < high).sum()))
        are_bits = bool(((values == low) | (values == high)).all())
    shape: tuple[int, ...]
    if are_bits and inputs <= 8 and rows >= 2**inputs:  # A truth table, such as parity's.
        shape = 1, 2, inputs
    elif inputs == 1:
        shape = 32, int(np.clip(rows**0.5, 4, 32)), 1
    elif inputs <= 3:
        shape = 32, int(np.clip((rows / 6) ** (1 / inputs), 3, 10 if inputs == 2 else 4)), inputs
    elif inputs < 30 or are_bits:
        shape = min(512, max(128, inputs)), 2 + (rows >= 2000), 3
    else:
        shape = min(1000, max(256, inputs)), 2 + (rows >= 2000), 2
    words = network.header.get(_HEADER, "").split()
    if len(words) == len(_SHAPE) and all(word.isdecimal() and len(word) < 5 for word in words):
        limits = zip(words, RULE.parameters[1:], strict=True)  # Training on keeps its tiles.
        shape = tuple(int(np.clip(int(word), 1, each.highest)) for word, each in limits)
    advice = advice.with_settings(**dict(zip(_SHAPE, map(float, shape), strict=True)))
    if rows >= 2000:  # Each tile then hears many patterns, whose noise should average out.
        return advice.with_settings(rate=0.05)._replace(epochs=10)
    return advice._replace(epochs=50) if rows < 50 else advice


def cmac_problems(network: Network) -> Iterator[Problem]:
    yield from runs_by("CMAC", UPDATE)(network)
    if network.update_function == UPDATE:
        yield from frozen_problems(network)
        others = len(network.units) - len(network.inputs) - len(network.outputs)
        has_shortcuts = np.isin(network.links.sources, network.inputs) & np.isin(
            network.links.targets, network.outputs
        )
        if others != len(network.hidden) or has_shortcuts.any() or not has_linear_outputs(network):
            yield Problem(
                tr("A CMAC has only tiles and linear outputs. Make one with New network.")
            )


def without_tiles(network: Network, settings: Settings, random: np.random.Generator) -> Network:
    bare = without_hidden_units(network, settings, random)
    header = {key: value for key, value in bare.header.items() if key != _HEADER}
    return replace(bare, biases=np.zeros(len(bare.units)), header=header)


START = Start("CMAC_Empty", rule="CMAC", parameters=(), draw=without_tiles)
RULE = Rule(
    "CMAC",
    tr_later("CMAC (Albus)"),
    tr_later("A pattern lights one tile in each tiling, and those tiles share its error equally."),
    "Δw = η·(t − o) / C",
    (
        Parameter(
            "rate",
            tr_later("Learning rate η"),
            tr_later("The share of a pattern's error that one correction removes."),
            0.2,
        ),
        Parameter(
            "tilings",
            tr_later("Tilings C"),
            tr_later("More tilings give finer steps. Changing this starts the weights afresh."),
            32,
            1,
            1000,
            whole=True,
        ),
        Parameter(
            "tiles",
            tr_later("Tiles across"),
            tr_later("Along each input. With fewer and wider tiles, a correction spreads further."),
            5,
            1,
            200,
            whole=True,
        ),
        Parameter(
            "inputs_seen",
            tr_later("Inputs per tiling"),
            tr_later("If there are more inputs, each tiling sees a random few, up to so many."),
            3,
            1,
            8,
            whole=True,
        ),
    ),
    Schedule.PATTERN,
    procedure=SharedCorrection,
    problems=cmac_problems,
    usual_epochs=20,
    start=START.name,
    starts_unlinked=True,
    adapt=suited,
    in_snns=False,
)
