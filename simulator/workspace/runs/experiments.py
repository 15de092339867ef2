"""Experiments on the open documents: planning one, loading a run, and saving the runs."""

from pathlib import Path

import numpy as np

from simulator.analysis.experiments.plan import ExperimentPlan, RunKey
from simulator.analysis.experiments.protocol_tables import ProtocolTables
from simulator.analysis.experiments.results import ExperimentResult
from simulator.analysis.experiments.variations import Setup, Variation
from simulator.errors import UserError
from simulator.i18n import tr
from simulator.workspace.coursework.protocol import save_tables
from simulator.workspace.projects.plot_data import Columns, series_columns
from simulator.workspace.projects.result_tables import save_result_columns
from simulator.workspace.session import Session


def plan_for(
    session: Session, runs: int, variations: tuple[Variation, ...] = (), folds: int = 0
) -> ExperimentPlan:
    """With the session's network and settings, starting at its seed."""
    state, training = session.state, session.state.training
    patterns = state.training_patterns
    if not session.run or patterns is None:
        raise UserError(session.obstacle)
    setup = Setup(**vars(training), rule=session.run.trainer.rule.name)
    validation = state.validation_patterns
    return ExperimentPlan(state.network, patterns, setup, runs, variations, folds, validation)


def load_run(session: Session, plan: ExperimentPlan, key: RunKey) -> None:
    """Go to the start of this run and start training, which takes the very same course."""
    setup, sets = plan.combinations[key.combination].setup, plan.sets(key.fold)
    # The held-out fold is shown as the validation set, unless a real one has to stop the run.
    watched = sets.validation if setup.stopping.patience else sets.held_out or sets.validation
    session.load_run(plan.start(key), setup.config(key.seed), sets.training, watched)
    if setup.epochs:
        session.start()
    if plan.folds:
        message = tr("Fold {number} is now left out of the training set. Undo brings it back.")
        session.tell(message.format(number=key.fold + 1))


def save_runs(result: ExperimentResult, path: Path, decimal_comma: bool = False) -> list[Path]:
    """The files that it wrote. A protocol has one for each of its tables."""
    if result.plan.protocol:
        return save_tables(ProtocolTables(result), path, decimal_comma)
    columns = result.run_columns()
    if decimal_comma:  # Settings are text, such as 4-4 or 0.5.
        columns = [each._replace(values=list(map(_with_comma, each.values))) for each in columns]
    save_result_columns(columns, path, decimal_comma)
    return [path]


def _with_comma(value: object) -> object:
    return value.replace(".", ",") if isinstance(value, str) else value


def band_columns(result: ExperimentResult | None) -> Columns:
    titles = ("settings", "epoch", "lower_quartile", "median", "upper_quartile")
    if not result:
        return {}
    if result.plan.protocol:
        return series_columns(("run", "epoch", "mse"), ProtocolTables(result).curves())
    series = [(result.plan.title(at), np.column_stack(result.bands[at])) for at in result.groups]
    return series_columns(titles, series)
