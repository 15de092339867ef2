"""Timing, and the rows of the table."""

import time


def seconds(work, clock=time.perf_counter):
    start = clock()
    work()
    return clock() - start


def best_of(repeats, *timings):
    """They take turns, so that a busy moment of the machine does not favour one."""
    return [
        min(each) for each in zip(*([t() for t in timings] for _ in range(repeats)), strict=True)
    ]


def duration(value):
    scale, unit = next(
        pair
        for pair in ((1, "s"), (1e3, "ms"), (1e6, "µs"))
        if value * pair[0] >= 1 or pair[0] == 1e6
    )
    return f"{value * scale:.3g} {unit}"


def report(measure, ours, other, result, unit="×", at_least=None, at_most=None):
    target = ""
    if at_least is not None or at_most is not None:
        met = result >= at_least if at_most is None else result <= at_most
        bound = f"≥ {at_least:g}" if at_most is None else f"≤ {at_most:g}"
        target = bound + unit + ("" if met else ", **missed**")
    shown = f"{result:.3g}" if result < 100 else f"{result:.0f}"
    print(f"| {measure} | {ours} | {other} | {shown}{unit} | {target} |", flush=True)
