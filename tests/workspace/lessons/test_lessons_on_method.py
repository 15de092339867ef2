"""Each lesson does what it says. The effects are measured here, not by its own checks."""

import csv
import ctypes
import shutil
import subprocess

import numpy as np
import pytest

from simulator.analysis.experiments.outcomes import outcome_of
from simulator.analysis.views.fitted_curve import fit, is_monthly
from simulator.analysis.views.table_rows import c_call
from simulator.export.files import export_network
from simulator.workspace.examples import example_named
from simulator.workspace.state import SetRole
from tests.workspace.lessons.following import LESSONS, follow


def test_forecast_beats_the_naive_one_on_years_that_it_never_saw():
    one_month, six_months, tested = follow("forecast")
    lesson = LESSONS["forecast"]
    text = lesson.path.with_name("sea-temperature.csv").read_text("utf-8")
    assert "NOAA" in text and "NOAA" in lesson.credit
    series = np.array([float(row[1]) for row in csv.reader(text.splitlines()[3:])])
    training, test = (tested.state.with_role(r).patterns for r in (SetRole.TRAINING, SetRole.TEST))
    assert (training.names[-1], test.names[0], test.names[-1]) == ("2000-12", "2001-01", "2010-12")
    assert test.input_count == 6 and test.coding.columns[0].offset == series[:-120].min()

    trainer = tested.run.trainer
    shown = fit(trainer.layout, trainer.state.vector, test, 12)
    assert shown.y_name == "°C" and shown.data[:, 1] == pytest.approx(series[-120:])
    error = np.sqrt(np.mean((shown.fitted[:, 1] - series[-120:]) ** 2))
    naive = np.sqrt(np.mean(np.diff(series)[-120:] ** 2))
    assert [error, naive] == pytest.approx([0.5, 1.2], abs=0.05)
    assert six_months.scores.sse**0.5 / one_month.scores.sse**0.5 == pytest.approx(0.5, abs=0.08)
    assert shown.naive[:, 1] == pytest.approx(series[-120:-1])
    assert is_monthly(test)
    scale = test.coding.columns[0].scale
    learnt = [
        scale * np.sqrt(each.scores.sse / len(each.scores.patterns))
        for each in (one_month, six_months)
    ]
    assert learnt == pytest.approx([1.1, 0.5], abs=0.05)
    answers, patterns = one_month.scores.outputs.ravel(), one_month.scores.patterns
    assert np.corrcoef(answers, patterns.inputs.ravel())[0, 1] > 0.99  # It repeats its input.
    assert one_month.scores.sse > 0.85 * ((patterns.targets - patterns.inputs) ** 2).sum()


def test_overfitting_raises_the_unseen_error_and_stopping_early_prevents_it():
    early, late, stopped, tested = follow("overfitting")
    assert len(early.state.training_patterns) == 20 and early.run.trainer.layout.size == 286
    assert late.sse_on(SetRole.TRAINING) < early.sse_on(SetRole.TRAINING) / 2
    assert late.sse_on(SetRole.VALIDATION) > 1.5 * early.sse_on(SetRole.VALIDATION)
    assert stopped.run.curve.epochs == stopped.run.trainer.epoch + 100 < 1000
    assert stopped.sse_on(SetRole.VALIDATION) <= early.sse_on(SetRole.VALIDATION)
    assert late.sse_on(SetRole.TEST) > 1.3 * tested.scores.sse
    table = LESSONS["overfitting"].path.with_name("noisy-wave.csv")
    x, y = np.loadtxt(table, delimiter=",", skiprows=2, encoding="utf-8").T
    assert np.std(y - np.sin(3 * np.pi * x)) == pytest.approx(0.3, abs=0.05)


def test_topology_that_learns_best_is_not_the_one_that_predicts_best():
    small, large, crossed, tested = follow("topology")
    assert large.sse_on(SetRole.TRAINING) < tested.sse_on(SetRole.TRAINING) / 1.3
    assert small.sse_on(SetRole.TRAINING) > 1.3 * tested.sse_on(SetRole.TRAINING)
    groups = crossed.experiment.groups.values()
    learnt = [np.median([row.training.sse for row in rows]) for rows in groups]
    assert learnt == sorted(learnt, reverse=True)
    one, two, six, largest = (crossed.experiment.unseen(at).mse for at in range(4))
    assert 1.5 * six < min(one, two, largest)
    assert len(crossed.experiment.plan.patterns) == 60 and len(tested.state.network.hidden) == 6
    assert small.sse_on(SetRole.TEST) > 1.3 * tested.scores.sse

    outcome = outcome_of(crossed.experiment.plan, crossed.experiment)
    assert (outcome.across, outcome.settings) == ("Hidden units", ["1", "2", "6", "20+20"])
    scale = small.state.training_patterns.coding.output_fields[0].column.scale
    unseen = [bars[1].value for bars in outcome.bars]
    assert unseen == pytest.approx(scale * np.sqrt([one, two, six, largest]))
    assert all(bar.low < bar.value < bar.high for bars in outcome.bars for bar in bars)


def test_spreadsheet_becomes_a_c_function_that_names_flowers_from_centimetres(tmp_path):
    first, trained, tested, exported = follow("spreadsheet")
    training = first.state.training_patterns
    assert training.targets[[0, 30, 60]].tolist() == np.eye(3).tolist()
    assert (training.inputs.min(), training.inputs.max(), len(training)) == (0, 1, 90)
    assert trained.state.validation_patterns.targets.sum(axis=0).tolist() == [10, 10, 10]
    assert first.scores.right.mean() < 0.5 < 0.9 < trained.scores.right.mean()
    assert trained.run.curve.epochs == trained.run.trainer.epoch + 50
    given, wanted = (
        y.argmax(axis=1) for y in (tested.scores.outputs, tested.scores.patterns.targets)
    )
    assert (given == wanted).sum() == 29 and ((given == 0) == (wanted == 0)).all()

    if not shutil.which("cc"):
        pytest.skip("there is no C compiler")
    export_network(exported.state.network, tmp_path / "network.c")
    subprocess.run(
        ["cc", "-shared", "-fPIC", "network.c", "-lm", "-o", "network.so"], cwd=tmp_path, check=True
    )
    iris, right = ctypes.CDLL(str(tmp_path / "network.so")).network, 0
    table = example_named("iris").patterns_path.with_suffix(".csv").read_text("utf-8")
    for *sizes, species in csv.reader(table.splitlines()[1:]):
        outputs = (ctypes.c_float * 3)()
        iris((ctypes.c_float * 4)(*map(float, sizes)), outputs, 0)
        right += ("setosa", "versicolor", "virginica")[np.argmax(outputs[:])] == species
    assert right >= 140

    # The lines on the stage compile, and leave in `out` what their comments say.
    lines = c_call(exported.scores.patterns, 20, exported.scores.outputs[20])
    include, *body = (f"{each.code} {each.comment}" for each in lines)
    printing = 'printf("%.2f %.2f %.2f", out[0], out[1], out[2]); }'
    program = ["#include <stdio.h>", include, "int main(void) {", *body, printing]
    (tmp_path / "mine.c").write_text("\n".join(program), "utf-8")
    subprocess.run(["cc", "mine.c", "network.c", "-lm", "-o", "mine"], cwd=tmp_path, check=True)
    printed = subprocess.check_output([tmp_path / "mine"], text=True)
    assert printed.split() == [each.code.split()[3] for each in lines[-3:]]
    assert [each.code.split()[-1] for each in lines if each.is_answer] == ["virginica"]
