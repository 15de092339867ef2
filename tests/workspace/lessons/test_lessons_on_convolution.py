"""What the lessons on filters and on shared weights claim."""

import numpy as np
import pytest

from simulator.analysis.data.recipes import PictureChoices, Recipe
from simulator.analysis.experiments.five_nets import NETS, accuracy_of, contenders
from simulator.analysis.views.stacks.feature_maps import feature_maps, filters_of
from simulator.analysis.views.stacks.probe import Spot
from simulator.analysis.views.stacks.receptive_fields import receptive_field
from simulator.kernel.families.stacks.inspection import output_gradients
from simulator.workspace.picture_examples import bundled_sets
from simulator.workspace.state import SetRole
from tests.workspace.lessons.following import follow


@pytest.fixture(scope="module")
def filters():
    return follow("filters")


@pytest.fixture(scope="module")
def nets():
    return follow("shared-weights")


def maps_of(step, row, layer=1):
    return feature_maps(step.state.network, step.state.training_patterns.inputs[row]).maps[layer]


def edge_likeness(network):
    """For each first filter, its cosine with the ramp from dark to light that fits it best."""
    weights = filters_of(network, 1).reshape(-1, 25)
    ramps = (np.indices((5, 5)) - 2).reshape(2, 25) / np.sqrt(50)
    return np.linalg.norm(weights @ ramps.T, axis=1) / np.linalg.norm(weights, axis=1)


def blacking_out(network, picture, random):
    """The winner's output without the 40 bluest pixels, and without 40 other lit ones."""
    winner = int(feature_maps(network, picture).maps[-1].argmax())
    shares = output_gradients(network, picture, winner).inputs.ravel() * picture
    outputs = []
    for pixels in (shares.argsort()[-40:], random.permutation(np.flatnonzero(picture))[:40]):
        rest = picture.copy()
        rest[pixels] = 0
        outputs.append(feature_maps(network, rest).maps[-1].ravel()[winner])
    return outputs


def score_on_test(step):
    return accuracy_of(step.state.network, step.state.with_role(SetRole.TEST).patterns)


def final_score(contender):
    return list(contender.train_until(30))[-1]


def test_filters_set_by_hand_find_edges_and_stripes(filters):
    along_the_row = maps_of(filters[0], 1)[0, 3]
    assert along_the_row[1] > 2 and along_the_row[4] < -2
    trousers = maps_of(filters[1], 13)
    assert trousers.shape[1:] == (26, 26) and not trousers[1:].any()
    assert trousers[0, :, :10].sum() > 0 > trousers[0, :, -10:].sum()
    upright, level, *_ = abs(maps_of(filters[2], 3)[:, 6:13, 9:17]).mean(axis=(1, 2))
    assert level > 4 * upright


def test_filters_that_are_learnt_come_to_find_edges(filters):
    learnt = filters[3]
    assert score_on_test(learnt) > 0.7
    assert edge_likeness(learnt.state.start).max() < 0.6
    assert (edge_likeness(learnt.state.network) > 0.7).sum() >= 2


def test_filters_are_pooled_into_ever_wider_fields(filters):
    maps, pooled = maps_of(filters[4], 1), maps_of(filters[4], 1, layer=2)
    assert np.array_equal(pooled, maps.reshape(6, 12, 2, 12, 2).max(axis=(2, 4)))
    stack = filters[5].state.network.stack
    sides = [len(receptive_field(stack, Spot(layer))[0].rows) for layer in (1, 2, 3, 4)]
    assert sides == [5, 6, 14, 16]


def test_filters_rely_on_the_bluest_pixels(filters):
    state, random = filters[6].state, np.random.default_rng(1)
    for row in (13, 4, 0):
        bluest, others = blacking_out(state.network, state.training_patterns.inputs[row], random)
        assert bluest < others


def test_shared_weights_are_le_cuns_nets_with_ever_fewer_weights(nets):
    stacks = [step.state.network.stack for step in nets[:5]]
    assert stacks == [net.stack for net in NETS]
    assert [stack.weight_count for stack in stacks] == [2570, 3214, 1068, 784, 874]
    assert [stack.levels[0].weight_count for stack in stacks[2:4]] == [593, 20]
    assert np.argmax([stack.hidden_count for stack in stacks]) == 4
    assert [len(each.patterns) for each in nets[0].state.sets] == [320, 640]


def test_shared_weights_in_both_layers_generalise_best(nets):
    *others, fifth = map(score_on_test, nets[:5])
    assert all(step.scores.right.mean() > 0.9 for step in nets)
    assert all(0.76 < score < 0.83 for score in others)
    assert max(others) + 0.02 < fifth < 0.9


def test_shared_weights_win_again_from_other_weights(nets):
    state = nets[5].state
    sets = (each.patterns for each in state.sets)
    *others, fifth = map(final_score, contenders("Adam", state.training, *sets))
    assert fifth == score_on_test(nets[5])  # The panel's runs are the lesson's own.
    assert fifth > max(others) + 0.02


def test_shared_weights_gain_nothing_on_digits_that_stay_in_place(nets):
    recipe = Recipe(test=2 / 3, pictures=PictureChoices((16, 16), rows=960))
    config = nets[0].state.training
    first, *_, fifth = contenders("Adam", config, *bundled_sets("digits", recipe).values())
    assert abs(final_score(first) - final_score(fifth)) < 0.02


def test_shifted_pictures_are_whole_and_take_every_place():
    recipe = Recipe(test=0, pictures=PictureChoices(rows=60))
    plain, moved = (bundled_sets("digits", recipe, x)[SetRole.TRAINING] for x in (0, 2))
    assert moved.picture == (1, 8, 10) and np.array_equal(moved.targets, plain.targets)
    pairs = zip(plain.inputs.reshape(-1, 8, 8), moved.inputs.reshape(-1, 8, 10), strict=True)
    lefts = [[x for x in range(3) if (new[:, x : x + 8] == old).all()] for old, new in pairs]
    assert set(map(tuple, lefts)) == {(0,), (1,), (2,)}
