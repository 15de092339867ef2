"""An epoch of a convolutional network beside PyTorch: convolution.py [THREADS...]

PyTorch is looked for in the Python that TORCH_PYTHON names, or else in this one. One thread is
timed by the processor's time. Two are timed by the clock, and so need a quiet machine.
"""

import json
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
from measuring import best_of, duration, report, seconds

import simulator
from simulator.kernel.training.rules import rule_named
from simulator.kernel.training.trainer import Trainer
from simulator.model.patterns import PatternSet

NETWORKS = {
    "fit's": "28x28-conv8x5-pool2-norm-conv32x5-pool2-norm-drop0.2-100-norm-drop0.2-10",
    "LeNet-5": "28x28-conv6x5:pad2-pool2-conv16x5-pool2-120-84-10",
}
# PyTorch cannot normalise a mini-batch of one.
BATCHES = {"fit's": (8, 32, 256), "LeNet-5": (1, 8, 32, 256)}
PYTHON = os.environ.get("TORCH_PYTHON", sys.executable)


def trainer_for(name, batch, count):
    random = np.random.default_rng(1)
    patterns = PatternSet(random.random((count, 784)), np.eye(10)[random.integers(10, size=count)])
    settings = {"rate": 0.003, "chunk": batch, "loss": "cross_entropy"}
    trainer = Trainer(simulator.new(NETWORKS[name]), patterns, rule_named("Adam"), settings)
    trainer.present(batch)
    return trainer


def compare(peer, name, batch, threads):
    count = 256 if batch == 1 else 1024
    trainer = trainer_for(name, batch, count)
    clock = time.process_time if threads == 1 else time.perf_counter

    def theirs(precision):
        print(json.dumps([name, batch, count, threads, precision]), file=peer.stdin, flush=True)
        taken, weight_count = json.loads(peer.stdout.readline())
        assert weight_count == trainer.wiring.stack.weight_count
        return taken

    timings = (
        partial(seconds, partial(trainer.present, count), clock),
        partial(theirs, "float64"),
        partial(theirs, "float32"),
    )
    ours, double, single = (taken / count for taken in best_of(3, *timings))
    report(
        f"A picture, {name} network, batches of {batch}, threads: {threads}",
        duration(ours),
        f"PyTorch {duration(double)}; in float32 {duration(single)}",
        double / ours,
        at_least=2 if batch <= 32 else 1,
    )


def main(thread_counts):
    finding = "import importlib.util as u, sys; sys.exit(not u.find_spec('torch'))"
    if subprocess.run([PYTHON, "-c", finding], check=False).returncode:
        print("Convolution is left out: install PyTorch, or set TORCH_PYTHON.", file=sys.stderr)
        return
    for threads in thread_counts:
        with subprocess.Popen(
            [PYTHON, Path(__file__).with_name("torch_peer.py")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"OMP_NUM_THREADS": str(threads), "MKL_NUM_THREADS": str(threads)},
        ) as peer:
            for name, batches in BATCHES.items():
                for batch in batches:
                    compare(peer, name, batch, threads)


if __name__ == "__main__":
    main([int(word) for word in sys.argv[1:]] or [1, 2])
