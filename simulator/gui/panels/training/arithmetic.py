"""The arithmetic of the present phase, typeset."""

import html

from PySide6.QtGui import QAction, QFont
from PySide6.QtWidgets import QTextBrowser

from simulator.gui.actions.training_commands import Commands
from simulator.gui.dialogs.code_reader import read_the_code
from simulator.gui.panels.base import Panel
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import action, button, column, label, row
from simulator.i18n import tr
from simulator.workspace.interactive.reading_assignment import function_of_phase, passage_of
from simulator.workspace.interactive.walkthrough import phase_html
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.selection import Selection
from simulator.workspace.parts.view import View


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
        heading = row(self.title, button(self.read_code))
        heading.setStretchFactor(self.title, 1)
        self.setLayout(column(buttons, heading, self.page, margin=2))

    def _read_code(self) -> None:
        walk = self.view.walk
        read_the_code(self.window(), passage_of(function_of_phase(walk)) if walk else None)

    def restyle(self) -> None:
        bold, mathematical = self.font(), self.font()
        bold.setBold(True)
        self.title.setFont(bold)
        mathematical.setFamilies(["Cambria", "STIX Two Text", "DejaVu Serif", "Times New Roman"])
        mathematical.setStyleHint(QFont.StyleHint.Serif)
        mathematical.setPointSizeF(self.font().pointSizeF() * 1.2)
        self.page.document().setDefaultFont(mathematical)
        self.page.document().setDefaultStyleSheet(
            f".remark {{ color: {theme.current().faint}; font-size: small; margin: 0 }}"
            ".name { white-space: nowrap }"
            f"b {{ color: {theme.current().highlight}; white-space: nowrap }}"
        )
        self._html = ""

    def refresh(self) -> None:
        walk = self.view.walk
        if walk:
            self.title.setText(f"{walk.at + 1}/{len(walk.phases)}  {walk.phase.title(walk.trace)}")
            text = phase_html(self.documents, self.view, self.selection)
        else:
            self.title.setText(tr("Learning, phase by phase"))
            hint = tr(
                "Press Next phase to follow one pattern through the network. "
                "Click a unit or a link to see its own numbers."
            )
            text = f'<p class="remark">{html.escape(hint)}</p>'
        if text != self._html:
            self._html = text
            self.page.setHtml(text)
