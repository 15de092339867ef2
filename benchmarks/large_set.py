"""How the real window answers with 60,000 pictures: large_set.py [KIND...]. It needs a display.

The pictures are generated, unless PICTURES names a file or folder of them.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
from measuring import duration, report, seconds
from real_window import show_window
from window import watch

from simulator.analysis.data.pictures.collection import Request
from simulator.analysis.data.pictures.reading import picture_sets, read_pictures
from simulator.analysis.data.recipes import Recipe
from simulator.kernel.families.kind import KINDS
from simulator.model.patterns import PatternSet
from simulator.model.picture_shape import PictureShape
from simulator.workspace.editing.designs import design_to_fit
from simulator.workspace.state import OpenSet, Source, State

COUNT = 60_000


def pictures():
    if path := os.environ.get("PICTURES"):
        sets, _ = picture_sets(read_pictures([Path(path)], Request()), Recipe())
        return max(sets.values(), key=len)
    random = np.random.default_rng(0)
    classes, shapes = random.integers(10, size=COUNT), random.random((10, 784)) < 0.3
    ink = shapes[classes] & (random.integers(256, size=(COUNT, 784), dtype=np.uint8) < 170)
    return PatternSet(ink.astype(float), np.eye(10)[classes], picture=PictureShape(1, 28, 28))


def phase(window, name, command, until):
    """Give a command, and watch what follows."""
    work = []

    def is_over(taken):
        work.append(time.thread_time())
        return until(taken)

    work.append(time.thread_time())
    given = seconds(command)
    work.append(time.thread_time())
    frames, wait, taken = watch(window, is_over)
    notes = f"{duration(taken)}, {frames:.0f} frames a second"
    own = f"{duration(np.diff(work).max())} of the processor's time"
    report(f"Longest stall, {name}", notes, own, 1000 * max(given, wait), " ms", at_most=100)


def exercise(window, kind, patterns):
    session, player = window.session, window.commands.player
    runs, training = session.runs, session.training
    network = design_to_fit(patterns, KINDS[kind]).network(1, patterns)
    state = State.afresh(network, Source("large.net"), (OpenSet(patterns, Source("large.pat")),))

    def is_well_into_the_second_epoch(_):
        return runs.current.trainer.presented > 1.3 * len(patterns)

    for name, command, until in (
        ("opening", lambda: session.begin(state), lambda taken: taken > 3),
        ("training", player.toggle, is_well_into_the_second_epoch),
        ("pausing", player.toggle, lambda taken: taken > 1),
        ("stepping to the epoch's end", player.step_epoch, lambda _: not runs.running),
        ("the recovery copy", window.autosave.save_now, lambda _: not window.autosave.worker.busy),
        ("rewinding", lambda: training.rewind(len(patterns)), lambda taken: taken > 1),
        ("resetting", training.reset, lambda taken: taken > 1),
        ("undoing", session.history.undo, lambda taken: taken > 1),
    ):
        phase(window, f"{kind}, {name}", command, until)
    memory, arrays = psutil.Process().memory_info().rss, patterns.inputs.nbytes
    report(f"Memory, {kind}", f"{memory / 1e6:.0f} MB", f"{arrays / 1e6:.0f} MB", memory / arrays)


def main(folder, kinds):
    application, window = show_window(folder)
    patterns = pictures()
    for kind in kinds:
        exercise(window, kind, patterns)
    application.quit()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch, sys.argv[1:] or ["cnn", "mlp"])
