"""The dialog that turns a table into pattern sets."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QPalette
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QGroupBox,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from simulator.analysis.recipes import Missing, Recipe, Scaling
from simulator.formats.table_grid import ReadOptions
from simulator.gui import theme
from simulator.gui.import_preview import Preview
from simulator.gui.widgets import choice, column, label, row, silently, whole_number_box
from simulator.i18n import tr
from simulator.model.patterns import PatternSet
from simulator.model.table import Role
from simulator.workspace.documents import Loaded
from simulator.workspace.state import SetRole, Source
from simulator.workspace.tables import TableImport


@contextmanager
def _waiting() -> Iterator[None]:
    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QGuiApplication.restoreOverrideCursor()


def _group(title: str, *fields: QWidget) -> QGroupBox:
    """A form whose labels are the fields' accessible names."""
    box = QGroupBox(title)
    form = QFormLayout(box)
    form.setVerticalSpacing(4)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for field in fields:
        form.addRow(field.accessibleName(), field)
    return box


class ImportDialog(QDialog):
    """Raises UserError if the file cannot be read. Once accepted, `loaded` has the sets."""

    def __init__(self, parent: QWidget | None, path: Path, like: PatternSet | None) -> None:
        with _waiting():
            job = TableImport(path, like)  # First, so that a failure leaves no widget behind.
        super().__init__(parent)
        self.job = job
        self.loaded = Loaded(None, Source(""), (), [])
        self.setWindowTitle(tr("Import {name}").format(name=path.name))
        self.preview = Preview(job)
        self._make_fields()
        self._lay_out()
        self._connect()
        self.preview.setFocus()
        room = self.screen().availableSize()
        self.resize(min(1100, room.width() - 40), min(660, room.height() - 60))
        self._show_state()

    def _make_fields(self) -> None:
        table = self.job.table
        self.sheet = choice(tr("Sheet"), {name: name for name in table.sheets})
        self.sheet.setCurrentIndex(self.sheet.findData(table.sheet))
        self.sheet.setMaximumWidth(200)
        automatic = tr("Automatic")
        self.header = choice(tr("Header row"), {None: automatic, True: tr("Yes"), False: tr("No")})
        self.decimal = choice(
            tr("Decimal sign"), {"": automatic, ",": tr("Comma"), ".": tr("Point")}
        )
        self.missing_words = QLineEdit()
        self.missing_words.setAccessibleName(tr("Also missing"))
        self.missing_words.setPlaceholderText(tr("such as -999; unknown"))

        self.column_name = label()
        self.role = choice(tr("Use"), {each: tr(each.value) for each in Role})
        self.kind = choice(tr("Kind"), {False: tr("Number"), True: tr("Nominal (1-of-n)")})

        self.scaling = choice(tr("Scale numbers"), {each: tr(each.value) for each in Scaling})
        self.scaling.setCurrentIndex(self.scaling.findData(self.job.own_recipe.scaling))
        self.off = choice(tr("1-of-n values"), {0: tr("0 and 1"), -1: tr("−1 and 1")})
        self.missing = choice(tr("Missing values"), {each: tr(each.value) for each in Missing})
        self.missing.setToolTip(
            tr(
                "A nominal column is filled with its commonest category. "
                "A row without its target is always dropped."
            )
        )
        self.window_length = whole_number_box(tr("Series window"), 0, 10_000)
        self.window_length.setSpecialValueText(tr("Not a series"))
        self.window_length.setToolTip(
            tr("Predict each row's targets from this many rows before it")
        )

        self.validation = whole_number_box(tr("Validation"), 0, 90)
        self.test = whole_number_box(tr("Test"), 0, 90)
        for share in (self.validation, self.test):
            share.setSuffix(" %")
            share.setSingleStep(5)
        self.seed = whole_number_box(tr("Seed"), 0, 2**31 - 1, 1)

        self.like = QCheckBox(tr("Code it like the training set, and use it for"))
        self.like.setToolTip(tr("The network's answers make sense only with the same scaling"))
        roles = (SetRole.TEST, SetRole.VALIDATION, SetRole.TRAINING)
        self.like_role = choice(tr("Role"), {each: tr(each.value) for each in roles})

        self.summary = label(wrap=True)
        self.summary.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.notices = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.notices.setAccessibleName(tr("What was filled, dropped or skipped"))
        self.notices.setFixedHeight(self.fontMetrics().lineSpacing() * 5 + 12)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.import_button = self.buttons.addButton(
            tr("Import"), QDialogButtonBox.ButtonRole.AcceptRole
        )

    def _lay_out(self) -> None:
        sheets = [self.sheet] if len(self.job.table.sheets) > 1 else []
        self.split_group = _group(tr("Set aside"), self.validation, self.test, self.seed)
        side = column(
            _group(tr("File"), *sheets, self.header, self.decimal, self.missing_words),
            _group(tr("Coding"), self.scaling, self.off, self.missing, self.window_length),
            self.split_group,
            None,
        )
        chosen = row(self.column_name, self.role, self.kind, None)
        main = column(row(self.like, self.like_role, None), chosen, self.preview, self.notices)
        body = row(main, side)
        body.setStretch(0, 1)
        body.setSpacing(10)
        bottom = row(self.summary, self.buttons)
        bottom.setStretch(0, 1)
        layout = column(body, bottom, margin=10)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.import_button.setDefault(True)  # Has no effect until the button is in the dialog.

    def _connect(self) -> None:
        for box in (self.sheet, self.header, self.decimal):
            box.currentIndexChanged.connect(self._reread)
        self.missing_words.editingFinished.connect(self._reread)
        for box in (self.scaling, self.off, self.missing, self.like_role):
            box.currentIndexChanged.connect(self._choose)
        for number in (self.window_length, self.validation, self.test, self.seed):
            number.valueChanged.connect(self._choose)
        self.like.toggled.connect(self._choose)
        self.role.activated.connect(self._set_role)
        self.kind.activated.connect(self._set_kind)
        self.preview.selectionModel().selectionChanged.connect(self._show_column)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def _reread(self) -> None:
        words = tuple(filter(None, map(str.strip, self.missing_words.text().split(";"))))
        sheet = self.sheet.currentData() or ""
        options = ReadOptions(sheet, self.header.currentData(), self.decimal.currentData(), words)
        if options != self.job.options:
            with _waiting():
                self.job.reread(options)
            self._show_state()

    def _choose(self) -> None:
        recipe = Recipe(
            (),
            self.scaling.currentData(),
            self.missing.currentData(),
            off=float(self.off.currentData()),
            validation=self.validation.value() / 100,
            test=self.test.value() / 100,
            seed=self.seed.value(),
            window=self.window_length.value(),
        )
        self.job.like_role = self.like_role.currentData()
        self.job.choose(recipe, self.like.isChecked())
        self._show_state()

    def _set_role(self) -> None:
        self.job.set_use(self.preview.chosen_columns(), role=self.role.currentData())
        self._show_state()

    def _set_kind(self) -> None:
        self.job.set_use(self.preview.chosen_columns(), nominal=self.kind.currentData())
        self._show_state()

    def _show_state(self) -> None:
        job = self.job
        self.preview.refresh()
        if not self.preview.currentIndex().isValid():
            self.preview.choose_column(0)
        if cell := job.faulty_cell():
            self.preview.scrollTo(self.preview.cells.index(*cell))
        with silently(self.like):
            self.like.setChecked(job.is_like)
        for widget in (self.like, self.like_role):
            widget.setVisible(job.offered is not None)
        self.like_role.setEnabled(job.is_like)
        for fitted in (self.scaling, self.off, self.window_length, self.split_group):
            fitted.setEnabled(not job.is_like)
        self.seed.setEnabled(not self.window_length.value())  # A series is split in order.
        self.summary.setText(job.summary())
        palette = QPalette()
        if job.problem:
            palette.setColor(QPalette.ColorRole.WindowText, QColor(theme.current().bad))
        self.summary.setPalette(palette)
        nothing = "" if job.problem else tr("Nothing was filled, dropped or skipped.")
        self.notices.setPlaceholderText(nothing)
        self.notices.setPlainText("\n".join(job.notices))
        self.import_button.setEnabled(not job.problem)
        self._show_column()

    def _show_column(self) -> None:
        chosen = self.preview.chosen_columns()
        use = self.preview.cells.uses[chosen[0]]
        names = ", ".join(self.job.table.columns[at].name for at in chosen[:20])
        names = self.fontMetrics().elidedText(names, Qt.TextElideMode.ElideRight, 240)
        self.column_name.setText(tr("Selected column: {name}").format(name=names))
        self.role.setCurrentIndex(self.role.findData(use.role))
        self.kind.setCurrentIndex(int(use.nominal))
        self.role.setEnabled(not self.job.is_like)
        self.kind.setEnabled(use.is_coded and not self.job.is_like)
        self.preview.horizontalHeader().viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field shows the effect of what was typed, and does not import yet."""
        typing = isinstance(self.focusWidget(), QLineEdit | QAbstractSpinBox)
        if not (typing and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)

    def accept(self) -> None:
        if self.job.plan:
            with _waiting():
                self.loaded = self.job.loaded()
            super().accept()
