import json
import math
from dataclasses import replace

import numpy as np
import pytest

from simulator.analysis.columns import Column
from simulator.analysis.experiments.plan import ExperimentPlan
from simulator.analysis.experiments.results import ExperimentResult
from simulator.analysis.experiments.running import Experiment, run_experiment
from simulator.analysis.experiments.runs import CURVE_POINTS, Bench
from simulator.analysis.experiments.statistics import Rate
from simulator.analysis.experiments.variations import Setup, Variation, knob_named
from simulator.analysis.metrics.scores import evaluate
from simulator.errors import UserError
from simulator.formats.files import open_file
from simulator.kernel.training.initialise import initialise
from simulator.kernel.training.rules import rule_named
from simulator.kernel.training.stopping import Reason, Stopping, Watcher
from simulator.kernel.training.trainer import Trainer
from simulator.model.editing.network_editing import change_units
from simulator.model.editing.pattern_editing import take_rows
from simulator.workspace.examples import example_named
from tests.builders import XOR, layered


def plan(*vary, key="encoder", rule="Std_Backpropagation", runs=3, folds=0, valid=False, **setup):
    example = example_named(key)
    network, patterns = (
        open_file(p).content for p in (example.network_path, example.patterns_path)
    )
    validation = take_rows(patterns, range(0, len(patterns), 3)) if valid else None
    setup, variations = (
        Setup(rule=rule, seed=5, **{"epochs": 30, **setup}),
        tuple(map(Variation.parse, vary)),
    )
    return ExperimentPlan(network, patterns, setup, runs, variations, folds, validation)


def test_results_do_not_depend_on_the_number_of_jobs():
    chosen = plan("rule=Rprop,SCG,BackpropMomentum", "hidden=2,3-3", key="iris", folds=3, runs=2)
    one, many = run_experiment(chosen, 1), run_experiment(chosen, 5)
    assert len(one.rows) == 36 and one.rows == many.rows
    assert np.array_equal(one.bands, many.bands)


@pytest.mark.parametrize("rule", ["Std_Backpropagation", "Quickprop", "SCG"])
@pytest.mark.parametrize("stopping", [Stopping(), Stopping(30, 5), Stopping(patience=2)])
def test_a_run_is_the_same_as_training_from_its_seed(rule, stopping):
    chosen = plan(key="iris", rule=rule, stopping=stopping, valid=True, init_limits=(-2, 2))
    result, curves = run_experiment(chosen), []
    assert [row.key.seed for row in result.rows] == [5, 6, 7]
    for row in result.rows:
        start = initialise(chosen.network, row.key.seed, limits=(-2, 2))
        trainer = Trainer(start, chosen.patterns, rule_named(rule), seed=row.key.seed)
        watcher = Watcher(stopping, chosen.validation)
        errors = watcher.present(trainer, 30 * len(chosen.patterns)).measured
        curves.append(np.pad(errors, (0, 30 - len(errors)), mode="edge"))
        kept = watcher.result(trainer)
        assert (row.epochs, row.kept_epoch) == (trainer.epoch, kept.epoch)
        assert row.training.sse == evaluate(kept.network, chosen.patterns).sse
        assert row.validation.sse == evaluate(kept.network, chosen.validation).sse
    assert result.bands[0].median == pytest.approx(np.median(curves, axis=0), rel=1e-12)


@pytest.mark.parametrize(
    ("rule", "parameters", "epochs", "counts"),
    [  # Successes in 200 runs of SNNS 4.3.
        ("Std_Backpropagation", [0.2], 100, (0, 0, 0)),
        ("Std_Backpropagation", [2], 100, (0, 11, 0)),
        ("Std_Backpropagation", [2], 750, (199, 131, 32)),
        ("BackpropMomentum", [0.8, 0.6, 0.1], 100, (83, 60, 10)),
        ("BackpropMomentum", [0.8, 0.6, 0.1], 300, (195, 119, 30)),
        ("Quickprop", [0.2, 1.75, 0.0001], 100, (199, 26, 0)),
        ("Rprop", [0.2], 100, (200, 0, 0)),
    ],
)
def test_encoder_rates_agree_with_snns(rule, parameters, epochs, counts):
    settings = rule_named(rule).settings(parameters)
    result = run_experiment(plan(rule=rule, settings=settings, epochs=epochs, runs=200))
    for name, theirs in zip(("correct", "codes", "binary"), counts, strict=True):
        ours = result.rate(name).successes
        share = (ours + theirs) / 400
        assert abs(ours - theirs) <= 3 * math.sqrt(400 * share * (1 - share)), name


def test_wilson_intervals_end_where_the_score_test_rejects():
    for successes, runs in ((0, 20), (131, 200), (7, 7)):
        for end in Rate(successes, runs).interval:
            spread = 1.959964 * math.sqrt(end * (1 - end) / runs)
            assert abs(successes / runs - end) == pytest.approx(spread, abs=1e-6)
    assert str(Rate(0, 20)) == "0% (0.0–16.1)"


def test_a_parameter_is_varied_only_for_the_rules_that_have_it():
    chosen = plan("momentum=0.1,0.9", "rule=rprop,BackpropMomentum", settings={"rate": 7})
    values = [each.values for each in chosen.combinations]
    assert values == [("", "Rprop"), ("0.1", "BackpropMomentum"), ("0.9", "BackpropMomentum")]
    expected = rule_named("BackpropMomentum").settings(named={"momentum": 0.9})
    assert chosen.combinations[2].setup.settings == expected


