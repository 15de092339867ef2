"""Another process compiles for the window, and its failures cost only time."""

import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from simulator import child_process
from simulator.long_work import Cancelled

pytest.importorskip("numba")

from simulator.kernel.graph.compiling.rebinding import given
from simulator.kernel.jit import entries
from simulator.kernel.jit.caching import CachedLoop
from simulator.kernel.jit.store import apart, compiler, folder

pytestmark = pytest.mark.skipif(not folder.KEEPS_CODE, reason="This system keeps no code.")


@pytest.fixture(autouse=True)
def helper(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    folder.write(compiler._HAS_LOADED, True)
    with apart.compiling_apart():
        yield


@pytest.fixture
def children(monkeypatch):
    started, start = [], child_process.start_child
    monkeypatch.setattr(
        child_process, "start_child", lambda serve: started.append(start(serve)) or started[-1]
    )
    return started


def applied_twice(formula, x):
    return formula(formula(x))


def loop_adding(amount) -> CachedLoop:
    return entries.step_loop(f"adding {amount}", given(applied_twice, lambda x: x + amount), ())


def was_compiled_here(loop):
    return "dispatcher" in vars(loop)


def test_one_helper_compiles_steps_with_their_formulas(children):
    loops = loop_adding(1), loop_adding(10)
    assert [loop(1) for loop in loops] == [3, 21] and loops[0](0.5) == 2.5
    assert not any(map(was_compiled_here, loops)) and len(children) == 1


def test_a_helper_that_has_gone_is_replaced(children):
    apart.hand_over(lambda: None)
    children[0].kill()
    children[0].wait()
    assert (loop := loop_adding(2))(1) == 5 and not was_compiled_here(loop)


def test_without_a_helper_it_is_compiled_here(monkeypatch):
    monkeypatch.setattr("sys.executable", "no such program")
    assert (loop := loop_adding(3))(1) == 7 and was_compiled_here(loop)


def test_nothing_is_handed_over_where_no_code_can_be_kept(monkeypatch, children):
    monkeypatch.setattr(folder, "KEEPS_CODE", False)
    assert loop_adding(4)(1) == 9 and not children


def test_a_job_that_fails_or_crashes_returns(tmp_path):
    for job in (lambda: 1 / 0, lambda: psutil.Process().kill(), (tmp_path / "done").touch):
        apart.hand_over(job)
    assert (tmp_path / "done").exists()


def test_an_idle_helper_ends(monkeypatch, children):
    monkeypatch.setattr(apart, "_IDLE_SECONDS", 0)
    apart.hand_over(lambda: None)
    assert children[0].wait(60) is not None


def test_a_helper_that_hangs_is_given_up(monkeypatch, children):
    monkeypatch.setattr(apart, "_LONGEST_SECONDS", 0.2)
    apart.hand_over(lambda: time.sleep(600))
    assert children[0].wait(60) is not None


def test_the_end_of_the_program_cancels_a_job(children, tmp_path):
    begun = tmp_path / "begun"
    with ThreadPoolExecutor() as threads, apart.compiling_apart():
        waiting = threads.submit(apart.hand_over, lambda: (begun.touch(), time.sleep(600)))
        while not (waiting.done() or begun.exists()):
            time.sleep(0.01)
    assert children[0].poll() is not None and isinstance(waiting.exception(), Cancelled)


def test_a_helper_ends_when_a_program_that_crashed_gives_no_more_orders(children):
    apart.hand_over(lambda: None)
    children[0].stdin.close()
    assert children[0].wait(60) is not None
