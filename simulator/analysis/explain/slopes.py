"""Where the errors are lost on their way back through a network."""

import numpy as np

from simulator.analysis.views.hidden_space import hidden_layers
from simulator.kernel.backprop import backpropagate
from simulator.kernel.graph.propagation import forward, output_errors
from simulator.kernel.losses import SQUARED_ERROR
from simulator.kernel.training.trainer import Trainer
from simulator.model.patterns import PatternSet

_FLAT = 0.01
_DEEP = 3  # Hidden layers.


class Slopes:
    def __init__(self, trainer: Trainer, patterns: PatternSet) -> None:
        layout, vector = trainer.layout, trainer.state.vector
        signals = forward(layout, vector, patterns.inputs)
        self._errors = output_errors(layout, signals, patterns.targets)
        loss = trainer.chosen_loss or SQUARED_ERROR
        deltas = backpropagate(layout.model(), vector, signals, patterns.targets, loss).deltas
        if loss.includes_activation:  # Then no slope holds the outputs back.
            deltas.slope[:, layout.outputs] = 1.0
        self._slope, self._delta, self._activation = deltas.slope, deltas.delta, signals.activation
        self._outputs, self._layers = layout.outputs, hidden_layers(trainer.network)
        self._functions = [unit.activation_function for unit in trainer.wiring.units]

    @property
    def dead_share(self) -> float:
        """Of the ReLUs in the worst layer: those that no pattern turns on."""
        is_relu = np.array([name == "Act_ReLU" for name in self._functions])
        dead = is_relu & (self._activation == 0).all(axis=0)
        return float(max(dead[units].mean() for units in (*self._layers, self._outputs)))

    @property
    def is_numb(self) -> bool:
        """Whether most units of some layer have no slope for any pattern."""
        numb = abs(self._slope).max(axis=0) < _FLAT
        return any(numb[units].mean() > 0.5 for units in (*self._layers, self._outputs))

    @property
    def has_stuck_outputs(self) -> bool:
        """Whether most of the error is at outputs with no slope. That may be so in a minimum."""
        flat = abs(self._slope[:, self._outputs]) < _FLAT
        return bool((self._errors**2 * flat).sum() > 0.5 * (self._errors**2).sum())

    @property
    def answers_alike(self) -> bool:
        """Whether the outputs hardly depend on the pattern."""
        outputs = self._activation[:, self._outputs]
        return bool(outputs.var(axis=0).sum() < _FLAT * self._errors.var(axis=0).sum())

    @property
    def shrinkage(self) -> float:
        """How many times smaller a deep network's first deltas are than those of its outputs."""
        if len(self._layers) < _DEEP:
            return 1.0
        first, last = (abs(self._delta[:, at]).mean() for at in (self._layers[0], self._outputs))
        return float(last / max(first, 1e-300))
