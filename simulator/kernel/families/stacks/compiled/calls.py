"""A list of calls of compiled pieces, made in one go while other threads run."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

import numpy as np
from numba import types

from simulator.kernel import dropout
from simulator.kernel.jit.caching import cached_loop, piece_from
from simulator.kernel.jit.formulas import compile_piece, inline_all
from simulator.kernel.jit.machine import ARRAY, call, pointer

# What a piece can be given besides whole numbers. Each is the address of an array's first item.
Numbers = Annotated[Any, ARRAY]
Offsets = Annotated[Any, types.CPointer(types.intp)]
Keys = Annotated[Any, types.CPointer(types.uint64)]

Call = tuple[Any, ...]  # A piece, and then its arguments.
_MOST_ARGUMENTS = 12

inline_all(dropout)


def piece_of(template: Callable[..., None], formula: Callable[..., Any] | None = None) -> Any:
    """Compiled for the types that it is annotated with. It may call a `formula`."""
    kinds = [kind for name, kind in template.__annotations__.items() if name != "return"]
    signature = types.void(*(types.intp if k is int else k.__metadata__[0] for k in kinds))
    formulas = {"formula": formula} if formula else {}
    return compile_piece(template, signature, formulas, {})


piece = piece_from(__name__, "piece_of")


def _call_each(table: Any) -> None:
    # In every platform's C convention, an address is passed as a whole number is, and a function
    # ignores arguments beyond its own.
    for row in range(table.shape[0]):
        a = pointer(table, row * table.shape[1])
        call(a[0], (a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12]))


_run = cached_loop(_call_each)


class Calls:
    def __init__(self, calls: Iterable[Call]) -> None:
        self._calls = list(calls)  # The table has only addresses, so this keeps the arrays alive.
        self._table = np.zeros((len(self._calls), 1 + _MOST_ARGUMENTS), np.intp)
        for row, (called, *arguments) in zip(self._table, self._calls, strict=True):
            row[: 1 + len(arguments)] = called.address, *map(_as_number, arguments)
        _run(self._table[:0])  # Whoever prepares it also waits for the compiler.

    def run(self) -> None:
        _run(self._table)


def _as_number(argument: Any) -> int:
    if not isinstance(argument, np.ndarray):
        return int(argument)
    assert argument.flags.c_contiguous and argument.itemsize == 8
    return int(argument.ctypes.data)
