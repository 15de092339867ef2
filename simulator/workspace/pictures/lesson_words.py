"""The words and deeds of a lesson that wanders among codes, or fools a network."""

from simulator.analysis.views.pictures.fooling import checked_size
from simulator.workspace.lessons import words
from simulator.workspace.lessons.words import Scope
from simulator.workspace.pictures.trial import Fooling
from simulator.workspace.pictures.wanderer import Wanderer
from simulator.workspace.session import Session
from simulator.workspace.stacks.lesson_actions import class_of

ANY_CLASS = "any"


def size(scope: Scope, word: str) -> float:
    return checked_size(words.share(scope, word))


def wanted_class(scope: Scope, word: str) -> int | None:
    return class_of(scope, word, none=ANY_CLASS)


def wander(session: Session, across: float, up: float) -> None:
    Wanderer(session.view).go_to(across, up)


def glide(session: Session, start: int, end: int, share: float) -> None:
    Wanderer(session.view).glide(start, end, share)


def along(session: Session, share: float) -> None:
    Wanderer(session.view).go_along(share)


def fool(session: Session, size: float) -> None:
    Fooling(session.view).set_size(size)


def towards(session: Session, wanted: int | None) -> None:
    Fooling(session.view).set_wanted(wanted)
