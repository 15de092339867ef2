"""For procedures whose epochs take less time than making a network and its layout does.

They learn on a draft: plain arrays, which compiled steps can change for many epochs on end. It
becomes a network only at the moment that was asked for.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from simulator.kernel.graph.compiling.compilable import compilable
from simulator.kernel.graph.compiling.vectors import total
from simulator.kernel.training.procedure import Moment, Procedure, Progress
from simulator.long_work import chance_to_stop
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network, Role

_FIRST_PIECE = 1000  # Patterns. The pieces grow, so that a run that soon settles needs no compiler.


class Steps(NamedTuple):
    """Functions that `graph.compiling` can compile. Each takes the draft first."""

    has_room: Callable[[Any], bool]  # For whatever the next pattern may add.
    present: Callable[[Any, int, int], float]  # From a row and its place in the epoch to its error.
    # From the epoch's number and the sum of its errors to the error to report, and whether all
    # later epochs will only repeat it.
    end_epoch: Callable[[Any, int, float], tuple[float, bool]]
    measure: Callable[[Any], float]  # The error that the network would have.


class _Record(NamedTuple):
    errors: Floats  # Of the patterns of an epoch.
    running: Floats  # These two have a place for each epoch that may end.
    measured: Floats
    first_epoch: int
    measures: bool


@compilable(over="rows")
def _present_in_turn(
    has_room: Callable[[Any], bool],
    present: Callable[[Any, int, int], float],
    end_epoch: Callable[[Any, int, float], tuple[float, bool]],
    measure: Callable[[Any], float],
    draft: Any,
    record: _Record,
    rows: Indices,
    done: int,
) -> tuple[int, bool]:
    """`done` counts patterns from the first epoch's start. It also tells whether it has settled."""
    ended, position = done // len(record.errors), done % len(record.errors)
    for at in range(len(rows)):
        if not has_room(draft):
            return done + at, False
        record.errors[position] = present(draft, rows[at], position)
        position += 1
        if position == len(record.errors):
            error, has_settled = end_epoch(draft, record.first_epoch + ended, total(record.errors))
            record.running[ended] = error
            if record.measures:
                record.measured[ended] = measure(draft)
            if has_settled:
                return done + at + 1, True
            ended, position = ended + 1, 0
    return done + len(rows), False


class Drafting(Procedure):
    may_end = False
    steps: Steps
    functions: tuple[str, str]  # Of the hidden units and the outputs, as `measure` takes them.
    reports_measured = False  # Its error is the one that an epoch ends with.
    # Of more input values, making a network costs little, and its matrix products measure faster.
    most_measured: float = 100_000

    def prepared(self, moment: Moment) -> Network:
        """With whatever must change before it can be drafted."""
        return moment.network

    def draft(self, moment: Moment, network: Network) -> Any:
        raise NotImplementedError

    def with_room(self, draft: Any) -> Any:
        return draft

    def network_from(self, draft: Any, network: Network, moment: Moment) -> Network:
        """It is given the network that the draft was made of."""
        raise NotImplementedError

    def _advance(self, moment: Moment, rows: Indices, errors_so_far: Floats) -> Progress:
        network, size, first = self.prepared(moment), len(self.patterns), moment.position
        measures = self.patterns.inputs.size <= self.most_measured and self._is_as_drafted(network)
        epochs = (first + len(rows)) // size
        running, measured = np.empty((2, epochs))
        record = _Record(np.empty(size), running, measured, moment.epoch, measures)
        record.errors[:first] = errors_so_far
        rows = rows if measures and not first else rows[: size - first]
        draft, done, has_settled = self.with_room(self.draft(moment, network)), first, False
        while done - first < len(rows) and not has_settled:
            chance_to_stop()
            draft = draft if self.steps.has_room(draft) else self.with_room(draft)
            coming = rows[done - first :][: max(_FIRST_PIECE, done)]
            done, has_settled = _present_in_turn(*self.steps, draft, record, coming, done)

        network, (ended, position) = self.network_from(draft, network, moment), divmod(done, size)
        if ended and not measures:
            measured[0] = self.error_of(network)
        if has_settled:
            running[ended:], measured[ended:] = running[ended - 1], measured[ended - 1]
            ended = epochs
        moment = self.moved_to(moment, network)
        moment = moment._replace(epoch=moment.epoch + ended, position=position)
        reported = measured if self.reports_measured else running
        return Progress(moment, record.errors[:position], reported[:ended], measured[:ended])

    def _is_as_drafted(self, network: Network) -> bool:
        """Editing may have given its units functions that the draft knows nothing of."""
        usual = dict(zip((Role.HIDDEN, Role.OUTPUT), self.functions, strict=True))
        return all(
            unit.functions == (usual.get(unit.role, unit.activation_function), "Out_Identity", 1)
            and not unit.sites
            for unit in network.units
        )
