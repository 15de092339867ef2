"""Pictures that have been read and brought to one shape, and are not yet patterns."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from simulator.analysis.data.pictures.progress import tell_progress
from simulator.analysis.data.recipes import PictureChoices
from simulator.analysis.data.splitting import Part
from simulator.model.arrays import Indices
from simulator.model.coding import Coding
from simulator.model.picture_shape import PictureShape, Pixels

LONGEST_KEPT, USUAL_SIDE = 64, 32  # A larger picture is scaled down, to this on its longer side.
_STAND_INS = {  # Which part serves where the wanted one is absent.
    Part.TRAINING: (Part.TRAINING, Part.VALIDATION, Part.TEST, Part.UNLABELLED),
    Part.VALIDATION: (Part.VALIDATION, Part.TEST, Part.TRAINING, Part.UNLABELLED),
    Part.TEST: (Part.TEST, Part.VALIDATION, Part.UNLABELLED, Part.TRAINING),
    Part.UNLABELLED: (Part.UNLABELLED, Part.TEST, Part.VALIDATION, Part.TRAINING),
}


class Pictures(NamedTuple):
    pixels: Pixels  # A flat row for each picture.
    labels: Sequence[str]  # Each one's class, or none at all.
    names: Sequence[str] = ()


class PictureCollection(NamedTuple):
    shape: PictureShape
    parts: dict[Part, Pictures]  # The one to train on comes first.
    notices: list[str]
    class_order: tuple[str, ...] = ()  # Where that is not the natural order of their names.

    @property
    def first(self) -> Pictures:
        return next(iter(self.parts.values()))


@dataclass(frozen=True)
class Request:
    """Which pictures are wanted, and in what shape."""

    choices: PictureChoices = field(default_factory=PictureChoices)
    like: Coding | None = None  # Of the network that they are for.
    only: Part | None = None
    # It is told the share that is done, and may raise an exception to stop the reading.
    progress: Callable[[float], object] = tell_progress

    @property
    def known_classes(self) -> tuple[str, ...]:
        fields = self.like.output_fields if self.like else ()
        return fields[0].column.categories if fields else ()

    @property
    def colour(self) -> bool | None:
        if self.like and self.like.picture:
            return self.like.picture.channels > 1
        return self.choices.colour

    def parts_among(self, present: Collection[Part]) -> list[Part]:
        found = [part for part in _STAND_INS[self.only or Part.TRAINING] if part in present]
        return found[:1] if self.only else found

    def size_for(self, width: int, height: int) -> tuple[int, int]:
        """Given the pictures' own usual size."""
        if self.like and self.like.picture:
            return self.like.picture.columns, self.like.picture.rows
        chosen, longer = self.choices.size, max(width, height)
        if len(chosen) == 2:
            return chosen[0], chosen[1]
        side = chosen[0] if chosen else longer if longer <= LONGEST_KEPT else USUAL_SIDE
        return max(1, round(width * side / longer)), max(1, round(height * side / longer))


def taking_turns(labels: Sequence[str] | Pixels) -> Indices:
    """An order in which the classes alternate, so that any first few are a fair sample."""
    _, firsts, classes, sizes = np.unique(
        labels, return_index=True, return_inverse=True, return_counts=True
    )
    ranks = np.empty(len(classes))
    ranks[np.argsort(classes, kind="stable")] = np.concatenate([np.arange(n) / n for n in sizes])
    return np.lexsort((firsts[classes], ranks))
