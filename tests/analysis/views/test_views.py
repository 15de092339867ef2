from dataclasses import replace

import numpy as np
import pytest

from simulator.analysis.metrics.scores import Evaluation, evaluate
from simulator.analysis.views.damage import Damage, decline
from simulator.analysis.views.fitted_curve import can_fit, fit
from simulator.analysis.views.hidden_space import hidden_space
from simulator.analysis.views.plane.regions import (
    dividing_lines,
    input_plane,
    signals_over,
    varying_inputs,
)
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.propagation import forward
from simulator.kernel.training.rules import RULES
from simulator.kernel.training.trainer import Trainer
from simulator.model.coding import Coding, ColumnCoding
from simulator.model.patterns import PatternSet
from simulator.workspace.document_files import example_state
from simulator.workspace.examples import example_named
from tests.builders import XOR, layered, random_patterns, wired, with_unit


def test_a_units_line_is_where_it_switches_with_the_other_inputs_at_their_means():
    network, patterns = layered("3-2-2"), random_patterns(1)
    layout, plane = Layout(network), input_plane(patterns, (2, 0))
    lines = dividing_lines(plane, network, layout)
    assert set(lines) == {3, 4}
    for unit, ends in lines.items():
        inputs = np.column_stack([ends[:, 1], [patterns.inputs[:, 1].mean()] * 2, ends[:, 0]])
        assert forward(layout, layout.vector(network), inputs).activation[:, unit] == pytest.approx(
            0.5
        )


def test_regions_have_x_across_and_y_up():
    network = with_unit(
        wired("iio", {(0, 2): 1, (1, 2): 10}), 2, activation_function="Act_Identity"
    )
    layout = Layout(network)
    image = signals_over(
        input_plane(XOR, (0, 1)), layout, layout.vector(network), layout.outputs
    ).output
    assert image[1, 0, 0] - image[0, 0, 0] == pytest.approx(10 * (image[0, 1, 0] - image[0, 0, 0]))


def test_a_constant_input_is_not_an_axis():
    assert varying_inputs(replace(XOR, inputs=np.column_stack([np.ones(4), XOR.inputs]))) == (1, 2)


def test_a_forecast_feeds_on_its_own_predictions_in_the_users_units():
    series = np.array([1.0, 1, 2, 3, 5, 8, 13])
    coding = Coding((ColumnCoding("n", True, offset=100, scale=10),), window=2)
    patterns = PatternSet(
        np.column_stack([series[:-2], series[1:-1]]), series[2:, None], coding=coding
    )
    adder = with_unit(wired("iio", {(0, 2): 1, (1, 2): 1}), 2, activation_function="Act_Identity")
    found = fit(Layout(adder), Layout(adder).vector(adder), patterns, steps_ahead=3)
    assert found.forecast.tolist() == [[5, 230], [6, 310], [7, 440], [8, 650]]
    assert found.fitted.tolist() == found.data.tolist()
    assert can_fit(replace(patterns, coding=None)) and not can_fit(XOR)


def test_one_input_gives_the_fitted_curve():
    network, x = wired("io", {(0, 1): 2}), np.array([[0.0], [3], [1], [2]])
    found = fit(Layout(network), Layout(network).vector(network), PatternSet(x, x / 9), 5)
    assert found.fitted[:, 1] == pytest.approx(1 / (1 + np.exp(-2 * found.fitted[:, 0])))
    assert not len(found.forecast)


@pytest.mark.parametrize("count", [4, 30])
def test_the_hidden_space_is_the_principal_components(count):
    network, patterns = layered("3-6-2"), random_patterns(1, count)
    layout = Layout(network)
    space = hidden_space(layout, layout.vector(network), patterns, network.hidden, None)
    hidden = evaluate(network, patterns).hidden
    left, sizes, _ = np.linalg.svd(hidden - hidden.mean(axis=0), full_matrices=False)
    np.testing.assert_allclose(abs(space.points), abs(left[:, :2] * sizes[:2]), atol=1e-9)
    assert space.share_shown == pytest.approx((sizes[:2] ** 2).sum() / (sizes**2).sum())


def test_more_damage_includes_less_and_the_error_grows():
    state = example_state(example_named("letters"))
    trainer = Trainer(state.network, state.training_patterns, RULES["Rprop"])
    trainer.train(100)
    some, more = (
        Damage(link_share=share).applied_to(trainer.network).weights == 0 for share in (0.1, 0.3)
    )
    assert (some.sum(), more.sum()) == (61, 183) and more[some].all()
    for amount in ("link_share", "unit_share", "noise"):
        errors = decline(trainer.network, trainer.layout, trainer.patterns, amount).sse.mean(axis=1)
        assert errors[0] == pytest.approx(evaluate(trainer.network, trainer.patterns).sse)
        assert errors[0] < errors[2] < errors[5]


def test_a_switched_off_output_gives_nothing():
    network = layered("2-3-1")
    silenced = Damage(units=(int(network.outputs[0]),)).applied_to(network)
    assert evaluate(silenced, XOR).sse == (XOR.targets**2).sum()


def test_the_summary_counts_by_winner_takes_all():
    targets = np.eye(2)[[0, 1, 1]]
    found = Evaluation(PatternSet(targets, targets), targets[:, :0], targets + 0.6, 0.5)
    assert found.summary()[1:] == ["3/3 correct"] and not found.correct.any()
