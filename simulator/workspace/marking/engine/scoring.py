"""Scoring a student's network on the teacher's patterns, whatever coding it brings along."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from simulator.analysis.metrics.scores import Evaluation
from simulator.errors import UserError
from simulator.i18n import tr
from simulator.kernel.graph.targets import threshold_of
from simulator.kernel.graph.updates import update_of
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.model.presenting import if_presentable
from simulator.model.recoding import recoded
from simulator.model.rows import distinct_rows
from simulator.workspace.lessons.measures.measure import Case
from simulator.workspace.runs.records.rounding import Ties, ties_in
from simulator.workspace.session import Session


class FairCase(Case):
    """Errors are in the key's coding, since squeezing the targets would make any error small."""

    @property
    def evaluation(self) -> Evaluation | None:
        if not (found := super().evaluation):
            return None
        given = if_presentable(self.patterns, self.original.expecting)
        return _in_given_coding(self.as_rounded(found), given)

    def as_rounded(self, found: Evaluation) -> Evaluation:
        return found


class LuckyCase(FairCase):
    """On a computer that rounds every tie the way of its target."""

    def as_rounded(self, found: Evaluation) -> Evaluation:
        return _learnt_ties(self.session, found).best


class UnluckyCase(FairCase):
    def as_rounded(self, found: Evaluation) -> Evaluation:
        return _learnt_ties(self.session, found).worst


def _learnt_ties(session: Session, found: Evaluation) -> Ties:
    """Only those that training from equal weights has left, since anyone could type others."""
    run = session.runs.current
    if not (run and run.trainer.presented) or run.moves_by_hand():
        return Ties(found, found)
    is_even = len(np.setdiff1d(run.start.state.vector, [0.0])) <= 1
    return ties_in(session.documents.state.expecting, found) if is_even else Ties(found, found)


def _in_given_coding(found: Evaluation, given: PatternSet) -> Evaluation | None:
    own = found.patterns
    if own is given:
        return found
    if not found.update.needs_targets:  # Its error is measured among the inputs.
        return found if _are_close(own.inputs, given.inputs) else None
    if own.output_count == given.output_count:
        targets, outputs = (_converted(each, own, given) for each in (own.targets, found.outputs))
        if _are_close(targets, given.targets):
            is_same = _are_close(own.targets, given.targets)  # Then keep every last digit.
            outputs = found.outputs if is_same else outputs
            return replace(found, patterns=given, outputs=outputs, threshold=threshold_of(given))
    # Two classes may have one output or two.
    are_classes = found.threshold is not None and threshold_of(given) is not None
    is_as_wide = np.ptp(own.target_levels) >= np.ptp(given.target_levels)
    return found if are_classes and is_as_wide and _part_alike(own, given) else None


def _are_close(one: Floats, other: Floats) -> bool:
    return one.shape == other.shape and np.allclose(one, other, rtol=1e-6, atol=1e-9)


def _converted(values: Floats, own: PatternSet, given: PatternSet) -> Floats:
    """From the outputs of one coding to those of the other."""
    (scale, offset, names), (new_scale, new_offset, new_names) = map(_output_units, (own, given))
    values = values * scale + offset
    if names and sorted(names) == sorted(new_names):
        values = values[:, list(map(names.index, new_names))]
    return (values - new_offset) / new_scale


def _output_units(patterns: PatternSet) -> tuple[Floats | float, Floats | float, tuple[str, ...]]:
    if not (coding := patterns.coding):
        return 1.0, 0.0, ()
    (scales, offsets), first = coding.unit_scales(), coding.input_count
    return scales[first:], offsets[first:], coding.unit_names[first:]


def _part_alike(one: PatternSet, other: PatternSet) -> bool:
    """Whether the same rows have the same targets in both."""
    tables = one.targets, other.targets, np.hstack([one.targets, other.targets])
    return len({len(distinct_rows(each).rows) for each in tables}) == 1


def coding_fault(network: Network, given: PatternSet | None) -> str:
    """Why a score would mean nothing, if the network has set itself another task."""
    coding = network.learnt_coding
    if not (coding and given and given.coding and given.output_count) or given.coding == coding:
        return ""
    if not update_of(network).needs_targets:
        return ""
    mixed = replace(given, targets=np.random.default_rng(0).permutation(given.targets))
    with suppress(UserError):  # Then it cannot be scored anyway, and that is reported.
        plain, other = recoded(given, coding), recoded(mixed, coding)
        if not np.array_equal(plain.inputs, other.inputs):
            return tr("The network gets the target among its inputs.")
        is_mixed = not np.array_equal(given.targets, mixed.targets)
        if is_mixed and np.array_equal(plain.targets, other.targets):
            return tr("The network does not predict the target that was given.")
    return ""
