"""The bundled lessons in the Lessons menu: a submenu for each week, with thumbnails."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QMenu, QProxyStyle, QStyle, QStyleOption, QWidget

from simulator.gui.widgets.common import action
from simulator.workspace.lessons.file import Lesson, bundled_lessons
from simulator.workspace.lessons.weeks import Week, by_week, thumbnail_of

THUMBNAIL = QSize(160, 100)  # Their files have twice the pixels.
_ROOM, _GAP = 660, 6  # What a screen 768 pixels high leaves for a menu, and between its rows.


class _LargeIcons(QProxyStyle):
    """A menu takes the size of its icons from its style alone."""

    def __init__(self, width: int, menu: QMenu) -> None:
        super().__init__("Fusion")
        self.setParent(menu)
        self._width = width

    def pixelMetric(
        self,
        metric: QStyle.PixelMetric,
        option: QStyleOption | None = None,
        widget: QWidget | None = None,
    ) -> int:
        if metric == QStyle.PixelMetric.PM_SmallIconSize:
            return self._width
        return super().pixelMetric(metric, option, widget)


def week_menus(parent: QMenu, open_lesson: Callable[[Lesson], None]) -> list[QMenu]:
    return [_week_menu(week, parent, open_lesson) for week in by_week(bundled_lessons())]


def _week_menu(week: Week, parent: QMenu, open_lesson: Callable[[Lesson], None]) -> QMenu:
    """The last digit of its number is its key, so week 10 has the 0."""
    number = str(week.number)
    menu = QMenu(week.title.replace(number, f"{number[:-1]}&{number[-1]}", 1), parent)
    room = QSize(THUMBNAIL.width(), _ROOM // len(week.lessons) - _GAP)
    width = THUMBNAIL.scaled(room, Qt.AspectRatioMode.KeepAspectRatio).width()
    menu.setStyle(_LargeIcons(width, menu))
    for lesson in week.lessons:
        entry = action(menu, lesson.title.replace("&", "&&"), partial(open_lesson, lesson))
        icon, picture = QIcon(), QPixmap(thumbnail_of(lesson))
        for mode in (QIcon.Mode.Normal, QIcon.Mode.Active):
            icon.addPixmap(picture, mode)
        entry.setIcon(icon)
        entry.setIconVisibleInMenu(True)  # macOS hides them unless told.
        menu.addAction(entry)
    return menu
