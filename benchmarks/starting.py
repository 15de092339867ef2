"""From the start of the process to the first painted window, and to the answer of `info`."""

import os
import subprocess
import sys
import tempfile
from functools import partial

from measuring import best_of, duration, report, seconds

from simulator.workspace.examples import EXAMPLES

REPEATS = 9
# It ends the process once the events of the first painting are done.
UNTIL_PAINTED = """
import os
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication
class Watch(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: os._exit(0))
        return False
usual = QApplication.exec
def watched_exec(*_):
    watches = [Watch(window) for window in QApplication.topLevelWidgets() if window.isVisible()]
    for watch in watches:
        window = watch.parent()
        (window.viewport() if hasattr(window, "viewport") else window).installEventFilter(watch)
    usual()
QApplication.exec = watched_exec
"""
OURS = "from simulator.launcher import main; main({})"
BARE = "import pyqtgraph as pg; app = pg.mkQApp(); window = pg.plot([1, 2]); app.exec()"


def timing(code, folder):
    command, env = (
        [sys.executable, "-c", code],
        os.environ | {"HOME": folder, "XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder},
    )
    env |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}  # As once installed.
    # With a timeout, the wait would be rounded up to 50 ms.
    run = partial(subprocess.run, command, env=env, check=True, stdout=subprocess.DEVNULL)
    return partial(seconds, run)


if __name__ == "__main__":
    info = OURS.format(["info", str(EXAMPLES[0].network_path)])
    for measure, peer, codes, most in (
        (
            "Start to first painted window",
            "bare pyqtgraph",
            (UNTIL_PAINTED + OURS.format([]), UNTIL_PAINTED + BARE),
            1.5,
        ),
        ("`snnslab info` on a small file", "`import numpy`", (info, "import numpy"), 2),
    ):
        with tempfile.TemporaryDirectory() as scratch:
            ours, other = best_of(REPEATS, *(timing(code, scratch) for code in codes))
        report(measure, duration(ours), f"{peer} {duration(other)}", ours / other, at_most=most)
