"""Centres, prototypes and maps, drawn among the patterns."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPen

from simulator.analysis.families.prototypes import Prototypes
from simulator.gui.widgets import theme
from simulator.gui.widgets.class_points import class_symbol
from simulator.gui.widgets.legend import Entry, Line, Mark
from simulator.gui.widgets.plane_frame import Look, PlaneFrame, draw_marks
from simulator.i18n import tr

_LARGE_MARKS_UP_TO = 40


def draw_prototypes(
    painter: QPainter, frame: PlaneFrame, found: Prototypes, selected: tuple[int, ...]
) -> None:
    colours, few = theme.current(), len(found.places) <= _LARGE_MARKS_UP_TO
    ink, paper = QColor(colours.ink), QColor(colours.paper)
    if found.is_map:
        pen = QPen(QColor(colours.highlight), theme.scaled(1.6))
    else:
        pen = QPen(theme.translucent(ink, 0.6 if few else 0.4), theme.scaled(1))
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    frame.draw_strokes(painter, found.lines, pen)
    size = max(frame.area.height() * (0.042 if few else 0.02), theme.scaled(5))
    if found.classes is not None and not found.is_map:
        looks = [
            Look(class_symbol(at), colours.class_colour(at), ink, size, size / 7)
            for at in found.classes
        ]
    elif found.is_map:
        looks = [Look("o", pen.color(), paper, size, size / 10)] * len(found.places)
    else:
        looks = [Look("+", ink, paper, size, size / 16)] * len(found.places)
    pixels = frame.pixels(found.places)
    draw_marks(painter, pixels, looks)
    chosen = pixels[np.isin(found.units, selected)]
    ring = Look("o", None, QColor(colours.highlight), size + theme.scaled(10), theme.scaled(3))
    draw_marks(painter, chosen, [ring] * len(chosen))


def prototype_entries(found: Prototypes) -> list[Entry]:
    colours = theme.current()
    if found.is_map:
        mark, line = Mark(tr("unit"), colours.highlight), Line(tr("neighbours"), colours.highlight)
    else:
        mark, line = Mark(tr("centre"), colours.ink, "+"), Line(tr("width"), colours.faint)
        if found.classes is not None:
            mark = Mark(tr("prototype"), colours.ink, hollow=True)
    return [mark, line] if len(found.lines) else [mark]
