"""The weeks of the course, by which lessons are listed."""

import math
from collections.abc import Iterable
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from simulator.i18n import tr, tr_later
from simulator.workspace.lessons.file import Lesson

_TOPICS = {
    1: tr_later("single units"),
    2: tr_later("backpropagation"),
    3: tr_later("the error surface"),
    4: tr_later("generalisation and method"),
    5: tr_later("kinds of classifier"),
    6: tr_later("maps and resonance"),
    7: tr_later("memory and time"),
    8: tr_later("growing and pruning"),
    9: tr_later("deep networks"),
    10: tr_later("pictures and convolution"),
}


class Week(NamedTuple):
    number: int  # 0 for the lessons that name none.
    lessons: list[Lesson]

    @property
    def title(self) -> str:
        if not self.number:
            return tr("Other lessons")
        name = tr("Week {number}").format(number=self.number)
        return f"{name}: {tr(_TOPICS[self.number])}" if self.number in _TOPICS else name


def by_week(lessons: Iterable[Lesson]) -> list[Week]:
    ordered = sorted(lessons, key=lambda lesson: lesson.week or math.inf)
    return [Week(number, list(its)) for number, its in groupby(ordered, lambda each: each.week)]


def thumbnail_of(lesson: Lesson) -> Path:
    """Of a bundled lesson. scripts/make_pictures.py draws them."""
    return Path(str(files("simulator.resources") / "thumbnails" / f"{lesson.key}.png"))
