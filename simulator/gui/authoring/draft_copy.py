"""Keeping a recovery copy of an unsaved draft, and offering it back after a crash."""

import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from simulator.errors import UserError
from simulator.gui.shell.autosave import ask_to_recover, claim, lock_for, newest_first
from simulator.i18n import tr
from simulator.workspace.authoring import files
from simulator.workspace.authoring.author import Author
from simulator.workspace.session import Session

_DELAY_MILLISECONDS = 1000


class DraftCopy(QObject):
    def __init__(
        self, window: QWidget, session: Session, folder: Path, author: Callable[[], Author | None]
    ) -> None:
        super().__init__(window)
        self.window, self.session, self._author = window, session, author
        self.path = folder / f"{uuid.uuid4().hex}.json"
        self._lock = lock_for(self.path)
        self._written: object = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.save_now)
        session.listeners.subscribe(self._schedule)

    def _at_risk(self) -> Author | None:
        author = self._author()
        return author if author and author.unsaved else None

    def _schedule(self) -> None:
        author = self._at_risk()
        if (author and author.draft) is not self._written and not self._timer.isActive():
            self._timer.start(_DELAY_MILLISECONDS)

    def save_now(self) -> None:
        if not (author := self._at_risk()):
            self.discard()
            return
        self._written = author.draft
        with suppress(OSError):  # Writing will fail too, and say why.
            self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        try:
            files.write_recovery(author.draft, author.path, self.path)
        except UserError as error:
            message = tr("No recovery copy can be kept, so save often. {reason}")
            self.session.notices.tell(message.format(reason=error))

    def discard(self) -> None:
        self._timer.stop()
        self._written = None
        with suppress(OSError):
            self.path.unlink(missing_ok=True)
        self._lock.unlock()

    def offer(self, take: Callable[[Author], None]) -> None:
        """What crashed windows left, newest first, until the teacher takes one."""
        for changed, path in newest_first(self.path.parent, "*.json"):
            if path != self.path and claim(lock := lock_for(path)):
                try:
                    if path.exists() and self._offer(path, changed, take):
                        return
                finally:
                    lock.unlock()

    def _offer(self, path: Path, changed: float, take: Callable[[Author], None]) -> bool:
        try:
            draft, saved_at = files.read_recovery(path)
            headline = tr("SNNS Lab did not close properly. Recover the draft?")
            answer = ask_to_recover(self.window, headline, files.suggested_name(draft), changed)
            if is_wanted := answer == QMessageBox.ButtonRole.AcceptRole:
                author = Author(self.session, draft, saved_at)
                author.saved = None
                take(author)
                self.save_now()  # So that it is on disk at every moment.
        except UserError as error:
            self.session.notices.tell(str(error))
            with suppress(OSError):  # Kept for a rescue by hand, but not offered again.
                path.replace(path.with_suffix(".damaged"))
            return False
        if answer != QMessageBox.ButtonRole.RejectRole:
            with suppress(OSError):
                path.unlink()
        return is_wanted
