"""The marking window. It stands beside the main one, which shows a student's work."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMessageBox, QTabWidget, QWidget

from simulator.errors import UserError
from simulator.gui.actions.background import Background
from simulator.gui.marking.class_page import ClassPage
from simulator.gui.marking.fields import push_button
from simulator.gui.marking.files_page import FilesPage
from simulator.gui.marking.free_text_page import FreeTextPage
from simulator.gui.marking.saving import Saving
from simulator.gui.marking.students_page import StudentsPage
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import (
    as_tooltip,
    button,
    column,
    label,
    local_action,
    message_box,
    row,
)
from simulator.i18n import tr
from simulator.workspace.gradebook.entries import Entry
from simulator.workspace.gradebook.gradebook import Gradebook
from simulator.workspace.gradebook.marking_a_class import Progress, marking_a_class

Keys = QKeySequence.StandardKey


class MarkingWindow(QWidget):
    def __init__(
        self, settings: QSettings, worker: Background, open_work: Callable[[Entry], None]
    ) -> None:
        super().__init__()
        self._open_work = open_work
        self.book: Gradebook | None = None
        self.students: StudentsPage | None = None
        self.free_text: FreeTextPage | None = None
        self.results: ClassPage | None = None
        self.files, self.tabs, self.status = FilesPage(settings), QTabWidget(), label(wrap=True)
        self.files.wanted.connect(self.mark)
        self.files.cancelled.connect(self.cancel)
        self.tabs.addTab(self.files, tr("Files"))
        self.tabs.currentChanged.connect(self._show_page)
        self.worker = worker
        self.worker.result.connect(self._take)
        self.worker.failed.connect(self.files.show_idle)
        self.undo = local_action(self, tr("Undo"), lambda: self._travel(Gradebook.undo), Keys.Undo)
        self.redo = local_action(self, tr("Redo"), lambda: self._travel(Gradebook.redo), Keys.Redo)
        local_action(self, tr("Full screen"), self._toggle_full_screen, "F11")
        self.save_marks = push_button(tr("Save marks…"), lambda: self._saving().marks())
        self.save_grades = push_button(tr("Grades for Moodle…"), lambda: self._saving().grades())
        self.save_feedback = push_button(tr("Feedback pages…"), lambda: self._saving().feedback())
        self._savers = self.save_marks, self.save_grades, self.save_feedback
        bottom = row(self.status, button(self.undo), button(self.redo), *self._savers)
        bottom.setStretch(0, 1)
        self.status.setMinimumWidth(1)
        layout = column(self.tabs, bottom, margin=6)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setAcceptDrops(True)
        line, screen = self.fontMetrics().height(), QGuiApplication.primaryScreen().availableSize()
        self.resize(min(90 * line, screen.width()), min(48 * line, screen.height() - 2 * line))
        self._follow()

    def mark(self) -> None:
        if not self._may_let_go():
            return
        try:
            chosen = self.files.chosen()
        except UserError as error:
            self.files.show_idle(str(error))
            return

        def job() -> Iterator[Progress | UserError]:
            try:
                with closing(marking_a_class(*chosen)) as steps:
                    yield from steps
            except UserError as error:
                yield error

        self.files.show_progress(Progress(0, 0))
        self.worker.start(job)

    def cancel(self) -> None:
        self.worker.cancel()
        self.files.show_idle()

    def _take(self, outcome: Progress | UserError) -> None:
        if isinstance(outcome, UserError):
            self.files.show_idle(str(outcome))
        elif outcome.book:
            self.files.show_idle()
            self._show_book(outcome.book)
        else:
            self.files.show_progress(outcome)

    def _show_book(self, book: Gradebook) -> None:
        if self.book:  # The teacher may have gone on marking meanwhile.
            book.take_over(self.book)
        self.tabs.setCurrentWidget(self.files)
        for page in filter(None, (self.students, self.free_text, self.results)):
            self.tabs.removeTab(self.tabs.indexOf(page))
            page.deleteLater()
        self.book, self.students, self.results = book, StudentsPage(book), ClassPage(book)
        self.free_text = FreeTextPage(book) if book.free_text and book.readable else None
        for editor, name in ((self.students, tr("Students")), (self.free_text, tr("Free text"))):
            if editor:
                editor.edited.connect(editor.refresh)
                editor.edited.connect(self._follow)
                editor.work_wanted.connect(self._open_work)
                self.tabs.addTab(editor, name)
        self.tabs.addTab(self.results, tr("Class results"))
        self.tabs.setCurrentWidget(self.students)
        self.students.table.setFocus()

    def _show_page(self) -> None:
        page = self.tabs.currentWidget()
        if isinstance(page, StudentsPage | FreeTextPage | ClassPage):
            page.show_again()
        self._follow()

    def _travel(self, move: Callable[[Gradebook], None]) -> None:
        """Undo or redo, and show the mark that it has changed."""
        assert self.book
        before, page = self.book.entries, self.tabs.currentWidget()
        move(self.book)
        for place, (old, new) in enumerate(zip(before, self.book.entries, strict=True)):
            items = [item for item in self.book.items if old.mark_for(item) != new.mark_for(item)]
            if isinstance(page, StudentsPage) and (items or old.number != new.number):
                page.choose(place)
            elif isinstance(page, FreeTextPage) and items and items[0] in self.book.free_text:
                page.choose(place, items[0])
        self._show_page()

    def _follow(self) -> None:
        book = self.book
        self.setWindowTitle((f"{book.title} — " if book else "") + tr("Mark hand-ins"))
        self.undo.setEnabled(bool(book and book.own.history.undoable))
        self.redo.setEnabled(bool(book and book.own.history.redoable))
        for each in self._savers:
            each.setEnabled(bool(book))
        if not book:
            return
        fault = book.own.fault and f"⚠ {tr('Your marks are not saved.')} {book.own.fault}"
        # The class is not to learn from the projector how many are flagged.
        is_projected = self.tabs.currentWidget() is self.results
        self.status.setText(fault or ("" if is_projected else book.summary))
        self.status.setStyleSheet(f"color: {theme.current().bad}" if fault else "")
        where = tr("Your marks are saved as you go, in {path}.").format(path=book.own.path)
        self.status.setToolTip(as_tooltip(where))

    def _saving(self) -> Saving:
        assert self.book
        return Saving(self, self.book, self.status.setText)

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _may_let_go(self) -> bool:
        """It asks only if the teacher's marks could not be written."""
        if self.book and self.book.own.fault:
            self.book.own.save()
        if not (self.book and self.book.own.fault):
            return True
        headline = tr("Your marks are not saved.")
        box = message_box(self, QMessageBox.Icon.Warning, headline, self.book.own.fault)
        answer = QMessageBox.StandardButton
        box.setStandardButtons(answer.Discard | answer.Cancel)
        box.setDefaultButton(answer.Cancel)
        return box.exec() == answer.Discard

    def drop(self, paths: Sequence[Path]) -> None:
        self.tabs.setCurrentWidget(self.files)
        self.files.take(paths)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if not self.worker.busy and any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.drop([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._may_let_go():
            self.cancel()
        else:
            event.ignore()
