"""The bundled lessons in the Lessons menu: a submenu for each week, with thumbnails."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMenu, QProxyStyle, QStyle, QStyleOption, QWidget

from simulator.gui.actions.file_commands import FileCommands
from simulator.gui.shell.menu_bar.letters import MenuLetters
from simulator.gui.widgets.common import action
from simulator.i18n import tr

if TYPE_CHECKING:
    from simulator.workspace.lessons.weeks import Week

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


def fill_lessons_menu(menu: QMenu, files: FileCommands) -> None:
    def list_weeks() -> None:
        """Not at the start, which reading every lesson would slow down."""
        from simulator.workspace.lessons.file import bundled_lessons
        from simulator.workspace.lessons.weeks import by_week

        if menu.actions()[0] is separator:
            for week in by_week(bundled_lessons()):
                menu.insertMenu(separator, _week_menu(week, menu, files))

    separator = menu.addSeparator()
    menu.addAction(action(menu, tr("&Open a lesson file…"), files.choose_lesson))
    menu.aboutToShow.connect(list_weeks)


def _week_menu(week: "Week", parent: QMenu, files: FileCommands) -> QMenu:
    """The last digit of its number is its key, so week 10 has the 0."""
    from simulator.workspace.lessons.weeks import thumbnail_of

    number = str(week.number)
    menu = QMenu(week.title.replace(number, f"{number[:-1]}&{number[-1]}", 1), parent)
    menu.installEventFilter(MenuLetters(menu))
    room = QSize(THUMBNAIL.width(), _ROOM // len(week.lessons) - _GAP)
    width = THUMBNAIL.scaled(room, Qt.AspectRatioMode.KeepAspectRatio).width()
    menu.setStyle(_LargeIcons(width, menu))
    for lesson in week.lessons:
        entry = action(menu, lesson.title.replace("&", "&&"), partial(files.open_lesson, lesson))
        icon = QIcon()
        for mode in (QIcon.Mode.Normal, QIcon.Mode.Active):  # It is read when it is first shown.
            icon.addFile(str(thumbnail_of(lesson)), THUMBNAIL * 2, mode)
        entry.setIcon(icon)
        entry.setIconVisibleInMenu(True)  # macOS hides them unless told.
        menu.addAction(entry)
    return menu
