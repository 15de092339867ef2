"""The fields that take a student's answers: a number, a choice or free text."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QButtonGroup, QLineEdit, QPlainTextEdit, QRadioButton, QWidget

from simulator.gui.widgets.common import column, row, silently
from simulator.gui.widgets.prose import Prose
from simulator.i18n import tr
from simulator.workspace.exercises.status import StepStatus

_FEWEST_LINES, _MOST_LINES, _LONGEST_NUMBER = 4, 16, 60


class NumberField(QLineEdit):
    answered = Signal(str)

    def __init__(self) -> None:
        super().__init__(maxLength=_LONGEST_NUMBER, placeholderText=tr("Your number"))
        self.textEdited.connect(self.answered)

    def show_answer(self, status: StepStatus) -> None:
        if self.text() != status.answer[:_LONGEST_NUMBER]:
            self.setText(status.answer)


class TextField(QPlainTextEdit):
    """It grows with its text."""

    answered = Signal(str)

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        self.setPlaceholderText(tr("Your answer"))
        self.textChanged.connect(lambda: self.answered.emit(self.toPlainText()))
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def show_answer(self, status: StepStatus) -> None:
        if self.toPlainText() != status.answer:
            with silently(self):
                self.setPlainText(status.answer)
            self.moveCursor(self.textCursor().MoveOperation.End)
        self._fit()

    def _fit(self) -> None:
        lines = min(max(_FEWEST_LINES, round(self.document().size().height()) + 1), _MOST_LINES)
        self.setFixedHeight(round((lines + 0.8) * QFontMetrics(self.font()).lineSpacing()))


class ChoiceField(QWidget):
    """The words stand beside their buttons, which could neither wrap them nor draw formulas."""

    answered = Signal(str)

    def __init__(self, choices: tuple[str, ...]) -> None:
        super().__init__()
        self.buttons = QButtonGroup(self)
        self._button_of: dict[QObject, QRadioButton] = {}
        self.setLayout(lines := column())
        for at, text in enumerate(choices):
            button, words = QRadioButton(), Prose()
            button.setAccessibleName(text)
            words.show_text(text)
            words.installEventFilter(self)
            self._button_of[words] = button
            self.buttons.addButton(button, at)
            lines.addLayout(line := row(button, words))
            line.setStretch(1, 1)
            line.setAlignment(button, Qt.AlignmentFlag.AlignTop)
        self.buttons.idClicked.connect(lambda at: self.answered.emit(str(at + 1)))

    def eventFilter(self, words: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self._button_of[words].click()
        return False

    def show_answer(self, status: StepStatus) -> None:
        if self.buttons.checkedId() != (-1 if status.chosen is None else status.chosen):
            self.buttons.setExclusive(False)  # Or else Undo could not leave all of them off.
            for at, button in enumerate(self.buttons.buttons()):
                button.setChecked(at == status.chosen)
            self.buttons.setExclusive(True)


def field_for(status: StepStatus) -> NumberField | TextField | ChoiceField | None:
    match status.field:
        case "number":
            return NumberField()
        case "text":
            return TextField()
        case "choice":
            return ChoiceField(status.choices)
    return None
