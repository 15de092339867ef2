"""Commands that give the network other points or another shape. Each is one step to undo.

The sizes of layers can be changed in any work, and the points wherever they were generated.
"""

from dataclasses import replace
from typing import Any

from simulator.analysis.data import plane_points
from simulator.analysis.data.generators import GENERATORS, DataRecipe, generated
from simulator.analysis.experiments.reshaping import with_hidden_layers
from simulator.analysis.views.plane.tiles import hidden_layers
from simulator.i18n import tr
from simulator.kernel.graph.updates import update_of
from simulator.kernel.training.options.declared import OPTIONS, chosen_options
from simulator.kernel.training.rules import RULES
from simulator.kernel.training.start import TrainingConfig
from simulator.model.derived import DERIVATIONS, derived_places
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.history import History
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.view import View
from simulator.workspace.playground import networks
from simulator.workspace.playground.networks import OFFERS
from simulator.workspace.playground.setup import Origin, Playground, Support
from simulator.workspace.state import OpenSet, SetRole, Source, State, no_network

_FIRST_RECIPE = DataRecipe(noise=0.05, test_share=0.3)
_FIRST_SEED = 5  # With it, every unit of the first network finds something to do.
Sets = tuple[OpenSet, ...]


def _opened(points: PatternSet, recipe: DataRecipe) -> Sets:
    """Points that can be made again leave nothing to save."""
    parts = plane_points.split(points, recipe.test_share, recipe.seed)
    titles = {SetRole.TRAINING: "points.pat", SetRole.TEST: "points_test.pat"}
    return tuple(
        OpenSet(part, Source(title, saved=part, is_example=True), role)
        for (role, title), part in zip(titles.items(), parts, strict=True)
        if part is not None
    )


def _with_columns(sets: Sets, derived: list[str], separate: bool) -> Sets:
    made = []
    for each in sets:
        patterns = plane_points.with_two_classes(each.patterns, separate)
        patterns = plane_points.with_derived(patterns, derived)
        is_kept = each.source.is_example and not each.unsaved
        source = replace(each.source, saved=patterns) if is_kept else each.source
        made.append(OpenSet(patterns, source, each.role))
    return tuple(made)


def _built(state: State, playground: Playground, hidden: tuple[int, ...], rule: str) -> State:
    """With a new network for its points. The rule's own settings stay if the rule does."""
    playground = networks.possible(playground, state.sets[0].patterns)
    derived = [key for key in playground.inputs if key in DERIVATIONS]
    sets = _with_columns(state.sets, derived, OFFERS[playground.kind].separates_two_classes)
    patterns, config = sets[0].patterns, state.training
    network = networks.network_for(playground, hidden, patterns, rule)
    if network.learning_function != state.network.learning_function:
        config = networks.training_for(network, patterns, config.seed)
    chosen = chosen_options(state.training.settings, {each.name: each.default for each in OPTIONS})
    network, config = networks.with_loss(network, config, patterns, chosen)
    network = config.with_new_weights(network, patterns)
    return replace(
        state, network=network, start=network, sets=sets, training=config, playground=playground
    )


def new_playground() -> State:
    recipe, playground, nothing = _FIRST_RECIPE, Playground(), no_network()
    source = Source(f"{tr('playground')}.net", is_example=True)
    sets, config = _opened(generated(recipe), recipe), TrainingConfig(seed=_FIRST_SEED)
    state = State(nothing, nothing, source, sets, config, recipe=recipe)
    state = _built(state, playground, networks.usual_hidden(playground, recipe), "")
    source.saved = state.network
    return state


