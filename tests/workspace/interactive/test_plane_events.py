import numpy as np

from simulator.analysis.families.prototypes import prototypes
from simulator.analysis.views.plane.regions import input_plane
from simulator.model.patterns import PatternSet
from simulator.workspace.interactive.plane_events import last_change, mistaken_points
from simulator.workspace.interactive.plane_points import PlanePoints, PlaneSet, plane_sets
from simulator.workspace.lessons.progress import Progress
from simulator.workspace.session import Session
from simulator.workspace.state import SetRole
from tests.workspace.lessons.following import LESSONS


def after_first_step(key):
    progress = Progress(Session(), LESSONS[key])
    progress.begin()
    progress.do_it()
    return progress


def change_in(session):
    answers = session.view.answers
    plane = input_plane(answers.patterns, (0, 1))
    now = prototypes(plane, answers.network, answers.layout, answers.vector, answers.patterns)
    return now, last_change(session.runs, session.view, plane, now)


def test_only_the_rival_of_the_newest_bump_shrinks():
    progress = after_first_step("growing")
    before, change = change_in(progress.session)
    assert not len(change.former_rings)
    progress.forwards()
    progress.do_it()
    _, change = change_in(progress.session)
    assert len(change.shrinks) == 4  # The ends of two arrows.
    assert np.array_equal(change.former_rings, before.rings[1])


def test_the_winner_of_a_map_is_the_unit_nearest_to_the_presented_point():
    session = after_first_step("kohonen").session
    now, change = change_in(session)
    point = session.view.answers.patterns.inputs[session.view.pattern]
    assert change.winner == np.linalg.norm(now.places - point, axis=1).argmin()


def test_the_point_beyond_the_boundary_is_the_one_mistake():
    session = after_first_step("lvq").session
    points = PlanePoints(plane_sets(session.documents.state, 0), session.documents.network)
    assert mistaken_points(session.runs, session.view, points).tolist() == [1]


def test_held_out_points_are_judged_too():
    session = after_first_step("lvq").session
    (own,) = plane_sets(session.documents.state, 0)
    flipped = PatternSet(own.patterns.inputs[:4], 1 - own.patterns.targets[:4])
    points = PlanePoints((own, PlaneSet(1, SetRole.TEST, flipped)), session.documents.network)
    assert mistaken_points(session.runs, session.view, points).tolist() == [1, 12, 14, 15]
