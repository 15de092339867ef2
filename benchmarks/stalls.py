"""The longest that any command or panel holds the window up: stalls.py [--all] [WORD...].

A row gives the worst of one group of actions on one kind of documents; the words choose among
those. With --all, every group meets every kind, and each action over the target has a row.

A stall is the longest that a key press would have waited. The time that other programs took from
this one is left out, by counting no more than the processor time that it used meanwhile.
"""

import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from measuring import duration, report
from PySide6.QtCore import QEventLoop, Qt, QTimer, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QProgressDialog
from real_window import show_window

import simulator
from simulator.errors import UserError
from simulator.gui.actions.background import Background
from simulator.kernel.graph.compiling.compilable import never_waiting_for_the_compiler
from simulator.kernel.training.rules import RULES
from simulator.model.network import Role
from simulator.model.patterns import PatternSet
from simulator.workspace.examples import EXAMPLES
from simulator.workspace.interactive.panel_specs import PANELS
from simulator.workspace.lessons.file import bundled_lessons
from simulator.workspace.state import OpenSet, SetRole, Source, State

TARGET = 0.1
SHORTEST_WATCH, LONGEST_WATCH = 0.05, 0.12  # After an action, while the window is still at work.
LONGEST_STEP = 5  # Seconds, for a lesson's step that is done.
DOCUMENTS = {  # The layers, and the number of patterns.
    "small": ("35-10-26", 26),
    "medium": ("64-32-10", 5000),
    "classes": ("20-20-1000", 5000),
    "patterns": ("784-32-10", 60_000),
    "links": ("1000-500-1000", 200),
}
USUAL = {  # What is measured without --all, which keeps that short.
    "small": ("menus", "panels", "commands", "examples", "lessons"),
    "medium": ("tables", "rules"),
    "classes": ("panels",),
    "patterns": ("files", "edits", "panels", "long_epochs"),
    "links": ("files", "edits", "panels", "long_epochs"),
}
OWN_DOCUMENTS = "examples", "lessons", "doing"  # These groups open theirs.
# These close the window or the documents. The submenus hold other documents.
LEFT_OUT = ("Quit", "Language", "Open example", "Open recent", "Lessons", "Panels", "Full screen")


class Stall(NamedTuple):
    seconds: float
    own_seconds: float  # Of the processor's time on the window's thread.


