"""Read-only source code, with line numbers."""

import io
import keyword
import tokenize

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from simulator.gui.widgets import theme

_GUTTER_DIGITS = 5
_MARK_OPACITY = 0.16


class SourceView(QPlainTextEdit):
    def __init__(self, name: str, size_like: QFont) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.setAccessibleName(name)
        self._text = ""
        self.marked = range(0)  # Line numbers, from 1.
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(size_like.pointSizeF() * 1.1)
        self.setFont(font)
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self._gutter = _Gutter(self)
        self._gutter.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * _GUTTER_DIGITS))
        self.setViewportMargins(self._gutter.width(), 0, 0, 0)
        self.updateRequest.connect(lambda *_: self._gutter.update())

    def show_source(self, text: str) -> None:
        self._text = text
        self.setPlainText(text)
        self._colour()
        self.mark(range(0))

    def mark(self, lines: range) -> None:
        """Shade these lines, and scroll to them."""
        self.marked = lines
        self._shade()
        if lines:
            self.setTextCursor(self._cursor_at(lines.start))
            self.verticalScrollBar().setValue(lines.start - 2)  # One line shows above them.

    def _cursor_at(self, line: int) -> QTextCursor:
        return QTextCursor(self.document().findBlockByNumber(line - 1))

    def _colour(self) -> None:
        """Prose gets a colour of its own, so that the lines that compute stand out."""
        colours = theme.current()
        for token in tokenize.generate_tokens(io.StringIO(self._text).readline):
            is_prose = token.type in (tokenize.COMMENT, tokenize.STRING)
            if is_prose or keyword.iskeyword(token.string):
                cursor, style = self._cursor_at(token.start[0]), QTextCharFormat()
                cursor.setPosition(cursor.position() + token.start[1])
                end = self._cursor_at(token.end[0]).position() + token.end[1]
                cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
                style.setForeground(QColor(colours.good if is_prose else colours.positive))
                cursor.setCharFormat(style)

    def _shade(self) -> None:
        shades = [QTextEdit.ExtraSelection() for _ in self.marked]
        for shade, line in zip(shades, self.marked, strict=True):
            shade.cursor = self._cursor_at(line)
            shade.format.setBackground(theme.translucent(theme.current().highlight, _MARK_OPACITY))
            shade.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.setExtraSelections(shades)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._colour()
            self._shade()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._gutter.move(self.contentsRect().topLeft())
        self._gutter.setFixedHeight(self.viewport().height())


class _Gutter(QWidget):
    """The numbers stand outside the text, so that copying leaves them behind."""

    def __init__(self, view: SourceView) -> None:
        super().__init__(view)
        self.view = view

    def paintEvent(self, event: QPaintEvent) -> None:
        view, colours = self.view, theme.current()
        width = self.width() - view.fontMetrics().horizontalAdvance("0")
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours.chrome)
            painter.setPen(colours.faint)
            painter.setFont(view.font())
            block = view.firstVisibleBlock()
            while block.isValid():
                line = view.cursorRect(QTextCursor(block))
                if line.top() > self.height():
                    break
                area = QRect(0, line.top(), width, line.height())
                painter.drawText(area, Qt.AlignmentFlag.AlignRight, str(block.blockNumber() + 1))
                block = block.next()
