"""What a step of an exercise asks for: its kind, its points and its right answer."""

from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtWidgets import QButtonGroup, QRadioButton, QWidget

from simulator.errors import UserError
from simulator.formats.text import exact, number
from simulator.gui.authoring.fields import ProseField
from simulator.gui.authoring.lines import pick
from simulator.gui.widgets.common import (
    NumberBox,
    action,
    button,
    choice,
    column,
    heading,
    label,
    row,
)
from simulator.i18n import tr
from simulator.workspace.authoring.author import Author
from simulator.workspace.authoring.blanks import Context
from simulator.workspace.authoring.draft import with_version
from simulator.workspace.authoring.measure_phrases import ANSWERS
from simulator.workspace.authoring.phrases import given_sentence, sentences
from simulator.workspace.exercises.given_scenes import given_of
from simulator.workspace.lessons.tables import StepTable
from simulator.workspace.lessons.tasks import MOST_CHOICES, TaskKind


class _Part(QWidget):
    """Of the selected step."""

    def __init__(self, author: Author) -> None:
        super().__init__()
        self.author, self.at = author, 0

    @property
    def step(self) -> StepTable:
        return self.author.draft.step(self.at)

    def change(self, gesture: object = None, **values: Any) -> None:
        draft = self.author.draft.with_keys(self.at, **values)
        self.author.change(tr("Change task"), draft, gesture and (self.at, gesture))


def _typed_number(given: float | str | None) -> float | None:
    with suppress(UserError):
        return None if given is None else number(str(given).strip().removesuffix("%"))
    return None


class NumberForm(_Part):
    def __init__(self, author: Author) -> None:
        super().__init__(author)
        self.fixed, self.measured = NumberBox(tr("Right answer")), label(wrap=True)
        self.fixed.lineEdit().setPlaceholderText(tr("fixed"))
        self.fixed.edited.connect(lambda value: self.change("answer", answer=value))
        tip = tr("Let the program measure the right answer for each student")
        self.measure = action(self, tr("Measure…"), self._pick, tip=tip)
        self.amount = NumberBox(tr("Tolerance"), 0)
        self.unit = choice(tr("Tolerance"), {"%": tr("% of the answer"), "": tr("either way")})
        self.amount.edited.connect(self._set_tolerance)
        self.unit.activated.connect(self._set_tolerance)
        self.whose = choice(
            tr("Right answer"),
            {
                True: tr("On each student's own work"),
                False: tr("On your solution, with their seed"),
            },
        )
        self.whose.setToolTip(tr("With your solution, the text must say exactly what to do"))
        self.whose.activated.connect(lambda: self.change(own_work=self.whose.currentData() or None))
        self.setLayout(
            column(
                row(heading(tr("Right answer")), self.fixed, button(self.measure)),
                self.measured,
                self.whose,
                row(label(tr("Tolerance")), self.amount, self.unit),
            )
        )

    def show_step(self, at: int, context: Context) -> None:
        self.at, step = at, self.author.draft.step(at)
        self.fixed.show_value(fixed := _typed_number(step.answer))
        is_measured = fixed is None and step.answer is not None
        self.measured.setText(
            "".join(sentences(ANSWERS, context, [str(step.answer)] * is_measured))
        )
        self.whose.setCurrentIndex(self.whose.findData(step.own_work or not step.do))
        self.whose.setEnabled(bool(step.do))
        for each in (self.measured, self.whose):
            each.setVisible(is_measured)
        self.amount.show_value(_typed_number(step.tolerance))
        self.unit.setCurrentIndex(0 if str(step.tolerance).strip().endswith("%") else 1)

    def _pick(self) -> None:
        answer = self.step.answer
        old = answer if isinstance(answer, str) and _typed_number(answer) is None else ""
        if line := pick(self, tr("Right answer"), ANSWERS, self.author.context(self.at), old):
            # The safe start: a student who trains otherwise than the teacher did is still right.
            self.change(answer=line, **({} if old else {"own_work": True}))

    def _set_tolerance(self) -> None:
        amount, is_share = self.amount.value(), bool(self.unit.currentData())
        self.change("tolerance", tolerance=f"{exact(min(amount, 100))}%" if is_share else amount)


