"""Opening one hand-in, from its file or from within a zip."""

import lzma
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from simulator.errors import FileError, UserError
from simulator.formats.snns.net.reader import parse_network
from simulator.formats.text import read_bytes, read_stream
from simulator.i18n import tr
from simulator.workspace.marking.marks import HandIn
from simulator.workspace.projects.project import Project, project_from
from simulator.workspace.projects.saved_project import SavedProject, understood

MOST_BYTES = 200_000_000
_ZIP_FAULTS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, KeyError, ValueError),
    RuntimeError,  # It has a password, or is packed in an unknown way.
)


def read_hand_in(
    hand_in: HandIn, understand: Callable[[SavedProject], Project] = project_from
) -> Project:
    """Its errors name the file as the teacher knows it."""
    known_as = Path(hand_in.file)
    try:
        return understood(_bytes_of(hand_in), known_as, understand)
    except FileError as error:
        error.path = known_as
        raise


def even_if_swapped(saved: SavedProject) -> Project:
    """A run that fits the start, but not the network, is no damage: the network was replaced."""
    try:
        return project_from(saved)
    except (ValueError, UserError):
        if not (saved.run and saved.network.text):
            raise
        network = parse_network(saved.network.text)[0]
        if network.has_links_of(parse_network(saved.start)[0]):
            raise
    trained = structs.replace(saved.network, text=saved.start)
    project = project_from(structs.replace(saved, network=trained))
    return replace(project, state=replace(project.state, network=network))


def _bytes_of(hand_in: HandIn) -> bytes:
    if not hand_in.member:
        return read_bytes(hand_in.path, MOST_BYTES)
    try:
        with zipfile.ZipFile(hand_in.path) as archive, archive.open(hand_in.member) as stream:
            return read_stream(stream, MOST_BYTES)  # type: ignore[arg-type]
    except _ZIP_FAULTS as error:
        cause = tr("it cannot be unpacked ({reason})").format(reason=str(error)[:200])
        raise FileError(cause) from error
