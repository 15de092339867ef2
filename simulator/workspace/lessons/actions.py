"""What "Do it" can do: lines such as "train 100", each a command that the student also has."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from simulator.analysis.experiments.plan import ExperimentPlan
from simulator.analysis.experiments.running import run_experiment
from simulator.analysis.experiments.variations import Variation
from simulator.analysis.views.damage import Damage
from simulator.analysis.views.weight_tables import BIAS, Weight
from simulator.errors import UserError, quoted
from simulator.formats.text import whole_number
from simulator.formats.validation import inside, one_of, within
from simulator.i18n import tr
from simulator.kernel.training.rules import rule_named
from simulator.model import pattern_editing as edits
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.model.network_editing import set_values
from simulator.model.patterns import levels
from simulator.workspace.interactive.teaching import teach
from simulator.workspace.interactive.viewing import Selection
from simulator.workspace.interactive.walkthrough import next_phase
from simulator.workspace.lessons import words
from simulator.workspace.lessons.words import Reader, Scope
from simulator.workspace.runs.experiments import plan_for
from simulator.workspace.session import Session

MOST_ACTIONS = 200  # Of one step.


def with_weight(network: Network, weight: Weight, value: float) -> Network:
    link = weight.link(network)
    if link is None:
        return set_values(network, "biases", [weight.target], value)
    return set_values(network, "weights", [link], value)


def _train(session: Session, epochs: int) -> None:
    """This only starts it. Whoever runs the actions waits for the end."""
    session.set_epochs(epochs)
    session.goal = session.epoch + epochs
    session.start()


def _set_weight(session: Session, weight: Weight, value: float) -> None:
    """Unlike the editor's, this change is not the student's work, so there is nothing to save."""
    state = session.state
    network, start = with_weight(state.network, weight, value), state.start
    start = with_weight(start, weight, value) if start.has_links_of(network) else start
    with session.changing(tr("Change bias") if weight.source == BIAS else tr("Change weight")):
        session.state = replace(state, network=network, start=start)


def _set_cells(session: Session, label: str, row: int, column: int, values: Floats) -> None:
    sets = list(session.state.sets)
    old = sets[session.shown]
    patterns = edits.set_cells(old.patterns, row, column, values[None])
    untouched = old.source.is_example and not old.unsaved
    source = replace(old.source, saved=patterns) if untouched else old.source
    sets[session.shown] = replace(old, patterns=patterns, source=source)
    session.change_sets(label, tuple(sets), session.shown)
    session.show(row)


def _set_target(session: Session, row: int, output: int, value: float) -> None:
    column = session.state.sets[session.shown].patterns.input_count + output
    _set_cells(session, tr("Edit cell"), row, column, np.array([value]))


def _add_noise(session: Session, row: int, share: float) -> None:
    inputs = session.state.sets[session.shown].patterns.inputs
    noisy = edits.with_noise(inputs[row], share, levels(inputs), session.state.training.seed)
    _set_cells(session, tr("Add noise"), row, 0, noisy)


def _rewind(session: Session, epoch: int) -> None:
    session.rewind(epoch * len(session.state.training_patterns or ()))


def _select(session: Session, weight: Weight) -> None:
    link = weight.link(session.network)
    session.select(Selection((weight.target,)) if link is None else Selection(links=(link,)))


def _damage(session: Session, kind: str, amount: Any) -> None:
    session.show_damage(replace(session.damage, **{kind: amount}))


def _switch_off(session: Session, weight: Weight) -> None:
    link, damage = weight.link(session.network), session.damage
    if link is None:
        _damage(session, "units", (*damage.units, weight.target))
    else:
        _damage(session, "links", (*damage.links, link))


def _stop(session: Session, rule: str, limit: Any) -> None:
    limit = limit if rule == "target_sse" else math.ceil(limit)
    session.set_stopping(replace(session.state.training.stopping, **{rule: limit}))


def _plan(
    session: Session, runs: int, choices: tuple[tuple[Variation, ...], int]
) -> ExperimentPlan:
    return plan_for(session, runs, *choices)


class Verb(NamedTuple):
    form: str
    readers: tuple[Reader, ...]
    do: Callable[..., object]
    lingers: bool = False  # Its effect should be seen before the next action replaces it.
    repeats: bool = False  # It may be followed by a count.
    open_ended: bool = False  # Its last reader gets all the remaining words.
    command: str = ""  # What the window is asked to do, since a lesson itself writes no files.


VERBS = {
    verb.form.split()[0]: verb
    for verb in (
        Verb("train EPOCHS", (words.epochs,), _train, lingers=True),
        Verb("next_epoch [COUNT]", (), Session.step_epoch, lingers=True, repeats=True),
        Verb("next_pattern [COUNT]", (), Session.step_pattern, lingers=True, repeats=True),
        Verb("next_phase [COUNT]", (), next_phase, lingers=True, repeats=True),
        Verb("teach ROW", (words.row,), teach, lingers=True),
        Verb("present ROW", (words.row,), Session.show, lingers=True),
        Verb("show SET", (words.pattern_set,), lambda session, at: session.show(0, at)),
        Verb("rule NAME", (words.rule,), Session.choose_rule),
        Verb(
            "set PARAMETER VALUE",
            (words.parameter, words.setting),
            lambda session, name, value: session.set_parameters({name: value}),
        ),
        Verb("shuffle on|off", (words.switch,), Session.set_shuffle),
        Verb("epochs EPOCHS", (words.epochs,), Session.set_epochs),
        Verb("stop sse|still|patience VALUE", (words.stopping_rule, words.limit), _stop),
        Verb(
            "experiment RUNS [folds=K] [SETTING=VALUES...]",
            (words.runs, words.experiment_choices),
            _plan,
            open_ended=True,
        ),
        Verb("export", (), lambda session: None, command="export"),
        Verb("weight WEIGHT VALUE", (words.weight, words.value), _set_weight),
        Verb("new_weights SEED", (words.seed,), Session.new_weights),
        Verb("reset", (), Session.reset),
        Verb("rewind EPOCH", (words.epoch,), _rewind, lingers=True),
        Verb("forget_runs", (), Session.forget_earlier_runs),
        Verb("target ROW OUTPUT VALUE", (words.row, words.output, words.value), _set_target),
        Verb("noise ROW SHARE", (words.row, words.share), _add_noise),
        Verb("damage links|units|noise SHARE", (words.damage_kind, words.share), _damage, True),
        Verb("switch_off UNIT|WEIGHT", (words.unit_or_weight,), _switch_off, lingers=True),
        Verb("repair", (), lambda session: session.show_damage(Damage())),
        Verb("select UNIT|WEIGHT", (words.unit_or_weight,), _select),
        Verb("axes WEIGHT WEIGHT", (words.weight, words.weight), Session.choose_axes),
    )
}


class Action(NamedTuple):
    line: str
    verb: Verb
    arguments: tuple[str, ...]

    def values(self, scope: Scope) -> list[Any]:
        return words.read_all(scope, self.verb.readers, self.arguments, self.verb.form)

    def perform(
        self, session: Session, carry_out: Callable[[ExperimentPlan], None] | None = None
    ) -> None:
        """An experiment is done at once, unless `carry_out` takes it over."""
        with inside(quoted(self.line)):
            outcome = self.verb.do(session, *self.values(Scope.of(session)))
            if isinstance(outcome, ExperimentPlan) and carry_out:
                carry_out(outcome)
            elif isinstance(outcome, ExperimentPlan):
                session.keep_experiment(run_experiment(outcome))


def read_actions(lines: list[str], scope: Scope) -> tuple[tuple[Action, ...], Scope]:
    """The actions, and what words will refer to after them."""
    actions: list[Action] = []
    for line in lines:
        with inside(quoted(line)):
            name, *arguments = words.split(line)
            verb, count = VERBS[one_of(name, VERBS)], 1
            if verb.repeats and arguments:
                count = whole_number(arguments.pop())
                within(quoted(str(count)), count, 1, MOST_ACTIONS)
            if verb.open_ended:
                fixed = len(verb.readers) - 1
                arguments = [*arguments[:fixed], " ".join(arguments[fixed:])]
            action = Action(line, verb, tuple(arguments))
            scope = _scope_after(name, action.values(scope), scope)
        actions += [action] * count
        if len(actions) > MOST_ACTIONS:
            raise UserError(tr("a step can do {count} things at most").format(count=MOST_ACTIONS))
    return tuple(actions), scope


def _scope_after(name: str, values: list[Any], scope: Scope) -> Scope:
    if name == "set":  # For its complaint about a value out of range.
        rule_named(scope.network.learning_function).settings(named={values[0]: values[1]})
    if name == "rule":
        return scope._replace(network=replace(scope.network, learning_function=values[0]))
    return scope._replace(shown=values[0]) if name == "show" else scope
