"""What a student did to the pattern sets that they were given."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from simulator.errors import UserError
from simulator.i18n import tr, trn
from simulator.model.arrays import Indices
from simulator.model.patterns import PatternSet
from simulator.model.recoding import recoded
from simulator.model.table import listed
from simulator.workspace.marking.engine.row_matching import GivenRows, are_equal
from simulator.workspace.state import SetRole, State

_TRAINING, _VALIDATION, _TEST = _ROLES = SetRole.TRAINING, SetRole.VALIDATION, SetRole.TEST
_MOST_KEPT_BY_CHANCE = 0.7  # Of the rows that were held out, when they are drawn again.
Rows = Counter[int]  # How many there are of each kind.


class Freedom(Enum):
    """What the student may do with the given sets."""

    LOCKED = auto()
    AS_GIVEN = auto()  # They may also close one, or train on a set of their own.
    FREE = auto()


class DataFindings(NamedTuple):
    changes: tuple[str, ...] = ()
    leaks: tuple[str, ...] = ()  # Of rows that give the test score, into the training set.
    remarks: tuple[str, ...] = ()
    is_untouched: bool = True  # The training set is number for number the given one.
    has_own_split: bool = False  # Honestly drawn, so that its own test rows give a fair score.


def data_findings(
    state: State, given: State, scored_on: PatternSet | None, freedom: Freedom
) -> DataFindings:
    """`given` has only the sets that the student got."""
    model, own = given.with_role(_TRAINING), state.with_role(_TRAINING)
    if not (model and len(model.patterns)):
        return DataFindings(is_untouched=False)
    sets = _Comparison(state, given, scored_on, freedom)
    is_afresh = freedom is Freedom.AS_GIVEN and sets.is_split_afresh
    has_own_split = is_afresh and sets.holds_out_enough
    leaks = () if has_own_split else tuple(sets.leaks())
    if is_afresh:
        sets.remarks.append(tr("The given rows were split afresh into training and test."))
        changes = []
    else:
        changes = [] if freedom is Freedom.FREE else list(sets.changes())
    if (
        own
        and freedom is Freedom.LOCKED
        and _presenting(own.patterns) != _presenting(model.patterns)
    ):
        changes.append(tr("The training patterns are repeated, cut or remapped in another way."))
    is_untouched = own is not None and are_equal(own.patterns, model.patterns)
    return DataFindings(tuple(changes), leaks, tuple(sets.remarks), is_untouched, has_own_split)


def is_from(patterns: PatternSet, given: State) -> bool:
    """Whether these are the given training patterns."""
    if not (model := given.training_patterns):
        return False
    rows = GivenRows([model])
    return _counted(rows.match(patterns, patterns).kinds) == _counted(rows.kinds[0])


def _presenting(patterns: PatternSet) -> object:
    return patterns.class_distribution, patterns.remap, patterns.subpatterns


def _counted(kinds: Indices) -> Rows:
    return Counter(kinds.tolist())


def _sum(sets: dict[SetRole, Rows]) -> Rows:
    return sum(sets.values(), Rows())


def _like(model: PatternSet, patterns: PatternSet | None) -> PatternSet | None:
    """In the model's coding, if it has the same columns."""
    with suppress(UserError):
        if patterns:
            found = recoded(patterns, model.coding)
            sizes = {(each.input_count, each.output_count) for each in (found, model)}
            return found if len(sizes) == 1 else None
    return None


