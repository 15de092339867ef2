"""The experiment that is kept with the documents, and the one under way."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from simulator.i18n import tr, trn
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.history import History
from simulator.workspace.parts.listeners import Listeners
from simulator.workspace.parts.notices import Notices

if TYPE_CHECKING:  # The window starts without them.
    from simulator.analysis.experiments.plan import ExperimentPlan
    from simulator.analysis.experiments.results import ExperimentResult
    from simulator.analysis.experiments.running import Experiment


def experiment_name(plan: ExperimentPlan, runs: int) -> str:
    """Such as "40 runs of iris, varying hidden"."""
    text = trn("{count} run of {network}", "{count} runs of {network}", runs)
    name = text.format(count=runs, network=plan.network.name or tr("untitled"))
    varied = ", ".join(each.name for each in plan.variations)
    return tr("{runs}, varying {settings}").format(runs=name, settings=varied) if varied else name


def _with_name(text: str, result: ExperimentResult) -> str:
    return text.format(name=experiment_name(result.plan, len(result.rows)))


class Experiments:
    def __init__(
        self, listeners: Listeners, notices: Notices, documents: Documents, history: History
    ) -> None:
        self._listeners, self._notices = listeners, notices
        self._documents, self._history = documents, history
        self.result: ExperimentResult | None = None
        self.under_way: Experiment | None = None  # It is here so that it outlives a window.
        self.upcoming: ExperimentPlan | None = None  # What a lesson's step is about to run.
        self.beginnings = 0  # When this changes, other documents have been opened.

    def begin(self) -> None:
        self.result = self.upcoming = None
        self.beginnings += 1
        self.drop_under_way()

    @property
    def own_result(self) -> ExperimentResult | None:
        """The result, unless it was made with another network or other patterns."""
        result, state = self.result, self._documents.state
        sets = [patterns for each in state.sets if (patterns := state.presented(each))]
        # A run that is loaded from a fold has that fold's scaling, which the plan's set has not.
        sets += [each.patterns for each in state.sets]
        return result if result and result.plan.is_about(state.start, sets) else None

    def result_so_far(self) -> ExperimentResult | None:
        """For saving: the result as it would be if the one under way were cancelled now."""
        under_way = self.under_way
        return under_way.result() if under_way and under_way.finished else self.result

    def keep(self, result: ExperimentResult | None) -> None:
        """Undo brings back the one that it replaces."""
        self.upcoming = None
        if self.result and self.result is not result:
            with self._history.changing(tr("Replace experiment")):
                self.displace(result)
        else:
            self.result = result
            self._listeners.announce()

    def displace(self, successor: ExperimentResult | None) -> None:
        """Within `History.changing`: that step then brings the present result back."""
        if old := self.result:
            self._history.note_displaced(_DisplacedResult(old, self, self._notices))
            self._notices.latest = _with_name(tr("Undo brings back the experiment ({name})."), old)
        self.result = successor

    def end(self, result: ExperimentResult | None = None) -> None:
        """The finished runs of the one under way become the result. Pass them if at hand."""
        if ending := self.under_way:
            self.drop_under_way()
            result = result or ending.result()
            self.keep(result if result.rows else self.result)

    def drop_under_way(self) -> None:
        if self.under_way:
            self.under_way.cancelled.set()
        self.under_way = None


class _DisplacedResult(NamedTuple):
    """If every step restored the result, undoing an old edit would drop a newer experiment."""

    result: ExperimentResult | None
    experiments: Experiments
    notices: Notices

    def successor(self) -> _DisplacedResult:
        return self._replace(result=self.experiments.result)

    def put_back(self) -> None:
        self.experiments.result = self.result

    def offer_redo(self) -> None:
        if self.result:
            text = tr("Redo brings back the experiment ({name}).")
            self.notices.tell(_with_name(text, self.result))
