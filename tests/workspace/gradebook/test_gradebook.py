import csv
import json
import zipfile

import pytest

from simulator import i18n
from simulator.errors import UserError
from simulator.formats.overwriting import Kind, own_kind
from simulator.workspace.gradebook import marking_a_class, tables
from simulator.workspace.gradebook.class_statistics import most_missed, spreads
from simulator.workspace.gradebook.feedback import feedback_pages, save_feedback
from simulator.workspace.marking.marking import Progress
from simulator.workspace.marking.marks import Flag, FlagKind, Row, TaskMark
from tests.workspace.exercises.iris_key import key_in
from tests.workspace.gradebook.a_class import as_folder, as_zip, from_moodle, marked


def work(name, number, text="Alike.", network="a", choice="2"):
    attempt = {"student": [name, number], "answers": {"3": choice, "5": text}}
    record = {"format": "snnslab project", "network": {"text": network}, "exercise": attempt}
    return json.dumps(record).encode()


@pytest.fixture
def mark(tmp_path, monkeypatch):
    """The engine has tests of its own, so a quick one stands in: 7 points, and 3 to be given."""

    def row(hand_in):
        with zipfile.ZipFile(hand_in.path) as archive:
            attempt = json.loads(archive.read(hand_in.member))["exercise"]
        answers = attempt["answers"]
        points = {"1": 4.0, "2": 1.0, "3": float(answers["3"] == "2"), "4": 1.0, "5": None}
        tasks = tuple(TaskMark(at, each, answers.get(at, "")) for at, each in points.items())
        flags = (Flag(FlagKind.COPY, "The same as Student 9's."),) * ("copied" in hand_in.file)
        return Row(hand_in, *attempt["student"], tasks, 0.9, flags=flags)

    def engine(standard, hand_ins):
        yield Progress(1, 1, tuple(map(row, hand_ins)))

    monkeypatch.setattr(marking_a_class, "mark", engine)
    key = key_in(tmp_path).lesson.path
    yield lambda files: marked(key, as_zip(tmp_path / "class.zip", files))
    i18n.set_language("en")


def give_all(book, points=2.5):
    for entry in book.readable:
        book.give_points(entry, book.items[4], points)


def lines(path, **dialect):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream, **dialect))


def test_own_marks_outlast_marking_again_unless_the_answer_has_changed(mark):
    book = mark({f"{at}.snnslab": work(f"Student {at}", f"{at}") for at in (1, 2, 3)})
    give_all(book)
    for entry in book.entries:
        book.give_points(entry, book.items[0], 3)
        book.comment(entry, book.items[4], "Good.")
    i18n.set_language("pt_BR")
    later = mark(
        {
            "renamed.snnslab": work("Student 1", "1", "Alike.\n"),
            "2.snnslab": work("Student 2", "2", "Rewritten."),
            "3.snnslab": work("Student 3", "3", network="b"),
            "4.snnslab": work("Student 4", "4"),
        }
    )
    assert {
        each.number: (each.marks[0].points, each.marks[4].points, each.marks[4].comment)
        for each in later.entries
    } == {"1": (3, 2.5, "Good."), "2": (3, None, ""), "3": (4, 2.5, "Good."), "4": (4, None, "")}
    assert [len(each.remarks) for each in later.entries] == [1, 1, 0, 0]


def test_undo_is_saved_too_and_two_windows_lose_nothing(mark):
    files = {f"{at}.snnslab": work(f"Student {at}", f"{at}") for at in (1, 2)}
    one, other = mark(files), mark(files)
    one.give_points(one.entries[0], one.items[4], 1)
    other.give_points(other.entries[1], other.items[4], 2)
    one.give_points(one.entries[0], one.items[4], 3)
    one.undo()
    assert [each.total for each in mark(files).entries] == [8, 9]
    one.redo()
    assert [each.total for each in mark(files).entries] == [10, 9]
    with pytest.raises(UserError, match="between 0 and 3"):
        one.give_points(one.entries[0], one.items[4], 4)


def test_damaged_own_marks_are_never_written_over(mark):
    book = mark(files := {"1.snnslab": work("Student 1", "1")})
    book.own.path.write_text("{")
    give_all(book)
    assert "cannot be read" in book.own.fault
    with pytest.raises(UserError, match="earlier marks cannot be read"):
        mark(files)
    book.own.path.unlink()
    book.own.save()
    assert mark(files).entries[0].total == 9.5


