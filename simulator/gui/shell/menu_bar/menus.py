"""The menu bar."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from simulator.gui.actions.coursework.handing_in import HandingIn
from simulator.gui.actions.exports.export_commands import ExportCommands
from simulator.gui.actions.exports.picture_menus import fill_with_pictures
from simulator.gui.actions.file_commands import FileCommands
from simulator.gui.actions.training_commands import Commands
from simulator.gui.authoring.menu import add_writing
from simulator.gui.dialogs.presentation import PresentationMenu
from simulator.gui.panels.network.panel import NetworkPanel
from simulator.gui.panels.training.controls import ControlsPanel
from simulator.gui.shell.lecture import Lecture
from simulator.gui.shell.menu_bar.exercises_menu import fill_exercises_menu
from simulator.gui.shell.menu_bar.lessons_menu import fill_lessons_menu
from simulator.gui.shell.menu_bar.letters import MenuLetters
from simulator.gui.shell.workbench.docks import Docks
from simulator.gui.widgets.common import action
from simulator.i18n import LANGUAGES, tr
from simulator.workspace.examples import ALL_EXAMPLES
from simulator.workspace.interactive.panel_spec import MenuName
from simulator.workspace.interactive.panel_specs import PANELS
from simulator.workspace.session import Session

if TYPE_CHECKING:
    from simulator.gui.actions.experimenter import Experimenter
    from simulator.gui.authoring.authoring import Authoring

Keys = QKeySequence.StandardKey


@dataclass(kw_only=True, eq=False)
class Menus:
    window: QMainWindow
    session: Session
    settings: QSettings
    files: FileCommands
    exports: ExportCommands
    commands: Commands
    handing_in: HandingIn
    docks: Docks
    lecture: Lecture
    export_example: QAction
    playground: QAction
    start_here: QAction
    experimenter: Callable[[], "Experimenter"]
    authoring: Callable[[], "Authoring"]
    save: Callable[[], None]
    reset_layout: Callable[[], None]
    choose_theme: Callable[[str], None]
    choose_language: Callable[[str], None]

    def build(self) -> None:
        bar, network = self.window.menuBar(), self.docks.panels.of(NetworkPanel)
        self._file_menu(bar.addMenu(tr("&File")))
        self._edit_menu(bar.addMenu(tr("&Edit")))
        bar.addMenu(network.menu)
        self._patterns_menu(bar.addMenu(tr("&Patterns")))
        self._train_menu(bar.addMenu(tr("&Train")))
        lessons = bar.addMenu(tr("&Lessons"))
        fill_lessons_menu(lessons, self.files)
        lessons.addSeparator()
        add_writing(lessons, self.authoring, is_exercise=False)
        exercises = bar.addMenu(tr("Exer&cises"))
        fill_exercises_menu(exercises, self.files, self.handing_in.hand_in, self.docks)
        add_writing(exercises, self.authoring, is_exercise=True)
        self._view_menu(bar.addMenu(tr("&View")))
        self._help_menu(bar.addMenu(tr("&Help")))
        letters = MenuLetters(self.window)
        for each in (bar, network.menu, *bar.findChildren(QMenu)):
            each.installEventFilter(letters)

    def _file_menu(self, menu: QMenu) -> None:
        files, exports, session = self.files, self.exports, self.session

        def add(text: str, do: Callable[[], object], keys: str | Keys | None = None) -> QAction:
            menu.addAction(made := action(self.window, text, do, keys))
            return made

        add(tr("&New network…"), files.new_network, Keys.New)
        fitting = add(tr("New network for &these patterns…"), partial(files.new_network, True))
        add(tr("New empty net&work"), files.draw_new_network)
        blank = add(tr("New &patterns…"), files.new_patterns, "Ctrl+Shift+N")
        menu.addSeparator()
        add(tr("&Open…"), lambda: files.open(files.choose_files()), Keys.Open)
        recent = menu.addMenu(tr("Open &recent"))
        recent.aboutToShow.connect(lambda: files.fill_recent(recent))
        menu.addAction(self.playground)
        examples = menu.addMenu(tr("Open e&xample"))
        for example in ALL_EXAMPLES:
            examples.addAction(
                action(self.window, tr(example.title), partial(files.open_example, example))
            )
        importing = add(
            tr("&Import table…"),
            lambda: files.open(files.choose_files(tables_first=True)),
            "Ctrl+I",
        )
        add(tr("I&mport pictures…"), lambda: files.open(files.choose_folder()))
        menu.addSeparator()
        add(tr("&Save"), self.save, Keys.Save)
        add(tr("Save pro&ject as…"), lambda: files.save(session.project_file.source, ask_name=True))
        menu.addAction(self.handing_in.report)
        network = add(
            tr("Save network &as…"),
            lambda: files.save(session.documents.state.source, True),
            "Ctrl+Shift+S",
        )
        patterns = add(
            tr("Save patterns as…"),
            lambda: (
                session.view.shown_set and files.save(session.view.shown_set.source, ask_name=True)
            ),
        )
        results = add(tr("Save res&ults as…"), exports.save_results)
        table = add(tr("&Export patterns as CSV…"), partial(exports.export_table, False))
        predictions = add(tr("Export pre&dictions as CSV…"), partial(exports.export_table, True))
        code = add(tr("Export network as code…"), exports.export_network)
        menu.addAction(self.export_example)
        plots = menu.addMenu(tr("Export p&lot"))
        plots.aboutToShow.connect(partial(fill_with_pictures, plots, files, self.lecture.staging))
        menu.addSeparator()
        close = add(tr("&Close patterns"), files.close_patterns)
        add(tr("&Quit"), self.window.close, "Ctrl+Q")

        def follow() -> None:
            network.setEnabled(bool(session.documents.network.units))
            code.setEnabled(
                bool((layout := session.view.answers.layout) and layout.update.needs_targets)
            )
            for command in (fitting, patterns, table, close):
                command.setEnabled(session.view.shown_set is not None)
            locks = session.documents.locks
            close.setEnabled(close.isEnabled() and not locks.data)
            for command in (blank, importing, close):
                command.setToolTip(locks.data_sentence if locks.data else "")
            for command in (blank, importing):
                command.setEnabled(not locks.data)
            menu.setToolTipsVisible(locks.data)
            for command in (results, predictions):
                command.setEnabled(session.view.answers.available)

        session.listeners.subscribe(follow)

    def _choices(
        self,
        menu: QMenu,
        setting: str,
        options: dict[str, str],
        choose: Callable[[str], None],
    ) -> None:
        group = QActionGroup(self.window)
        for key, text in {"system": tr("As the system"), **options}.items():
            entry = group.addAction(action(self.window, text, partial(choose, key)))
            entry.setCheckable(True)
            entry.setChecked(key == self.settings.value(setting, "system"))
            menu.addAction(entry)

    def _patterns_menu(self, menu: QMenu) -> None:
        self._add_panels(menu, "patterns")
        session = self.session
        parts = session.listeners, session.documents, session.view, session.pattern_editor
        menu.addMenu(PresentationMenu(self.window, *parts))
        menu.addSeparator()
        menu.aboutToShow.connect(partial(self._add_sheet_commands, menu))

    def _add_sheet_commands(self, menu: QMenu) -> None:
        from simulator.gui.panels.data.sheet import SheetPanel  # The window starts without it.

        menu.addActions(self.docks.panels.of(SheetPanel).menu.actions())

    def _add_panels(self, menu: QMenu, name: MenuName) -> None:
        for key, spec in PANELS.items():
            if (entry := spec.menu) and entry.menu == name:
                bring_up = partial(self.docks.bring_up, key)
                menu.addAction(action(self.window, tr(entry.text), bring_up, entry.shortcut))

    def _edit_menu(self, menu: QMenu) -> None:
        session = self.session
        undo = action(self.window, tr("&Undo"), session.history.undo, Keys.Undo)
        redo = action(self.window, tr("&Redo"), session.history.redo, Keys.Redo)
        redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        menu.addActions([undo, redo])

        def follow() -> None:
            history = session.history.steps
            for command, text, steps in (
                (undo, tr("&Undo"), history.undoable),
                (redo, tr("&Redo"), history.redoable),
            ):
                command.setEnabled(bool(steps))
                command.setText(f"{text}: {steps[-1].label}" if steps else text)

        session.listeners.subscribe(follow)

    def _train_menu(self, menu: QMenu) -> None:
        commands, session = self.commands, self.session
        menu.addActions([commands.train, commands.step_pattern, commands.step_epoch])
        menu.addActions([commands.next_phase, commands.previous_phase, commands.full_speed])
        menu.addSeparator()
        stopping = self.docks.panels.of(ControlsPanel).stopping
        menu.addActions([commands.new_weights, commands.reset, stopping])
        menu.addSeparator()
        self._add_panels(menu, "train")
        menu.addAction(action(self.window, tr("Te&xtbook protocol…"), self._start_protocol))
        menu.addAction(self.handing_in.replay)
        menu.addSeparator()
        for text, step, keys in (
            (tr("Show previous pattern"), -1, "Alt+Up"),
            (tr("Show next pattern"), 1, "Alt+Down"),
        ):
            menu.addAction(
                action(self.window, text, partial(session.view.show_neighbour, step), keys)
            )

    def _start_protocol(self) -> None:
        # The window starts without it.
        from simulator.gui.dialogs.protocol_dialog import start_protocol

        show_results = partial(self.docks.bring_up, "experiment", focus=False)
        start_protocol(
            self.window, self.session, self.experimenter(), self.files.may_discard, show_results
        )

    def fill_with_panels(self, menu: QMenu) -> None:
        """Those that do not fit the network come last, greyed out, each with its reason."""
        menu.clear()
        separator, network = menu.addSeparator(), self.session.view.answers.network
        for key, dock in self.docks.by_key.items():
            if dock.isHidden() and (reason := PANELS[key].misfit(network)):
                menu.addAction(f"{dock.windowTitle()} ({reason})").setEnabled(False)
            else:
                menu.insertAction(separator, dock.toggleViewAction())

    def _view_menu(self, menu: QMenu) -> None:
        panels = menu.addMenu(tr("Pa&nels"))
        panels.aboutToShow.connect(self.lecture.staging.leave)
        panels.aboutToShow.connect(partial(self.fill_with_panels, panels))
        menu.addAction(action(self.window, tr("&Reset layout"), self.reset_layout, "Ctrl+Shift+L"))
        menu.addSeparator()
        menu.addActions(self.docks.panels.of(NetworkPanel).view_actions)
        menu.addSeparator()
        self.lecture.fill_menu(menu)
        menu.addSeparator()
        themes = {"light": tr("Light"), "dark": tr("Dark")}
        self._choices(menu.addMenu(tr("&Theme")), "theme", themes, self.choose_theme)
        # In both languages, so that it can be found from either.
        self._choices(
            menu.addMenu("&Language / Idioma"), "language", LANGUAGES, self.choose_language
        )

    def _help_menu(self, menu: QMenu) -> None:
        def show_manual() -> None:
            from simulator.gui.dialogs.manual import Manual

            manual = self.window.findChild(Manual) or Manual(self.window)
            manual.show()
            manual.activateWindow()

        def show_code() -> None:
            from simulator.gui.dialogs.code_reader import read_the_code

            read_the_code(self.window)

        def show_about() -> None:
            from simulator.gui.dialogs.about import About
            from simulator.workspace.licences import included_licences

            About(self.window, included_licences()).open()

        menu.addAction(self.start_here)
        menu.addAction(action(self.window, tr("&Manual"), show_manual, "F1"))
        menu.addAction(action(self.window, tr("&Read the code"), show_code))
        menu.addAction(action(self.window, tr("&About"), show_about))
