"""What a map of learning rate against momentum has found so far."""

from dataclasses import dataclass

import numpy as np

from simulator.analysis.columns import Column, percentage
from simulator.analysis.experiments.rate_maps.plan import MapPlan
from simulator.analysis.experiments.runs import curve_epochs
from simulator.analysis.metrics.scores import brief
from simulator.i18n import decimal, tr
from simulator.model.arrays import Flags, Floats, Indices
from simulator.properties import cached_property


def _middle(values: Floats) -> Floats:
    """Of each cell's runs. Of two in the middle it is the lower, so half of them are as good."""
    return np.sort(values, axis=-1)[..., (values.shape[-1] - 1) // 2]


@dataclass(frozen=True, eq=False)
class RateMap:
    """Each table has a row for each momentum and a column for each rate, and NaN until tried."""

    plan: MapPlan
    curves: Floats  # By momentum, rate, run and sampled epoch. They end at infinity if diverged.
    is_known: Flags
    goal: float  # An SSE.

    @property
    def rates(self) -> Floats:
        return self.plan.rates

    @property
    def momenta(self) -> Floats:
        return self.plan.momenta

    @property
    def complete(self) -> bool:
        return bool(self.is_known.all())

    def _where_known(self, values: Floats) -> Floats:
        return np.where(self.is_known, values, np.nan)

    @cached_property
    def errors(self) -> Floats:
        """The median SSE after the last epoch."""
        return self._where_known(_middle(self.curves[..., -1]))

    @cached_property
    def diverged(self) -> Floats:
        """The share of the runs."""
        return self._where_known(np.isinf(self.curves[..., -1]).mean(axis=-1))

    @cached_property
    def _arrivals(self) -> Floats:
        is_there = self.curves <= self.goal
        epochs = curve_epochs(self.plan.setup.epochs)[is_there.argmax(axis=-1)]
        return np.where(is_there.any(axis=-1) & np.isfinite(self.curves[..., -1]), epochs, np.inf)

    @cached_property
    def epochs(self) -> Floats:
        """The median of the first sampled epoch at the goal. It is infinite if most never were."""
        return self._where_known(_middle(self._arrivals))

    @cached_property
    def solved(self) -> Floats:
        """The share of the runs that reached the goal, and did not diverge later."""
        return self._where_known(np.isfinite(self._arrivals).mean(axis=-1))

    @cached_property
    def best(self) -> tuple[float, float] | None:
        """The rate and momentum that solve most runs, then soonest, then with the lowest error."""
        cell = self.best_cell
        return cell and (float(self.rates[cell[1]]), float(self.momenta[cell[0]]))

    @cached_property
    def best_cell(self) -> tuple[int, int] | None:
        first = int(
            np.lexsort([each.ravel() for each in (self.errors, self.epochs, -self.solved)])[0]
        )
        return divmod(first, len(self.rates)) if np.isfinite(self.errors.flat[first]) else None

    @cached_property
    def nearest_known(self) -> Indices:
        """For each cell, the place in a flattened table of the one that stands in for it."""
        known, places = np.flatnonzero(self.is_known), np.arange(self.is_known.size)
        if not 0 < len(known) < len(places):
            return places.reshape(self.is_known.shape)
        rows, columns = np.divmod(places, len(self.rates))
        distances = (rows[:, None] - rows[known]) ** 2 + (columns[:, None] - columns[known]) ** 2
        return known[distances.argmin(axis=1)].reshape(self.is_known.shape)

    def cell_text(self, row: int, column: int) -> str:
        text = tr("Learning rate {rate:g}, momentum {momentum:g}")
        parts = [text.format(rate=self.rates[column], momentum=self.momenta[row])]
        if not self.is_known[row, column]:
            return parts[0]
        runs, cell = self.plan.experiment.runs, (row, column)
        if np.isfinite(self.errors[cell]):
            parts.append(tr("final SSE {sse}").format(sse=brief(self.errors[cell])))
        text = tr("{count} of {total} runs at the goal")
        parts.append(text.format(count=round(runs * self.solved[cell]), total=runs))
        if np.isfinite(self.epochs[cell]):
            parts.append(tr("by epoch {epoch}").format(epoch=int(self.epochs[cell])))
        if self.diverged[cell]:
            parts.append(tr("diverged: {count}").format(count=round(runs * self.diverged[cell])))
        return "; ".join(parts)

    def columns(self) -> list[Column]:
        """A row for each cell that has been tried."""

        def listed(table: Floats) -> list[float | None]:
            return [x if np.isfinite(x) else None for x in table[self.is_known].tolist()]

        rates, momenta = np.meshgrid(self.rates, self.momenta)
        return [
            Column("rate", tr("Learning rate η"), listed(rates), decimal),
            Column("momentum", tr("Momentum μ"), listed(momenta), decimal),
            Column("sse", tr("Final error"), listed(self.errors), brief),
            Column("epochs_to_goal", tr("Epochs to the goal"), listed(self.epochs), brief),
            Column("solved", tr("Share solved"), listed(self.solved), percentage),
            Column("diverged", tr("Diverged"), listed(self.diverged), percentage),
        ]
