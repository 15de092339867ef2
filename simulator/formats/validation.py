"""Checking data from JSON and TOML against declared types, and saying what is wrong."""

import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from enum import Enum
from types import UnionType
from typing import Annotated, Any, NoReturn, TypeVar, Union, get_args, get_origin, overload

import msgspec
from msgspec import Meta, Struct, inspect

from simulator.errors import UserError, quoted
from simulator.i18n import tr, tr_later

T = TypeVar("T")
Member = TypeVar("Member", bound=Enum)
Bounded = TypeVar("Bounded", bound=float)

Record = dict[str, Any]
Count = Annotated[int, Meta(ge=0, le=2**62)]
PositiveCount = Annotated[int, Meta(ge=1, le=2**62)]
Finite = Annotated[float, Meta(ge=-sys.float_info.max, le=sys.float_info.max)]
NotNegative = Annotated[float, Meta(ge=0, le=sys.float_info.max)]

_EXPECTED: dict[type, str] = {
    inspect.StrType: tr_later("{key} must be text in quotes"),
    inspect.BoolType: tr_later("{key} must be true or false"),
    inspect.IntType: tr_later("{key} must be a whole number"),
    inspect.FloatType: tr_later("{key} must be a number, and not a huge one"),
    inspect.ListType: tr_later("{key} must be a list in square brackets"),
    inspect.DictType: tr_later("{key} must be a table"),
    inspect.StructType: tr_later("{key} must be a table"),
}


@overload
def checked(value: object, kind: type[T], name: str = "") -> T: ...
@overload
def checked(value: object, kind: object, name: str = "") -> Any: ...
def checked(value: object, kind: Any, name: str = "") -> Any:
    """The value as that type, or a UserError that names the faulty part of it."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        # msgspec's own text is English only, and leaves out the keys of a dict.
        for place, part, part_kind in _parts(value, kind, name):
            checked(part, part_kind, place)
        _refuse(value, inspect.type_info(kind), name)


def _parts(value: object, kind: Any, name: str) -> Iterator[tuple[str, object, Any]]:
    """The place, value and declared type of whatever is directly inside."""
    origin, inner, prefix = get_origin(kind), get_args(kind), name and f"{name}: "
    if origin in (Union, UnionType):
        for each in inner:
            yield from _parts(value, each, name)
    elif isinstance(value, list) and origin is list:
        for number, each in enumerate(value, 1):
            yield f"{name} {number}" if isinstance(each, dict) else name, each, inner[0]
    elif isinstance(value, dict) and origin is dict:
        yield from ((prefix + key, each, inner[1]) for key, each in value.items())
    elif isinstance(value, dict) and isinstance(kind, type) and issubclass(kind, Struct):
        if kind.__struct_config__.forbid_unknown_fields:
            with inside(name):
                only_keys(value, *kind.__struct_fields__)
        for field in msgspec.structs.fields(kind):
            if field.name in value:
                yield prefix + field.name, value[field.name], field.type
            elif field.required:
                raise UserError(tr("{key} is missing").format(key=prefix + field.name))


def _refuse(value: object, wanted: inspect.Type, name: str) -> NoReturn:
    match wanted, value:
        case inspect.UnionType(types=(usual, *_)), _:
            _refuse(value, usual, name)
        case inspect.IntType(ge=int(lowest), le=int(highest)), int(count):
            within(name, count, lowest, highest)
        case inspect.FloatType(ge=0, le=most), int() | float() as number if most:
            within(name, number, 0, most)
    message = _EXPECTED.get(type(wanted), tr_later("{key} does not have the right form"))
    raise UserError(tr(message).format(key=name or tr("the content")))


@contextmanager
def inside(place: str) -> Iterator[None]:
    """Put this place, if there is one, in front of any message from within."""
    try:
        yield
    except UserError as error:
        raise UserError(f"{place}: {error}" if place else str(error)) from error


def one_of(word: str, options: Collection[str]) -> str:
    if word not in options:
        message = tr("{word} is not known here; choose from {names}")
        raise UserError(message.format(word=quoted(word), names=", ".join(options)))
    return word


def only_keys(table: Record, *expected: str) -> None:
    for key in table:
        one_of(key, expected)


def member_named(word: str, kind: type[Member]) -> Member:
    """Files have the names in lower case."""
    return kind[one_of(word.lower(), [each.name.lower() for each in kind]).upper()]


def within(name: str, value: Bounded, lowest: float, highest: float) -> Bounded:
    if not lowest <= value <= highest:
        message = tr("{name} must be between {lowest} and {highest}")
        raise UserError(message.format(name=name, lowest=lowest, highest=highest))
    return value
