"""The cue that a memory is asked with: a copy of the presented pattern, to be spoilt freely."""

from dataclasses import replace

import numpy as np

from simulator.i18n import tr, tr_later
from simulator.model.arrays import Floats, Indices
from simulator.model.patterns import levels
from simulator.workspace.parts.editing import Editing
from simulator.workspace.parts.view import View

WAYS = {
    "Hopfield_Asynchronous": tr_later("One unit at a time"),
    "Hopfield_Synchronous": tr_later("All units at once"),
}
_NOISE_SHARE = 0.1


def choose_way(editing: Editing, name: str) -> None:
    editing.edit_network(tr("How units update"), lambda net: replace(net, update_function=name))


class RecallInput:
    def __init__(self, view: View) -> None:
        self.view = view
        self.values: Floats | None = None
        self._of: tuple[object, int] = (None, 0)
        self._random = np.random.default_rng(1)

    def current(self) -> Floats | None:
        """It starts afresh when another pattern is presented. None unless the net is a memory."""
        answers, row = self.view.answers, self.view.pattern
        layout, patterns = answers.layout, answers.patterns
        if not (answers.available and layout and layout.update.view == "recall" and patterns):
            self.values, self._of = None, (None, 0)
        elif self._of[0] is not patterns or self._of[1] != row:
            self.values, self._of = patterns.inputs[row], (patterns, row)
        return self.values

    def flip(self, inputs: Indices) -> None:
        values, patterns = self.current(), self.view.answers.patterns
        if values is not None and patterns:
            self.values = values.copy()
            self.values[inputs] = sum(levels(patterns.inputs)) - values[inputs]

    def add_noise(self) -> None:
        if (values := self.current()) is not None:
            count = max(1, round(_NOISE_SHARE * len(values)))
            self.flip(self._random.choice(len(values), count, replace=False))
