"""The open autoencoder's plane of codes, and the commands that move about in it."""

from typing import NamedTuple

import numpy as np

from simulator.analysis.views.pictures.autoencoder import Autoencoder
from simulator.analysis.views.pictures.code_plane import Frame, Wandering, between, classes_in
from simulator.errors import UserError
from simulator.i18n import tr
from simulator.model.arrays import Floats, Indices
from simulator.model.picture_shape import PictureShape
from simulator.workspace.interactive.answers import Answers
from simulator.workspace.parts.view import View
from simulator.workspace.stacks.probing import Probing

_MOST_POINTS, _MOST_WORK = 800, 1e8  # The work is multiplications per frame.
_LARGEST_CODE = 1e30


class CodePlane(NamedTuple):
    rows: Indices  # The patterns that are shown.
    codes: Floats
    names: list[str]
    classes: Indices
    frame: Frame


def rebuilt_shape(view: View) -> PictureShape:
    """Of the pictures that the open network gives back. Raises UserError if it does not."""
    answers, shape = view.answers, Probing(view).picture_shape
    if not (answers.available and shape and len(answers.network.outputs) == shape.size):
        raise UserError(
            tr(
                "This is for an autoencoder of pictures. Open some pictures, and choose the kind "
                "Autoencoder under File > New network."
            )
        )
    return shape


class Wanderer:
    def __init__(self, view: View) -> None:
        self.view = view
        self._halves: Autoencoder | None = None
        self._found: tuple[Answers, CodePlane] | None = None

    def plane(self) -> CodePlane:
        """Raises UserError, with the reason, if the open network has none."""
        answers = self.view.answers
        if self._found and self._found[0] is answers:
            return self._found[1]
        rebuilt_shape(self.view)
        assert answers.layout and answers.patterns
        if not self._halves or self._halves.layout is not answers.layout:
            self._halves = Autoencoder(answers.network, answers.layout)
        if self._halves.code_size != 2:
            message = tr("A plane needs a code of 2 units, but the narrowest layer has {count}.")
            raise UserError(message.format(count=self._halves.code_size))
        most = int(np.clip(_MOST_WORK / answers.layout.pattern_work, 100, _MOST_POINTS))
        count = len(answers.patterns)
        # Classes may take turns in the set, so even steps could meet only some of them.
        rows = np.sort(np.random.default_rng(0).permutation(count)[:most])
        codes = self._encode(answers.patterns.inputs[rows])
        found = CodePlane(rows, codes, *classes_in(answers.patterns, rows), Frame.around(codes))
        self._found = answers, found
        return found

    def _encode(self, inputs: Floats) -> Floats:
        assert self._halves
        codes = self._halves.encode(self.view.answers.vector, inputs)
        return np.nan_to_num(codes).clip(-_LARGEST_CODE, _LARGEST_CODE)

    def decode(self, codes: Floats) -> Floats:
        assert self._halves
        return self._halves.decode(self.view.answers.vector, codes)

    def way(self, shares: Floats) -> Floats | None:
        """The codes at these shares of the way between the two chosen patterns, if any."""
        ends, patterns = self.view.wandering.ends, self.view.answers.patterns
        if not (ends and patterns and max(ends) < len(patterns)):
            return None
        start, end = self._encode(patterns.inputs[list(ends)])
        return between(start, end, shares)

    @property
    def original(self) -> Floats | None:
        """The presented picture, while the user stands on its code."""
        return Probing(self.view).inputs if self.view.wandering == Wandering() else None

    def code(self) -> Floats:
        """Where the user stands."""
        frame, (place, _, share) = self.plane().frame, self.view.wandering
        if place:
            return frame.codes_at(np.array(place))
        way = self.way(np.array([share]))
        code: Floats = (self._encode(Probing(self.view).inputs[None]) if way is None else way)[0]
        return code

    @property
    def distance(self) -> float:
        """From the presented pattern's code, as a share of the frame's side."""
        frame, own = self.plane().frame, self._encode(Probing(self.view).inputs[None])[0]
        return float(np.linalg.norm(frame.shares_of(self.code()) - frame.shares_of(own)))

    def go_to(self, across: float, up: float) -> None:
        self.view.show_wandering(Wandering((min(max(across, 0), 1), min(max(up, 0), 1))))

    def glide(self, start: int, end: int, share: float) -> None:
        self.view.show_wandering(Wandering(None, (start, end), share))

    def go_along(self, share: float) -> None:
        if ends := self.view.wandering.ends:
            self.glide(*ends, share)
