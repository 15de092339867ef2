"""`graph.compiling.draws` for Numba, which cannot seed NumPy's generator.

Seeding it from Python takes longer than a small epoch. So here are its published parts: O'Neill's
seed sequence and PCG64, Lemire's bounded integers, and Marsaglia and Tsang's ziggurat.
"""

import math
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types, uint64
from numba.extending import intrinsic, register_jitable
from numba.np.random._constants import fe_double, ke_double, we_double, ziggurat_exp_r

from simulator.kernel.graph.compiling import draws
from simulator.kernel.jit.machine import pointer, without_unrolling
from simulator.kernel.jit.vectors import EXACT, EXACT_INLINED, compiled_as

_inlined = register_jitable(**EXACT_INLINED)

# A stream is an array: two numbers of 128 bits, and the unused half of a word, if there is one.
_HIGH, _LOW, _STEP_HIGH, _STEP_LOW, _SPARE, _HAS_SPARE, _SIZE = range(7)
_MULTIPLIER = 0x2360ED051FC65DA44385DF649FCCF645
_HALF, _LOW_HALF, _ONE = np.uint64(32), np.uint64(0xFFFFFFFF), np.uint64(1)
_ALL_BITS = np.uint64(2**64 - 1)
_POOL = 4


@intrinsic
def advanced(typing_context: Any, high: Any, low: Any, a: Any, b: Any) -> Any:
    """PCG64's next state, from the halves of this one and of its step."""

    def generate(context: Any, procedure: Any, signature: Any, halves: Any) -> Any:
        wide, word = ir.IntType(128), ir.IntType(64)
        high, low, a, b = (procedure.zext(half, wide) for half in halves)
        state = procedure.or_(procedure.shl(high, wide(64)), low)
        step = procedure.or_(procedure.shl(a, wide(64)), b)
        state = procedure.add(procedure.mul(state, wide(_MULTIPLIER)), step)
        parts = procedure.trunc(procedure.lshr(state, wide(64)), word), procedure.trunc(state, word)
        return context.make_tuple(procedure, signature.return_type, parts)

    return types.UniTuple(uint64, 2)(uint64, uint64, uint64, uint64), generate


@_inlined
def word_at(high: Any, low: Any) -> Any:
    """What PCG64 gives in this state."""
    folded, turn = high ^ low, high >> uint64(58)
    return folded >> turn | folded << (uint64(64) - turn & uint64(63))


@_inlined
def _word(random: Any) -> Any:
    high, low = advanced(random[_HIGH], random[_LOW], random[_STEP_HIGH], random[_STEP_LOW])
    random[_HIGH], random[_LOW] = high, low
    return word_at(high, low)


@_inlined
def _share(random: Any) -> Any:
    return np.int64(_word(random) >> uint64(11)) * 2.0**-53


@_inlined
def _folded(value: Any) -> Any:
    value &= _LOW_HALF
    return value ^ value >> uint64(16)


@_inlined
def _hashed(value: Any, factor: Any, growth: Any) -> Any:
    grown = factor * uint64(growth) & _LOW_HALF
    return _folded((value ^ factor) * grown), grown


