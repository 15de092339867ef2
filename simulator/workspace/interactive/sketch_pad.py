"""What is drawn on the pad, and what the network makes of it."""

from dataclasses import replace

import numpy as np

from simulator.analysis.data.pictures import sketch
from simulator.analysis.data.pictures.sketch import Hand, Stroke
from simulator.analysis.metrics.classes import class_names, class_threshold, targets_for
from simulator.analysis.views.labels import answer_names
from simulator.i18n import tr
from simulator.model.arrays import Floats
from simulator.model.editing import pattern_editing as edits
from simulator.model.patterns import PatternSet
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.editing import Editing
from simulator.workspace.parts.view import View
from simulator.workspace.state import OpenSet, SetRole, Source

_ERASER = 0.05  # Its reach, as a share of the pad.


class SketchPad:
    def __init__(self, documents: Documents, view: View, editing: Editing) -> None:
        self._documents, self._view, self._editing = documents, view, editing
        self.strokes: list[Stroke] = []
        self.hand: Hand | None = None  # None unless the network takes pictures.
        self.inputs: Floats | None = None
        self.names: list[str] = []  # Of the classes.
        self._sample: PatternSet | None = None
        self._made_for: tuple[object, ...] = (None,) * 3
        self._kept_in: Source | None = None

    def follow(self) -> None:
        """Take up another network, or other training pictures."""
        state, network = self._documents.state, self._documents.network
        sample, coding = (
            state.training_patterns or self._view.answers.patterns,
            network.learnt_coding,
        )
        given = sample, network.units, coding
        if all(new is old for new, old in zip(given, self._made_for, strict=True)):
            return
        fits = sample and sample.picture and sample.input_count == len(network.inputs)
        self._made_for, self._sample, before = given, sample if fits else None, self.hand
        self.hand = None
        if self._sample and self._sample.picture:
            self.hand = sketch.hand_of(self._sample.inputs, self._sample.picture)
        elif coding and coding.picture:
            self.hand = sketch.usual_hand(coding.picture, coding.background)
        self.names = answer_names(network, self._sample)
        if self._sample and self._sample.output_count == len(network.outputs) and not self.names:
            is_picture = self._sample.output_count == self._sample.input_count
            has_classes = not is_picture and class_threshold(self._sample) is not None
            self.names = class_names(self._sample, network) if has_classes else []
        if not (before and self.hand and before.shape == self.hand.shape):
            self.strokes = []
        self._render()

    def start_stroke(self, down: float, across: float) -> None:
        self.strokes.append(np.array([[down, across]]).clip(0, 1))
        self._present()

    def extend_stroke(self, down: float, across: float) -> None:
        if self.strokes:
            self.strokes[-1] = np.vstack([self.strokes[-1], np.clip([down, across], 0, 1)])
            self._present()

    def erase_at(self, down: float, across: float) -> None:
        """Whole strokes go."""
        place = np.array([[down, across]])
        self.strokes = [s for s in self.strokes if sketch.distance_to(s, place)[0] > _ERASER]
        self._present()

    def take_back(self) -> None:
        del self.strokes[-1:]
        self._present()

    def clear(self) -> None:
        self.strokes = []
        self._present()

    def _render(self) -> None:
        drawn = self.hand and self.strokes
        self.inputs = sketch.as_picture(self.strokes, self.hand) if self.hand and drawn else None

    def _present(self) -> None:
        """The other panels then show the drawing's way through the network."""
        self._render()
        self._view.show_drawing(self.inputs)

    @property
    def picture(self) -> Floats:
        """The inputs, or the bare paper while nothing is drawn."""
        assert self.hand
        return sketch.as_picture([], self.hand) if self.inputs is None else self.inputs

    def outputs(self) -> Floats | None:
        answers = self._view.answers
        if self.inputs is None or len(self.inputs) != len(answers.network.inputs):
            return None
        signals = answers.signals_for(self.inputs[None])
        if not (signals and answers.layout):
            return None
        return np.nan_to_num(signals.output[answers.layout.outputs])

    def shares(self) -> Floats | None:
        """From 0 to 1 for each class. A single output stands for two."""
        if (outputs := self.outputs()) is None or not len(outputs) or not self.names:
            return None
        off, on = self._sample.target_levels if self._sample else (0.0, 1.0)
        shares = ((outputs - off) / (on - off)).clip(0, 1)
        shares = np.append(1 - shares, shares) if len(shares) == 1 else shares
        return shares if len(shares) == len(self.names) else None

    @property
    def can_keep(self) -> bool:
        has_targets = self._sample and self._sample.output_count
        is_drawn = self.inputs is not None
        return bool(has_targets and self.names and is_drawn and not self._documents.locks.data)

    def keep(self, chosen: int) -> None:
        """As a pattern of that class, in a set of drawings. The data stay as they are."""
        assert self._sample and self.inputs is not None
        sets, row = (
            list(self._documents.state.sets),
            np.append(self.inputs, targets_for(self._sample, chosen)),
        )
        own = (
            at
            for at, each in enumerate(sets)
            if each.source is self._kept_in
            and each.patterns.column_names == self._sample.column_names
        )
        if (at := next(own, len(sets))) == len(sets):
            self._kept_in = Source(f"{tr('drawings')}.pat")
            sets.append(OpenSet(edits.take_rows(self._sample, []), self._kept_in, SetRole.SPARE))
        patterns = edits.set_cells(sets[at].patterns, len(sets[at].patterns), 0, row[None])
        sets[at] = replace(sets[at], patterns=patterns)
        self.clear()
        self._editing.change_sets(tr("Add drawing"), tuple(sets), at)
        self._view.show(len(patterns) - 1)
