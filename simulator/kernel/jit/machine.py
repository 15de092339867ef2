"""The few things that the compiled code needs from below Python."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, register_jitable

from simulator.model.arrays import Floats

F = TypeVar("F")

# A product may be added without rounding first. Infinities and NaN keep their meaning.
OPTIONS: dict[str, Any] = {"fastmath": {"contract"}, "error_model": "numpy"}
INLINED = OPTIONS | {"forceinline": True}
LANES = 4
_CACHE_LINE = 8  # In numbers.

ARRAY = types.CPointer(types.float64)


def inlined(function: F) -> F:
    return register_jitable(**INLINED)(function)


def aligned_zeros(rows: int, columns: int) -> Floats:
    """Lanes that straddle two cache lines take twice as long."""
    room = np.zeros(rows * columns + _CACHE_LINE)
    skipped = -(room.ctypes.data // room.itemsize) % _CACHE_LINE
    return room[skipped : skipped + rows * columns].reshape(rows, columns)


def padded(count: int) -> int:
    return -(-count // LANES) * LANES


def in_whole_lanes(blocks: Sequence[Floats]) -> Floats:
    """The tables side by side, each padded with zeros."""
    starts = np.cumsum([0, *(padded(block.shape[1]) for block in blocks)])
    table = aligned_zeros(len(blocks[0]), starts[-1])
    for start, block in zip(starts, blocks, strict=False):
        table[:, start : start + block.shape[1]] = block
    return table


@intrinsic
def pointer(typing_context: Any, array: Any, index: Any) -> Any:
    """The address of array[index]. Unlike a slice, it costs nothing to make or to index."""

    def generate(context: Any, procedure: Any, signature: Any, arguments: Any) -> Any:
        data = arguments[0]
        if isinstance(array, types.Array):
            data = context.make_array(array)(context, procedure, data).data
        return procedure.gep(data, [arguments[1]])

    return types.CPointer(array.dtype)(array, types.intp), generate


@intrinsic
def call(typing_context: Any, address: Any, arguments: Any) -> Any:
    """Call the compiled piece at this address with a tuple of arguments."""

    def generate(context: Any, procedure: Any, signature: Any, values: Any) -> Any:
        unpacked = [procedure.extract_value(values[1], i) for i in range(len(signature.args[1]))]
        kind = ir.FunctionType(ir.VoidType(), [value.type for value in unpacked])
        procedure.call(procedure.inttoptr(values[0], kind.as_pointer()), unpacked)

    return types.void(address, arguments), generate


@intrinsic
def without_unrolling(typing_context: Any) -> Any:
    """The loops of the calling function are short, so preparing to unroll them costs more."""

    def generate(context: Any, procedure: Any, signature: Any, values: Any) -> Any:
        procedure.function.attributes.add("optsize")

    return types.void(), generate
