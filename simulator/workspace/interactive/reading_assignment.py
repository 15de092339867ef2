"""The kernel's short files as text, and the lines that each phase of learning stands for."""

import inspect
from collections.abc import Callable
from types import ModuleType
from typing import NamedTuple

from simulator.analysis.explain.phases import Kind, Walk
from simulator.kernel import (
    activations,
    backprop,
    batch_normalisation,
    convolution,
    dropout,
    layers,
    losses,
    pooling,
    sgd,
    softmax,
    stacking,
)

_BACKPROPAGATION = activations, losses, layers, backprop, sgd
_MORE_LAYERS = softmax, dropout, stacking, convolution, pooling, batch_normalisation
MODULES = *_BACKPROPAGATION, *_MORE_LAYERS  # In the order of reading.

Function = Callable[..., object]


class Passage(NamedTuple):
    module: ModuleType
    lines: range  # Counted from 1.


def file_name(module: ModuleType) -> str:
    return f"{module.__name__.rpartition('.')[2]}.py"


def source_of(module: ModuleType) -> str:
    return inspect.getsource(module).rstrip()


def passage_of(function: Function) -> Passage:
    module = inspect.getmodule(function)
    assert module in MODULES
    lines, first = inspect.getsourcelines(function)
    return Passage(module, range(first, first + len(lines)))


def function_of_phase(walk: Walk) -> Function:
    """Where plain backpropagation does what this phase shows."""
    phase, trace = walk.phase, walk.trace
    functions: dict[Kind, Function] = {
        Kind.PRESENT: backprop.present,
        Kind.FORWARD: layers.Dense.forward,
        Kind.ERROR: trace.before.plan.loss.term,
        Kind.DELTAS: layers.Dense.backward,
        Kind.UPDATE: sgd.weight_change,
    }
    return functions[phase.kind]
