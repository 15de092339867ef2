"""The figures of each layer at a run's kept moments, worked out afterwards and only once."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from simulator.analysis.explain.layer_figures import LayerMoment, measure_layers
from simulator.analysis.explain.layer_passes import sample_size
from simulator.kernel.training.trainer import Trainer
from simulator.workspace.runs.run import Run

_MOST_MOMENTS = 160
_QUICK_WORK = 10_000_000  # Multiplications, which fit into a frame.

_known: WeakKeyDictionary[Trainer, LayerMoment] = WeakKeyDictionary()
_shown: WeakKeyDictionary[Run, Trainer] = WeakKeyDictionary()  # A copy that stands still.


def _figures(moment: Trainer) -> LayerMoment:
    if (found := _known.get(moment)) is None:
        found = _known[moment] = measure_layers(moment)
    return found


def _is_the_same(one: Trainer, other: Trainer) -> bool:
    return (
        (one.presented, one.layout, one.rule.name, one.settings)
        == (other.presented, other.layout, other.rule.name, other.settings)
    ) and bool((one.state.vector == other.state.vector).all())


class LayerHistory:
    """Of the run as it is now. Rewinding leaves its future in."""

    def __init__(self, run: Run, is_running: bool = False) -> None:
        trainer = run.trainer
        self.is_quick = sample_size(trainer) * trainer.layout.pattern_work <= _QUICK_WORK
        # Of several at one moment, only the last was trained.
        kept = list({each.trainer.presented: each.trainer for each in run.checkpoints}.values())
        if is_running and not self.is_quick:  # Measuring every frame would slow the training.
            self._shown = [each for each in kept if each.presented <= trainer.presented][-1]
        else:
            if run not in _shown or not _is_the_same(_shown[run], trainer):
                _shown[run] = trainer.copy()
            self._shown = _shown[run]
        # A power of two, so that a growing run asks again for those that are known.
        stride = 1 << ((len(kept) - 1) // _MOST_MOMENTS).bit_length()
        chosen = {each.presented: each for each in (*kept[::stride], *kept[-1:] * run.rewound)}
        self._moments = [
            each for _, each in sorted((chosen | {self._shown.presented: self._shown}).items())
        ]

    @classmethod
    def of(cls, run: Run | None, is_running: bool = False) -> "LayerHistory | None":
        return cls(run, is_running) if run and run.trainer.layout.update.has_layers else None

    def now(self) -> LayerMoment:
        """The shown moment, however long that takes."""
        return _figures(self._shown)

    def now_if_quick(self) -> LayerMoment | None:
        return self.now() if self.is_quick else _known.get(self._shown)

    @property
    def complete(self) -> bool:
        return all(each in _known for each in self._moments)

    def measure(self) -> Iterator[LayerMoment | None]:
        """Yields the shown moment, and then pauses after each other. Another thread may do it."""
        yield self.now()
        for moment in self._moments:
            _figures(moment)
            yield None

    def known(self) -> list[LayerMoment]:
        return [found for each in self._moments if (found := _known.get(each))]

    def measured(self) -> list[LayerMoment]:
        return list(map(_figures, self._moments))
