"""Commands that change how the network is trained. Each is one step to undo."""

from dataclasses import replace
from typing import Any

from simulator.i18n import tr
from simulator.kernel.graph.parameters import Wanted
from simulator.kernel.graph.problems import refuse
from simulator.kernel.training.rules import rule_named
from simulator.kernel.training.stopping import Stopping, Watcher
from simulator.kernel.training.suiting.defaults import usual_config
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.history import History
from simulator.workspace.parts.runs import Runs


class Settings:
    def __init__(self, documents: Documents, runs: Runs, history: History) -> None:
        self._documents, self._runs, self._history = documents, runs, history

    def choose_rule(self, name: str) -> None:
        state = self._documents.state
        network = replace(state.network, learning_function=rule_named(name).name)
        chosen = state.chosen_options
        usual = usual_config(network, state.training_patterns, chosen.get("loss"))
        settings = {**usual.settings, **{k: v for k, v in chosen.items() if k in usual.settings}}
        config = replace(state.training_following(usual), settings=settings)
        with self._history.changing(tr("Change rule")):
            self._documents.state = replace(state, network=network, training=config)

    def set_parameters(self, named: Wanted) -> None:
        state = self._documents.state
        rule = rule_named(state.network.learning_function)
        settings = rule.settings(named={**state.training.settings, **named})
        refuse(rule.setting_problems(state.network, state.training_patterns, settings))
        with self._history.changing(tr("Change parameter"), gesture=tuple(named)):
            self._documents.state = replace(
                state,
                network=rule.with_recall(state.network, settings),
                training=replace(state.training, settings=settings),
            )

    def set_epochs(self, epochs: int) -> None:
        with self._history.changing(tr("Change epochs"), gesture="epochs"):
            if self._runs.goal > self._runs.epoch:
                self._runs.goal += epochs - self._documents.state.training.epochs
            state = self._documents.state
            self._documents.state = replace(state, training=state.training.with_epochs(epochs))

    def set_shuffle(self, shuffle: bool) -> None:
        with self._history.changing(tr("Change pattern order")):
            self._configure(shuffle=shuffle)

    def set_stopping(self, stopping: Stopping) -> None:
        Watcher(stopping, self._documents.state.validation_patterns)  # It refuses what cannot work.
        with self._history.changing(tr("Change when to stop")):
            self._configure(stopping=stopping)

    def _configure(self, **changes: Any) -> None:
        state = self._documents.state
        self._documents.state = replace(state, training=replace(state.training, **changes))
