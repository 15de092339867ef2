"""The one palette, light and dark: a pair for sign, a scale for amount and a set for classes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QImage, QPalette
from PySide6.QtWidgets import QApplication

from simulator.model.arrays import Floats, Indices

Pixels = NDArray[np.uint8]


@dataclass(frozen=True)
class Theme:
    paper: str
    chrome: str
    button: str
    ink: str
    faint: str  # Secondary text.
    rule: str  # Outlines and grid lines.
    # Blue and orange stay apart in every common kind of colour blindness.
    positive: str
    negative: str
    amount: tuple[str, str, str]  # Little, more and most. It steadily loses lightness, or gains it.
    good: str
    bad: str
    highlight: str
    undecided: str  # A region that several classes claim.
    series: tuple[str, ...]  # tests/gui/test_palette.py holds these apart, too.

    def sign_pixels(self, values: Floats) -> Pixels:
        """For weights, activations and whatever else has a sign, from -1 to 1."""
        return self._shades((values + 1) / 2, self.negative, self.paper, self.positive)

    def amount_pixels(self, shares: Floats) -> Pixels:
        """For errors, distances and counts, from 0 to 1."""
        return self._shades(shares, *self.amount)

    def _shades(self, shares: Floats, *stops: str) -> Pixels:
        steps = np.fmin(np.minimum(np.maximum(shares, 0), 1) * 254 + 0.5, 255)  # NaN is 255.
        return _ramp(*stops, self.chrome)[steps.astype(np.intp)]

    @property
    def classes(self) -> tuple[str, ...]:
        """The first two are a single output's off and on, and so look like the signs."""
        return self.negative, self.positive, *self.series[2:]

    def class_pixels(self, classes: Indices, strength: Floats) -> Pixels:
        """Each class's colour, blended into the paper."""
        paper, *known = np.array([list(bytes.fromhex(c[1:])) for c in (self.paper, *self.classes)])
        colours = np.array(known)[classes % len(known)]
        return (paper + strength[..., None] * (colours - paper)).astype(np.uint8)

    def class_colour(self, index: int) -> QColor:
        return QColor(self.classes[index % len(self.classes)])

    def series_colour(self, index: int) -> QColor:
        return QColor(self.series[index % len(self.series)])


LIGHT = Theme(
    paper="#ffffff",
    chrome="#eceef1",
    button="#f8f9fa",
    ink="#1b1f24",
    faint="#59616b",
    rule="#b9bfc7",
    positive="#0072b2",
    negative="#e07b00",
    amount=("#fbfdf2", "#7cc4a8", "#17454f"),
    good="#00734f",
    bad="#c22a1b",
    highlight="#6a3fd0",
    undecided="#878c94",
    series=("#0072b2", "#e07b00", "#00b8a8", "#f51b7c", "#761bf5", "#8a5000", "#3695f5", "#d68e76"),
)
DARK = Theme(
    paper="#16191d",
    chrome="#282c32",
    button="#383d45",
    ink="#e8eaed",
    faint="#a5adb8",
    rule="#555c66",
    positive="#56b4e9",
    negative="#ffc45e",
    amount=("#1a2427", "#2f8573", "#dcf5d8"),
    good="#5fd6a6",
    bad="#ff8a7a",
    highlight="#b79cff",
    undecided="#9aa0a8",
    series=("#56b4e9", "#ffc45e", "#7aa385", "#b286ab", "#d659ff", "#d1c788", "#b4d2f0", "#ff5c26"),
)


_scale = 1.0


def set_scale(scale: float) -> None:
    global _scale
    _scale = scale


def scaled(pixels: float) -> float:
    """The size of a line or a mark, which grows on the stage and in presentation mode."""
    return pixels * _scale


_on_paper, _applied = False, LIGHT


@contextmanager
def for_paper() -> Iterator[None]:
    """Draw in the light colours meanwhile, whatever the window looks like."""
    global _on_paper
    _on_paper = True
    try:
        yield
    finally:
        _on_paper = False


def current() -> Theme:
    return LIGHT if _on_paper else _applied


def apply(choice: str) -> None:
    """Switch to "light" or "dark", or for anything else to what the system uses."""
    global _applied
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _applied = theme = {"light": LIGHT, "dark": DARK}.get(choice, DARK if system_is_dark else LIGHT)
    palette = QPalette(QColor(theme.button), QColor(theme.chrome))
    role = QPalette.ColorRole
    for roles, colour in (
        ((role.Base, role.ToolTipBase), theme.paper),
        ((role.AlternateBase,), theme.chrome),
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), theme.ink),
        ((role.PlaceholderText,), theme.faint),
        ((role.Highlight, role.Link, role.Accent), theme.positive),
        ((role.HighlightedText,), theme.paper),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor("#8b929b"))
    if theme is DARK:  # Qt's own shades are darker still, which leaves menus without an edge.
        palette.setColor(role.Mid, QColor(theme.rule))
        palette.setColor(role.Dark, QColor(theme.faint))
    if QApplication.style().name() != "fusion":  # Native styles ignore much of a palette.
        QApplication.setStyle("Fusion")
    # A desktop's icons may not suit the palette, and seeking them can hold the first dialog up.
    QIcon.setThemeSearchPaths([":/icons"])
    QApplication.setPalette(palette)


@cache
def _ramp(*colours: str) -> Pixels:
    """255 shades through the first three colours, and then the fourth, for missing values."""
    *stops, missing = (list(bytes.fromhex(colour[1:])) for colour in colours)
    shades = [np.interp(np.arange(255), [0, 127, 254], channel) for channel in np.transpose(stops)]
    return np.vstack([np.transpose(shades), missing]).astype(np.uint8)


def translucent(colour: str | QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def text_colour_on(fill: QColor) -> QColor:
    return QColor(
        "black" if 0.3 * fill.red() + 0.59 * fill.green() + 0.11 * fill.blue() > 135 else "white"
    )


def image(pixels: Pixels) -> QImage:
    rows, columns, _ = pixels.shape
    data = pixels.tobytes()
    return QImage(data, columns, rows, 3 * columns, QImage.Format.Format_RGB888).copy()
