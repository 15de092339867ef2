"""Undo and redo, by keeping whole earlier values. They share whatever did not change."""

import copy
from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, Self, TypeVar

T = TypeVar("T")

MOST_STEPS = 500
MOST_BYTES = 1_000_000_000


class Step(NamedTuple, Generic[T]):
    label: str
    value: T


class UndoStack(Generic[T]):
    def __init__(self, memory_of: Callable[[T], Iterable[tuple[object, int]]]) -> None:
        self.undoable: list[Step[T]] = []
        self.redoable: list[Step[T]] = []
        self._memory_of = memory_of
        self._gesture: object = None

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.undoable, twin.redoable = list(self.undoable), list(self.redoable)
        return twin

    def record(self, label: str, before: Callable[[], T], gesture: object = None) -> None:
        """Note the value before a change. Changes in a row with the same gesture undo as one."""
        self.redoable.clear()
        if gesture is None or gesture != self._gesture:
            self.undoable.append(Step(label, before()))
            self._drop_oldest()
        self._gesture = gesture

    def undo(self, present: T) -> T:
        return self._move(self.undoable, self.redoable, present)

    def redo(self, present: T) -> T:
        return self._move(self.redoable, self.undoable, present)

    def _move(self, source: list[Step[T]], destination: list[Step[T]], present: T) -> T:
        step = source.pop()
        destination.append(Step(step.label, present))
        self._gesture = None
        return step.value

    def _drop_oldest(self) -> None:
        del self.undoable[:-MOST_STEPS]
        counted: set[int] = set()
        total = 0
        for kept, step in enumerate(reversed(self.undoable)):
            for thing, size in self._memory_of(step.value):
                total += 0 if id(thing) in counted else size
                counted.add(id(thing))
            if total > MOST_BYTES and kept:
                del self.undoable[:-kept]
                return
