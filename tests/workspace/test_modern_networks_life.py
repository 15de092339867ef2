"""Stacks, and a plain network with modern options, from the first epoch to the teacher's marks."""

import json
import tomllib
from dataclasses import replace

import msgspec
import numpy as np
import pytest

import simulator
from simulator.analysis.experiments.running import run_experiment
from simulator.analysis.experiments.variations import Variation
from simulator.errors import UserError
from simulator.formats.pictures import packing
from simulator.kernel.graph.verdicts import WINNER_TAKES_ALL
from simulator.kernel.training.suiting.defaults import Wishes
from simulator.workspace.coursework.fitting import Assignment, train_to_the_end
from simulator.workspace.exercises.files import read_key, save_handout
from simulator.workspace.lessons.file import Lesson
from simulator.workspace.lessons.progress import Progress
from simulator.workspace.lessons.writing import lesson_text, scene_tables
from simulator.workspace.projects.project import Project, read_project
from simulator.workspace.projects.recovery import RecoveryWriter, read_recovery
from simulator.workspace.projects.report import report_html
from simulator.workspace.runs.experiments import load_run, plan_for
from simulator.workspace.runs.records.replay import replay
from simulator.workspace.session import Session
from tests.picture_files import digits, write_folder
from tests.workspace.marking.classes import (
    IRIS,
    altered,
    change_network,
    flags_of,
    opened,
    rows_of,
    saved,
    train,
)

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
MODERN = {"loss": "cross_entropy", "dropout": 0.2, "schedule": "cosine", "chunk": 8}


