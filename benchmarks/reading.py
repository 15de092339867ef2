"""Reading a pattern file of 50 MB, as SNNS writes them: five decimals, and two comments each."""

import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
from measuring import best_of, duration, report, seconds

import simulator

INPUTS, OUTPUTS, BYTES = 256, 10, 50e6


def main(folder):
    table = np.random.default_rng(0).random((int(BYTES / 8 / (INPUTS + OUTPUTS)), INPUTS + OUTPUTS))
    patterns, plain = folder / "large.pat", folder / "large.txt"
    np.savetxt(plain, table, "%.5f")
    with patterns.open("w") as stream:
        stream.write(
            "SNNS pattern definition file V3.2\ngenerated at any time\n\n"
            f"No. of patterns : {len(table)}\n"
            f"No. of input units : {INPUTS}\nNo. of output units : {OUTPUTS}\n\n"
        )
        for number, line in enumerate(plain.read_text().splitlines(), 1):
            stream.write(f"# Input pattern {number}:\n{line[: 8 * INPUTS - 1]}\n")
            stream.write(f"# Output pattern {number}:\n{line[8 * INPUTS :]}\n")
    readers = partial(simulator.load, patterns), partial(np.loadtxt, plain)
    ours, other = best_of(5, *(partial(seconds, read) for read in readers))
    report(
        "Reading a 50 MB .pat",
        duration(ours),
        f"`loadtxt` {duration(other)}",
        ours / other,
        at_most=2,
    )
    tracemalloc.start()
    simulator.load(patterns)
    peak = tracemalloc.get_traced_memory()[1]
    arrays = f"the arrays {table.nbytes / 1e6:.0f} MB"
    report("Its peak memory", f"{peak / 1e6:.0f} MB", arrays, peak / table.nbytes, at_most=3)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
