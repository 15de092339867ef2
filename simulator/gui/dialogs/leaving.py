"""The questions that are asked before work is closed."""

from PySide6.QtWidgets import QMessageBox, QWidget

from simulator.gui.widgets.common import message_box
from simulator.i18n import tr
from simulator.workspace.document_files import experiments_at_risk
from simulator.workspace.session import Session
from simulator.workspace.state import Source

Answer = QMessageBox.StandardButton


def ask_to_save(window: QWidget, session: Session, sources: list[Source]) -> int:
    """Save, Discard or Cancel."""
    names = ", ".join(source.title for source in sources)
    headline = tr("Save the changes to {names}?").format(names=names)
    text = tr("Otherwise they are lost.")
    if session.project_file.source in sources:
        if experiments := experiments_at_risk(session.experiments, session.project_file):
            headline = tr("Save the project, with its experiment?")
            text = " ".join([*experiments, tr("Whatever is not saved is lost.")])
        if session.exercise.attempt:
            headline = tr("Save your answers and your work before leaving the exercise?")
    box = message_box(window, QMessageBox.Icon.Question, headline, text)
    box.setStandardButtons(Answer.Save | Answer.Discard | Answer.Cancel)
    box.setDefaultButton(Answer.Save)
    return box.exec()


def ask_to_leave(window: QWidget, project: Source) -> bool:
    """An exercise in which nothing is unsaved."""
    text = tr("Your work is saved in {name}.").format(name=project.title) if project.path else ""
    box = message_box(window, QMessageBox.Icon.Question, tr("Leave the exercise?"), text)
    box.setStandardButtons(Answer.Ok | Answer.Cancel)
    return box.exec() != Answer.Cancel
