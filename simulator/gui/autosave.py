"""Keeping a recovery copy of unsaved work, and offering it back after a crash."""

import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, QLockFile, QObject, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from simulator.errors import UserError
from simulator.gui.background import Background
from simulator.gui.file_commands import FileCommands
from simulator.gui.widgets import message_box
from simulator.i18n import tr
from simulator.workspace.documents import work_at_risk
from simulator.workspace.project import Project
from simulator.workspace.recovery import RecoveryWriter, read_recovery

_DELAY_MILLISECONDS = 1000
_REST_PER_WORK = 50


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # A lock is stale only when its process has gone, never by age.
    return lock


class Autosave(QObject):
    """Each running window has its own file, and holds a lock on it."""

    def __init__(self, window: QWidget, files: FileCommands, folder: Path) -> None:
        super().__init__(window)
        self.window, self.files, self.session, self.folder = window, files, files.session, folder
        self.writer = RecoveryWriter(folder / f"{uuid.uuid4().hex}.json")
        self._lock = _lock_for(self.writer.path)
        self._writing = threading.Lock()
        self._written: tuple[int, ...] = ()
        self._kept: Project | None = None  # Holding it keeps those ids from being used again.
        self._write_seconds = 0.0
        self._closed = self._warned = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.save_now)
        self.worker = Background(self)
        self.worker.result.connect(self._report)
        self.worker.idle.connect(self._schedule)
        self.session.subscribe(self._schedule)

    def _wanted(self) -> tuple[int, ...]:
        """What identifies the work that needs a copy; nothing if none does."""
        session = self.session
        at_risk = work_at_risk(session) and not self._closed
        return (id(session.state), id(session.experiment)) if at_risk else ()

    def _schedule(self) -> None:
        if self._wanted() != self._written and not (self._timer.isActive() or self.worker.busy):
            # Training changes the weights all the time, so it gets its copies less often.
            rest = _REST_PER_WORK * self._write_seconds * self.session.running
            self._timer.start(max(_DELAY_MILLISECONDS, round(1000 * rest)))

    def save_now(self) -> None:
        self._written, project_path = self._wanted(), self.session.project.path
        self._kept = project = Project.of(self.session) if self._written else None
        if project and not self._lock.isLocked():
            with suppress(OSError):  # Writing will fail too, and say why.
                self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._lock.tryLock(0)

        def job() -> Iterator[float | UserError]:
            started = time.perf_counter()
            try:
                self._write(project, project_path)
                yield time.perf_counter() - started
            except UserError as error:
                yield error

        self.worker.start(job)

    def _write(self, project: Project | None, project_path: Path | None = None) -> None:
        with self._writing, suppress(OSError):
            if project and not self._closed:
                self.writer.write(project, project_path)
            else:
                self.writer.path.unlink(missing_ok=True)

    def _report(self, outcome: float | UserError) -> None:
        if isinstance(outcome, float):
            self._write_seconds = outcome
        elif not self._warned:
            self._warned = True
            message = tr("No recovery copy can be kept, so save often. {reason}")
            self.session.tell(message.format(reason=outcome))

    def close(self) -> None:
        """After an orderly close there is nothing to recover."""
        self._closed = True
        self._timer.stop()
        self._write(None)
        self._lock.unlock()

    def offer_recovery(self) -> None:
        """Offer what crashed windows left, newest first, until the user takes one."""
        left = []
        with suppress(OSError):
            left = sorted(self.folder.glob("*.json"), key=lambda path: -path.stat().st_mtime)
        for path in left:
            lock = _lock_for(path)
            if path != self.writer.path and lock.tryLock(0):
                try:
                    if path.exists() and self._offer(path):
                        return
                finally:
                    lock.unlock()

    def _offer(self, path: Path) -> bool:
        try:
            project, project_path, notices = read_recovery(path)
        except UserError as error:
            self.session.tell(str(error))
            with suppress(OSError):  # Kept for a rescue by hand, but not offered again.
                path.replace(path.with_suffix(".damaged"))
            return False
        state = project.state
        titles = [state.source.title, *(each.source.title for each in state.sets)]
        written = QDateTime.fromSecsSinceEpoch(int(path.stat().st_mtime))
        when = QLocale().toString(written, QLocale.FormatType.ShortFormat)
        box = message_box(
            self.window,
            QMessageBox.Icon.Question,
            tr("SNNS Lab did not close properly. Recover the unsaved work?"),
            ", ".join(filter(None, titles)) + "\n" + when,
        )
        role = QMessageBox.ButtonRole
        recover = box.addButton(tr("Recover"), role.AcceptRole)
        discard = box.addButton(tr("Discard it"), role.DestructiveRole)
        box.addButton(tr("Ask next time"), role.RejectRole)
        box.setDefaultButton(recover)
        box.exec()
        recovered = box.clickedButton() is recover and self.files.may_discard(
            work_at_risk(self.session)
        )
        with suppress(OSError):
            if recovered:
                project.begin_in(self.session, "\n".join(notices))
                if project_path:
                    self.session.keep_as_project(project_path, saved=False)
                self._lock.tryLock(0)
                path.replace(self.writer.path)  # So that the work is on disk at every moment.
                self._written, self._kept = self._wanted(), project
            elif box.clickedButton() is discard:
                path.unlink()
        return recovered
