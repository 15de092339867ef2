"""An exercise: a lesson whose steps set tasks. The key and the handout are two forms of it."""

import hashlib
import math
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from simulator.analysis.data.splitting import split_stratified
from simulator.analysis.views.fitted_curve import is_series
from simulator.errors import FileError
from simulator.formats.validation import Record
from simulator.i18n import tr
from simulator.kernel.graph.targets import threshold_of
from simulator.kernel.graph.updates import update_of
from simulator.model.editing.pattern_editing import take_rows
from simulator.model.patterns import PatternSet
from simulator.model.rows import distinct_rows
from simulator.properties import cached_property
from simulator.workspace.exercises.attempt import Attempt, Handout
from simulator.workspace.exercises.given_scenes import given_scenes
from simulator.workspace.exercises.locks import Locks
from simulator.workspace.lessons.attachments import attachment
from simulator.workspace.lessons.checks import Check
from simulator.workspace.lessons.file import SUFFIX, Lesson, Step
from simulator.workspace.lessons.scenes import afresh
from simulator.workspace.lessons.tasks import Quantity, Task
from simulator.workspace.lessons.writing import lesson_text, scene_tables
from simulator.workspace.state import SetRole, State

# Only these reach the students, so that a key which is added later cannot leak by default.
_OPEN_KEYS = "format", "title", "intro", "credit", "panels", "frame"
_OPEN_STEP_KEYS = "text", "formula", "check", "panels", "task", "id", "points", "choices"
_SEEDS = 900_000_000  # New weights counts on from a student's seed, and must find room.


class Question(NamedTuple):
    """A step that has a task."""

    number: int  # Among the tasks, from 1.
    step: Step
    task: Task
    scene: int  # The step whose network and patterns it is about, from 0.
    at: int  # Its own place among the steps.

    @property
    def follows_the_key(self) -> bool:
        """Whether its answer is measured on the key's solution, and not on the student's work."""
        is_measured = isinstance(self.task.answer, Quantity)
        return is_measured and bool(self.step.actions) and not self.task.own_work


class Exercise:
    def __init__(self, lesson: Lesson) -> None:
        if lesson.terms is None:
            raise FileError(tr("this is a lesson, and not an exercise"), path=lesson.path)
        self.lesson, self.terms, self.steps = lesson, lesson.terms, lesson.steps

    @property
    def id(self) -> str:
        """The same in every language."""
        titles = self.lesson.texts["title"].versions
        return self.terms.id or titles[min(titles)]

    @property
    def locks(self) -> Locks:
        terms = self.terms
        return Locks(terms.lock_data, terms.lock_rule, terms.most_hidden, terms.most_epochs)

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        asked = [(at, step, step.task) for at, step in enumerate(self.steps) if step.task]
        return tuple(
            Question(number, step, task, self.scene_of(at), at)
            for number, (at, step, task) in enumerate(asked, 1)
        )

    @property
    def points(self) -> float:
        return math.fsum(question.task.points for question in self.questions)

    @cached_property
    def given(self) -> dict[int, State]:
        """The scenes that students get, with any hidden set."""
        return given_scenes(self.steps)

    @property
    def scenes(self) -> list[int]:
        """The steps at which students begin on a network and patterns of their own."""
        return list(self.given)

    def scene_of(self, step: int) -> int:
        return max(at for at in self.scenes if at <= step)

    def is_hidden(self, check: Check) -> bool:
        """Whether only marking can tell if it holds."""
        return self.terms.hide_test and check.on is SetRole.TEST

    @property
    def is_personal(self) -> bool:
        """Whether a student's number makes a difference to what they get."""
        return self.terms.own_seed or self.terms.sample < 1

    def seed_for(self, number: str) -> int:
        digest = hashlib.sha256(f"{self.id}\n{plain_number(number)}".encode()).digest()
        return 1 + int.from_bytes(digest[:8], "big") % _SEEDS

    def scene_for(self, at: int, number: str | None) -> State:
        """With the student's own weights and sample. A key's has the hidden set too."""
        return self.personal(self.given[at], number)

    def personal(self, scene: State, number: str | None) -> State:
        if number is not None and self.terms.sample < 1:
            scene = _sampled(scene, self.terms.sample, self.seed_for(number))
        if number is not None and self.terms.own_seed:
            config = replace(scene.training, seed=self.seed_for(number))
            network = scene.drawn_with(config.seed)
            scene = replace(scene, network=network, start=network, training=config)
        return afresh(scene)

    def as_given(self, scene: State) -> State:
        """Without the hidden set, or the recipe that would make it again."""
        if not self.terms.hide_test:
            return scene
        sets = tuple(each for each in scene.sets if each.role is not SetRole.TEST)
        return replace(scene, sets=sets, recipe=None)

    @cached_property
    def handout(self) -> Handout:
        """It holds no answers, no solutions and no hidden patterns."""
        if self.terms.is_handout:
            return Handout(self.lesson.key, self.lesson.text)
        whole, before = _only(self.lesson.tables, _OPEN_KEYS), None
        whole["exercise"] = self.lesson.tables["exercise"] | {"id": self.id, "is_handout": True}
        whole["step"] = [_only(table, _OPEN_STEP_KEYS) for table in self.lesson.tables["step"]]
        whole["files"] = _attach_pictures(self.steps, whole["step"])
        for at in self.scenes:
            scene = self.as_given(self.given[at])
            if self.terms.own_seed:  # Nobody starts from these weights, and they may be trained.
                scene = replace(scene, network=scene.drawn_with(scene.training.seed))
            if scene.network.name == self.lesson.key:  # Or it would seem to be the key's own.
                network = replace(scene.network, name=handout_name(self.lesson.key))
                scene = replace(scene, network=network)
            (whole["step"][at] if at else whole).update(scene_tables(scene, before))
            before = scene
        return Handout(handout_name(self.lesson.key), lesson_text(whole))

    def blank_attempt(self) -> Attempt:
        return Attempt(self.handout, self.locks)


