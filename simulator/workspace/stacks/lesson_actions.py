"""The words and the deeds of a lesson's actions on a stack. Everything is counted from 1."""

from dataclasses import replace

import numpy as np

from simulator.analysis.views.stacks.answer import output_names
from simulator.analysis.views.stacks.feature_maps import stack_of
from simulator.analysis.views.stacks.hand_filters import (
    HAND_FILTERS,
    convolution_at,
    hand_filter,
    with_filter,
)
from simulator.errors import UserError, quoted
from simulator.formats.validation import one_of, within
from simulator.i18n import tr
from simulator.model.arrays import Floats
from simulator.workspace.lessons import words
from simulator.workspace.lessons.words import Scope
from simulator.workspace.session import Session
from simulator.workspace.stacks.probing import Probing


def layer(scope: Scope, word: str) -> int:
    return words.whole(word, 1, len(stack_of(scope.network).layers))


def channel(scope: Scope, word: str) -> int:
    """Which layer is meant shows only when the action is done."""
    return words.whole(word, 1, max(each.channels for each in stack_of(scope.network).shapes)) - 1


def place(scope: Scope, word: str) -> int:
    return words.whole(word, 1, max(max(each[1:]) for each in stack_of(scope.network).shapes)) - 1


def class_of(scope: Scope, word: str, none: str = "winner") -> int | None:
    """A name comes before a number, since digits are named 0 to 9."""
    names = output_names(scope.network, scope.sets[scope.shown].patterns if scope.sets else None)
    if word in names:
        return names.index(word)
    if word.isdecimal():
        return words.whole(word, 1, len(names)) - 1
    one_of(word, [none, *names])
    return None


def hand_set(scope: Scope, text: str) -> tuple[int, int, Floats]:
    """Such as "1 2 vertical", or the layer, the filter and then its weights row by row."""
    first, second, *rest = [*text.split(), "", ""]
    if not (rest := list(filter(None, rest))):
        raise UserError(tr("write it as: {form}").format(form="set_filter 1 2 vertical"))
    _, convolution = convolution_at(scope.network, number := layer(scope, first))
    chosen, size = words.whole(second, 1, convolution.filters) - 1, convolution.size
    if len(rest) == 1 and rest[0][0].isalpha():
        return number, chosen, hand_filter(one_of(rest[0], HAND_FILTERS), size)
    if len(rest) != size**2:
        message = tr("{key}: expected {wanted}, but found {found}")
        raise UserError(message.format(key=tr("weights"), wanted=size**2, found=len(rest)))
    return number, chosen, np.reshape([words.value(scope, each) for each in rest], (size, size))


def _check(at: int, count: int) -> int:
    within(quoted(str(at + 1)), at + 1, 1, count)
    return at


def choose_layer(session: Session, number: int) -> None:
    Probing(session.view).choose_layer(number)


def choose_filter(session: Session, at: int) -> None:
    probing = Probing(session.view)
    probing.choose_map(_check(at, stack_of(probing.network).shapes[probing.probe.layer].channels))


def choose_source(session: Session, at: int) -> None:
    probing = Probing(session.view)
    below = stack_of(probing.network).shapes[probing.probe.layer - 1]
    probing.choose_source(_check(at, below.channels))


def choose_position(session: Session, row: int, column: int) -> None:
    probing = Probing(session.view)
    shape = stack_of(probing.network).shapes[probing.probe.layer]
    probing.choose_position((_check(row, shape.rows), _check(column, shape.columns)))


def choose_class(session: Session, chosen: int | None) -> None:
    Probing(session.view).choose_class(chosen)


def set_filter(session: Session, chosen: tuple[int, int, Floats]) -> None:
    """Unlike the panel's, this change is not the student's work, so there is nothing to save."""
    state = session.documents.state
    network, start = (with_filter(each, *chosen) for each in (state.network, state.start))
    with session.history.changing(tr("Set filter")):
        session.documents.state = replace(state, network=network, start=start)
