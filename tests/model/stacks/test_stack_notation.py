from functools import partial

import pytest

import simulator
from simulator.errors import UserError
from simulator.model.editing import network_editing as edits
from simulator.model.network import Role
from simulator.model.stacks.building import with_dense_layers, with_hidden_function
from simulator.model.stacks.notation import parse_stack, stack_table, stack_text


def test_each_layer_has_its_shape_and_its_weights():
    _, rows = stack_table(parse_stack("28x28-conv8x5-pool2-conv16x5-norm-pool2-10"))
    assert [row[2:] for row in rows] == [
        ["", "28x28", "0"],
        ["relu", "24x24x8", "208"],
        ["", "12x12x8", "0"],
        ["linear", "8x8x16", "3216"],
        ["relu", "8x8x16", "32"],
        ["", "4x4x16", "0"],
        ["softmax", "10", "2570"],
    ]


@pytest.mark.parametrize(
    ("written", "standard"),
    [
        ("8 × 8 – Conv4x3x3:same – MaxPool2x2 – dense10", "8x8-conv4x3:pad1-pool2-10"),
        ("9x7x3-conv4x3:s2:p=1:sigmoid-2", "9x7x3-conv4x3:stride2:pad1:logistic-2"),
        ("9x7-avgpool2:s1-2", "9x7-meanpool2:stride1-2"),
        ("4,8,bn,drop0,25,8:relu,dropout50%,1:logistic", "4-8-norm-drop0.25-8-drop0.5-1"),
        ("4-8:relu-norm-8-norm:tanh-8:linear-drop0.00001-3:linear",) * 2,
        ("8x8-2:linear-8x8",) * 2,
    ],
)  # fmt: skip
def test_the_standard_text_means_the_same(written, standard):
    assert stack_text(parse_stack(written)) == standard
    assert parse_stack(standard) == parse_stack(written)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("8x8-conv4x5-pool2-conv4x3-2", r"Layer 3 \(convolution\).*3x3.*2x2"),
        ("64-conv4x3-2", "needs a picture"),
        ("8x8-conv4x3", "last layer"),
        ("8x8", "last layer"),
        ("conv4x3-2", "Begin with the input"),
        ("8x8-conv4-2", '"conv4" is not a layer'),
        ("8x8-conv4x3:stride0-2", "stride is at least 1"),
        ("8x8-pool2:pad2-2", "padding is less"),
        ("8x8-5:stride2-2", "no option"),
        ("4-drop1-2", "less than 1"),
        ("4-5:softmax-2", "only the outputs"),
        ("4-1:softmax", "always 1"),
        ("400x400-pool2-2", "inputs and outputs"),
        ("100x100-2000-2", "weights"),
        ("300x300-conv99x3-pool99-2", "values for each pattern"),
        ("4" + "-4" * 101, "101 layers"),
    ],
)
def test_what_does_not_fit_is_named(text, cause):
    with pytest.raises(UserError, match=cause):
        parse_stack(text)


def test_an_experiment_varies_the_dense_layers_and_the_function():
    stack = parse_stack("8x8-conv4x3-pool2-drop0.1-9-norm-3")
    assert (
        stack_text(with_dense_layers(stack, (5, 6))) == "8x8-conv4x3-pool2-drop0.1-5-norm-6-norm-3"
    )
    assert stack_text(with_dense_layers(stack, ())) == "8x8-conv4x3-pool2-drop0.1-3"
    changed = with_hidden_function(stack, "Act_TanH")
    assert stack_text(changed) == "8x8-conv4x3:tanh-pool2-drop0.1-9-norm:tanh-3"


@pytest.mark.parametrize(
    "edit",
    [
        partial(edits.add_unit, role=Role.HIDDEN, cell=(9, 9)),
        partial(edits.remove, units=[0]),
        partial(edits.connect, sources=[0], targets=[16], seed=1),
        partial(edits.duplicate, units=[0], seed=1),
        partial(edits.insert_layer, after=0, size=2, function="Act_TanH", seed=1),
        partial(edits.move, units=[0], right=1, down=0),
        partial(edits.change_units, units=[16], activation_function="Act_TanH"),
        partial(edits.set_values, array="biases", chosen=[16], value=1),
        partial(edits.paste, simulator.new("2-1")),
        edits.tidy,
    ],
)
def test_editing_by_hand_is_refused(edit):
    with pytest.raises(UserError, match="stack of layers"):
        edit(simulator.new("4x4-conv2x3-2"))
