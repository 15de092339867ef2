"""Comparing, sorting and listing the names of people and of files."""

import re
from collections.abc import Sequence

from simulator.i18n import trn
from simulator.model.names import without_accents

_MOST_NAMED = 12


def plain_name(text: str) -> str:
    return without_accents(text.casefold())


def some_of(names: Sequence[str]) -> str:
    text, more = ", ".join(names[:_MOST_NAMED]), len(names) - _MOST_NAMED
    if more <= 0:
        return text
    sentence = trn("{names} and {count} other", "{names} and {count} others", more)
    return sentence.format(names=text, count=more)


def are_alike(one: str, other: str) -> bool:
    """People leave out some of their names, and their accents."""
    first, second = (set(re.findall(r"\w+", plain_name(name))) for name in (one, other))
    return first <= second or second <= first
