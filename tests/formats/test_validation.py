from typing import Annotated

import pytest
from msgspec import Meta, Struct

from simulator import i18n
from simulator.errors import UserError
from simulator.formats.validation import Finite, checked


class Part(Struct, forbid_unknown_fields=True):
    size: Annotated[int, Meta(ge=1, le=9)]
    share: Annotated[float, Meta(ge=0, le=1)] = 0.0
    pair: tuple[str, str] | None = None


class Whole(Struct):
    parts: list[Part] | None = None
    weights: dict[str, Finite] = {}
    names: str | list[str] = ""


def test_good_data_get_their_types_and_defaults():
    found = checked({"parts": [{"size": 2, "share": 1}], "of_a_later_version": 0}, Whole)
    assert found == Whole([Part(2, 1.0)]) and type(found.parts[0].share) is float


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ([], "the content must be a table"),
        ({"parts": 1}, "parts must be a list in square brackets"),
        ({"parts": [{"size": 1}, {}]}, "parts 2: size is missing"),
        ({"parts": [{"size": True}]}, "parts 1: size must be a whole number"),
        ({"parts": [{"size": 10**400}]}, "parts 1: size must be between 1 and 9"),
        ({"parts": [{"size": 1, "share": 1.5}]}, "parts 1: share must be between 0 and 1"),
        ({"parts": [{"size": 1, "pair": ["a"]}]}, "parts 1: pair does not have the right form"),
        ({"parts": [{"x": 1}]}, 'parts 1: "x" is not known here; choose from size, share, pair'),
        ({"weights": {"a": float("nan")}}, "weights: a must be a number, and not a huge one"),
        ({"names": ["a", 1]}, "names must be text in quotes"),
    ],
)
def test_a_fault_is_named_with_its_place(value, message):
    with pytest.raises(UserError) as raised:
        checked(value, Whole)
    assert str(raised.value) == message


def test_the_message_is_in_the_users_language(monkeypatch):
    monkeypatch.setattr(i18n, "_chosen", "pt_BR")
    with pytest.raises(UserError, match=r"^names deve"):
        checked({"names": 1}, Whole)
