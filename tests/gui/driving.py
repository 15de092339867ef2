"""Using the window as a person would."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

LEFT = Qt.MouseButton.LeftButton
NO_KEYS = Qt.KeyboardModifier.NoModifier
PATIENCE = 60_000  # Milliseconds. The first training has to compile.


def command(window, text):
    """Trigger the menu entry or button whose text starts like this."""
    for menu in window.menuBar().findChildren(
        QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly
    ):
        menu.aboutToShow.emit()  # Some fill themselves only then.
    found = [a for a in window.findChildren(QAction) if a.text().replace("&", "").startswith(text)]
    enabled = [action for action in found if action.isEnabled() and not action.menu()]
    assert enabled, f"{text} is not on offer"
    min(enabled, key=lambda action: len(action.text())).trigger()
    QTest.qWait(1)


def train(qtbot, window):
    window.commands.player.set_speed(1, full_speed=True)
    QTest.mouseClick(window.panels["controls"].train, LEFT)
    qtbot.waitUntil(lambda: not window.session.runs.running, timeout=PATIENCE)
    settle(qtbot, window)


def settle(qtbot, window):
    """Wait until the panels show the session, the error surface included."""
    for _ in range(2):
        qtbot.wait(20)
        qtbot.waitUntil(lambda: not window.panels["surface"].worker.busy, timeout=PATIENCE)
    qtbot.wait(20)


def type_into(box, text):
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, text)
    QTest.keyClick(box, Qt.Key.Key_Return)


def choose(box, data):
    box.setCurrentIndex(box.findData(data))
    box.activated.emit(box.currentIndex())


def unit_point(window, unit):
    window.panels["network"].canvas.grab()
    return QPointF(*window.panels["network"].canvas.grid.points[unit]).toPoint()


def link_point(window, source, target):
    canvas = window.panels["network"].canvas
    canvas.grab()
    return canvas.point_on_link(source, target, 0.3).toPoint()


def drag(widget, start, end, keys=NO_KEYS):
    QTest.mousePress(widget, LEFT, keys, start)
    for point in ((start + end) / 2, end):
        QTest.mouseMove(widget, QPoint(point))
    QTest.mouseRelease(widget, LEFT, keys, end)


def click(widget, point, keys=NO_KEYS):
    QTest.mouseClick(widget, LEFT, keys, point)
    QTest.qWait(1)


def picture(widget):
    return widget.grab().toImage()
