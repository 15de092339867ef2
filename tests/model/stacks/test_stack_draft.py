import numpy as np

import simulator
from simulator.model.stacks.building import with_weights_kept
from simulator.model.stacks.draft import NEW_LAYERS
from simulator.model.stacks.notation import parse_draft, stack_text


def test_a_draft_names_the_layer_that_does_not_fit():
    fits = parse_draft("8x8-conv4x3-pool2-conv4x5-10").fits()
    assert [(str(x.shape), x.weight_count) for x in fits[:2]] == [("6x6x4", 40), ("3x3x4", 0)]
    assert [bool(x.problem) for x in fits] == [False, False, True, False] and not fits[3].shape
    assert "softmax" in parse_draft("4-5:softmax-3").fits()[0].problem


def test_every_new_layer_goes_where_it_fits_and_leaves_no_trace():
    draft = parse_draft("8x8-conv4x3-20:tanh-10")
    for layer in NEW_LAYERS:
        grown = draft.with_added(layer)
        assert parse_draft(stack_text(grown.stack())) == grown
        assert grown.without(draft.place_for(layer)) == draft
    assert stack_text(draft.with_added(NEW_LAYERS[-1])) == "8x8-conv4x3-20-norm:tanh-10"


def test_only_layers_that_have_not_changed_keep_their_weights():
    old, new = simulator.new("8x8-conv4x3-20-10"), simulator.new("8x8-conv4x3:tanh-pool2-20-10", 2)
    kept = with_weights_kept(new, old).parameters
    first, _, middle, last = new.stack.levels
    assert np.array_equal(kept[: first.stop], old.parameters[: first.stop])
    assert np.array_equal(kept[first.stop : middle.stop], new.parameters[first.stop : middle.stop])
    assert np.array_equal(kept[last.start :], old.parameters[-210:])


def test_functions_that_are_asked_for_replace_a_stacks_own():
    network = simulator.new("8x8-conv4x3-norm-pool2-10", hidden="tanh", output="logistic")
    assert stack_text(network.stack) == "8x8-conv4x3-norm:tanh-pool2-10:logistic"
    assert network.units[-1].activation_function == "Act_Logistic"
