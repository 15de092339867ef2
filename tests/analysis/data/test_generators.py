from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.analysis.data.generators import GENERATORS, DataRecipe, generated
from simulator.analysis.data.plane_points import generated_sets, table_points, with_derived
from simulator.analysis.metrics.classes import class_names, class_threshold
from simulator.analysis.views.plane.regions import dividing_lines, input_plane
from simulator.errors import UserError
from simulator.formats.tables.opening import open_table
from simulator.kernel.graph.layout import Layout
from simulator.model.derived import DERIVATIONS


def own_units(patterns, inputs):
    scales, offsets = (each[: patterns.input_count] for each in patterns.coding.unit_scales())
    return inputs * scales + offsets


@pytest.mark.parametrize("name", GENERATORS)
def test_points_stay_in_the_picture_and_follow_the_seed(name):
    recipe = DataRecipe(name, 500, noise=1, classes=GENERATORS[name].most_classes)
    points = generated(recipe)
    assert len(points) == 500 and abs(points.inputs).max() <= 6
    assert input_plane(points, (0, 1))[1:3] == ((-6, 6), (-6, 6))
    assert (class_threshold(points) is None) == (name in ("ramp", "bumps"))
    assert np.array_equal(generated(recipe).inputs, points.inputs)
    assert np.array_equal(generated(replace(recipe, size=50)).inputs, points.inputs[:50])
    assert not np.array_equal(generated(replace(recipe, seed=2)).inputs, points.inputs)


def test_the_shapes_are_what_their_names_say():
    circle, xor, ramp = (generated(DataRecipe(name)) for name in ("circle", "xor", "ramp"))
    assert class_names(circle, None) == ["outside", "inside"]
    assert np.array_equal(np.hypot(*circle.inputs.T) < 3, circle.targets[:, 0] == 1)
    assert np.array_equal(xor.inputs.prod(axis=1) > 0, xor.targets[:, 0] == 1)
    assert ramp.targets[:, 0] == pytest.approx(ramp.inputs.sum(axis=1) / 12, abs=1e-4)


def test_each_class_gives_its_share_to_the_test():
    training, test = generated_sets(DataRecipe("clouds", 90, classes=3, test_share=0.2))
    assert training.targets.sum(axis=0).tolist() == [24] * 3
    assert test.targets.sum(axis=0).tolist() == [6] * 3
    assert not {*map(tuple, training.inputs)} & {*map(tuple, test.inputs)}


@pytest.mark.parametrize(
    "wrong",
    [{"generator": "square"}, {"size": 1}, {"noise": 2}, {"noise": np.nan}, {"test_share": 1}],
)
def test_an_impossible_recipe_is_refused(wrong):
    with pytest.raises(UserError):
        generated(DataRecipe(**wrong))


def test_the_plane_fills_in_derived_inputs_also_after_saving(tmp_path):
    simulator.save(simulator.generate("xor", derived=list(DERIVATIONS))[0], tmp_path / "xor.pat")
    points = simulator.load(tmp_path / "xor.pat")
    plane = input_plane(points, (0, 1))
    assert plane.is_whole and points.column_names[2:7] == ("x²", "y²", "x·y", "sin x", "sin y")
    for inputs in (points.inputs, plane.grid(5), np.array([plane.pattern_at(2, -3)])):
        x, y, *derived = own_units(points, inputs).T
        assert np.allclose(derived, [x * x, y * y, x * y, np.sin(x), np.sin(y)])


def test_a_unit_that_hears_a_derived_input_has_no_straight_line():
    points, network = simulator.generate("xor", derived="xy")[0], simulator.new("3-2-1")
    silenced = (network.links.sources == 2) & (network.links.targets == 3)
    network = replace(network, weights=np.where(silenced, 0, network.weights))
    assert list(dividing_lines(input_plane(points, (0, 1)), network, Layout(network))) == [3]


def test_a_table_keeps_its_own_units(tmp_path):
    (path := tmp_path / "t.csv").write_text(
        "mass,same,age,kind\n1500,1,2,a\n1700,1,4,b\n1600,1,9,a\n1900,1,7,b\n"
    )
    points = with_derived(table_points(open_table(path), 2, 0, 3), ["xy"])
    assert points.column_names[:3] == ("age", "mass", "age·mass")
    assert own_units(points, points.inputs)[0] == pytest.approx([2, 1500, 3000])
    assert abs(points.inputs).max() == pytest.approx(5)
    for columns in ((0, 0, 3), (0, 1, 3), (0, 3, 2)):
        with pytest.raises(UserError):
            table_points(open_table(path), *columns)
