"""Each lesson does what it says. The effects are measured here, not by its own checks."""

from simulator.analysis.experiments.classifiers import Contest
from simulator.workspace.state import SetRole
from tests.workspace.lessons.following import follow


def test_rbf_is_solved_at_once_unless_the_bumps_are_narrow_or_lms_learns():
    first, settled, narrow, lms, tilted = (step.scores.sse for step in follow("rbf"))
    assert max(first, settled) < lms / 1.5 and narrow > 5 * settled and tilted < lms / 1.5


def test_lvq_moves_only_a_few_prototypes_in_a_few_steps_and_then_learns():
    stepped, trained = follow("lvq")
    moved = stepped.state.network.weights != stepped.state.start.weights
    assert 0 < moved.sum() <= 2 * 10 and trained.scores.correct.mean() > 0.97


def test_growing_nets_stop_growing_once_nothing_is_wrong():
    few, spirals, first, sectors = follow("growing")
    assert len(few.state.network.hidden) < 12 < len(spirals.state.network.hidden) < 97
    assert spirals.scores.correct.all() and sectors.scores.correct.all()
    assert len(first.state.network.hidden) == 6 and not first.scores.correct.all()


def test_classifiers_differ_as_the_lesson_says():
    clouds, _, spirals = follow("classifiers")
    test = clouds.state.with_role(SetRole.TEST).patterns
    bayes, nearest, *networks = filter(
        None, Contest(clouds.state.training_patterns, test, 1).outcomes()
    )
    assert nearest.training_error == 0 < min(each.training_error for each in (bayes, *networks))
    assert nearest.test_error > 1.3 * min(each.test_error for each in (bayes, *networks))
    for seed in (1, 2):
        bayes, nearest, *networks = filter(
            None, Contest(spirals.state.training_patterns, None, seed).outcomes()
        )
        assert nearest.test_error < 0.2 < min(each.test_error for each in (bayes, *networks))
