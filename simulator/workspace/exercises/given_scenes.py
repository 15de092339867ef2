"""What students get of a key's scenes, since finding the network may itself be the task."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from simulator.analysis.experiments.reshaping import with_hidden_layers
from simulator.errors import UserError
from simulator.workspace.exercises.attempt import sets_in
from simulator.workspace.lessons.file import Step
from simulator.workspace.lessons.tables import Gives
from simulator.workspace.state import State


def given_scenes(steps: Sequence[Step]) -> dict[int, State]:
    """By the steps that begin them."""
    given: dict[int, State] = {}
    for at, step in enumerate(steps):
        before = given[max(given)] if given else None
        if step.scene and (scene := given_of(step.scene, step.gives, before)):
            given[at] = scene
    return given


def given_of(scene: State, gives: Gives, before: State | None) -> State | None:
    """None if students go on with the work that they have."""
    if gives == "all":
        return scene
    if gives == "network":
        return _with_usual_settings(scene)
    if before and sets_in(before) == sets_in(scene):
        return None
    return _with_usual_settings(_smallest(scene))


def _smallest(scene: State) -> State:
    """With one hidden unit, or as it is if its layers cannot be varied."""
    with suppress(UserError):
        network = with_hidden_layers(scene.network, (1,)[: scene.network.hidden_count])
        network = replace(network, learning_function=scene.network.learning_function)
        network = replace(scene, network=network).drawn_with(scene.training.seed)
        return replace(scene, network=network, start=network)
    return scene


def _with_usual_settings(scene: State) -> State:
    return replace(
        scene, training=replace(scene.usual_training, seed=scene.training.seed), rivals=()
    )
