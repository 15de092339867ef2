"""A progress bar for any command that spends long on reading pictures."""

from typing import Any

from simulator.i18n import tr

_BAR = "{l_bar}{bar}| {elapsed}"
_DELAY = 0.5  # Seconds. A few pictures need no bar.


class ReadingBar:
    def __init__(self) -> None:
        self._bar: Any = None

    def __call__(self, share: float) -> None:
        if share >= 1:
            if self._bar is not None:
                self._bar.close()
            self._bar = None
            return
        if self._bar is None:
            from tqdm import tqdm  # Most commands read no pictures.

            title = tr("Reading pictures")
            self._bar = tqdm(
                desc=title, total=100, bar_format=_BAR, leave=False, disable=None, delay=_DELAY
            )
        self._bar.update(int(100 * share) - self._bar.n)
