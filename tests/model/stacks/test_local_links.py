"""Layers whose units each hear one window, with weights of their own."""

from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.analysis.views.stacks.feature_maps import feature_maps
from simulator.analysis.views.stacks.probe import Spot
from simulator.analysis.views.stacks.receptive_fields import receptive_field
from simulator.analysis.views.stacks.wiring import fan_of
from simulator.errors import UserError
from simulator.formats.snns.net.reader import parse_network
from simulator.formats.snns.net.writer import network_text
from simulator.kernel.families.stacks.inspection import output_gradients
from simulator.kernel.training.start import TrainingConfig
from simulator.model.patterns import PatternSet
from simulator.model.stacks.notation import parse_stack, stack_text

TEXT = "8x6x2-4x3x2:local3:tanh-3"


def test_the_text_is_kept_and_only_real_links_count():
    stack = parse_stack(TEXT)
    assert stack_text(stack) == TEXT
    links = (2 + 3 + 3 + 3) * (2 + 3 + 3) * 2 * 2
    assert stack.levels[0].weight_count == links + 24
    assert stack.link_count == links + 24 * 3


@pytest.mark.parametrize("layer", ["4x4:local2", "3x3:local3", "16x16:local3", "12:local3"])
def test_windows_that_do_not_fit_are_refused(layer):
    with pytest.raises(UserError, match=r"Layer 1.*local links need"):
        parse_stack(f"8x8-{layer}-2")


def test_its_windows_lie_where_a_padded_convolution_has_them():
    shared = simulator.new("8x8-conv1x3:stride2:pad1-2")
    local = simulator.new("8x8-4x4:local3-2")
    basis = [feature_maps(shared, pixel).layers[0].z.ravel() for pixel in np.eye(64)]
    weights = np.transpose(basis)
    assert np.array_equal(weights.ravel() == 0, local.stack.absent[: weights.size])


@pytest.mark.parametrize("rule", ["Adam", "Std_Backpropagation", "Rprop", "SCG"])
def test_absent_links_stay_absent_through_training_and_saving(rule):
    random = np.random.default_rng(1)
    patterns = PatternSet(random.random((12, 96)), np.eye(3)[np.arange(12) % 3])
    network = replace(simulator.new(TEXT), learning_function=rule)
    trainer = TrainingConfig().trainer(network, patterns)
    trainer.present(3 * len(patterns))
    trained = trainer.layout.with_vector(network, trainer.state.vector)
    assert not np.array_equal(trained.parameters, network.parameters)
    assert not trained.parameters[network.stack.absent].any()
    again = parse_network("".join(network_text(trained)))[0]
    assert again.stack == network.stack
    assert np.array_equal(again.parameters, trained.parameters)


def test_the_receptive_field_is_what_really_moves_the_unit():
    network = simulator.new("8x8-4x4:local3:tanh-2x2:local3:tanh")
    for unit in range(4):
        spot = Spot(2, 0, *divmod(unit, 2))
        slopes = output_gradients(network, np.ones(64), unit).inputs[0, 0]
        rows, columns, _ = receptive_field(network.stack, spot)[0]
        assert set(zip(*slopes.nonzero(), strict=True)) == {(y, x) for y in rows for x in columns}
        assert fan_of(network, spot).weights.all()
