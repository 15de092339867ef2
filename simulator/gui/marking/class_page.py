"""The spread of results and the tasks most often missed, large enough to project."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from simulator.gui.panels.base import CENTRE, LEFT, RIGHT
from simulator.gui.widgets import theme
from simulator.i18n import tr
from simulator.workspace.gradebook.class_statistics import Missed, Spread, most_missed, spreads
from simulator.workspace.gradebook.gradebook import Gradebook
from simulator.workspace.stage.formulas import words_and_formulas

_LINES_HIGH, _LINES_WIDE = 30, 60  # The letters are as large as lets this many fit.
_TASK_LINES = 2.9


class ClassPage(QWidget):
    def __init__(self, book: Gradebook) -> None:
        super().__init__()
        self.book = book
        self.spreads: list[Spread] = []
        self.missed: list[Missed] = []
        self.setAccessibleName(tr("Class results"))
        self.show_again()

    def show_again(self) -> None:
        self.spreads = spreads(self.book)
        self.missed = most_missed(self.book) if self.book.readable else []
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().paper))
            font = QFont(self.font())
            fitting = min(self.height() // _LINES_HIGH, self.width() // _LINES_WIDE)
            font.setPixelSize(max(self.fontInfo().pixelSize(), fitting))
            painter.setFont(font)
            self._draw(painter)

    def _draw(self, painter: QPainter) -> None:
        line = painter.fontMetrics().height()
        room = QRectF(self.rect()).adjusted(line, line / 2, -line, -line / 2)
        if not (self.spreads or self.missed):
            _write(painter, room, CENTRE, tr("There are no results to show."))
        if self.missed:
            left = room.center().x() + line if self.spreads else room.left()
            self._draw_missed(painter, room.adjusted(left - room.left(), 0, 0, 0))
            room.setRight(left - 2 * line)
        height = room.height() / max(1, len(self.spreads))
        for at, spread in enumerate(self.spreads):
            place = QRectF(room.left(), room.top() + at * height, room.width(), height - line / 2)
            self._draw_spread(painter, place, spread, theme.current().series_colour(2 * at))

    def _draw_spread(self, painter: QPainter, room: QRectF, spread: Spread, colour: QColor) -> None:
        letters, colours = painter.fontMetrics(), theme.current()
        line = letters.height()
        top = QRectF(room.left(), room.top(), room.width(), line)
        _write(painter, top, LEFT, spread.title, is_bold=True)
        _write(painter, top.translated(0, line), LEFT, spread.caption, colours.faint)
        area = room.adjusted(line, 3.2 * line, -line, -1.2 * line)
        width = area.width() / len(spread.counts)
        for at, count in enumerate(spread.counts):
            height = area.height() * count / max(1, *spread.counts)
            bar = QRectF(area.left() + at * width, area.bottom() - height, width, height)
            if count:
                painter.fillRect(bar.adjusted(width / 25, 0, -width / 25, 0), colour)
                above = QRectF(bar.left(), bar.top() - line, width, line)
                _write(painter, above, CENTRE, str(count))
        painter.setPen(QColor(colours.faint))
        painter.drawLine(QLineF(area.bottomLeft(), area.bottomRight()))
        every = 1 + int((max(map(letters.horizontalAdvance, spread.labels)) + line / 2) / width)
        for at in range(0, len(spread.labels), every):
            x = area.left() + (at + 0.5 * (len(spread.labels) == len(spread.counts))) * width
            painter.drawLine(QLineF(x, area.bottom(), x, area.bottom() + line / 6))
            place = QRectF(x - 3 * line, area.bottom() + line / 6, 6 * line, line)
            _write(painter, place, CENTRE, spread.labels[at], colours.faint)

    def _draw_missed(self, painter: QPainter, room: QRectF) -> None:
        line, colours = painter.fontMetrics().height(), theme.current()
        place = QRectF(room.left(), room.top(), room.width(), line)
        _write(painter, place, LEFT, tr("Tasks most often missed"), is_bold=True)
        _write(
            painter,
            place.translated(0, line),
            LEFT,
            tr("students without full points"),
            colours.faint,
        )
        place.translate(0, 2.6 * line)
        fitting = max(1, int((room.bottom() - place.top() + line / 2) / (_TASK_LINES * line)))
        for task in self.missed[:fitting]:
            words = " ".join(" … ".join(words_and_formulas(task.item.text)[::2]).split())
            _write(painter, place, LEFT, f"{task.item.number}. {words}")
            below = place.translated(0, 1.15 * line)
            if task.marked:
                count = tr("{missed} of {total}").format(missed=task.missed, total=task.marked)
                _write(painter, below, RIGHT, count)
                below.setWidth(below.width() - 4.5 * line)
                painter.fillRect(below, QColor(colours.chrome))
                below.setWidth(below.width() * task.share)
                painter.fillRect(below, QColor(colours.negative))
            else:
                _write(painter, below, LEFT, tr("not marked yet"), colours.faint)
            place.translate(0, _TASK_LINES * line)


def _write(
    painter: QPainter,
    place: QRectF,
    alignment: Qt.AlignmentFlag,
    text: str,
    colour: str = "",
    is_bold: bool = False,
) -> None:
    painter.save()
    font = painter.font()
    font.setBold(is_bold)
    painter.setFont(font)
    painter.setPen(QColor(colour or theme.current().ink))
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(place.width()))
    painter.drawText(place, alignment, text)
    painter.restore()
