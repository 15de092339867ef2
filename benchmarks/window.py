"""How the window answers while it trains: python benchmarks/window.py

It opens the real window, so it needs a display (xvfb-run will do). The first row is measured
with an empty compiler cache.
"""

import gc
import os
import sys
import tempfile
import time
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As in the product, and before NumPy loads.

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication
from workloads import workloads

from simulator.gui.application import SWITCH_SECONDS
from simulator.gui.window import MainWindow
from simulator.workspace.state import OpenSet, Source, State, Training


class PaintCounter(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def watch(window, until):
    """The network's frames a second, and the longest time that a key press would have waited."""
    counter, loop, beats = PaintCounter(), QEventLoop(), [time.perf_counter()]
    window.network.canvas.installEventFilter(counter)

    def beat():
        beats.append(time.perf_counter())
        if until(beats[-1] - beats[0]):
            loop.quit()

    timer = QTimer(timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(beat)
    timer.start(1)
    loop.exec()
    timer.stop()
    return counter.count / (beats[-1] - beats[0]), 1000 * np.diff(beats).max()


def main(folder):
    os.environ["NUMBA_CACHE_DIR"] = folder
    sys.setswitchinterval(SWITCH_SECONDS)
    application = QApplication([])
    window = MainWindow(
        QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat), Path(folder)
    )
    gc.freeze()
    window.show()
    session, player = window.session, window.commands.player
    watch(window, lambda seconds: seconds > 1)
    print("| while | frames a second | longest wait, ms |\n|---|---|---|")
    session.start()
    print(f"| compiling | | {watch(window, lambda _: not player.waiting)[1]:.0f} |")
    for workload in workloads():
        for full_speed in (False, True):
            network, sets = workload.network, (OpenSet(workload.patterns, Source("")),)
            training = Training(epochs=10**9 if full_speed else 1000)
            session.begin(State(network, network, Source(""), sets, training))
            player.set_speed(1, full_speed)
            watch(window, lambda seconds: seconds > 0.5)
            session.start()
            frames, wait = watch(window, lambda seconds: seconds > 4)
            pace = "full speed" if full_speed else "usual speed"
            print(f"| {workload.name}, {pace} | {frames:.0f} | {wait:.0f} |")
    session.pause()
    application.quit()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
