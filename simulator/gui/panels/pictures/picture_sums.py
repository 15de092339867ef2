"""Picture + change = changed picture, with the network's bars for each."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from simulator.gui.panels.base import LEFT, RIGHT, Canvas, Panel, smaller
from simulator.gui.panels.pictures.captions import draw_caption
from simulator.gui.panels.pictures.images import draw_picture
from simulator.gui.widgets import theme
from simulator.i18n import decimal, tr
from simulator.workspace.pictures.trial import Seen, Trial
from simulator.workspace.projects.plot_data import Columns

_MAGNIFIED = 5  # At its own strength, a change that fools is hardly to be seen.
_BARS = 3
_SIGN, _BARS_WIDTH = 0.3, 1.25  # As shares of a picture's side.


class PictureSums(Canvas):
    def __init__(self, panel: Panel) -> None:
        super().__init__(panel, tr("Fooling"), self._columns)
        self.trial: Trial | None = None
        self.notice, self.has_noise = "", True

    def draw(self, painter: QPainter) -> None:
        if not self.trial:
            self.draw_notice(painter, self.notice)
        elif self.has_noise:
            self._draw_both(painter, self.trial)
        else:
            self._draw_aimed(painter, self.trial)

    @property
    def _line(self) -> float:
        return 1.3 * self.fontMetrics().height()

    def _draw_aimed(self, painter: QPainter, trial: Trial) -> None:
        """One row, with the bars under the pictures."""
        line = self._line
        bars = _BARS * line * (1.35 if self.panel.on_stage else 1)
        side = max(1.0, min(self.height() - 1.3 * line - bars, self.width() / (3.2 + 2 * _SIGN)))
        left = (self.width() - (3 + 2 * _SIGN) * side) / 2
        first = QRectF(left, (self.height() - side - bars + 0.7 * line) / 2, side, side)
        self._draw_seen(painter, trial, first, trial.original, tr("Picture"))
        last = self._draw_sum(painter, trial, first, trial.aimed, tr("Aimed change"))
        for place, seen in ((first, trial.original), (last, trial.aimed)):
            under = QRectF(place.left(), place.bottom() + 0.3 * line, side, bars)
            self._draw_bars(painter, trial, under, seen)

    def _draw_both(self, painter: QPainter, trial: Trial) -> None:
        """The picture is shared by two rows, which have their bars at their ends."""
        line, across = self._line, 2.1 + 2 * _SIGN + 2 * _BARS_WIDTH
        side = max(1.0, min(self.height() / 2 - 1.1 * line, self.width() / (across + 0.05)))
        wide = min(1.6 * side, _BARS_WIDTH * side + (self.width() - (across + 0.05) * side) / 2)
        left = (self.width() - (2.1 + 2 * _SIGN) * side - 2 * wide) / 2
        band, middle = side + 1.1 * line, self.height() / 2
        first = QRectF(left + wide - side, middle - band + line, side, side)
        self._draw_seen(painter, trial, first, trial.original, tr("Picture"))
        height = min(side, _BARS * 1.25 * line)
        self._draw_bars(
            painter, trial, QRectF(left, first.bottom() + 0.3 * line, wide, height), trial.original
        )
        rows = (trial.aimed, tr("Aimed change")), (trial.noisy, tr("Random noise"))
        for at, (seen, title) in enumerate(rows):
            last = self._draw_sum(painter, trial, first.translated(0, at * band), seen, title)
            beside = QRectF(last.right() + 0.1 * side, last.center().y() - height / 2, wide, height)
            self._draw_bars(painter, trial, beside, seen)

    def _draw_sum(
        self, painter: QPainter, trial: Trial, first: QRectF, seen: Seen, title: str
    ) -> QRectF:
        """What follows the picture in a row. Returns the place of the result."""
        side = first.width()
        middle, last = (first.translated(at * (1 + _SIGN) * side, 0) for at in (1, 2))
        change = seen.picture - trial.original.picture
        draw_picture(painter, middle, 0.5 + _MAGNIFIED * change, trial.shape)
        self._draw_title(painter, middle, f"{title} (×{_MAGNIFIED})", reach=0.9 * _SIGN)
        self._draw_seen(painter, trial, last, seen, tr("Result"))
        painter.save()
        painter.setFont(smaller(self.font(), max(0.8, min(2.0, _SIGN * side / self._line))))
        for place, sign in ((middle, "+"), (last, "=")):
            gap = QRectF(place.left() - _SIGN * side, place.top(), _SIGN * side, side)
            draw_caption(painter, gap, sign, theme.current().ink)
        painter.restore()
        return last

    def _draw_title(self, painter: QPainter, place: QRectF, title: str, reach: float = 0) -> None:
        more = reach * place.width()
        above = QRectF(
            place.left() - more, place.top() - self._line, place.width() + 2 * more, self._line
        )
        draw_caption(painter, above, title, theme.current().ink)

    def _draw_seen(
        self, painter: QPainter, trial: Trial, place: QRectF, seen: Seen, title: str
    ) -> None:
        self._draw_title(painter, place, title)
        area = draw_picture(painter, place, seen.picture, trial.shape)
        if seen.answer.winner != seen.answer.right:
            painter.setPen(QPen(QColor(theme.current().bad), theme.scaled(3)))
            painter.drawRect(area)

    def _draw_bars(self, painter: QPainter, trial: Trial, area: QRectF, seen: Seen) -> None:
        colours, answer, classes = theme.current(), seen.answer, trial.leading_classes(_BARS)
        height, inset = area.height() / len(classes), theme.scaled(4)
        font = smaller(self.font(), max(0.6, min(1.3, 0.8 * height / self.fontMetrics().height())))
        painter.save()
        for at, chosen in enumerate(classes):
            place = QRectF(area.left(), area.top() + at * height, area.width(), 0.92 * height)
            share, name = min(max(float(answer.values[chosen]), 0), 1), answer.names[chosen]
            colour = colours.faint
            if chosen == answer.winner:
                colour, sign = (colours.good, "✓") if chosen == answer.right else (colours.bad, "✗")
                name = f"{sign} {name}"
            painter.fillRect(place, QColor(colours.chrome))
            bar = place.adjusted(0, 0, (share - 1) * place.width(), 0)
            painter.fillRect(bar, theme.translucent(colour, 0.45))
            font.setBold(chosen == answer.winner)
            painter.setFont(font)
            figure, words = decimal(share, ".0%"), place.adjusted(inset, 0, -inset, 0)
            draw_caption(painter, words, figure, colours.ink, RIGHT)
            words.adjust(0, 0, -painter.fontMetrics().horizontalAdvance(figure) - inset, 0)
            draw_caption(painter, words, name, colours.ink, LEFT)
        painter.restore()

    def _columns(self) -> Columns:
        if not (trial := self.trial):
            return {}
        seen = {"original": trial.original, "aimed": trial.aimed, "noisy": trial.noisy}
        outputs = {key: each.answer.values for key, each in seen.items()}
        return {"class": list(trial.original.answer.names), **outputs}
