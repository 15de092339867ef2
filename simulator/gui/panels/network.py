"""The network panel."""

from PySide6.QtGui import QKeySequence

from simulator.gui.panels.base import Panel
from simulator.gui.panels.network_canvas import NetworkCanvas
from simulator.gui.widgets import action, button, column, row
from simulator.i18n import tr
from simulator.workspace.session import Session


class NetworkPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.canvas = canvas = NetworkCanvas(self)
        keys = QKeySequence.StandardKey
        self.view_actions = (
            action(self, tr("Zoom out"), lambda: canvas.zoom(0.8), keys.ZoomOut, tr("Zoom out")),
            action(self, tr("Zoom in"), lambda: canvas.zoom(1.25), keys.ZoomIn, tr("Zoom in")),
            action(self, tr("Fit"), canvas.fit, "Ctrl+0", tr("Show the whole network")),
        )
        self.view_actions[0].setIconText("−")
        self.view_actions[1].setIconText("+")
        self.setLayout(column(row(None, *map(button, self.view_actions)), canvas, margin=2))

    def refresh(self) -> None:
        self.canvas.redraw()
