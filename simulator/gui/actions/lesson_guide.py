"""Leading through a lesson, for the stage and the lesson panel alike."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from simulator.analysis.experiments.plan import ExperimentPlan
from simulator.errors import UserError
from simulator.gui.actions.experimenter import Experimenter
from simulator.gui.actions.player import Player
from simulator.gui.widgets.common import action
from simulator.i18n import tr
from simulator.long_work import Cancelled, opening, wait_for
from simulator.workspace.lessons.actions import Action
from simulator.workspace.lessons.file import Lesson
from simulator.workspace.lessons.progress import Progress
from simulator.workspace.runs.run import Run
from simulator.workspace.session import Session

LINGER_MILLISECONDS = 450


class Guide(QObject):
    opened = Signal()
    leaving = Signal()  # A step, while its pictures are still on show.
    arrived = Signal()
    changed = Signal()  # In a way that the session does not announce.
    command_wanted = Signal(str)  # Something that only the window can do, such as "export".

    def __init__(
        self, session: Session, player: Player, experimenter: Experimenter, window: QWidget
    ) -> None:
        super().__init__(window)
        self.session, self.runs, self.training = session, session.runs, session.training
        self.player = player
        player.steps_dropped.connect(self._finish)
        self.progress: Progress | None = None
        self.problem = ""
        self._actions: Iterator[Action] | None = None  # What "Do it" has still to do.
        self._awaited: Run | None = None  # The run whose end those wait for.
        self._experimenting = False  # They wait for an experiment.
        self._experimenter = experimenter
        self._experimenter.ended.connect(self._after_experiment)
        self._hurrying = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._queue_next)

        tip = tr("Do this step for me. You can also do it by hand.")
        self.do_it = action(window, tr("Do it"), self._do_or_stop, "F4", tip)
        self.back = action(
            window, tr("Back"), partial(self._move, Progress.back), "Alt+Left", tr("Back")
        )
        self.next = action(
            window, tr("Next"), partial(self._move, Progress.forwards), "Alt+Right", tr("Next")
        )
        self.restart = action(window, tr("From the start"), partial(self._move, Progress.restart))
        self.restart.setToolTip(tr("Go back to the start of the lesson."))
        window.addActions([self.do_it, self.back, self.next])
        session.listeners.subscribe(self._follow)
        self._enable()

    @property
    def shows_outcome(self) -> bool:
        """Whether the step is done and at rest, so that its result gives nothing away."""
        progress = self.progress
        is_at_rest = not (self.busy or self.runs.running)
        return bool(progress and is_at_rest and progress.is_done(may_lag=True))

    def go_on(self) -> None:
        """For a clicker, which has one button for it all: do the step, hurry it, or leave it."""
        if self.busy:
            self._hurry(True)
        elif (
            self.progress
            and self.progress.step.actions
            and not (self.progress.done or self.progress.was_done_for_them)
        ):
            self._do_or_stop()
        elif self.next.isEnabled():
            self.next.trigger()

    def _hurry(self, wanted: bool) -> None:
        if wanted != self._hurrying and not (wanted and self.player.full_speed):
            self._hurrying = wanted
            self.player.set_speed(self.player.speed, wanted)

    @property
    def _linger(self) -> int:
        return 0 if self._hurrying else LINGER_MILLISECONDS

    def _changed(self) -> None:
        self._enable()
        self.changed.emit()

    def _enable(self) -> None:
        progress = self.progress
        self.do_it.setText(tr("Stop") if self.busy else tr("Do it"))
        self.do_it.setEnabled(bool(progress and progress.step.actions))
        self.back.setEnabled(bool(progress and progress.at))
        self.next.setEnabled(bool(progress and progress.at + 1 < len(progress.steps)))
        self.restart.setEnabled(progress is not None)

    @property
    def lesson(self) -> Lesson | None:
        return self.progress.lesson if self.progress and self.progress.is_open else None

    @property
    def busy(self) -> bool:
        return self._actions is not None

    def open_lesson(self, lesson: Lesson) -> None:
        progress = wait_for(opening(lesson.path), Progress, self.session, lesson)
        self._stop()
        self.progress = progress
        progress.begin()
        self.opened.emit()
        self._arrive()

    def resume(self) -> None:
        """The lesson of a project that has just been opened, if it has one."""
        place = self.session.documents.lesson
        if not place or self.lesson:
            return
        try:
            progress = Progress.resumed(self.session, place)
        except UserError as error:  # The work itself is still worth having.
            message = tr("The project's lesson cannot be opened. {reason}")
            self.session.notices.tell(message.format(reason=error))
            return
        self._stop()
        self.progress = progress
        self.opened.emit()
        self._arrive()

    def take_over(self, predecessor: "Guide") -> None:
        """From a window that is being replaced, along with its experiment."""
        self.progress = predecessor.progress
        if predecessor._experimenting:
            self._actions, self._experimenting = predecessor._actions, True

    def _move(self, move: Callable[[Progress], None]) -> None:
        if self.progress:
            self._stop()
            self.leaving.emit()
            move(self.progress)
            self._arrive()

    def _arrive(self) -> None:
        assert self.progress
        self.problem = ""
        self._changed()
        self.arrived.emit()

    # "Do it".

    def _do_or_stop(self) -> None:
        if self.busy:
            self._stop()
            self.training.pause()
        elif self.progress:
            self.training.pause()
            self._actions, self.problem = self.progress.actions(), ""
            self._queue_next()
        self._changed()

    def _stop(self) -> None:
        self._actions = self._awaited = None
        self._timer.stop()
        self._hurry(False)
        if self._experimenting:
            self._experimenting = False
            self._experimenter.stop()

    def _queue_next(self) -> None:
        actions, following = self._actions, None
        with suppress(Cancelled):  # Of waiting for a figure that a check needs.
            following = next(actions, None) if actions else None
        if actions and following:
            self.player.step(partial(self._perform, actions, following))
        else:
            self._finish()

    def _finish(self) -> None:
        self._stop()
        self._changed()

    def _perform(self, actions: Iterator[Action], following: Action) -> None:
        if actions is not self._actions:  # It was stopped while the compiler held it up.
            return
        assert self.progress
        self._actions = None  # So that a failure of any kind leaves the panel usable.
        try:
            self.progress.perform(following, self._experiment)
        except UserError as error:
            self.problem = str(error)
            self._changed()
            return
        except Cancelled:
            self._finish()
            return
        self._actions = actions
        if following.verb.command:
            self.command_wanted.emit(following.verb.command)
        if self.runs.running:
            self._awaited = self.runs.current
        elif not self._experimenting:
            self._timer.start(self._linger if following.verb.lingers else 0)

    def _experiment(self, plan: ExperimentPlan) -> None:
        self._experimenter.start(plan)
        self._experimenting = True

    def _after_experiment(self, complete: bool) -> None:
        if self._experimenting:
            self._experimenting, self.problem = False, self._experimenter.problem
            if complete:
                self._timer.start(0)
            else:
                self._stop()
                self._changed()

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
                self._timer.start(self._linger)
            else:
                self._stop()
        self._enable()
