"""From a teacher's spreadsheet to the marks of a small class, with cheats in it."""

import csv
from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.workspace.authoring import files
from simulator.workspace.authoring.author import Author
from simulator.workspace.authoring.draft import Draft
from simulator.workspace.document_files import Loaded
from simulator.workspace.exercises.files import read_key
from simulator.workspace.exercises.overview import statuses
from simulator.workspace.exercises.sitting import Sitting
from simulator.workspace.session import Session
from simulator.workspace.state import Source
from tests.workspace.gradebook.a_class import as_zip, from_moodle
from tests.workspace.marking.classes import (
    altered,
    change_set,
    fitted,
    opened,
    scale_weights,
    train,
)

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def add(author, **keys):
    author.add_step(["network"])
    author.change("", author.draft.with_keys(author.selected, text="Do it.", **keys))


def with_own_network(session):
    session.install(Loaded(simulator.new("4-3-3", 1), Source("own.net"), (), []))
    session.settings.choose_rule("Rprop")
    return train(session, 60)


def key_of(author, folder):
    files.save_draft(author.draft, path := folder / "flowers-key.toml")
    return path


@pytest.fixture
def key(tmp_path):
    """A goal on the given network, one on a smaller network, and that one's error."""
    author = Author(session := fitted(epochs=150, hidden="12"), Draft.of_exercise())
    add(author, check="accuracy on test > 70%")
    with_own_network(session)
    add(author, check=["accuracy on test > 80%", "hidden <= 5"])
    add(author, task="number", answer="sse on training")
    return key_of(author, tmp_path)


def student(handout, number, epochs=60):
    work = simulator.open_project(handout)
    work.sign_in(f"Student {number}", number)
    work.train()
    work.use(simulator.new("4-4-3", work.seed))
    work.train(epochs, "Rprop")
    work.answer(3, simulator.score(work.network, work.patterns()).sse)
    return work


def test_a_class_is_marked(key, tmp_path):
    assert not simulator.check_lesson(key)
    handout = simulator.handout(key)
    assert "Rprop" not in handout.read_text("utf-8") and read_key(key).scenes == [0]
    works = [student(handout, number) for number in range(1, 6)]
    works[4].answer(3, 0.001)
    honest, source, data, weights, forged = (work.hand_in(tmp_path)[0] for work in works)
    altered(data, lambda r: change_set(r, "training", lambda p: replace(p, inputs=p.inputs**2)))
    altered(weights, lambda record: scale_weights(record, 1.1))
    copy = altered(source, lambda r: r["exercise"].update(student=["Student 6", "6"]), "copy")
    sent = [path.read_bytes() for path in (honest, source, data, weights, forged, copy)]
    sent.append(sent[0][:999])
    archive = as_zip(tmp_path / "all.zip", {from_moodle(n): x for n, x in enumerate(sent, 1)})

    simulator.mark(key, archive, marks := tmp_path / "marks.csv")
    rows = list(csv.DictReader(marks.read_text("utf-8-sig").splitlines()))
    flags = [(row["flags"].split() or [""])[0] for row in rows]
    assert flags == ["", "copy", "data", "replay", "", "copy", "unreadable"]
    assert [float(rows[at]["total"]) for at in (0, 4)] == [3, 2]


def test_a_later_goals_network_does_not_displace_an_earlier_goals(key):
    work = student(simulator.handout(key), 1)
    assert not work.missing()
    work.bring_back(1)
    assert work.network.hidden_count == 12


def test_a_hidden_goal_does_not_look_reached_after_one_epoch(key):
    (told,) = student(simulator.handout(key), 1, epochs=1).missing()
    assert told.startswith("Task 2: it may fail on the hidden patterns")


def test_a_question_that_is_added_to_an_opened_key_goes_on_from_its_last_step(key):
    author = Author(Session(), Draft.from_file(read_key(key).lesson))
    author.open_first_scene()
    add(author)
    assert not author.begins_scene(3) and not author.draft.step(3).do


def test_a_limit_on_the_size_keeps_the_teachers_network_in_the_key(tmp_path):
    author = Author(with_own_network(fitted(epochs=0)), Draft.of_exercise())
    add(author)
    author.set_lines(0, "check", ["accuracy on test > 80%", "hidden <= 5"])
    add(author, task="number", answer="sse", do="train 5")
    author.move(1, 0)
    assert [author.draft.step(at).gives for at in (0, 1)] == ["data", "all"]
    author.move(0, 1)
    path = key_of(author, tmp_path)
    given = simulator.open_project(simulator.handout(path))
    assert given.network.hidden_count == 1
    assert np.array_equal(given.patterns().inputs, read_key(path).given[0].sets[0].patterns.inputs)
    (told,) = simulator.check_lesson(path)
    assert told.startswith("Step 2: The answer is measured on a network or settings")
    author.change("", author.draft.with_keys(1, own_work=True))
    assert not simulator.check_lesson(key_of(author, tmp_path))


def test_kept_work_is_known_again_after_saving(key, tmp_path):
    student(simulator.handout(key), 1).save(path := tmp_path / "mine.snnslab")
    tasks = statuses(Sitting(opened(path)))
    assert [each.can_bring_back for each in tasks] == [True, False, False]
