"""Opening the window, with a useful message where Qt would only abort."""

import ctypes
import gc
import importlib.util
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from simulator.errors import UserError
from simulator.gui.shell.garbage import share_one_heap
from simulator.i18n import tr

# Once it is loaded, PySide reads the source of every module that is imported.
_BEFORE_QT = "numpy.ma", "simulator.workspace.session", "simulator.workspace.projects.recovery"


def open_window(files: Sequence[str]) -> int:
    # The window's matrices are small, and BLAS's waiting threads would compete with drawing.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    share_one_heap()
    if sys.platform == "linux":
        check_linux_display()
    gc.disable()  # Starting makes little garbage. Later, the window collects it itself.
    for name in _BEFORE_QT:
        importlib.import_module(name)
    try:
        from simulator.gui.shell.application import run
    except ImportError as error:
        raise _missing_library(error) from error
    return run([Path(name) for name in files])


def check_linux_display() -> None:
    """Qt blames xcb-cursor whatever is missing, so look for the real cause first."""
    platform = os.environ.get("QT_QPA_PLATFORM")
    if platform != "xcb" and (platform or os.environ.get("WAYLAND_DISPLAY")):
        return
    display = os.environ.get("DISPLAY")
    if not display:
        raise UserError(
            tr(
                "There is no display (DISPLAY is not set), so the window cannot open. "
                "Run it on a desktop or with ssh -X, or see snnslab --help for the commands."
            )
        )
    package = importlib.util.find_spec("PySide6")
    if package and package.origin:
        plugin = Path(package.origin).parent / "Qt/plugins/platforms/libqxcb.so"
        try:
            if plugin.exists():
                ctypes.CDLL(str(plugin))
            answers = _answers(display)
        except OSError as error:
            raise _missing_library(error) from error
        if not answers:
            message = tr("The display {display} does not answer, so the window cannot open.")
            raise UserError(message.format(display=display))


def _answers(display: str) -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # It stays open: a server with no other client would restart just as Qt connects.
    connection = ctypes.c_void_p(xcb.xcb_connect(display.encode(), None))
    return not xcb.xcb_connection_has_error(connection)


def _missing_library(error: Exception) -> UserError:
    cause = tr("The window needs a library that cannot be loaded: {reason}.").format(reason=error)
    advice = tr(
        "Use the download for your system, or install SNNS Lab with pipx or uv. "
        "Another Qt in the same Python, such as Anaconda's, can clash with its own."
    )
    if sys.platform == "linux":
        advice = tr(
            "Install it with your package manager; on Debian and Ubuntu, scripts/run does that."
        )
    return UserError(f"{cause} {advice}")
