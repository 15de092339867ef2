"""Choosing the key and the hand-ins."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, Qt, Signal
from PySide6.QtWidgets import (
    QFileDialog,
    QGridLayout,
    QLineEdit,
    QMenu,
    QProgressBar,
    QPushButton,
    QWidget,
)

from simulator.gui.marking.fields import push_button
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import action, column, heading, label, row
from simulator.i18n import tr
from simulator.workspace.exercises.files import bundled_keys
from simulator.workspace.gradebook.marking_a_class import Progress, key_named
from simulator.workspace.lessons.file import SUFFIX as KEY_SUFFIX
from simulator.workspace.projects.project import SUFFIX as PROJECT_SUFFIX


class FilesPage(QWidget):
    wanted = Signal()
    cancelled = Signal()

    def __init__(self, settings: QSettings) -> None:
        super().__init__()
        self._settings = settings
        self.key, self.hand_ins, self.test = QLineEdit(), QLineEdit(), QLineEdit()
        self._fields = {"key": self.key, "hand_ins": self.hand_ins, "test": self.test}
        self.start = push_button(tr("Mark"), self.wanted.emit)
        self.cancel = push_button(tr("Cancel"), self.cancelled.emit)
        self.bar, self.message = QProgressBar(format="%v / %m"), label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._form = QWidget()
        self._form.setLayout(self._grid())
        for name, field in self._fields.items():
            field.setText(str(settings.value(f"marking/{name}", "", str)))
            field.setAcceptDrops(False)  # The window knows which field a file is for.
            field.textChanged.connect(self._follow)
            field.returnPressed.connect(self.start.click)
        # One key's test data, remembered from last week, must not score another key's class.
        self.key.textChanged.connect(self._forget_test)
        self._remembered_test = self.test.text()
        layout = column(
            label(tr("Choose the files, or drop them on this window."), wrap=True),
            self._form,
            row(self.start, self.bar, self.cancel, None),
            self.message,
            None,
            margin=2 * self.fontMetrics().height(),
        )
        layout.setSpacing(self.fontMetrics().height())
        self.bar.setMinimumWidth(24 * self.fontMetrics().height())
        self.setLayout(layout)
        self.show_idle()

    def _grid(self) -> QGridLayout:
        bundled, menu = QPushButton(tr("Bundled")), QMenu(self)
        for key in bundled_keys():
            choose = partial(self.key.setText, key.key)
            menu.addAction(action(menu, key.title.replace("&", "&&"), choose))
        bundled.setMenu(menu)
        keys = f"{tr('Keys and projects')} (*{KEY_SUFFIX} *{PROJECT_SUFFIX})"
        lines = (
            (
                tr("Key"),
                self.key,
                tr("The exercise's key, or the plain project that you handed out."),
                [push_button(tr("File…"), partial(self._choose, self.key, keys)), bundled],
            ),
            (
                tr("Hand-ins"),
                self.hand_ins,
                tr("A folder, or the zip that Moodle or Google Classroom gives."),
                [
                    push_button("Zip…", partial(self._choose, self.hand_ins, "Zip (*.zip *.ZIP)")),
                    push_button(tr("Folder…"), self._choose_folder),
                ],
            ),
            (
                tr("Test data"),
                self.test,
                tr("Optional: a table or patterns that students have not seen. A key has its own."),
                [push_button(tr("File…"), partial(self._choose, self.test, ""))],
            ),
        )
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(1, 1)
        for at, (name, field, hint, buttons) in enumerate(lines):
            field.setAccessibleName(name)
            field.setClearButtonEnabled(True)
            title = heading(name)
            title.setWordWrap(False)
            for place, widget in enumerate([title, field, *buttons]):
                grid.addWidget(widget, 3 * at, place)
            grid.addWidget(label(hint, wrap=True, faint=True), 3 * at + 1, 1)
            grid.setRowMinimumHeight(3 * at + 2, self.fontMetrics().height() // 2)
        return grid

    def chosen(self) -> tuple[Path, Path, Path | None]:
        """They are remembered, since marking often takes more than one sitting."""
        # Windows puts quotes around a path that it copies.
        key, hand_ins, test = (each.text().strip().strip('"') for each in self._fields.values())
        for name, field in self._fields.items():
            self._settings.setValue(f"marking/{name}", field.text())
        self._remembered_test = self.test.text()
        return key_named(key), Path(hand_ins), Path(test) if test else None

    def take(self, paths: Sequence[Path]) -> None:
        """Each dropped file goes to the field that suits it."""
        projects = [path for path in paths if path.suffix.lower() == PROJECT_SUFFIX]
        for path in paths:
            suffix = path.suffix.lower()
            if path.is_dir() or suffix == ".zip":
                self.hand_ins.setText(str(path))
            elif path in projects and len(projects) > 1:
                self.hand_ins.setText(str(path.parent))
            else:
                is_key = suffix in (KEY_SUFFIX, PROJECT_SUFFIX)
                (self.key if is_key else self.test).setText(str(path))

    def show_progress(self, progress: Progress) -> None:
        self._show_busy(True)
        self.message.clear()
        self.bar.setRange(0, progress.total)
        self.bar.setValue(progress.done)

    def show_idle(self, complaint: str = "") -> None:
        self._show_busy(False)
        self.message.setStyleSheet(f"color: {theme.current().bad}")
        self.message.setText(complaint)

    def _show_busy(self, is_busy: bool) -> None:
        self._form.setEnabled(not is_busy)
        self.bar.setVisible(is_busy)
        self.cancel.setVisible(is_busy)
        self._follow()

    def _follow(self) -> None:
        is_filled = bool(self.key.text().strip() and self.hand_ins.text().strip())
        self.start.setEnabled(is_filled and self.bar.isHidden())

    def _forget_test(self) -> None:
        if self.test.text() == self._remembered_test:
            self.test.clear()

    def _near(self, field: QLineEdit) -> str:
        return str(Path(field.text() or self.key.text()).parent)

    def _choose(self, field: QLineEdit, kinds: str) -> None:
        kinds = ";;".join(filter(None, [kinds, f"{tr('All files')} (*)"]))
        name, _ = QFileDialog.getOpenFileName(self, tr("Open"), self._near(field), kinds)
        field.setText(name or field.text())

    def _choose_folder(self) -> None:
        name = QFileDialog.getExistingDirectory(self, tr("Hand-ins"), self._near(self.hand_ins))
        self.hand_ins.setText(name or self.hand_ins.text())
