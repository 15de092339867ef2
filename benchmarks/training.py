"""Per-pattern backpropagation against FANN, side by side: python benchmarks/training.py

It needs a C compiler and FANN (Debian: libfann-dev).
"""

import subprocess
import tempfile
import time
from pathlib import Path

from workloads import workloads

from simulator.kernel.rules import RULES
from simulator.kernel.trainer import Trainer

WEIGHT_VISITS = 1e8  # Per timing, which makes each last a few tenths of a second.
REPEATS = 5


def our_seconds(workload, epochs):
    rule = RULES["Std_Backpropagation"]
    trainer = Trainer(workload.network, workload.patterns, rule, {"rate": 0.2})
    trainer.prepare()
    start = time.thread_time()
    trainer.train(epochs)
    return (time.thread_time() - start) / epochs


def fann_seconds(program, workload, epochs):
    patterns, data = workload.patterns, program.with_suffix(".data")
    lines = [f"{len(patterns)} {patterns.input_count} {patterns.output_count}"]
    for pair in zip(patterns.inputs, patterns.targets, strict=True):
        lines += [" ".join(map(str, values)) for values in pair]
    data.write_text("\n".join(lines) + "\n")
    return float(subprocess.check_output([program, data, str(epochs), *workload.layers.split("-")]))


def main():
    with tempfile.TemporaryDirectory() as folder:
        program, source = Path(folder) / "fann_peer", Path(__file__).with_name("fann_peer.c")
        subprocess.run(["cc", "-O3", source, "-o", program, "-lfloatfann", "-lm"], check=True)
        print("| net, patterns | FANN, µs an epoch | SNNS Lab | speed-up |\n|---|---|---|---|")
        for workload in workloads():
            size = len(workload.patterns)
            epochs = round(WEIGHT_VISITS / (len(workload.network.links) * size))
            timings = [
                (fann_seconds(program, workload, epochs), our_seconds(workload, epochs))
                for _ in range(REPEATS)
            ]
            fann, ours = (min(column) for column in zip(*timings, strict=True))
            print(
                f"| {workload.name} {workload.layers}, {size} "
                f"| {fann * 1e6:.1f} | {ours * 1e6:.1f} | {fann / ours:.1f}× |"
            )


if __name__ == "__main__":
    main()
