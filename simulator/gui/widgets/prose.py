"""A lesson's words, which may hold formulas, and its pictures."""

import base64
import html

from PySide6.QtCore import QBuffer, QEvent, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QFont, QFontInfo, QImage, QImageReader, QPainter, QPaintEvent, QPalette
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from simulator.i18n import tr
from simulator.workspace.stage.formulas import drawn, words_and_formulas

_KEEP = Qt.AspectRatioMode.KeepAspectRatio
_SHARPNESS = 3
_FORMULA_SIZE = 1.15  # Its letters are smaller than the text's at the same size.
_LARGEST_PICTURE = QSize(3840, 2160)


def as_html(text: str, font: QFont, colour: str) -> str:
    """Whatever is no formula stays text."""
    pixels = QFontInfo(font).pixelSize() * _FORMULA_SIZE
    return "".join(
        _formula_tag(part, pixels, colour) if at % 2 else html.escape(part).replace("\n", "<br>")
        for at, part in enumerate(words_and_formulas(text))
    )


def _formula_tag(latex: str, pixels: float, colour: str) -> str:
    svg, width, height = drawn(latex, pixels, colour)
    image = QImage((QSizeF(width, height) * _SHARPNESS).toSize(), QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(svg.encode()).render(painter)
    image.save(buffer := QBuffer(), "PNG")  # type: ignore[call-overload]
    source = "data:image/png;base64," + base64.b64encode(buffer.data().data()).decode()
    return f'<img src="{source}" width="{width:.0f}" height="{height:.0f}" align="middle">'


class Prose(QLabel):
    """Plain text, in which formulas are drawn."""

    def __init__(self, *, faint: bool = False) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.words = ""
        if faint:
            self.setForegroundRole(QPalette.ColorRole.PlaceholderText)

    def show_text(self, text: str) -> None:
        if text != self.words:
            self.words = text
            self._typeset()

    def _typeset(self) -> None:
        is_plain = len(words_and_formulas(self.words)) == 1
        colour = self.palette().color(self.foregroundRole()).name()
        self.setTextFormat(Qt.TextFormat.PlainText if is_plain else Qt.TextFormat.RichText)
        self.setText(self.words if is_plain else as_html(self.words, self.font(), colour))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._typeset()


class Illustration(QWidget):
    """A formula or a picture file, as large as fits."""

    def __init__(self) -> None:
        super().__init__()
        self._latex, self._content, self._image = "", b"", QImage()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return self._image.size().scaled(self.size().width(), self.maximumHeight(), _KEEP)

    def show_formula(self, latex: str) -> None:
        if latex != self._latex:
            self._latex = latex
            self.update()

    def show_file(self, content: bytes | None) -> None:
        if content and content != self._content:
            buffer = QBuffer()
            buffer.setData(content)
            reader = QImageReader(buffer)
            reader.setAutoTransform(True)
            reader.setScaledSize(
                reader.size().scaled(_LARGEST_PICTURE, _KEEP).boundedTo(reader.size())
            )
            self._content, self._image = content, reader.read()
            self.updateGeometry()
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            if self._latex:
                pixels = 2.1 * QFontInfo(self.font()).pixelSize()
                svg, *size = drawn(self._latex, pixels, self.palette().windowText().color().name())
                QSvgRenderer(svg.encode()).render(painter, self._centred(QSizeF(*size), grow=False))
            elif self._image.isNull():
                painter.drawText(
                    self.rect(), Qt.AlignmentFlag.AlignCenter, tr("The picture cannot be read.")
                )
            else:
                painter.drawImage(self._centred(QSizeF(self._image.size()), grow=True), self._image)

    def _centred(self, size: QSizeF, grow: bool) -> QRectF:
        fitted = size.scaled(QSizeF(self.size()), _KEEP)
        area = QRectF()
        area.setSize(fitted if grow else fitted.boundedTo(size))
        area.moveCenter(QRectF(self.rect()).center())
        return area
