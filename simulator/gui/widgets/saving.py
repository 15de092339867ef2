"""What all commands that save have in common: the dialog, and the user's kind of spreadsheet."""

from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QFileDialog, QWidget

from simulator.i18n import tr


def has_decimal_comma() -> bool:
    """By the system, which spreadsheets follow, and not by the window's language."""
    return QLocale.system().decimalPoint() == ","


def ask_where_to_save(window: QWidget, suggestion: Path, kinds: dict[str, str]) -> Path | None:
    """`kinds` describes each suffix on offer; the first is the default."""
    suffixes = list(kinds)
    dialog = QFileDialog(window, tr("Save as"), str(suggestion))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    filters = [f"{kind} (*{suffix})" for suffix, kind in kinds.items()]
    dialog.setNameFilters(filters)
    dialog.setDefaultSuffix(suffixes[0])
    dialog.filterSelected.connect(lambda f: dialog.setDefaultSuffix(suffixes[filters.index(f)]))
    accepted = dialog.exec()
    dialog.deleteLater()
    return Path(dialog.selectedFiles()[0]) if accepted else None
