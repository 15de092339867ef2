"""The ways of presenting a pattern, which SNNS calls update functions.

Most are the ordinary forward pass, with at most a step before it, within it or after it. Each
entry says all that the rest of the program needs to know about its family of networks.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from simulator.i18n import later, tr
from simulator.kernel.families import competition
from simulator.kernel.families.art import artmap, resonance
from simulator.kernel.families.memories import settling
from simulator.kernel.graph import delays, sweeps
from simulator.kernel.graph.problems import Problem
from simulator.kernel.losses import SQUARED_ERROR
from simulator.kernel.training.parameters import Parameter
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network, Role
from simulator.model.patterns import PatternSet


def _squared_misses(inputs: Floats, targets: Floats, answers: Floats) -> Floats:
    """Without targets, a memory should give its inputs."""
    return SQUARED_ERROR.value(targets if targets.shape == answers.shape else inputs, answers)


def _against_inputs(inputs: Floats, targets: Floats, answers: Floats) -> Floats:
    return _squared_misses(inputs, inputs, answers)


class Error(NamedTuple):
    """What counts as a pattern's error, and the words for the sum and the mean of those."""

    of: Callable[[Floats, Floats, Floats], Floats] = _squared_misses
    sum_name: str = later("SSE")
    mean_name: str = later("MSE")
    figure: str = later("SSE {sse}")
    column: str = ""  # In a log, if SNNS reports no error for these networks.
    name: str = SQUARED_ERROR.name


_SQUARED = Error()
WRONG_PATTERNS = Error(
    competition.wrong_classes,
    later("Wrong patterns"),
    later("Share wrong"),
    later("{sse} wrong"),
    name="wrong_patterns",
)
_QUANTISATION = Error(
    _against_inputs,
    later("Quantisation"),
    later("Mean quantisation"),
    later("quantisation error {sse}"),
    column="quantisation",
    name="quantisation",
)


@dataclass(frozen=True)
class Update:
    name: str
    problems: Callable[[Network], Iterable[Problem]] = lambda network: ()  # Of its shape.
    input_problems: Callable[[PatternSet], Iterable[Problem]] = lambda patterns: ()
    parameters: tuple[Parameter, ...] = ()

    # Changes to the forward pass.
    prepare: Callable[[Floats], Floats] | None = None  # Applied to each pattern first.
    # From the hidden units' net inputs to the one that sends 1, while all others send 0.
    winner: Callable[..., Indices] | None = None
    finish: Callable[..., None] | None = None  # Changes the signals afterwards.
    has_contexts: bool = False  # Some units remember a step, and so may close cycles.
    feeds_back: bool = False  # The last outputs come in as the newest inputs.
    shares: bool = False  # Some units use the weights of others.

    # In place of the forward pass.
    settle: Callable[..., Iterator[None]] | None = None
    stepping: tuple[Role, ...] = (Role.HIDDEN, Role.OUTPUT)  # The units that are computed.
    circuit: type[resonance.Art] | None = None
    learns_as: str = ""  # As in SNNS, learning rules ignore some update functions.

    # What comes out.
    has_outputs: bool = True
    needs_targets: bool = True
    answering: Callable[[Network], Indices] = attrgetter("outputs")
    error: Error = _SQUARED
    is_map: bool = False  # The hidden units form a grid, and report their distances.
    view: str = "surface"  # The panel that explains it best.

    @property
    def is_one_pass(self) -> bool:
        return not (self.settle or self.circuit)

    @property
    def is_plain(self) -> bool:
        changed = self.prepare or self.winner or self.has_contexts or self.shares
        return self.is_one_pass and self.needs_targets and not changed

    @property
    def follows_sequences(self) -> bool:
        """Whether the order of the patterns is part of the task."""
        return self.has_contexts or bool(self.settle and self.needs_targets)


def _hopfield(name: str, settle: Callable[..., Iterator[None]]) -> Update:
    def answering(network: Network) -> Indices:
        return network.outputs if len(network.outputs) else network.inputs

    return Update(
        name,
        settle=settle,
        stepping=(Role.HIDDEN, Role.OUTPUT, Role.INPUT, Role.DUAL),
        needs_targets=False,
        answering=answering,
        view="recall",
    )


