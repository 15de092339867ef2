import csv
import json
import os
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import simulator
from simulator.formats.files import open_file, save_file
from simulator.kernel.training.trainer import Trainer
from simulator.workspace.examples import example_named
from tests.builders import assert_same, disk_full, layered, noisy_wave, with_unit

ENCODER = example_named("encoder")
NET, PAT = ENCODER.network_path, ENCODER.patterns_path


def read(name):
    return open_file(Path(name)).content


def test_new_info_and_convert(snnslab):
    assert snnslab("new", "8-3-8", "--seed", 4, "-o", "a.net")[0] == 0
    assert snnslab("convert", "a.net", "b.net")[0] == 0
    assert_same(read("a.net"), read("b.net"))
    facts = json.loads(snnslab("info", "b.net", "--json")[1])
    assert [facts[key] for key in ("units", "links", "inputs", "outputs")] == [19, 48, 8, 8]
    assert snnslab("info", PAT)[1].startswith("patterns: 8\ninputs: 8\noutputs: 8\n")


def test_train_then_test(snnslab):
    status, out, _ = snnslab(
        "train", NET, PAT, "--params", "2.0", "--epochs", 750, "--log", "log.csv", "-o", "t.net"
    )
    assert status == 0 and out.startswith("Epoch 750 · SSE 0.0") and "8/8 correct" in out
    log = list(csv.DictReader(Path("log.csv").read_text().splitlines()))
    assert [int(row["epoch"]) for row in log] == list(range(1, 751))
    report = json.loads(snnslab("test", "t.net", PAT, "--json", "-o", "t.res")[1])
    assert report["correct"] == 8 and report["sse"] == pytest.approx(float(log[-1]["sse"]), rel=0.1)
    assert ((read("t.res").outputs - np.eye(8)) ** 2).sum() == pytest.approx(
        report["sse"], rel=1e-3
    )
    snnslab("test", "t.net", PAT, "--units", "9-11", "-o", "h.res")
    assert read("h.res").outputs.shape == (8, 3)


def test_named_and_listed_parameters_agree_and_the_seed_matters(snnslab):
    for name, *options in (
        ("a", "--params", "0.8,0.6,0"),
        ("b", "--params", "0,8; 0,6"),
        ("c", "--set", "rate=0,8", "--set", "momentum=0.6", "--set", "flat_spot=0"),
        ("d", "--params", "0.8,0.6", "--seed", 2),
    ):
        snnslab(
            "train", NET, PAT, "--learn", "backpropmomentum", "--epochs", 3, *options, "-o", name
        )
    assert_same(read("a"), read("b"))
    assert_same(read("a"), read("c"))
    assert (read("a").weights != read("d").weights).all()


def test_zero_epochs_only_initialise(snnslab):
    options = "--init", "Randomize_Weights", "--init-params", "-0.3,-0.2", "--epochs", 0
    assert snnslab("train", NET, PAT, *options, "-o", "i.net")[0] == 0
    assert ((read("i.net").weights >= -0.3) & (read("i.net").weights <= -0.2)).all()


def test_zero_weights_are_replaced_with_a_notice(snnslab):
    save_file(replace(read(NET), weights=np.zeros(48)), Path("zero.net"))
    _, out, messages = snnslab("train", "zero.net", PAT)
    assert "zero" in messages and "8/8" in out


def test_the_validation_error_is_logged(snnslab):
    snnslab("train", NET, PAT, "--learn", "Rprop", "--valid", PAT, "--epochs", 3, "--log", "l.csv")
    first, second, _ = csv.DictReader(Path("l.csv").read_text().splitlines())
    assert float(first["valid_sse"]) == pytest.approx(float(second["sse"]))


def test_divergence_saves_finite_weights_and_fails(snnslab):
    save_file(with_unit(layered("8-8"), 12, activation_function="Act_Identity"), Path("linear.net"))
    status, _, messages = snnslab("train", "linear.net", PAT, "--params", 900, "-o", "out.net")
    assert status == 1 and "diverged" in messages and "learning rate" in messages
    assert np.isfinite(read("out.net").weights).all()


def test_an_interrupt_keeps_the_weights_so_far(snnslab, monkeypatch):
    present = Trainer.present_and_measure

    def interrupted(trainer, *how_much):
        if trainer.epoch:
            signal.raise_signal(signal.SIGINT)
        return present(trainer, *how_much)

    monkeypatch.setattr(Trainer, "present_and_measure", interrupted)
    assert snnslab("train", NET, PAT, "--epochs", 10**9, "-o", "out.net")[0] == 130
    assert (read("out.net").weights != read(NET).weights).all()


def test_an_output_that_cannot_be_written_is_reported_before_training(snnslab, monkeypatch):
    Path("out.net").write_text("old")
    monkeypatch.setattr(shutil, "copymode", disk_full)
    monkeypatch.setattr(Trainer, "present_and_measure", lambda *_: pytest.fail("Trained in vain."))
    status, _, messages = snnslab("train", NET, PAT, "-o", "out.net")
    assert status == 1 and "disk is full" in messages
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("out.net", "old")]


