"""Opening and closing the editor, and its place in the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QFileDialog, QMainWindow, QToolBar

from simulator.errors import UserError
from simulator.gui.actions.file_commands import FileCommands
from simulator.gui.authoring.draft_copy import DraftCopy
from simulator.gui.authoring.editor import Editor, FileActions
from simulator.gui.authoring.preview import MakeWindow, Preview
from simulator.gui.authoring.saving import Saver
from simulator.gui.dialogs.forms import complain
from simulator.gui.dialogs.progress_sheet import pause_to_paint
from simulator.gui.shell.lecture import Lecture
from simulator.gui.widgets.common import action
from simulator.i18n import tr
from simulator.long_work import opening, wait_for
from simulator.workspace.authoring import files as draft_files
from simulator.workspace.authoring.author import Author
from simulator.workspace.authoring.draft import Draft
from simulator.workspace.lessons.file import Lesson
from simulator.workspace.lessons.staging import PANEL_KEYS


class Authoring(QObject):
    """The editor is in a toolbar, because every rearrangement of the panels would move a dock."""

    def __init__(
        self,
        window: QMainWindow,
        files: FileCommands,
        lecture: Lecture,
        recovery_folder: Path,
        make_window: MakeWindow,
        rearrange: Callable[[], None],
    ) -> None:
        super().__init__(window)
        self.window, self.files, self.session, self.docks = (
            window,
            files,
            files.session,
            files.docks,
        )
        self._lecture, self._make_window, self._rearrange = lecture, make_window, rearrange
        self.editor: Editor | None = None
        self.saver: Saver | None = None
        self.preview: Preview | None = None
        self.copy = DraftCopy(window, self.session, recovery_folder, lambda: self.author)
        self._layout = ""  # From before the editor took its room.
        self.bar = QToolBar(window, movable=False)
        self.bar.setObjectName("editor")
        self.bar.toggleViewAction().setVisible(False)
        window.addToolBar(Qt.ToolBarArea.RightToolBarArea, self.bar)
        self.bar.hide()
        # Restoring a layout also shows or hides toolbars.
        self.bar.visibilityChanged.connect(lambda: QTimer.singleShot(0, self, self._follow))
        lecture.staging.switched.connect(self._follow)

    @property
    def author(self) -> Author | None:
        return self.editor.author if self.editor else None

    def _follow(self) -> None:
        self.bar.setVisible(bool(self.editor) and not self._lecture.staging.is_on)

    # Opening.

    def new(self, is_exercise: bool) -> None:
        """It begins with whatever is on the workbench."""
        if self.may_discard():
            self.take_up(
                Author(self.session, Draft.of_exercise() if is_exercise else Draft.of_lesson())
            )

    def choose_file(self) -> None:
        kinds = f"{tr('Lessons and keys')} (*.toml)"
        name, _ = QFileDialog.getOpenFileName(
            self.window, tr("Open"), str(self.files.folder), kinds
        )
        if name and self.files.may_leave():
            try:
                self.edit(Lesson(Path(name)))
            except UserError as error:
                complain(self.window, tr("The file was not opened."), error)

    def edit_copy(self, lesson: Lesson) -> None:
        if self.files.may_leave():
            self.edit(lesson)

    def edit(self, lesson: Lesson) -> None:
        """Of a bundled one, a copy. Its first scene takes the place of the open work."""
        had_changes = bool(self.author and self.author.unsaved)
        if not self.may_discard():
            return
        lesson = Lesson(lesson.path) if had_changes else lesson  # It may just have been saved.
        draft, is_bundled = Draft.from_file(lesson), draft_files.is_bundled(lesson.path)
        path = None if is_bundled else lesson.path.resolve()
        draft = draft.as_copy() if is_bundled else draft
        author = wait_for(opening(lesson.path), Author, self.session, draft, path)
        author.open_first_scene()
        pause_to_paint(self.window)
        self.take_up(author)

    def take_up(self, author: Author) -> None:
        self._lecture.staging.leave()
        self._layout = self._layout if self.editor else self.docks.layout()
        self._put_editor_away()
        self.saver = saver = Saver(self.window, author, self.files.choose_name)
        owner = self.bar
        others = (
            action(owner, tr("Try every step"), saver.check),
            action(owner, tr("Save as…"), partial(saver.save, True)),
            action(owner, tr("Close the editor"), self.close),
        )
        preview = action(owner, tr("Preview as a student"), self.start_preview)
        actions = FileActions(preview, action(owner, tr("Save"), saver.save), others)
        self.editor = Editor(
            author,
            actions,
            self._panels_on_show,
            lambda: self.files.folder,
            self._may_leave_attempt,
        )
        self.editor.keep_up(self.session.listeners, self.docks.panels.frames)
        self.session.listeners.subscribe(author.note_teaching)
        self.editor.panel_wanted.connect(self._bring_up)
        self.bar.addWidget(self.editor)
        self._rearrange()  # First, or the window would widen to hold all the panels too.
        self._follow()
        self.docks.share_out_space()
        self.session.listeners.announce()

    def _bring_up(self, key: str) -> None:
        if key in PANEL_KEYS:
            self.docks.bring_up(key, focus=False)

    def _may_leave_attempt(self) -> bool:
        attempt = self.session.exercise.attempt
        return not attempt or self.files.may_leave()

    def _panels_on_show(self) -> list[str]:
        """The largest first."""
        docks = self.docks
        shown = {
            k: d
            for k, d in docks.by_key.items()
            if d.isVisible() and d.widget() and not docks.is_covered(d.widget())
        }
        return sorted(shown, key=lambda key: -shown[key].width() * shown[key].height())

    def offer_recovery(self) -> None:
        self.copy.offer(self.take_up)

    # Previewing and closing.

    def start_preview(self) -> None:
        assert self.author
        draft = self.author.draft
        try:
            if problem := draft_files.problem_of(draft, self.author.scenes):
                raise UserError(problem)
            lesson = draft_files.as_lesson(draft, draft_files.suggested_name(draft))
        except UserError as error:
            complain(self.window, tr("It is not finished yet."), error)
            return
        self.session.training.pause()
        self.preview = Preview(self.window, self.files.settings, self._make_window, lesson)
        self.preview.ended.connect(self._lecture.follow)

    def save(self) -> bool:
        """False if there is no draft to save."""
        if not (self.saver and self.saver.author.draft.steps):
            return False
        self.saver.save()
        return True

    def may_discard(self) -> bool:
        return not self.saver or self.saver.may_discard()

    def close(self) -> None:
        if self.may_discard():
            self.put_away()

    def put_away(self) -> Author | None:
        """Without asking. Returns what was being written."""
        author = self.author
        self._put_editor_away()
        self._follow()
        if author:
            self._rearrange()
            self.docks.restore(self._layout)
            self._lecture.after_arranging()
        return author

    def _put_editor_away(self) -> None:
        if self.editor:
            self.session.listeners.unsubscribe(self.editor.refresh_soon)
            self.session.listeners.unsubscribe(self.editor.author.note_teaching)
            self.editor.hide()
            for holder in self.bar.actions():
                self.bar.removeAction(holder)
                holder.deleteLater()  # And the editor with it.
            self.editor = self.saver = None
        self.copy.discard()