def test_every_other_setting_can_vary():
    texts = "hidden=4-2 activation=act_tanh epochs=7 shuffle=off init=0:2 stop_sse=1 patience=3"
    chosen = plan(*texts.split(), "stop-still=9", valid=True)
    setup, start = chosen.combinations[0].setup, chosen.start(chosen.key(0))
    assert (setup.epochs, setup.shuffle, setup.stopping) == (7, False, Stopping(1, 9, 3))
    assert [start.units[at].activation_function for at in start.hidden] == ["Act_TanH"] * 6
    assert len(start.weights) == 32 + 8 + 16 and 0 <= start.weights.min() < 1 < start.weights.max()


def test_rebuilding_the_same_hidden_layer_changes_nothing():
    assert run_experiment(plan("hidden=3")).rows == run_experiment(plan()).rows


@pytest.mark.parametrize("text", ["0.1,0.5", "0.1, 0.5", "0,1; 0,5", "0,1, 0,5", ".10 5e-1"])
def test_values_may_have_decimal_commas(text):
    assert Variation.parse(f"Rate={text}") == ("rate", ("0.1", "0.5"))


@pytest.mark.parametrize(
    ("vary", "others", "message"),
    [
        (["rate"], {}, "as in rate="),
        (["rate="], {}, "from 1 to"),
        (["speed=1"], {}, "choose from"),
        (["rate=0,1,0,5"], {}, "decimal commas"),
        (["rate=-1"], {}, "at least 0"),
        (["rate=1", "rate=2"], {}, "only once"),
        (["momentum=0.5"], {}, "not a parameter of"),
        (["hidden=x"], {}, "not a layer size"),
        (["hidden=99999999"], {}, "limits are"),
        (["epochs=-1"], {}, "negative"),
        (["patience=5"], {}, "needs a validation set"),
        ([], {"runs": 10**17}, "from 1 to 100000"),
        ([], {"runs": 0}, "from 1 to 100000"),
        ([], {"folds": 9}, "8 patterns"),
    ],
)
def test_bad_plans_are_refused(vary, others, message):
    with pytest.raises(UserError, match=message):
        run_experiment(plan(*vary, **others))


def diverging():
    chosen = plan("rate=0.01,1e6", epochs=200, valid=True, folds=2, runs=2)
    units = range(len(chosen.network.units))
    linear = change_units(chosen.network, units, activation_function="Act_IdentityPlusBias")
    return run_experiment(replace(chosen, network=linear))


def test_diverged_runs_are_rows():
    result = diverging()
    assert [row.reason for row in result.rows] == [Reason.EPOCHS] * 4 + [Reason.DIVERGED] * 4
    assert result.best == 0 and result.rate("codes", 1) == (0, 4)
    assert len(result.bands[0].median) == CURVE_POINTS and np.isnan(result.bands[1].median[-1])


def test_cancelling_keeps_the_finished_runs(monkeypatch):
    experiment, run = Experiment(plan("rate=1,2", runs=50), 1), Bench.run

    def cancelling(bench, key, cancelled, shares_time):
        if key.seed == 8:
            cancelled.set()
        return run(bench, key, cancelled, shares_time)

    monkeypatch.setattr(Bench, "run", cancelling)
    list(experiment.progress())
    result = experiment.result()
    assert not result.complete and result.rows == run_experiment(plan("rate=1,2")).rows


def test_a_record_gives_the_same_tables_and_the_same_runs_again():
    result = diverging()
    loaded = ExperimentResult.from_record(
        json.loads(json.dumps(result.as_record(), allow_nan=False))
    )
    assert loaded.rows == result.rows == run_experiment(loaded.plan).rows
    assert loaded.summary_table() == result.summary_table()
    assert loaded.runs_table() == result.runs_table()
    assert np.array_equal(loaded.bands, result.bands, equal_nan=True)


def test_a_damaged_record_is_refused_or_still_usable():
    record = run_experiment(plan("rate=1,2", key="xor", runs=1, epochs=2, folds=2)).as_record()

    def places(data):
        for key in list(data) if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from places(data[key]) if isinstance(data[key], dict | list) else ()

    for holder, key in list(places(record)):
        good = holder[key]
        for holder[key] in (None, -1, 10**400, math.nan, "x", [], {}, True):
            try:
                loaded = ExperimentResult.from_record(record)
            except (ValueError, KeyError, TypeError, UserError):
                continue
            assert loaded.summary_table() and loaded.runs_table()
        holder[key] = good


def test_columns_sort_by_number_with_gaps_last():
    column = Column("hidden", "", ["10", None, "4-4", "9", "4"])
    assert column.order(False) == [4, 2, 3, 0, 1] and column.order(True) == [0, 3, 2, 4, 1]


def test_a_parameter_whose_name_two_rules_share_is_that_of_the_rule_in_use():
    network = replace(layered("2-3-1"), learning_function="PruningFeedForward")
    varied = Variation.parse("method=magpruning,Skeletonization")
    plan = ExperimentPlan(network, XOR, Setup(rule="PruningFeedForward"), 1, (varied,))
    assert [each.setup.settings["method"] for each in plan.combinations] == [0, 3]
    assert knob_named("cooling", "Kohonen_Euclidean").label == "Cooling epochs"