@lru_cache(maxsize=2)
def handed_out(handout: Handout) -> Exercise:
    """As the student sees it."""
    return Exercise(Lesson(Path(f"{handout.name}{SUFFIX}"), handout.text))


def handout_name(key_name: str) -> str:
    return key_name.removesuffix("-key").removesuffix("-gabarito")


def plain_number(number: str) -> str:
    """A student's number is the same with or without its dots, dashes and leading zeros."""
    return "".join(filter(str.isalnum, number)).casefold().lstrip("0") or "0"


def _only(table: Record, keys: tuple[str, ...]) -> Record:
    return {key: table[key] for key in keys if key in table}


def _attach_pictures(steps: tuple[Step, ...], tables: list[Record]) -> Record:
    """Their own names could give something away."""
    names: dict[bytes, str] = {}
    for step, table in zip(steps, tables, strict=True):
        if image := step.image:
            suffix = ".png" if image.startswith(b"\x89PNG") else ".jpg"
            table["picture"] = names.setdefault(image, f"picture-{len(names) + 1}{suffix}")
    return {name: attachment(image) for image, name in names.items()}


def _sampled(scene: State, share: float, seed: int) -> State:
    in_order = update_of(scene.network).follows_sequences
    sets = tuple(
        replace(each, patterns=_sample(each.patterns, share, seed, in_order))
        if each.role is SetRole.TRAINING
        else each
        for each in scene.sets
    )
    return replace(scene, sets=sets)


def _sample(patterns: PatternSet, share: float, seed: int, in_order: bool) -> PatternSet:
    """Each class keeps its share. Of a series, each student gets another stretch."""
    count = max(1, round(share * len(patterns)))
    if in_order or is_series(patterns):
        first = seed % (len(patterns) - count + 1)
        return take_rows(patterns, np.arange(first, first + count))
    classes = np.zeros(len(patterns), dtype=np.intp)
    if threshold_of(patterns) is not None:
        classes = distinct_rows(patterns.targets).places
    return take_rows(patterns, split_stratified(classes, 0.0, 1 - share, seed)[0])
