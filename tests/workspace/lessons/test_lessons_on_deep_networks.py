import numpy as np

from simulator.analysis.explain.layer_figures import measure_layers
from simulator.analysis.metrics.scores import evaluate
from simulator.analysis.views.plane.regions import input_plane
from simulator.kernel.graph.propagation import forward
from simulator.workspace.state import SetRole
from tests.workspace.lessons.following import follow


def share_right(after):
    return after.scores.right.mean()


def test_cross_entropy_learns_from_sure_mistakes():
    unsure, sure, cured, squared, crossed = follow("cross-entropy")
    assert share_right(unsure) == share_right(cured) == 1 and share_right(sure) == 0
    assert sure.scores.sse > 0.99 * sure.run.first_error
    assert np.allclose(cured.run.rivals[0].trainer.state.vector, sure.path[-1])

    assert np.array_equal(squared.path[0], crossed.path[0])
    classes = squared.state.training_patterns.targets.argmax(axis=1)
    assert min(squared.scores.right[classes == digit].mean() for digit in range(10)) < 0.1
    assert min(crossed.scores.right[classes == digit].mean() for digit in range(10)) > 0.8


def test_vanishing_gradients_have_three_cures():
    logistic, large, xavier, relu, hasty, normalised = follow("vanishing-gradients")
    start = measure_layers(logistic.run.start)
    assert (np.diff(start.figures("gradient")) > 0).all() and start.shrinkage > 1000
    assert measure_layers(logistic.run.trainer).shrinkage > 100 and share_right(logistic) < 0.15
    assert measure_layers(large.run.trainer).hidden_share("saturated") > 0.8
    assert share_right(large) < 0.5
    for cured in (xavier, relu, normalised):
        for moment in (cured.run.start, cured.run.trainer):
            gradients = measure_layers(moment).figures("gradient")
            assert gradients.max() < 10 * gradients.min()
        assert share_right(cured) > 0.9
    calm, thrown = (measure_layers(each.run.trainer).hidden_share("dead") for each in (relu, hasty))
    assert thrown > max(0.3, 2 * calm) and share_right(hasty) < 0.5


def losses(after):
    sets = (after.state.with_role(role).patterns for role in (SetRole.TRAINING, SetRole.TEST))
    return np.array([after.run.trainer.loss_on(each) / len(each) for each in sets])


def border_length(after):
    trainer = after.run.trainer
    grid = input_plane(trainer.patterns, (0, 1)).grid(60)
    outputs = forward(trainer.layout, trainer.state.vector, grid).output[:, -1]
    return sum(np.diff(outputs.reshape(60, 60) > 0.5, axis=axis).sum() for axis in (0, 1))


def share_right_on_test(after):
    return evaluate(after.state.network, after.state.with_role(SetRole.TEST).patterns).right.mean()


def test_dropout_keeps_the_test_loss_low_unless_it_is_overdone():
    brief, long, _, half, most = follow("dropout")
    assert share_right_on_test(brief) > 0.7
    assert losses(long)[0] < losses(brief)[0] and losses(long)[1] > 2 * losses(brief)[1]
    assert losses(half)[1] < losses(long)[1] / 2 and border_length(half) < border_length(long)
    assert share_right(half) < share_right(long)
    assert abs(share_right_on_test(half) - share_right_on_test(long)) < 0.1
    assert (losses(most) > losses(half)).all()
