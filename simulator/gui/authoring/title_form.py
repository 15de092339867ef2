"""What holds for the whole: the title and the introduction, and an exercise's terms."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QSpinBox, QWidget

from simulator.gui.authoring.fields import KeyField
from simulator.gui.widgets.common import column, heading, label, row, show_number, whole_number_box
from simulator.i18n import tr
from simulator.workspace.authoring.author import Author

_USUAL_SAMPLE = 80


class TermsForm(QWidget):
    def __init__(self, author: Author) -> None:
        super().__init__()
        self.author = author
        self.ticks: dict[str, QCheckBox] = {}
        self.amounts: dict[str, QSpinBox] = {}
        self.setLayout(
            column(
                heading(tr("Students may not change")),
                self._switch("lock_data", tr("The data")),
                self._switch("lock_rule", tr("The learning rule")),
                heading(tr("Budget")),
                self._amount("most_hidden", tr("Hidden units, at most"), 0, 10**6),
                self._amount("most_epochs", tr("Epochs in a run, at most"), 1, 10**9),
                heading(tr("Each student's number gives")),
                self._switch("own_seed", tr("Their own seed and starting weights")),
                self._amount("sample", tr("Their own sample, in %"), 10, 99),
                heading(tr("Only the key holds")),
                self._switch("hide_test", tr("The test set")),
            )
        )

    def _switch(self, key: str, text: str) -> QCheckBox:
        self.ticks[key] = QCheckBox(text)
        self.ticks[key].clicked.connect(lambda is_on: self._set(key, is_on))
        return self.ticks[key]

    def _amount(self, key: str, text: str, lowest: int, highest: int) -> QHBoxLayout:
        self.ticks[key], self.amounts[key] = (
            QCheckBox(text),
            whole_number_box(text, lowest, highest),
        )
        self.ticks[key].clicked.connect(lambda: self._set_amount(key))
        self.amounts[key].valueChanged.connect(lambda: self._set_amount(key))
        self.amounts[key].setFixedWidth(5 * self.fontMetrics().height())
        return row(self.ticks[key], None, self.amounts[key])

    def _set_amount(self, key: str) -> None:
        value = self.amounts[key].value() / 100 if key == "sample" else self.amounts[key].value()
        self._set(key, value if self.ticks[key].isChecked() else None)

    def _set(self, key: str, value: Any) -> None:
        self.author.change(tr("Change terms"), self.author.draft.with_terms(**{key: value}), key)

    def refresh(self) -> None:
        """A budget that is off offers what the workbench has now."""
        terms, state = self.author.draft.terms, self.author.session.documents.state
        assert terms
        sample = round(100 * terms.sample) if terms.sample < 1 else None
        amounts = {
            "most_hidden": (terms.most_hidden, state.network.hidden_count),
            "most_epochs": (
                terms.most_epochs,
                max(state.training.epochs, self.author.session.runs.epoch),
            ),
            "sample": (sample, _USUAL_SAMPLE),
        }
        for key, (value, usual) in amounts.items():
            self.ticks[key].setChecked(value is not None)
            self.amounts[key].setEnabled(value is not None)
            show_number(self.amounts[key], usual if value is None else value)
        for key in self.ticks.keys() - amounts:
            self.ticks[key].setChecked(getattr(terms, key))


class TitleForm(QWidget):
    def __init__(self, author: Author) -> None:
        super().__init__()
        self.author = author
        self.texts = {
            "title": KeyField(author, "title", tr("Title"), 2),
            "intro": KeyField(author, "intro", tr("Introduction"), 3),
            "credit": KeyField(author, "credit", tr("Credit"), 2, tr("Whose data these are")),
        }
        self.terms = TermsForm(author) if author.draft.terms else None
        self.hint = label(
            tr(
                "Open a network and its data, and do on the workbench what the step is about. "
                "Then press Add as a step."
            ),
            wrap=True,
        )
        title, intro, credit = ([heading(f.accessibleName()), f] for f in self.texts.values())
        terms = [self.terms] if self.terms else []
        self.setLayout(column(self.hint, *title, *intro, *terms, *credit, None))

    def refresh(self) -> None:
        self.hint.setVisible(not self.author.draft.steps)
        for field in self.texts.values():
            field.show_part(None)
        if self.terms:
            self.terms.refresh()
