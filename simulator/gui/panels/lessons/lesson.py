"""The open lesson: a step's text, "Do it", and a tick for each check."""

from PySide6.QtWidgets import QFrame

from simulator.gui.actions.lesson_guide import Guide
from simulator.gui.panels.base import Panel
from simulator.gui.panels.lessons.paragraphs import paragraph, show, tint
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import button, column, row, scrolling
from simulator.gui.widgets.double_clicks import count_double_clicks_once
from simulator.gui.widgets.prose import Illustration, Prose
from simulator.i18n import tr

TICK, NO_TICK = "✓", "○"


class LessonPanel(Panel):
    def __init__(self, guide: Guide) -> None:
        super().__init__()
        self.guide, self._was_done = guide, False
        self.title, self.position = paragraph(bold=True), paragraph(bold=True)
        self.intro, self.credit = paragraph(faint=True), paragraph(faint=True)
        self.text, self.result, self.problem = paragraph(), paragraph(), paragraph()
        self.formula, self.image = paragraph(), Illustration()
        self.checks: list[Prose] = []
        self._ticks = column()
        self.do_button = button(guide.do_it, wide=True)
        count_double_clicks_once(self.do_button)
        self.setFocusProxy(self.do_button)
        self.do_button.setMinimumHeight(30)
        self.do_button.setFont(self.title.font())

        self.page = scrolling(
            tr("Lesson"),
            column(
                self.title,
                self.intro,
                QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Sunken),
                self.position,
                self.text,
                self.formula,
                self.image,
                self._ticks,
                self.problem,
                self.result,
                None,
                self.credit,
                margin=6,
            ),
        )
        self.page.verticalScrollBar().rangeChanged.connect(self._reveal_result)
        moves = (button(each, wide=True) for each in (guide.back, guide.restart, guide.next))
        # The buttons stay outside the scrolling part, so that they never move under the mouse.
        self.setLayout(
            column(self.page, self.backstage(column(self.do_button, row(*moves), margin=4)))
        )
        guide.changed.connect(self._follow_guide)
        guide.arrived.connect(self._turn_page)

    def _follow_guide(self) -> None:
        """Out of sight it can wait, and formulas are slow to set."""
        (self.refresh if self.isVisible() else self.refresh_soon)()

    def _turn_page(self) -> None:
        self.page.verticalScrollBar().setValue(0)

    def restyle(self) -> None:
        self.image.setMaximumHeight(10 * self.fontMetrics().height())

    def refresh(self) -> None:
        progress = self.guide.progress
        step = progress.step if progress else None
        results = progress.results(may_lag=True) if progress else []
        done = self.guide.shows_outcome
        self._was_done = done and bool(step and (step.checks or step.actions))

        show(self.title, progress.lesson.title if progress else tr("No lesson is open."))
        show(self.intro, progress.lesson.intro if progress and not progress.at else "")
        show(self.credit, progress.lesson.credit if progress else "")
        where = tr("Step {number} of {count}")
        show(
            self.position,
            where.format(number=progress.at + 1, count=len(progress.steps)) if progress else "",
        )
        show(self.text, str(step.text) if step else "")
        show(self.formula, rf"\({step.formula}\)" if step and str(step.formula) else "")
        self.image.show_file(step.image if step else None)
        self.image.setVisible(bool(step and step.image))
        while len(self.checks) < len(results):
            self.checks.append(paragraph())
            self._ticks.addWidget(self.checks[-1])
        show(self.result, str(step.result) if step and done else "")
        show(self.problem, self.guide.problem)
        colours = theme.current()
        tint(self.problem, colours.bad)
        for line, (holds, text) in zip(self.checks, results, strict=False):
            show(line, f"{TICK if holds else NO_TICK} {text}")
            tint(line, colours.good if holds else colours.faint)
        for line in self.checks[len(results) :]:
            show(line, "")

    def _reveal_result(self) -> None:
        """On a small screen, the result would otherwise appear below the edge, unnoticed."""
        if self._was_done and self.result.isVisible():
            self.page.verticalScrollBar().setValue(self.page.verticalScrollBar().maximum())
