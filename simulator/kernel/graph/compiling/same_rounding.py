"""A step in Python, with the last bits that it would have as machine code.

On some processors NumPy has its own exp, log and sine. Compiled code uses the C library's.
It also finds x**2 as x·x, where Python calls pow, which now and then rounds the other way.
"""

import dis
import math
from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise
from types import CodeType
from typing import Any

import numpy as np

from simulator.kernel.graph.compiling.rebinding import plain_function, rebound
from simulator.long_work import give_way


def _from_the_c_library(name: str) -> Callable[[Any], Any]:
    exact, numpys = getattr(math, name), getattr(np, name)

    def of_a_number(x: float) -> float:
        try:
            return float(exact(x))
        except (OverflowError, ValueError):  # NumPy knows which infinity or NaN is due.
            return float(numpys(x))

    def of_any(x: Any) -> Any:
        if not getattr(x, "ndim", 0):
            return np.float64(of_a_number(x))
        numbers = x.ravel().tolist()
        try:  # A call in Python for each takes several times as long.
            found = np.fromiter(map(exact, numbers), float, x.size)
        except (OverflowError, ValueError):
            found = np.fromiter(map(of_a_number, numbers), float, x.size)
        return found.reshape(x.shape)

    return of_any


class _Numpy:
    def __init__(self) -> None:
        names = "exp", "log", "sin", "cos", "tanh"
        vars(self).update(vars(np) | {name: _from_the_c_library(name) for name in names})


_NUMPY = _Numpy()


class _Two:
    """An exponent that multiplies."""

    __array_ufunc__ = None  # So NumPy leaves the power to it.

    def __rpow__(self, base: Any) -> Any:
        return base * base


def _with_exact_squares(code: CodeType) -> CodeType:
    orders = bytearray(code.co_code)
    for one, following in pairwise(dis.get_instructions(code)):
        is_two = one.opname in ("LOAD_CONST", "LOAD_SMALL_INT") and one.argval == 2
        if is_two and following.argrepr == "**":
            orders[one.offset : one.offset + 2] = dis.opmap["LOAD_CONST"], len(code.co_consts)
    return code.replace(co_code=bytes(orders), co_consts=(*code.co_consts, _Two()))


@cache
def _copy(function: Any) -> Any:
    twin = rebound(function, _substitute)
    twin.__code__ = _with_exact_squares(twin.__code__)
    return twin


def _substitute(value: Any) -> Any:
    if function := plain_function(value):
        return _copy(function)
    return _NUMPY if value is np else value


def _giving_way(formula: Any) -> Callable[..., Any]:
    """Unlike machine code, a step in Python holds other threads up."""
    in_python = _substitute(formula)

    def call(*values: Any) -> Any:
        give_way()
        return in_python(*values)

    return call


@cache
def rounding_as_compiled(step: Any, formulas: tuple[Any, ...]) -> Callable[..., Any]:
    """Like machine code, it overflows in silence."""
    return np.errstate(all="ignore")(partial(_copy(step), *map(_giving_way, formulas)))
