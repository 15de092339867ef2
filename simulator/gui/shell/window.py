"""The main window: it puts the panels, the menus and the session together."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QShowEvent
from PySide6.QtWidgets import QMainWindow, QMenu

from simulator.gui.actions.background import Background
from simulator.gui.actions.coursework.handing_in import HandingIn
from simulator.gui.actions.exports.export_commands import ExportCommands
from simulator.gui.actions.figure_worker import FigureWorker
from simulator.gui.actions.file_commands import FileCommands
from simulator.gui.actions.training_commands import Commands
from simulator.gui.dialogs.progress_sheet import is_waiting, wait_in_the_window
from simulator.gui.panels.data.patterns import PatternsPanel
from simulator.gui.shell.autosave import Autosave
from simulator.gui.shell.banner import Banner
from simulator.gui.shell.desktop.base import DesktopWindow
from simulator.gui.shell.desktop.title import window_title
from simulator.gui.shell.faults import FaultReporter
from simulator.gui.shell.handover import Handover
from simulator.gui.shell.language import apply_language
from simulator.gui.shell.lecture import Lecture
from simulator.gui.shell.menu_bar.menus import Menus
from simulator.gui.shell.pacing import Pacing
from simulator.gui.shell.plot_menus import PlotMenus
from simulator.gui.shell.recovery_folder import newest_first
from simulator.gui.shell.staging import Staging
from simulator.gui.shell.status import StatusLine
from simulator.gui.shell.ways_in.offer import WaysIn
from simulator.gui.shell.workbench.arrangement import Arrangement
from simulator.gui.shell.workbench.docks import Docks
from simulator.gui.shell.workbench.frames import Frames
from simulator.gui.shell.workbench.panel_set import PanelSet
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import action, finish_typing, restyle_buttons
from simulator.i18n import tr
from simulator.long_work import wait_by
from simulator.properties import cached_property
from simulator.workspace import document_files
from simulator.workspace.examples import EXAMPLES
from simulator.workspace.interactive import walkthrough
from simulator.workspace.parts.listeners import Turn
from simulator.workspace.session import Session

if TYPE_CHECKING:
    from simulator.gui.actions.coursework.exercise_guide import ExerciseGuide
    from simulator.gui.actions.experimenter import Experimenter
    from simulator.gui.actions.lesson_guide import Guide
    from simulator.gui.authoring.authoring import Authoring
    from simulator.gui.stage.stage import Stage
    from simulator.workspace.lessons.file import Lesson

_DRAFTS = "drafts"  # In the folder for recovery.
# The window and the threads that work for it all wait for Python, so its turns are short.
_SWITCH_SECONDS = 0.0001
_CLOSE_AGAIN_MILLISECONDS = 50


class MainWindow(DesktopWindow):
    replaced = Signal(QMainWindow)  # By a window in another language.

    def __init__(
        self, settings: QSettings, recovery_folder: Path, session: Session | None = None
    ) -> None:
        super().__init__(settings)
        sys.setswitchinterval(_SWITCH_SECONDS)
        wait_by(wait_in_the_window)
        apply_language(str(settings.value("language")))
        theme.apply(str(settings.value("theme")))
        self.session = session or Session()
        listeners, documents = self.session.listeners, self.session.documents
        runs, view = self.session.runs, self.session.view
        self.report_exception = FaultReporter(self, listeners, runs, self._tell_calmly)
        FigureWorker(self.session.slow_figures, listeners, self)
        self.frames = Frames(runs, view, self)
        self.panels = PanelSet(self.session, self.frames, self._panel_service)
        self.docks = Docks(self, self.panels)
        self.files = FileCommands(
            self, self.session, settings, self.docks, self._restore_layout, self._start_lesson
        )
        self.exports = ExportCommands(self.files)
        self.commands = Commands(
            self, listeners, documents, runs, view, self.session.training, self.files.open_example
        )
        tip = tr("Try networks on points in the plane, and see what each unit learns")
        self.playground = action(self, tr("Play&ground"), self.open_playground, "Ctrl+G", tip)
        self.autosave = Autosave(self, self.files, recovery_folder)
        self.export_example = action(
            self, tr("Save worked example…"), self.exports.save_worked_example
        )
        self.handing_in = HandingIn(self, self.session, self.panels, self.files.choose_name)
        self.staging = Staging(self, self.docks, self._make_stage)
        self.staging.switched.connect(self._follow_stage)
        self.pacing = Pacing(documents, self.frames, self.commands.player, self.staging)
        self.commands.player.changed.connect(self.pacing.follow_speed)
        self.lecture = Lecture(self, self.docks, self.commands, self.staging)
        self._plot_menus = PlotMenus(self.files, self.lecture)
        self._plot_menus.serve(self.panels)
        self.ways_in = WaysIn(self.files, self.lecture, self.playground)
        self.status = StatusLine(runs, view, self.commands.player)
        self.statusBar().addPermanentWidget(self.status, 1)
        self.banner = Banner(listeners, self.session.notices, documents, runs, view, self)
        self.banner.restyle()
        self.lecture.presenting.triggered.connect(self.banner.restyle)
        self.addToolBar(Qt.ToolBarArea.BottomToolBarArea, self.banner)
        self.status.keep_up(listeners, self.frames)
        for command in (self.commands.next_phase, self.commands.previous_phase):
            command.triggered.connect(self._show_arithmetic)
        self.arrangement = Arrangement(
            session=self.session,
            settings=settings,
            docks=self.docks,
            staging=self.staging,
            lecture=self.lecture,
            banner=self.banner,
            guide=lambda: self.guide,
            exercise_guide=lambda: self.exercise_guide,
            is_authoring=lambda: self._is_authoring,
        )
        self._handover = Handover(self.arrangement, self.ways_in, lambda: self.authoring)
        self.menus = Menus(
            window=self,
            session=self.session,
            settings=settings,
            files=self.files,
            exports=self.exports,
            commands=self.commands,
            handing_in=self.handing_in,
            docks=self.docks,
            lecture=self.lecture,
            export_example=self.export_example,
            playground=self.playground,
            start_here=self.ways_in.command,
            experimenter=lambda: self.experimenter,
            authoring=lambda: self.authoring,
            save=self._save,
            reset_layout=self.arrangement.reset,
            choose_theme=self.choose_theme,
            choose_language=self.choose_language,
        )
        self.menus.build()
        self.frames.leading = self.panels["network"]
        self.dropped.connect(self.files.open)

        self._was_shown = self._handed_over = False
        self.take_place()
        self.docks.arrange()
        listeners.subscribe(self._follow, Turn.LAST)
        if session is None:
            self.session.begin(document_files.example_state(EXAMPLES[0]))
        self.panels.of(PatternsPanel).table.setFocus()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

    @cached_property
    def experimenter(self) -> "Experimenter":
        from simulator.gui.actions.experimenter import Experimenter  # The window starts without it.

        return Experimenter(self.session.listeners, self.session.experiments, self)

    @cached_property
    def guide(self) -> "Guide":
        from simulator.gui.actions.lesson_guide import Guide  # The window starts without it.

        guide = Guide(self.session, self.commands.player, self.experimenter, self)
        guide.opened.connect(self.staging.enter)
        guide.arrived.connect(self.arrangement.follow_lesson)
        guide.command_wanted.connect(self.exports.export_network)
        return guide

    @cached_property
    def exercise_guide(self) -> "ExerciseGuide":
        from simulator.gui.actions.coursework.exercise_guide import (
            ExerciseGuide,  # Not needed to start.
        )

        return ExerciseGuide(self.session, self.handing_in.hand_in, self)

    @cached_property
    def authoring(self) -> "Authoring":
        from simulator.gui.authoring.authoring import Authoring  # The window starts without it.

        drafts = self.autosave.folder / _DRAFTS
        return Authoring(self, self.files, self.lecture, drafts, MainWindow, self.arrangement.reset)

    @property
    def _is_authoring(self) -> bool:
        return "authoring" in vars(self) and self.authoring.editor is not None

    def _save(self) -> None:
        """While the editor is open, its draft is the work."""
        if not (self._is_authoring and self.authoring.save()):
            self.files.save_all()

    def _start_lesson(self, lesson: "Lesson") -> None:
        if lesson.terms:  # A key is its teacher's.
            self.authoring.edit(lesson)
        else:
            self.arrangement.start_lesson(lesson)

    def _restore_layout(self, layout: str) -> None:
        self.arrangement.restore(layout)

    def open_playground(self) -> None:
        """From a playground's workbench this leads back to it. Otherwise it begins a new one."""
        from simulator.workspace.playground.designer import new_playground  # Not needed to start.

        if self.staging.is_on or not self.session.documents.state.playground:
            if not self.files.may_leave():
                return
            with self.frames.holding_newcomers():  # The stage is about to hide them.
                self.session.begin(new_playground())
        self.staging.enter()
        self.commands.player.prepare()

    def _make_stage(self) -> "Stage":
        from simulator.gui.stage.stage import Stage  # The window starts without it.

        panels = PanelSet(self.session, self.frames, self._panel_service)
        self._plot_menus.serve(panels)
        panels.added.connect(lambda _, panel: panel.panel_wanted.connect(self.docks.bring_up))
        stage = Stage(self.session, self.guide, self.commands, panels, self.staging.leave)
        stage.keep_up(self.session.listeners, self.frames)
        return stage

    def _panel_service(self, name: str) -> object:
        """What a `PanelSpec` can name in its `needs` and `signals`."""
        if name in ("experimenter", "guide", "exercise_guide"):
            return getattr(self, name)
        return {
            "commands": self.commands,
            "player": self.commands.player,
            "playground": self.playground,
            "export_example": self.export_example,
            "export_runs": self.exports.export_runs,
            "export_scores": self.exports.export_scores,
        }[name]

    def _tell_calmly(self, notice: str) -> bool:
        """False where the banner cannot be seen."""
        self.session.notices.tell(notice)
        return not (self.staging.is_on or QGuiApplication.modalWindow())

    def _show_arithmetic(self) -> None:
        if not (self.docks.full_screen or self.staging.is_on):
            self.docks.bring_up("arithmetic")

    def welcome(self, paths: Sequence[Path]) -> None:
        """What happens once the window is on screen."""
        self.autosave.offer_recovery()
        if newest_first(self.autosave.folder / _DRAFTS, "*.json"):
            self.authoring.offer_recovery()
        self.arrangement.resume_lesson()
        if self.session.documents.state.playground:
            self.staging.enter()
        self.files.open(paths, alone=True)
        # By the time the user has read the first screen, Train starts at once.
        QTimer.singleShot(400, self, self.commands.player.prepare)

    def showEvent(self, event: QShowEvent) -> None:
        # Not before now: a hidden window puts the layout off, and crashes if panels move meanwhile.
        if not self._was_shown:
            self._was_shown = True
            self.arrangement.restore_stored()

    def _follow_stage(self) -> None:
        self.pacing.follow_stage()
        self.banner.muted = self.staging.is_on
        self.banner.follow()
        if not self.staging.is_on:
            self.arrangement.return_from_stage()

    def choose_theme(self, choice: str) -> None:
        self.settings.setValue("theme", choice)
        self._apply_theme()

    def _apply_theme(self) -> None:
        theme.apply(str(self.settings.value("theme")))
        self.banner.restyle()
        restyle_buttons(self)

    def choose_language(self, choice: str) -> None:
        """Widgets keep the words that they were made with, so a new window takes over."""
        self.settings.setValue("language", choice)
        on_show, self._handed_over = self._handover.note(), True
        self._put_away()
        self.session.listeners.forget_window()
        successor = MainWindow(self.settings, self.autosave.folder, self.session)
        successor._handover.show_with(on_show)
        self.replaced.emit(successor)
        self.close()
        self.deleteLater()

    def _follow(self) -> None:
        self.pacing.follow_session()
        self.setWindowTitle(window_title(self.session, lambda: self.exercise_guide.title))
        self.export_example.setEnabled(walkthrough.has_phases(self.session.runs))
        self.arrangement.follow_session()

    def createPopupMenu(self) -> QMenu:
        """Qt's own would list only the panels that have been on show."""
        self.menus.fill_with_panels(menu := QMenu(self))
        return menu

    def focusNextPrevChild(self, forwards: bool) -> bool:
        passed = set()
        while moved := super().focusNextPrevChild(forwards):
            focused = self.focusWidget()
            if not focused or focused in passed or not self.docks.is_covered(focused):
                break
            passed.add(focused)
        return moved

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._handed_over:
            return
        if is_waiting():  # A save may be under way.
            event.ignore()
            QTimer.singleShot(_CLOSE_AGAIN_MILLISECONDS, self, self.close)
            return
        finish_typing()
        keeps_draft = self._is_authoring and not self.authoring.may_discard()
        if not keeps_draft and self.files.may_discard(self.files.work_at_risk()):
            self.session.experiments.drop_under_way()
            self._put_away()
        else:
            event.ignore()

    def dismiss(self) -> None:
        """Close for good, and without any question."""
        self._handed_over = True
        self.session.experiments.drop_under_way()
        self._put_away()
        self.close()
        self.deleteLater()

    def _put_away(self) -> None:
        self.session.training.pause()
        if self._is_authoring:
            self.authoring.put_away()
        self.autosave.close()
        self.lecture.end()
        for worker in self.findChildren(Background):
            worker.finish(seconds=0.3)
        self.ways_in.step_aside()
        self.store_place()
        self.arrangement.store()
