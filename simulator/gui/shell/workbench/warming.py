"""Preparing, while the user reads the first screen, what their first commands will need."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from PySide6.QtCore import QObject, QTimer

from simulator.gui.dialogs.progress_sheet import is_waiting
from simulator.gui.shell.staging import Staging
from simulator.workspace.interactive.panel_specs import PANELS

_FIRST_MILLISECONDS, _REST_MILLISECONDS = 800, 20
# Each is quick to import once those before it have been.
MODULES = (
    "simulator.workspace.playground.designer",
    *(spec.module for spec in PANELS.values() if spec.in_lessons),
    "simulator.workspace.lessons.measures.catalogue",
    "simulator.workspace.lessons.file",
    "simulator.gui.actions.lesson_guide",
    "simulator.gui.stage.stage",
    "simulator.gui.actions.coursework.exercise_guide",
    *(spec.module for spec in PANELS.values() if not spec.in_lessons),
    "simulator.gui.actions.new_documents",
    "simulator.gui.actions.importing",
    "simulator.gui.actions.coursework.reporting",
    "simulator.workspace.authoring.author",
    "simulator.gui.authoring.authoring",
)
_ON_STAGE = "network", "curve", "plane", "tiles"


def warm_up(parent: QObject, is_busy: Callable[[], bool], staging: Callable[[], Staging]) -> None:
    """One chore in each idle moment. PySide's types must not be set up on another thread."""

    def set_the_stage(*keys: str) -> None:
        staging().stage.scenery.prepare(keys)

    waiting: list[Callable[[], object]] = [partial(import_module, name) for name in MODULES]
    waiting += [set_the_stage, *(partial(set_the_stage, key) for key in _ON_STAGE)]
    timer = QTimer(parent)

    def go_on() -> None:
        if not (is_busy() or is_waiting()):
            waiting.pop(0)()
        if waiting:
            timer.start(_REST_MILLISECONDS)

    timer.setSingleShot(True)
    timer.timeout.connect(go_on)
    timer.start(_FIRST_MILLISECONDS)
