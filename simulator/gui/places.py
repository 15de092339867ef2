"""A panel's title and place. The panel is made when first needed, which keeps the start quick."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from simulator.gui.panels.base import Panel

if TYPE_CHECKING:
    from simulator.gui.window import MainWindow

P = TypeVar("P", bound=Panel)


class Place(Generic[P]):
    """As the window's attribute `curve`, it stands for `CurvePanel` of `panels/curve.py`."""

    def __init__(self, title: str, width: int = 400, behind: str = "", *needs: str) -> None:
        self.title = title
        self.width = width  # Relative to its neighbours in a row.
        self.behind = behind  # When it is not in the arrangement, it comes up as a tab beside this.
        self.needs = needs  # The window's attributes that the panel takes after the session.

    def __set_name__(self, owner: type, key: str) -> None:
        self.key = key

    def __get__(self, window: "MainWindow", owner: Any) -> P:
        return cast(P, self if window is None else window.docks.panel(self.key))

    def make(self, window: "MainWindow") -> Panel:
        module = import_module(f"simulator.gui.panels.{self.key}")
        kind: type[Panel] = getattr(module, f"{self.key.capitalize()}Panel")
        return kind(window.session, *(getattr(window, name) for name in self.needs))
