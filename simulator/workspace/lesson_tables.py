"""Reading a lesson's TOML tables, with a plain message for whatever is not as expected."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from simulator.errors import UserError, quoted
from simulator.i18n import LANGUAGES, language, later, tr

T = TypeVar("T")

MOST_EPOCHS = 100_000
MOST_SEED = 10**9
_LONGEST_TEXT = 4000
_EXPECTED: dict[type, str] = {
    str: later("{key} must be text in quotes"),
    bool: later("{key} must be true or false"),
    int: later("{key} must be a whole number"),
    list: later("{key} must be a list in square brackets"),
    dict: later("{key} must be a table"),
}


class Text(NamedTuple):
    """The same words in one or more languages."""

    versions: Mapping[str, str]

    def __str__(self) -> str:
        versions = self.versions
        return versions.get(language()) or versions.get("en") or next(iter(versions.values()), "")


@contextmanager
def inside(place: str) -> Iterator[None]:
    """Put this place in front of any message from within."""
    try:
        yield
    except UserError as error:
        raise UserError(f"{place}: {error}") from error


def one_of(word: str, options: Collection[str]) -> str:
    if word not in options:
        message = tr("{word} is not known here; choose from {names}")
        raise UserError(message.format(word=quoted(word), names=", ".join(options)))
    return word


def within(name: str, value: float, lowest: float, highest: float) -> None:
    if not lowest <= value <= highest:
        message = tr("{name} must be between {lowest} and {highest}")
        raise UserError(message.format(name=name, lowest=lowest, highest=highest))


def check_length(text: str) -> None:
    if len(text) > _LONGEST_TEXT:
        raise UserError(tr("it is longer than {count} letters").format(count=_LONGEST_TEXT))


def as_number(name: str, value: object) -> float:
    # Python's whole numbers can be too large for a float, so the size is tested first.
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e30:
        raise UserError(tr("{key} must be a number, and not a huge one").format(key=name))
    return float(value)


class Entries:
    """One table. A key that it does not expect is most likely mistyped, so it is refused."""

    def __init__(self, table: Mapping[str, Any], *expected: str) -> None:
        self.table = table
        for key in table:
            one_of(key, expected)

    def __contains__(self, key: str) -> bool:
        return key in self.table

    def require(self, *keys: str) -> None:
        for key in keys:
            if key not in self.table:
                raise UserError(tr("{key} is missing").format(key=key))

    def which(self, *keys: str) -> str:
        """The only one of these keys that is there."""
        present = [key for key in keys if key in self.table]
        if len(present) != 1:
            raise UserError(tr("give exactly one of {names}").format(names=", ".join(keys)))
        return present[0]

    def get(self, key: str, default: T) -> T:
        """The value must be of the default's type."""
        value = self.table.get(key, default)
        if type(value) is not type(default):
            raise UserError(tr(_EXPECTED[type(default)]).format(key=key))
        return value

    def section(self, key: str) -> dict[str, Any]:
        return self.get(key, {})

    def items(self, key: str) -> list[Any]:
        return self.get(key, [])

    def whole(self, key: str, default: int, lowest: int, highest: int) -> int:
        value = self.get(key, default)
        within(key, value, lowest, highest)
        return value

    def share(self, key: str) -> float:
        value = as_number(key, self.table.get(key, 0))
        within(key, value, 0, 1)
        return value

    def strings(self, key: str) -> list[str]:
        """A lone string counts as a list of one."""
        values = [self.table[key]] if isinstance(self.table.get(key), str) else self.items(key)
        if not all(isinstance(value, str) for value in values):
            raise UserError(tr(_EXPECTED[str]).format(key=key))
        return values

    def text(self, key: str) -> Text:
        value = self.table.get(key, {})
        if not isinstance(value, dict):
            value = {"en": self.get(key, "")}
        with inside(key):
            versions = Entries(value, *LANGUAGES)
            text = Text({code: _flowing(versions.get(code, "")) for code in value})
            for each in text.versions.values():
                check_length(each)
        return text


def _flowing(text: str) -> str:
    """The panel does its own wrapping, so only an empty line ends a paragraph."""
    paragraphs = "\n".join(line.strip() for line in text.splitlines()).split("\n\n")
    return "\n\n".join(" ".join(each.split()) for each in paragraphs if each.strip())
