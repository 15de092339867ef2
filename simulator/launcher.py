"""The `snnslab` command: a subcommand runs in the terminal, anything else opens the window."""

import os
import sys
from collections.abc import Sequence

from simulator.errors import UserError


def main(arguments: Sequence[str] | None = None) -> int:
    from simulator.cli import commands

    arguments = list(sys.argv[1:] if arguments is None else arguments)
    try:
        if commands.is_command(arguments):
            return commands.run(arguments)
        from simulator.gui.start import open_window  # The terminal commands never load Qt.

        return open_window(arguments)
    except UserError as error:
        print(f"snnslab: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:  # The reader, such as head, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