class ChoiceForm(_Part):
    def __init__(self, author: Author) -> None:
        super().__init__(author)
        self.add = action(self, tr("Add…"), lambda: self.change(choices=[*self.step.choices, ""]))
        self.right = QButtonGroup(self, exclusive=False)
        self.right.idClicked.connect(lambda place: self.change(answer=place + 1))
        self.right.idClicked.connect(lambda: self.show_step(self.at))
        self.texts: list[ProseField] = []
        self._rows: list[QWidget] = []
        top = row(heading(tr("Choices, with the right one marked")), button(self.add))
        top.setStretch(0, 1)
        self.setLayout(page := column(top))
        for place in range(MOST_CHOICES):
            mark = QRadioButton()
            mark.setAccessibleName(tr("Right answer"))
            self.right.addButton(mark, place)
            self.texts.append(ProseField(tr("Answer"), 2, partial(self._type, place)))
            remove = action(self, "×", partial(self._remove, place), tip=tr("Remove"))
            self._rows.append(holder := QWidget())
            holder.setLayout(row(mark, self.texts[-1], button(remove)))
            page.addWidget(holder)
        # Or Tab and a space, in typing the next choice, would remove this one.
        for field, following in pairwise(self.texts):
            self.setTabOrder(field, following)

    def show_step(self, at: int) -> None:
        self.at = at
        choices, right = self.step.choices, self.author.draft.right_choice(at)
        for place, holder in enumerate(self._rows):
            holder.setVisible(place < len(choices))
            self.right.button(place).setChecked(place == right)
        for field, prose in zip(self.texts, choices, strict=False):
            field.show_prose(prose, self.author.language)
        self.add.setEnabled(len(choices) < MOST_CHOICES)

    def _type(self, place: int, text: str) -> None:
        choices, language = list(self.step.choices), self.author.language
        choices[place] = with_version(choices[place], language, text)
        self.change(("choice", place, language), choices=choices)

    def _remove(self, place: int) -> None:
        self.author.change(tr("Change task"), self.author.draft.without_choice(self.at, place))


class GivesForm(_Part):
    """What students get of a step's own network and settings."""

    def __init__(self, author: Author) -> None:
        super().__init__(author)
        self.gives = choice(
            tr("Students get"),
            {
                "all": tr("Your network and settings"),
                "network": tr("Your network only"),
                "data": tr("Only the data"),
            },
        )
        self.gives.activated.connect(self._choose)
        self.outcome = label(wrap=True, faint=True)
        self.setLayout(column(row(heading(tr("Students get")), self.gives), self.outcome))

    def show_step(self, at: int) -> None:
        self.at, outline = at, self.author.outline
        self.setVisible(self.author.begins_scene(at))
        self.gives.setCurrentIndex(self.gives.findData(gives := self.step.gives))
        self.outcome.setVisible(gives != "all")
        if gives != "all":
            before = outline[at - 1].scene.state if at else None
            self.outcome.setText(given_sentence(given_of(outline[at].scene.state, gives, before)))

    def _choose(self) -> None:
        gives = self.gives.currentData()
        self.change(gives=None if gives == "all" else gives)


class TaskForm(_Part):
    def __init__(self, author: Author) -> None:
        super().__init__(author)
        kinds: dict[object, str] = {kind.name.lower(): tr(kind.value) for kind in TaskKind}
        self.kind = choice(tr("Task"), {**kinds, "": tr("No task")})
        self.kind.activated.connect(self._choose_kind)
        self.points = NumberBox(tr("Points"), 0, 1000)
        self.points.edited.connect(lambda value: self.change("points", points=value))
        self.number, self.choices = NumberForm(author), ChoiceForm(author)
        top = row(heading(tr("Task")), self.kind, None, label(tr("Points")), self.points)
        self.setLayout(column(top, self.number, self.choices))

    def show_step(self, at: int, context: Context) -> None:
        self.at, step = at, self.author.draft.step(at)
        self.kind.setCurrentIndex(self.kind.findData(step.task or ""))
        self.points.show_value(step.points)
        self.points.setEnabled(step.task is not None)
        self.number.setVisible(step.task == "number")
        self.choices.setVisible(step.task == "choice")
        self.number.show_step(at, context)
        self.choices.show_step(at)

    def _choose_kind(self) -> None:
        draft = self.author.draft.with_task(self.at, self.kind.currentData() or None)
        self.author.change(tr("Change task"), draft)
