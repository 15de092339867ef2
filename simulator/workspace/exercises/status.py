"""How far a student has got, as plain data for the Tasks panel, the report and Python."""

from typing import Literal, NamedTuple

Field = Literal["", "number", "choice", "text"]  # What takes the answer, if there is to be one.


class CheckLine(NamedTuple):
    holds: bool | None  # None while that cannot be told.
    text: str

    def __str__(self) -> str:
        return f"{tick(self.holds)} {self.text}"


class StepStatus(NamedTuple):
    at: int  # Among the steps, from 0.
    text: str
    formula: str
    checks: tuple[CheckLine, ...]
    is_here: bool  # Whether it is about the network and patterns that are open.
    has_scene: bool  # Whether it begins on a network and patterns of its own.
    # The rest is for steps that set a task.
    number: int = 0  # Among the tasks, from 1.
    points: str = ""  # In words.
    field: Field = ""
    choices: tuple[str, ...] = ()
    answer: str = ""  # As typed, or a choice's number from 1.
    is_readable: bool = True
    reading: str = ""  # What was made of a typed number, or how a hidden check is likely to go.
    missing: str = ""  # What it still lacks.
    kept: str = ""  # Which work will be marked.
    can_bring_back: bool = False
    can_keep_present: bool = False

    @property
    def is_done(self) -> bool:
        return bool(self.number and not self.missing)

    @property
    def sign(self) -> str:
        """An answer or a hidden check gets no tick, since only marking can tell about it."""
        is_unsure = self.field or any(each.holds is None for each in self.checks)
        return "●" if self.is_done and is_unsure else tick(self.is_done)

    @property
    def chosen(self) -> int | None:
        """From 0."""
        places = (at for at in range(len(self.choices)) if str(at + 1) == self.answer)
        return next(places, None)

    @property
    def answer_in_words(self) -> str:
        if self.field == "choice":
            return "" if self.chosen is None else self.choices[self.chosen]
        return self.answer.strip()


def tick(holds: bool | None) -> str:
    return {True: "✓", False: "○", None: "·"}[holds]
