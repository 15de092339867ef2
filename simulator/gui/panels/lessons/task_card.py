"""One step of an exercise: its words, its checks, and the field for its answer."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from simulator.gui.panels.lessons.answer_fields import ChoiceField, field_for
from simulator.gui.panels.lessons.paragraphs import paragraph, show, tint
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import action, button, column, row
from simulator.i18n import tr
from simulator.workspace.exercises.status import StepStatus, tick


class TaskCard(QWidget):
    # Each gives the step's place first.
    answered = Signal(int, str)
    set_up_wanted = Signal(int)
    bring_back_wanted = Signal(int)
    keep_present_wanted = Signal(int)

    def __init__(self, status: StepStatus) -> None:
        super().__init__()
        self.heading, self.text, self.formula = paragraph(bold=True), paragraph(), paragraph()
        self.checks = [paragraph() for _ in status.checks]
        self.remark, self.kept = paragraph(), paragraph(faint=True)
        self.field = field_for(status)
        if self.field:
            self.field.setAccessibleName(tr("Task {number}").format(number=status.number))
            self.field.answered.connect(partial(self.answered.emit, status.at))
        self.set_up, self.bring_back, self.keep_present = (
            button(action(self, text, partial(wanted.emit, status.at), tip=tip))
            for text, wanted, tip in (
                ("", self.set_up_wanted, tr("Open this step's network and patterns as given")),
                (tr("Bring it back"), self.bring_back_wanted, tr("Open the work that was kept")),
                (
                    tr("Use the open one"),
                    self.keep_present_wanted,
                    tr("Have the open network marked for this task instead"),
                ),
            )
        )
        self._shown: tuple[StepStatus, theme.Theme] | None = None
        self.setLayout(
            column(
                QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Sunken),
                heading := row(self.heading, self.set_up),
                self.text,
                self.formula,
                *self.checks,
                *filter(None, [self.field]),
                self.remark,
                self.kept,
                row(self.bring_back, self.keep_present, None),
            )
        )
        heading.setStretch(0, 1)

    def tab_stops(self) -> list[QWidget]:
        fields: list[QWidget] = [self.field] if self.field else []
        if isinstance(self.field, ChoiceField):
            fields = list(self.field.buttons.buttons())
        return [self.set_up, *fields, self.bring_back, self.keep_present]

    def show_status(self, status: StepStatus) -> None:
        colours = theme.current()
        if self.field:
            self.field.show_answer(status)
        if (status, colours) == self._shown:
            return
        self._shown = status, colours
        name = tr("Task {number}").format(number=status.number)
        heading = f"{status.sign} {name} · {status.points}"
        self.heading.show_text(heading if status.number else "")
        self.heading.setVisible(bool(status.number or status.has_scene))
        tint(self.heading, colours.good if status.sign == tick(True) else colours.ink)
        show(self.text, status.text)
        show(self.formula, rf"\({status.formula}\)" if status.formula else "")
        for line, check in zip(self.checks, status.checks, strict=True):
            show(line, str(check))
            tint(line, colours.good if check.holds else colours.faint)
        # An empty field and an open circle speak for themselves.
        is_amiss = status.field == "number" and bool(status.answer.strip() and status.missing)
        lack = f"{status.missing[:1].upper()}{status.missing[1:]}."
        remark = lack if is_amiss and status.is_readable else status.reading
        show(self.remark, f"⚠ {remark}" if is_amiss else remark)
        tint(self.remark, colours.bad if is_amiss else colours.faint)
        show(self.kept, status.kept)
        self.set_up.defaultAction().setText(
            tr("Start again") if status.is_here else tr("Set it up")
        )
        self.set_up.setVisible(status.has_scene)
        self.bring_back.setVisible(status.can_bring_back)
        self.keep_present.setVisible(status.can_keep_present)
