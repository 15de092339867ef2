"""What the main window has to do with the desktop: its size and place, and dropped files."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QMainWindow

from simulator.gui.shell.desktop.growing import give_room_to_pictures
from simulator.gui.widgets.painting_turn import PaintingTurn

_FRAME, _ROOMY = QSize(0, 30), QSize(1600, 900)


class DesktopWindow(QMainWindow):
    dropped = Signal(list)  # Of paths.

    def __init__(self, settings: QSettings) -> None:
        super().__init__()
        self.settings = settings
        self.setAcceptDrops(True)
        PaintingTurn(self)

    def take_place(self) -> None:
        """Where it last stood. The first time, it fills a small screen."""
        screen = QGuiApplication.primaryScreen().availableSize()
        self.resize((screen - _FRAME).boundedTo(_ROOMY))
        if self.size() != _ROOMY:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        if isinstance(geometry := self.settings.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)

    def store_place(self) -> None:
        self.settings.setValue("geometry", self.saveGeometry())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.oldSize().isValid():
            give_room_to_pictures(self, event.size() - event.oldSize())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()
        # A dialog during the drop would freeze the file manager that the files came from.
        QTimer.singleShot(0, self, lambda: self.dropped.emit(paths))
