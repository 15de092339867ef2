"""Bring the catalogues in resources/translations up to date with the source.

Translations are kept, new texts arrive with an empty one, and texts no longer used are dropped.
"""

import ast
from collections.abc import Iterator
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parents[1]
SOURCE = ROOT / "simulator"
CATALOGUES = ROOT / "resources" / "translations"
MARKERS = {"tr": 1, "tr_later": 1, "trn": 2}  # How many of the arguments are texts.


def marked_texts(path: Path) -> Iterator[tuple[str, str]]:
    """Each text and its plural, if any. Unlike Babel, `ast` sees the calls inside f-strings."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", "") or getattr(node.func, "attr", "")
            arguments = node.args[: MARKERS.get(name, 0)]
            texts = [str(each.value) for each in arguments if isinstance(each, ast.Constant)]
            if texts and len(texts) == len(arguments):
                yield texts[0], "".join(texts[1:])


def extract(source: Path = SOURCE) -> list[polib.POEntry]:
    """Every marked text, untranslated, with the files that use it.

    The order is alphabetical and there are no line numbers, so moving code changes little.
    """
    entries: dict[str, polib.POEntry] = {}
    for path in sorted(source.rglob("*.py"), key=Path.as_posix):
        place = (path.relative_to(source.parent).as_posix(), "")
        for text, plural in marked_texts(path):
            entry = entries.setdefault(text, polib.POEntry(msgid=text))
            if plural:
                entry.msgid_plural, entry.msgstr_plural = plural, {0: "", 1: ""}
            if place not in entry.occurrences:
                entry.occurrences.append(place)
    return [entries[text] for text in sorted(entries, key=lambda text: (text.casefold(), text))]


def update(path: Path, source: Path = SOURCE) -> polib.POFile:
    old = polib.pofile(path.read_text("utf-8"))
    known = {(entry.msgid, entry.msgid_plural): entry for entry in old}
    new = polib.POFile(wrapwidth=0)
    new.header, new.metadata = old.header, old.metadata
    for entry in extract(source):
        if before := known.get((entry.msgid, entry.msgid_plural)):
            entry.msgstr, entry.msgstr_plural = before.msgstr, before.msgstr_plural
            entry.flags, entry.tcomment = before.flags, before.tcomment
        new.append(entry)
    path.write_text(str(new), "utf-8", newline="\n")
    return new


def main() -> None:
    for path in sorted(CATALOGUES.glob("*.po")):
        catalogue = update(path)
        missing = [entry for entry in catalogue if not entry.translated()]
        print(f"{path.name}: {len(catalogue)} texts, {len(missing)} to translate")
        for entry in missing:
            print(f"  {entry.occurrences[0][0]}: {entry.msgid!r}")


if __name__ == "__main__":
    main()
