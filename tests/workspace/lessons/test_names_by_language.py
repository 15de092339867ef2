import pytest

from simulator import i18n
from simulator.errors import FileError
from simulator.workspace.lessons.file import read_lesson
from simulator.workspace.lessons.progress import Progress
from simulator.workspace.session import Session

LESSON = """
format = 1
title = "Iris"

[network]
layers = "4-3"
names.en = ["length", "b", "c", "d", "one", "two", "three"]
names.pt_BR = ["comprimento", "b", "c", "d", "um", "dois", "três"]
weights = { "length->two" = 2 }

[patterns]
table = "iris"
columns.en = ["length", "b", "c", "d", "species"]
columns.pt_BR = ["comprimento", "b", "c", "d", "espécie"]

[[step]]
text = "Set a weight."
do = "weight length->one 3"
check = ["weight comprimento->um = 3", "weight length->two = 2"]
"""


def read(tmp_path, text):
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    return read_lesson(tmp_path / "mine.toml")


@pytest.fixture(params=[("en", "length"), ("pt_BR", "comprimento")])
def first_name(request):
    usual = i18n.language()
    i18n.set_language(request.param[0])
    yield request.param[1]
    i18n.set_language(usual)


def test_names_follow_the_language_and_actions_know_them_all(tmp_path, first_name):
    progress = Progress(Session(), read(tmp_path, LESSON))
    progress.begin()
    state = progress.session.documents.state
    assert state.network.units[0].name == state.training_patterns.column_name(0) == first_name
    assert state.training_patterns.coding.columns[0].name == first_name
    assert not progress.done
    progress.do_it()
    assert progress.done


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (', "três"', "", "as many names in each language"),
        ("names.pt_BR", "names.fr", "fr"),
        ('table = "iris"', 'example = "iris"', "columns: expected 7, but found 5"),
    ],
)
def test_names_that_do_not_fit_are_refused(tmp_path, old, new, cause):
    with pytest.raises(FileError, match=cause):
        read(tmp_path, LESSON.replace(old, new))
