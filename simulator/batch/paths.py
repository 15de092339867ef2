"""The files that a script names, also if it was written on another computer."""

import os
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from simulator.batch.console import Console
from simulator.errors import UserError, quoted
from simulator.formats.overwriting import Kind, Output, check_replaceable
from simulator.i18n import tr


class Paths:
    """Names are relative to the current folder, as in batchman."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._meant: dict[str, PureWindowsPath] = {}  # The name by which each file was first used.
        self._stand_ins: set[str] = set()

    def to_read(self, name: str) -> Path:
        script = self._console.script
        folders = [Path(), *([script.parent] if script else [])]
        choices = (_in_any_case(folder / path) for folder in folders for path in _readings(name))
        found = next(filter(os.path.exists, choices), _plain(name))
        return self._noted(name, found)

    def to_write(self, name: str, kind: Kind) -> Path:
        """Scripts save over the networks and results of earlier runs, also of those in SNNS."""
        found = next((p for p in _readings(name) if os.path.isdir(p.parent)), _plain(name))  # noqa: PTH112
        path, script = self._noted(name, found), self._console.script
        place = os.path.realpath(path)
        if script and place == os.path.realpath(script):
            raise UserError(tr("Saving there would overwrite the script."))
        if place in self._stand_ins and self._meant[place] != PureWindowsPath(name):
            message = tr("{name} and {other} would both be {path} on this computer.")
            raise UserError(message.format(name=name, other=self._meant[place], path=path))
        check_replaceable(Output(path, kind), from_any_program=True)
        return path

    def _noted(self, name: str, path: Path) -> Path:
        place = os.path.realpath(path)
        self._meant.setdefault(place, PureWindowsPath(name))
        if path != _plain(name):
            self._stand_ins.add(place)
            self._console.warn(tr("Using {path} for {name}.").format(path=path, name=name))
        return path


def _plain(name: str) -> Path:
    if len(name) > 1000 or not PureWindowsPath(name).name.strip():
        raise UserError(tr("{name} is not a file name.").format(name=quoted(name)))
    return Path(name.replace("\\", "/"))


def _readings(name: str) -> Iterator[Path]:
    """The name itself and, if it has a drive letter, ever shorter ends of it."""
    yield _plain(name)
    if (windows := PureWindowsPath(name)).drive and not Path(name).drive:
        yield from (Path(*windows.parts[at:]) for at in range(1, len(windows.parts)))


def _in_any_case(path: Path) -> Path:
    """Windows ignores the case of names, so scripts from there are careless about it."""
    try:
        if path.exists():
            return path
        alike = [each for each in path.parent.iterdir() if each.name.lower() == path.name.lower()]
    except (OSError, ValueError):
        return path
    return alike[0] if len(alike) == 1 else path
