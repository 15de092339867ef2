"""A window's panels, each made from its `PanelSpec` when it is first needed."""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from simulator.gui.panels.base import Panel
from simulator.gui.shell.workbench.cover import Cover
from simulator.gui.shell.workbench.frames import Frames
from simulator.i18n import tr
from simulator.workspace.interactive.panel_spec import PanelSpec
from simulator.workspace.interactive.panel_specs import PANELS
from simulator.workspace.session import Session

P = TypeVar("P", bound=Panel)


class PanelSet(QObject):
    added = Signal(str, Panel)  # With its key.
    all_made = Signal()  # Those that were to be made in turns.

    def __init__(self, session: Session, frames: Frames, service: Callable[[str], object]) -> None:
        """`service` gives what a spec asks of the window, by name."""
        super().__init__(frames)
        self.session, self.frames, self._service = session, frames, service
        self.made: dict[str, Panel] = {}
        self.coming: list[str] = []
        self._turns = QTimer(self, singleShot=True, interval=1)
        self._turns.timeout.connect(self._make_next)

    def __getitem__(self, key: str) -> Panel:
        if key not in self.made:
            self.made[key] = self._make(PANELS[key])
            self.added.emit(key, self.made[key])
        return self.made[key]

    def make_in_turns(self, keys: Iterable[str]) -> None:
        """Making several at once would hold the window up."""
        self.coming = [key for key in keys if key not in self.made]
        if self.coming:
            self._turns.start()

    def _make_next(self) -> None:
        if self.coming:
            self[self.coming.pop(0)]
            (self._turns.start if self.coming else self.all_made.emit)()

    def of(self, kind: type[P]) -> P:
        """For a command that needs more of a panel than all panels have."""
        panel = self[next(key for key, spec in PANELS.items() if spec.class_name == kind.__name__)]
        assert isinstance(panel, kind)
        return panel

    def _make(self, spec: PanelSpec) -> Panel:
        kind: type[Panel] = getattr(import_module(spec.module), spec.class_name)
        parts = spec.parts_of(self.session)
        panel = kind(**parts, **{name: self._service(name) for name in spec.needs})
        panel.keep_up(self.session.listeners, self.frames)
        for signal, name in spec.signals.items():
            getattr(panel, signal).connect(self._service(name))
        if spec.needs_links:
            self.session.listeners.subscribe(Cover(panel, self._why_without_links).follow)
        return panel

    def _why_without_links(self) -> str:
        if not self.session.documents.network.stack:
            return ""
        return tr("This shows single units and links, and the open network is a stack of layers.")