def _sweep(name: str, settle: Callable[..., Iterator[None]]) -> Update:
    stepping = Role.HIDDEN, Role.OUTPUT, Role.SPECIAL
    return Update(name, settle=settle, stepping=stepping, learns_as="Topological_Order")


def _feedback_problems(network: Network) -> Iterator[Problem]:
    if len(network.outputs) > len(network.inputs):
        yield Problem(tr("To run freely, a network needs at least as many inputs as outputs."))


def _art(name: str, circuit: type[resonance.Art]) -> tuple[Update, Update]:
    """SNNS's second form takes one tick of the control units. Here both search to the end."""
    stable = Update(
        f"{name}_Stable",
        circuit.problems,
        circuit.input_problems,
        circuit.parameters,
        circuit=circuit,
        has_outputs=False,
        needs_targets=False,
        answering=circuit.answering,
        error=_QUANTISATION,
        view="art",
    )
    return stable, replace(stable, name=f"{name}_Synchronous")


UPDATES = {
    each.name: each
    for each in (
        Update("Topological_Order"),
        Update("CC_Order"),
        Update(
            "Kohonen_Order",
            competition.distance_problems,
            has_outputs=False,
            needs_targets=False,
            answering=attrgetter("hidden"),
            error=_QUANTISATION._replace(of=competition.nearest_distances),
            is_map=True,
            view="kohonen",
        ),
        Update(
            "CounterPropagation",
            competition.layer_problems,
            prepare=competition.unit_length,
            winner=np.argmax,
        ),
        Update("Nearest_Prototype", competition.distance_problems, winner=np.argmin),
        Update(
            "Dynamic_LVQ",
            competition.growing_layer_problems,
            winner=np.argmax,
            finish=competition.name_the_class,
            error=WRONG_PATTERNS,
        ),
        Update("JE_Order", has_contexts=True),
        Update(
            "JE_Special",
            _feedback_problems,
            has_contexts=True,
            feeds_back=True,
            learns_as="JE_Order",
        ),
        Update("TimeDelay_Order", delays.delay_problems, shares=True),
        Update("BPTT_Order", settle=sweeps.through_time),
        _sweep("Serial_Order", sweeps.serial),
        _sweep("Synchonous_Order", sweeps.synchronous),  # SNNS's spelling.
        _sweep("Random_Order", sweeps.at_random),
        _sweep("Random_Permutation", sweeps.permuted),
        _sweep("BAM_Order", sweeps.prompt),
        _hopfield("Hopfield_Synchronous", settling.together),
        _hopfield("Hopfield_Asynchronous", settling.in_turn),
        replace(_hopfield("Hopfield_Fixed_Act", settling.strongest), parameters=(settling.ACTIVE,)),
        Update(
            "Auto_Synchronous",
            settling.autoassociator_problems,
            parameters=(settling.DRIVEN_STEPS,),
            settle=settling.driven,
            has_outputs=False,
            needs_targets=False,
            answering=attrgetter("hidden"),
            error=Error(_against_inputs),
            view="recall",
        ),
        *_art("ART1", resonance.Art1),
        *_art("ART2", resonance.Art2),
        *_art("ARTMAP", artmap.Artmap),
    )
}


def update_of(network: Network) -> Update:
    """An unknown one counts as plain here; `network_problems` refuses it."""
    name = network.update_function
    if name == "Serial_Order" and network.is_numbered_in_order:
        name = "Topological_Order"  # The same, and far quicker.
    return UPDATES.get(name, UPDATES["Topological_Order"])


def as_learnt(network: Network) -> Network:
    name = update_of(network).learns_as
    return replace(network, update_function=name) if name else network


def context_units(network: Network) -> Indices:
    """In a Jordan or Elman net, the special units."""
    if not update_of(network).has_contexts:
        return np.zeros(0, dtype=np.intp)
    return np.flatnonzero(
        [u.role is Role.SPECIAL or (u.role is Role.HIDDEN and u.frozen) for u in network.units]
    )
