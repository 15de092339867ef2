"""The open lesson: a step's text, "Do it", and a tick for each check."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QFrame, QLabel

from simulator.analysis.experiments.plan import ExperimentPlan
from simulator.errors import UserError
from simulator.gui.actions.experimenter import Experimenter
from simulator.gui.actions.player import Player
from simulator.gui.panels.base import Panel
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import action, button, column, label, row, scrolling
from simulator.i18n import tr
from simulator.workspace.lessons.actions import Action
from simulator.workspace.lessons.file import MOST_CHECKS, Lesson
from simulator.workspace.lessons.progress import Progress
from simulator.workspace.parts.listeners import Listeners
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.training import Training
from simulator.workspace.runs.run import Run

LINGER_MILLISECONDS = 450
TICK, NO_TICK = "✓", "○"


def _paragraph(*, faint: bool = False, bold: bool = False) -> QLabel:
    made = label(wrap=True, faint=faint)
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    if bold:
        font = QFont()  # Only the weight is set, so the size follows the window's.
        font.setBold(True)
        made.setFont(font)
    return made


def _show(paragraph: QLabel, text: str) -> None:
    paragraph.setText(text)
    paragraph.setVisible(bool(text))


class LessonPanel(Panel):
    panels_wanted = Signal(list)
    command_wanted = Signal(str)  # Something that only the window can do, such as "export".

    def __init__(
        self,
        listeners: Listeners,
        runs: Runs,
        training: Training,
        player: Player,
        experimenter: Experimenter,
        new_progress: Callable[[Lesson], Progress],
    ) -> None:
        super().__init__()
        self.runs, self.training = runs, training
        self.player, self._new_progress = player, new_progress
        self.progress: Progress | None = None
        self._actions: Iterator[Action] | None = None  # What "Do it" has still to do.
        self._awaited: Run | None = None  # The run whose end those wait for.
        self._experimenting = False  # They wait for an experiment.
        self._experimenter = experimenter
        self._experimenter.ended.connect(self._after_experiment)
        self._problem = ""
        self._panels: tuple[str, ...] = ()
        self._was_done = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._queue_next)

        self.title, self.position = _paragraph(bold=True), _paragraph(bold=True)
        self.intro, self.credit = _paragraph(faint=True), _paragraph(faint=True)
        self.text, self.result, self.problem = _paragraph(), _paragraph(), _paragraph()
        self.checks = [_paragraph() for _ in range(MOST_CHECKS)]
        self.do_it = action(
            self,
            tr("Do it"),
            self._do_or_stop,
            "F4",
            tr("Do this step for me. You can also do it by hand."),
        )
        self.back = action(
            self, tr("Back"), partial(self._move, Progress.back), "Alt+Left", tr("Back")
        )
        self.next = action(
            self, tr("Next"), partial(self._move, Progress.forwards), "Alt+Right", tr("Next")
        )
        self.restart = action(self, tr("From the start"), partial(self._move, Progress.restart))
        self.restart.setToolTip(tr("Go back to the start of the lesson."))
        self.do_button = button(self.do_it, wide=True)
        self.setFocusProxy(self.do_button)
        self.do_button.setMinimumHeight(30)
        self.do_button.setFont(self.title.font())

        self.page = scrolling(
            tr("Lesson"),
            column(
                self.title,
                self.intro,
                QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Sunken),
                self.position,
                self.text,
                *self.checks,
                self.problem,
                self.result,
                None,
                self.credit,
                margin=6,
            ),
        )
        self.page.verticalScrollBar().rangeChanged.connect(self._reveal_result)
        moves = (button(each, wide=True) for each in (self.back, self.restart, self.next))
        # The buttons stay outside the scrolling part, so that they never move under the mouse.
        self.setLayout(column(self.page, column(self.do_button, row(*moves), margin=4)))
        listeners.subscribe(self._follow)

    @property
    def lesson(self) -> Lesson | None:
        return self.progress.lesson if self.progress and self.progress.is_open else None

    @property
    def busy(self) -> bool:
        return self._actions is not None

    def open_lesson(self, lesson: Lesson) -> None:
        progress = self._new_progress(lesson)
        self._stop()
        self.progress, self._panels = progress, ()
        progress.begin()
        self._arrive()

    def take_over(self, predecessor: "LessonPanel") -> None:
        """From a window that is being replaced, along with its experiment."""
        self.progress = predecessor.progress
        if predecessor._experimenting:
            self._actions, self._experimenting = predecessor._actions, True

    def _move(self, move: Callable[[Progress], None]) -> None:
        if self.progress:
            self._stop()
            move(self.progress)
            self._arrive()

    def _arrive(self) -> None:
        assert self.progress
        self._problem = ""
        if self.progress.step.panels != self._panels:
            self._panels = self.progress.step.panels
            self.panels_wanted.emit(list(self._panels))
        self.refresh()
        self.page.verticalScrollBar().setValue(0)

    # "Do it".

    def _do_or_stop(self) -> None:
        if self.busy:
            self._stop()
            self.training.pause()
        elif self.progress:
            self.training.pause()
            self._actions, self._problem = self.progress.actions(), ""
            self._queue_next()
        self.refresh()

    def _stop(self) -> None:
        self._actions = self._awaited = None
        self._timer.stop()
        if self._experimenting:
            self._experimenting = False
            self._experimenter.stop()

    def _queue_next(self) -> None:
        actions = self._actions
        if actions and (following := next(actions, None)):
            self.player.step(partial(self._perform, actions, following))
        else:
            self._stop()
            self.refresh()

    def _perform(self, actions: Iterator[Action], following: Action) -> None:
        if actions is not self._actions:  # It was stopped while the compiler held it up.
            return
        assert self.progress
        self._actions = None  # So that a failure of any kind leaves the panel usable.
        try:
            self.progress.perform(following, self._experiment)
        except UserError as error:
            self._problem = str(error)
            self.refresh()
            return
        self._actions = actions
        if following.verb.command:
            self.command_wanted.emit(following.verb.command)
        if self.runs.running:
            self._awaited = self.runs.current
        elif not self._experimenting:
            self._timer.start(LINGER_MILLISECONDS if following.verb.lingers else 0)

    def _experiment(self, plan: ExperimentPlan) -> None:
        self._experimenter.start(plan)
        self._experimenting = True

    def _after_experiment(self, complete: bool) -> None:
        if self._experimenting:
            self._experimenting, self._problem = False, self._experimenter.problem
            if complete:
                self._timer.start(0)
            else:
                self._stop()
                self.refresh()

    def _follow(self) -> None:
        run = self._awaited
        if self.progress and not self.progress.is_open:
            self.progress = None
            self._stop()
        elif run and run is not self.runs.current:
            self._stop()
        elif run and not self.runs.running:
            self._awaited = None
            if self.runs.epoch >= self.runs.goal or self.runs.stop_reason or run.trainer.diverged:
                self._timer.start(LINGER_MILLISECONDS)
            else:
                self._stop()

    # Showing.

    def refresh(self) -> None:
        progress = self.progress
        step = progress.step if progress else None
        results = progress.results() if progress else []
        done = bool(progress and progress.done and not self.runs.running)
        self._was_done = done and bool(step and (step.checks or step.actions))

        _show(self.title, progress.lesson.title if progress else tr("No lesson is open."))
        _show(self.intro, progress.lesson.intro if progress and not progress.at else "")
        _show(self.credit, progress.lesson.credit if progress else "")
        where = tr("Step {number} of {count}")
        _show(
            self.position,
            where.format(number=progress.at + 1, count=len(progress.steps)) if progress else "",
        )
        _show(self.text, str(step.text) if step else "")
        _show(self.result, str(step.result) if step and done else "")
        _show(self.problem, self._problem)
        colours = theme.current()
        _colour(self.problem, colours.bad)
        for line, (holds, text) in zip(self.checks, results, strict=False):
            _show(line, f"{TICK if holds else NO_TICK} {text}")
            _colour(line, colours.good if holds else colours.faint)
        for line in self.checks[len(results) :]:
            _show(line, "")

        self.do_it.setText(tr("Stop") if self.busy else tr("Do it"))
        self.do_it.setEnabled(bool(step and step.actions))
        self.back.setEnabled(bool(progress and progress.at))
        self.next.setEnabled(bool(progress and progress.at + 1 < len(progress.steps)))
        self.restart.setEnabled(progress is not None)

    def _reveal_result(self) -> None:
        """On a small screen, the result would otherwise appear below the edge, unnoticed."""
        if self._was_done and self.result.isVisible():
            self.page.verticalScrollBar().setValue(self.page.verticalScrollBar().maximum())


def _colour(paragraph: QLabel, colour: str) -> None:
    palette = paragraph.palette()
    if palette.color(QPalette.ColorRole.WindowText) != QColor(colour):
        palette.setColor(QPalette.ColorRole.WindowText, QColor(colour))
        paragraph.setPalette(palette)
