"""People get the decimal mark of their language. Programs get the same in every language."""

import html
import json
import re
import shutil
from pathlib import Path

import pytest

from simulator import __version__, i18n
from simulator.workspace.examples import example_named

POINT, COMMA = re.compile(r".{0,30}\d\.\d.{0,20}"), re.compile(r"\d,\d")
TRAINING = ("--epochs", 5, "--seed", 1)
SCRIPT = """loadNet("iris.net")
loadPattern("iris.pat")
setLearnFunc("Std_Backpropagation", 0.25)
trainNet()
print(SSE, " ", 1.5 / 4)
saveResult("batch.res", 1, PAT, FALSE, TRUE, "create")
"""


@pytest.fixture
def run_in(snnslab, tmp_path, monkeypatch):
    """Runs commands in a new folder. Returns what they print, and the files that they leave."""

    def run(language, *commands):
        (folder := tmp_path / language).mkdir()
        monkeypatch.chdir(folder)
        iris = example_named("iris")
        for path in (iris.network_path, iris.patterns_path, iris.patterns_path.with_suffix(".csv")):
            shutil.copy(path, folder)
        rows = [f"{at / 8},{'' if at == 3 else at % 7 / 4},{at / 16 + 0.3}" for at in range(40)]
        Path("graded.csv").write_text("\n".join(["a,b,y", *rows]))
        Path("new.csv").write_text("a,b\n0.5,1.25\n2.5,0.75\n")
        Path("script.bat").write_text(SCRIPT)
        i18n.set_language(language)
        printed = []
        for command in commands:
            status, output, messages = snnslab(*command)
            assert status == 0, messages
            printed.append((output, messages))
        return printed, {path.name: path.read_bytes() for path in folder.iterdir()}

    yield run
    i18n.set_language("en")


def test_files_and_json_are_the_same_in_both_languages(run_in):
    pair = "iris.net", "iris.pat"
    quiet = [
        ("train", *pair, *TRAINING, "--valid", "iris.pat", "--log", "log.csv", "-o", "a.net"),
        ("convert", "graded.csv", "graded.pat"),
        ("convert", "graded.pat", "back.csv"),
        ("experiment", *pair, *TRAINING, "--runs", 2, "--vary", "rate=0.1,0.5", "-o", "runs.csv"),
    ]
    for_programs = [
        ("test", "a.net", "iris.pat", "--json", "-o", "a.res"),
        ("fit", "graded.csv", *TRAINING, "--json", "-o", "graded.net"),
        ("protocol", "graded.csv", *TRAINING, "--runs", 2, "--json", "-o", "sheet.csv"),
        ("info", "graded.csv", "--json"),
        ("batch", "script.bat"),
        ("test", "a.res", "batch.res", "--json", "-o", "scores.csv"),
        ("analyze", "a.res", "-s", "-c", "-m"),
    ]
    (english, files), (portuguese, same_files) = (
        run_in(language, *quiet, *for_programs) for language in ("en", "pt_BR")
    )
    assert english[0][0] != portuguese[0][0]
    assert [out for out, _ in english[len(quiet) :]] == [out for out, _ in portuguese[len(quiet) :]]
    assert {"log.csv", "a.net", "a.res", "runs.csv", "sheet.csv", "batch.res"} <= files.keys()
    for name, content in files.items():
        assert _undated(content) == _undated(same_files[name]), name


def _undated(content):
    return re.sub(rb"generated at.*", b"", content)


def test_code_predictions_and_projects_differ_only_in_their_words(run_in):
    commands = [
        ("fit", "graded.csv", *TRAINING, "-o", "a.net"),
        ("fit", "graded.csv", *TRAINING, "-o", "a.snnslab"),
        ("export", "a.net", "-o", "f.c", "--program"),
        ("export", "a.net", "-o", "f.py"),
        ("test", "a.net", "graded.csv", "-o", "answers.csv"),
    ]
    english, portuguese = (run_in(language, *commands)[1] for language in ("en", "pt_BR"))
    for name in ("f.c", "f.h", "f.py", "answers.csv"):
        numbers = [re.findall(rb"\d+[.,]\d+", files[name]) for files in (english, portuguese)]
        assert numbers[0] and numbers[0] == numbers[1], name

    def without_labels(record):
        """A run's traits are the words of its legend."""
        return {key: value for key, value in record.items() if key != "traits"}

    projects = [
        json.loads(_undated_project(files["a.snnslab"]), object_hook=without_labels)
        for files in (english, portuguese)
    ]
    assert projects[0] == projects[1]


def _undated_project(content):
    return re.sub(rb'generated at[^"\\]*', b"", content)


def test_the_terminal_and_the_report_have_decimal_commas_in_portuguese(run_in):
    pair, asked = ("iris.net", "iris.pat"), ("--predict", "new.csv", "--test", "graded.csv")
    printed, files = run_in(
        "pt_BR",
        ("train", *pair, *TRAINING, "--valid", "iris.pat", "-o", "a.net"),
        ("test", "a.net", "iris.pat", "-o", "a.res"),
        ("test", "iris.net", "iris.pat", "-o", "b.res"),
        ("test", "a.res", "b.res"),
        ("experiment", *pair, *TRAINING, "--runs", 2, "--folds", 2, "--vary", "rate=0.1,0.5"),
        ("fit", "graded.csv", *TRAINING, *asked, "--report", "graded.html"),
        ("fit", "iris.csv", *TRAINING, "--stop-sse", 0.5, "--report", "iris.html"),
        ("protocol", "graded.csv", *TRAINING, *asked, "--runs", 2, "--report", "sheet.html"),
        ("protocol", "iris.csv", *TRAINING, "--runs", 2),
        ("compare", "iris.pat"),
    )
    texts = [output + messages for output, messages in printed]
    for name in ("graded.html", "iris.html", "sheet.html"):
        page = re.sub(r"<style.*?</style>|<[^>]*>", " ", files[name].decode(), flags=re.DOTALL)
        texts.append(html.unescape(page).replace(__version__, ""))
    assert [found for text in texts for found in POINT.findall(text)] == []
    assert all(map(COMMA.search, texts))


def test_syntax_to_be_typed_keeps_its_points(run_in):
    [(text, _)], _ = run_in("pt_BR", ("experiment", "--help"))
    assert "rate=0.1,0.5" in text and "rate=0.2" in text and "rate=0,2" not in text
