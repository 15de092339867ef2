"""From the start of the process to the first painted window, and to a small command's answer."""

import os
import subprocess
import sys
import tempfile
from functools import partial

from measuring import best_of, duration, report, seconds

from simulator.workspace.examples import EXAMPLES

REPEATS = 7
# It ends the process once the events of the first painting are done.
WATCH = """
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
# Only once the program has loaded Qt itself, since the order of its imports counts.
UNTIL_PAINTED = f"""
import sys
class Late:
    def find_spec(self, name, *_):
        if name == "pyqtgraph.widgets":
            exec({WATCH!r}, {{}})
sys.meta_path.insert(0, Late())
"""
OURS = "from simulator.launcher import main; main({})"
BARE = "import pyqtgraph as pg; app = pg.mkQApp(); window = pg.plot([1, 2]); app.exec()"


def timing(code, folder, is_the_first=False, **settings):
    places = "HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "PYTHONPYCACHEPREFIX"
    env = os.environ | dict.fromkeys(places, folder) | {"LANGUAGE": "en"} | settings
    env["PYTHONDONTWRITEBYTECODE"] = ""  # As once installed.

    def run():
        cache = tempfile.mkdtemp(dir=folder) if is_the_first else folder
        # With a timeout, the wait would be rounded up to 50 ms.
        subprocess.run(
            [sys.executable, "-c", code],
            env=env | {"NUMBA_CACHE_DIR": cache},
            check=True,
            stdout=subprocess.DEVNULL,
        )

    return partial(seconds, run)


def compare(measure, ours, peer, other, most, repeats=REPEATS):
    own, others = best_of(repeats, ours, other)
    report(measure, duration(own), f"{peer} {duration(others)}", own / others, at_most=most)


def measure_all(folder):
    timed, example = partial(timing, folder=folder), EXAMPLES[0]
    files = [str(example.network_path), str(example.patterns_path)]
    window, bare = (timed(UNTIL_PAINTED + code) for code in (OURS.format([]), BARE))
    compare("Start to first painted window", window, "bare pyqtgraph", bare, 1.5)
    info, numpy = OURS.format(["info", files[0]]), timed("import numpy")
    compare("`snnslab info` on a small file", timed(info), "`import numpy`", numpy, 2)
    compare("The same in Portuguese", timed(info, LANGUAGE="pt"), "`import numpy`", numpy, 2)
    for epochs in (10, 1000):
        train = OURS.format(["train", *files, "--epochs", str(epochs)])
        plain = timed(train, NUMBA_DISABLE_JIT="1")
        compare(f"`snnslab train`, {epochs} epochs", timed(train), "in NumPy", plain, 1.2, 3)
    first = timed(train, is_the_first=True)
    compare("The same, when it has to compile", first, "in NumPy", plain, 1.2, 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure_all(scratch)
