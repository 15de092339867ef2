"""Numbers that remember how they were computed.

Running one of the kernel's formulas on terms gives the formula in symbols, the same with numbers,
and the result. So what the screen shows cannot drift from what the kernel does.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from simulator.i18n import decimal

_SUM, _PRODUCT, _POWER, _ATOM = range(4)  # How tightly an expression binds.


def figure(value: float) -> str:
    """Four significant digits, as HTML."""
    mantissa, _, exponent = decimal(value, "z.4g").partition("e")
    text = f"{mantissa}×10<sup>{int(exponent)}</sup>" if exponent else mantissa
    return text.replace("-", "−")


class Term:
    """`symbols` and `numbers` are HTML."""

    def __init__(self, value: float, symbols: str, numbers: str, binds: tuple[int, int]) -> None:
        self.value, self.symbols, self.numbers = np.float64(value), symbols, numbers
        self._binds = binds  # Of the symbols, and of the numbers.
        self._opposite: Term | None = None  # What it negates, so that two minus signs can cancel.

    @classmethod
    def named(cls, symbol: str, value: float) -> "Term":
        text = figure(value)
        return cls(
            value, symbol, text, (_ATOM, _SUM if value < 0 else _PRODUCT if "×" in text else _ATOM)
        )

    @classmethod
    def of(cls, value: Any) -> "Term":
        if isinstance(value, Term):
            return value
        constant = cls.named(figure(float(value)), float(value))
        constant._binds = (constant._binds[1],) * 2
        return constant

    def _text(self, side: int, least: int) -> str:
        text = (self.symbols, self.numbers)[side]
        return text if self._binds[side] >= least else f"({text})"

    def _joined(self, template: str, other: "Term", value: float, *binds: int) -> "Term":
        own, left, right = binds
        symbols, numbers = (
            template.format(self._text(s, left), other._text(s, right)) for s in (0, 1)
        )
        return Term(value, symbols, numbers, (own, own))

    def _wrapped(
        self, template: str, value: float, least: int = _SUM, binds: int = _ATOM
    ) -> "Term":
        return self._joined(template, self, value, binds, least, least)

    def __add__(self, other: Any) -> "Term":
        other = Term.of(other)
        if "0" in (self.symbols, other.symbols):
            return other if self.symbols == "0" else self
        return self._joined("{} + {}", other, self.value + other.value, _SUM, _SUM, _PRODUCT)

    def __sub__(self, other: Any) -> "Term":
        other = Term.of(other)
        if other.symbols == "0":
            return self
        if self.symbols == other.symbols == "1":
            return Term.of(0)
        if self.symbols == "0":
            return -other
        return self._joined("{} − {}", other, self.value - other.value, _SUM, _SUM, _PRODUCT)

    def __mul__(self, other: Any) -> "Term":
        other = Term.of(other)
        if "0" in (self.symbols, other.symbols):
            return Term.of(0)
        if self._opposite is not None and other._opposite is not None:
            return self._opposite * other._opposite
        if "1" in (self.symbols, other.symbols):
            return other if self.symbols == "1" else self
        return self._joined("{} · {}", other, self.value * other.value, *[_PRODUCT] * 3)

    def __truediv__(self, other: Any) -> "Term":
        other = Term.of(other)
        return self._joined("{} / {}", other, self.value / other.value, _PRODUCT, _PRODUCT, _POWER)

    def __pow__(self, other: Any) -> "Term":
        other = Term.of(other)
        return self._joined("{}<sup>{}</sup>", other, self.value**other.value, _POWER, _ATOM, _SUM)

    def __radd__(self, other: Any) -> "Term":
        return Term.of(other) + self

    def __rsub__(self, other: Any) -> "Term":
        return Term.of(other) - self

    def __rmul__(self, other: Any) -> "Term":
        return Term.of(other) * self

    def __rtruediv__(self, other: Any) -> "Term":
        return Term.of(other) / self

    def __rpow__(self, other: Any) -> "Term":
        return Term.of(other) ** self

    def __neg__(self) -> "Term":
        if self._opposite is not None:
            return self._opposite
        negated = self._wrapped("−{}", -self.value, _PRODUCT, _SUM)
        negated._opposite = self
        return negated

    def __abs__(self) -> "Term":
        return self._wrapped("|{}|", abs(self.value))

    # A comparison decides a branch, and only the branch that is taken gets shown.

    def __lt__(self, other: Any) -> Any:
        return self.value < Term.of(other).value

    def __le__(self, other: Any) -> Any:
        return self.value <= Term.of(other).value

    def __gt__(self, other: Any) -> Any:
        return self.value > Term.of(other).value

    def __ge__(self, other: Any) -> Any:
        return self.value >= Term.of(other).value

    def __eq__(self, other: object) -> Any:
        return self.value == Term.of(other).value

    def __array_function__(self, function: Any, types: Any, arguments: Any, options: Any) -> Any:
        if function is not np.where:
            return NotImplemented
        condition, if_true, if_false = arguments
        return Term.of(if_true if condition else if_false)

    def __array_ufunc__(self, function: np.ufunc, method: str, *arguments: Any) -> Any:
        first, *others = map(Term.of, arguments)
        if function.__name__ in _OPERATORS:
            return _OPERATORS[function.__name__](first, *others)
        if function is np.log and first.symbols == "1":
            return Term.of(0)
        template = _FUNCTIONS.get(function.__name__, function.__name__ + "({})")
        return first._wrapped(template, function(first.value))


_OPERATORS: dict[str, Callable[..., Term]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "power": operator.pow,
    "negative": operator.neg,
    "positive": lambda term: term,
}
_FUNCTIONS = {"exp": "e<sup>{}</sup>", "log": "ln({})", "sqrt": "√({})"}
