"""The files that a lesson names. They lie in its folder, or inside it, in the table [files]."""

import base64
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from simulator.errors import FileError, UserError, quoted
from simulator.formats.files import TABLE_SUFFIXES
from simulator.formats.text import read_bytes, replace_with
from simulator.formats.validation import Record
from simulator.i18n import tr
from simulator.workspace.lessons.tables import BinaryFile

MOST_FILE_BYTES = 20_000_000
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg")


class Home(NamedTuple):
    """Where a lesson is."""

    name: str
    folder: Path | None  # None inside a project, where it may read no other file.
    attached: Mapping[str, str | BinaryFile]


def attachment(content: bytes) -> str | Record:
    """Its entry in [files]. Text stays readable."""
    with suppress(UnicodeDecodeError):
        if b"\0" not in content:
            return content.decode()
    return {"base64": base64.encodebytes(content).decode()}


def content_of(name: str, home: Home) -> bytes:
    if (entry := home.attached.get(name)) is None:
        return read_bytes(_in_folder(name, home))
    if isinstance(entry, str):
        return entry.encode()
    try:
        return base64.b64decode("".join(entry.base64.split()), validate=True)
    except ValueError:
        message = tr("{name} in [files] is damaged")
        raise UserError(message.format(name=quoted(name))) from None


@contextmanager
def lesson_file(name: str, home: Home) -> Iterator[Path]:
    """For the readers, which take paths, an attached file is on disk meanwhile."""
    if name not in home.attached:
        yield _in_folder(name, home)
        return
    suffixes = (each for each in (".net", ".pat", *TABLE_SUFFIXES) if name.lower().endswith(each))
    with tempfile.TemporaryDirectory() as folder:
        # Never under its own name, which could lead out of the folder.
        replace_with(path := Path(folder, f"attached{next(suffixes, '')}"), content_of(name, home))
        try:
            yield path
        except FileError as error:
            error.path = Path(name)
            raise


def _in_folder(name: str, home: Home) -> Path:
    """A lesson comes from someone else, so it may read only what came with it."""
    size = None
    with suppress(OSError, ValueError, RuntimeError):  # No name that a file could have.
        if folder := home.folder and home.folder.resolve():
            path = (folder / name).resolve()
            size = path.stat().st_size if path.is_relative_to(folder) and path.is_file() else None
    if size is None:
        raise UserError(tr("the lesson's folder has no file {name}").format(name=quoted(name)))
    if size > MOST_FILE_BYTES:
        cause = tr("the file is larger than the limit of {size} MB")
        raise UserError(f"{quoted(name)}: {cause.format(size=MOST_FILE_BYTES // 10**6)}")
    return path
