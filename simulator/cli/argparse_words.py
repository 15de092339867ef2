"""argparse's own words in the user's language. Python ships no catalogue for them."""

import argparse

from simulator.i18n import later, tr

# Spelt as in argparse. Its other messages are for programmers, and stay in English.
WORDS = (
    later("usage: "),
    later("positional arguments"),
    later("options"),
    later("show this help message and exit"),
    later("%(prog)s: error: %(message)s\n"),
    later("argument %(argument_name)s: %(message)s"),
    later("the following arguments are required: %s"),
    later("one of the arguments %s is required"),
    later("unrecognized arguments: %s"),
    later("not allowed with argument %s"),
    later("ignored explicit argument %r"),
    later("expected one argument"),
    later("expected at least one argument"),
    later("ambiguous option: %(option)s could match %(matches)s"),
    later("invalid %(type)s value: %(value)r"),
    later("invalid choice: %(value)r (choose from %(choices)s)"),
)


def translate_argparse() -> None:
    """argparse has no public hook for its words, so its private gettext function is replaced."""
    vars(argparse)["_"] = _translated


def _translated(text: str | None) -> str | None:
    return tr(str(text)) if text in WORDS else text
