"""The error curve's plot, which is also the way back and forth in a run."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from simulator.gui.panels.base import Panel
from simulator.gui.panels.training.curve_plot import CurvePlot
from simulator.i18n import tr
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.training import Training
from simulator.workspace.projects.plot_data import Columns
from simulator.workspace.runs.long_epochs import within_reach


class TimePlot(CurvePlot):
    """Dragging along it, or the arrow keys, go back and forth in the run."""

    def __init__(
        self, panel: Panel, columns: Callable[[], Columns], runs: Runs, training: Training
    ) -> None:
        super().__init__(panel, tr("Error curve"), columns)
        self.runs, self.training = runs, training
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.clicked.connect(lambda point: self._go_to(self.epoch_at(point.x())))

    def _go_to(self, epoch: float) -> None:
        run = self.runs.current
        if run and run.curve.epochs:
            presented = within_reach(run, round(epoch))
            if presented != run.trainer.presented or self.runs.running:
                self.training.rewind(presented)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._go_to(self.epoch_at(self.value_at(event.position().toPoint()).x()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, float] = {
            Qt.Key.Key_Left: -1,
            Qt.Key.Key_Right: 1,
            Qt.Key.Key_Home: -1e18,
            Qt.Key.Key_End: 1e18,
        }
        if step := steps.get(event.key()):
            fast = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self._go_to(self.runs.epoch + step * (25 if fast else 1))
        else:
            event.ignore()