def test_a_student_with_two_files_gets_one_grade(mark, tmp_path):
    files = {
        "a.snnslab": work("Student 1 Senior", "001"),
        "a(1).snnslab": work("student 1", "1", choice="1"),
        "a(2).snnslab": work("Student 2", "2"),
    }
    give_all(book := mark(files))
    tables.save_grades(book, path := tmp_path / "grades.csv", False)
    assert [(each["ID number"], each["Grade"]) for each in lines(path)] == [
        ("1", "8.5"),
        ("2", "9.5"),
    ]
    book.let_count(next(each for each in book.entries if not each.counts))
    assert {each.file for each in mark(files).students} == {"a.snnslab", "a(2).snnslab"}


def test_no_grade_goes_to_the_wrong_student_or_as_a_silent_zero(mark, tmp_path):
    book = mark({f"{at}.snnslab": work(f"Student {at}", f"{min(at, 2)}") for at in (1, 2, 3)})
    for entry in book.entries[1:]:
        book.give_points(entry, book.items[4], 3)
    tables.save_grades(book, path := tmp_path / "grades.csv", False)
    assert lines(path) == []
    waiting, shared = tables.missing_grades(book)
    assert waiting.endswith("still to be marked: Student 1")
    assert shared.endswith("another's too: Student 2, Student 3")
    book.correct_number(book.entries[2], "3")
    tables.save_grades(book, path, False, maximum=100)
    assert [(each["ID number"], each["Grade"]) for each in lines(path)] == [
        ("2", "100"),
        ("3", "100"),
    ]
    tables.save_marks(book, path, False)
    assert [(each["total"], each["unmarked"]) for each in lines(path)][:2] == [
        ("", "1"),
        ("10", "0"),
    ]


def test_grades_have_moodles_own_headings_in_portuguese(mark, tmp_path):
    i18n.set_language("pt_BR")
    book = mark({from_moodle(at): work(f"Student {at}", "007" * (at == 1)) for at in (1, 2)})
    give_all(book)
    book.comment(book.entries[0], book.items[4], "a<b")
    tables.save_grades(book, path := tmp_path / "grades.csv", True)
    nameless, first = lines(path, delimiter=";")
    assert nameless["Identificador"] == "Participante 702"
    assert (first["Nota"], first["Número de identificação"]) == ("9,5", "007")
    assert first["Última modificação (nota)"] == ""
    assert first["Comentários de feedback"].endswith("Tarefa 5: 2,5 / 3. a&lt;b")
    i18n.set_language("en")
    assert own_kind(path) is Kind.GRADES


def test_names_and_answers_stay_text(mark, tmp_path):
    book = mark({"copied.snnslab": work("=1+1 ../<b>É", "@1", "<script>x</script>")})
    tables.save_marks(book, path := tmp_path / "marks.csv", False)
    assert path.read_bytes().startswith(b"file,name,number,task_1,")
    assert [lines(path)[0][key] for key in ("name", "number")] == ["'=1+1 ../<b>É", "'@1"]
    ((name, page),) = feedback_pages(book).items()
    assert name == "1 1 b É 1-feedback.html"
    assert "&lt;script&gt;" in page
    assert "&lt;b&gt;É" in page
    assert "The model answer." in page
    assert "not marked yet" in page
    assert "Student 9" not in page


def test_feedback_is_named_for_moodle_and_replaces_only_itself(mark, tmp_path):
    book = mark({from_moodle(1): work("Student 2", "2027002"), from_moodle(3, "a.pdf"): b""})
    save_feedback(book, path := tmp_path / "feedback.zip")
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
        assert b"Student 2" not in archive.read(names[0])
        assert b"2027002" not in archive.read(names[0])
    assert names == [f"Student {at}_70{at}_assignsubmission_file_feedback.html" for at in (1, 3)]
    assert own_kind(path) is Kind.FEEDBACK
    for _ in range(2):
        save_feedback(book, tmp_path / "pages")
    as_folder(tmp_path / "pages", {names[0]: b"mine"})
    with pytest.raises(UserError, match="already exists"):
        save_feedback(book, tmp_path / "pages")


def test_class_statistics(mark):
    files = {f"{at}.snnslab": work(f"S{at}", f"{at}", choice=str(at)) for at in (1, 2, 3)}
    book = mark(files | {"x.rar": b""})
    assert [(each.item.number, *each[1:]) for each in most_missed(book)][::4] == [
        (3, 2, 3),
        (5, 0, 0),
    ]
    give_all(book, 3)
    points, accuracy = spreads(book)
    assert (points.counts, points.caption) == ([0] * 9 + [2, 1], "median 9, from 9 to 10")
    assert accuracy.labels[accuracy.counts.index(3)] == "90%"
