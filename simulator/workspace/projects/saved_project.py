"""A project file's keys and types, and checking by them. See docs/reference/file-formats.md."""

import io
import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, BinaryIO, TypeVar

from msgspec import Meta, Struct

from simulator.analysis.data.generators import DataRecipe
from simulator.errors import FileError, UserError
from simulator.formats.long_json import read_json
from simulator.formats.pictures.packing import PackedPictures
from simulator.formats.text import opened
from simulator.formats.validation import Count, Finite, Record, checked, one_of
from simulator.i18n import tr
from simulator.workspace.lessons.place import SavedPlace
from simulator.workspace.playground.setup import Playground
from simulator.workspace.projects.attempt_record import (
    SavedAttempt,
)
from simulator.workspace.projects.stamps import MOST_STAMPS
from simulator.workspace.runs.race import SavedEntrant
from simulator.workspace.runs.records.run_record import (
    SavedEarlierRun,
)

FORMAT, VERSION = "snnslab project", 1
_FAULTS = (UserError, ValueError, LookupError, TypeError, ArithmeticError, RecursionError)

T = TypeVar("T")
_Epochs = Annotated[int, Meta(ge=0, le=10**9)]


class _Heading(Struct):
    format: str
    version: Count


class SavedDocument(Struct, kw_only=True):
    title: str
    text: str | None
    path: str | None = None  # Only a recovery copy has these two.
    unsaved: bool = True


class SavedSet(SavedDocument):
    role: str
    pictures: PackedPictures | None = None  # In place of the text, also for other large sets.


class _SavedStopping(Struct):
    target_sse: Finite
    still_epochs: _Epochs
    patience: _Epochs
    mse_change: Finite = 0.0
    all_right: bool = False


class SavedTraining(Struct):
    settings: dict[str, float]
    epochs: Annotated[int, Meta(ge=1, le=10**9)]
    seed: Annotated[int, Meta(ge=0, le=2**31 - 1)]
    shuffle: bool
    stopping: _SavedStopping
    init_method: str = ""
    init_limits: tuple[Finite, ...] = ()


class _SavedCutoff(Struct, frozen=True):
    positive: str | None = None
    threshold: Finite | None = None


class SavedProject(Struct):
    notes: str
    network: SavedDocument
    start: str
    sets: list[SavedSet]
    shown: Count
    training: SavedTraining
    run: Record | None  # Checked apart, so that a recovery copy can do without it.
    earlier: list[SavedEarlierRun]
    experiment: Record | None
    layout: str
    path: str | None = None
    rivals: list[SavedEntrant] = []
    recipe: DataRecipe | None = None
    playground: Playground | None = None
    exercise: SavedAttempt | None = None
    lesson: SavedPlace | None = None
    stamps: Annotated[tuple[str, ...], Meta(max_length=MOST_STAMPS)] = ()
    edited: bool = False
    cutoff: _SavedCutoff = _SavedCutoff()


def reading(path: Path, understand: Callable[[SavedProject], T]) -> T:
    with opened(path) as stream:
        return _understood(stream, path, understand)


def understood(data: bytes, path: Path, understand: Callable[[SavedProject], T]) -> T:
    return _understood(io.BytesIO(data), path, understand)


def _understood(stream: BinaryIO, path: Path, understand: Callable[[SavedProject], T]) -> T:
    """Whatever is wrong with the file becomes one message that names it."""
    try:
        record = read_json(stream)
        heading = checked(record, _Heading)
        one_of(heading.format, [FORMAT])
        if heading.version > VERSION:
            raise UserError(tr("saved by a newer SNNS Lab; update SNNS Lab to open it"))
        return understand(checked(record, SavedProject))
    except _FAULTS as error:
        reason = tr("{key} is missing").format(key=error) if type(error) is KeyError else str(error)
        if isinstance(error, json.JSONDecodeError) and _is_cut_off(error):
            reason = tr("its end is missing, as when a copy or an upload breaks off")
        cause = tr("the project cannot be read ({reason})").format(reason=reason[:200])
        raise FileError(cause, getattr(error, "lineno", None), path) from error


def _is_cut_off(error: json.JSONDecodeError) -> bool:
    is_at_the_end = error.msg.startswith("Unterminated") or "\n" not in error.doc[error.pos :]
    return is_at_the_end and error.doc.startswith("{") and not error.doc.rstrip().endswith("}")
