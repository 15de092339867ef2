"""A job that goes wrong costs only itself."""

import os
import threading
from functools import partial

import psutil
import pytest

from simulator.errors import UserError
from simulator.workspace.marking.engine.workers import Limits, MoreTime, outcomes


def job(kind):
    yield os.getpid()
    if kind == "spin":
        yield MoreTime(0.2)
        while True:
            pass
    if kind == "block":
        yield MoreTime(0.2)
        threading.Event().wait()
    if kind == "swell":
        held = b"x" * 300_000_000
        threading.Event().wait(len(held))
    if kind == "crash":
        os._exit(3)
    if kind == "fail":
        raise ZeroDivisionError("no")
    if kind == "wait":
        threading.Event().wait()
    print("Stray text")
    yield "done"


def prepare(fails=False):
    if fails:
        raise UserError("the key has gone")
    return job


def test_each_failure_costs_only_its_own_job(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit")  # A student's file is never run.
    monkeypatch.chdir(tmp_path)
    jobs = ["spin", "fine", "block", "swell", "crash", "fail", "fine"]
    found = sorted(filter(None, outcomes(prepare, jobs, Limits(60, 250_000_000))))
    assert [each.failure for each in found] == [
        "it takes longer than the limit of 0.2 seconds",
        "",
        "it takes longer than the limit of 0.2 seconds",
        "it takes more than the limit of 250 MB of memory",
        "the program stopped",
        "ZeroDivisionError: no",
        "",
    ]
    assert found[1].result == found[6].result == "done"
    assert not any(psutil.pid_exists(each.result) for each in found if each.failure)


def test_closing_ends_the_workers():
    before, coming = psutil.Process().children(), outcomes(prepare, ["wait", "wait"], Limits())
    next(coming)
    assert psutil.Process().children() != before
    coming.close()
    assert psutil.Process().children() == before


def test_a_worker_that_cannot_start_blames_no_job():
    with pytest.raises(UserError, match="could not start: the key has gone"):
        list(outcomes(partial(prepare, fails=True), ["fine"], Limits()))
