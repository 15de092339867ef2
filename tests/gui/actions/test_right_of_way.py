"""Work on another thread waits for a window that is busy, and never for one that waits for it."""

import threading
import time

import pytest
from PySide6.QtCore import QObject

from simulator.gui.actions import right_of_way
from simulator.gui.actions.background import Background
from simulator.kernel.graph.compiling.compilable import has_compiler
from simulator.kernel.jit.store import compiler
from simulator.long_work import Operation, chance_to_stop


@pytest.fixture
def worker(qapp, monkeypatch):
    monkeypatch.setattr(right_of_way, "_LONGEST_SECONDS", 600)
    owner = QObject()
    yield (worker := Background(owner))
    worker.finish(seconds=5)


def job_that_sets(event):
    def job():
        chance_to_stop()
        event.set()
        yield "done"

    return job


def test_a_job_goes_on_once_the_window_is_back_at_its_events(qtbot, worker, monkeypatch):
    monkeypatch.setattr(right_of_way, "_GLANCE_SECONDS", 600)
    worker.start(job_that_sets(has_run := threading.Event()))
    time.sleep(0.05)
    assert not has_run.is_set()
    with qtbot.waitSignal(worker.result):
        pass
    assert has_run.is_set()


def test_a_window_that_waits_for_the_job_does_not_hold_it_up(worker):
    worker.start(job_that_sets(has_run := threading.Event()))
    assert has_run.wait(60)


def test_a_hurried_job_does_not_give_way(worker, monkeypatch):
    monkeypatch.setattr(right_of_way, "_GLANCE_SECONDS", 600)
    worker.start(job_that_sets(has_run := threading.Event()))
    worker.hurry(20)
    assert has_run.is_set() and not worker.busy


def test_compiling_offers_to_pause_between_its_passes():
    numba, pauses = pytest.importorskip("numba"), []
    if not has_compiler():
        pytest.skip("Nothing is compiled.")
    compiler.load()
    thread = Operation(lambda: pauses.append(1)).thread_for(lambda: numba.njit(lambda: 1)())
    thread.start()
    thread.join()
    assert len(pauses) > 10
