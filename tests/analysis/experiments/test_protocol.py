import json

import numpy as np
import pytest

import simulator
from simulator.analysis.experiments.results import ExperimentResult
from simulator.analysis.metrics.relative_error import RelativeError
from simulator.errors import UserError
from simulator.workspace.coursework.fitting import train_to_the_end
from simulator.workspace.projects.project import read_project
from simulator.workspace.runs.experiments import load_run
from tests import sheets

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def weights(row, moment):
    return [row[f"{moment}_w{at}"] for at in range(4)]


def outputs(rows, run):
    return [row[f"output_{run}"] for row in rows]


def test_the_perceptron_is_the_textbooks(tmp_path):
    training, samples, x, d, new = sheets.two_classes(tmp_path)
    done = simulator.protocol(training, predict=samples)
    assert [row["run"] for row in done.runs] == ["T1", "T2", "T3", "T4", "T5"]
    assert len({tuple(weights(row, "initial")) for row in done.weights}) == 5
    for run, row in zip(done.runs, done.weights, strict=True):
        assert all(0 <= w <= 1 for w in weights(row, "initial"))
        w, epochs = sheets.perceptron(weights(row, "initial"), x, d, 0.01)
        assert weights(row, "final") == pytest.approx(w, abs=1e-12)
        assert (run["epochs"], run["stopped"], run["hit_rate"]) == (epochs - 1, "all_right", 100)
        assert outputs(done.predictions, run["run"]) == list(np.sign(sheets.with_constant(new) @ w))
    assert "No column was scaled" in str(done) and "constant input −1" in str(done)


@pytest.mark.parametrize("own", [False, True])
def test_the_adaline_is_the_textbooks_even_behind_a_step(tmp_path, own):
    training, samples, x, d, new = sheets.two_classes(tmp_path, noise=0.5)
    network = simulator.new("3-1", output="Act_Bipolar")
    how = {"network": network, "rule": "Widrow_Hoff"} if own else {"kind": "adaline"}
    done = simulator.protocol(training, predict=samples, runs=1, **how)
    (run,), (row,) = done.runs, done.weights
    assert all(0 <= w <= 1 for w in weights(row, "initial"))
    w, epochs, mse = sheets.adaline(weights(row, "initial"), x, d, 0.0025, 1e-6)
    assert epochs > 100 and (run["epochs"], run["stopped"]) == (epochs, "no_change")
    assert [*weights(row, "final"), run["mse"]] == pytest.approx([*w, mse], abs=1e-12)
    assert outputs(done.predictions, "T1") == list(np.sign(sheets.with_constant(new) @ w))


def test_the_multilayer_perceptron_and_its_relative_errors_are_the_textbooks(tmp_path):
    training, test, known, unseen = sheets.graded(tmp_path)
    done = simulator.protocol(training, test, hidden=3, runs=2, stopping={"mse_change": 1e-4})
    for run in done.runs:
        first, last = (
            np.array([row[f"{moment}_{run['run']}"] for row in done.weights])
            for moment in ("initial", "final")
        )
        start = first[:9].reshape(3, 3), first[9:]
        hidden, output = sheets.backpropagation(
            *start, known[:, :2], known[:, 2], 0.1, run["epochs"]
        )
        assert last == pytest.approx([*hidden.ravel(), *output], abs=1e-10)
        y, d = sheets.answers(hidden, output, unseen[:, :2])[1], unseen[:, 2]
        assert outputs(done.test, run["run"]) == pytest.approx(y, abs=1e-10)
        errors = 100 * abs(d - y)[1:] / d[1:]
        assert (run["relative_error"], run["variance"]) == pytest.approx(
            (errors.mean(), errors.var(ddof=1))
        )
    assert "1 target is 0, and is left out" in str(done)


def test_relative_errors_without_enough_targets_are_empty():
    assert RelativeError.of(np.zeros(2), np.ones(2)) == (None, None, 2)
    assert RelativeError.of(np.array([0, -2.0]), np.array([1, -1.0])) == (50, None, 1)


def test_the_sets_that_are_answered_leave_the_runs_alone(tmp_path):
    training, test, *_ = sheets.graded(tmp_path)
    alone, tested = (simulator.protocol(training, each, epochs=30) for each in (None, test))
    assert alone.weights == tested.weights and not alone.test


