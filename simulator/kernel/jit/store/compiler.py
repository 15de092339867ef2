"""Whether Numba works here. One that is installed may still fail to load."""

import importlib.util
import sys
import threading
from contextlib import suppress
from functools import cache

from simulator.errors import UserError
from simulator.i18n import tr
from simulator.long_work import give_way

_HAS_LOADED = "Numba has loaded"
_lock = threading.Lock()
_failed = threading.Event()


@cache
def _is_installed() -> bool:
    try:
        return importlib.util.find_spec("numba") is not None
    except (ImportError, OSError, ValueError):
        return True  # Importing it will fail too, and say why.


def may_work() -> bool:
    """As far as is known without loading anything."""
    return _is_installed() and not _failed.is_set()


def is_loaded() -> bool:
    return "numba" in sys.modules


def has_run_code() -> bool:
    return "llvmlite.binding" in sys.modules


def works() -> bool:
    return may_work() and (runs_kept_code() or _try_to_import())


def keeps_code() -> bool:
    """Whether Numba has loaded, in this start or an earlier one, and that could be written down."""
    from simulator.kernel.jit.store import folder

    return bool(folder.read(_HAS_LOADED))


@cache
def runs_kept_code() -> bool:
    """A Numba that loaded in an earlier start is trusted, if the parts that run its code do."""
    if keeps_code():
        with suppress(Exception):
            from simulator.kernel.jit.store import linking

            linking.runtime()
            return True
    return False


@cache
def _try_to_import() -> bool:
    from simulator.kernel.jit.store import folder

    with _lock:
        if _failed.is_set():
            return False
        try:
            importlib.import_module("numba")
        except Exception as error:  # A clash of versions or libraries can raise anything.
            _failed.set()
            _tell_of(error)
        if folder.read(_HAS_LOADED) != (has_loaded := not _failed.is_set()):
            folder.write(_HAS_LOADED, has_loaded)
        return has_loaded


def _tell_of(error: Exception) -> None:
    import logging  # Unlike print, it copes with a window that has no terminal.

    notice = tr("Numba cannot be loaded ({reason}), so training is slower. Reinstalling may help.")
    reason = str(error).strip().partition("\n")[0] or type(error).__name__
    logging.getLogger(__name__).warning(notice.format(reason=reason))


def load() -> None:
    """Before compiling. It fails only if Numba was broken since it was last needed."""
    if not _try_to_import():
        raise UserError(tr("Numba has stopped working. Try again, to go on without it."))
    with suppress(Exception):  # See `linking`.
        from simulator.kernel.jit.store import linking

        linking.pause_between_passes(give_way)
