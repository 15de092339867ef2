"""argparse's own words in the user's language. Python ships no catalogue for them."""

import argparse
from typing import Any

from simulator.i18n import later, tr

# Spelt as in argparse. Its other messages are for programmers, and stay in English.
WORDS = (
    later("usage: "),
    later("positional arguments"),
    later("options"),
    later("show this help message and exit"),
    later("show program's version number and exit"),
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

# What stands for a value in the help. NET, PAT and RES are file suffixes, so they stay.
METAVARS = (
    later("COLUMN"),
    later("COMMAND"),
    later("DATA"),
    later("FILE"),
    later("IN"),
    later("KIND"),
    later("LAYERS"),
    later("LESSON"),
    later("NAME"),
    later("NAME=VALUE"),
    later("OUT"),
    later("TEXT"),
)


class TranslatedParser(argparse.ArgumentParser):
    """The parsers of its subcommands are of this class too."""

    def __init__(self, **options: Any) -> None:
        vars(argparse)["_"] = _translated  # Its gettext function is the only hook it has.
        super().__init__(**options)

    def parse_known_args(self, *arguments: Any, **options: Any) -> Any:
        for action in self._actions:
            action.help = _translated(action.help)  # Python 3.11 forgets that of --version.
            if action.metavar in METAVARS:
                action.metavar = tr(str(action.metavar))
        return super().parse_known_args(*arguments, **options)


def _translated(text: str | None) -> str | None:
    return tr(str(text)) if text in WORDS else text
