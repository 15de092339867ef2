"""argparse's own words in the user's language. Python ships no catalogue for them."""

import argparse

from simulator.i18n import tr, tr_later

# Spelt as in argparse. Its other messages are for programmers, and stay in English.
WORDS = (
    tr_later("usage: "),
    tr_later("positional arguments"),
    tr_later("options"),
    tr_later("show this help message and exit"),
    tr_later("%(prog)s: error: %(message)s\n"),
    tr_later("argument %(argument_name)s: %(message)s"),
    tr_later("the following arguments are required: %s"),
    tr_later("one of the arguments %s is required"),
    tr_later("unrecognized arguments: %s"),
    tr_later("not allowed with argument %s"),
    tr_later("ignored explicit argument %r"),
    tr_later("expected one argument"),
    tr_later("expected at least one argument"),
    tr_later("ambiguous option: %(option)s could match %(matches)s"),
    tr_later("invalid %(type)s value: %(value)r"),
    tr_later("invalid choice: %(value)r (choose from %(choices)s)"),
)


def translate_argparse() -> None:
    """argparse has no public hook for its words, so its private gettext function is replaced."""
    vars(argparse)["_"] = _translated


def _translated(text: str | None) -> str | None:
    return tr(str(text)) if text in WORDS else text
