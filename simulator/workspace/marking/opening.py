"""Opening one hand-in, from its file or from within a zip."""

import lzma
import zipfile
import zlib
from pathlib import Path

from simulator.errors import FileError
from simulator.formats.text import read_bytes, read_stream
from simulator.i18n import tr
from simulator.workspace.marking.marks import HandIn
from simulator.workspace.projects.project import Project, project_in

MOST_BYTES = 200_000_000
_ZIP_FAULTS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, KeyError, ValueError),
    RuntimeError,  # It has a password, or is packed in an unknown way.
)


def read_hand_in(hand_in: HandIn) -> Project:
    """Its errors name the file as the teacher knows it."""
    known_as = Path(hand_in.file)
    try:
        return project_in(_bytes_of(hand_in), known_as)
    except FileError as error:
        error.path = known_as
        raise


def _bytes_of(hand_in: HandIn) -> bytes:
    if not hand_in.member:
        return read_bytes(hand_in.path, MOST_BYTES)
    try:
        with zipfile.ZipFile(hand_in.path) as archive, archive.open(hand_in.member) as stream:
            return read_stream(stream, MOST_BYTES)  # type: ignore[arg-type]
    except _ZIP_FAULTS as error:
        cause = tr("it cannot be unpacked ({reason})").format(reason=str(error)[:200])
        raise FileError(cause) from error
