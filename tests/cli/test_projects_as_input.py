"""A project stands wherever a network does."""

import json

import numpy as np
import pytest

import simulator
from simulator.workspace.examples import example_named
from simulator.workspace.exercises.solving import solved
from simulator.workspace.projects.project import save_project
from simulator.workspace.session import Session
from tests.workspace.exercises.iris_key import STUDENT, key_in

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
IRIS = example_named("iris").patterns_path.with_suffix(".csv")


@pytest.fixture
def fitted(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    fitted = simulator.fit(IRIS, epochs=20)
    for name in ("iris.snnslab", "iris.net"):
        simulator.save(fitted, name)
    return fitted


@pytest.fixture
def printed(snnslab):
    def run(*words):
        status, output, _ = snnslab(*words)
        assert not status
        return output

    return run


def test_its_own_sets_and_a_table_are_scored(fitted, printed):
    assert json.loads(printed("test", "iris.snnslab", "--json")) == fitted.as_json()
    assert "\nTest: " in printed("test", "iris.snnslab")
    assert printed("test", "iris.snnslab", IRIS) == printed("test", "iris.net", IRIS)


def test_its_network_is_loaded_exported_converted_and_trained(fitted, printed, tmp_path):
    row = [5.1, 3.5, 1.4, 0.2]
    printed("convert", "iris.snnslab", "out.net")
    for name in ("iris.snnslab", "out.net"):
        answers = (simulator.predict(each, row) for each in (simulator.load(name), fitted.network))
        assert np.array_equal(*answers)
    texts, lines = [], []
    for name in ("iris.snnslab", "iris.net"):
        printed("export", name, "-o", "out.py")
        texts.append((tmp_path / "out.py").read_text("utf-8"))
        lines.append(printed("train", name, IRIS, "--epochs", 2))
    assert texts[0] == texts[1] and lines[0] == lines[1]


def test_info_tells_of_the_network_sets_run_student_and_exercise(tmp_path, printed):
    save_project(solved(key_in(tmp_path), STUDENT), path := tmp_path / "mine.snnslab", "")
    facts = json.loads(printed("info", path, "--json"))
    assert (facts["inputs"], facts["run"]["epoch"], facts["exercise"]["answers"]) == (4, 80, 3)
    assert facts["student"] == STUDENT._asdict() and facts["sets"][0]["patterns"] == 72
    assert "student: Student 1, number 2027001" in printed("info", path)


def test_an_empty_project_is_refused_with_the_cause(tmp_path, snnslab):
    save_project(Session(), path := tmp_path / "empty.snnslab", "")
    status, _, message = snnslab("test", path)
    assert status and "has no network" in message