def state_of(layers, count):
    inputs, *_, outputs = map(int, layers.split("-"))
    random = np.random.default_rng(0)
    shapes = random.random((outputs, inputs)) < 0.3

    def open_set(count, name, role):
        classes = random.integers(outputs, size=count)
        ink = shapes[classes] & (random.integers(256, size=(count, inputs), dtype=np.uint8) < 170)
        return OpenSet(PatternSet(ink.astype(float), np.eye(outputs)[classes]), Source(name), role)

    sets = (
        open_set(count, "large.pat", SetRole.TRAINING),
        open_set(count // 6, "test.pat", SetRole.TEST),
    )
    return State.afresh(simulator.new(layers), Source("large.net"), sets)


def stall_of(window, command, shortest=SHORTEST_WATCH):
    """During the command and for a while after it."""
    loop, beats = QEventLoop(), []
    workers = []

    def beat():
        beats.append((time.perf_counter(), time.process_time(), time.thread_time()))
        dialog = QApplication.activeModalWidget()
        if dialog and not isinstance(dialog, QProgressDialog) and not dialog.property("answered"):
            dialog.setProperty("answered", True)
            answer = dialog.accept if type(dialog).__name__ == "ImportDialog" else dialog.reject
            QTimer.singleShot(round(1000 * shortest), dialog, answer)

    def end_once_idle(latest):
        if any(each.busy for each in workers) and time.perf_counter() < latest:
            QTimer.singleShot(20, partial(end_once_idle, latest))
        else:
            QTimer.singleShot(20, loop.quit)

    def give():
        try:
            command()
        finally:
            workers.extend(window.findChildren(Background))
            latest = time.perf_counter() + LONGEST_WATCH
            QTimer.singleShot(round(1000 * shortest), partial(end_once_idle, latest))

    timer = QTimer(timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(beat)
    timer.start(2)
    beat()
    QTimer.singleShot(0, give)
    loop.exec()
    timer.stop()
    beat()
    clock, process, own = np.diff(beats, axis=0).T
    return Stall(np.minimum(clock, process).max(), own.max())


def answer_dialogs(folder):
    """Whatever is saved goes into the folder, and unsaved work is discarded."""

    def selected(dialog):
        return [f"{folder}/saved.{dialog.selectedNameFilter().rpartition('.')[2].strip(')')}"]

    QFileDialog.exec, QFileDialog.selectedFiles = lambda _: True, selected
    QFileDialog.getOpenFileNames = lambda *_: ([], "")
    QFileDialog.getOpenFileName = lambda *_: ("", "")
    QFileDialog.getExistingDirectory = lambda *_: ""
    QMessageBox.exec = lambda _: QMessageBox.StandardButton.Discard
    sys.excepthook = lambda *fault: isinstance(fault[1], UserError) or sys.__excepthook__(*fault)


def menu_paths(menu, above=()):
    for name, entry in entries_of(menu).items():
        if entry.menu():
            yield from menu_paths(entry.menu(), (*above, name))
        else:
            yield (*above, name)


def entries_of(menu):
    if hasattr(menu, "aboutToShow"):
        menu.aboutToShow.emit()  # Some fill themselves only then.
    named = {entry.text().replace("&", ""): entry for entry in menu.actions() if entry.text()}
    return {name: entry for name, entry in named.items() if not name.startswith(LEFT_OUT)}


def commands(window, state, _folder):
    for path in list(menu_paths(window.menuBar())):
        if window.session.documents.state.sets != state.sets or window.staging.is_on:
            window.staging.leave()
            window.authoring.put_away()
            window.session.begin(state)
        entries = entries_of(window.menuBar())
        for name in path[:-1]:
            entries = entries_of(entries[name].menu()) if name in entries else {}
        if (entry := entries.get(path[-1])) and entry.isEnabled():
            hidden = [dock for dock in window.docks.by_key.values() if dock.isHidden()]
            yield " > ".join(path), entry.trigger
            for dock in hidden if not window.staging.is_on else ():
                dock.hide()
            if entry.isCheckable() and not entry.actionGroup():
                entry.trigger()
        window.session.training.pause()
        window.lecture.end()


def menus(window, _state, _folder):
    for entry in window.menuBar().actions():
        yield entry.text().replace("&", ""), partial(entry.menu().popup, window.pos())
        entry.menu().hide()


def examples(window, _state, _folder):
    for example in EXAMPLES:
        yield example.title, partial(window.files.open_example, example)


def lessons(window, _state, _folder):
    for lesson in bundled_lessons():
        yield lesson.path.stem, partial(window.files.open_lesson, lesson)
        while window.guide.next.isEnabled():
            step = window.guide.progress.at + 2
            yield f"{lesson.path.stem}, step {step}", window.guide.next.trigger


def doing(window, _state, _folder):
    """Every step of every lesson is done, at the speed that a second click of a clicker gives."""
    guide = window.guide

    def do_it():
        guide.do_it.trigger()
        while guide.busy and time.perf_counter() < latest:
            guide.go_on()
            QTimer.singleShot(20, (loop := QEventLoop()).quit)
            loop.exec()

    for lesson in bundled_lessons():
        window.files.open_lesson(lesson)
        for step in range(len(lesson.steps)):
            latest = time.perf_counter() + LONGEST_STEP
            yield f"{lesson.path.stem}, doing step {step + 1}", do_it
            guide.next.trigger()
            stall_of(window, lambda: None)


def files(window, state, folder):
    session = window.session
    yield "beginning", partial(session.begin, state)
    for source in (state.source, state.sets[0].source, session.project_file.source):
        yield f"saving {source.title}", partial(window.files.save, source, ask_name=True)
    yield "the recovery copy", lambda: (session.training.new_weights(), window.autosave.save_now())
    yield "undoing", session.history.undo
    for suffix in ("net", "pat", "snnslab"):
        yield f"opening .{suffix}", partial(window.files.open, [Path(f"{folder}/saved.{suffix}")])
        session.training.pause()


def tables(window, _state, folder):
    yield "saving a table", partial(window.exports.export_table, False)
    yield "importing it", partial(window.files.open, [Path(f"{folder}/saved.csv")])


def edits(window, _state, _folder):
    session = window.session
    editor, patterns, history = session.network_editor, session.pattern_editor, session.history
    hidden = session.documents.network.hidden[:2]
    yield "the inspector", partial(window.docks.bring_up, "inspector")
    yield "the next pattern", partial(session.view.show_neighbour, 1)
    yield "another set", partial(session.view.show, 0, 1)
    yield "the first set", partial(session.view.show, 0, 0)
    yield "new weights", session.training.new_weights
    yield "a step", session.training.step_pattern
    yield "resetting", session.training.reset
    yield "another rule", partial(session.settings.choose_rule, "BackpropMomentum")
    yield "selecting all", editor.select_all
    yield "selecting their links", editor.select_incoming_links
    yield "changing their weights", partial(editor.set_weight, 0.01)
    yield "undoing that", history.undo
    yield "selecting units", partial(editor.select, hidden)
    yield "moving them", partial(editor.move, 1, 0)
    yield "changing their biases", partial(editor.set_bias, 0.5)
    yield "changing their function", partial(editor.change_units, activation_function="Act_TanH")
    yield "duplicating them", editor.duplicate
    yield "deleting them", editor.delete
    yield "undoing", history.undo
    yield "redoing", history.redo
    yield "adding a unit", partial(editor.add_unit, Role.HIDDEN)
    yield "linking it", lambda: editor.link(0, editor.units[0])
    yield "tidying", editor.tidy
    yield "changing a cell", partial(patterns.type_in, 0, 0, "0.5")
    yield "adding a row", partial(patterns.add_rows, 0)
    yield "changing a set's role", partial(patterns.set_role, SetRole.VALIDATION)


def panels(window, state, _folder):
    window.session.training.step_pattern()
    for key, spec in PANELS.items():
        if spec.in_lessons and not spec.misfit(state.network):
            was_hidden = window.docks.by_key[key].isHidden()
            yield key, partial(window.docks.bring_up, key)
            window.docks.by_key[key].setHidden(was_hidden)


def rules(window, state, _folder, names=tuple(RULES)):
    session, player = window.session, window.commands.player
    player.set_speed(1, full_speed=True)
    for name in names:
        if not any(RULES[name].misfits(replace(state.network, learning_function=name))):
            session.begin(state)
            yield f"choosing {name}", partial(session.settings.choose_rule, name)
            if session.runs.current and session.documents.rule is RULES[name]:
                yield f"training by {name}", player.toggle
                yield f"pausing {name}", session.training.pause


def long_epochs(window, state, folder):
    """The rules that cannot stop within an epoch."""
    yield from rules(window, state, folder, ("SCG", "CC", "PruningFeedForward"))


GROUPS = {
    group.__name__: group
    for group in (
        menus,
        panels,
        files,
        tables,
        edits,
        commands,
        examples,
        lessons,
        doing,
        rules,
        long_epochs,
    )
}


def show(title, what, stall):
    own = f"{duration(stall.own_seconds)} on its own thread"
    report(title, what, own, 1000 * stall.seconds, " ms", at_most=1000 * TARGET)


def measure(window, folder, documents, groups, lists_all):
    layers, count = DOCUMENTS[documents]
    state = state_of(layers, count)
    for group in groups:
        window.staging.leave()
        window.session.begin(state)
        window.arrangement.reset()
        stall_of(window, lambda: None, 0.5)
        found = [(stall_of(window, do), what) for what, do in GROUPS[group](window, state, folder)]
        worst, *others = sorted(found, reverse=True)
        over = [each for each in others if each[0].seconds > TARGET]
        title = f"Longest stall of {len(found)}, {group.replace('_', ' ')}, {layers} × {count}"
        for stall, what in (worst, *over * lists_all):
            show(title, what, stall)


def main(folder, words):
    qInstallMessageHandler(lambda *_: None)  # Without a display, Qt remarks on every dock.
    application, window = show_window(folder)
    answer_dialogs(folder)
    lists_all = "--all" in words
    application.processEvents()  # The first painting belongs to the start.
    show("Longest stall of the first seconds", "warming up", stall_of(window, lambda: None, 4))
    for documents in [name for name in DOCUMENTS if name in words] or DOCUMENTS:
        groups = [name for name in GROUPS if name in words]
        fitting = [name for name in GROUPS if documents == "small" or name not in OWN_DOCUMENTS]
        groups = groups or (fitting if lists_all else USUAL[documents])
        measure(window, folder, documents, groups, lists_all)
    window.dismiss()
    application.quit()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, never_waiting_for_the_compiler():
        main(scratch, sys.argv[1:])