class Designer:
    def __init__(self, documents: Documents, runs: Runs, view: View, history: History) -> None:
        self._documents, self._runs, self._view, self._history = documents, runs, view, history

    @property
    def playground(self) -> Playground:
        return self._documents.state.playground or Playground()

    @property
    def recipe(self) -> DataRecipe:
        return self._documents.state.recipe or _FIRST_RECIPE

    @property
    def hidden(self) -> tuple[int, ...]:
        answers = self._view.answers
        layers = hidden_layers(answers.network, answers.layout) if answers.layout else []
        return tuple(map(len, layers))

    # The network.

    @property
    def most_units(self) -> int:
        """In a hidden layer; 0 if their number is not the user's to choose."""
        state, rule, layout = self._documents.state, self._documents.rule, self._view.answers.layout
        if not (rule and layout and layout.update.has_free_layers and state.training_patterns):
            return 0
        if rule.start or len(self.hidden) > networks.MOST_LAYERS:  # It grows its own.
            return 0
        return (
            OFFERS[state.playground.kind].most_units
            if state.playground
            else networks.MOST_UNITS_IN_A_LAYER
        )

    def can_resize(self, layer: int, step: int) -> bool:
        hidden, network = self.hidden, self._documents.network
        competes = (layout := self._view.answers.layout) and layout.update.has_one_winner
        least = max(2, len(network.outputs)) if competes else 1  # A prototype for each class.
        if layer >= len(hidden) or not self.most_units:
            return False
        return hidden[layer] < self.most_units if step > 0 else hidden[layer] > least

    def resize(self, layer: int, step: int) -> None:
        if self.can_resize(layer, step):
            self.set_hidden(tuple(n + step * (at == layer) for at, n in enumerate(self.hidden)))

    def set_layer_count(self, count: int) -> None:
        """A new layer is like the last one."""
        hidden = self.hidden
        self.set_hidden((hidden + (hidden[-1:] or (4,)) * count)[:count])

    def set_hidden(self, hidden: tuple[int, ...]) -> None:
        state = self._documents.state
        if state.playground:
            self._rebuild(tr("Change layers"), state.playground, hidden)
            return
        network = with_hidden_layers(state.network, hidden)
        network = replace(network, learning_function=state.network.learning_function, coding=None)
        network = state.training.with_new_weights(network, state.training_patterns)
        edited = state.edited or not state.recipe
        self._change(
            tr("Change layers"), replace(state, network=network, start=network, edited=edited)
        )

    def choose_kind(self, kind: str) -> None:
        state = replace(self._documents.state, sets=self._sets(), network=no_network())
        playground = networks.possible(replace(self.playground, kind=kind), state.sets[0].patterns)
        hidden = networks.usual_hidden(playground, self.recipe)
        # One family's errors can be a thousand times another's, and would flatten its curve.
        self._change(tr("Change network"), _built(state, playground, hidden, ""), forget=True)

    def choose_activation(self, function: str) -> None:
        self._rebuild(tr("Change network"), replace(self.playground, activation=function))

    def choose_rule(self, name: str) -> None:
        self._rebuild(tr("Change rule"), self.playground, rule=name)

    def choose_loss(self, place: float) -> None:
        state = self._documents.state
        config = replace(state.training, settings={**state.training.settings, "loss": place})
        state, rule = (
            replace(state, sets=self._sets(), training=config),
            state.network.learning_function,
        )
        self._change(tr("Change loss"), _built(state, self.playground, self._own_hidden, rule))

    def toggle_input(self, key: str) -> None:
        inputs = tuple({*self.playground.inputs} ^ {key})
        if inputs and (key in DERIVATIONS or OFFERS[self.playground.kind].drops_axes):
            self._rebuild(tr("Change inputs"), replace(self.playground, inputs=inputs))

    def choose_support(self, support: Support) -> None:
        self._show(tr("Change picture"), replace(self.playground, support=support))

    def choose_pen(self, chosen: int) -> None:
        self._show(tr("Change class"), replace(self.playground, pen=chosen))

    def _show(self, label: str, playground: Playground) -> None:
        with self._history.changing(label):
            self._documents.state = replace(self._documents.state, playground=playground)

    # The points.

    def choose_generator(self, name: str) -> None:
        """Choosing the same one again draws other points."""
        old, is_generated = self.recipe, self.playground.origin == "generator"
        recipe = replace(
            old,
            generator=name,
            classes=min(old.classes, GENERATORS[name].most_classes),
            test_share=old.test_share if is_generated else _FIRST_RECIPE.test_share,
            seed=(old.seed + (is_generated and name == old.generator)) % 2**31,
        )
        self._start_on(generated(recipe), recipe, "generator")

    def choose_classes(self, count: int) -> None:
        if self.playground.origin == "drawn":
            drawn = self._sets()
            points = plane_points.with_classes(
                plane_points.pooled([each.patterns for each in drawn]), count
            )
            recipe, is_own = replace(self.recipe, classes=count), any(s.unsaved for s in drawn)
            self._start_on(points, recipe, "drawn", is_own)
        else:
            recipe = replace(self.recipe, classes=count)
            self._start_on(generated(recipe), recipe, "generator")

    def draw_by_hand(self, classes: int) -> None:
        recipe = replace(self.recipe, generator="clouds", classes=classes, test_share=0.0)
        self._start_on(plane_points.first_points(classes), recipe, "drawn")

    def take_table(self, points: PatternSet) -> None:
        self._start_on(points, replace(self.recipe, test_share=_FIRST_RECIPE.test_share), "table")

    def vary(self, **changes: Any) -> None:
        """The noise, size or test share. The network keeps its weights, and goes on learning."""
        state, recipe = self._documents.state, replace(self.recipe, **changes)
        old = self._sets()
        is_own_work = changes.keys() == {"test_share"} and any(each.unsaved for each in old)
        if is_own_work or self.playground.origin != "generator":
            points = plane_points.pooled([each.patterns for each in old])
        else:
            points = generated(recipe)
        like = old[0].patterns
        sets = _with_columns(_opened(points, recipe), _derived_in(like), like.output_count > 1)
        if is_own_work:
            sets[0].source.saved = None
        with self._history.changing(tr("Change points"), gesture=("points", *changes)):
            self._documents.state = replace(state, sets=sets, recipe=recipe)
            self._runs.end_current(keep_going=True)
            self._runs.earlier, self._view.set_index = (), 0

    def _start_on(
        self, points: PatternSet, recipe: DataRecipe, origin: Origin, is_own_work: bool = False
    ) -> None:
        """Layers that are still the usual ones follow the points."""
        before, hidden = self.playground, self._own_hidden
        playground = networks.possible(replace(before, origin=origin, pen=0), points)
        if playground.kind != before.kind or hidden == networks.usual_hidden(before, self.recipe):
            hidden = networks.usual_hidden(playground, recipe)
        state = replace(self._documents.state, sets=_opened(points, recipe), recipe=recipe)
        if is_own_work:
            state.sets[0].source.saved = None
        rule = state.network.learning_function if playground.kind == before.kind else ""
        self._change(tr("Change points"), _built(state, playground, hidden, rule), forget=True)

    @property
    def _own_hidden(self) -> tuple[int, ...]:
        """Without the units that a rule has grown, or that editing has left in another shape."""
        hidden = self.hidden
        is_own = self.most_units and (self.playground.kind == "mlp" or len(hidden) == 1)
        return hidden if is_own else networks.usual_hidden(self.playground, self.recipe)

    def _sets(self) -> Sets:
        """The training and test points, or new ones if the user has closed or replaced those."""
        state = self._documents.state
        training, test = (state.with_role(role) for role in (SetRole.TRAINING, SetRole.TEST))
        if not (
            training and training.patterns and plane_points.are_plane_points(training.patterns)
        ):
            return _opened(generated(self.recipe), self.recipe)
        is_alike = test and test.patterns.coding == training.patterns.coding
        return (training, test) if test and is_alike else (training,)

    def _rebuild(
        self,
        label: str,
        playground: Playground,
        hidden: tuple[int, ...] | None = None,
        rule: str = "",
    ) -> None:
        state = replace(self._documents.state, sets=self._sets())
        hidden = self._own_hidden if hidden is None else hidden
        self._change(
            label, _built(state, playground, hidden, rule or state.network.learning_function)
        )

    def _change(self, label: str, state: State, forget: bool = False) -> None:
        """Training that is under way starts again. The run before stays, to compare with."""
        runs, before = self._runs, self._documents.network
        with self._history.changing(label):
            self._documents.state, self._view.set_index = state, state.training_index
            runs.end_current()
            if forget or _error_of(before) != _error_of(state.network):
                runs.earlier = ()
            elif state.playground:
                runs.earlier = runs.earlier[-1:]


def _error_of(network: Network) -> object:
    rule = RULES.get(network.learning_function)
    return update_of(network).error, rule and rule.reports


def _derived_in(patterns: PatternSet) -> list[str]:
    coding = patterns.coding
    return [coding.unit_columns[at].derivation for at in derived_places(coding)] if coding else []
