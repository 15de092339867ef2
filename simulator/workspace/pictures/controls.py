"""The stage's controls for wandering and fooling."""

from functools import partial

from simulator.analysis.views.pictures.fooling import LARGEST_SIZE
from simulator.i18n import decimal, tr
from simulator.workspace.parts.view import View
from simulator.workspace.pictures.trial import Fooling
from simulator.workspace.pictures.wanderer import Wanderer
from simulator.workspace.stage.controls import Control, Options, Slider

_percent = partial(decimal, form=".0%")


def along_control(view: View) -> Slider:
    label, move = tr("Along the way"), Wanderer(view).go_along
    return Slider(label, 0, 1, lambda: view.wandering.share, move, words=_percent)


def size_control(view: View) -> Slider:
    label, change = tr("Size of the change"), Fooling(view).set_size
    return Slider(label, 0, LARGEST_SIZE, lambda: view.change.size, change, words=_percent)


def wanted_control(view: View) -> Options:
    fooling = Fooling(view)
    options = fooling.choices()
    return Options(tr("Towards"), options, lambda: fooling.change.wanted, fooling.set_wanted)


def _along_if_chosen(view: View) -> Control | None:
    return along_control(view) if view.wandering.ends else None


# Each is named after the lesson's action that does the same.
PICTURE_CONTROLS = {"along": _along_if_chosen, "fool": size_control, "towards": wanted_control}
