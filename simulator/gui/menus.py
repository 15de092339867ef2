"""The menu bar."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox

from simulator import __version__
from simulator.gui.exporting import Figure, fill_export_menu
from simulator.gui.panels.base import Canvas, Plot
from simulator.gui.presentation import PresentationMenu
from simulator.gui.widgets import action, message_box
from simulator.i18n import LANGUAGES, tr
from simulator.workspace.companion import panel_misfit
from simulator.workspace.examples import EXAMPLES

if TYPE_CHECKING:
    from simulator.gui.window import MainWindow

Keys = QKeySequence.StandardKey


def build_menus(window: "MainWindow") -> None:
    bar = window.menuBar()
    _file_menu(window, bar.addMenu(tr("&File")))
    _edit_menu(window, bar.addMenu(tr("&Edit")))
    bar.addMenu(window.network.menu)
    _patterns_menu(window, bar.addMenu(tr("&Patterns")))
    _train_menu(window, bar.addMenu(tr("&Train")))
    _lessons_menu(window, bar.addMenu(tr("&Lessons")))
    _view_menu(window, bar.addMenu(tr("&View")))
    _help_menu(window, bar.addMenu(tr("&Help")))
    letters = _MenuLetters(window)
    for each in (bar, window.network.menu, *bar.findChildren(QMenu)):
        each.installEventFilter(letters)


class _MenuLetters(QObject):
    """In an open menu a letter chooses an entry, though it is also a key of the network editor."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
        return False


def _file_menu(window: "MainWindow", menu: QMenu) -> None:
    files, session = window.files, window.session

    def add(text: str, do: Callable[[], object], keys: str | Keys | None = None) -> QAction:
        menu.addAction(made := action(window, text, do, keys))
        return made

    add(tr("&New network…"), files.new_network, Keys.New)
    fitting = add(tr("New network for &these patterns…"), partial(files.new_network, True))
    add(tr("New empty net&work"), window.start_from_nothing)
    add(tr("New &patterns…"), window.new_patterns, "Ctrl+Shift+N")
    menu.addSeparator()
    add(tr("&Open…"), lambda: files.open(files.choose_files()), Keys.Open)
    recent = menu.addMenu(tr("Open &recent"))
    recent.aboutToShow.connect(lambda: files.fill_recent(recent))
    examples = menu.addMenu(tr("Open e&xample"))
    for example in EXAMPLES:
        examples.addAction(action(window, tr(example.title), partial(files.open_example, example)))
    add(tr("&Import table…"), lambda: files.open(files.choose_files(tables_first=True)), "Ctrl+I")
    menu.addSeparator()
    add(tr("&Save"), files.save_all, Keys.Save)
    add(tr("Save pro&ject as…"), lambda: files.save(session.project, ask_name=True))
    menu.addAction(window.handing_in.report)
    network = add(
        tr("Save network &as…"), lambda: files.save(session.state.source, True), "Ctrl+Shift+S"
    )
    patterns = add(
        tr("Save patterns as…"),
        lambda: session.shown_set and files.save(session.shown_set.source, ask_name=True),
    )
    results = add(tr("Save res&ults as…"), files.save_results)
    table = add(tr("&Export patterns as CSV…"), partial(files.export_table, False))
    predictions = add(tr("Export pre&dictions as CSV…"), partial(files.export_table, True))
    code = add(tr("Export network as code…"), files.export_network)
    menu.addAction(window.export_example)
    plots = menu.addMenu(tr("Export p&lot"))
    plots.aboutToShow.connect(partial(_fill_with_plots, window, plots))
    menu.addSeparator()
    close = add(tr("&Close patterns"), files.close_patterns)
    add(tr("&Quit"), window.close, "Ctrl+Q")

    def follow() -> None:
        network.setEnabled(bool(session.network.units))
        code.setEnabled(bool((layout := session.answers.layout) and layout.update.needs_targets))
        for command in (fitting, patterns, table, close):
            command.setEnabled(session.shown_set is not None)
        for command in (results, predictions):
            command.setEnabled(session.answers.available)

    session.subscribe(follow)


def _fill_with_plots(window: "MainWindow", menu: QMenu) -> None:
    for old in menu.findChildren(QMenu):
        old.deleteLater()
    menu.clear()
    for panel in window.docks.made.values():
        figures: list[Figure] = [*panel.findChildren(Canvas), *panel.findChildren(Plot)]
        for figure in figures:
            if figure.isVisible() and panel.in_front:
                menu.addMenu(entries := QMenu(figure.accessibleName(), menu))
                fill_export_menu(entries, figure, window.files)


def _lessons_menu(window: "MainWindow", menu: QMenu) -> None:
    def fill() -> None:
        """Not at the start, which reading every lesson would slow down."""
        from simulator.workspace.lesson_file import bundled_lessons

        if len(menu.actions()) == 2:
            lessons = [
                action(
                    window,
                    lesson.title.replace("&", "&&"),
                    partial(window.files.open_lesson, lesson),
                )
                for lesson in bundled_lessons()
            ]
            menu.insertActions(separator, lessons)

    separator = menu.addSeparator()
    menu.addAction(action(window, tr("&Open a lesson file…"), window.files.choose_lesson))
    menu.aboutToShow.connect(fill)


