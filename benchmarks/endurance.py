"""Whether memory grows in long use: python benchmarks/run.py endurance

It trains every example and follows every lesson in the real window, round after round, at the usual
speed. It needs a display; xvfb-run will do. The figures of each round go to standard error.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time

from measuring import report
from PySide6.QtCore import QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox
from real_window import show_window

from simulator.workspace.examples import EXAMPLES
from simulator.workspace.lessons.file import bundled_lessons

ROUNDS = 8
LESSON_TURNS = 2  # A lesson gets this many times as long as an example.
RESTING = 0.5  # The share of the time in which the user only looks.


def resident_megabytes():
    if sys.platform == "win32":
        command = ["powershell", "-Command", f"(Get-Process -Id {os.getpid()}).WorkingSet64 / 1KB"]
    else:
        command = ["ps", "-o", "rss=", "-p", str(os.getpid())]
    return int(subprocess.check_output(command)) * 1024 / 1e6


def wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(max(1, round(1000 * seconds)), loop.quit)
    loop.exec()


def dismiss_dialog():
    dialog = QApplication.activeModalWidget()
    discard = isinstance(dialog, QMessageBox) and dialog.button(QMessageBox.StandardButton.Discard)
    if discard:
        discard.click()
    elif dialog:
        dialog.reject()


def train_example(window, example, seconds):
    window.files.open_example(example)
    for then in (window.commands.new_weights, window.commands.step_pattern):
        window.commands.train.trigger()
        wait(seconds / 2)
        window.session.training.pause()
        then.trigger()


def follow_lesson(window, lesson, seconds):
    """Steps that take longer than their share are cut short."""
    window.files.open_lesson(lesson)
    panel = window.guide
    steps = len(panel.progress.steps)
    for _ in range(steps):
        panel.do_it.trigger()
        wait(seconds / steps)
        if panel.busy:
            panel.do_it.trigger()
        panel.next.trigger()


def one_round(window, seconds):
    """The median of the resident memory after each example and lesson."""
    visits = [(train_example, example, 1) for example in EXAMPLES]
    visits += [(follow_lesson, lesson, LESSON_TURNS) for lesson in bundled_lessons()]
    turn = seconds / sum(turns for _, _, turns in visits)
    sizes, due = [], time.monotonic()
    for visit, subject, turns in visits:
        due += turns * turn
        visit(window, subject, turns * turn * (1 - RESTING))
        wait(due - time.monotonic())
        sizes.append(resident_megabytes())
    return statistics.median(sizes)


def main(folder, minutes):
    os.environ.setdefault("NUMBA_CACHE_DIR", folder)
    application, window = show_window(folder)
    answering = QTimer(interval=200)
    answering.timeout.connect(dismiss_dialog)
    answering.start()
    sizes, started = [], time.monotonic()
    for number in range(1, ROUNDS + 1):
        sizes.append(one_round(window, 60 * minutes / ROUNDS))
        print(
            f"Round {number}, {(time.monotonic() - started) / 60:.1f} min: {sizes[-1]:.1f} MB,"
            f" {len(window.findChildren(QObject))} Qt objects,"
            f" {sys.getallocatedblocks()} Python blocks,"
            f" {time.process_time():.0f} s of processor time",
            file=sys.stderr,
        )
    early, late = sizes[1], sizes[-1]  # The first round makes the panels, and compiles.
    report(
        f"Memory after {(time.monotonic() - started) / 60:.0f} minutes of examples and lessons",
        f"{late:.0f} MB",
        f"second round of {ROUNDS}, {early:.0f} MB",
        late / early,
        at_most=1.05,
    )
    window.close()
    application.quit()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch, float(sys.argv[1]) if sys.argv[1:] else 60)
