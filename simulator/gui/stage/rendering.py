"""Carrying out a `RenderPlan` without a display."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from PySide6.QtCore import QSize
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QApplication

from simulator.errors import FileError, UserError
from simulator.formats.animation import Pixels, save_animation
from simulator.formats.slides import save_slide
from simulator.gui.stage.studio import Studio
from simulator.gui.widgets import theme
from simulator.gui.widgets.stills import pixels_of
from simulator.i18n import tr
from simulator.workspace.stage.render_plan import RenderPlan

# Offscreen, Qt asks for a family that only Linux has, and then takes whichever comes first.
_FAMILIES = {"win32": "Segoe UI", "darwin": "Helvetica Neue"}


def offscreen_environment(usual: Mapping[str, str], platform: str) -> dict[str, str]:
    """What Qt needs to be told besides. A desktop's own theme would look for a display."""
    wanted = {"QT_QPA_PLATFORM": "offscreen", "QT_QPA_PLATFORMTHEME": ""}
    if platform == "win32" and not usual.get("QT_QPA_FONTDIR"):  # Or every letter is a box.
        wanted["QT_QPA_FONTDIR"] = str(PureWindowsPath(usual.get("WINDIR", "C:\\Windows"), "Fonts"))
    return wanted


def start_offscreen() -> None:
    if not QApplication.instance():
        os.environ.update(offscreen_environment(os.environ, sys.platform))
        font = QApplication(["snnslab"]).font()
        font.setFamily(_FAMILIES.get(sys.platform, font.family()))
        # Coloured fringes suit one screen, and no projector.
        font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
        QApplication.setFont(font)
    if not QFontDatabase.families():
        raise UserError(tr("No font is installed, so no text can be drawn. Install DejaVu Sans."))


def render(plan: RenderPlan, colours: str, report: Callable[[float], object]) -> None:
    """`report` is told the share of the work that is done."""
    start_offscreen()
    theme.apply(colours)
    with (
        _failures() as failures,
        Studio(plan.session, plan.progress, QSize(*plan.size)) as studio,
        studio.stage.as_slide(),
    ):

        def frames() -> Iterator[tuple[Pixels, float]]:
            for moment in plan.moments():
                pixels = pixels_of(studio.picture(moment.flow))
                if failures:
                    raise failures[0]
                report(moment.share)
                yield pixels, moment.seconds

        if plan.is_animated:
            save_animation(frames(), plan.paths[0])
        else:
            _make_folder(plan.paths[0].parent)
            for (pixels, _), path in zip(frames(), plan.paths, strict=True):
                save_slide(pixels, path)


@contextmanager
def _failures() -> Iterator[list[BaseException]]:
    """Qt would only print what is raised while it paints, Ctrl+C included, and go on."""
    failures: list[BaseException] = []
    usual, sys.excepthook = sys.excepthook, lambda _, error, __: failures.append(error)
    try:
        yield failures
    finally:
        sys.excepthook = usual


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = tr("cannot be saved ({reason})").format(reason=error.strerror)
        raise FileError(cause, path=folder) from error
