"""Finding the hand-ins in a folder, or in the zip that Moodle or Google Classroom gives."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from simulator.errors import FileError
from simulator.formats import archives
from simulator.formats.overwriting import FEEDBACK_MARK, Kind, own_kind
from simulator.formats.text import naming, read_bytes, replace_with
from simulator.i18n import tr
from simulator.model.names import natural_key
from simulator.workspace.gradebook.fingerprints import MOST_BYTES, Fingerprints, fingerprints_of
from simulator.workspace.gradebook.names import some_of
from simulator.workspace.gradebook.own_marks import SUFFIX as OWN_MARKS_SUFFIX
from simulator.workspace.gradebook.sent_files import (
    SentFile,
    as_hand_in,
    is_clutter,
    is_project,
    is_zip,
    members,
    on_disk,
    start_of,
)
from simulator.workspace.marking.marks import Flag, FlagKind, HandIn, Row
from simulator.workspace.projects import project

MOST_HAND_INS, MOST_FILES = 2000, 50_000
MOST_IN_A_STUDENTS_ZIP, MOST_ZIPS_DEEP = 50, 3
_MOST_ZIP_BYTES, _MOST_UNPACKED_BYTES = 100_000_000, 300_000_000  # For each outermost file.
_OTHER_ARCHIVES = ".rar", ".7z", ".tar", ".gz", ".tgz", ".xz", ".bz2"
_REPORT_SUFFIXES = ".html", ".htm", ".pdf"


class Found(NamedTuple):
    hand_in: HandIn
    fingerprints: Fingerprints = Fingerprints()
    modified: float = 0.0
    fault: str = ""  # Why there is nothing in it to mark.

    @property
    def row(self) -> Row:
        return Row(self.hand_in, flags=(Flag(FlagKind.UNREADABLE, self.fault),))


class Collection:
    """What a class has handed in. Zips within zips are unpacked for as long as this lasts."""

    def __init__(self, place: Path, teachers_files: Sequence[Path] = ()) -> None:
        self.place = place
        self.found: list[Found] = []
        self.others: list[HandIn] = []  # Files that hold no project.
        self.handouts: list[str] = []
        self._teachers_files = teachers_files
        self._scratch: Path | None = None
        self._unpacked = self._unpacked_bytes = 0

    def search(self) -> Iterator[None]:
        """It pauses after each file, so that it can be cancelled."""
        with naming(self.place):
            for file in self._outermost_files():
                self._unpacked_bytes = 0
                yield from self._take(file)
                if len(self.found) > MOST_HAND_INS:
                    raise _too_many(MOST_HAND_INS)
            self._add_senders_without_a_project()
            if not self.found:
                raise FileError(tr("there is no hand-in here; their names end in .snnslab"))
        self.found = _named_apart(
            sorted(self.found, key=lambda each: natural_key(each.hand_in.file))
        )

    @property
    def notices(self) -> list[str]:
        """A student whose file is no hand-in must not vanish."""
        marked = [PurePosixPath(each.hand_in.file) for each in self.found]
        stems = {path.with_suffix("") for path in marked if path.name}
        folders = [path.parent for path in marked]
        with_projects = {each.hand_in.sender for each in self.found} - {""}

        def goes_with_a_project(other: HandIn) -> bool:
            path = PurePosixPath(other.file)
            return (
                other.sender in with_projects
                or path.with_suffix("") in stems
                or (bool(path.parent.name) and folders.count(path.parent) == 1)
            )

        strays = [each.file for each in self.others if not goes_with_a_project(each)]
        lists = (
            (tr("Left out, because they hold no project: {files}"), strays),
            (tr("Left out as the handout, with nothing done in it: {files}"), self.handouts),
        )
        return [text.format(files=some_of(files)) for text, files in lists if files]

    def check_not_marked(self, path: Path) -> None:
        """The zip of feedback is easily given the name of the zip of hand-ins."""
        taken = {self.place, *self._teachers_files, *(each.hand_in.path for each in self.found)}
        if os.path.realpath(path) in map(os.path.realpath, taken):
            raise FileError(tr("marking uses that file; choose another name"), path=path)

    def _outermost_files(self) -> Iterator[SentFile]:
        if os.path.isdir(self.place):  # noqa: PTH112
            yield from self._files_in_folder()
        elif not os.path.isfile(self.place):  # noqa: PTH113
            raise FileError(tr("there is no such file or folder"))
        elif is_zip(self.place.name, start_of(self.place)):
            with archives.open_zip(self.place) as archive:
                yield from members(archive, self.place, "", 1)
        else:
            yield on_disk(self.place, self.place.name)

    def _files_in_folder(self) -> Iterator[SentFile]:
        def cannot_list(error: OSError) -> None:
            path, reason = Path(error.filename), tr("the folder cannot be opened")
            if path == self.place:
                raise FileError(reason)
            self.found.append(Found(as_hand_in(self._name_within(path), path), fault=reason))

        count = 0
        for folder, folders, names in os.walk(self.place, onerror=cannot_list):
            folders[:] = sorted(each for each in folders if not is_clutter(each))
            if (count := count + len(names) + len(folders)) > MOST_FILES:
                raise _too_many(MOST_FILES)
            for name in sorted(names):
                path = Path(folder, name)
                if not (is_clutter(name) or self._is_the_teachers(path)):
                    yield on_disk(path, self._name_within(path))

    def _name_within(self, path: Path) -> str:
        """Linux allows names that are no text."""
        return path.relative_to(self.place).as_posix().encode(errors="replace").decode()

    def _is_the_teachers(self, path: Path) -> bool:
        for own in self._teachers_files:
            with suppress(OSError):
                if path.samefile(own):
                    return True
        if path.suffix.lower() in (".csv", ".tsv", ".zip"):
            return own_kind(path) in (Kind.MARKS, Kind.GRADES, Kind.FEEDBACK)
        return path.name.endswith(OWN_MARKS_SUFFIX)

    def _take(self, file: SentFile) -> Iterator[None]:
        """Whatever goes wrong costs this file's row, and nothing else."""
        yield
        name = file.hand_in.file
        suffix, before = PurePosixPath(name).suffix.lower(), len(self.found)
        try:
            start = file.start()
            if is_zip(name, start):
                yield from self._take_zip(file)
            elif suffix == project.SUFFIX or is_project(start):
                self._take_project(file)
            elif suffix in _OTHER_ARCHIVES:
                raise FileError(tr("only zips are opened; unpack this archive first"))
            elif FEEDBACK_MARK.encode() not in start:
                self.others.append(file.hand_in)
        except FileError as error:
            del self.found[before:]
            if suffix in _REPORT_SUFFIXES:
                self.others.append(file.hand_in)
            else:
                self.found.append(Found(file.hand_in, modified=file.modified, fault=error.cause))

    def _take_project(self, file: SentFile) -> None:
        hand_in, data = file.hand_in, b""
        if file.has_twin:
            hand_in = hand_in._replace(path=self._unpack(file, MOST_BYTES), member="")
        with suppress(FileError):  # Marking has limits of its own, and will say what is wrong.
            data = file.read(MOST_BYTES)
        prints = fingerprints_of(data)
        if not hand_in.sender and (prints.is_handout or self._is_a_copy_of_ours(hand_in, data)):
            self.handouts.append(hand_in.file)
        else:
            self.found.append(Found(hand_in, prints, file.modified))

    def _is_a_copy_of_ours(self, hand_in: HandIn, data: bytes) -> bool:
        """Under another name it is a student's, who has handed in what they were given."""
        name = PurePosixPath(hand_in.file).name
        return any(own.name == name and read_bytes(own) == data for own in self._teachers_files)

    def _take_zip(self, file: SentFile) -> Iterator[None]:
        if file.depth >= MOST_ZIPS_DEEP:
            raise FileError(tr("there are too many zips within zips"))
        hand_in, found, others = file.hand_in, len(self.found), len(self.others)
        path = self._unpack(file, _MOST_ZIP_BYTES) if file.depth else hand_in.path
        accounted_for = len(self.handouts)
        # One that merely lies in the folder may be the whole class's.
        most = MOST_IN_A_STUDENTS_ZIP if file.depth or hand_in.sender else MOST_HAND_INS // 2
        with archives.open_zip(path) as archive:
            for member in members(archive, path, f"{hand_in.file}/", file.depth + 1):
                yield from self._take(member)
                if len(self.found) - found > most:
                    raise FileError(tr("the zip holds too many files"))
        inside = self.others[others:]
        is_empty = (len(self.found), len(self.handouts)) == (found, accounted_for)
        if is_empty and not any(each.sender for each in inside):
            if hand_in.sender:
                self.others.append(hand_in)
            else:
                del self.others[others:]
                raise FileError(_no_project(inside))

    def _unpack(self, file: SentFile, limit: int) -> Path:
        """Under a name of our own, so that no name in a zip can lead anywhere else."""
        if self._unpacked_bytes > _MOST_UNPACKED_BYTES:
            raise FileError(tr("the zip holds too many files"))
        if not self._scratch:
            self._scratch = Path(tempfile.mkdtemp(prefix="snnslab-"))
            weakref.finalize(self, shutil.rmtree, self._scratch, ignore_errors=True)
        data = file.read(limit)
        self._unpacked += 1
        self._unpacked_bytes += len(data)
        replace_with(path := self._scratch / str(self._unpacked), data)
        return path

    def _add_senders_without_a_project(self) -> None:
        sent: dict[tuple[str, str], list[HandIn]] = {}
        for other in self.others:
            sent.setdefault((other.sender, other.participant), []).append(other)
        known = {(each.hand_in.sender, each.hand_in.participant) for each in self.found}
        for sender in sent.keys() - known - {("", "")}:
            self.found.append(Found(sent[sender][0], fault=_no_project(sent[sender])))


def _no_project(sent: Sequence[HandIn]) -> str:
    names = [PurePosixPath(each.file).name for each in sent]
    if not names:
        return tr("no project was handed in")
    return tr("no project was handed in, only {files}").format(files=some_of(names))


def _too_many(limit: int) -> FileError:
    cause = tr("there are more than {count} files here; choose the folder of one class")
    return FileError(cause.format(count=limit))


def _named_apart(found: list[Found]) -> list[Found]:
    """A zip can hold two files of one name, and rows are told apart by theirs."""
    taken: set[str] = set()
    for at, each in enumerate(found):
        name, copies = each.hand_in.file, 1
        while name in taken:
            name = f"{each.hand_in.file} ({(copies := copies + 1)})"
        taken.add(name)
        found[at] = each._replace(hand_in=each.hand_in._replace(file=name))
    return found
