"""Telling whether an answer is still the one that the teacher marked, whatever file it is in."""

import hashlib
import json
import re
from typing import NamedTuple

import msgspec
from msgspec import Struct

MOST_BYTES = 50_000_000
_MOST_QUOTES = 400_000  # Each pair may become an object, here in the teacher's own process.
_TIME_OF_SAVING = re.compile(r"^generated at .*", re.MULTILINE)


# The few parts of a project that matter here. msgspec skips the rest without building it.
class _Document(Struct):
    text: str


class _Part(Struct):
    network: _Document


class _Work(Struct):
    tasks: list[str]
    project: _Part


class _Attempt(Struct):
    student: tuple[str, str] | None = None
    answers: dict[str, str] = {}
    works: list[_Work] = []


class _Project(_Part):
    exercise: _Attempt | None = None


class Fingerprints(NamedTuple):
    file: str = ""
    network: str = ""
    answers: dict[str, str] = {}  # noqa: RUF012
    works: dict[str, str] = {}  # noqa: RUF012
    is_handout: bool = False  # Of an exercise, on which no one has put a name.

    def of_answer(self, task: str) -> str:
        return self.answers.get(task, "") if self.network else self.file

    def of_work(self, task: str) -> str:
        return self.works.get(task) or self.network or self.file


def fingerprints_of(data: bytes) -> Fingerprints:
    text = data.decode(json.detect_encoding(data), errors="replace")
    whole = _digest(text)
    if text.count('"') > _MOST_QUOTES:
        return Fingerprints(whole)
    try:
        # Python writes these words for a run that has diverged, though they are not JSON.
        project = msgspec.json.decode(re.sub("NaN|Infinity", "0", text), type=_Project)
    except (msgspec.DecodeError, RecursionError):
        return Fingerprints(whole)
    attempt = project.exercise or _Attempt()
    works: dict[str, str] = {}
    for work in attempt.works:
        works |= dict.fromkeys(work.tasks, _network_digest(work.project))
    answers = {task: " ".join(answer.split()) for task, answer in attempt.answers.items()}
    return Fingerprints(
        whole,
        _network_digest(project),
        {task: _digest(answer) for task, answer in answers.items() if answer},
        works,
        bool(project.exercise) and not (attempt.student or answers),
    )


def _network_digest(part: _Part) -> str:
    return _digest(_TIME_OF_SAVING.sub("", part.network.text, count=1))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
