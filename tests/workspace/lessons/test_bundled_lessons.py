"""What holds for every bundled lesson."""

import re
from pathlib import Path

import pytest

from simulator.i18n import LANGUAGES
from tests.workspace.lessons.following import LESSONS


def test_every_lesson_has_a_test_of_its_own():
    files = Path(__file__).parent.glob("test_lessons_on_*.py")
    names = [name for file in files for name in re.findall(r"def (\w+)", file.read_text("utf-8"))]
    for key in LESSONS:
        assert any(name.startswith(f"test_{key.replace('-', '_')}_") for name in names), key


@pytest.mark.parametrize("key", LESSONS)
def test_all_text_is_in_both_languages(key):
    lesson = LESSONS[key]
    texts = [lesson.texts["title"], lesson.texts["intro"]]
    texts += [lesson.texts["credit"]] if lesson.credit else []
    texts += [text for step in lesson.steps for text in (step.text, step.result)]
    for text in texts:
        assert set(text.versions) == set(LANGUAGES)
        assert len(set(text.versions.values()) - {""}) == len(LANGUAGES)
    assert all(1 <= len(step.panels) <= 4 for step in lesson.steps)
