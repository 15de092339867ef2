"""Compiling the kernel's own formulas into small loops that the main loop can call."""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
from numba import types
from numba.extending import register_jitable
from numba.np.unsafe.ndarray import to_fixed_tuple

from simulator.kernel import elementwise
from simulator.kernel.activation import Activation, Output
from simulator.kernel.compiled import machine
from simulator.kernel.compiled.machine import ARRAY, OPTIONS, compile_cached
from simulator.kernel.rules.rule import Link, Step

# Memory that fades away ends up denormal, which makes some processors a hundred times slower.
_NEGLIGIBLE = 1e-290

# The templates below use these names; `_compile` binds them for each piece.
value_formula: Any = None
slope_formula: Any = None
output_formula: Any = None
step_formula: Any = None
argument_count = 0


def _activate(
    count: int, steepness: float, net: Any, bias: Any, activation: Any, output: Any, slope: Any
) -> None:
    for j in range(count):
        steep_net, steep_bias = steepness * net[j], steepness * bias[j]
        a = value_formula(steep_net, steep_bias, activation[j])
        activation[j] = a
        slope[j] = steepness * slope_formula(a, steep_net, steep_bias)
        output[j] = output_formula(a)


def _update(
    count: int,
    scale: float,
    number: float,
    arguments: Any,
    vector: Any,
    descent: Any,
    first: Any,
    second: Any,
    moving: Any,
    is_bias: Any,
) -> None:
    settings = to_fixed_tuple(numba.carray(arguments, argument_count), argument_count)
    for k in range(count):
        memory = first[k], second[k]
        link = Link(vector[k], scale * descent[k], memory, is_bias[k], number)
        change, (new_first, new_second) = step_formula(link, *settings)
        new_first = 0.0 if abs(new_first) < _NEGLIGIBLE else new_first
        vector[k] += change if moving[k] else 0.0
        first[k] = new_first if moving[k] else memory[0]
        second[k] = new_second if moving[k] else memory[1]
        descent[k] = 0.0


@cache
def activation_piece(activation: Activation, output: Output) -> Any:
    signature = types.void(types.intp, types.float64, *[ARRAY] * 5)
    formulas: dict[str, Callable[..., Any]] = {
        "value_formula": activation.value,
        "slope_formula": activation.slope,
        "output_formula": output.value,
    }
    return _compile(_activate, signature, formulas, {})


@cache
def update_piece(step: Callable[..., Step]) -> Any:
    signature = types.void(types.intp, types.float64, types.float64, *[ARRAY] * 7)
    constants = {"argument_count": step.__code__.co_argcount - 1}
    return _compile(_update, signature, {"step_formula": step}, constants)


@cache
def _inlined(formula: Callable[..., Any]) -> Any:
    return register_jitable(forceinline=True, **OPTIONS)(formula)


def _compile(
    template: Callable[..., None],
    signature: Any,
    formulas: dict[str, Callable[..., Any]],
    constants: dict[str, int],
) -> Any:
    # Numba's cache watches only the template's file. Naming each piece after the source of its
    # formulas keeps pieces apart, and makes an edited formula compile again.
    digest = hashlib.sha256()
    for part in (*formulas.values(), elementwise, machine):
        digest.update(Path(inspect.getfile(part)).read_bytes())  # type: ignore[arg-type]
    digest.update(repr([f.__code__.co_firstlineno for f in formulas.values()]).encode())
    bound = {name: _inlined(formula) for name, formula in formulas.items()}
    piece = FunctionType(template.__code__, globals() | bound | constants)
    piece.__qualname__ = f"{template.__name__}_{digest.hexdigest()[:16]}"
    return compile_cached(numba.cfunc, piece, signature)
