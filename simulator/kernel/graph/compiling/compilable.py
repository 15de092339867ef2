"""Running a step in Python or as machine code, whichever will finish sooner."""

import inspect
import math
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, wraps
from typing import Any, TypeVar, cast

from simulator.kernel.graph.compiling.same_rounding import rounding_as_compiled
from simulator.kernel.jit.store import compiler
from simulator.long_work import Cancelled
from simulator.properties import cached_property

F = TypeVar("F", bound=Callable[..., Any])
Formulas = tuple[Callable[..., Any], ...]

# The seconds that a step may spend in Python. Loading code that was kept takes about as long.
_BEFORE_LOADING, _BEFORE_LOADING_MORE = 0.05, 0.005
# Compiling takes 3 s, but only once. So these count what earlier starts have spent, too.
_BEFORE_COMPILING, _BEFORE_COMPILING_MORE = 1.5, 1.0
_TALLY_MARK = 0.1  # Seconds. A start that spends less would have gained nothing.
_FIRST_GUESS = 60e-6  # Seconds for a round, until one has been timed.
_PATIENCE = ContextVar[float | None]("patience", default=None)
_MAY_WAIT = ContextVar("may_wait", default=True)


def may_compile() -> bool:
    """Unlike `has_compiler` it loads nothing, and so may be too hopeful."""
    return os.environ.get("NUMBA_DISABLE_JIT", "0") in ("", "0") and compiler.may_work()


def has_compiler() -> bool:
    """Ask before importing anything that needs Numba or LLVM."""
    return may_compile() and compiler.works()


@contextmanager
def compiling_after(seconds: float) -> Iterator[None]:
    """0 compiles every step at once, and infinity none."""
    token = _PATIENCE.set(seconds)
    try:
        yield
    finally:
        _PATIENCE.reset(token)


@contextmanager
def never_waiting_for_the_compiler() -> Iterator[None]:
    """For the window's thread, whose steps stay in Python while another thread compiles them."""
    token = _MAY_WAIT.set(False)
    try:
        yield
    finally:
        _MAY_WAIT.reset(token)


class _Account:
    """What a step has cost in Python so far."""

    def __init__(self, step: Callable[..., Any], formulas: Formulas) -> None:
        self.seconds, self.rounds, self._is_compiled = 0.0, 0, False
        self._step, self._formulas = step, formulas
        self._marks_made: int | None = None  # None until the store has been asked.
        self._seconds_before = 0.0  # In other starts.
        self._compiling: threading.Thread | None = None

    def is_worth_compiling(self, rounds: int, values: tuple[Any, ...]) -> bool:
        patience = _PATIENCE.get()
        if self._is_compiled:
            return patience != math.inf
        cost = self.seconds + self._seconds_for(rounds)
        pays = self._pays(cost, values) if patience is None else cost >= patience
        self._is_compiled = pays and has_compiler()
        return self._is_compiled

    def is_at_hand(self, rounds: int, values: tuple[Any, ...]) -> bool:
        """If not, it will be. Work that is longer than compiling had better wait for it."""
        if _MAY_WAIT.get() or self._seconds_for(rounds) > _BEFORE_COMPILING:
            return True
        is_ready = bool(self.compiled.is_ready_for(values))
        if not (is_ready or (self._compiling and self._compiling.is_alive())):
            self._compiling = threading.Thread(target=self._prepare, args=(values,), daemon=True)
            self._compiling.start()
        return is_ready

    def _prepare(self, values: tuple[Any, ...]) -> None:
        with suppress(Cancelled):  # The window has been closed.
            self.compiled.prepare(values)

    def _seconds_for(self, rounds: int) -> float:
        return rounds * (self.seconds / self.rounds if self.rounds else _FIRST_GUESS)

    def _pays(self, cost: float, values: tuple[Any, ...]) -> bool:
        if cost < (_BEFORE_LOADING_MORE if compiler.has_run_code() else _BEFORE_LOADING):
            return False
        if (marks := int(self.seconds / _TALLY_MARK)) != self._marks_made:
            from simulator.user_cache import tally  # Tiny work needs no store.

            if compiler.runs_kept_code() and self.compiled.is_ready_for(values):
                return True
            all_marks = tally(self._name, marks - (self._marks_made or 0))
            self._seconds_before = max(0, all_marks - marks) * _TALLY_MARK
            self._marks_made = marks
        patience = _BEFORE_COMPILING_MORE if compiler.is_loaded() else _BEFORE_COMPILING
        return self._seconds_before + cost >= patience

    @cached_property
    def _name(self) -> str:
        from simulator.kernel.jit.store.keys import fingerprint

        return fingerprint(self._step, self._formulas)

    @cached_property
    def compiled(self) -> Any:
        from simulator.kernel.jit.entries import step_loop  # LLVM is slow to import.

        return step_loop(self._name, self._step, self._formulas)


def compilable(over: str = "") -> Callable[[F], F]:
    """`over` names the argument that has an entry for each round of its loop, or counts them."""

    def decorate(step: F) -> F:
        account_for = cache(lambda formulas: _Account(step, formulas))
        counted = list(inspect.signature(step).parameters).index(over) if over else None

        @wraps(step)
        def run(*arguments: Any) -> Any:
            if not may_compile():
                return step(*arguments)
            given = next(at for at, each in enumerate(arguments) if not callable(each))
            formulas, values = arguments[:given], arguments[given:]
            account = account_for(formulas)
            count = 1 if counted is None else arguments[counted]
            rounds = len(count) if hasattr(count, "__len__") else int(count)
            if account.is_worth_compiling(rounds, values) and account.is_at_hand(rounds, values):
                return account.compiled(*values)
            in_python = rounding_as_compiled(step, formulas)
            started = time.perf_counter()  # Windows counts a thread's time in steps of 16 ms.
            result = in_python(*values)
            if rounds:
                account.seconds += time.perf_counter() - started
                account.rounds += rounds
            return result

        return cast(F, run)

    return decorate
