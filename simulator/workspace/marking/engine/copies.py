"""Finding hand-ins that hold the same work, where honest steps do not lead to the same work."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from simulator.i18n import tr
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.training.start import TrainingConfig
from simulator.model.arrays import Floats
from simulator.model.table import folded, listed
from simulator.workspace.exercises.exercise import plain_number
from simulator.workspace.marking.engine.fingerprints import PHRASE, Fingerprint, WorkPrint
from simulator.workspace.marking.marks import Flag, FlagKind, Row
from simulator.workspace.marking.standard import Standard
from simulator.workspace.runs.first_weights import unround

# How often New weights may have been pressed. Stamps catch a copy whatever its seed.
_REACH, _STAMPED_REACH, _PERSONAL_REACH = 20, 200, 1000
_NEAR, _SAME = 0.1, 1e-3  # Distances between weights, as shares of their size.
_CLEARLY = 3  # So many times nearer than anything else.
_FEWEST_WORDS, _SHARED_TEXT = 20, 0.6
_NAMED_SEED = re.compile(r"(?:\bseed|\bsemente|new_weights)\D{1,12}(\d{1,9})", re.IGNORECASE)


class Entry(NamedTuple):
    row: Row
    print: Fingerprint


class Likenesses(NamedTuple):
    flag: Flag | None
    remarks: tuple[str, ...]


def likenesses(standard: Standard, entries: Sequence[Entry]) -> list[Likenesses]:
    """One for each entry."""
    found = _Class(standard, entries)
    evidence: list[dict[str, list[int]]] = [defaultdict(list) for _ in entries]
    remarks: list[dict[str, list[int]]] = [defaultdict(list) for _ in entries]
    for one, other in combinations(range(len(entries)), 2):
        if _have_one_sender(entries[one].row, entries[other].row):
            continue
        texts, notes = list(found.evidence(one, other)), list(found.remarks(one, other))
        for kept, own in (evidence, texts), (remarks, [] if texts else notes):
            for text in own:
                kept[one][text].append(other)
                kept[other][text].append(one)

    def sentences(texts: dict[str, list[int]]) -> Iterator[str]:
        by_files = defaultdict(list)  # Moodle's names are too long to repeat.
        for text, others in texts.items():
            files = listed([entries[at].row.hand_in.file for at in others], 5)
            by_files[files].append(text.removesuffix("."))
        return (f"{files}: {'; '.join(own)}." for files, own in by_files.items())

    def flag(texts: dict[str, list[int]]) -> Flag:
        others = (entries[at].row.hand_in.file for at in sorted(set().union(*texts.values())))
        return Flag(FlagKind.COPY, " ".join(sentences(texts)), tuple(others))

    return [
        Likenesses(flag(texts) if texts else None, tuple(sentences(notes)))
        for texts, notes in zip(evidence, remarks, strict=True)
    ]


def _have_one_sender(one: Row, other: Row) -> bool:
    ours, theirs = one.hand_in, other.hand_in
    return bool(ours.participant or ours.sender) and (
        (ours.participant, ours.sender) == (theirs.participant, theirs.sender)
    )


@ignoring_overflow
def _distance(one: Floats | None, other: Floats) -> float:
    if one is None or one.shape != other.shape or not (size := np.linalg.norm(other)):
        return np.inf
    return float(np.linalg.norm(one - other) / size)


class _Class:
    def __init__(self, standard: Standard, entries: Sequence[Entry]) -> None:
        self._entries, key = entries, standard.key
        scenes = [standard.scene_for(at, None) for at in standard.scenes]
        named = _NAMED_SEED.findall(key.lesson.text if key else scenes[0].notes)
        self._given_seeds = {*(each.training.seed for each in scenes), *map(int, named)}
        self._own_seeds = [
            key.seed_for(row.number) if key and key.terms.own_seed and row.number else None
            for row, _ in entries
        ]
        # What much of a class has in common came from the teacher, if not by way of this key.
        most = max(3, len(entries) // 2)
        stamps = Counter(stamp for _, each in entries for stamp in each.stamps)
        self._usual_stamps = {stamp for stamp, count in stamps.items() if count > most}
        said = Counter(p for _, each in entries for p in set().union(*each.texts.values()))
        self._usual_phrases = {phrase for phrase, count in said.items() if count > max(5, most)}
        self._works = [(at, work) for at, (_, each) in enumerate(entries) for work in each.works]
        self._takings = {
            frozenset((at, other))
            for at, work in self._works
            for other, source in self._sources(at, work)
            if not self._is_open_to(source.seed, at, other) or self._share_a_stamp(at, other)
        }

    def evidence(self, one: int, other: int) -> Iterator[str]:
        ours, theirs = self._entries[one].print, self._entries[other].print
        pairs = [(a, b) for a in ours.works for b in theirs.works]
        same = [pair for pair in pairs if _are_one_run(*pair)]
        seeds = [w.seed for pair in same for w in pair if not self._is_open_to(w.seed, one, other)]
        if self._share_a_stamp(one, other) and (
            same or any(a.moments & b.moments for a, b in pairs)
        ):
            yield tr("the same run, and both go back to one saved file.")
        elif seeds:
            text = tr("the same run, from the seed {seed}, which the handout did not give to both.")
            yield text.format(seed=seeds[0])
        elif frozenset((one, other)) in self._takings:
            yield tr("nearly or just the same weights, which one of the two runs does not lead to.")
        for owner, taker in (one, other), (other, one):
            if self._has_the_start_of(taker, owner):
                text = tr("both have starting weights that belong to the student number {number}.")
                yield text.format(number=self._entries[owner].row.number)
                break
        for name, own in ours.texts.items():
            if share := self._shared_text(own, theirs.texts.get(name, frozenset())):
                yield tr("{text} has the same wording ({share:.0%}).").format(
                    text=name, share=share
                )

    def remarks(self, one: int, other: int) -> Iterator[str]:
        numbers = [self._entries[at].row.number for at in (one, other)]
        if all(numbers) and len(set(map(plain_number, numbers))) == 1:
            yield tr("the same student number.")
        if self._share_a_stamp(one, other):
            yield tr("both go back to one saved file, but the work differs.")

    def _share_a_stamp(self, one: int, other: int) -> bool:
        shared = self._entries[one].print.stamps & self._entries[other].print.stamps
        return bool(shared - self._usual_stamps)

    def _is_open_to(self, seed: int, *students: int) -> bool:
        """Whether each of them could come to this seed without choosing it."""
        return all(self._leads_to(seed, self._entries[at].print) for at in students)

    def _leads_to(self, seed: int, own: Fingerprint) -> bool:
        if seed in self._given_seeds:
            return True
        reach = _STAMPED_REACH if own.stamps else _REACH
        firsts = {*self._given_seeds, TrainingConfig().seed}  # A new network has the usual one.
        seeds = [seed, *(each.start for each in own.experiment_seeds if seed in each)]
        return own.is_from_window and any(0 <= s - f <= reach for s in seeds for f in firsts)

    def _has_the_start_of(self, taker: int, owner: int) -> bool:
        own, theirs = self._own_seeds[taker], self._own_seeds[owner]
        if theirs is None:
            return False
        if own == theirs:
            return len({folded(self._entries[at].row.name) for at in (taker, owner)}) > 1
        return any(
            0 <= work.seed - theirs <= _PERSONAL_REACH
            and not (own and 0 <= work.seed - own <= _PERSONAL_REACH)
            and not self._is_open_to(work.seed, taker)
            for work in self._entries[taker].print.works
        )

    def _sources(self, taker: int, work: WorkPrint) -> Iterator[tuple[int, WorkPrint]]:
        """The others' works that its loose weights were taken from.

        Some problems lead everyone to the same weights. So a source must have begun by chance, and
        be clearly nearer than the works of other seeds and than the taker's own.
        """
        others = [(at, each) for at, each in self._works if at != taker and each.start]
        for loose in work.loose if others else ():
            if len(np.unique(loose)) < 3:
                continue
            distances = [_distance(loose, each.final) for _, each in others]
            nearest, seed = min(zip(distances, (each.seed for _, each in others), strict=True))
            bound = _CLEARLY * nearest + 1e-6
            close = [pair for pair, d in zip(others, distances, strict=True) if d <= bound]
            own = [w.final for at, w in self._works if at == taker and not w.loose]
            is_own = any(_distance(each, loose) <= bound for each in (work.last_sound, *own))
            has_rival = any(each.seed != seed and not each.loose for _, each in close)
            is_near = nearest <= (_NEAR if work.has_hidden_units else _SAME / 10)
            # A nudged copy of a whole run is near its own moments too, but it has the same seed.
            if is_near and not has_rival and (not is_own or seed == work.seed):
                sound = [(at, each) for at, each in close if not each.loose]
                yield from sound or [
                    (at, each) for at, each in close if len(unround(each.final)) > 2
                ]

    def _shared_text(self, one: frozenset[int], other: frozenset[int]) -> float:
        """The share of the shorter text that is in both, if that is much."""
        one, other = one - self._usual_phrases, other - self._usual_phrases
        if (shared := len(one & other)) <= _FEWEST_WORDS - PHRASE:
            return 0.0
        share = shared / min(len(one), len(other))
        return share if share >= _SHARED_TEXT else 0.0


def _are_one_run(one: WorkPrint, other: WorkPrint) -> bool:
    """Some rules reach the same weights from any seed, so that alone proves nothing."""
    if not (one.moments and other.moments):
        return False
    if one.seed == other.seed:
        is_same = one.start == other.start or one.has_hidden_units
        is_near = is_same and _distance(one.final, other.final) <= _SAME
        return is_near or bool(one.moments & other.moments)
    has_their_start = one.start == other.start != b"" and not (one.is_drawn and other.is_drawn)
    return has_their_start and bool(one.moments & other.moments)
