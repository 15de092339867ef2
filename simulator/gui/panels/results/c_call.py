"""How a C program calls the exported network with the presented pattern, and what it gets."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QPainter

from simulator.analysis.views.table_rows import CodeLine, c_call
from simulator.gui.panels.base import LEFT, Canvas, Panel
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import column
from simulator.i18n import tr
from simulator.workspace.parts.view import View
from simulator.workspace.projects.plot_data import Columns

_LEADING = 1.35
_LEAST_LETTERS = 40  # So that the size of the letters does not change with the numbers.


class _Listing(Canvas):
    def __init__(self, panel: Panel) -> None:
        super().__init__(panel, tr("Call from C"), self._columns)
        self.lines: list[CodeLine] = []

    def _texts(self) -> list[str]:
        return [f"{each.code} {each.comment}".rstrip() for each in self.lines]

    def _fitting_font(self) -> QFont:
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setStyleHint(QFont.StyleHint.Monospace)
        font.setPixelSize(usual := self.fontInfo().pixelSize())
        letters = QFontMetricsF(font)
        width = letters.horizontalAdvance("0") * (max(_LEAST_LETTERS, *map(len, self._texts())) + 4)
        height = _LEADING * letters.height() * (len(self.lines) + 1)
        growth = min(self.width() / width, self.height() / height, 1.6)
        font.setPixelSize(max(1, int(usual * growth)))
        return font

    def draw(self, painter: QPainter) -> None:
        if not self.lines:
            self.draw_notice(painter, tr("This needs patterns, and a network that fits them."))
            return
        colours, font = theme.current(), self._fitting_font()
        painter.setFont(font)
        letters = QFontMetricsF(font)
        height, margin = _LEADING * letters.height(), letters.horizontalAdvance("00")
        top = (self.height() - height * len(self.lines)) / 2
        sheet = QRectF(0, top - height / 2, self.width(), height * (len(self.lines) + 1))
        painter.fillRect(sheet, QColor(colours.chrome))
        for at, (code, comment, is_answer) in enumerate(self.lines):
            band = QRectF(0, top + at * height, self.width(), height)
            if is_answer:
                painter.fillRect(band, theme.translucent(colours.positive, 0.25))
            painter.setPen(QColor(colours.ink))
            painter.drawText(band.adjusted(margin, 0, 0, 0), LEFT, code)
            painter.setPen(QColor(colours.faint))
            indent = margin + letters.horizontalAdvance(code + " ")
            painter.drawText(band.adjusted(indent, 0, 0, 0), LEFT, comment)

    def _columns(self) -> Columns:
        return {"code": self._texts()}


class CallPanel(Panel):
    def __init__(self, view: View) -> None:
        super().__init__()
        self.view = view
        self.listing = _Listing(self)
        self.setLayout(column(self.listing, margin=2))

    def refresh(self) -> None:
        answers, row, self.listing.lines = self.view.answers, self.view.pattern, []
        if answers.available and answers.patterns and len(answers.network.outputs):
            evaluation, at = answers.around(row)
            self.listing.lines = c_call(answers.patterns, row, evaluation.outputs[at])
        self.listing.redraw()