class _Comparison:
    def __init__(
        self, state: State, given: State, scored_on: PatternSet | None, freedom: Freedom
    ) -> None:
        self.remarks: list[str] = []
        self._is_locked = freedom is Freedom.LOCKED
        sets = {role: each.patterns for role in _ROLES if (each := given.with_role(role))}
        model = sets[_TRAINING]
        sets = {role: found for role in sets if (found := _like(model, sets[role]))}
        scored = _like(model, scored_on)
        rows = GivenRows([*sets.values(), *filter(None, [scored])])
        self._given_kinds = dict(zip(sets, rows.kinds, strict=False))
        self._given = {role: _counted(kinds) for role, kinds in self._given_kinds.items()}
        self._scored = _counted(rows.kinds[-1]) if scored else Rows()

        training = state.with_role(_TRAINING)
        self._own_kinds: dict[SetRole, Indices] = {}
        self._spare: list[Rows] = []
        self._slack = 0
        for each in state.sets:
            first = list(sets).index(each.role) if each.role in sets else 0
            match = rows.match(each.patterns, training.patterns if training else None, first)
            self._slack = max(self._slack, match.slack)
            if each.role in _ROLES and each.role not in self._own_kinds:
                self._own_kinds[each.role] = match.kinds
            else:
                self._spare.append(_counted(match.kinds))
        self._own = {role: _counted(kinds) for role, kinds in self._own_kinds.items()}
        self._trained = self._own.get(_TRAINING, Rows())
        self._held = _sum(self._own) + sum(self._spare, Rows())
        for_learning = self._given[_TRAINING] + self._given.get(_VALIDATION, Rows())
        self._leaked = (self._trained - for_learning) & self._scored

    def _count(self, rows: Rows) -> int:
        return rows.total() if rows.total() > self._slack else 0

    def leaks(self) -> Iterator[str]:
        if count := self._count(self._leaked):
            yield trn(
                "{count} of the {total} test rows is in the training set (row {rows}).",
                "{count} of the {total} test rows are in the training set (rows {rows}).",
                count,
            ).format(
                count=count,
                total=self._scored.total(),
                rows=_numbers(self._own_kinds[_TRAINING], self._leaked),
            )

    @property
    def is_split_afresh(self) -> bool:
        """Importing the same table with another seed does that. Moving a few rows does not."""
        own, given = self._own, self._given
        pool = _sum(given)
        if _sum(own) != pool or not own.keys() >= given.keys() or self._trained in given.values():
            return False
        moved = [role for role in given if role is not _TRAINING and own[role] != given[role]]

        shares = ((own[role] & given[role]).total() / max(1, own[role].total()) for role in moved)
        return bool(moved) and all(share < _MOST_KEPT_BY_CHANCE for share in shares)

    @property
    def holds_out_enough(self) -> bool:
        """A few test rows may have been picked for being easy."""
        own, given = (sets.get(_TEST, Rows()).total() for sets in (self._own, self._given))
        return 2 * own >= given > 0

    def changes(self) -> Iterator[str]:
        swapped = set()
        for role, rows in self._given.items():
            for other, own in self._own.items():
                is_harmless = (role, other) == (_VALIDATION, _TEST) and _TEST not in self._given
                if own == rows != self._own.get(role) and not is_harmless:
                    swapped |= {role, other}
                    text = tr("The set that was given as “{given}” is used as “{used}”.")
                    yield text.format(given=tr(role.value), used=tr(other.value))
        for role in self._given:
            if role not in swapped:
                yield from self._of_training() if role is _TRAINING else self._of_held_out(role)

    def _of_training(self) -> Iterator[str]:
        """Holding rows out, as for a fold, changes nothing as long as they are all still there."""
        given = self._given[_TRAINING]
        added = self._trained - given - self._leaked
        held_out = added & (_sum(self._given) - given)
        if added and not (self._is_locked or held_out) and given in self._spare:
            self.remarks.append(tr("The network was trained on a set of the student's own."))
            return
        missing = given - self._held
        if not (missing or added) and (left := (given - self._trained).total()):
            text = tr("{count} of the {total} given training rows were held out of training.")
            self.remarks.append(text.format(count=left, total=given.total()))
        yield from self._differences(_TRAINING, missing, added)

    def _of_held_out(self, role: SetRole) -> Iterator[str]:
        given, own = self._given[role], self._own.get(role, Rows())
        if own == given:
            return
        repeats_training = (own + self._trained - self._given[_TRAINING]) & own & self._trained
        if given in (*self._spare, *self._own.values()) and not repeats_training:
            return
        others = _sum(self._given) - given
        is_closed = not (self._held - others) & given and own + self._trained <= others
        if is_closed and not self._is_locked:
            text = tr("The set that was given as “{given}” is no longer in the project.")
            self.remarks.append(text.format(given=tr(role.value)))
        else:
            yield from self._differences(role, given - own, own - given)

    def _differences(self, role: SetRole, missing: Rows, added: Rows) -> Iterator[str]:
        if count := self._count(missing):
            yield trn(
                "{role}: {count} of the {total} given rows was changed or removed (row {rows}).",
                "{role}: {count} of the {total} given rows were changed or removed (rows {rows}).",
                count,
            ).format(
                role=tr(role.value),
                count=count,
                total=self._given[role].total(),
                rows=_numbers(self._given_kinds[role], missing),
            )
        if count := self._count(added):
            yield trn(
                "{role}: {count} row was not in the given set (row {rows}).",
                "{role}: {count} rows were not in the given set (rows {rows}).",
                count,
            ).format(role=tr(role.value), count=count, rows=_numbers(self._own_kinds[role], added))


def _numbers(kinds: Indices, wanted: Rows) -> str:
    """Of equal rows, it names the last ones."""
    left, found = wanted.copy(), []
    for row in np.flatnonzero(np.isin(kinds, list(wanted)))[::-1].tolist():
        if left[kinds[row]] > 0:
            left[kinds[row]] -= 1
            found.append(str(row + 1))
    return listed(found[::-1], 5)
