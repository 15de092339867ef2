"""A column of cells as a sequence of texts, with questions that are put to all of them at once."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple, Self, overload

import numpy as np
from numpy.typing import NDArray

from simulator.model.arrays import Flags, Indices
from simulator.model.cells.store import BLOCK, END, MARGIN, Bytes, Store, packed
from simulator.properties import cached_property

_FEW = 200  # Cells, which Python tells apart sooner than NumPy.
_SHORT = 32  # Bytes of a cell, beyond which Python does so too.
_WITHIN = np.tri(MARGIN, dtype=bool)  # By its length, the bytes of a cell and its end.
_LOW_BYTES = np.array([256**count - 1 for count in range(9)], dtype=np.uint64)


class Distinct(NamedTuple):
    words: list[str]  # In the order in which they first come.
    indices: Indices  # Each cell's word.

    def counts(self, among: Flags | slice = slice(None)) -> Indices:
        return np.bincount(self.indices[among], minlength=len(self.words))


class Cells(Sequence[str]):
    """Cells of a store, usually a column. Columns of the same rows share their `firsts`."""

    def __init__(self, store: Store, firsts: Indices, shift: int = 0) -> None:
        self.store, self.firsts, self.shift = store, firsts, shift

    @classmethod
    def of(cls, cells: Sequence[str], stored: Flags | None = None) -> Self:
        return cls(Store([packed(cells)], stored), np.arange(len(cells)))

    @property
    def places(self) -> Indices:
        return self.firsts + self.shift

    @property
    def lengths(self) -> Indices:
        """In bytes."""
        return self.store.spans(self.places)[1]

    @property
    def stored(self) -> Flags:
        flags = self.store.stored
        return np.zeros(len(self), dtype=bool) if flags is None else flags[self.places]

    def __len__(self) -> int:
        return len(self.firsts)

    @overload
    def __getitem__(self, at: int) -> str: ...
    @overload
    def __getitem__(self, at: slice | Indices | Flags) -> "Cells": ...
    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice | np.ndarray):
            return Cells(self.store, self.firsts[at], self.shift)
        return self.store.text(self.firsts.item(at) + self.shift)

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(each.decode().split(END)[:-1] for each in self.pieces())

    def pieces(self) -> Iterator[bytes]:
        """The cells' bytes with their ends, a block at a time."""
        for at in range(0, len(self), BLOCK // 4):
            starts, lengths = self.store.spans(self.firsts[at : at + BLOCK // 4] + self.shift)
            if (longest := int(lengths.max()) + 1) > MARGIN:
                spans = zip(starts.tolist(), (starts + lengths + 1).tolist(), strict=True)
                yield b"".join([self.store.data[start:stop] for start, stop in spans])
            else:
                runs = self.store.runs(f"V{longest}")[starts].view(np.uint8)
                yield runs[_WITHIN[:, :longest].take(lengths, axis=0).ravel()].tobytes()

    def starting_with(self, text: str) -> Indices:
        """The rows whose cells do."""
        starts, wanted = self.store.starts.take(self.places), text.encode()
        rows = (self.store.bytes.take(starts) == wanted[0]).nonzero()[0]
        for at, byte in enumerate(wanted[1:], 1):
            if not len(rows):
                break
            rows = rows[self.store.bytes.take(starts[rows] + at) == byte]
        return rows

    def equal_to(self, text: str) -> Indices:
        return self.starting_with(text + END)

    @cached_property
    def distinct(self) -> Distinct:
        if len(self) > _FEW and (found := self._short_words()):
            return found
        cells = list(self)
        if len(words := list(dict.fromkeys(cells))) == len(cells):
            return Distinct(words, np.arange(len(words)))
        places = dict(zip(words, range(len(words)), strict=True))
        return Distinct(words, np.fromiter(map(places.__getitem__, cells), np.intp, len(cells)))

    def _short_words(self) -> Distinct | None:
        """Cells are compared as numbers of eight bytes each, unless they are long."""
        starts, lengths = self.store.spans(self.places)
        if (longest := int(lengths.max())) > _SHORT:
            return None
        parts = [self._eight_bytes(starts + at, lengths - at) for at in range(0, longest or 1, 8)]
        keys = parts[0]
        for part in parts[1:]:
            keys = (keys ^ (keys >> np.uint64(29))) * np.uint64(0x9E3779B97F4A7C15) + part
        in_order = np.sort(keys)
        different = in_order[np.append(True, in_order[1:] != in_order[:-1])]
        if len(different) == len(keys):
            return Distinct(list(self), np.arange(len(keys)))
        ranks, firsts = _ranks(keys, different), np.full(len(different), len(keys))
        np.minimum.at(firsts, ranks, np.arange(len(keys)))
        if any((part != part[firsts][ranks]).any() for part in parts[1:]):
            return None  # Two words share a key.
        order = firsts.argsort()
        return Distinct(list(self[firsts[order]]), order.argsort()[ranks])

    @property
    def openings(self) -> Bytes:
        """A row for each cell, with its first eight bytes, and zeros where it has fewer."""
        return self._eight_bytes(*self.store.spans(self.places)).view(np.uint8).reshape(-1, 8)

    def _eight_bytes(self, starts: Indices, lengths: Indices) -> NDArray[np.uint64]:
        found: NDArray[np.uint64] = self.store.runs("<u8")[starts]
        found &= _LOW_BYTES.take(lengths, mode="clip")
        return found

    def where(self, test: Callable[[str], object], among: Flags | None = None) -> Flags:
        """Which cells pass. Each different word is tested once."""
        if among is not None and not among.any():
            return np.zeros(len(self), dtype=bool)
        words, indices = found = self.distinct
        if among is None or len(words) < _FEW or 2 * np.count_nonzero(among) > len(among):
            passes = np.fromiter(map(test, words), bool, len(words))
        else:
            passes = found.counts(among) > 0
            passes[passes] = [bool(test(words[at])) for at in passes.nonzero()[0].tolist()]
        flags = passes.take(indices) if passes.any() else np.zeros(len(self), dtype=bool)
        return flags if among is None else flags & among

    def changed(self, changes: dict[str, str]) -> "Cells":
        """With other words in the place of these. A stored number stays as it is."""
        words, indices = self.distinct
        stored = self.stored
        both = [changes.get(word, word) for word in words] + words
        found = Cells.of(both, np.arange(len(both)) >= len(words) if stored.any() else None)
        return found[indices + stored * len(words)]


def _ranks(keys: NDArray[np.uint64], different: NDArray[np.uint64]) -> Indices:
    """Each key's place among the different ones, which are in order."""
    if len(different) > 32:
        return different.searchsorted(keys)
    ranks = np.zeros(len(keys), np.uint8)  # Among a few, counting is quicker than searching.
    for key in different[1:]:
        ranks += keys >= key
    return ranks.astype(np.intp)
