"""Giving docks places in the window's layout, and taking them out.

Every place costs time whenever panels move. So a dock has none until it is first shown.
"""

from collections.abc import Iterable

from PySide6.QtCore import QByteArray, QDataStream, QIODevice, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow


def has_place(window: QMainWindow, dock: QDockWidget) -> bool:
    return window.dockWidgetArea(dock) != Qt.DockWidgetArea.NoDockWidgetArea


def is_behind_a_tab(dock: QDockWidget) -> bool:
    """Qt only moves such a dock out of sight."""
    return not dock.isFloating() and dock.geometry().right() < 0


def is_mentioned(dock: QDockWidget, state: QByteArray) -> bool:
    """Qt cannot list the docks of a stored state, and leaves those that it lacks anywhere."""
    name = QByteArray()
    QDataStream(name, QIODevice.OpenModeFlag.WriteOnly).writeQString(dock.objectName())
    return state.contains(name)


def take_out(window: QMainWindow, docks: Iterable[QDockWidget]) -> list[QDockWidget]:
    """It returns those that had places. Each needs a new one, or Qt would save the old as its own.

    Those behind a tab go first, or else each would come to the front for a moment.
    """
    placed = [dock for dock in docks if has_place(window, dock)]
    for dock in sorted(placed, key=is_behind_a_tab, reverse=True):
        dock.hide()
        if dock.isFloating():
            dock.setFloating(False)
        window.removeDockWidget(dock)
    return placed


def give_place(window: QMainWindow, dock: QDockWidget, neighbours: Iterable[QDockWidget]) -> None:
    """As a tab of the first of these that is in the window, unless it has one."""
    if has_place(window, dock):
        return
    placed = (each for each in neighbours if has_place(window, each) and not each.isFloating())
    if neighbour := next(placed, None):
        window.tabifyDockWidget(neighbour, dock)
    else:
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, dock)
