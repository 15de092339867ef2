"""Mathematics in lessons, written in LaTeX and drawn by ziamath."""

import re
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from simulator.errors import UserError, quoted
from simulator.i18n import tr

_INLINE = re.compile(r"\\\((.+?)\\\)")
_LONGEST = 300
_DEEPEST = 6  # ziamath's time doubles with each level.
_BRACKETS = re.compile(r"(\{|\\left\b|\\begin\b)|\}|\\right\b|\\end\b")


class Drawn(NamedTuple):
    svg: str
    width: float
    height: float


def words_and_formulas(text: str) -> list[str]:
    r"""They alternate, and words come first. A formula stands between \( and \)."""
    return _INLINE.split(text)


def checked_formula(latex: str) -> str:
    depths = accumulate(1 if found[1] else -1 for found in _BRACKETS.finditer(latex))
    if len(latex) > _LONGEST or max(depths, default=0) > _DEEPEST:
        message = tr("a formula has at most {letters} letters and {levels} levels of brackets")
        raise UserError(message.format(letters=_LONGEST, levels=_DEEPEST))
    try:
        drawn(latex, 20, "black")
    except Exception as error:  # Its parsers raise a dozen unrelated kinds.
        message = tr("{formula} is not a formula in LaTeX")
        raise UserError(message.format(formula=quoted(latex))) from error
    return latex


@lru_cache(maxsize=256)
def drawn(latex: str, pixels: float, colour: str) -> Drawn:
    import ziamath  # Most lessons have no formula.

    ziamath.config.svg2 = False  # Qt reads only plain paths.
    formula = ziamath.Latex(latex, size=pixels, color=colour)
    box = formula.svgxml().attrib
    return Drawn(formula.svg(), float(box["width"]), float(box["height"]))
