"""Comparing, sorting and listing the names of people and of files."""

import re
import unicodedata
from collections.abc import Sequence

from simulator.i18n import trn

_MOST_NAMED = 12


def folded(text: str) -> str:
    """Without capitals or accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))


def some_of(names: Sequence[str]) -> str:
    text, more = ", ".join(names[:_MOST_NAMED]), len(names) - _MOST_NAMED
    if more <= 0:
        return text
    sentence = trn("{names} and {count} other", "{names} and {count} others", more)
    return sentence.format(names=text, count=more)


def are_alike(one: str, other: str) -> bool:
    """People leave out some of their names, and their accents."""
    first, second = (set(re.findall(r"\w+", folded(name))) for name in (one, other))
    return first <= second or second <= first
