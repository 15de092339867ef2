"""The stage outside a lesson."""

from simulator.i18n import tr
from simulator.workspace.interactive.suited_panels import centre_panel, side_panel
from simulator.workspace.playground.choices import playground_cast
from simulator.workspace.session import Session
from simulator.workspace.stage.cast import Cast, Picture, usual_figures
from simulator.workspace.stage.controls import RESET, TRAIN, Command, parameter_control


def cast_of(session: Session) -> Cast:
    """The pictures that say most about the open network."""
    answers, state = session.view.answers, session.documents.state
    if state.playground:
        return playground_cast(session)
    centre, side = centre_panel(answers), side_panel(answers)
    keys = ("network", side, "curve") if centre == "surface" else (centre, side, "curve")
    rule, rate = session.documents.rule, parameter_control(session, "rate")
    return Cast(
        tr(rule.title) if rule else "",
        state.network.name or state.source.title,
        tuple(Picture(key) for key in keys if key),
        (TRAIN, Command("step_epoch"), RESET, *filter(None, [rate])),
        usual_figures(session),
    )
