"""The bundled examples, each with settings that learn it."""

from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from simulator.i18n import later
from simulator.kernel.graph.parameters import Settings


class Example(NamedTuple):
    key: str  # The name of its .net and .pat files.
    title: str
    question: str  # What to watch for.
    epochs: int
    seed: int  # The one that drew the weights in its file.
    settings: Settings  # Where they differ from the defaults of the file's rule.

    @property
    def network_path(self) -> Path:
        return Path(str(files("simulator.networks") / f"{self.key}.net"))

    @property
    def patterns_path(self) -> Path:
        return Path(str(files("simulator.patterns") / f"{self.key}.pat"))


EXAMPLES = (
    Example(
        "encoder",
        later("Encoder 8-3-8"),
        later("Eight patterns must pass through three units. Will it invent a binary code?"),
        750,
        1,
        {"rate": 2.0},
    ),
    Example(
        "encoder4",
        later("Encoder 4-2-4"),
        later("Four patterns must pass through two units. Watch them spread to the corners."),
        500,
        1,
        {"rate": 2.0},
    ),
    Example(
        "xor",
        later("XOR"),
        later("No single line separates these four patterns, so it takes hidden units."),
        1000,
        1,
        {"rate": 2.0},
    ),
    Example(
        "parity",
        later("Parity of 3 bits"),
        later("Is the number of ones odd? Flipping any one input flips the answer."),
        300,
        6,
        {},
    ),
    Example(
        "letters",
        later("Letters 5×7"),
        later("It learns to name 26 letters. See what each hidden unit looks for, under Weights."),
        300,
        1,
        {},
    ),
    Example(
        "spirals",
        later("Two spirals"),
        later("Which of two intertwined arms is a point on? A classic hard problem."),
        1000,
        1,
        {},
    ),
    Example(
        "iris",
        later("Iris flowers"),
        later("Three species from four measurements (data of Anderson and Fisher, 1936)."),
        300,
        1,
        {},
    ),
    Example(
        "rbf",
        later("RBF: two moons"),
        later("Each hidden unit is a bump. Watch the centres find the clusters."),
        12,
        1,
        {},
    ),
    Example(
        "dda",
        later("Growing RBF: two spirals"),
        later("It starts with no hidden units. Step by pattern to see bumps appear and shrink."),
        4,
        1,
        {},
    ),
    Example(
        "kohonen",
        later("Kohonen map"),
        later("With no targets to follow, a grid unfolds over three clouds of points."),
        30,
        1,
        {},
    ),
    Example(
        "lvq",
        later("LVQ: three clouds"),
        later("The nearest prototype names the class. Watch the borders move."),
        40,
        1,
        {},
    ),
    Example(
        "dlvq",
        later("Growing LVQ: sectors"),
        later("Each class lies in two directions, so one prototype each cannot be enough."),
        8,
        1,
        {},
    ),
    Example(
        "art1",
        later("ART1: letters"),
        later("It sorts the letters into categories by itself. The vigilance decides how many."),
        3,
        1,
        {},
    ),
    Example(
        "art2",
        later("ART2: peaks"),
        later("Four shapes, each at many heights. Only the shape decides the category."),
        3,
        1,
        {},
    ),
    Example(
        "hopfield",
        later("Hopfield: four letters"),
        later("One epoch stores them. Then spoil a letter under Recall, and watch it come back."),
        2,
        1,
        {},
    ),
    Example(
        "jordan",
        later("Jordan: a wave"),
        later("One value cannot tell whether the wave is rising. The contexts remember."),
        300,
        1,
        {},
    ),
)


def example_named(key: str) -> Example:
    return next(example for example in EXAMPLES if example.key == key)