def coloured(pairs):
    return [(np.dstack([each, 255 - each, each // 2]), label) for each, label in pairs]


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    folder, pairs = tmp_path_factory.mktemp("pictures"), coloured(digits(20))
    return write_folder(folder / "shown", pairs[:45]), write_folder(folder / "kept", pairs[45:])


@pytest.fixture(params=["cnn", "deep", "plain"])
def session(request, pictures):
    assignment = {
        "cnn": Assignment(pictures[0], kind="cnn", hidden="conv3x3-pool2-norm-drop0.2-6"),
        "deep": Assignment(IRIS, kind="deep", hidden="6-norm-drop0.2-5-norm"),
        "plain": Assignment(IRIS, hidden="6", wishes=Wishes(rule="Adam")),
    }[request.param]
    session = assignment.session()
    session.settings.set_parameters(MODERN if request.param == "plain" else {"chunk": 8})
    session.settings.set_epochs(6)
    return session


def numbers(network):
    return np.concatenate([network.weights, network.biases, network.parameters])


def finished(session):
    session.training.start()
    list(train_to_the_end(session.runs, session.training))
    return numbers(session.documents.network)


def pause_within_a_batch(session):
    for step in [session.training.step_epoch] * 2 + [session.training.step_pattern] * 3:
        step()
        list(train_to_the_end(session.runs, session.training))
    assert session.runs.epoch == 2


def edit_weights(record):
    def scaled(old):
        return replace(old, weights=1.01 * old.weights, parameters=1.01 * old.parameters)

    change_network(record, scaled)


def change_a_pixel(record):
    entry = next(each for each in record["sets"] if each["role"] == "training")
    patterns = packing.unpacked(msgspec.convert(entry["pictures"], packing.PackedPictures))
    inputs = patterns.inputs.copy()
    inputs[3, 20] = 1 - inputs[3, 20]
    entry["pictures"] = packing.packed(replace(patterns, inputs=inputs))


def test_a_run_goes_on_alike_after_saving_and_after_a_crash(session, tmp_path):
    pause_within_a_batch(session)
    reopened = opened(saved(session, tmp_path / "a"))
    RecoveryWriter(tmp_path / "copy").write(Project.of(session), None)
    read_recovery(tmp_path / "copy").project.begin_in(recovered := Session())
    ends = [finished(each) for each in (session, reopened, recovered)]
    assert [each.runs.epoch for each in (reopened, recovered)] == [session.runs.epoch] * 2
    assert np.array_equal(ends[0], ends[1]) and np.array_equal(ends[0], ends[2])
    simulator.save(network := session.documents.network, tmp_path / "a.net")
    loaded = simulator.load(tmp_path / "a.net")
    assert np.array_equal(numbers(loaded), ends[0])
    assert (loaded.stack, loaded.coding) == (network.stack, network.coding)


def test_rewinding_repeats_the_run_and_a_branch_can_be_replayed(session, tmp_path):
    end, count = finished(session), len(session.documents.state.training_patterns)
    session.training.rewind(2 * count + 3)
    assert not np.array_equal(numbers(session.documents.network), end)
    assert np.array_equal(finished(session), end)
    session.training.rewind(3 * count)
    session.settings.set_parameters({"rate": 0.003})
    assert not np.array_equal(finished(session), end)
    *_, found = replay(read_project(saved(session, tmp_path / "a")).run)
    assert (found.difference, found.changes) == (0, 1)


def test_an_experiments_run_is_loaded_saved_and_reported(session, tmp_path):
    session.settings.set_epochs(2)
    varied = "rate=0.01,0.03", "loss=squared_error,cross_entropy", "hidden=0,4"
    plan = plan_for(session.documents, session.runs, 1, tuple(map(Variation.parse, varied)), 2)
    session.experiments.keep(run_experiment(plan))
    session = opened(saved(session, tmp_path / "a"))
    result = session.experiments.result
    assert len({each.training.sse for each in result.rows}) == 16
    load_run(session.notices, session.training, result.plan, result.rows[-1].key)
    finished(session)
    state = session.documents.state
    sse = simulator.score(state.network, state.training_patterns).sse
    assert sse == pytest.approx(result.rows[-1].training.sse, rel=1e-12)
    page = report_html(session, {}, WINNER_TAKES_ALL)
    assert "Cross-entropy" in page and "<h2>Experiment</h2>" in page


def test_a_plain_project_is_marked_on_hidden_data(session, pictures, tmp_path):
    handout, files = saved(session, tmp_path / "handout"), []
    for seed in (501, 902):
        (student := opened(handout)).training.new_weights(seed)
        finished(student)
        files.append(saved(student, tmp_path / str(seed)))
    test = pictures[1] if student.documents.state.training_patterns.picture else IRIS
    rows = rows_of(handout, *files, test=test)
    assert [row.flags for row in rows] == [(), ()]
    accuracy = simulator.score(student.documents.network, test).accuracy
    assert rows[1].test_accuracy == pytest.approx(accuracy, abs=1e-4)
    assert flags_of(handout, altered(files[0], edit_weights, "edited")) == ["replay"]
    assert flags_of(handout, *files, saved(train(student, 1), tmp_path / "copy")) == [
        "",
        "copy",
        "copy",
    ]


NETWORKS = {
    "cnn": 'layers = "8x8-conv2x3-pool2-norm-drop0.1-10"',
    "plain": 'layers = "64-12-10"\nfunctions = ["Act_ReLU", "Act_TrueSoftmax"]',
}
LESSON = """
format = 1
title = "Digits"
{terms}
[network]
{network}
[patterns]
pictures = "digits"
size = 200
test_share = 0.25
[training]
rule = "Adam"
parameters = {{ rate = 0.03, loss = "cross_entropy", dropout = 0.1, schedule = "cosine" }}
epochs = 8
[[step]]
{task}
text = "Train."
do = "train 8"
check = ["accuracy > 50%", "accuracy on test > 40%", "hidden <= 80", "links > 190"]
"""
TERMS = '[exercise]\nid = "digits"\nsample = 0.8\nhide_test = true\nmost_hidden = 80'


@pytest.mark.parametrize("network", NETWORKS.values(), ids=NETWORKS)
def test_a_lesson_is_followed(network, tmp_path):
    (path := tmp_path / "a.toml").write_text(LESSON.format(terms="", network=network, task=""))
    (progress := Progress(Session(), Lesson(path))).begin()
    assert not progress.done
    progress.do_it()
    assert progress.done, progress.results()


@pytest.mark.parametrize("network", NETWORKS.values(), ids=NETWORKS)
def test_an_exercise_with_pictures_is_handed_out_done_and_marked(network, tmp_path):
    text = LESSON.format(terms=TERMS, network=network, task='task = "goal"\npoints = 4')
    (key := tmp_path / "key.toml").write_text(text)
    save_handout(read_key(key), handout := tmp_path / "handout.snnslab")
    given = tomllib.loads(json.loads(handout.read_text())["exercise"]["text"])
    assert len(str(given["patterns"])) < 150 * 64 and "test" not in given
    files, starts, samples = [], [], []
    for number in (1, 2):
        work = simulator.open_project(handout)
        work.sign_in(f"Student {number}", 2027000 + number)
        assert work.patterns("test") is None and len(work.patterns()) == 120
        starts.append(numbers(work.network))
        samples.append(work.patterns().inputs)
        with pytest.raises(UserError, match="80"):
            work.use(simulator.new("8x8-conv3x3-pool2-10"))
        work.train()
        files.append(work.hand_in(tmp_path)[0])
    assert not np.array_equal(*starts) and not np.array_equal(*samples)
    lines = simulator.mark(key, tmp_path)
    assert [(line["total"], line["flags"]) for line in lines] == [(4, "")] * 2
    assert flags_of(key, altered(files[0], edit_weights, "edited")) == ["replay"]
    assert "data" in flags_of(key, altered(files[0], change_a_pixel, "changed"))[0]

    def rename(record):
        record["exercise"]["student"] = ["Student 3", "2027003"]

    flags = flags_of(key, *files, altered(files[0], rename, "copied"))
    assert ["copy" in each for each in flags] == [True, False, True]


def test_a_teachers_own_pictures_are_packed_without_loss_and_damage_is_named(pictures, tmp_path):
    scene = Assignment(pictures[0], kind="cnn", hidden="conv2x3").session().documents.state
    tables = scene_tables(scene) | {"format": 1, "title": "Own", "step": [{"text": "Look."}]}
    (path := tmp_path / "a.toml").write_text(lesson_text(tables), "utf-8")
    ours, theirs = scene.training_patterns, Lesson(path).steps[0].scene.training_patterns
    assert np.array_equal(ours.inputs, theirs.inputs)
    assert (ours.names, ours.coding, ours.picture) == (theirs.names, theirs.coding, theirs.picture)
    tables["patterns"]["packed"]["count"] += 1
    path.write_text(lesson_text(tables), "utf-8")
    with pytest.raises(UserError, match="packed pictures are damaged"):
        assert Lesson(path).steps
