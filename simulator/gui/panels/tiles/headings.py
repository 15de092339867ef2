"""The words above the columns, with − and + where a layer's size can be changed."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from simulator.analysis.views.plane.tiles import Column, function_word
from simulator.gui.panels.base import CENTRE
from simulator.gui.panels.tiles.geometry import Grid
from simulator.gui.widgets import theme
from simulator.i18n import tr, trn
from simulator.model.network import Network, Role


class SizeButton(NamedTuple):
    place: QRectF
    layer: int  # Among the hidden ones.
    step: int


class Headings(NamedTuple):
    texts: list[tuple[QRectF, str]]
    buttons: list[SizeButton]


def _wordings(network: Network, column: Column) -> tuple[str, str, str]:
    """From the longest to the shortest."""
    count = len(column.units)
    if column.role is not Role.HIDDEN:
        inputs = column.role is Role.INPUT
        word = tr("Inputs") if inputs else tr("Output") if count == 1 else tr("Outputs")
        return word, word, word
    functions = {network.units[unit].activation_function for unit in column.units}
    word = function_word(functions.pop()) if len(functions) == 1 else ""
    plain = trn("{count} unit", "{count} units", count).format(count=count)
    full = trn("{count} {function} unit", "{count} {function} units", count)
    if not word:
        return plain, plain, str(count)
    return full.format(count=count, function=word), f"{count} × {word}", str(count)


def headings_of(
    network: Network,
    columns: Sequence[Column],
    grid: Grid,
    band: QRectF,
    letters: QFontMetricsF,
    with_buttons: bool,
) -> Headings:
    """In the longest wording in which no two of them touch."""
    size = min(1.25 * letters.height(), 0.3 * grid.pitch)
    for wording in range(3):
        texts, buttons, end, fits = [], [], band.left() - size, True
        for at, (column, places) in enumerate(zip(columns, grid.places, strict=True)):
            text = _wordings(network, column)[wording]
            width = letters.horizontalAdvance(text) + size * (0.1 if wording == 2 else 0.6)
            reach = size * (with_buttons and column.role is Role.HIDDEN)
            left = (places[0].left() + places[-1].right() - width) / 2
            left = max(band.left() + reach, min(left, band.right() - width - reach))
            is_clear = left - reach >= end + size / 4
            if column.role is Role.INPUT or is_clear or column.role is Role.HIDDEN:
                texts.append((QRectF(left, band.top(), width, band.height()), text))
            if not is_clear and at == 1 and wording == 2:
                del texts[0]  # The inputs have their own names.
            fits, end, top = fits and is_clear, left + width + reach, band.center().y() - size / 2
            for x, step in ((left - size, -1), (left + width, 1)) if reach else ():
                buttons.append(SizeButton(QRectF(x, top, size, size), at - 1, step))
        if fits:
            break
    return Headings(texts, buttons)


def draw_headings(painter: QPainter, headings: Headings) -> None:
    painter.setPen(QColor(theme.current().faint))
    for place, text in headings.texts:
        painter.drawText(place, CENTRE | Qt.TextFlag.TextDontClip, text)


def draw_size_button(painter: QPainter, button: SizeButton, enabled: bool, pointed: bool) -> None:
    colours, middle = theme.current(), button.place.center()
    x, y, arm = middle.x(), middle.y(), button.place.width() / 5
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.rule if pointed and enabled else colours.chrome))
    painter.drawEllipse(button.place)
    painter.setPen(QPen(QColor(colours.ink if enabled else colours.rule), arm / 2.6))
    painter.drawLine(QLineF(x - arm, y, x + arm, y))
    if button.step > 0:
        painter.drawLine(QLineF(x, y - arm, x, y + arm))
