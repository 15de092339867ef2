"""Where the errors are lost on their way back through a network."""

from simulator.analysis.explain.layer_passes import layer_passes, sample_of
from simulator.kernel.graph.propagation import forward, output_errors
from simulator.kernel.training.trainer import Trainer
from simulator.model.patterns import PatternSet

_FLAT = 0.01
_DEEP = 3  # Hidden layers.


class Slopes:
    def __init__(self, trainer: Trainer, patterns: PatternSet) -> None:
        layout = trainer.layout
        if layout.stack:  # The maps of many pictures would not fit in memory.
            patterns = sample_of(trainer)
        signals = forward(layout, trainer.state.vector, patterns.inputs)
        self._errors = output_errors(layout, signals, patterns.targets)
        self._layers = layer_passes(trainer, patterns)
        self._outputs = self._layers[-1]

    @property
    def dead_share(self) -> float:
        """Of the ReLUs in the worst layer: those that no pattern turns on."""
        return float(max(layer.is_dead.mean() for layer in self._layers))

    @property
    def is_numb(self) -> bool:
        """Whether most units of some layer have no slope for any pattern."""
        return any((abs(each.slopes).max(axis=0) < _FLAT).mean() > 0.5 for each in self._layers)

    @property
    def has_stuck_outputs(self) -> bool:
        """Whether most of the error is at outputs with no slope. That may be so in a minimum."""
        flat = abs(self._outputs.slopes) < _FLAT
        return bool((self._errors**2 * flat).sum() > 0.5 * (self._errors**2).sum())

    @property
    def answers_alike(self) -> bool:
        """Whether the outputs hardly depend on the pattern."""
        variance = self._outputs.activations.var(axis=0).sum()
        return bool(variance < _FLAT * self._errors.var(axis=0).sum())

    @property
    def shrinkage(self) -> float:
        """How many times smaller a deep network's first deltas are than those of its outputs."""
        if len(self._layers) <= _DEEP:
            return 1.0
        return self._outputs.delta / max(self._layers[0].delta, 1e-300)
