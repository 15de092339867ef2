"""MNIST's files, the bundled sets, and tables whose rows are pictures."""

import gzip
from pathlib import Path

import numpy as np
import pytest

import simulator
from simulator import i18n
from simulator.analysis.data.opening import open_data
from simulator.analysis.data.recipes import Scaling
from simulator.errors import UserError
from simulator.model.picture_shape import PictureShape
from tests.picture_files import digits, write_folder, write_idx

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
PAIRS = digits(20)
IMAGES, LABELS = (np.array(each) for each in zip(*PAIRS, strict=True))
ROWS = IMAGES.reshape(-1, 64)


@pytest.mark.parametrize("naming", ["{}-{}-idx{}-ubyte.gz", "{}-{}.idx{}-ubyte"])
def test_any_of_the_four_files_or_their_folder_brings_the_rest(tmp_path, naming):
    for part, rows in (("train", slice(9, None)), ("t10k", slice(9))):
        write_idx(tmp_path / naming.format(part, "images", 3), IMAGES[rows])
        write_idx(tmp_path / naming.format(part, "labels", 1), LABELS[rows])
    images, labels = naming.format("train", "images", 3), naming.format("train", "labels", 1)
    for name in ("", images, labels):
        training, _, test = simulator.load_pictures(tmp_path / name)
        assert np.array_equal(training.inputs, ROWS[9:] / 255)
        assert np.array_equal(test.targets.argmax(axis=1), LABELS[:9])
    for name, count in (("", 9), (images, 51), (naming.format("t10k", "images", 3), 9)):
        assert len(open_data(tmp_path / name, training.coding).content) == count
    few = simulator.load_pictures(tmp_path, rows=6, size=4)[0]
    assert few.targets.sum(axis=0).tolist() == [2, 2, 2] and few.picture == (1, 4, 4)


def test_faulty_idx_files_are_refused_by_name(tmp_path):
    path = write_idx(tmp_path / "a-images-idx3-ubyte", IMAGES, sizes=(61, 8, 8))
    with pytest.raises(UserError, match="a-images-idx3-ubyte is damaged"):
        simulator.load_pictures(path)
    write_idx(path, IMAGES, sizes=(4_000_000_000, 8, 8))
    with pytest.raises(UserError, match="limit"):
        simulator.load_pictures(path)
    write_idx(path, IMAGES)
    with pytest.warns(UserWarning, match="No file of labels"):
        assert not simulator.load_pictures(path)[0].output_count
    write_idx(tmp_path / "a-labels-idx1-ubyte", LABELS[1:])
    with pytest.raises(UserError, match=r"has 60 pictures, but .* has 59 labels"):
        simulator.load_pictures(path)


def test_bundled_clothes_are_known_in_both_languages(monkeypatch):
    english = simulator.load_pictures("fashion", rows=50)[0]
    monkeypatch.setattr(i18n, "_chosen", "pt_BR")
    portuguese = simulator.load_pictures("fashion", rows=50)[0]
    assert english.column_names[-1] == "class=Ankle boot"
    assert portuguese.column_names[-1] == f"class={i18n.tr('Ankle boot')}"
    again = simulator.load_pictures("fashion", rows=50, like=english)[0]
    assert again.coding is english.coding and np.array_equal(again.targets, english.targets)
    assert english.targets.sum(axis=0).tolist() == [5] * 10


def test_a_folder_of_ones_own_comes_before_a_bundled_set(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len(simulator.load_pictures("digits")[0]) == 1797
    write_folder(Path("digits"), PAIRS[:6])
    assert len(simulator.load_pictures("digits")[0]) == 6


def write_table(path, columns, header=()):
    lines = [",".join(header)] * bool(header)
    text = "\n".join(lines + [",".join(map(str, row)) for row in np.column_stack(columns)])
    path.write_bytes(gzip.compress(text.encode()) if path.suffix == ".gz" else text.encode())
    return path


PIXELS = [f"pixel{at}" for at in range(64)]
TABLES = {
    "kaggle.csv": ([LABELS, ROWS], ["label", *PIXELS]),
    "first.csv": ([LABELS, ROWS], []),
    "last.csv.gz": ([ROWS, LABELS], []),
    "numbered.csv": ([np.arange(60), LABELS, ROWS], ["id", "digit", *PIXELS]),
}


@pytest.mark.parametrize("name", TABLES)
def test_tables_and_folders_of_the_same_pictures_serve_each_other(tmp_path, name):
    path, folder = write_table(tmp_path / name, *TABLES[name]), write_folder(tmp_path / "a", PAIRS)
    table = open_data(path, None, scaling=Scaling.AUTOMATIC).content
    kaggle = write_table(tmp_path / "other.csv", *TABLES["kaggle.csv"])
    for found in (
        table,
        open_data(path, simulator.load_pictures(folder)[0].coding).content,
        open_data(folder, table.coding).content,
        open_data(kaggle, table.coding).content,
    ):
        assert found.picture == PictureShape(1, 8, 8)
        assert np.allclose(found.inputs, ROWS / 255)
        assert np.array_equal(found.targets, np.eye(3)[LABELS])
    unlabelled = write_table(tmp_path / "test.csv", [ROWS], PIXELS)
    assert open_data(unlabelled, table.coding).content.targets.shape == (60, 0)


def test_the_width_and_the_colours_of_a_table_are_found(tmp_path):
    wide = np.pad(IMAGES, ((0, 0), (0, 0), (2, 2)))
    larger = IMAGES.repeat(2, 1).repeat(2, 2)
    tints = np.random.default_rng(1).uniform(0.2, 1, (60, 3, 1, 1))
    colours = (larger[:, None] * tints).astype(int)
    for stored, pictures in (
        (wide, wide[:, None]),
        (colours, colours),
        (np.moveaxis(colours, 1, -1), colours),
    ):
        path = write_table(tmp_path / "a.csv", [stored.reshape(60, -1), LABELS])
        found = open_data(path, None, scaling=Scaling.AUTOMATIC).content
        assert found.picture == pictures.shape[1:]
        assert np.allclose(found.inputs * 255, pictures.reshape(60, -1))


def test_as_many_labels_as_letters_are_still_classes(tmp_path):
    path = write_table(tmp_path / "a.csv", [np.arange(60) % 26, ROWS])
    assert open_data(path, None, scaling=Scaling.AUTOMATIC).content.output_count == 26


def test_a_faulty_label_or_a_lost_pixel_is_not_passed_over(tmp_path):
    path = write_table(tmp_path / "a.csv", [["inf", *LABELS[1:]], ROWS], ["label", *PIXELS])
    with pytest.raises(UserError, match="line 2"):
        open_data(path, None, scaling=Scaling.AUTOMATIC)
    write_table(path, [LABELS, ROWS[:, :63]], ["label", *PIXELS[:63]])
    found = open_data(path, None, scaling=Scaling.AUTOMATIC).content
    assert found.picture is None and found.output_count == 3


def test_scores_and_spectra_are_no_pictures(tmp_path):
    random = np.random.default_rng(1)
    spectra = 128 + random.integers(-5, 6, (60, 64)).cumsum(axis=1)
    for values in (random.integers(0, 11, (60, 64)), spectra):
        path = write_table(tmp_path / "a.csv", [values, LABELS])
        assert open_data(path, None, scaling=Scaling.AUTOMATIC).content.picture is None
