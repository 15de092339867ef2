"""What a lesson can measure of a stack and of the look inside it. Everything is counted from 1."""

from simulator.analysis.views.stacks.feature_maps import filter_layers, filters_of
from simulator.i18n import tr_later
from simulator.workspace.lessons.measures.measure import Measure
from simulator.workspace.session import Session
from simulator.workspace.stacks.probing import Probing


def _marked_layer(session: Session) -> int | None:
    probing = Probing(session.view)
    return probing.probe.layer if probing.network.stack else None


def _marked_place(session: Session, axis: int) -> int | None:
    """The row (0) or the column (1) of the picked unit."""
    probing = Probing(session.view)
    position = probing.probe.position if probing.network.stack else None
    return position[axis] + 1 if position else None


def _filters_in_use(session: Session) -> int | None:
    """Those of the first layer with filters whose weights are not all 0."""
    network = session.documents.network
    if not (network.stack and (layers := filter_layers(network.stack))):
        return None
    return int(filters_of(network, layers[0]).any(axis=(1, 2, 3)).sum())


MEASURES = (
    Measure("marked_layer", tr_later("Marked layer"), lambda case: _marked_layer(case.session)),
    Measure(
        "marked_row",
        tr_later("Row of the marked unit"),
        lambda case: _marked_place(case.session, 0),
    ),
    Measure(
        "marked_column",
        tr_later("Column of the marked unit"),
        lambda case: _marked_place(case.session, 1),
    ),
    Measure("filters", tr_later("Filters in use"), lambda case: _filters_in_use(case.session)),
)