def test_a_log_that_fails_does_not_cost_the_network(snnslab, monkeypatch):
    arguments = ["train", NET, PAT, "--epochs", 20, "--seed", 1]
    snnslab(*arguments, "-o", "plain.net")
    syncs = iter([disk_full, os.fsync])
    monkeypatch.setattr(os, "fsync", lambda file: next(syncs)(file))
    status, _, messages = snnslab(*arguments, "-o", "out.net", "--log", "log.csv")
    assert status == 1 and "without the log" in messages
    assert (read("out.net").weights == read("plain.net").weights).all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            ["train", NET, example_named("xor").patterns_path],
            "xor.pat, line 6: The patterns have 2",
        ),
        (["train", PAT, NET], "expected a network"),
        (["train", NET, PAT, "--learn", "Cascade"], 'no learning rule "Cascade"'),
        (["train", NET, PAT, "--params", "0,2"], "write 0.2"),
        (["train", NET, PAT, "--params", "fast"], "not a number"),
        (["train", NET, PAT, "--epochs", "-1"], "whole number"),
        (["train", NET, PAT, "-o", "nowhere/a.net"], "no such folder"),
        (["train", NET, PAT, "--log", PAT], "also uses that file"),
        (["test", NET, PAT, "--update", "ENZO_prop"], "ENZO_prop"),
        (["test", NET, PAT, "--units", "1-99"], "from 1 to 19"),
        (["info", "missing.net"], "cannot be opened"),
        (["trian"], "neither a file nor a command"),
    ],
)
def test_bad_input_gives_one_clear_message(snnslab, arguments, message):
    status, out, messages = snnslab(*arguments)
    assert status and not out and message in messages


def python(code, **environment):
    kept = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and k != "QT_QPA_PLATFORM"}
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, env=kept | environment
    )


def test_commands_never_import_qt_and_only_training_imports_numba(tmp_path):
    save_file(layered("8-8"), tmp_path / "a.net")
    files = [str(tmp_path / "a.net"), str(PAT)]
    done = python(
        "import sys; from simulator.launcher import main\n"
        f"main(['test', *{files}]); assert 'numba' not in sys.modules\n"
        f"main(['train', *{files}]); assert 'PySide6' not in sys.modules"
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a display.")
def test_a_missing_display_or_library_is_named():
    start = "import sys; from simulator.launcher import main; sys.exit(main([]))"
    assert "DISPLAY is not set" in python(start).stderr
    assert "nonsense does not answer" in python(start, DISPLAY="nonsense").stderr
    broken = "import ctypes\ndef fail(_): raise OSError('libxcb-icccm.so.4: not found')\n"
    done = python(broken + "ctypes.CDLL = fail\n" + start, DISPLAY="nonsense")
    assert done.returncode == 1 and "libxcb-icccm.so.4" in done.stderr


def test_stopping_rules_say_which_one_ended_the_run(snnslab):
    _, out, messages = snnslab("train", NET, PAT, "--stop-sse", "0,5", "--log", "l.csv")
    *_, last = csv.DictReader(Path("l.csv").read_text().splitlines())
    errors = simulator.train(*simulator.example("encoder"), epochs=int(last["epoch"])).errors
    assert errors[-1] <= 0.5 < errors[-2]
    assert "target error was reached" in messages and out.startswith(f"Epoch {last['epoch']} ")


def test_patience_saves_the_weights_of_the_best_validation_epoch(snnslab):
    for name, content in (
        ("a.net", layered("1-20-1")),
        ("a.pat", noisy_wave(10, 1)),
        ("v.pat", noisy_wave(60, 2)),
    ):
        save_file(content, Path(name))
    options = "--learn", "Rprop", "--valid", "v.pat", "--patience", 30, "--log", "l.csv"
    assert (
        "validation error stopped" in snnslab("train", "a.net", "a.pat", *options, "-o", "b.net")[2]
    )
    lowest = min(
        float(row["valid_sse"]) for row in csv.DictReader(Path("l.csv").read_text().splitlines())
    )
    assert json.loads(snnslab("test", "b.net", "v.pat", "--json")[1])["sse"] == pytest.approx(
        lowest
    )


@pytest.mark.parametrize("rule", ["wta", "402040", "band"])
def test_a_result_file_scores_as_its_network_does(snnslab, rule):
    snnslab("train", NET, PAT, "--epochs", 400, "-o", "t.net")
    direct = json.loads(snnslab("test", "t.net", PAT, "--rule", rule, "--json", "-o", "t.res")[1])
    again = json.loads(snnslab("test", "t.res", "--rule", rule, "--json")[1])
    assert direct["right"] + direct["wrong"] + direct["unknown"] == 8
    assert all(again[key] == direct[key] for key in ("accuracy", "confusion", "type_1_errors"))
    assert "type II" in snnslab("test", "t.res")[1]
