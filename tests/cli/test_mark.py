import csv
import shutil

import pytest

import simulator
from simulator import i18n
from simulator.launcher import main
from simulator.workspace.gradebook.marking_a_class import key_named
from tests.workspace.exercises.iris_key import key_in
from tests.workspace.gradebook.a_class import as_folder, hand_in, marked


def lines(path):
    with path.open(encoding="utf-8", newline="") as stream:
        return {line["file"]: line for line in csv.DictReader(stream)}


def test_the_terminal_and_python_give_the_same_marks_with_the_teachers_own(tmp_path, capsys):
    key, marks = key_in(tmp_path).lesson.path, tmp_path / "marks.csv"
    as_folder(tmp_path, {"1.snnslab": hand_in(1, "Aluno Nº 1"), "2.snnslab": hand_in(2)[:999]})
    book = marked(key, tmp_path)
    book.give_points(book.entries[0], book.items[4], 2.5)
    options = ["--grades", tmp_path / "grades.csv", "--feedback", tmp_path / "pages.zip"]
    with pytest.warns(UserWarning, match="cannot be read"):
        first, _ = simulator.mark(key, tmp_path, marks, grades=options[1], feedback=options[3])
    i18n.set_language("pt_BR")
    try:
        assert main(list(map(str, ["mark", key, tmp_path, "-o", marks, *options]))) == 0
    finally:
        i18n.set_language("en")
    assert capsys.readouterr().out == "2 entregas · Ilegível: 1\n"
    good, damaged = lines(marks).values()
    assert [good[each] for each in ("name", "number", "task_5", "total", "flags")] == [
        *("Aluno Nº 1", "001", "2.5", "9.5", ""),
    ]
    assert 0.8 < float(good["test_accuracy"]) == first["test_accuracy"] <= 1
    assert (damaged["flags"], damaged["total"]) == ("unreadable", "")


def test_a_plain_project_is_marked_on_test_data(tmp_path):
    rows = "".join(f"{x},{'ab'[x > 9]}\n" for x in range(20))
    as_folder(tmp_path, {"a.csv": f"x,c\n{rows}".encode(), "t.csv": b"x,c\n1,a\n18,b\n2,b\n3,a\n"})
    simulator.save(simulator.fit(tmp_path / "a.csv"), handout := tmp_path / "given.snnslab")
    shutil.copy(handout, tmp_path / "2027001.snnslab")
    arguments = ["mark", handout, tmp_path, "--test", tmp_path / "t.csv", "-o", tmp_path / "m.csv"]
    assert main(list(map(str, arguments))) == 0
    (line,) = lines(tmp_path / "m.csv").values()
    assert (line["number"], line["test_accuracy"], line["total"]) == ("2027001", "0.75", "75")


def test_it_never_writes_over_the_hand_ins(tmp_path, capsys):
    as_folder(tmp_path, {"class.zip": b"PK", "roll.csv": b"name\n"})
    for option, name in (("--feedback", "class.zip"), ("-o", "roll.csv")):
        assert main(["mark", "wines", str(tmp_path / "class.zip"), option, str(tmp_path / name)])
        assert "choose another name" in capsys.readouterr().err


def test_bundled_keys_have_names():
    assert key_named("wines") == key_named("3-wines")
    with pytest.raises(simulator.UserError, match="2-encoder"):
        key_named("beers")
