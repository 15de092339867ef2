"""Pictures in the terminal, which gives the numbers of Python."""

import json

import numpy as np
import pytest

import simulator
from simulator.workspace.lessons.file import read_lesson
from simulator.workspace.state import SetRole
from tests.picture_files import digits, save, write_folder

PAIRS = digits(30)
NAMES = ["zero", "one", "two"]


@pytest.fixture
def run(tmp_path, snnslab):
    write_folder(tmp_path / "data" / "train", PAIRS[:72], NAMES)
    write_folder(tmp_path / "data" / "test", PAIRS[72:], NAMES)

    def run(line, status=0):
        found, output, messages = snnslab(*line.split())
        assert found == status, messages
        return messages if status else output

    return run


def test_fit_test_and_predict(run, tmp_path):
    fitted = json.loads(run("fit data --epochs 60 --json -o a.net"))
    assert fitted["test"]["patterns"] == 18 and fitted["test"]["accuracy"] > 0.85
    assert fitted == simulator.fit("data", epochs=60).as_json()
    assert fitted == json.loads(run("fit data/train --test data/test --epochs 60 --json"))
    assert json.loads(run("test a.net data --json")) == fitted["test"]
    save(PAIRS[1][0].repeat(5, 0).repeat(5, 1), tmp_path / "new" / "mine.jpg")
    for name in ("new", "new/mine.jpg"):
        assert run(f"test a.net {name}").split()[-2:] == ["mine.jpg", "one"]
    run("test a.net new -o answers.csv")
    assert (tmp_path / "answers.csv").read_text() == "file,predicted class\nmine.jpg,one\n"
    network = simulator.load("a.net")
    assert simulator.classify(network, [PAIRS[0][0], PAIRS[2][0]]) == ["zero", "two"]


def test_info_convert_and_train(run):
    facts = json.loads(run("info data --size 4x6 --colour --json"))
    assert (facts["patterns"], facts["inputs"], facts["picture"]) == (90, 72, "4x6x3")
    assert facts["classes"] == ["one", "two", "zero"]
    run("convert data a.pat")
    assert [len(simulator.load(f"a_{part}.pat")) for part in ("train", "test")] == [72, 18]
    run("new 8x8-5-3 -o a.net")
    run("train a.net data --epochs 3 -o b.net")
    run("train a.net a_train.pat --epochs 3 -o c.net")
    one, other = simulator.load("b.net"), simulator.load("c.net")
    assert np.array_equal(one.weights, other.weights) and one.coding.picture == (1, 8, 8)
    run("new 4x6-3 -o small.net")
    run("train small.net data --epochs 1 -o small.net")
    assert simulator.load("small.net").coding.picture == (1, 6, 4)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fit data/train/one", "subfolders"),
        ("fit data --target 3", "--target is for tables"),
        ("fit data --size large", "not a picture size"),
        ("fit data --scale standard", "from 0 to 1"),
        ("fit a.csv --grey", "--grey is for folders"),
    ],
)
def test_a_misunderstanding_is_named(run, line, cause):
    assert cause in run(line, status=1)


def test_a_lesson_takes_some_of_the_bundled_pictures(tmp_path):
    (tmp_path / "a.toml").write_text(
        'format = 1\ntitle = "Clothes"\n[network]\nlayers = "14x14-10"\n'
        '[patterns]\npictures = "fashion"\nsize = 100\nshape = "14"\ntest_share = 0.3\n'
        '[[step]]\ntext = "Look."\n'
    )
    sets = read_lesson(tmp_path / "a.toml").steps[0].scene.sets
    assert {each.role: each.patterns.inputs.shape for each in sets} == {
        SetRole.TRAINING: (70, 196),
        SetRole.TEST: (30, 196),
    }
