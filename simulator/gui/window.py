"""The main window: it puts the panels, the menus and the session together."""

import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QShowEvent
from PySide6.QtWidgets import QMainWindow, QMessageBox

from simulator.errors import UserError
from simulator.gui import theme
from simulator.gui.autosave import Autosave
from simulator.gui.background import Background
from simulator.gui.commands import Commands
from simulator.gui.docks import Docks, Place
from simulator.gui.file_commands import FileCommands
from simulator.gui.frames import Frames
from simulator.gui.menus import build_menus
from simulator.gui.panels.codes import CodesPanel
from simulator.gui.panels.controls import ControlsPanel
from simulator.gui.panels.curve import CurvePanel
from simulator.gui.panels.drawing import DrawingPanel
from simulator.gui.panels.editing_canvas import Tool
from simulator.gui.panels.inspector import InspectorPanel
from simulator.gui.panels.network import NetworkPanel
from simulator.gui.panels.patterns import PatternsPanel
from simulator.gui.panels.plane import PlanePanel
from simulator.gui.panels.sheet import SheetPanel
from simulator.gui.panels.surface import SurfacePanel
from simulator.gui.panels.weights import WeightsPanel
from simulator.gui.status import Banner, StatusLine
from simulator.gui.widgets import finish_typing, message_box
from simulator.i18n import tr
from simulator.workspace import documents
from simulator.workspace.examples import EXAMPLES
from simulator.workspace.session import Session

_FRAME, _ROOMY = QSize(0, 30), QSize(1600, 900)
_LAYOUT_VERSION = 2  # Raise it when panels are added, so that stored layouts are not used.


