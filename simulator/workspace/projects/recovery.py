"""A copy of the unsaved work, for the next start after a crash.

It is a project file that also says where each document came from. A pattern set that is safe in
its own file is not written again.
"""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from simulator.errors import FileError, UserError
from simulator.formats.files import open_as
from simulator.formats.validation import Record, checked
from simulator.model.editing.pattern_editing import blank_patterns
from simulator.model.patterns import PatternSet
from simulator.workspace.projects.project import (
    Project,
    content_of,
    project_from,
    project_record,
    saved_patterns,
    write_record,
)
from simulator.workspace.projects.saved_project import SavedProject, SavedSet, reading
from simulator.workspace.state import OpenSet, Source


class Recovered(NamedTuple):
    project: Project
    project_path: Path | None  # If the work was in a project file.
    notices: list[str]


class RecoveryWriter:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._contents: dict[PatternSet, Record] = {}  # Large sets are slow and rarely change.

    def write(self, project: Project, project_path: Path | None) -> None:
        state = project.state
        self._contents = {
            each.patterns: self._contents.get(each.patterns) or content_of(each)
            for each in state.sets
            if each.unsaved or not each.source.path
        }
        record = project_record(project, self._content_of)
        record["path"] = project_path and str(project_path)
        record["network"] |= _origin(state.source, state.network_unsaved)
        for entry, each in zip(record["sets"], state.sets, strict=True):
            entry |= _origin(each.source, each.unsaved)
        write_record(record, self.path)

    def _content_of(self, each: OpenSet) -> Record:
        return self._contents.get(each.patterns, {"text": None})


def _origin(source: Source, unsaved: bool) -> Record:
    return {"path": source.path and str(source.path), "unsaved": unsaved}


def read_recovery(path: Path) -> Recovered:
    return reading(path, _recovered)


def _recovered(saved: SavedProject) -> Recovered:
    notices = []

    def patterns_in(entry: SavedSet) -> PatternSet:
        if entry.text or entry.pictures:
            return saved_patterns(entry)
        try:
            return open_as(PatternSet, Path(checked(entry.path, str, "sets: path"))).content
        except FileError as error:  # The rest of the work is still worth having.
            notices.append(str(error))
            return blank_patterns(0, 1, 0)

    try:
        project = project_from(saved, patterns_in)
    except (ValueError, UserError):  # Its patterns have changed on disk, so the run no longer fits.
        notices.clear()
        project = project_from(replace(saved, run=None), patterns_in)
    sources = [project.state.source, *(each.source for each in project.state.sets)]
    for source, entry in zip(sources, [saved.network, *saved.sets], strict=True):
        source.path = Path(entry.path) if entry.path else None
        source.saved = None if entry.unsaved else source.saved
    return Recovered(project, Path(saved.path) if saved.path else None, notices)
