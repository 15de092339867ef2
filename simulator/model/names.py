"""Comparing and sorting names as people write them: of columns, classes, files and students."""

import re
import unicodedata


def without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(each for each in letters if not unicodedata.combining(each))


def natural_key(name: str) -> tuple[list[str | int], str]:
    """2 comes before 10, and é beside e, on every system alike."""
    plain = unicodedata.normalize("NFKD", name.casefold())
    pieces = re.split(r"([0-9]{1,18})", plain)
    return [int(each) if at % 2 else each for at, each in enumerate(pieces)], name