class MainWindow(QMainWindow):
    def __init__(self, settings: QSettings, recovery_folder: Path) -> None:
        super().__init__()
        self.settings = settings
        theme.apply(str(settings.value("theme")))
        self.session = session = Session()
        self.files = FileCommands(self, session, settings)
        self.commands = Commands(self, session, self.files.open_example)

        self.controls = ControlsPanel(session, self.commands)
        self.network = NetworkPanel(session)
        self.patterns = PatternsPanel(session)
        self.codes = CodesPanel(session)
        self.curve = CurvePanel(session)
        self.surface = SurfacePanel(session)
        self.weights = WeightsPanel(session)
        self.inspector = InspectorPanel(session)
        self.sheet = SheetPanel(session)
        self.drawing = DrawingPanel(session)
        self.plane = PlanePanel(session)
        places = {
            "controls": Place(tr("Controls"), self.controls),
            "network": Place(tr("Network"), self.network),
            "patterns": Place(tr("Patterns"), self.patterns),
            "codes": Place(tr("Hidden codes"), self.codes),
            "curve": Place(tr("Error curve"), self.curve),
            "surface": Place(tr("Error surface"), self.surface),
            "weights": Place(tr("Weights"), self.weights),
            "inspector": Place(tr("Inspector"), self.inspector, behind="controls"),
            "sheet": Place(tr("Pattern editor"), self.sheet, behind="patterns"),
            "drawing": Place(tr("Drawing"), self.drawing, behind="patterns"),
            "plane": Place(tr("Input plane"), self.plane, behind="patterns"),
        }
        self.docks = Docks(self, places)
        self.network.canvas.inspect.connect(lambda: self.docks.bring_up("inspector"))
        self.patterns.edit_wanted.connect(lambda: self.docks.bring_up("sheet"))
        self.autosave = Autosave(self, self.files, recovery_folder)
        self.status = StatusLine(session, self.commands.player)
        self.statusBar().addPermanentWidget(self.status, 1)
        frames = Frames(session, self)
        for panel in (self.status, *(place.panel for place in places.values())):
            panel.frames = frames
        self.banner = Banner(session, self)
        self.banner.restyle()
        self.addToolBar(Qt.ToolBarArea.BottomToolBarArea, self.banner)
        build_menus(self)
        self.setAcceptDrops(True)

        self._source: object = None
        self._arranged = self._reporting = False
        screen = QGuiApplication.primaryScreen().availableSize()
        self.resize((screen - _FRAME).boundedTo(_ROOMY))
        if self.size() != _ROOMY:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.docks.reset()
        self._restore_layout()
        session.subscribe(self._follow)
        session.begin(documents.example_state(EXAMPLES[0]))
        self.patterns.table.setFocus()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

    def welcome(self, paths: Sequence[Path]) -> None:
        """What happens once the window is on screen."""
        self.autosave.offer_recovery()
        self.files.open(paths, alone=True)
        # By the time the user has read the first screen, Train starts at once.
        QTimer.singleShot(400, self, self.commands.player.prepare)

    def start_from_nothing(self) -> None:
        self.files.empty_network()
        if not self.session.network.units:
            self.network.tools[Tool.ADD].trigger()

    def new_patterns(self) -> None:
        before = self.session.shown_set
        self.files.new_patterns()
        if self.session.shown_set is not before:
            self.docks.bring_up("sheet")

    def _restore_layout(self) -> None:
        geometry, layout = self.settings.value("geometry"), self.settings.value("layout")
        if isinstance(geometry, QByteArray) and isinstance(layout, QByteArray):
            self._arranged = self.restoreGeometry(geometry) and self.restoreState(
                layout, _LAYOUT_VERSION
            )

    def showEvent(self, event: QShowEvent) -> None:
        if not self._arranged:
            self._arranged = True
            self.docks.share_out_space()

    def reset_layout(self) -> None:
        self.docks.reset()
        self._source = None
        self._follow()

    def choose_theme(self, choice: str) -> None:
        self.settings.setValue("theme", choice)
        self._apply_theme()

    def _apply_theme(self) -> None:
        theme.apply(str(self.settings.value("theme")))
        self.banner.restyle()

    def _follow(self) -> None:
        state, answers = self.session.state, self.session.answers
        names = [state.source.title + "*" * state.network_unsaved] if state.network.units else []
        names += [each.source.title + "*" * each.unsaved for each in state.sets]
        self.setWindowTitle(" — ".join(filter(None, [", ".join(names), "SNNS Lab"])))
        if state.source is not self._source:
            self._source = state.source
            codes = self.docks.by_key["codes"]
            wanted = answers.has_codes and len(state.network.hidden) <= 3
            if codes.isHidden() == wanted:
                codes.setVisible(wanted)
                self.docks.share_out_space()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()
        # A dialog during the drop would freeze the file manager that the files came from.
        QTimer.singleShot(0, self, lambda: self.files.open(paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        finish_typing()
        if not self.files.may_discard(documents.work_at_risk(self.session)):
            event.ignore()
            return
        self.session.pause()
        self.autosave.close()
        for worker in self.findChildren(Background):
            worker.finish(seconds=0.3)
        self.settings.setValue("geometry", self.saveGeometry())
        self.settings.setValue("layout", self.saveState(_LAYOUT_VERSION))

    def report_exception(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """For `sys.excepthook`: whatever goes wrong, the documents stay open."""
        details = "".join(traceback.format_exception(kind, error, trace))
        if isinstance(error, UserError):
            box = message_box(self, QMessageBox.Icon.Warning, str(error), "")
        else:
            print(details, file=sys.stderr)
            if self._reporting:  # A fault in drawing would otherwise come again and again.
                return
            box = message_box(
                self,
                QMessageBox.Icon.Critical,
                tr("Something went wrong inside SNNS Lab."),
                tr("Your documents are still open. Save them, and please report the details."),
            )
            box.setDetailedText(details)
            self._reporting = True
            box.finished.connect(lambda: setattr(self, "_reporting", False))
        self.session.running = False
        box.finished.connect(self.session.announce)
        box.finished.connect(box.deleteLater)
        QTimer.singleShot(0, box, box.open)
