"""The pages of the manual, which are installed with the program.

`index.md` lists them, part by part. A translation has the same file name in its language's folder,
and the same headings in the same order.
"""

import re
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from simulator.i18n import LANGUAGES, language
from simulator.properties import cached_property

CONTENTS = "index.md"
FENCED_CODE = re.compile(r"^```.*?^```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\[((?:[^][]|\[[^][]*\])*)\]\(([^)]+)\)")
_HEADING = re.compile(r"^#+ (.+)", re.MULTILINE)


def _folder() -> Path:
    return Path(str(files("simulator.docs"))).resolve()


def _anchor(heading: str) -> str:
    """As GitHub makes it, so that the same links work there."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


@dataclass(frozen=True)
class Page:
    path: Path

    @cached_property
    def text(self) -> str:
        return self.path.read_text("utf-8")

    @property
    def name(self) -> str:
        """The same in every language."""
        parts = self.path.relative_to(_folder()).parts
        return "/".join(parts[1:] if parts[0] in LANGUAGES else parts)

    @property
    def headings(self) -> list[str]:
        """The title comes first."""
        return _HEADING.findall(FENCED_CODE.sub("", self.text))

    @property
    def anchors(self) -> list[str]:
        return [_anchor(heading) for heading in self.headings]

    def mentions(self, words: str) -> bool:
        shown = LINK.sub(r"\1", self.text).casefold()
        return all(word in shown for word in words.casefold().split())

    def linked(self, link: str) -> "Page":
        file = link.partition("#")[0]
        return Page((self.path.parent / file).resolve()) if file else self

    def follow(self, link: str) -> "Place":
        """In the user's language, even from a page that has no translation."""
        target, anchor = self.linked(link), link.partition("#")[2]
        heading = target.anchors.index(anchor) if anchor in target.anchors else 0
        return Place(page_named(target.name), heading)


class Place(NamedTuple):
    page: Page
    heading: int = 0


def page_named(name: str) -> Page:
    """In the user's language where there is a translation, and otherwise in English."""
    translated = _folder() / language() / name
    return Page(translated if translated.exists() else _folder() / name)


def manual_parts() -> dict[str, dict[str, Page]]:
    """Each part's pages, by the words that the contents have for them."""
    contents = page_named(CONTENTS)
    parts = _HEADING.split(contents.text)[3:]  # Past the title and its introduction.
    return {
        part: {title: contents.linked(link) for title, link in LINK.findall(text)}
        for part, text in zip(parts[::2], parts[1::2], strict=True)
    }
