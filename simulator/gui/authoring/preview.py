"""The draft as a student will see it, in another window: the teacher's work is left alone."""

import tempfile
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSettings, Qt, QTimer, Signal
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QToolBar

from simulator.gui.shell.language import apply_language
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import action, label
from simulator.i18n import tr
from simulator.workspace.authoring.rehearsal import SAMPLE_NUMBERS
from simulator.workspace.exercises.exercise import Exercise
from simulator.workspace.exercises.sitting import Sitting, begin_exercise
from simulator.workspace.lessons.file import Lesson

# Given its settings and its folder for recovery. The main window itself imports this module.
MakeWindow = Callable[[QSettings, Path], Any]


class Preview(QObject):
    ended = Signal()

    def __init__(
        self, teachers: QMainWindow, settings: QSettings, make: MakeWindow, lesson: Lesson
    ) -> None:
        super().__init__(teachers)
        self._teachers, self._settings = teachers, settings
        self._key = Exercise(lesson) if lesson.terms else None
        self._numbers = count(int(SAMPLE_NUMBERS[0]))
        # Nothing that is done in it may be remembered, or offered for recovery.
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        folder = Path(self._folder.name)
        own = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)
        for name in ("language", "theme"):
            own.setValue(name, settings.value(name, "system"))
        own.setValue("geometry", teachers.saveGeometry())
        self._is_over = False
        self._adopt(make(own, folder))
        self.window.resize(teachers.size())
        self.window.show()
        teachers.hide()
        if self._key:
            self._next_student()
        else:
            self.window.files.open_lesson(lesson)

    def _adopt(self, window: Any) -> None:
        self.window = window
        window.replaced.connect(self._adopt)
        window.installEventFilter(self)
        bar = QToolBar(window, movable=False)
        bar.setObjectName("preview")
        bar.toggleViewAction().setVisible(False)
        self.back = action(window, tr("Back to the editor"), self.end)
        self.another = action(window, tr("Another student"), self._next_student)
        self.another.setVisible(self._key is not None)
        remark = label(tr("This is what students see. Nothing that you do here is kept."))
        remark.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        remark.setIndent(6)
        bar.addWidget(remark)
        bar.addActions([self.another, self.back])
        for each in (self.another, self.back):
            bar.widgetForAction(each).setProperty("autoRaise", False)
        window.addToolBar(Qt.ToolBarArea.TopToolBarArea, bar)

    def _next_student(self) -> None:
        assert self._key
        begin_exercise(self.window.session, self._key)
        Sitting(self.window.session).sign_in(tr("Student 1"), str(next(self._numbers)))

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close and window is self.window and not self._is_over:
            event.ignore()
            QTimer.singleShot(0, self, self.end)
            return True
        return False

    def end(self) -> None:
        if self._is_over:
            return
        self._is_over = True
        self._teachers.show()
        self.window.dismiss()
        self.window.settings.sync()
        # These belong to the whole program, and may have been changed there.
        apply_language(str(self._settings.value("language")))
        theme.apply(str(self._settings.value("theme")))
        self._folder.cleanup()
        self._teachers.activateWindow()
        self.ended.emit()
        self.deleteLater()
