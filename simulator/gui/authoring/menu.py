"""The menu entries that open the editor. The window starts without the editor itself."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from simulator.gui.widgets.common import action
from simulator.i18n import tr

if TYPE_CHECKING:
    from simulator.gui.authoring.authoring import Authoring
    from simulator.workspace.lessons.file import Lesson


def add_writing(menu: QMenu, authoring: Callable[[], "Authoring"], is_exercise: bool) -> None:
    new = tr("Write a &new exercise") if is_exercise else tr("Write a &new lesson")
    edit = tr("Edit a &key…") if is_exercise else tr("&Edit a lesson file…")
    menu.addAction(action(menu, new, lambda: authoring().new(is_exercise)))
    menu.addAction(action(menu, edit, lambda: authoring().choose_file()))
    copies = menu.addMenu(tr("Edit a &copy of"))

    def edit_copy(lesson: "Lesson") -> None:
        authoring().edit_copy(lesson)

    def fill() -> None:
        """Not at the start, which reading them all would slow down."""
        from simulator.workspace.exercises.files import bundled_keys
        from simulator.workspace.lessons.file import bundled_lessons

        if copies.isEmpty():
            for lesson in bundled_keys() if is_exercise else bundled_lessons():
                title = lesson.title.replace("&", "&&")
                copies.addAction(action(copies, title, partial(edit_copy, lesson)))

    copies.aboutToShow.connect(fill)
