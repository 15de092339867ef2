"""The outputs for one pattern, as classes with names where they are classes."""

from typing import NamedTuple

import numpy as np

from simulator.analysis.metrics.classes import class_names, class_threshold, classes_of
from simulator.analysis.views.labels import answer_names
from simulator.i18n import readable
from simulator.kernel.training.suiting.reach import output_range
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.model.patterns import PatternSet


class Answer(NamedTuple):
    names: tuple[str, ...]
    values: Floats
    right: int | None  # The class that it should be, if that is known.

    @property
    def winner(self) -> int:
        return int(np.nan_to_num(self.values).argmax())


def output_names(network: Network, taught: PatternSet | None) -> tuple[str, ...]:
    """One for each output, but two for a single output that tells two classes apart."""
    count = len(network.outputs)
    if count == 1:
        coding = network.learnt_coding
        if taught and taught.output_count == 1 and class_threshold(taught) is not None:
            return tuple(class_names(taught, network))
        if coding and coding.target_levels and coding.output_fields[0].column.level_names:
            return tuple(coding.output_fields[0].column.level_names)
    names = answer_names(network, taught)
    if len(names) != count:
        names = [network.units[at].name or str(n) for n, at in enumerate(network.outputs, 1)]
    return tuple(names)


def answer_of(
    network: Network, names: tuple[str, ...], outputs: Floats, targets: Floats | None = None
) -> Answer:
    off = -1.0 if output_range(network.units[network.outputs[0]])[0] == -1 else 0.0
    values = np.append(off + 1 - outputs, outputs) if len(names) > len(outputs) else outputs
    right = None
    if targets is not None and len(names) > 1:
        is_a_class = len(targets) == 1 or (targets > (off + 1) / 2).sum() == 1
        right = int(classes_of(targets, (off + 1) / 2)) if is_a_class else None
    return Answer(tuple(map(readable, names)), values, right)
