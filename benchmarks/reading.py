"""Reading a pattern file of 50 MB, and a table of the size of MNIST."""

import tempfile
import tracemalloc
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from measuring import best_of, duration, report, seconds

import simulator
from simulator.formats.tables.opening import open_table

INPUTS, OUTPUTS, BYTES = 256, 10, 50e6


def pattern_file(folder):
    """As SNNS writes them: five decimals, and two comments each."""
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
    report_peak(partial(simulator.load, patterns), table.nbytes, at_most=3)


def mnist_sized(folder):
    """A label and 784 pixels, a fifth of them lit, as whole numbers and as fractions."""
    rng = np.random.default_rng(0)
    pixels = rng.integers(1, 256, (70_000, 785)) * (rng.random((70_000, 785)) < 0.19)
    header = ",".join(["label", *(f"pixel{at}" for at in range(784))])
    for name, words in (
        ("whole numbers", [str(value) for value in range(256)]),
        ("fractions", [f"{value / 255:.4f}" for value in range(256)]),
    ):
        rows = (",".join([words[value] for value in row.tolist()]) for row in pixels)
        (path := folder / "mnist.csv").write_text("\n".join([header, *rows]))
        others = {"loadtxt": partial(np.loadtxt, path, delimiter=",", skiprows=1)}
        if find_spec("pandas"):
            others["pandas"] = partial(import_module("pandas").read_csv, path)
        readers = partial(open_table, path), *others.values()
        ours, *times = best_of(2, *(partial(seconds, read) for read in readers))
        measure = f"Reading 70,000 × 785 {name} ({path.stat().st_size / 1e6:.0f} MB of CSV)"
        for other, time in zip(others, times, strict=True):
            report(measure, duration(ours), f"`{other}` {duration(time)}", ours / time)
        report_peak(partial(open_table, path), pixels.size * 8)


def report_peak(read, size, at_most=None):
    tracemalloc.start()
    read()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    arrays = f"the arrays {size / 1e6:.0f} MB"
    report("Its peak memory", f"{peak / 1e6:.0f} MB", arrays, peak / size, at_most=at_most)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        pattern_file(Path(scratch))
        mnist_sized(Path(scratch))
