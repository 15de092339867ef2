"""One iteration of Levenberg–Marquardt per epoch (Hagan and Menhaj, 1994)."""

from typing import Any

import numpy as np

from simulator.i18n import tr
from simulator.kernel.graph.parameters import Settings
from simulator.kernel.graph.propagation import sum_squared_error
from simulator.kernel.optimizers.levenberg_marquardt.jacobian import Jacobian
from simulator.kernel.training.running.one_thread import ONE_THREAD
from simulator.kernel.training.search import Surface
from simulator.model.arrays import Floats

LEAST_MU = 1e-20  # From 0 it could never rise again.


class LevenbergMarquardt:
    """It takes the outputs to be linear in the weights, and solves that least-squares problem.

    With a small μ this is the Gauss–Newton step. With a large μ it is a short step downhill.
    """

    may_end = True

    def __init__(self, parameter_count: int) -> None:
        self.mu = 0.0  # Until the first epoch takes it from the settings.
        self.is_flat = self.is_stuck = False

    @property
    def ending(self) -> str:
        if self.is_flat:
            return tr("The gradient has vanished (it is below min_grad).")
        if self.is_stuck:
            return tr("No step lowers the error any more (μ has passed mu_max).")
        return ""

    def memory(self) -> dict[str, Any]:
        return dict(vars(self))

    def remember(self, memory: dict[str, Any]) -> None:
        vars(self).update(memory)

    def epochs(
        self, vector: Floats, surface: Surface, settings: Settings, most: int
    ) -> tuple[Floats, Floats]:
        with ONE_THREAD:
            vector, error = self._iterate(vector, surface, settings)
        return vector[None], np.array([error])

    def _iterate(
        self, vector: Floats, surface: Surface, settings: Settings
    ) -> tuple[Floats, float]:
        layout, patterns = surface.layout, surface.patterns
        decay = settings["l2"] * len(patterns) * (layout.trainable & ~layout.is_bias)

        def error_at(weights: Floats) -> float:
            return sum_squared_error(layout, weights, patterns) + float(decay * weights @ weights)

        error = error_at(vector)
        if self.is_flat or self.is_stuck or not np.isfinite(error):
            return vector, error
        jacobian = Jacobian(layout)
        curvature, downhill = jacobian.normal_equations(vector, patterns)
        places = jacobian.places
        diagonal = curvature.diagonal() + decay[places]
        downhill -= (decay * vector)[places]
        # As in MATLAB, it is the gradient of the mean squared error that counts.
        gradient = 2 * np.linalg.norm(downhill) / patterns.targets.size
        self.is_flat = bool(gradient <= settings["min_grad"])
        if self.is_flat:
            return vector, error

        self.mu = self.mu or settings["mu"]
        while self.mu <= settings["mu_max"]:
            np.fill_diagonal(curvature, diagonal + self.mu)
            trial = vector.copy()
            trial[places] += _solved(curvature, downhill)
            if (trial_error := error_at(trial)) < error:  # False for NaN too.
                self.mu = max(self.mu * settings["mu_dec"], LEAST_MU)
                return trial, trial_error
            self.mu *= settings["mu_inc"]
        self.is_stuck = True
        return vector, error


def _solved(matrix: Floats, right_side: Floats) -> Floats:
    try:
        return np.asarray(np.linalg.solve(matrix, right_side), dtype=float)
    except np.linalg.LinAlgError:  # μ was lost in rounding. No step is a failed step, so μ rises.
        return np.zeros_like(right_side)
