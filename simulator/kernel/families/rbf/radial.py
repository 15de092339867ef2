"""Placing radial basis functions: their centres, their widths, and the weights that mix them.

Points and centres have a row each.
"""

import numpy as np

from simulator.kernel.families.common.competition import exact_distances
from simulator.model.arrays import Floats, Indices
from simulator.model.wiring.topology import grouped

_MOST_CANDIDATES = 1000


def evenly(count: int, among: int) -> Indices:
    """So many row numbers, from the first to the last."""
    return np.arange(count) * (among - 1) // max(1, count - 1)


def k_means_step(points: Floats, centres: Floats) -> Floats:
    """Each centre goes to the mean of the points that are nearest to it, if there are any."""
    nearest = exact_distances(points, centres).argmin(axis=1)
    clusters = zip(grouped(nearest, len(centres)), centres, strict=True)
    return np.array([points[own].sum(axis=0) / len(own) if len(own) else c for own, c in clusters])


def orthogonal_least_squares(points: Floats, targets: Floats, count: int, width: float) -> Floats:
    """Choose, one by one, the point whose bump explains most of what the others have left."""
    rows = evenly(min(len(points), _MOST_CANDIDATES), len(points))
    points, targets = points[rows], targets[rows]
    bumps = np.exp(-exact_distances(points, points) / (2 * width**2))
    bumps -= bumps.mean(axis=0)  # The outputs' biases explain the mean.
    chosen: list[int] = []
    for _ in range(min(count, len(points))):
        lengths = (bumps**2).sum(axis=0).clip(min=1e-12)
        explained = ((bumps.T @ targets) ** 2).sum(axis=1) / lengths
        explained[chosen] = -1
        chosen.append(best := int(explained.argmax()))
        bumps -= np.outer(bumps[:, best], bumps[:, best] @ bumps / lengths[best])  # Gram–Schmidt.
    return points[np.resize(chosen, count)]


def nearest_widths(points: Floats, centres: Floats, neighbours: int) -> Floats:
    """The root mean square distance from each centre to so many nearest other centres."""
    distances = exact_distances(centres, centres)
    counts = (distances > 0).sum(axis=1).clip(max=neighbours)
    nearest = np.sort(np.where(distances > 0, distances, np.inf))[:, :neighbours]
    totals = np.where(np.arange(nearest.shape[1]) < counts[:, None], nearest, 0.0).sum(axis=1)
    return _without_zeros(np.sqrt(totals / counts.clip(min=1)), points)


def cluster_widths(points: Floats, centres: Floats) -> Floats:
    """The mean distance from each centre to the points that are nearest to it."""
    distances = np.sqrt(exact_distances(points, centres))
    nearest, count = distances.argmin(axis=1), len(centres)
    totals = np.bincount(nearest, distances.min(axis=1), count)
    return _without_zeros(totals / np.bincount(nearest, minlength=count).clip(min=1), points)


def _without_zeros(widths: Floats, points: Floats) -> Floats:
    """A centre that stands alone gets the others' mean width, or else the points' spread."""
    measured = widths > 1e-9 * np.ptp(points)
    usual = widths[measured].mean() if measured.any() else np.sqrt(points.var(axis=0).sum())
    return np.where(measured, widths, usual or 1.0)


def cluster_shapes(points: Floats, centres: Floats, tilted: bool) -> tuple[Floats, list[Floats]]:
    """Each cluster's covariance, as a width σ and a stretch S with |(x − c)·S|²/σ² for Mahalanobis.

    Unless it is `tilted`, each input just has a deviation of its own, and S is only a diagonal.
    A stretch keeps the volume, so σ alone gives the nearest round bump.
    """
    nearest, size = exact_distances(points, centres).argmin(axis=1), points.shape[1]
    # One made-up pattern of round spread keeps a small or flat cluster from collapsing.
    spare = cluster_widths(points, centres) ** 2 / size
    widths, stretches = np.empty(len(centres)), []
    for at, centre in enumerate(centres):
        offsets = points[nearest == at] - centre
        squares, axes = np.linalg.eigh(offsets.T @ offsets) if tilted else ((offsets**2).sum(0), 1)
        deviations = np.sqrt((squares.clip(min=0) + spare[at]) / (len(offsets) + 1))
        widths[at] = np.exp(np.log(deviations).mean())
        stretches.append(axes * widths[at] / deviations)
    return widths, stretches


def gaussian_bias(widths: Floats) -> Floats:
    """SNNS's Gaussian is e^(−bias·d²), and the textbook's e^(−d²/2σ²)."""
    return np.asarray(1 / (2 * widths**2), dtype=float)


def least_squares(features: Floats, targets: Floats) -> Floats:
    """The pseudo-inverse's answer: the smallest weights among those with the least error."""
    if not np.isfinite(features).all():
        return np.full((features.shape[1], targets.shape[1]), np.nan)  # The trainer will stop.
    # Far smaller singular values give weights so large that SNNS's precision would lose the sum.
    return np.linalg.lstsq(features, targets, rcond=1e-7)[0].astype(float)
