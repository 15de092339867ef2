import gc
import io
import json
import zipfile

import pytest

from simulator.errors import UserError
from simulator.workspace.exercises.files import save_handout
from simulator.workspace.gradebook import finding
from simulator.workspace.gradebook.finding import Collection
from simulator.workspace.gradebook.moodle_names import sender_of
from tests.workspace.exercises.iris_key import key_in
from tests.workspace.gradebook.a_class import as_folder, as_zip, from_moodle

WORK = json.dumps({"format": "snnslab project", "network": {"text": "a"}}).encode()


def zipped(files):
    return as_zip(io.BytesIO(), files).getvalue()


def searched(place, *own):
    collection = Collection(place, own)
    list(collection.search())
    return collection


def faults(collection):
    return {each.hand_in.file: each.fault for each in collection.found}


@pytest.fixture(params=[as_folder, as_zip])
def sent(request, tmp_path):
    return lambda files: request.param(tmp_path / "class.zip", files)


@pytest.mark.parametrize(
    ("file", "sender"),
    [
        ("Aluno 1 da Conceição_31_assignsubmission_file/a.snnslab", ("Aluno 1 da Conceição", "31")),
        ("Student 1_31_assignsubmission_file_/a.snnslab", ("Student 1", "31")),
        ("Student 1_31_assignsubmission_file_my_2_work.snnslab", ("Student 1", "31")),
        ("week 3/Participante_31_assignsubmission_onlinetext/a.html", ("Participante", "31")),
        ("Default group_assignsubmission_file/a.snnslab", ("Default group", "")),
        ("A_1_assignsubmission_file_B_2_assignsubmission_file_a.snnslab", ("A", "1")),
        ("A_1_assignsubmission_file/B_2_assignsubmission_file/a.snnslab", ("A", "1")),
        ("Irises/work_2_final.snnslab", ("", "")),
    ],
)
def test_moodle_names_the_sender(file, sender):
    assert sender_of(file) == sender


def test_projects_are_found_whatever_they_are_called_and_no_one_vanishes(sent):
    collection = searched(
        sent(
            {
                "a.SNNSLAB": WORK,
                ".snnslab": WORK,
                "a.html": b"<html>",
                "a(1).snnslab": WORK,
                "b.snnslab.txt": WORK.decode().encode("utf-16"),
                "c/deep/c.snnslab": b"",
                "d.zip": zipped(
                    {"d/d.snnslab": WORK, "d/d.pdf": b"%PDF", "__MACOSX/d.snnslab": ""}
                ),
                "e.pdf": b"%PDF",
                "f.zip": zipped({"f.net": "SNNS"}),
                "g.rar": b"Rar!",
                "h.zip": zipped({"h.snnslab": WORK})[:60],
                "i.docx": zipped({"word/document.xml": ""}),
                "._a.snnslab": b"\0",
                "Thumbs.db": b"\0",
            }
        )
    )
    assert faults(collection) == {
        **dict.fromkeys(["a.SNNSLAB", "a(1).snnslab", "b.snnslab.txt", "c/deep/c.snnslab"], ""),
        ".snnslab": "",
        "d.zip/d/d.snnslab": "",
        "f.zip": "no project was handed in, only f.net",
        "g.rar": "only zips are opened; unpack this archive first",
        "h.zip": "the zip file is damaged or incomplete",
    }
    assert collection.notices == ["Left out, because they hold no project: e.pdf, i.docx"]


def test_each_sender_in_moodle_has_a_row(sent):
    files = {
        from_moodle(1): WORK,
        from_moodle(1, "report.pdf"): b"%PDF",
        from_moodle(1, "data.zip"): zipped({"data.csv": "1"}),
        from_moodle(1, "data.rar"): b"Rar!",
        from_moodle(2, "report.pdf"): b"%PDF",
        from_moodle(3, "all.zip"): zipped({"report.pdf": ""}),
        from_moodle(4, "all.zip"): zipped({}),
    }
    found = [(each.hand_in.participant, each.fault) for each in searched(sent(files)).found]
    assert found == [
        ("701", "only zips are opened; unpack this archive first"),
        ("701", ""),
        ("702", "no project was handed in, only report.pdf"),
        ("703", "no project was handed in, only report.pdf"),
        ("704", "no project was handed in, only all.zip"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_names_in_a_zip_that_does_not_say_its_encoding(tmp_path, encoding):
    name = "Avaliação.snnslab".encode(encoding)
    data = zipped({"x" * len(name): WORK}).replace(b"x" * len(name), name)
    (path := tmp_path / "class.zip").write_bytes(data)
    assert list(faults(searched(path))) == ["Avaliação.snnslab"]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_two_files_of_one_name_are_both_read_and_nothing_stays_unpacked(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "class.zip", "w") as archive:
        archive.writestr("../a.snnslab", WORK + b" ")
        archive.writestr("../a.snnslab", WORK)
    collection = searched(path)
    first, second = (each.hand_in for each in collection.found)
    assert first.file != second.file
    assert first.path.read_bytes() == WORK + b" "
    assert list(tmp_path.iterdir()) == [path]
    del collection
    gc.collect()
    assert not first.path.parent.exists()


def test_the_teachers_own_files_are_no_hand_ins(tmp_path):
    key = key_in(tmp_path)
    save_handout(key, handout := tmp_path / "irises.snnslab")
    as_folder(tmp_path, {"a.snnslab": WORK, from_moodle(1): handout.read_bytes()})
    collection = searched(tmp_path, key.lesson.path)
    assert list(faults(collection)) == ["a.snnslab", from_moodle(1)]
    assert collection.notices == [
        "Left out as the handout, with nothing done in it: irises.snnslab"
    ]


def test_a_zip_past_a_limit_costs_its_own_row(tmp_path, monkeypatch):
    monkeypatch.setattr(finding, "_MOST_ZIP_BYTES", 20_000)
    deep = WORK
    for name in ("a.snnslab", "a.zip", "a.zip"):
        deep = zipped({name: deep})
    files = {
        "deep.zip": deep,
        "fine.snnslab": WORK,
        "large.zip": b"PK\x03\x04" + bytes(30_000),
        "many.zip": zipped({f"{at}.snnslab": "" for at in range(60)}),
    }
    assert list(faults(searched(as_zip(tmp_path / "class.zip", files))).values()) == [
        "there are too many zips within zips",
        "",
        "the file is larger than the limit of 0.02 MB",
        "the zip holds too many files",
    ]


@pytest.mark.parametrize(
    ("name", "cause"), [("absent", "no such file"), ("bad.zip", "damaged"), ("empty", "no hand-in")]
)
def test_a_place_without_hand_ins_is_refused(tmp_path, name, cause):
    as_folder(tmp_path, {"bad.zip": b"PK", "empty/notes.txt": b""})
    with pytest.raises(UserError, match=f"{name}: .*{cause}"):
        searched(tmp_path / name)
