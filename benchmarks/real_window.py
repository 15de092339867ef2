"""The window, set up as the program does it, with its settings and copies in a scratch folder."""

from contextlib import ExitStack
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from simulator.gui.actions.collector import collecting_between_events
from simulator.gui.shell.garbage import keep_collections_short, share_one_heap
from simulator.gui.shell.window import MainWindow
from simulator.gui.shell.workbench.warming import warm_up
from simulator.kernel.jit.store.apart import compiling_apart

_UNTIL_THE_END = ExitStack()


def show_window(folder):
    share_one_heap()
    application = QApplication([])
    settings = QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat)
    window = MainWindow(settings, Path(folder))
    keep_collections_short()
    _UNTIL_THE_END.enter_context(collecting_between_events())
    _UNTIL_THE_END.enter_context(compiling_apart())
    window.show()
    warm_up(application, lambda: window.session.runs.running, lambda: window.staging)
    return application, window
