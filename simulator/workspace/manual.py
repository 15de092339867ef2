"""The pages of the manual, which are installed with the program."""

from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from simulator.i18n import language

_FIRST = ("students", "teachers", "window", "editing", "importing-data", "exercises", "teaching")


class Page(NamedTuple):
    path: Path
    text: str

    @property
    def title(self) -> str:
        return self.text.partition("\n")[0].lstrip("# ")

    def mentions(self, words: str) -> bool:
        return all(word in self.text.casefold() for word in words.casefold().split())


def manual_pages() -> list[Page]:
    """In the user's language where there is a translation, and otherwise in English."""
    folder = Path(str(files("simulator.docs")))
    names = dict.fromkeys([*_FIRST, *sorted(path.stem for path in folder.glob("*.md"))])
    paths = (
        translated
        if (translated := folder / language() / f"{name}.md").exists()
        else folder / f"{name}.md"
        for name in names
    )
    return [Page(path, path.read_text("utf-8")) for path in paths]
