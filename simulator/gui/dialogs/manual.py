"""The manual in a window of its own, which needs no network."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextCursor, QTextDocument, QTextFrameFormat, QTextTable
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QWidget

from simulator.gui.widgets import theme
from simulator.gui.widgets.common import column, row
from simulator.i18n import tr
from simulator.workspace.manual import manual_pages


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Manual"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.pages, line = manual_pages(), self.fontMetrics().height()
        self.search = QLineEdit(placeholderText=tr("Search"))
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._find_next)
        self.contents = QListWidget()
        self.contents.setWordWrap(True)
        self.contents.addItems([page.title for page in self.pages])
        self.contents.currentRowChanged.connect(self._show_page)
        self.text = QTextBrowser(openLinks=False)
        self.text.anchorClicked.connect(self._follow_link)
        self.search.setAccessibleName(tr("Search"))
        self.contents.setAccessibleName(tr("Pages"))
        self.text.setAccessibleName(tr("Manual"))
        for side in (self.search, self.contents):
            side.setFixedWidth(13 * line)
        self.setLayout(row(column(self.search, self.contents), self.text, margin=6))
        self.resize(self.screen().availableSize().boundedTo(parent.size()) * 0.85)
        self.contents.setCurrentRow(0)

    def _show_page(self, at: int) -> None:
        self.text.setMarkdown(self.pages[at].text)
        _loosen(self.text.document())
        self._find_next()

    def _filter(self, words: str) -> None:
        found = [page.mentions(words) for page in self.pages]
        for at, mentions in enumerate(found):
            self.contents.item(at).setHidden(not mentions)
        if any(found) and not found[self.contents.currentRow()]:
            self.contents.setCurrentRow(found.index(True))
        self.text.moveCursor(QTextCursor.MoveOperation.Start)
        self._find_next()

    def _find_next(self) -> None:
        for word in self.search.text().split()[:1]:
            if not self.text.find(word):
                self.text.moveCursor(QTextCursor.MoveOperation.Start)
                self.text.find(word)

    def _follow_link(self, link: QUrl) -> None:
        names = [page.path.name for page in self.pages]
        if link.isRelative() and (name := Path(link.path()).name) in names:
            self.contents.setCurrentRow(names.index(name))
        block, heading = self.text.document().begin(), link.fragment()
        while heading and block.isValid():
            words = block.text().lower().replace(".", "").split()
            if block.blockFormat().headingLevel() and "-".join(words) == heading:
                # Coming from below, the heading ends up at the top.
                self.text.moveCursor(QTextCursor.MoveOperation.End)
                self.text.setTextCursor(QTextCursor(block))
            block = block.next()


def _loosen(document: QTextDocument) -> None:
    """Qt sets Markdown with no room around headings or within tables."""
    document.setDocumentMargin(14)
    block = document.begin()
    while block.isValid():
        if (spacing := block.blockFormat()).headingLevel() > 1:
            spacing.setTopMargin(18)
            QTextCursor(block).setBlockFormat(spacing)
        block = block.next()
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            style = table.format()
            style.setCellPadding(4)
            style.setBorderCollapse(True)
            style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            style.setBorderBrush(theme.translucent(theme.current().rule, 1))
            table.setFormat(style)
