"""What a lesson can measure of wandering among codes, and of fooling a network."""

from contextlib import suppress

from simulator.errors import UserError
from simulator.i18n import tr_later
from simulator.workspace.lessons.measures.measure import Case, Measure, share_measure
from simulator.workspace.pictures.trial import accuracies_at
from simulator.workspace.pictures.wanderer import Wanderer
from simulator.workspace.session import Session


def _wandered(session: Session) -> float | None:
    with suppress(UserError):
        return Wanderer(session.view).distance
    return None


def _accuracy_under(case: Case, is_aimed: bool) -> float | None:
    """Of the set on show, at the present size."""
    found = case.slowly(accuracies_at, case.session.view.answers, case.session.view.change.size)
    return float((found.aimed if is_aimed else found.noisy)[0]) if found else None


MEASURES = (
    Measure(
        "wandered",
        tr_later("Distance from the pattern's code"),
        lambda case: _wandered(case.session),
    ),
    share_measure(
        "along", tr_later("Along the way"), lambda case: case.session.view.wandering.share
    ),
    share_measure(
        "change", tr_later("Size of the change"), lambda case: case.session.view.change.size
    ),
    share_measure(
        "accuracy_aimed",
        tr_later("Right with the aimed change"),
        lambda case: _accuracy_under(case, is_aimed=True),
    ),
    share_measure(
        "accuracy_noisy",
        tr_later("Right with noise"),
        lambda case: _accuracy_under(case, is_aimed=False),
    ),
)
