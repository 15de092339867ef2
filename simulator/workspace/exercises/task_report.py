"""The part of the report that has an exercise's tasks and the student's answers."""

import base64
import html
from collections.abc import Iterator

from simulator.i18n import tr
from simulator.workspace.exercises.attempt import Attempt
from simulator.workspace.exercises.exercise import handed_out
from simulator.workspace.exercises.overview import statuses
from simulator.workspace.exercises.sitting import Sitting
from simulator.workspace.exercises.status import StepStatus
from simulator.workspace.projects.report_page import prose, tagged
from simulator.workspace.session import Session
from simulator.workspace.stage.formulas import drawn, words_and_formulas

_FORMULA_PIXELS = 16


def title_of(attempt: Attempt) -> str:
    return handed_out(attempt.handout).lesson.title


def task_parts(session: Session) -> Iterator[str]:
    sitting = Sitting(session)
    lesson = sitting.exercise.lesson
    yield tagged("h2", tr("Tasks"))
    yield with_formulas(lesson.intro)
    for status in statuses(sitting, as_marked=True):
        yield from _step(status)
    yield tagged("p", lesson.credit) if lesson.credit else ""


def _step(status: StepStatus) -> Iterator[str]:
    if status.number:
        yield tagged("h3", f"{tr('Task {number}').format(number=status.number)} · {status.points}")
    yield with_formulas(status.text)
    yield with_formulas(rf"\({status.formula}\)" if status.formula else "")
    if status.answer_in_words:
        typeset = with_formulas if status.field == "choice" else prose
        answer = typeset(status.answer_in_words)
        yield f"<blockquote><b>{html.escape(tr('Answer'))}</b>{answer}</blockquote>"
    if status.number and (lines := [*map(str, status.checks), *filter(None, [status.kept])]):
        yield prose("\n".join(lines))
    if status.missing:
        lack = tr("Task {number}: {lack}.").format(number=status.number, lack=status.missing)
        yield tagged("p", f"⚠ {lack}")


def with_formulas(text: str) -> str:
    parts = (
        _formula(part) if at % 2 else html.escape(part).replace("\n", "<br>")
        for at, part in enumerate(words_and_formulas(text))
    )
    return f"<p>{''.join(parts)}</p>" if text else ""


def _formula(latex: str) -> str:
    svg, width, height = drawn(latex, _FORMULA_PIXELS, "black")
    source = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
    size = f'width="{width:.0f}" height="{height:.0f}" style="vertical-align: middle"'
    return f'<img src="{source}" {size} alt="{html.escape(latex)}">'
