"""How smoothly the playground trains. It needs a display; xvfb-run will do."""

import tempfile
import time

from measuring import report
from PySide6.QtCore import QEventLoop, Qt, QTimer
from real_window import show_window
from window import PaintCounter

from simulator.workspace.playground.choices import designer_of

SECONDS = 6
# The second is the largest that TensorFlow Playground offers, with all its inputs.
NETWORKS = {
    "4-3": ("circle", (4, 3), ()),
    "6 layers of 8": ("spirals", (8,) * 6, ("xx", "yy", "xy", "sinx", "siny")),
}


def wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def train(window, name):
    session, (generator, hidden, derived) = window.session, NETWORKS[name]
    designer = designer_of(session)
    designer.choose_generator(generator)
    designer.set_hidden(hidden)
    for key in derived:
        designer.toggle_input(key)
    session.training.start()
    wait(0.5)
    while window.commands.player.waiting:
        wait(0.5)
    panels = window.staging.stage.scenery.panels
    pictures = {"tiles": panels["tiles"].canvas, "plane": panels["plane"].picture}
    counters = {key: PaintCounter(picture) for key, picture in pictures.items()}
    for key, picture in pictures.items():
        picture.installEventFilter(counters[key])
    started, work, epoch = time.perf_counter(), time.process_time(), session.runs.epoch
    wait(SECONDS)
    taken, work = time.perf_counter() - started, time.process_time() - work
    session.training.pause()
    pace = f"{(session.runs.epoch - epoch) / taken:.0f} epochs/s"
    for key, counter in counters.items():
        report(
            f"Playground, {name}: frames of the {key}", pace, "", counter.count / taken, "/s", 60
        )
    frames = min(counter.count for counter in counters.values())
    report(
        f"Playground, {name}: processor time a frame",
        "",
        "",
        1000 * work / frames,
        " ms",
        at_most=16.6,
    )


def main(folder):
    application, window = show_window(folder)
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1366, 768)
    window.open_playground()
    for name in NETWORKS:
        train(window, name)
    wait(0.5)
    application.quit()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
