"""An epoch on one thread, through the ordinary trainer, against the fastest of the peers."""

import tempfile
import time
from pathlib import Path

import peers
from measuring import best_of, duration, report, seconds
from workloads import elman, kohonen, workloads

from simulator.kernel.training.rules import RULES
from simulator.kernel.training.trainer import Trainer

WEIGHT_VISITS = 1e8  # Per timing, which makes each last a few tenths of a second.
REPEATS = 5
TARGETS = {
    "Std_Backpropagation": {"nettalk": 10, "font": 10, "dense": 3},
    "Rprop": {"nettalk": 8, "font": 8, "dense": None},
}


def compare(folder, workload, name, parameters, target):
    rule, size = RULES[name], len(workload.network.links) * len(workload.patterns)
    epochs = max(3, round(WEIGHT_VISITS / size))
    trainer = Trainer(workload.network, workload.patterns, rule, rule.settings(parameters))
    trainer.prepare()
    others = {"SNNS": peers.snns(folder, workload, name, epochs, parameters)}
    if name in TARGETS:
        others["FANN"] = peers.fann(folder, workload, name, epochs)
    if name == "Std_Backpropagation":
        others["scikit-learn"] = peers.scikit_learn(workload)

    def ours():
        return seconds(lambda: trainer.copy().train(epochs), time.thread_time) / epochs

    own, *times = best_of(REPEATS, ours, *others.values())
    listed = ", ".join(f"{peer} {duration(t)}" for peer, t in zip(others, times, strict=True))
    report(f"{name}, {workload.name}", duration(own), listed, min(times) / own, at_least=target)


def main(folder):
    for name, parameters, usual in (("Std_Backpropagation", [0.2], 2.5), ("Rprop", [0.1, 50], 2)):
        for workload in workloads().values():
            compare(folder, workload, name, parameters, TARGETS[name].get(workload.name, usual))
    compare(folder, kohonen(), "Kohonen", [0.5, 4, 0.99999, 0.99999, 16], 3)
    compare(folder, elman(), "JE_BP", [0.2], 3)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
