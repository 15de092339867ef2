"""All that a piece of machine code depends on: its functions, its arguments' types, its source."""

import dataclasses
import hashlib
import re
from collections.abc import Hashable, Iterable
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType, NoneType
from typing import Any

import numpy as np

from simulator.kernel.graph.compiling.rebinding import plain_function, used_globals, with_inner

Kinds = tuple[Hashable, ...]

INSTALLATION = Path(__file__).parents[4]
_IMPORT = re.compile(r"^from (simulator[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)

# NumPy's flags. An array that is in both orders counts as one in C's.
_IN_C_ORDER, _IN_FORTRAN_ORDER, _WRITEABLE, _ALIGNED_AND_WRITEABLE = 0x1, 0x2, 0x400, 0x500
_SAME_TO_NUMBA: dict[type, type] = {np.float64: float, np.int64: int, np.bool_: bool}
_SAME_TO_NUMBA |= {kind: kind for kind in (float, bool, str, NoneType)}
_LARGEST_SIGNED = 2**63 - 1


def kinds_of(values: Iterable[Any]) -> Kinds:
    """Values of equal kinds have the same types in Numba. Machine code does not check that."""
    kinds: list[Any] = []
    for value in values:
        kind = type(value)
        if kind is np.ndarray:
            flags = value.flags.num
            order = flags & _IN_C_ORDER or flags & _IN_FORTRAN_ORDER
            kinds.append((value.dtype, value.ndim, order | flags & _ALIGNED_AND_WRITEABLE))
        elif kind in _SAME_TO_NUMBA:
            kinds.append(_SAME_TO_NUMBA[kind])
        elif kind is int and value <= _LARGEST_SIGNED:
            kinds.append(int)
        elif isinstance(value, tuple):
            kinds.append((kind, kinds_of(value)))
        elif isinstance(value, np.generic):
            kinds.append(value.dtype)
        else:
            import numba  # Only it knows the rarer types.

            kinds.append(numba.typeof(value))
    return tuple(kinds)


def numba_type(kind: Any) -> Any:
    """Of the values that are of this kind."""
    import numba

    match kind:
        case (np.dtype() as item, dimensions, flags):
            order = "C" if flags & _IN_C_ORDER else "F" if flags & _IN_FORTRAN_ORDER else "A"
            is_fixed = not flags & _WRITEABLE
            return numba.types.Array(numba.from_dtype(item), dimensions, order, is_fixed)
        case (type() as container, parts):
            return numba.types.BaseTuple.from_types([*map(numba_type, parts)], container)
        case np.dtype():
            return numba.from_dtype(kind)
        case type():
            return numba.typeof(kind())
    return kind


def fingerprint(*values: Any) -> str:
    """It is the same in every process. A function's covers all the functions that it calls."""
    return hashlib.sha256(repr(_described(values)).encode()).hexdigest()


def _described(value: Any) -> object:
    if function := plain_function(value):
        return _of_function(function)
    if isinstance(value, ModuleType | type | FunctionType):
        return getattr(value, "__module__", ""), value.__name__, getattr(value, "_fields", ())
    if dataclasses.is_dataclass(value):
        return [_described(getattr(value, field.name)) for field in dataclasses.fields(value)]
    if isinstance(value, tuple | list):
        return [getattr(value, "_fields", ()), *map(_described, value)]
    if isinstance(value, set | frozenset):
        return sorted(map(repr, value))
    if isinstance(value, np.ndarray):
        return value.dtype, value.tolist()
    return re.sub(r" at 0x\w+", "", repr(value))


@cache
def _of_function(function: FunctionType) -> str:
    parts: list[object] = [function.__name__, function.__defaults__]
    for code in with_inner(function.__code__):
        constants = [each for each in code.co_consts if not isinstance(each, CodeType)]
        parts += [code.co_code, code.co_names, code.co_argcount, constants]
    used = [*used_globals(function).values()]
    used += [cell.cell_contents for cell in function.__closure__ or ()]
    return fingerprint(parts, [each for each in used if plain_function(each) is not function])


def module_file(name: str) -> Path:
    path = INSTALLATION.joinpath(*name.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


def with_imports(*sources: Path) -> set[Path]:
    """The files, and all of ours from which their names may come."""
    found, waiting = set(), list(sources)
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            waiting += _imported_by(path)
    return found


@cache
def _imported_by(path: Path) -> list[Path]:
    found = []
    for module, names in _IMPORT.findall(path.read_text("utf-8")):
        inner = (module_file(f"{module}.{name}") for name in re.findall(r"\w+", names))
        found += [module_file(module), *(each for each in inner if each.is_file())]
    return found


@cache
def file_digest(path: str) -> bytes:
    return hashlib.sha256(Path(path).read_bytes()).digest()
