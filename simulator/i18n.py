"""Translation of user-facing text. It uses gettext because errors are raised below Qt."""

import gettext
from functools import cache
from importlib.resources import files


@cache
def _catalogue() -> gettext.NullTranslations:
    folder = files("simulator.resources") / "translations"
    return gettext.translation("snnslab", str(folder), fallback=True)


def tr(text: str) -> str:
    """The text in the user's language."""
    return _catalogue().gettext(text)


def trn(singular: str, plural: str, count: int) -> str:
    """The form of the text that suits the count, in the user's language."""
    return _catalogue().ngettext(singular, plural, count)


def later(text: str) -> str:
    """Mark text in a declaration for the catalogue; whoever shows it calls `tr`."""
    return text