@register_jitable(**EXACT)
def seeded(key: Any, number: Any) -> Any:
    """The stream of `default_rng([*key, number])`, where the key has words of 32 bits."""
    count = len(key) + 1 + (number >> 32 > 0)
    words, factor = np.zeros(max(count, _POOL) + 1, np.uint64), uint64(0x43B0D7E5)
    for at in range(len(key)):
        words[at] = key[at]
    words[len(key)], words[len(key) + 1] = number & 0xFFFFFFFF, number >> 32
    for at in range(_POOL):  # The first words become the pool, into which all are mixed.
        words[at], factor = _hashed(words[at], factor, 0x931E8875)
    for source in range(max(count, _POOL)):
        for at in range(_POOL):
            if at != source:
                other, factor = _hashed(words[source], factor, 0x931E8875)
                words[at] = _folded(uint64(0xCA01F9DD) * words[at] - uint64(0x4973F715) * other)

    random, factor = np.zeros(_SIZE, np.uint64), uint64(0x8B51F9DD)
    for at in range(2 * _POOL):
        half, factor = _hashed(words[at % _POOL], factor, 0x58F38DED)
        random[at // 2] |= half << uint64(at % 2 * 32)
    random[_STEP_HIGH] = random[_STEP_HIGH] << _ONE | random[_STEP_LOW] >> uint64(63)
    random[_STEP_LOW] = random[_STEP_LOW] << _ONE | _ONE
    random[_LOW] += random[_STEP_LOW]
    random[_HIGH] += random[_STEP_HIGH] + uint64(random[_LOW] < random[_STEP_LOW])
    _word(random)
    return random


def _uniform(random: Any, low: Any, high: Any, into: Any) -> None:
    for at in range(len(into)):
        into[at] = low + (high - low) * _share(random)


def _below(random: Any, count: Any) -> Any:
    while count > 1:
        if not random[_HAS_SPARE]:
            random[_SPARE] = _word(random)
        product = (random[_SPARE] & _LOW_HALF) * uint64(count)
        random[_SPARE] >>= _HALF
        random[_HAS_SPARE] ^= _ONE
        if product & _LOW_HALF >= uint64(2**32 % count):
            return np.int64(product >> _HALF)
    return 0


def _exponential(random: Any) -> Any:
    while True:
        word = _word(random) >> uint64(3)
        strip, place = np.int64(word & uint64(0xFF)), word >> uint64(8)
        x = place * we_double[strip]
        if place < ke_double[strip]:
            return x
        if strip == 0:
            return ziggurat_exp_r - math.log1p(-_share(random))
        top, bottom = fe_double[strip - 1], fe_double[strip]
        if (top - bottom) * _share(random) + bottom < math.exp(-x):
            return x


@intrinsic
def _leading_zeros(typing_context: Any, word: Any) -> Any:
    def generate(context: Any, procedure: Any, signature: Any, values: Any) -> Any:
        return procedure.ctlz(values[0], ir.IntType(1)(0))

    return uint64(uint64), generate


@register_jitable(**EXACT)
def shuffle(random: Any, table: Any) -> None:
    """Fisher and Yates's way: each place, from the last down, swaps with one that is no higher.

    That is the first half of a random word whose low bits fit. Which one will cannot be foreseen,
    so the picks are all found first, without branching.
    """
    without_unrolling()
    rows, size = table.shape
    picks, found, place = np.empty(rows * (size - 1) + 2, np.uint32), 0, uint64(size - 1)
    high, low, pick = random[_HIGH], random[_LOW], pointer(picks, 0)
    step_high, step_low, last = random[_STEP_HIGH], random[_STEP_LOW], place
    while found < rows * (size - 1):
        high, low = advanced(high, low, step_high, step_low)
        word = word_at(high, low)
        for half in (word, word >> _HALF):
            pick[found] = drawn = half & _ALL_BITS >> _leading_zeros(place)
            found, place = found + (drawn <= place), place - uint64(drawn <= place)
            place = place if place else last
    for row in range(rows):
        order, pick = pointer(table, row * size), pointer(picks, row * (size - 1))
        for at in range(size - 1, 0, -1):
            other, pick = pick[0], pointer(pick, 1)
            order[at], order[other] = order[other], order[at]


def _shuffle_rows(key: Any, number: Any, table: Any) -> None:
    shuffle(seeded(key, number), table)


FORMS = compiled_as(
    {
        draws.stream: lambda key, number: lambda key, number: seeded(key, number),
        draws.shuffle_rows: lambda key, number, table: _shuffle_rows,
        draws.draw_uniform: lambda random, low, high, into: _uniform,
        draws.draw_below: lambda random, count: _below,
        draws.draw_exponential: lambda random: _exponential,
    }
)
