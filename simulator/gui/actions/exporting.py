"""Taking a plot elsewhere: the clipboard, PNG, SVG, PDF, or its data as CSV."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PySide6.QtCore import QLineF, QLocale, QMarginsF, QRect, QSizeF
from PySide6.QtGui import (
    QGuiApplication,
    QImage,
    QPageSize,
    QPainter,
    QPainterPath,
    QPdfWriter,
    QPicture,
    QTransform,
)
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QMenu

from simulator.errors import FileError
from simulator.formats.text import replace_with
from simulator.gui.dialogs.forms import ChooseName
from simulator.gui.panels.base import Canvas, Plot
from simulator.gui.widgets.common import action
from simulator.i18n import tr
from simulator.workspace.projects.plot_data import save_plot_data

Figure = Canvas | Plot

_SHARPNESS = 3  # Pixels of a picture per pixel on screen.


class _PlainPens(QPainter):
    """pyqtgraph draws in data units with pens measured in screen pixels.

    Such lines come out thin in an enlarged picture, and many programs that read SVG draw them
    as wide as the whole plot. This painter redraws them in screen units with ordinary pens.
    """

    def drawPath(self, path: QPainterPath) -> None:
        pen = self.pen()
        if not pen.isCosmetic():
            super().drawPath(path)
            return
        on_screen = self.worldTransform().map(path)
        self.save()
        self.setWorldTransform(QTransform())
        pen.setCosmetic(False)
        pen.setWidthF(pen.widthF() or 1)
        self.setPen(pen)
        super().drawPath(on_screen)
        self.restore()

    def drawLine(self, *ends: Any) -> None:
        line = QLineF(*ends)
        path = QPainterPath(line.p1())
        path.lineTo(line.p2())
        self.drawPath(path)


def image_of(figure: Figure) -> QImage:
    image = QImage(figure.size() * _SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_SHARPNESS)
    dots_per_metre = round(figure.logicalDpiX() / 0.0254)
    image.setDotsPerMeterX(dots_per_metre)
    image.setDotsPerMeterY(dots_per_metre)
    with _PlainPens(image) as painter:
        figure.paint_for_export(painter)
    image.setDevicePixelRatio(1)
    return image


def _write_vectors(figure: Figure, path: Path) -> None:
    # At any other resolution, pyqtgraph's recorded axes come out at another scale than its curves.
    resolution = QPicture().logicalDpiX()
    device: QSvgGenerator | QPdfWriter
    if path.suffix == ".svg":
        device = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # The first that can clip.
        device.setFileName(str(path))
        device.setSize(figure.size())
        device.setViewBox(QRect(figure.rect()))
    else:
        device = QPdfWriter(str(path))
        inches = QSizeF(figure.size()) / resolution
        device.setPageSize(
            QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch)
        )
        device.setPageMargins(QMarginsF())
    device.setResolution(resolution)
    device.setTitle(figure.accessibleName())
    with _PlainPens(device) as painter:
        figure.paint_for_export(painter)


def save_picture(figure: Figure, path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix not in (".png", ".svg", ".pdf"):
        raise FileError(tr("a picture's name ends in .png, .svg or .pdf"), path=path)
    with TemporaryDirectory() as folder:  # Qt's writers neither report failure nor save atomically.
        draft = Path(folder) / f"picture{suffix}"
        if suffix == ".png":
            image_of(figure).save(str(draft))
        else:
            _write_vectors(figure, draft)
        replace_with(path, draft.read_bytes())


def fill_export_menu(menu: QMenu, figure: Figure, choose_name: ChooseName) -> None:
    name = Path(figure.accessibleName().lower().replace(" ", "-"))

    def save_as_picture() -> None:
        if path := choose_name(name, {".png": "PNG", ".svg": "SVG", ".pdf": "PDF"}):
            save_picture(figure, path)

    def save_data() -> None:
        if path := choose_name(name, {".csv": tr("Table")}):
            save_plot_data(figure.columns(), path, QLocale.system().decimalPoint() == ",")

    def copy() -> None:
        QGuiApplication.clipboard().setImage(image_of(figure))

    menu.addAction(action(menu, tr("Copy picture"), copy))
    menu.addAction(action(menu, tr("Save picture as…"), save_as_picture))
    menu.addAction(action(menu, tr("Save data as CSV…"), save_data))
