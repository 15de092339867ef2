"""All of one step: its texts, its task, and its lists."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from simulator.errors import UserError
from simulator.gui.authoring.fields import KeyField
from simulator.gui.authoring.lines import LineList
from simulator.gui.authoring.task_form import GivesForm, TaskForm
from simulator.gui.dialogs.forms import complain
from simulator.gui.widgets.common import action, button, column, heading, label, row
from simulator.i18n import tr
from simulator.workspace.authoring import phrases
from simulator.workspace.authoring.author import Author
from simulator.workspace.authoring.blanks import Vocabulary
from simulator.workspace.authoring.measure_phrases import CHECKS, FIGURES
from simulator.workspace.lessons.actions import MOST_ACTIONS
from simulator.workspace.lessons.file import MOST_CHECKS
from simulator.workspace.lessons.staging import MOST_CONTROLS, MOST_FIGURES, MOST_PANELS


class StepForm(QWidget):
    def __init__(self, author: Author, folder: Callable[[], Path]) -> None:
        super().__init__()
        self.author, self.at, self._folder = author, 0, folder
        self.texts: dict[str, KeyField] = {}
        self.lists: dict[str, LineList] = {}
        self.scene, self.picture = label(wrap=True, faint=True), label(wrap=True)
        self.gives = GivesForm(author) if author.draft.terms else None
        self.task = TaskForm(author) if author.draft.terms else None
        self.choose_picture = action(self, tr("Choose…"), self._choose_picture)
        self.no_picture = action(self, "×", partial(self._set_picture, None), tip=tr("Remove"))
        parts = self._exercise_parts(self.task) if self.task else self._lesson_parts()
        parts += self._text("formula", tr("Formula"), 1, tr("In LaTeX"))
        picture = row(
            heading(tr("Picture file")), self.picture, None,
            button(self.choose_picture), button(self.no_picture),
        )  # fmt: skip
        self.setLayout(column(*parts, picture, None))

    def _exercise_parts(self, task: TaskForm) -> list[QWidget]:
        return [
            *self._text("text", tr("Text"), 3, tr("What the student is to do or to answer")),
            task,
            self._list("check", tr("Checks"), CHECKS, MOST_CHECKS),
            *filter(None, [self.gives]),
            self._list("do", tr("Your solution (not handed out)"), phrases.ACTIONS, MOST_ACTIONS),
            self.scene,
            *self._text("result", tr("Model answer"), 3, tr("Only the feedback shows it")),
            self._list("panels", tr("Panels on show"), phrases.PICTURES, MOST_PANELS),
        ]

    def _lesson_parts(self) -> list[QWidget]:
        usual = tr("The usual ones for this step")
        return [
            *self._text("text", tr("Text"), 3, tr("What to do, and what to watch")),
            self.scene,
            self._list("do", tr("What Do it does"), phrases.ACTIONS, MOST_ACTIONS),
            self._list("check", tr("Checks"), CHECKS, MOST_CHECKS),
            *self._text("result", tr("Result"), 3, tr("It shows once the step is done")),
            *self._text("headline", tr("Headline"), 2, tr("Otherwise the text's first sentence")),
            *self._text("finding", tr("Finding"), 2, tr("The headline once the step is done")),
            self._list("panels", tr("Pictures, the main one first"), phrases.PICTURES, MOST_PANELS),
            self._list("controls", tr("Controls"), phrases.CONTROLS, MOST_CONTROLS, usual),
            self._list("figures", tr("Figures on the stage"), FIGURES, MOST_FIGURES, usual),
            self._list("prepare", tr("Done on coming to it"), phrases.PREPARATIONS, MOST_ACTIONS),
        ]

    def _text(self, key: str, name: str, lines: int, hint: str) -> list[QWidget]:
        self.texts[key] = KeyField(self.author, key, name, lines, hint)
        return [heading(name), self.texts[key]]

    def _list(self, key: str, title: str, words: Vocabulary, most: int, hint: str = "") -> LineList:
        self.lists[key] = LineList(title, words, most, partial(self._set_lines, key), hint)
        return self.lists[key]

    def show_step(self, at: int) -> None:
        self.at, author, outline = at, self.author, self.author.outline
        context = author.context(at)
        for field in self.texts.values():
            field.show_part(at)
        for key, lines in self.lists.items():
            lines.show_lines(author.draft.lines(at, key), context)
        for first in self.lists["panels"].rows[:1]:
            first.remove.setEnabled(len(self.lists["panels"].lines) > 1)
        if self.task:
            self.task.show_step(at, context)
        if self.gives:
            self.gives.show_step(at)
        self.scene.setText(
            phrases.scene_sentence(outline[at].scene.state)
            if author.begins_scene(at)
            else tr("It goes on from the step before.")
        )
        self.picture.setText(picture := author.draft.step(at).picture)
        self.no_picture.setEnabled(bool(picture))

    def _set_lines(self, key: str, lines: list[str]) -> None:
        self.author.set_lines(self.at, key, lines)

    def _choose_picture(self) -> None:
        kinds = f"{tr('Picture file')} (*.png *.jpg *.jpeg *.PNG *.JPG *.JPEG)"
        name, _ = QFileDialog.getOpenFileName(self, tr("Open"), str(self._folder()), kinds)
        if name:
            self._set_picture(Path(name))

    def _set_picture(self, path: Path | None) -> None:
        try:
            self.author.change(tr("Change step"), self.author.draft.with_picture(self.at, path))
        except UserError as error:
            complain(self, tr("The file was not opened."), error)
