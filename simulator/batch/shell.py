"""The command of an `execute` call."""

import subprocess

from simulator.errors import UserError
from simulator.formats.text import decode
from simulator.i18n import tr

_BYTES_KEPT = 1_000_000


def run_command(command: str) -> tuple[list[str], int]:
    """The first words of its output, and its exit status."""
    try:
        with subprocess.Popen(command, shell=True, stdout=subprocess.PIPE) as process:
            assert process.stdout
            try:
                output = process.stdout.read(_BYTES_KEPT)
                while process.stdout.read(_BYTES_KEPT):  # A full pipe would block the command.
                    pass
                status = process.wait()
            finally:
                process.kill()  # It has ended, unless the user stopped the script.
    except (OSError, ValueError) as error:
        message = tr("The command could not be started ({reason}).")
        raise UserError(message.format(reason=error)) from error
    return decode(output).replace("\0", " ").split(), status if status >= 0 else 128 - status
