from pathlib import Path

from simulator.workspace.exercises.files import bundled_keys
from simulator.workspace.lessons.file import bundled_lessons


def test_it_lists_one_lesson_a_line(snnslab):
    status, output, headings = snnslab("lessons")
    listed = [line.split(maxsplit=1) for line in output.splitlines()]
    assert status == 0 and len(listed) == len(bundled_lessons()) + 5
    in_order = sorted(bundled_lessons(), key=lambda lesson: lesson.week) + bundled_keys()
    assert listed == [[lesson.key, lesson.title] for lesson in in_order]
    assert headings.startswith("Week 1: single units\n\nWeek 2: backpropagation\n")


def test_it_checks_a_teachers_lesson(snnslab):
    text = bundled_lessons()[1].path.read_text("utf-8")
    mine = Path("mine.toml")
    mine.write_text(text, "utf-8")
    status, output, _ = snnslab("lessons", "--check", mine)
    assert status == 0 and "holds: Correct patterns = 4" in output

    mine.write_text(text.replace("correct < 4", "correct = 4"), "utf-8")
    status, output, _ = snnslab("lessons", "--check", mine)
    assert status == 1 and "FAILS: Correct patterns = 4 (now 2)" in output

    mine.write_text(text.replace("teach 4", "teach 12"), "utf-8")
    status, _, messages = snnslab("lessons", "--check", mine)
    assert status == 1 and 'mine.toml: step 2: "teach 12": there is no pattern "12"' in messages
