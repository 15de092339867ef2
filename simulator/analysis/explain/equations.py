"""Lines of arithmetic, and how they are set as HTML."""

import html
import re
from collections.abc import Sequence
from functools import reduce
from operator import add
from typing import NamedTuple

import numpy as np

from simulator.analysis.explain.terms import Term, figure
from simulator.i18n import localised, tr

MOST_SUMMANDS = 10
ROW_LETTERS = 48  # In narrower rows, a result also gets one to itself.


class Equation(NamedTuple):
    name: str
    formula: str
    numbers: str
    result: float

    @classmethod
    def of(cls, name: str, term: Term) -> "Equation":
        return cls(name, term.symbols, term.numbers, float(term.value))


Line = Equation | str  # A remark is plain text.


def symbol(letter: str, index: str = "") -> str:
    return f"<i>{letter}</i><sub>{index}</sub>" if index else f"<i>{letter}</i>"


def summed(name: str, formula: str, products: Sequence[Term], result: float) -> Equation:
    """A long sum shows its largest summands, and the rest as one."""
    if len(products) > MOST_SUMMANDS:
        order = np.argsort([-abs(product.value) for product in products], kind="stable")
        kept = [products[at] for at in sorted(order[: MOST_SUMMANDS - 1])]
        rest = Term.of(result - sum(product.value for product in kept))
        others = html.escape(tr("{count} more").format(count=len(products) - len(kept)))
        numbers = f"{reduce(add, [*kept, rest]).numbers} <small>({others})</small>"
        return Equation(name, formula, numbers, result)
    total = reduce(add, products, Term.of(0))
    return Equation(name, total.symbols if len(products) <= 3 else formula, total.numbers, result)


def filled(name: str, formula: str, values: dict[str, Term], result: float) -> Equation:
    """A declared formula, such as `1 / (1 + e^−(net + bias))`, in symbols and in numbers."""
    if localised(".") == ",":
        formula = re.sub(r"(?<=\d)\.(?=\d)", ",", formula.replace(", ", "; "))
    text = re.sub(r"\^(−?\((?:[^()]|\([^()]*\))*\))", r"<sup>\1</sup>", html.escape(formula))
    word = re.compile(rf"(?<![\w&<])({'|'.join(values)})(?![\w>;])")
    return Equation(
        name,
        word.sub(lambda found: values[found[0]].symbols, text),
        word.sub(lambda found: _operand(values[found[0]]), text),
        result,
    )


def _operand(term: Term) -> str:
    return f"({term.numbers})" if term.value < 0 else term.numbers


def typeset(lines: Sequence[Line], row_letters: int = ROW_LETTERS) -> str:
    """A table with the equals signs under one another, which Qt and browsers both can show."""
    rows = []
    for line in lines:
        if isinstance(line, str):
            rows.append(f'<tr><td colspan="3" class="remark">{html.escape(line)}</td></tr>')
            continue
        result = figure(line.result)
        steps = [
            step for step in dict.fromkeys([line.formula, line.numbers]) if step not in ("", result)
        ]
        if len(re.sub("<[^>]*>", "", "".join(steps))) < row_letters:  # Short ones share a row.
            steps = [" = ".join([*steps, f"<b>{result}</b>"])]
        elif row_letters < ROW_LETTERS:
            steps.append(f"<b>{result}</b>")
        else:
            steps[-1] += f" = <b>{result}</b>"
        for at, step in enumerate(steps):
            name = "" if at else line.name
            rows.append(
                f'<tr><td align="right" class="name">{name}</td><td>=</td><td>{step}</td></tr>'
            )
    table = f'<table cellspacing="0" cellpadding="2">{"".join(rows)}</table>'
    return re.sub(r"(e?)<sup>(.*?)</sup>", _with_flat_indices, table)


def _with_flat_indices(exponent: re.Match[str]) -> str:
    """Qt would set an index inside an exponent on the base line."""
    lowered = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
    flat = re.sub(r"<sub>(\d+)</sub>", lambda index: index[1].translate(lowered), exponent[0])
    return f"exp({exponent[2]})" if exponent[1] and "<sub>" in flat else flat
