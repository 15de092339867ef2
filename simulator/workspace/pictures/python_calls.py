"""Codes and fooling, for `import simulator`."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from simulator.analysis.views.pictures.autoencoder import Autoencoder
from simulator.analysis.views.pictures.fooling import Change, Fooler, checked_size
from simulator.analysis.views.stacks.answer import output_names
from simulator.errors import UserError
from simulator.formats.validation import within
from simulator.i18n import tr
from simulator.kernel.graph.checks import pattern_problems
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.problems import refuse
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.model.presenting import as_presented
from simulator.workspace.coursework.python_arguments import check_choice


@dataclass(frozen=True, eq=False)
class Fooled:
    aimed: PatternSet  # The changed pictures, with their right classes.
    noisy: PatternSet
    accuracy: float  # Before any change.
    accuracy_aimed: float
    accuracy_noisy: float


def codes_of(network: Network, patterns: PatternSet) -> Floats:
    halves = Autoencoder(network, layout := Layout(network))
    refuse(pattern_problems(network, patterns))
    return halves.encode(layout.vector(network), as_presented(patterns, network).inputs)


def decode(network: Network, codes: ArrayLike) -> Floats:
    """An autoencoder's outputs for one code, or for a row of them each, in its own numbers."""
    halves = Autoencoder(network, layout := Layout(network))
    rows = np.atleast_2d(np.array(codes, dtype=float))
    if rows.ndim != 2 or rows.shape[1] != halves.code_size or not np.isfinite(rows).all():
        message = tr("Each code of this network is a row of {count} finite numbers.")
        raise UserError(message.format(count=halves.code_size))
    return halves.decode(layout.vector(network), rows)


def fooled(
    network: Network, patterns: PatternSet, size: float, towards: str | int | None
) -> Fooled:
    fooler = Fooler(network, patterns)
    patterns, names = fooler.patterns, output_names(network, fooler.patterns)
    if isinstance(towards, str):
        check_choice(towards, names)
        towards = names.index(towards)
    elif towards is not None:
        within("towards", towards, 0, len(names) - 1)
    change, inputs = Change(checked_size(size), towards), patterns.inputs
    aimed, noisy = np.empty(inputs.shape), np.empty(inputs.shape)
    for rows in fooler.batches():
        aimed[rows] = fooler.aimed(inputs[rows], fooler.classes(rows), change)
        noisy[rows] = fooler.noisy(inputs[rows], rows.start, size)
    right = fooler.classes(slice(None))
    shares = (float((fooler.answers(each) == right).mean()) for each in (inputs, aimed, noisy))
    return Fooled(replace(patterns, inputs=aimed), replace(patterns, inputs=noisy), *shares)
