"""Experiments on the open documents: planning one, loading a run, and the numbers of its plot."""

import numpy as np

from simulator.analysis.experiments.plan import ExperimentPlan, RunKey
from simulator.analysis.experiments.protocol_tables import ProtocolTables
from simulator.analysis.experiments.results import ExperimentResult
from simulator.analysis.experiments.variations import Setup, Variation
from simulator.errors import UserError
from simulator.i18n import tr
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.notices import Notices
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.training import Training
from simulator.workspace.projects.plot_data import Columns, series_columns


def plan_for(
    documents: Documents,
    runs: Runs,
    count: int,
    variations: tuple[Variation, ...] = (),
    folds: int = 0,
) -> ExperimentPlan:
    """So many runs of the open network with its settings, starting at its seed."""
    state = documents.state
    patterns = state.training_patterns
    if not runs.current or patterns is None:
        raise UserError(runs.obstacle)
    setup = Setup(**vars(state.training), rule=runs.current.trainer.rule.name)
    validation = state.validation_patterns
    return ExperimentPlan(state.network, patterns, setup, count, variations, folds, validation)


def load_run(notices: Notices, training: Training, plan: ExperimentPlan, key: RunKey) -> None:
    """Go to the start of this run and start training, which takes the very same course."""
    setup, sets = plan.combinations[key.combination].setup, plan.sets(key.fold)
    # The held-out fold is shown as the validation set, unless a real one has to stop the run.
    watched = sets.validation if setup.stopping.patience else sets.held_out or sets.validation
    training.load_run(plan.start(key), setup.config(key.seed), sets.training, watched)
    if setup.epochs:
        training.start()
    if plan.folds:
        message = tr("Fold {number} is now left out of the training set. Undo brings it back.")
        notices.tell(message.format(number=key.fold + 1))


def band_columns(result: ExperimentResult | None) -> Columns:
    titles = ("settings", "epoch", "lower_quartile", "median", "upper_quartile")
    if not result:
        return {}
    if result.plan.protocol:
        return series_columns(("run", "epoch", "mse"), ProtocolTables(result).curves())
    series = [(result.plan.title(at), np.column_stack(result.bands[at])) for at in result.groups]
    return series_columns(titles, series)
