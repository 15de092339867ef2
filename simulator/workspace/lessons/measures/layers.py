"""What a lesson can measure of the layers, at the shown moment."""

import math
from collections.abc import Callable

from simulator.analysis.explain.layer_figures import LayerMoment
from simulator.i18n import tr, tr_later
from simulator.workspace.lessons import words
from simulator.workspace.lessons.measures.measure import Measure, share_measure
from simulator.workspace.runs.layer_history import LayerHistory
from simulator.workspace.session import Session


def _measured(session: Session, figure: Callable[[LayerMoment], float]) -> float | None:
    """While it trains, a large network has only the figures that its panel has found."""
    if not (history := LayerHistory.of(session.runs.current, session.runs.running)):
        return None
    moment = history.now_if_quick() if session.runs.running else history.now()
    return None if moment is None or math.isnan(found := figure(moment)) else found


def _of_layer(session: Session, name: str, number: int) -> float | None:
    """The first hidden layer is 1."""

    def figure(moment: LayerMoment) -> float:
        return float(moment.figures(name)[number - 1]) if number <= len(moment.layers) else math.nan

    return _measured(session, figure)


def _hidden_share(session: Session, name: str) -> float | None:
    return _measured(session, lambda moment: moment.hidden_share(name))


def _shrinkage(session: Session) -> float | None:
    return _measured(session, lambda moment: moment.shrinkage)


MEASURES = (
    Measure(
        "gradient LAYER",
        lambda scope, layer: tr("Gradient of layer {number}").format(number=layer),
        lambda case, layer: _of_layer(case.session, "gradient", layer),
        (words.layer,),
    ),
    Measure(
        "spread LAYER",
        lambda scope, layer: tr("Spread of layer {number}").format(number=layer),
        lambda case, layer: _of_layer(case.session, "spread", layer),
        (words.layer,),
    ),
    Measure(
        "shrinkage",
        tr_later("Gradient, output ÷ layer 1"),
        lambda case: _shrinkage(case.session),
    ),
    share_measure(
        "saturated",
        tr_later("Saturated units"),
        lambda case: _hidden_share(case.session, "saturated"),
    ),
    share_measure("dead", tr_later("Dead ReLUs"), lambda case: _hidden_share(case.session, "dead")),
)
