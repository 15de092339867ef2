"""A `cached_property` that never waits for another thread.

Python 3.11's has one lock for all instances of a class. While one thread scored a large set, the
window could not ask for the scores of a small one. This can go when 3.12 is the oldest Python.
"""

import functools
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, TypeVar

T = TypeVar("T")


class cached_property(functools.cached_property[T]):  # noqa: TID251
    def __init__(self, function: Callable[[Any], T]) -> None:
        super().__init__(function)
        self.lock = nullcontext()
