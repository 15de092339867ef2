"""The arithmetic of the present phase, typeset."""

import html

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QFont, QResizeEvent
from PySide6.QtWidgets import QTextBrowser, QWidget

from simulator.gui.actions.training_commands import Commands
from simulator.gui.dialogs.code_reader import read_the_code
from simulator.gui.panels.base import Panel, smaller
from simulator.gui.panels.stacks.sliding import SlidingFilter
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import action, button, column, label, row
from simulator.i18n import tr
from simulator.workspace.interactive.reading_assignment import function_of_phase, passage_of
from simulator.workspace.interactive.walkthrough import phase_html
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.selection import Selection
from simulator.workspace.parts.view import View

_STAGE_SIZES = (1.7, 1.55, 1.4, 1.25, 1.1, 1.0, 0.85)  # The largest that fits is used.
_STAGE_ROW_LETTERS = 16


class ArithmeticPanel(Panel):
    def __init__(
        self,
        documents: Documents,
        view: View,
        selection: Selection,
        commands: Commands,
        export_example: QAction,
    ) -> None:
        super().__init__()
        self.documents, self.view, self.selection = documents, view, selection
        self.title = label(wrap=True)
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName(tr("Arithmetic"))
        self._html = ""
        buttons = row(
            button(commands.previous_phase),
            button(commands.next_phase),
            None,
            button(export_example),
        )
        tip = tr("The lines that do this phase in plain backpropagation")
        self.read_code = action(self, tr("Read the code"), self._read_code, tip=tip)
        heading = row(self.title, self.backstage(row(button(self.read_code))))
        heading.setStretchFactor(self.title, 1)
        self.phases = QWidget()
        self.phases.setLayout(column(self.backstage(buttons), heading, self.page))
        self.commands = commands
        self.sliding: SlidingFilter | None = None  # It takes their place while a stack is open.
        self._layout = column(self.phases, margin=2)
        self.setLayout(self._layout)

    def go_on_stage(self, view: str) -> None:
        super().go_on_stage(view)
        if self.sliding:
            self.sliding.go_on_stage(view)
        self.page.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.page.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.on_stage and self.isVisible():
            self._fit()

    def _read_code(self) -> None:
        walk = self.view.walk
        read_the_code(self.window(), passage_of(function_of_phase(walk)) if walk else None)

    def restyle(self) -> None:
        bold = smaller(self.font(), 1.3 if self.on_stage else 1)
        bold.setBold(True)
        self.title.setFont(bold)
        self._set_type(1.2)
        self.page.document().setDefaultStyleSheet(
            f".remark {{ color: {theme.current().faint}; font-size: small; margin: 0 }}"
            ".name { white-space: nowrap }"
            f"b {{ color: {theme.current().highlight}; white-space: nowrap }}"
        )
        self._html = ""

    def _set_type(self, share: float) -> None:
        mathematical = smaller(self.font(), share)
        mathematical.setFamilies(["Cambria", "STIX Two Text", "DejaVu Serif", "Times New Roman"])
        mathematical.setStyleHint(QFont.StyleHint.Serif)
        self.page.document().setDefaultFont(mathematical)

    def _fit(self) -> None:
        """As large as can be, without breaking a line of a formula unless it is very long."""
        trial = self.page.document().clone()
        for share in _STAGE_SIZES:
            self._set_type(share)
            trial.setDefaultFont(self.page.document().defaultFont())
            trial.setTextWidth(-1)
            unbroken = trial.idealWidth() <= self.page.width() or share <= 1.25
            trial.setTextWidth(self.page.width())
            if unbroken and trial.size().height() <= self.page.height():
                break

    def refresh(self) -> None:
        is_stack = bool(self.documents.network.stack)
        if is_stack and not self.sliding:
            steps = self.commands.previous_phase, self.commands.next_phase
            self.sliding = SlidingFilter(self, self.view, *steps)
            self._layout.addWidget(self.sliding)
            if self.on_stage:
                self.sliding.go_on_stage("")
        if self.sliding:
            self.sliding.stand_in_for(self.phases)
        if not is_stack:
            self._show_phase()

    def _show_phase(self) -> None:
        walk = self.view.walk
        if walk:
            counter = "" if self.on_stage else f"{walk.at + 1}/{len(walk.phases)}  "
            self.title.setText(counter + walk.phase.title(walk.trace))
            parts = self.documents, self.view, self.selection
            text = phase_html(*parts, _STAGE_ROW_LETTERS) if self.on_stage else phase_html(*parts)
        elif self.on_stage:
            self.title.setText(tr("Learning, phase by phase"))
            outline = (
                tr("Present a pattern"),
                tr("Pass the signals forward"),
                tr("Compare with the targets"),
                tr("Pass the deltas back"),
                tr("Update the weights"),
            )
            text = "".join(f"<p>{html.escape(phase)}</p>" for phase in outline)
        else:
            self.title.setText(tr("Learning, phase by phase"))
            hint = tr(
                "Press Next phase to follow one pattern through the network. "
                "Click a unit or a link to see its own numbers."
            )
            text = f'<p class="remark">{html.escape(hint)}</p>'
        if text != self._html:
            self._html = text
            if self.on_stage:
                text = text.replace('cellpadding="2"', f'cellpadding="{round(theme.scaled(4))}"')
            self.page.setHtml(text)
            if self.on_stage:
                self._fit()
