"""An import of pictures whose choices are still being made."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from simulator.analysis.data.pictures.collection import PictureCollection, Request
from simulator.analysis.data.pictures.reading import class_names_of, read_pictures, split_pictures
from simulator.analysis.data.recipes import PictureChoices
from simulator.analysis.data.splitting import Part
from simulator.formats.files import is_idx_name
from simulator.i18n import tr, trn
from simulator.model.arrays import Floats
from simulator.model.coding import category_key
from simulator.workspace.coursework import data_sets
from simulator.workspace.coursework.fitting import USUAL_RECIPE, described
from simulator.workspace.coursework.roles import hinted_role
from simulator.workspace.document_files import Loaded
from simulator.workspace.state import SetRole, State


class Reading(NamedTuple):
    found: PictureCollection
    role: SetRole | None  # In the open work. None if the pictures start new work.


class ClassSample(NamedTuple):
    name: str
    size: int
    inputs: Floats  # Its first few pictures.


class PictureImport:
    """The pictures start a new piece of work, or else they are more data for the open one."""

    def __init__(self, paths: Sequence[Path], work: State) -> None:
        self.paths, self._work, self.recipe = list(paths), work, USUAL_RECIPE
        are_siblings = len(paths) > 1 and not is_idx_name(paths[0].name)
        self.path = paths[0].absolute().parent if are_siblings else paths[0]
        coding = work.expecting.learnt_coding
        self.offered = coding if coding and coding.picture else None

    def read(
        self, choices: PictureChoices, is_like: bool | None, progress: Callable[[float], object]
    ) -> Reading:
        """It changes nothing, so another thread may call it. `is_like` is guessed if None."""
        own = None
        if not (is_like and self.offered):
            own = read_pictures(self.paths, Request(choices, progress=progress))
            if is_like is False or not self._belongs_to_open_work(own):
                return Reading(own, None)
        role = hinted_role(self.path.name)
        role = SetRole.TEST if role in (None, SetRole.TRAINING) else role
        assert self.offered and role
        if own and own.first.labels and own.shape == self.offered.picture:
            found = own
        else:
            request = Request(choices, self.offered, Part[role.name], progress)
            found = read_pictures(self.paths, request)
        return Reading(found, role if found.first.labels else SetRole.UNLABELLED)

    def _belongs_to_open_work(self, found: PictureCollection) -> bool:
        """Only if that is clear, for the next assignment's digits have the same classes."""
        hint, labels = hinted_role(self.path.name), found.first.labels
        if not self.offered or len(found.parts) > 1 or hint is SetRole.TRAINING:
            return False
        if hint or not labels:
            return True
        known = set(map(category_key, Request(like=self.offered).known_classes))
        if self._work.source.is_example or not set(map(category_key, set(labels))) <= known:
            return False
        training = self._work.training_patterns
        return not training or len(labels) < len(training) / 2

    def samples(self, reading: Reading, most: int) -> list[ClassSample]:
        pictures = reading.found.first
        labels = np.array(pictures.labels or [""] * len(pictures.pixels))
        sizes = Counter(labels.tolist())
        return [
            ClassSample(
                name, sizes[name], pictures.pixels[np.flatnonzero(labels == name)[:most]] / 255
            )
            for name in class_names_of(reading.found, pictures) or [""]
            if sizes[name]
        ]

    def sizes(self, reading: Reading) -> dict[SetRole, int]:
        if reading.role:
            return {reading.role: len(reading.found.first.pixels)}
        parts = split_pictures(reading.found, self.recipe)
        return {SetRole[part.name]: len(each.pixels) for part, each in parts.items()}

    def summary(self, reading: Reading, sizes: dict[SetRole, int]) -> str:
        text = described(reading.found.shape)
        parts = [text[:1].upper() + text[1:]]
        if count := len(set(reading.found.first.labels)):
            parts.append(trn("{count} class", "{count} classes", count).format(count=count))
        for role, size in sizes.items():
            text = trn("{role}: {count} pattern", "{role}: {count} patterns", size)
            parts.append(text.format(role=tr(role.value), count=size))
        return " · ".join(parts)

    def loaded(self, reading: Reading) -> Loaded:
        if not reading.role:
            loaded = data_sets.picture_sets(self.path, reading.found, self.recipe)
            return loaded._replace(closes_sets=True)
        recipe = replace(self.recipe, like=self.offered, validation=0.0, test=0.0)
        loaded = data_sets.picture_sets(self.path, reading.found, recipe)
        return loaded._replace(sets=(replace(loaded.sets[0], role=reading.role),))
