"""Somebody who presses, clicks and types at random, and answers every dialog somehow."""

import random
from collections import deque

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFileDialog,
    QGraphicsView,
    QLineEdit,
    QMenu,
    QSlider,
    QSpinBox,
    QWidget,
)

from simulator.analysis.experiments.variations import Variation
from simulator.gui.panels.base import Canvas
from simulator.workspace.examples import EXAMPLES
from simulator.workspace.lessons.file import bundled_lessons
from simulator.workspace.runs.experiments import plan_for
from tests.gui.driving import LEFT, click, drag, type_into

Key = Qt.Key
KEYS = [Key.Key_Up, Key.Key_Down, Key.Key_Left, Key.Key_Right, Key.Key_Space, Key.Key_Return]
KEYS += [Key.Key_Delete, Key.Key_Escape, Key.Key_Tab, Key.Key_End, Key.Key_1, Key.Key_H, Key.Key_C]
TEXTS = ["", "0", "-1", "0,5", "2-3-2", "3x2-4-1", "1;2", "1e400", "<b>", "=cmd()", "a\tb\n1\t2"]
LEFT_ALONE = ("&Quit", "&Lessons", "Open e&xample", "&Language / Idioma")  # The walk has its own.


class RandomUser:
    def __init__(self, window, seed, folder, monkeypatch):
        self.window, self.random, self.folder = window, random.Random(seed), folder
        self.log = deque(maxlen=40)
        monkeypatch.setattr(QDialog, "exec", lambda dialog: self._fill_in(dialog))
        monkeypatch.setattr(QMenu, "exec", lambda *_: None)
        monkeypatch.setattr(QFileDialog, "exec", lambda dialog: self.random.random() < 0.9)
        monkeypatch.setattr(QFileDialog, "selectedFiles", lambda dialog: self._new_name(dialog))
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (self._old_names(), ""))
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("", ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: self._some_folder())

    def act(self):
        weighted = {
            self.use_the_menu: 30,
            self.use_the_mouse: 20,
            self.use_a_control: 20,
            self.press_a_key: 8,
            self.edit_the_network: 8,
            self.train_a_little: 6,
            self.rewind: 3,
            self.start_an_experiment: 2,
            self.undo_or_redo: 6,
            self.show_a_panel: 4,
            self.open_something: 2,
        }
        (chosen,) = self.random.choices(list(weighted), list(weighted.values()))
        self.log.append(chosen.__name__)
        chosen()
        while popup := QApplication.activePopupWidget():
            popup.close()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _some_folder(self):
        return self._pick(["", str(self.folder)])

    def _pick(self, options):
        return self.random.choice(options) if options else None

    def _trigger_one_of(self, menu):
        entries = [a for a in menu.actions() if a.isEnabled() and a.text() not in ("", *LEFT_ALONE)]
        if not (entry := self._pick(entries)):
            return
        self.log.append(entry.text())
        inner = [m for m in self.window.findChildren(QMenu) if m.menuAction() is entry]
        if inner:
            inner[0].aboutToShow.emit()
            self._trigger_one_of(inner[0])
        else:
            entry.trigger()

    def use_the_menu(self):
        self._trigger_one_of(self.window.menuBar())

    def edit_the_network(self):
        count = len(self.window.session.documents.network.units)
        self.window.panels["network"].editor.select(self.random.sample(range(count), min(count, 2)))
        self._trigger_one_of(self.window.panels["network"].menu)

    def _on_show(self, parent, *kinds):
        found = (each for each in parent.findChildren(QWidget) if isinstance(each, kinds))
        if parent is self.window:
            found = (w for w in found if w.isVisible() and not parent.docks.is_covered(w))
        return [each for each in found if each.isEnabled()]

    def use_the_mouse(self):
        if not (
            view := self._pick(self._on_show(self.window, Canvas, QGraphicsView, QAbstractItemView))
        ):
            return
        widget = view if isinstance(view, Canvas) else view.viewport()
        start, end = (
            QPoint(
                self.random.randrange(widget.width() + 1),
                self.random.randrange(widget.height() + 1),
            )
            for _ in range(2)
        )
        gesture = self._pick(["click", "click", "double", "drag", "drag", "hover", "wheel"])
        self.log.append(f"{gesture} {view.accessibleName()} {start} {end}")
        if gesture == "click":
            click(widget, start)
        elif gesture == "double":
            QTest.mouseDClick(widget, LEFT, pos=start)
            QTest.mouseRelease(widget, LEFT, pos=start)
        elif gesture == "drag":
            drag(widget, start, end)
        elif gesture == "hover" and isinstance(view, Canvas):
            view.hint(QPointF(start))
        else:
            at, turn = QPointF(start), QPoint(0, self._pick([-120, 120]))
            nothing = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
            event = QWheelEvent(
                at, at, QPoint(), turn, *nothing, Qt.ScrollPhase.NoScrollPhase, False
            )
            QApplication.sendEvent(widget, event)

    def use_a_control(self, parent=None):
        kinds = QComboBox, QSpinBox, QDoubleSpinBox, QSlider, QLineEdit, QAbstractButton
        controls = [
            each
            for each in self._on_show(parent or self.window, *kinds)
            # Qt's own parts of docks, dialogs and number fields.
            if not each.objectName().startswith("qt_")
            and not isinstance(each.parent(), QDialogButtonBox)
            and not (hasattr(each, "menu") and each.menu())
        ]
        if not (control := self._pick(controls)):
            return
        self.log.append(f"{type(control).__name__} {control.accessibleName()}")
        if isinstance(control, QComboBox) and control.count():
            at = self.random.randrange(control.count())
            if control.model().index(at, 0).flags() & Qt.ItemFlag.ItemIsEnabled:
                self.log.append(control.itemText(at))
                control.setCurrentIndex(at)
                control.activated.emit(at)
        elif isinstance(control, QSpinBox):
            control.setValue(self._pick([0, 1, 2, 3, 7, 30]))
        elif isinstance(control, QDoubleSpinBox):
            type_into(control, self._pick(["0", "0,1", "0.9", "1", "-2", "25"]))
        elif isinstance(control, QSlider):
            control.setValue(self.random.randint(control.minimum(), control.maximum()))
        elif isinstance(control, QLineEdit):
            control.setText(text := self._pick(TEXTS))
            control.textEdited.emit(text)
            control.editingFinished.emit()
        elif isinstance(control, QAbstractButton):
            self.log.append(control.text())
            control.click()

    def press_a_key(self):
        QApplication.clipboard().setText(self._pick(TEXTS)) if self.random.random() < 0.2 else None
        self.log.append(key := self._pick(KEYS))
        QTest.keyClick(self.window.focusWidget() or self.window, key)

    def train_a_little(self):
        commands = self.window.commands
        steps = commands.train, commands.step_epoch, commands.step_pattern, commands.next_phase
        self._pick(steps).trigger()
        QTest.qWait(self._pick([0, 40]))

    def start_an_experiment(self):
        if self.window.session.runs.current:
            plan = plan_for(
                self.window.session.documents,
                self.window.session.runs,
                2,
                (Variation.parse("epochs=0,1"),),
            )
            self.window.panels["experiment"].experimenter.start(plan)

    def rewind(self):
        if run := self.window.session.runs.current:
            self.window.session.training.rewind(self.random.randint(0, run.furthest))

    def undo_or_redo(self):
        session = self.window.session
        both = (
            (session.history.undo, session.history.steps.undoable),
            (session.history.redo, session.history.steps.redoable),
        )
        command, steps = self._pick(both)
        if steps:
            command()

    def show_a_panel(self):
        self.log.append(key := self._pick(list(self.window.docks.by_key)))
        self.window.docks.bring_up(key)

    def open_something(self):
        self.log.append(chosen := self._pick([*EXAMPLES, *EXAMPLES, *bundled_lessons()]))
        files = self.window.files
        (files.open_example if chosen in EXAMPLES else files.open_lesson)(chosen)

    def _fill_in(self, dialog):
        self.log.append(f"dialog {dialog.windowTitle()}")
        for _ in range(self.random.randrange(4)):
            self.use_a_control(dialog)
        box = dialog.findChild(QDialogButtonBox)
        okay = box and box.button(QDialogButtonBox.StandardButton.Ok)
        if okay and okay.isEnabled() and self.random.random() < 0.85:
            okay.click()
        return dialog.result()

    def _new_name(self, dialog):
        return [str(self.folder / f"{self.random.randrange(3)}.{dialog.defaultSuffix()}")]

    def _old_names(self):
        saved = sorted(str(path) for path in self.folder.iterdir() if path.is_file())
        self.log.append(chosen := self.random.sample(saved, min(len(saved), self._pick([1, 1, 2]))))
        return chosen
