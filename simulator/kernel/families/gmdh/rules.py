"""GMDH as a procedure: each epoch adds a layer to the polynomial of each output."""

from collections.abc import Iterator

import numpy as np

from simulator.i18n import tr, tr_later
from simulator.kernel.families.common.shapes import frozen_problems, runs_by
from simulator.kernel.families.gmdh.candidates import EXACT
from simulator.kernel.families.gmdh.growing import FEWEST_TO_SPLIT, Growth, Task, grow
from simulator.kernel.families.gmdh.history import History, tried_layers, with_history
from simulator.kernel.families.gmdh.wiring import SUM, Answer, Scale, degree, wired
from simulator.kernel.graph.parameters import Parameter
from simulator.kernel.graph.problems import Problem
from simulator.kernel.training.procedure import Built, Moment, Procedure
from simulator.kernel.training.rule import Rule, Schedule
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.properties import cached_property

UPDATE, START = "GMDH_Order", "GMDH_Weights"
MOST_INPUTS, MOST_OUTPUTS = 2000, 50
_NEAR_ZERO = 12  # Standard deviations.
_HEADROOM = 0.25  # Of the targets' range, above and below it.
_LARGEST_VALUE = 1e15


def _spreads(values: Floats) -> Floats:
    return np.where(np.ptp(values, axis=0) > 0, values.std(axis=0).clip(min=1e-15), 1.0)


class Gmdh(Procedure):
    """Its notes are the number of layers tried, and whether any patterns were held out."""

    def __init__(self, patterns: PatternSet) -> None:
        super().__init__(patterns)
        # The last layers grown, with what decided them. Any others can be grown again.
        self._last: tuple[object, int, list[Growth]] = None, 0, []

    @cached_property
    def _input_scales(self) -> list[Scale]:
        """From the user's own zero, so that a·b is one term, unless that costs too many digits."""
        inputs, coding = self.patterns.inputs, self.patterns.coding
        zeros = np.zeros(inputs.shape[1])
        if coding:
            scales, offsets = (each[: len(zeros)] for each in coding.unit_scales())
            zeros = -offsets / scales
        means, spreads = inputs.mean(axis=0), _spreads(inputs)
        origins = np.where(abs(means - zeros) < _NEAR_ZERO * spreads, zeros, means)
        return list(map(Scale, origins.tolist(), spreads.tolist()))

    @cached_property
    def _target_scales(self) -> list[Scale]:
        targets = self.patterns.targets
        return list(map(Scale, targets.mean(axis=0).tolist(), _spreads(targets).tolist()))

    @cached_property
    def _inputs(self) -> Floats:
        origins, spreads = np.transpose(self._input_scales)
        return np.asarray((self.patterns.inputs - origins) / spreads)

    @cached_property
    def _twins(self) -> Indices:
        seen: dict[bytes, int] = {}
        return np.array([seen.setdefault(row.tobytes(), len(seen)) for row in self._inputs])

    def _grown(self, layers: int, seed: int, share: float, width: int) -> list[Growth]:
        key, (known, done, growths) = (seed, share, width), self._last
        if known != key or done > layers:
            done, growths = 0, [Growth()] * len(self._target_scales)
        growths = list(growths)
        for at, (origin, spread) in enumerate(self._target_scales):
            if not growths[at].finished:
                target = (self.patterns.targets[:, at] - origin) / spread
                task = Task.split(self._inputs, target, self._twins, share, seed)
                for _ in range(layers - done):
                    growths[at] = grow(growths[at], task, width)
        self._last = key, layers, growths
        return growths

    def _answer(self, growth: Growth, output: int) -> Answer:
        """Beyond a square, a polynomial is held near the targets, unless it fits them exactly."""
        assert growth.answer
        target = self.patterns.targets[:, output]
        room = _HEADROOM * np.ptp(target)
        is_safe = degree(growth.answer) <= 2 or growth.error <= EXACT
        limits = None if is_safe else (target.min() - room, target.max() + room)
        return Answer(growth.answer, self._target_scales[output], limits)

    def end_epoch(self, moment: Moment, error: float) -> Built:
        layers, settings = 1 + int(moment.notes[:1].sum()), moment.settings
        growths = self._grown(layers, moment.seed, settings["held_out"], int(settings["survivors"]))
        found = [self._answer(growth, at) for at, growth in enumerate(growths)]
        history = History(
            [
                tried_layers(x, scale.spread)
                for x, scale in zip(growths, self._target_scales, strict=True)
            ],
            self.patterns.inputs.mean(axis=0).round(9).tolist(),
            self.patterns.inputs.std(axis=0).round(9).tolist(),
        )
        network = with_history(wired(moment.network, found, self._input_scales), history)
        error = self.error_of(network)
        notes = np.array([layers, self._twins.max() + 1 >= FEWEST_TO_SPLIT], dtype=float)
        return Built(network, error, notes, all(growth.finished for growth in growths))

    def remark(self, notes: Floats) -> str:
        if notes[1:].all():
            return tr("More layers would do no better on the held-out patterns.")
        return tr("There are too few patterns to hold any out, so the formula may fit only these.")


def gmdh_problems(network: Network) -> Iterator[Problem]:
    if problems := list(runs_by("GMDH", UPDATE)(network)):
        yield from problems
        return
    ends = [network.units[at] for at in (*network.inputs, *network.outputs)]
    outputs = ends[len(network.inputs) :]
    are_linear = all(x.functions == (SUM, "Out_Identity", 1) and not x.sites for x in outputs)
    if not (are_linear and all(unit.output_function == "Out_Identity" for unit in ends)):
        yield Problem(tr("This rule needs plain inputs, and outputs with Act_IdentityPlusBias."))
    if len(network.inputs) > MOST_INPUTS or len(outputs) > MOST_OUTPUTS:
        message = tr("GMDH takes up to {inputs} inputs and {outputs} outputs.")
        yield Problem(message.format(inputs=MOST_INPUTS, outputs=MOST_OUTPUTS))
    yield from frozen_problems(network)


def value_problems(network: Network, patterns: PatternSet) -> Iterator[Problem]:
    sides = patterns.inputs, patterns.targets
    if max(abs(side).max(initial=0) for side in sides) > _LARGEST_VALUE:
        yield Problem(
            tr("The patterns' values are too large or too small to compute weights. Scale them.")
        )


RULE = Rule(
    "GMDH",
    tr_later("Group method of data handling"),
    tr_later("Each epoch adds a layer of the quadratics that do best on held-out patterns."),
    "w₀+w₁a+w₂b+w₃ab+w₄a²+w₅b²",
    (
        Parameter(
            "survivors",
            tr_later("Survivors"),
            tr_later("How many candidates of each layer go on to feed the next."),
            6,
            1,
            30,
            whole=True,
        ),
        Parameter(
            "held_out",
            tr_later("Held-out share"),
            tr_later("This share of the training patterns judges the candidates."),
            0.33,
            0.1,
            0.9,
        ),
    ),
    Schedule.EPOCH,
    procedure=Gmdh,
    problems=gmdh_problems,
    pattern_problems=value_problems,
    usual_epochs=20,
    start=START,
    starts_unlinked=True,
    in_snns=False,
)
