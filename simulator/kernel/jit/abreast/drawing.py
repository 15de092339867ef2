"""The compiled part of `random_numbers`: PCG64's seeding and steps, and the shuffle."""

from typing import Any

from simulator.kernel.jit.caching import cached_loop
from simulator.kernel.jit.machine import pointer, without_unrolling
from simulator.kernel.jit.operations.draws import advanced, seeded, shuffle, word_at


def _seed_each(keys: Any, generators: Any) -> None:
    for at in range(len(keys)):
        random = seeded(keys[at, :-1], keys[at, -1])
        for half in range(generators.shape[1]):
            generators[at, half] = random[half]


def _draw_for_each(generators: Any, drawn: Any) -> None:
    without_unrolling()
    for at in range(len(drawn)):
        generator, own = pointer(generators, 4 * at), pointer(drawn, at * drawn.shape[1])
        high, low, step_high, step_low = generator[0], generator[1], generator[2], generator[3]
        for place in range(drawn.shape[1]):
            high, low = advanced(high, low, step_high, step_low)
            own[place] = word_at(high, low)
        generator[0], generator[1] = high, low


def _shuffle_each(generators: Any, orders: Any) -> None:
    for at in range(len(orders)):
        shuffle(generators[at], orders[at])


seed_each = cached_loop(_seed_each)
draw_for_each, shuffle_each = cached_loop(_draw_for_each), cached_loop(_shuffle_each)
