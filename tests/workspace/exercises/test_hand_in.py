"""The hand-in and its report, made from Python as the window makes them."""

import json
from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.errors import UserError
from simulator.workspace.exercises.files import save_handout
from simulator.workspace.exercises.privacy import without_traces
from simulator.workspace.exercises.solving import solved
from simulator.workspace.projects.project import read_project
from tests.workspace.exercises.iris_key import STUDENT, key_in


@pytest.fixture
def handout(tmp_path):
    save_handout(key_in(tmp_path), path := tmp_path / "irises.snnslab")
    return path


def test_python_does_the_exercise_as_the_key_does(handout, tmp_path):
    work = simulator.open_project(handout)
    work.sign_in(*STUDENT)
    work.train()
    work.answer(2, simulator.score(work.network, work.patterns("validation")).sse)
    work.answer(3, 2)
    work.set_up(4)
    work.train(80)
    work.answer(5, "<b>Less</b> is enough.")
    assert work.missing() == [] and "✓ Task 4" in str(work)
    path, report = work.hand_in(tmp_path)
    assert path.name == "irises-2027001-Student-1.snnslab"
    ours, theirs = read_project(path).attempt, solved(key_in(tmp_path), STUDENT).exercise.attempt
    assert float(ours.answers["2"]) == pytest.approx(float(theirs.answers["2"]))
    for task in ("1", "4"):
        weights = (each.works[task].state.network.weights for each in (ours, theirs))
        assert np.array_equal(*weights)
    page = report.read_text("utf-8")
    for words in ("Student 1 · 2027001", "Compare the two.", "&lt;b&gt;Less", "<p>Validation</p>"):
        assert words in page
    again = simulator.open_project(path)
    again.bring_back(1)
    again.train(5)
    assert again.epoch == 65 and again.hand_in(tmp_path) == (path, report)


@pytest.mark.parametrize(("task", "answer"), [(1, 3), (2, "many"), (3, 3), (6, "x")])
def test_python_refuses_an_answer_that_could_not_count(handout, task, answer):
    with pytest.raises(UserError):
        simulator.open_project(handout).answer(task, answer)


def test_the_handout_is_never_written_over(handout):
    before, work = handout.read_bytes(), simulator.open_project(handout)
    work.sign_in(*STUDENT)
    with pytest.raises(UserError, match="this is the handout"):
        work.save(handout)
    assert handout.read_bytes() == before


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ['Aluno: "Três"/..\\1?', "学生" * 100, "CON.", "***"])
def test_the_files_name_is_safe_on_windows(handout, tmp_path, name):
    work = simulator.open_project(handout)
    work.sign_in(name, "20/27*1")
    path, _ = work.hand_in(tmp_path)
    assert path.parent == tmp_path and path.name.startswith("irises-20-27-1")
    assert not set(path.name) & set('<>:"/\\|?* ') and len(path.name.encode()) < 140


def test_a_plain_project_is_handed_in_without_traces_of_the_computer(tmp_path):
    network, patterns = simulator.example("xor")
    trace = r"C:\Users\login\Desktop"
    names = (rf"{trace}\a.png", "/home/login/my pictures/b.png", "on/off", "1/2 and 3/4")
    patterns = replace(patterns, names=names, comments=("by login@laptop",), notes=(trace,) * 4)
    simulator.save(patterns, tmp_path / "xor.pat")
    simulator.save(
        simulator.fit(tmp_path / "xor.pat", 0.0, epochs=1), mine := tmp_path / "m.snnslab"
    )
    record = json.loads(mine.read_text()) | {"layout": "login's screen"}
    mine.write_text(json.dumps(record))
    work = simulator.open_project(mine)
    header = {"source files": rf"{trace}\xor.c"}
    work.use(replace(network, header=header, comments=(trace,), name=rf"{trace}\xor"))
    work.train(5)
    work.experiment(2)
    work.sign_in(*STUDENT)
    path, report = work.hand_in(tmp_path)
    for text in (path.read_text("utf-8"), report.read_text("utf-8")):
        assert "login" not in text and str(tmp_path) not in text
    handed = read_project(path)
    assert handed.state.sets[0].patterns.names == ("a.png", "b.png", *names[2:])
    assert np.array_equal(handed.state.network.weights, work.network.weights)
    assert "Student 1 · 2027001" in report.read_text("utf-8")


def test_the_students_own_words_are_left_alone():
    words = "SNNS network definition file\n# as in C:\\course\\sheet.pdf\n"
    record = {"notes": words, "exercise": {"answers": {"layout": words}}}
    assert without_traces(record) == record
