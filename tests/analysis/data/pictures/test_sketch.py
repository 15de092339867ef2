"""A drawing must be recognised wherever on the pad it is, and however large."""

import numpy as np
import pytest

import simulator
from simulator.analysis.data.pictures.sketch import as_picture, hand_of
from simulator.model.picture_shape import PictureShape
from tests.picture_files import DRAWN_DIGITS


@pytest.fixture(scope="module")
def learnt():
    return simulator.fit("digits", 0, epochs=30).network, simulator.load_pictures("digits")[0]


@pytest.mark.parametrize(("scale", "corner"), [(1, 0), (0.35, 0.6)])
def test_drawn_digits_are_recognised(learnt, scale, corner):
    network, patterns = learnt
    hand = hand_of(patterns.inputs, patterns.picture)
    drawn = [[np.array(line) * scale + corner for line in each] for each in DRAWN_DIGITS]
    answers = simulator.classify(network, [as_picture(each, hand) for each in drawn])
    assert sum(answer == str(at) for at, answer in enumerate(answers)) >= 9


def test_ink_follows_the_training_pictures(learnt):
    inputs, shape = learnt[1].inputs, learnt[1].picture
    seven = [np.array(line) for line in DRAWN_DIGITS[7]]
    on_black, on_white = (as_picture(seven, hand_of(x, shape)) for x in (inputs, 1 - inputs))
    assert on_black.min() == 0 and on_black.max() > 0.8
    assert on_white == pytest.approx(1 - on_black)
    in_colour = as_picture(seven, hand_of(np.tile(inputs, 3), PictureShape(3, 8, 8)))
    assert in_colour == pytest.approx(np.tile(on_black, 3))


def test_a_dot_on_blank_or_noisy_pictures_is_still_a_picture():
    for inputs in (np.zeros((3, 35)), np.random.default_rng(1).uniform(size=(9, 35))):
        found = as_picture([np.array([[0.5, 0.5]])], hand_of(inputs, PictureShape(1, 7, 5)))
        assert found.shape == (35,) and 0 <= found.min() < found.max() <= 1
