"""The attempt to fool the open network with the presented picture. It changes no document."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from simulator.analysis.views.labels import distinct_labels
from simulator.analysis.views.pictures.fooling import Accuracies, Change, Fooler, checked_size
from simulator.analysis.views.stacks.answer import Answer, answer_of
from simulator.errors import UserError
from simulator.i18n import readable, tr
from simulator.model.arrays import Floats
from simulator.model.picture_shape import PictureShape
from simulator.workspace.interactive.answers import Answers
from simulator.workspace.parts.view import View
from simulator.workspace.stacks.probing import Probing


class Seen(NamedTuple):
    picture: Floats  # From 0 for black to 1 for white.
    answer: Answer  # Its values go from 0 to 1.


class Trial(NamedTuple):
    shape: PictureShape
    change: Change
    original: Seen
    aimed: Seen
    noisy: Seen

    def leading_classes(self, count: int) -> list[int]:
        """The right one, the wanted one and the strongest, in their own order."""
        answers = [each.answer for each in (self.original, self.aimed, self.noisy)]
        strongest = np.argsort(-np.max([each.values for each in answers], axis=0), kind="stable")
        needed = answers[0].right, self.change.wanted, *(each.winner for each in answers)
        first = [at for at in dict.fromkeys(needed) if at is not None]
        return sorted(list(dict.fromkeys([*first, *strongest.tolist()]))[: max(count, len(first))])


@lru_cache(maxsize=1)
def fooler_of(answers: Answers) -> Fooler:
    """Raises UserError, with the reason, if there is nothing to fool."""
    if not (answers.available and answers.patterns):
        raise UserError(tr("This needs a feed-forward network, and pictures with classes."))
    return Fooler(answers.network, answers.patterns, answers.layout)


def accuracies_at(answers: Answers, size: float) -> Accuracies:
    return fooler_of(answers).accuracies([size])


class Fooling:
    def __init__(self, view: View) -> None:
        self.view, self.probing = view, Probing(view)

    @property
    def change(self) -> Change:
        """A class that another network had counts as any."""
        change = self.view.change
        is_gone = change.wanted is not None and change.wanted >= len(self.probing.names)
        return change._replace(wanted=None) if is_gone else change

    def choices(self) -> dict[int | None, str]:
        names = distinct_labels(tuple(map(readable, self.probing.names)), 24)
        titles: dict[int | None, str] = {None: tr("Any wrong class")}
        titles.update(enumerate(names))
        return titles

    def set_size(self, size: float) -> None:
        self.view.show_change(self.change._replace(size=checked_size(size)))

    def set_wanted(self, wanted: int | None) -> None:
        self.view.show_change(self.change._replace(wanted=wanted))

    def trial(self) -> Trial:
        """A drawing has no class, so the network's first answer to it counts as right."""
        view, change, inputs = self.view, self.change, self.probing.inputs[None]
        fooler, row = fooler_of(view.answers), view.pattern
        right = fooler.answers(inputs) if view.by_hand else fooler.classes(slice(row, row + 1))
        changed = fooler.aimed(inputs, right, change), fooler.noisy(inputs, row, change.size)
        pictures, (off, on) = np.vstack([inputs, *changed]), fooler.patterns.target_levels
        seen = []
        for picture, outputs in zip(pictures, fooler.outputs(pictures), strict=True):
            names, values, _ = answer_of(fooler.network, self.probing.names, outputs)
            answer = Answer(names, (values - off) / (on - off), int(right[0]))
            seen.append(Seen((picture - fooler.black) / (fooler.white - fooler.black), answer))
        return Trial(fooler.shape, change, *seen)
