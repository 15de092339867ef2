"""Changing the layers of the open stack, or one of its filters. Each is one step to undo."""

from dataclasses import replace

from simulator.analysis.views.stacks.feature_maps import stack_of
from simulator.analysis.views.stacks.hand_filters import convolution_at, hand_filter, with_filter
from simulator.errors import UserError
from simulator.i18n import tr
from simulator.kernel.graph.checks import size_problems
from simulator.model.network import Network
from simulator.model.stacks.building import matching_levels, restacked, with_weights_kept
from simulator.model.stacks.stack import Stack
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.editing import Editing


def network_with_layers(documents: Documents, stack: Stack, keep_weights: bool) -> Network:
    """What `change_layers` would open. It raises a UserError if that cannot be."""
    state = documents.state
    old, built = state.network, restacked(state.network, stack)
    for each in state.sets:
        if not any(size_problems(old, each.patterns)) and any(size_problems(built, each.patterns)):
            message = tr("The open patterns need {inputs} inputs and {outputs} outputs.")
            raise UserError(message.format(inputs=len(old.inputs), outputs=len(old.outputs)))
    if refusal := documents.locks.refusal(state, replace(state, network=built)):
        raise UserError(refusal)
    drawn = replace(state, network=built).drawn_with(state.training.seed)
    if keep_weights and matching_levels(stack_of(old), stack):
        return replace(with_weights_kept(drawn, old), coding=built.coding)
    return drawn


def change_layers(documents: Documents, editing: Editing, network: Network) -> None:
    """A new run begins. The settings that are still the usual ones follow the new layers."""
    before = documents.state
    state = replace(before, network=network, start=network, edited=True)
    editing.go_on_with(replace(state, training=before.training_following(state.usual_training)))


def set_filter(editing: Editing, layer: int, channel: int, name: str) -> None:
    def edit(network: Network) -> Network:
        weights = hand_filter(name, convolution_at(network, layer)[1].size)
        return with_filter(network, layer, channel, weights)

    editing.edit_network(tr("Set filter"), edit)
