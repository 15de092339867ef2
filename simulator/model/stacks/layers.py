"""The kinds of layer in a stack: the shape that each gives, and the parameters that it has.

These only describe. The computing is in `kernel`: `stacking`, `convolution`, `pooling` and
`batch_normalisation`.
"""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, ClassVar, NamedTuple

from simulator.errors import UserError
from simulator.i18n import tr, tr_later
from simulator.model.arrays import Flags
from simulator.model.picture_shape import PictureShape
from simulator.model.stacks.local_links import check_local, local_links

# The word for each activation function, and the name that it has in a network of units.
FUNCTIONS = {
    "relu": "Act_ReLU",
    "leaky": "Act_LeakyReLU",
    "tanh": "Act_TanH",
    "logistic": "Act_Logistic",
    "linear": "Act_IdentityPlusBias",
    "softmax": "Act_TrueSoftmax",
}
FUNCTION_TITLES = {
    "relu": "ReLU",
    "leaky": tr_later("leaky ReLU"),
    "tanh": "tanh",
    "logistic": tr_later("logistic"),
    "linear": tr_later("linear"),
    "softmax": "softmax",
}


def flat(size: int) -> PictureShape:
    """Units that form no picture: each is a map of one pixel."""
    return PictureShape(size, 1, 1)


def is_flat(shape: PictureShape) -> bool:
    return shape.rows == shape.columns == 1


def shape_text(shape: PictureShape) -> str:
    return str(shape.size if is_flat(shape) else shape)


class Use(Enum):
    WEIGHT = auto()
    BIAS = auto()  # It learns, and no penalty pulls it towards zero.
    STATISTIC = auto()  # It is measured, and follows no gradient.


class Part(NamedTuple):
    """One of a layer's arrays of parameters."""

    name: str
    shape: tuple[int, ...]
    use: Use
    neutral: float = 0.0  # Its value before any weights are drawn.

    @property
    def size(self) -> int:
        return math.prod(self.shape)


class Layer:
    """`below` is always the shape of the maps that the layer is given."""

    title: ClassVar[str]
    activation: str  # A key of FUNCTIONS.

    def shape(self, below: PictureShape) -> PictureShape:
        """Of its own maps. It raises a UserError if it does not fit."""
        return below

    def parts(self, below: PictureShape) -> tuple[Part, ...]:
        return ()

    def weight_count(self, below: PictureShape) -> int:
        """Of all that it learns, with the biases."""
        count = sum(part.size for part in self.parts(below) if part.use is not Use.STATISTIC)
        return count if (absent := self.absent(below)) is None else count - int(absent.sum())

    def absent(self, below: PictureShape) -> Flags | None:
        """Which of its weights stand for links that it does not have, if any do. They stay 0."""
        return None

    def work(self, below: PictureShape) -> int:
        """Multiplications or comparisons, for one pattern."""
        return below.size

    def values_held(self, below: PictureShape) -> int:
        """For one pattern, until the backward pass is over."""
        return self.shape(below).size


def altered(layer: Any, **changes: object) -> Layer:
    """Every kind of layer is a dataclass, though their base is none."""
    changed: Layer = replace(layer, **changes)
    return changed


@dataclass(frozen=True)
class Dense(Layer):
    """Every unit hears all that is below. The units may form a picture, as an autoencoder's do."""

    title = tr_later("dense")
    units: PictureShape
    activation: str = "relu"
    window: int = 0  # With local links, the side of the square that is all that a unit hears.

    def shape(self, below: PictureShape) -> PictureShape:
        if self.window:
            check_local(self.units, below, self.window)
        return self.units

    def absent(self, below: PictureShape) -> Flags | None:
        return ~local_links(self.units, below, self.window) if self.window else None

    def parts(self, below: PictureShape) -> tuple[Part, ...]:
        count = self.units.size
        return Part("weights", (count, below.size), Use.WEIGHT), Part("biases", (count,), Use.BIAS)

    def work(self, below: PictureShape) -> int:
        return self.units.size * below.size


class Sliding(Layer):
    """A layer whose units each look at the maps below through a square window."""

    size: int  # The side of the window.
    stride: int  # From one window to the next.
    padding: int  # The width of a border that is added around the maps.

    def shape(self, below: PictureShape) -> PictureShape:
        if is_flat(below):
            raise UserError(
                tr("it needs a picture, such as 28x28, but gets a plain list of {count} values")
                .format(count=below.size)
            )  # fmt: skip
        if self.stride < 1 or not 0 <= self.padding < self.size:
            raise UserError(tr("the stride is at least 1, and the padding is less than the size"))
        rows, columns = (side + 2 * self.padding - self.size for side in below[1:])
        if min(rows, columns) < 0:
            message = tr(
                "its window of {size}x{size} is larger than the maps of {columns}x{rows} that it "
                "gets; make it smaller, add padding, or pool less before it"
            )
            raise UserError(message.format(size=self.size, columns=below.columns, rows=below.rows))
        return PictureShape(below.channels, rows // self.stride + 1, columns // self.stride + 1)

    def work(self, below: PictureShape) -> int:
        return self._seen(below)

    def values_held(self, below: PictureShape) -> int:
        return self._seen(below) + self.shape(below).size

    def _seen(self, below: PictureShape) -> int:
        """The values in all its windows together."""
        return Sliding.shape(self, below).size * self.size**2


@dataclass(frozen=True)
class Convolution(Sliding):
    title = tr_later("convolution")
    filters: int
    size: int
    stride: int = 1
    padding: int = 0
    activation: str = "relu"

    def shape(self, below: PictureShape) -> PictureShape:
        return super().shape(below)._replace(channels=self.filters)

    def parts(self, below: PictureShape) -> tuple[Part, ...]:
        return (
            Part("weights", (self.filters, below.channels, self.size, self.size), Use.WEIGHT),
            Part("biases", (self.filters,), Use.BIAS),
        )

    def work(self, below: PictureShape) -> int:
        return self.filters * self._seen(below)


@dataclass(frozen=True)
class Pooling(Sliding):
    size: int
    stride: int
    padding: int = 0
    activation: str = "linear"


class MaxPooling(Pooling):
    title = tr_later("max pooling")


class MeanPooling(Pooling):
    title = tr_later("mean pooling")


@dataclass(frozen=True)
class Dropout(Layer):
    title = tr_later("dropout")
    share: float  # Of the units below, which are silenced.
    activation: str = "linear"

    def shape(self, below: PictureShape) -> PictureShape:
        if not 0 <= self.share < 1:
            raise UserError(tr("the share that is dropped is from 0 to less than 1, as in drop0.5"))
        return below


@dataclass(frozen=True)
class BatchNormalisation(Layer):
    """Each map is normalised as a whole. After a dense layer, that is each unit."""

    title = tr_later("batch normalisation")
    activation: str = "relu"

    def parts(self, below: PictureShape) -> tuple[Part, ...]:
        each_map = (below.channels,)
        return (
            Part("scales", each_map, Use.BIAS, 1.0),
            Part("shifts", each_map, Use.BIAS),
            Part("means", each_map, Use.STATISTIC),
            Part("variances", each_map, Use.STATISTIC, 1.0),
        )
