"""Help > Read the code: the reading assignment in a window of its own."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QTabBar, QWidget

from simulator.gui.widgets.common import column, label
from simulator.gui.widgets.source_view import SourceView
from simulator.i18n import tr
from simulator.workspace.interactive.reading_assignment import (
    MODULES,
    Passage,
    file_name,
    source_of,
)

_COLUMNS, _LINES = 112, 50  # Lines of 100 characters, their numbers and the scroll bar.


def read_the_code(window: QWidget, passage: Passage | None = None) -> None:
    reader = window.findChild(CodeReader) or CodeReader(window)
    reader.show()
    reader.activateWindow()
    if passage:
        reader.go_to(passage)


class _TallTabs(QTabBar):
    """At the usual height, Fusion cuts the tail off a g, and sgd reads as sqd."""

    def tabSizeHint(self, index: int) -> QSize:
        return super().tabSizeHint(index) + QSize(0, 4)


class CodeReader(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Read the code"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.files = _TallTabs(expanding=False)
        self.files.setAccessibleName(tr("Source files"))
        self.source = SourceView(tr("Source code"), self.font())
        self.files.currentChanged.connect(self._show_file)
        for module in MODULES:
            self.files.addTab(file_name(module))
        about = tr("Backpropagation as SNNS Lab defines it. Read the files from left to right.")
        self.setLayout(column(label(about, wrap=True), self.files, self.source, margin=6))
        letters = self.source.fontMetrics()
        wanted = QSize(letters.horizontalAdvance("0" * _COLUMNS), _LINES * letters.height())
        wanted = wanted.expandedTo(self.sizeHint())  # Wide enough for all the tabs.
        self.resize(wanted.boundedTo(self.screen().availableSize() * 0.9))
        self.source.setFocus()

    def _show_file(self, at: int) -> None:
        self.source.show_source(source_of(MODULES[at]))

    def go_to(self, passage: Passage) -> None:
        self.files.setCurrentIndex(MODULES.index(passage.module))
        self.source.mark(passage.lines)
