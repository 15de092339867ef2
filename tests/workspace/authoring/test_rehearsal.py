"""What cannot be right is told, and what is secret stays in the key."""

import shutil
from pathlib import Path

import pytest

import simulator
from simulator.errors import UserError
from simulator.formats.snns.net.writer import network_text
from simulator.formats.text import exact
from simulator.workspace.exercises.exercise import Exercise, handed_out
from simulator.workspace.exercises.files import bundled_keys
from simulator.workspace.lessons.file import Lesson, bundled_lessons
from simulator.workspace.lessons.progress import Progress
from simulator.workspace.projects.project import read_project, save_project
from simulator.workspace.session import Session
from simulator.workspace.state import SetRole
from tests.cli.conftest import snnslab  # noqa: F401
from tests.workspace.exercises.iris_key import KEY, key_in

PNG = b"\x89PNG\r\n\x1a\n\0picture"


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"hidden = 0", "accuracy > 70%"', '"hidden = 0"', "Step 4: The goal holds before"),
        ('"accuracy > 90%"', '"sse < 0"', "Step 1: The solution misses for 3 of 3"),
        ("most_hidden = 5", "most_hidden = 3", "has 4 hidden units, and the budget is 3"),
        ("most_epochs = 300", "most_epochs = 70", "Step 4: The solution trains for 80"),
        ('do = "train 60"', 'do = ["hidden 9", "train 60"]', "Step 1: A lock contradicts"),
        ('"sse on validation"', '"sse on test"', "Step 2: The answer is measured on the hidden"),
    ],
)
def test_a_fault_is_told(tmp_path, old, new, told):
    path = key_in(tmp_path, KEY.replace(old, new)).lesson.path
    assert any(told in each for each in simulator.check_lesson(path))


def test_a_percentage_that_no_check_has_is_doubted(tmp_path):
    path = key_in(tmp_path, KEY.replace("more than 80%", "more than 85%")).lesson.path
    with pytest.warns(UserWarning, match="Step 1: Its text names a percentage"):
        assert not simulator.check_lesson(path)


def test_the_terminal_checks_a_key_and_writes_its_handout(snnslab):  # noqa: F811
    key_in(Path())
    status, output, _ = snnslab("lessons", "--check", "irises-key.toml")
    assert status == 0 and output.count("right answer") == 3 and "student 1003" in output
    for _ in range(2):
        assert snnslab("handout", "irises-key.toml")[0] == 0
    assert read_project(Path("irises.snnslab")).attempt.student is None
    assert snnslab("handout", "encoder")[0] == 0 and Path("2-encoder.snnslab").exists()
    assert "2-encoder" in simulator.lessons()


def test_a_handout_never_replaces_work(tmp_path):
    path = key_in(tmp_path).lesson.path
    (tmp_path / "irises.snnslab").write_text("my work")
    with pytest.raises(UserError, match="no unused handout"):
        simulator.handout(path)
    assert simulator.handout(path, tmp_path / "other.snnslab").exists()


def test_a_handout_has_the_pictures_but_no_weights_remarks_or_paths(tmp_path):
    network = simulator.train(simulator.new("2-2-1"), simulator.example("xor")[1], epochs=5).network
    text = "".join(network_text(network)).replace("source files :", "source files : /secret/a")
    (tmp_path / "a.net").write_text(text + "\n# secret remark\n")
    (tmp_path / "secret.png").write_bytes(PNG)
    key = key_in(
        tmp_path,
        'format = 1\ntitle = "A"\nnetwork.file = "a.net"\npatterns.example = "xor"\n[exercise]\n'
        '[[step]]\ntext = "B"\ntask = "text"\npicture = "secret.png"\nformula = "x^2"',
    )
    assert "secret" not in key.handout.text and exact(network.weights[0]) not in key.handout.text
    (step,) = handed_out(key.handout).steps
    assert step.image == PNG and str(step.formula) == "x^2"


def test_the_end_of_a_hidden_series_stays_hidden():
    key = Exercise(bundled_keys()[3])
    assert key.steps[0].scene.with_role(SetRole.TRAINING).patterns.coding.last_rows
    given = handed_out(key.handout).steps[0].scene
    assert not any(each.patterns.coding.last_rows for each in given.sets)


@pytest.mark.parametrize("name", ["13-forecast", "05-encoder"])
def test_a_project_holds_all_of_its_lesson(tmp_path, monkeypatch, name):
    folder = shutil.copytree(bundled_lessons()[0].path.parent, tmp_path / "lessons")
    progress = Progress(Session(), Lesson(folder / f"{name}.toml"))
    progress.begin()
    progress.forwards()
    save_project(progress.session, path := tmp_path / "a.snnslab", "")
    shutil.rmtree(folder)
    monkeypatch.setattr("simulator.workspace.lessons.scene_parts.origins.EXAMPLES", ())
    read_project(path).begin_in(session := Session())
    resumed = Progress.resumed(session, session.documents.lesson)
    assert resumed.at == 1 and resumed.is_open
    assert [step.text for step in resumed.steps] == [step.text for step in progress.steps]
