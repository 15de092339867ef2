"""What the playground adds to the stage: settings in the headline's place, and data at the left."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from simulator.analysis.data.generators import GENERATORS
from simulator.gui.stage.playground_data import DataButton, ask_for_table
from simulator.gui.stage.playground_fields import Fields
from simulator.gui.widgets.common import column, label
from simulator.i18n import tr
from simulator.workspace.playground.choices import data_choices, designer_of, network_choices
from simulator.workspace.session import Session

_ACROSS = 3


class PlaygroundFrame:
    def __init__(self, session: Session) -> None:
        self.session, self.designer = session, designer_of(session)
        self.band, self.rail, self.data = Fields(as_rail=False), QWidget(), Fields(as_rail=True)
        self.band.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        titles = {key: tr(each.title) for key, each in GENERATORS.items()}
        titles |= {"drawn": tr("Draw your own"), "table": tr("Your own table")}
        self.buttons = {key: DataButton(key, title) for key, title in titles.items()}
        self.title, self._grid = label(), QGridLayout()
        for at, (key, button) in enumerate(self.buttons.items()):
            self._grid.addWidget(button, *divmod(at, _ACROSS))
            button.clicked.connect(partial(self._choose, key))
        self._rail_column = column(self.title, self._grid, self.data)
        self._rail_column.setStretch(2, 1)
        self.rail.setLayout(self._rail_column)
        self._followed: list[object] = []

    def _choose(self, key: str, *_: object) -> None:
        if key in GENERATORS:
            self.designer.choose_generator(key)
        elif key == "drawn":
            self.designer.draw_by_hand(self.designer.recipe.classes)
        else:
            self.session.training.pause()
            if points := ask_for_table(self.rail):
                self.designer.take_table(points)

    def restyle(self, font: QFont) -> None:
        for widget in (self.band, self.rail):
            widget.setFont(font)
        line = self.rail.fontMetrics().height()
        side, gap = round(2.9 * line), round(line / 5)
        for button in self.buttons.values():
            button.setFixedSize(QSize(side, side))
        self._grid.setSpacing(gap)
        self._rail_column.setSpacing(2 * gap)
        self.rail.setFixedWidth(_ACROSS * (side + gap) - gap)
        self.band.setContentsMargins(0, 0, 0, line // 2)
        self._followed = []

    def follow(self, is_shown: bool) -> None:
        for widget in (self.band, self.rail):
            widget.setVisible(is_shown)
        state, network = self.session.documents.state, self.session.documents.network
        # Finding the rules that fit takes too long for every frame of a run.
        wanted: list[object] = [state.playground, state.recipe, state.training.settings]
        wanted += [network.links, network.learning_function, state.training_patterns]
        if not is_shown or wanted == self._followed:
            return
        self._followed, origin = wanted, self.designer.playground.origin
        chosen = self.designer.recipe.generator if origin == "generator" else origin
        for key, button in self.buttons.items():
            button.setChecked(key == chosen)
        self.title.setText(self.buttons[chosen].accessibleName())
        self.band.follow(network_choices(self.session))
        self.data.follow(data_choices(self.session))