def test_classes_have_their_names_and_a_hit_rate(tmp_path):
    rows = [(x, y, "ABC"[x // 3]) for x in range(9) for y in range(3)]
    training = sheets.write(tmp_path / "a.csv", "x1,x2,class", rows)
    test = sheets.write(tmp_path / "b.csv", "x2,x1,class", [(1.5, 8, "C"), (0.5, 0, "B")])
    done = simulator.protocol(training, test, runs=1, rate=0.5, stopping={"all_right": True})
    assert [(row["class"], row["output_T1"]) for row in done.test] == [("C", "C"), ("B", "A")]
    assert done.runs[0]["test_hit_rate"] == 50


def test_classes_1_and_2_come_back_as_such(tmp_path):
    training = sheets.write(tmp_path / "a.csv", "x1,d", [(x / 4, 1 + (x > 4)) for x in range(10)])
    new = sheets.write(tmp_path / "b.csv", "x1", [(0.1,), (3.1,)])
    assert outputs(simulator.protocol(training, predict=new).predictions, "T5") == [1, 2]


def test_scaling_and_the_epoch_limit_are_never_silent(tmp_path):
    training, *_ = sheets.two_classes(tmp_path)
    with pytest.warns(match="T1, T2: cut short by the limit of 3 epochs"):
        done = simulator.protocol(training, kind="adaline", runs=2, epochs=3, scale=True)
    assert "act on scaled columns" in str(done)


def test_hidden_units_get_large_values_scaled_unless_the_user_says_no(tmp_path):
    rows = [(20 + x, 30 + y, "ABC"[x // 3]) for x in range(9) for y in range(3)]
    training = sheets.write(tmp_path / "a.csv", "x1,x2,class", rows)
    done = simulator.protocol(training, runs=1)
    assert done.runs[0]["hit_rate"] == 100 and "Scaled columns: x1, x2" in str(done)
    assert "The inputs reach 32" in simulator.protocol(training, runs=1, scale=False).warnings[-1]


def test_a_run_that_diverges_is_named_and_can_be_saved(tmp_path):
    training, test, *_ = sheets.graded(tmp_path)
    with pytest.warns(match="T1: training diverged"):
        done = simulator.protocol(training, test, kind="adaline", runs=1, rate=50)
    json.dumps(done.as_json(), allow_nan=False)
    simulator.save(done, tmp_path / "p.snnslab")
    assert read_project(tmp_path / "p.snnslab").experiment.rows[0].epochs == done.runs[0]["epochs"]


def test_a_large_network_has_no_table_of_weights(tmp_path):
    done = simulator.protocol(sheets.graded(tmp_path)[0], hidden=60, runs=1)
    assert not done.weights and "up to 200" in str(done)


@pytest.mark.parametrize("kind", ["mlp", "adaline", "rbf", "cascade", "lvq", "dda", "elman"])
def test_a_project_keeps_the_tables_and_a_run_can_be_trained_again(tmp_path, kind):
    rows = [(x, y, "AB"[x > 2]) for x in range(6) for y in range(3)]
    training = sheets.write(tmp_path / "a.csv", "x1,x2,class", rows)
    new = sheets.write(tmp_path / "b.csv", "x1,x2", [(0.5, 1), (5.5, 1)])
    done = simulator.protocol(training, 0.25, new, kind=kind, runs=2, epochs=8)
    simulator.save(done, tmp_path / "p.snnslab")
    session = done._session
    read_project(tmp_path / "p.snnslab").begin_in(session)
    result = session.experiments.own_result
    assert str(type(done)(session, result)) == str(done)
    load_run(session.notices, session.training, result.plan, result.rows[1].key)
    list(train_to_the_end(session.runs, session.training))
    answered = simulator.predict(session.documents.network, result.plan.protocol.unlabelled)
    assert np.array_equal(answered, result.rows[1].details.unlabelled)


@pytest.mark.parametrize("name", ["first", "last", "test", "errors"])
def test_a_record_with_a_value_missing_is_refused(tmp_path, name):
    training, test, *_ = sheets.graded(tmp_path)
    record = simulator.protocol(training, test, runs=1)._session.experiments.result.as_record()
    record["runs"][0]["details"][name].pop()
    with pytest.raises(ValueError):
        ExperimentResult.from_record(record)


def test_an_experiment_saved_before_there_were_protocols_still_opens(tmp_path):
    done = simulator.protocol(sheets.graded(tmp_path)[0], runs=1, epochs=3)
    record = done._session.experiments.result.as_record()
    del record["plan"]["protocol"], record["runs"][0]["details"]
    assert ExperimentResult.from_record(record).summary_table()[1]


def test_a_wide_table_is_cut_between_the_initial_and_the_final_weights(tmp_path):
    rows = [(*np.eye(6)[at] * (at + 1.5), at % 2) for at in range(6)]
    training = sheets.write(tmp_path / "a.csv", "x1,x2,x3,x4,x5,x6,d", rows)
    simulator.save(simulator.protocol(training, training, rate=0.5), tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "<th>Initial w6</th></tr>" in page and "<th>Run</th><th>Final w0</th>" in page
    assert "<th>Sample</th><th>d</th><th>T1</th>" in page
    assert "<td>Test hit rate (%)</td><td></td>" + "<td>100.0</td>" * 5 in page


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ({"runs": 51}, "up to 50 runs"),
        ({"kind": "perceptron"}, "classes"),
        ({"kind": "hopfield"}, "learn from targets"),
        ({"kind": "kohonen"}, "no output units"),
        ({"network": simulator.new("5-1")}, "5"),
        ({"network": simulator.new("2-1"), "kind": "mlp"}, "either"),
    ],
)
def test_what_cannot_be_done_is_refused(tmp_path, how, cause):
    with pytest.raises(UserError, match=cause):
        simulator.protocol(sheets.graded(tmp_path)[0], **how)
