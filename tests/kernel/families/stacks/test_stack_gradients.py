from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.kernel.backprop import backpropagate, forward_pass
from simulator.kernel.families.stacks import inspection
from simulator.kernel.families.stacks.passes import Batch, Stacked
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.propagation import forward
from simulator.kernel.losses import ABSOLUTE_ERROR, SQUARED_ERROR

STACKS = [
    "6x6-conv2x3-pool2-3",
    "7x5x3-conv2x3:stride2:pad1:tanh-conv3x2:leaky-3",
    "7x7-conv2x2:logistic-pool3:stride2:pad1-2:logistic",
    "5x7x2-conv2x1:stride3-meanpool2:stride1:pad1-2:linear",
    "5x5-pool2-meanpool2-2x2",
    "6x5x2-conv2x3-norm-pool2-drop0.3-4:tanh-norm-3",
    "3-4-norm:tanh-drop0.5-2x3:tanh-conv2x2-1",
]


def case(text):
    network, random = simulator.new(text, kind="cnn"), np.random.default_rng(1)
    shaken = network.parameters + random.uniform(-0.3, 0.3, len(network.parameters))
    targets = random.dirichlet(np.ones(len(network.outputs)), 5)
    return (
        replace(network, parameters=shaken),
        random.normal(size=(5, len(network.inputs))),
        targets,
    )


def slopes(function, at):
    steps = np.eye(at.size).reshape(-1, *at.shape) * 1e-6
    return np.reshape([function(at + h) - function(at - h) for h in steps], at.shape) / 2e-6


@pytest.mark.parametrize("text", STACKS)
@pytest.mark.parametrize("batch", [None, Batch(1, 0, 5), Batch(1, 0, 5, dropout=0.3)])
def test_the_gradient_agrees_with_finite_differences(text, batch):
    network, inputs, targets = case(text)
    layout = Layout(network)
    model = layout.model()._replace(layers=[Stacked(network.stack, batch)])
    for loss in (inspection.usual_loss(network.stack), SQUARED_ERROR, ABSOLUTE_ERROR):

        def total(vector, loss=loss):
            outputs = forward_pass(model, vector, inputs).output[:, model.outputs]
            return loss.value(targets, outputs).sum()

        signals = forward_pass(model, network.parameters, inputs)
        found = backpropagate(model, network.parameters, signals, targets, loss).gradient
        expected = slopes(total, network.parameters) * layout.trainable
        np.testing.assert_allclose(found, expected, atol=1e-6)


@pytest.mark.parametrize("text", STACKS)
def test_the_gradients_of_the_pixels_agree_with_finite_differences(text):
    network, inputs, targets = case(text)
    for gradients in (
        lambda row: inspection.loss_gradients(network, row, targets[0]),
        lambda row: inspection.output_gradients(network, row, 0),
        lambda row: inspection.output_gradients(network, row, 0, of_z=True),
    ):
        expected = slopes(lambda row, of=gradients: of(row).values[0], inputs[0])
        found = gradients(inputs[0]).inputs
        assert found.shape == (1, *network.stack.input)
        np.testing.assert_allclose(found.ravel(), expected, atol=1e-6)


def test_the_maps_are_the_sums_that_a_textbook_writes_out():
    network, inputs, _ = case("7x5x3-conv2x3:stride2:pad1-pool2-3")
    convolution, pooling, last = inspection.layer_signals(network, inputs)
    padded = np.pad(inputs.reshape(5, 3, 5, 7), [(0, 0), (0, 0), (1, 1), (1, 1)])
    weights, biases = convolution.parameters.values()
    assert convolution.maps.shape == (5, 2, 3, 4)
    for pattern, at, y, x in np.ndindex(convolution.z.shape):
        window = padded[pattern, :, 2 * y : 2 * y + 3, 2 * x : 2 * x + 3]
        expected = (window * weights[at]).sum() + biases[at]
        assert convolution.z[pattern, at, y, x] == pytest.approx(expected)
    assert pooling.maps[3, 1, 0, 1] == convolution.maps[3, 1, :2, 2:].max()
    np.testing.assert_allclose(last.maps[:, :, 0, 0], simulator.predict(network, inputs))


def test_of_equal_pixels_only_one_gets_the_error_of_max_pooling():
    network = simulator.new("2x2-pool2-2")
    found = inspection.output_gradients(network, np.ones(4), 0).inputs.ravel()
    assert found[0] and not found[1:].any()


def test_the_gradient_is_also_found_from_answers_whose_maps_were_not_kept():
    network, inputs, targets = case(STACKS[5])
    inputs, targets = np.tile(inputs, (60, 1)), np.tile(targets, (60, 1))
    layout, vector = Layout(network), network.parameters
    signals = forward(layout, vector, inputs)
    found = backpropagate(layout.model(), vector, signals, targets, SQUARED_ERROR).gradient
    expected = inspection.loss_gradients(network, inputs, targets, SQUARED_ERROR).parameters
    for level, parts in zip(network.stack.levels, expected, strict=True):
        for name, values in parts.items():
            np.testing.assert_allclose(level.split(found)[name], values, atol=1e-9)
