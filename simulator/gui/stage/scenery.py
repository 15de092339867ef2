"""The pictures on the stage: panels of its own, on the same documents as the workbench's."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from simulator.gui.panels.base import Panel
from simulator.gui.shell.workbench.panel_set import PanelSet
from simulator.gui.stage.transition import Transition
from simulator.gui.widgets.prose import Illustration
from simulator.workspace.interactive.panel_specs import PANELS
from simulator.workspace.stage.arrangement import places
from simulator.workspace.stage.cast import Cast

_FORMULA_HEIGHT = 0.17


class Scenery(QWidget):
    def __init__(self, panels: PanelSet) -> None:
        super().__init__()
        self.panels, self.transition = panels, Transition(self)
        self.shown: dict[str, QWidget] = {}  # The main picture comes first.
        self._formula, self._image = Illustration(), Illustration()
        self._arranged_for: object = None
        self._views: dict[str, str] = {}

    @property
    def main(self) -> Panel | None:
        keys = (key for key in self.shown if key in PANELS)
        return self.panels[key] if (key := next(keys, "")) else None

    def prepare(self, keys: Iterable[str]) -> None:
        """Make these panels before they are needed."""
        for key in keys:
            if self.panels[key].parentWidget() is not self:
                self.panels[key].setParent(self)
                self.panels[key].hide()

    def follow(self, cast: Cast) -> None:
        self._formula.show_formula(cast.formula)
        self._image.show_file(cast.image)
        if (wanted := (cast.pictures, bool(cast.formula), cast.image)) == self._arranged_for:
            return
        self._arranged_for, before = wanted, self.shown
        self._views = dict(cast.pictures)
        self.shown = {key: self.panels[key] for key, _ in cast.pictures}
        self.shown |= {"image": self._image} if cast.image else {}
        self.shown |= {"formula": self._formula} if cast.formula else {}
        for key in before.keys() - self.shown.keys():
            before[key].hide()
        for key, view in cast.pictures:
            self.panels[key].go_on_stage(view)
        for widget in self.shown.values():
            if widget.parentWidget() is not self:
                widget.setParent(self)
        self._arrange()
        for widget in self.shown.values():
            was_shown = widget.isVisible()
            widget.show()
            if was_shown and isinstance(widget, Panel):
                widget.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.transition.end()
        self._arrange()

    def _arrange(self) -> None:
        top = round(_FORMULA_HEIGHT * self.height()) * ("formula" in self.shown)
        self._formula.setGeometry(0, 0, self.width(), top)
        keys, height = [key for key in self.shown if key != "formula"], max(1, self.height() - top)
        shapes = [
            PANELS[key].shape_in(self._views[key]) if key in PANELS else "free" for key in keys
        ]
        for key, place in zip(keys, places(shapes, self.width() / height), strict=True):
            area = QRectF(*(height * each for each in place)).translated(0, top).toRect()
            self.shown[key].setMinimumSize(1, 1)  # Or its layout would push it over its neighbour.
            self.shown[key].setGeometry(area)