def _choices(
    window: "MainWindow",
    menu: QMenu,
    setting: str,
    options: dict[str, str],
    choose: Callable[[str], None],
) -> None:
    group = QActionGroup(window)
    for key, text in {"system": tr("As the system"), **options}.items():
        entry = group.addAction(action(window, text, partial(choose, key)))
        entry.setCheckable(True)
        entry.setChecked(key == window.settings.value(setting, "system"))
        menu.addAction(entry)


def _patterns_menu(window: "MainWindow", menu: QMenu) -> None:
    for key, text, keys in (
        ("sheet", tr("&Edit as a table"), "Ctrl+E"),
        ("drawing", tr("&Draw on a pixel grid"), None),
        ("teach", tr("&Teach or ask, row by row"), None),
        ("plane", tr("&Place points in the plane"), None),
    ):
        menu.addAction(action(window, text, partial(window.docks.bring_up, key), keys))
    menu.addMenu(PresentationMenu(window, window.session))
    menu.addSeparator()
    menu.aboutToShow.connect(lambda: menu.addActions(window.sheet.menu.actions()))


def _edit_menu(window: "MainWindow", menu: QMenu) -> None:
    session = window.session
    undo = action(window, tr("&Undo"), session.undo, Keys.Undo)
    redo = action(window, tr("&Redo"), session.redo, Keys.Redo)
    redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
    menu.addActions([undo, redo])

    def follow() -> None:
        history = session.history
        for command, text, steps in (
            (undo, tr("&Undo"), history.undoable),
            (redo, tr("&Redo"), history.redoable),
        ):
            command.setEnabled(bool(steps))
            command.setText(f"{text}: {steps[-1].label}" if steps else text)

    session.subscribe(follow)


def _train_menu(window: "MainWindow", menu: QMenu) -> None:
    commands, session = window.commands, window.session
    menu.addActions([commands.train, commands.step_pattern, commands.step_epoch])
    menu.addActions([commands.next_phase, commands.previous_phase, commands.full_speed])
    menu.addSeparator()
    menu.addActions([commands.new_weights, commands.reset, window.controls.stopping])
    menu.addSeparator()
    for key, text in (
        ("scores", tr("&Scores")),
        ("experiment", tr("&Experiment")),
        ("classifiers", tr("&Compare classifiers")),
        ("notes", tr("&Notes")),
    ):
        menu.addAction(action(window, text, partial(window.docks.bring_up, key)))
    menu.addAction(action(window, tr("Te&xtbook protocol…"), partial(_start_protocol, window)))
    menu.addAction(window.handing_in.replay)
    menu.addSeparator()
    for text, step, keys in (
        (tr("Show previous pattern"), -1, "Alt+Up"),
        (tr("Show next pattern"), 1, "Alt+Down"),
    ):
        menu.addAction(action(window, text, partial(session.show_neighbour, step), keys))


def _start_protocol(window: "MainWindow") -> None:
    from simulator.gui.protocol_dialog import start_protocol  # The window starts without it.

    start_protocol(window)


def _fill_with_panels(window: "MainWindow", menu: QMenu) -> None:
    """Those that do not fit the network come last, greyed out, each with its reason."""
    menu.clear()
    separator = menu.addSeparator()
    for key, dock in window.docks.by_key.items():
        if dock.isHidden() and (reason := panel_misfit(key, window.session.answers)):
            menu.addAction(f"{dock.windowTitle()} ({reason})").setEnabled(False)
        else:
            menu.insertAction(separator, dock.toggleViewAction())


def _view_menu(window: "MainWindow", menu: QMenu) -> None:
    panels = menu.addMenu(tr("Pa&nels"))
    for dock in window.docks.by_key.values():
        dock.toggleViewAction().triggered.connect(dock.raise_)
    panels.aboutToShow.connect(partial(_fill_with_panels, window, panels))
    menu.addAction(action(window, tr("&Reset layout"), window.reset_layout, "Ctrl+Shift+0"))
    menu.addSeparator()
    menu.addActions(window.network.view_actions)
    menu.addSeparator()
    window.lecture.fill_menu(menu)
    menu.addSeparator()
    themes = {"light": tr("Light"), "dark": tr("Dark")}
    _choices(window, menu.addMenu(tr("&Theme")), "theme", themes, window.choose_theme)
    # In both languages, so that it can be found from either.
    _choices(
        window, menu.addMenu("&Language / Idioma"), "language", LANGUAGES, window.choose_language
    )


def _help_menu(window: "MainWindow", menu: QMenu) -> None:
    def tell(headline: str, text: str) -> None:
        message_box(window, QMessageBox.Icon.Information, headline, text).exec()

    def show_manual() -> None:
        from simulator.gui.manual import Manual

        manual = window.findChild(Manual) or Manual(window)
        manual.show()
        manual.activateWindow()

    about = tr("A neural network simulator for teaching. It opens SNNS and JavaNNS files.")
    menu.addAction(action(window, tr("&Manual"), show_manual, "F1"))
    menu.addAction(action(window, tr("&About"), lambda: tell(f"SNNS Lab {__version__}", about)))
