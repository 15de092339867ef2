"""The few things that the compiled code needs from below Python."""

import math
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, overload, register_jitable

from simulator.kernel import elementwise

# Sums may be reordered, but infinities and NaN keep their meaning so that divergence shows.
OPTIONS = {"fastmath": {"contract", "reassoc", "nsz"}, "error_model": "numpy"}

ARRAY = types.CPointer(types.float64)


def compile_cached(compiler: Callable[..., Any], function: Callable[..., Any], *args: Any) -> Any:
    try:
        return compiler(*args, cache=True, **OPTIONS)(function)
    except (RuntimeError, OSError):  # There is no folder that the cache can be written to.
        return compiler(*args, **OPTIONS)(function)


def without_gil(*args: Any, **options: Any) -> Any:
    return numba.njit(*args, nogil=True, **options)


@intrinsic
def pointer(typing_context: Any, array: Any, index: Any) -> Any:
    """The address of array[index]. Unlike a slice, it costs nothing to make or to index."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        return builder.gep(data, [arguments[1]])

    return types.CPointer(array.dtype)(array, types.intp), generate


@intrinsic
def call(typing_context: Any, address: Any, arguments: Any) -> Any:
    """Call the compiled piece at this address with a tuple of arguments."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        unpacked = [builder.extract_value(values[1], i) for i in range(len(signature.args[1]))]
        kind = ir.FunctionType(ir.VoidType(), [value.type for value in unpacked])
        builder.call(builder.inttoptr(values[0], kind.as_pointer()), unpacked)

    return types.void(address, arguments), generate


@intrinsic
def _power_of_two(typing_context: Any, exponent: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        bits = ir.IntType(64)
        biased = builder.add(builder.sext(arguments[0], bits), bits(1023))
        return builder.bitcast(builder.shl(biased, bits(52)), ir.DoubleType())

    return types.float64(types.int32), generate


@overload(elementwise.where, jit_options=OPTIONS)
def _where(condition: Any, if_true: Any, if_false: Any) -> Any:
    def choose(condition: Any, if_true: Any, if_false: Any) -> Any:
        return if_true if condition else if_false

    return choose


_SERIES = tuple(1 / math.factorial(n) for n in range(14))
_LN2_HIGH, _LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10


@overload(elementwise.exp, jit_options={"fastmath": {"contract"}, "forceinline": True})
def _exp(x: Any) -> Any:
    """e^x = 2^n · e^r with a small r. Unlike the C library's, it works on several x at once."""

    def exponential(x: Any) -> Any:
        limited = x if x > -708.0 else -708.0
        limited = limited if limited < 709.0 else 709.0
        n = np.rint(limited * (1 / _LN2_HIGH))
        r = limited - n * _LN2_HIGH - n * _LN2_LOW
        c, r2 = _SERIES, r * r
        r4 = r2 * r2
        low = (c[0] + c[1] * r) + (c[2] + c[3] * r) * r2
        middle = (c[4] + c[5] * r) + (c[6] + c[7] * r) * r2
        high = (c[8] + c[9] * r) + (c[10] + c[11] * r) * r2 + (c[12] + c[13] * r) * r4
        value = (low + (middle + high * r4) * r4) * _power_of_two(numba.int32(n))
        return value if x <= 709.0 else x * math.inf  # Overflow and NaN carry on as such.

    return exponential


for _helper in (elementwise.clip, elementwise.one_if, elementwise.sign):
    register_jitable(**OPTIONS)(_helper)
