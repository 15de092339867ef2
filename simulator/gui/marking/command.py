"""What joins the marking window to the main one."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QWidget

from simulator.errors import UserError
from simulator.gui.actions.background import Background
from simulator.gui.actions.file_commands import FileCommands
from simulator.gui.dialogs.forms import complain
from simulator.gui.marking.window import MarkingWindow
from simulator.i18n import tr
from simulator.workspace.gradebook.entries import Entry
from simulator.workspace.marking.opening import read_hand_in


def _bring_forward(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()


class Marking(QObject):
    """The marking window has no parent, or it would always cover the work that it opens."""

    def __init__(self, files: FileCommands) -> None:
        super().__init__(files.window)
        self.files = files
        # The main window ends the workers that are its own.
        self.window = MarkingWindow(files.settings, Background(self), self.open_work)
        files.window.installEventFilter(self)
        files.window.destroyed.connect(self.window.deleteLater)

    def open_work(self, entry: Entry) -> None:
        try:
            work = read_hand_in(entry.row.hand_in)
        except UserError as error:
            complain(self.window, tr("The file was not opened."), error)
            return
        _bring_forward(self.files.window)
        self.files.open_copy(work, entry.name)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close and not self.window.close():
            event.ignore()
            return True
        return False


def mark_hand_ins(files: FileCommands) -> Marking:
    """Closing the window only hides it, so that it comes back as it was."""
    marking = files.window.findChild(Marking) or Marking(files)
    _bring_forward(marking.window)
    return marking
