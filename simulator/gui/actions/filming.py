"""Saving the run as an animation of something that the window shows."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QProgressDialog, QWidget

from simulator.errors import FileError
from simulator.formats.animation import Pixels, save_animation
from simulator.gui.actions.lesson_guide import Guide
from simulator.gui.stage.studio import settle
from simulator.gui.widgets import motion
from simulator.gui.widgets.stills import pixels_of
from simulator.i18n import tr
from simulator.workspace.session import Session
from simulator.workspace.stage.moments import Moment, replay_moments

_NOTCHES = 100


class _Cancelled(Exception):
    """Leaves the draft unfinished, so that no file is written."""


def hold_still(window: QWidget, session: Session) -> None:
    """Neither training nor a lesson's step may go on behind the dialogs."""
    for guide in window.findChildren(Guide):
        if guide.busy:
            guide.do_it.trigger()
    session.training.pause()


def save_run(session: Session, shown: QWidget, take: Callable[[], QImage], path: Path) -> None:
    """The run is replayed in `shown` itself, so the animation has the view that the user chose."""
    if path.suffix.lower() != ".gif":
        raise FileError(tr("an animation's name ends in .gif"), path=path)
    dialog = QProgressDialog(tr("Saving the animation…"), tr("Cancel"), 0, _NOTCHES, shown.window())
    dialog.setWindowTitle(path.name)
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.setAutoReset(False)
    dialog.show()

    def frames(moments: Iterator[Moment]) -> Iterator[tuple[Pixels, float]]:
        size = None
        for moment in moments:
            settle(shown, give_up=dialog.wasCanceled)
            dialog.setValue(round(_NOTCHES * moment.share))
            if dialog.wasCanceled():
                raise _Cancelled
            image = take()
            size = size or image.size()  # The window may be resized meanwhile.
            smooth = Qt.TransformationMode.SmoothTransformation
            yield pixels_of(image.scaled(size, mode=smooth)), moment.seconds

    try:
        with suppress(_Cancelled), motion.held(), closing(replay_moments(session)) as moments:
            save_animation(frames(moments), path)
    finally:
        dialog.close()
        dialog.deleteLater()
