"""Setting up Qt and running its event loop."""

import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from simulator.formats.text import discard_drafts
from simulator.gui.actions.collector import collecting_between_events
from simulator.gui.shell.garbage import keep_collections_short
from simulator.gui.shell.window import MainWindow
from simulator.gui.shell.workbench.warming import warm_up
from simulator.kernel.graph.compiling.compilable import never_waiting_for_the_compiler
from simulator.kernel.jit.store.apart import compiling_apart


def readable(settings: QSettings) -> QSettings:
    """Ours hold only text and bytes. A garbled value of another type can abort Qt as it reads."""
    path = Path(settings.fileName())
    with suppress(OSError):
        if b"@Variant(" in path.read_bytes():
            path.replace(path.with_suffix(".damaged"))
            settings.sync()
    return settings


def run(paths: Sequence[Path]) -> int:
    application = QApplication(sys.argv[:1])
    application.setOrganizationName("snnslab")
    application.setApplicationName("snnslab")
    application.setWindowIcon(QIcon(str(files("simulator.resources") / "icon.svg")))
    # Qt's event loop would otherwise swallow Ctrl+C in the terminal.
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    window = MainWindow(readable(QSettings()), Path(data) / "recovery")

    def adopt(successor: MainWindow) -> None:
        nonlocal window
        window, sys.excepthook = successor, successor.report_exception
        window.replaced.connect(adopt)

    adopt(window)
    keep_collections_short()
    window.show()
    if not paths:  # Before anything is painted, so that the panels are laid out only once.
        window.ways_in.offer()
    warm_up(application, lambda: window.session.runs.running, lambda: window.staging)
    QTimer.singleShot(0, lambda: window.welcome(paths))
    with collecting_between_events(), never_waiting_for_the_compiler(), compiling_apart():
        status = application.exec()
    discard_drafts()  # Of saves that were cancelled, whose threads end with the program.
    return status
