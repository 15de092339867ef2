from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.analysis.views.stacks.feature_maps import FeatureMaps
from simulator.analysis.views.stacks.hand_filters import HAND_FILTERS, hand_filter, with_filter
from simulator.analysis.views.stacks.probe import Probe, Spot, neighbour
from simulator.analysis.views.stacks.receptive_fields import position_over
from simulator.analysis.views.stacks.working import working_of
from simulator.model.stacks.layers import BatchNormalisation, MaxPooling, MeanPooling

MIXED = "7x6x3-conv3x3:pad1:stride2:tanh-pool2:pad1:stride1-conv2x2-norm-meanpool2-drop0.1-5-3"


def jumbled(text):
    network, random = simulator.new(text), np.random.default_rng(1)
    parameters = network.parameters + random.uniform(0, 0.3, len(network.parameters))
    return replace(network, parameters=parameters), random.uniform(size=len(network.inputs))


def all_spots(stack):
    spot = Spot(1)
    while spot:
        yield spot
        spot = neighbour(stack, spot, 1)


def test_stepping_meets_every_unit_once_and_goes_back_the_same_way():
    stack = simulator.new(MIXED).stack
    spots = list(all_spots(stack))
    assert spots == sorted(set(spots)) and len(spots) == sum(x.size for x in stack.shapes[1:])
    assert [neighbour(stack, spot, -1) for spot in spots] == [None, *spots[:-1]]


def test_the_numbers_on_show_add_up_to_the_kernels():
    network, inputs = jumbled(MIXED)
    found = FeatureMaps(network, inputs)
    for spot in all_spots(network.stack):
        layer, below, *_ = network.stack.levels[spot.layer - 1]
        working = working_of(found, spot, below.channels - 1)
        terms = [step.value for step in working.steps if not step.is_result]
        if working.weights is not None:
            assert terms[0] == pytest.approx(np.nansum(working.products))
            z = sum(terms)
        elif isinstance(layer, BatchNormalisation):
            z = (terms[0] - terms[1]) / terms[2] * terms[3] + terms[4]
        else:
            pool = {MaxPooling: np.nanmax, MeanPooling: np.mean}.get(type(layer), np.sum)
            z = pool(working.seen)
        assert z == pytest.approx(found.layers[spot.layer - 1].z[0][spot[1:]])
        assert working.steps[-1].value == found.value(spot)


@pytest.mark.parametrize("place", [(0, 0), (1, 2), (2, 3)])
def test_the_receptive_field_is_the_pixels_that_move_the_unit(place):
    text = "13x11-conv2x3:pad1:tanh-meanpool2-conv2x3:pad1:stride2:tanh-conv2x2:pad1:tanh-2"
    network, inputs = jumbled(text)
    pictures = np.vstack([inputs, inputs + np.eye(len(inputs))])
    unit = simulator.feature_maps(network, pictures, 4)[:, 0, place[0], place[1]]
    expected = np.zeros((11, 13), dtype=bool)
    expected[simulator.receptive_field(network, 4, *place)] = True
    assert np.array_equal(abs(unit[1:] - unit[0]).reshape(11, 13) > 1e-13, expected)


def test_a_pixel_leads_to_the_unit_that_is_centred_on_it():
    stack = simulator.new("12x12-conv2x5-pool2-3").stack
    assert position_over(stack, 1, Spot(0, 0, 5, 2)) == (3, 0)
    assert position_over(stack, 2, Spot(0, 0, 11, 0)) == (3, 0)


@pytest.mark.parametrize("text", ["5x4-conv2x3:tanh-3", "5x4-6-3", "5x4-6-1"])
def test_saliency_is_the_slope_of_the_score(text):
    network = simulator.new(text, hidden="tanh", output="Act_IdentityPlusBias")
    inputs, steps = np.random.default_rng(1).uniform(size=20), 1e-6 * np.eye(20)
    change = simulator.predict(network, inputs + steps) - simulator.predict(network, inputs - steps)
    winner = simulator.predict(network, inputs).argmax()
    found = simulator.saliency(network, inputs)
    assert found.shape == (1, 1, 4, 5)
    assert found.ravel() == pytest.approx(change[:, winner] / 2e-6, abs=1e-7)
    assert simulator.saliency(network, inputs, 0).ravel() == pytest.approx(
        change[:, 0] / 2e-6, abs=1e-7
    )


def test_a_plain_background_has_no_share():
    network, data = simulator.new("8x8-conv2x3-10"), simulator.load_pictures("digits", rows=20)[0]
    shares = simulator.saliency(network, data, of="3", times_input=True).reshape(len(data), -1)
    assert shares[0].any() and not shares[0][data.inputs[0] == 0].any()


def test_a_hand_set_filter_finds_its_edge():
    network = with_filter(simulator.new("6x6x3-conv2x3-2"), 1, 1, hand_filter("vertical", 3))
    picture = np.broadcast_to(np.arange(6) >= 3, (3, 6, 6)).astype(float)
    maps = simulator.feature_maps(network, picture.ravel())
    assert maps[0, 1] == pytest.approx(np.tile([0, 3, 3, 0], (4, 1)))
    for name in HAND_FILTERS:
        assert hand_filter(name, 4).sum() == pytest.approx(float(name == "blur"))


def test_what_was_picked_stays_within_a_smaller_stack():
    probe = Probe(1, 30, (20, 1), 9, pointed=Spot(7)).within(simulator.new("6x6-conv2x3-2").stack)
    assert probe == Probe(1, 1, (3, 1), 0)


@pytest.mark.parametrize(
    "call",
    [
        lambda net: simulator.filters(net, 2),
        lambda net: simulator.filters(simulator.new("2-1")),
        lambda net: simulator.feature_maps(net, np.zeros(36), 9),
        lambda net: simulator.feature_maps(net, np.zeros(35)),
        lambda net: simulator.receptive_field(net, 1, 4, 0),
        lambda net: simulator.saliency(net, np.zeros(36), "cat"),
        lambda net: simulator.saliency(simulator.new("4-3-2", kind="rbf"), np.zeros(4)),
        lambda net: simulator.new("6x6-conv2x3-2", hidden="softmax"),
    ],
)
def test_what_is_not_there_is_refused(call):
    with pytest.raises(simulator.UserError):
        call(simulator.new("6x6-conv2x3-pool2-2"))
