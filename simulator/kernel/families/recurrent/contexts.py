"""Jordan and Elman nets learn by the ordinary rules, with their contexts as extra inputs."""

from collections.abc import Iterator
from dataclasses import replace

from simulator.i18n import later, tr
from simulator.kernel.graph.checks import radial_unit_problems
from simulator.kernel.graph.problems import Problem
from simulator.kernel.graph.propagation import forward_at_once, next_contexts
from simulator.kernel.graph.updates import update_of
from simulator.kernel.layers import Signals
from simulator.kernel.optimizers import backpropagation, quickprop, rprop
from simulator.kernel.training.learning_state import LearningState
from simulator.kernel.training.numpy_loop import NumpyLoop
from simulator.kernel.training.parameters import Parameter
from simulator.kernel.training.rule import Plan, Rule
from simulator.model.arrays import Indices
from simulator.model.network import Network


class ContextLoop(NumpyLoop):
    """No error flows back in time, so only the forward pass differs."""

    rows_at_once = 1

    def signals(self, state: LearningState, plan: Plan, rows: Indices) -> Signals:
        layout, own_share = self.layout, min(1.0, plan.settings["own_output"])
        previous = layout.resting if state.position == 0 else state.activations
        signals = forward_at_once(layout, state.vector, self.patterns.inputs[rows], previous)
        heard = signals.output.copy()
        # Teacher forcing: the contexts hear the targets in place of the early, wrong outputs.
        heard[:, layout.outputs] *= own_share
        heard[:, layout.outputs] += (1 - own_share) * self.patterns.targets[rows]
        next_contexts(layout, state.vector, signals.activation, heard, in_turn=True)
        return signals


def context_problems(network: Network) -> Iterator[Problem]:
    if update_of(network).has_contexts:
        yield from radial_unit_problems(network)
    else:
        yield Problem(tr("This rule is for Jordan and Elman nets. Make one with New network."))


_OWN_OUTPUT = Parameter(
    "own_output",
    later("Own output m"),
    later("While learning, contexts hear this share of each output, and the rest of its target."),
    0.0,
)


def _for_sequences(name: str, title: str, rule: Rule, **defaults: float) -> Rule:
    parameters = (replace(p, default=defaults.get(p.name, p.default)) for p in rule.parameters)
    return replace(
        rule,
        name=name,
        title=title,
        parameters=(*parameters, _OWN_OUTPUT),
        learner=ContextLoop,
        learner_compiles=True,
        keeps_order=True,
        problems=context_problems,
    )


_PLAIN, _MOMENTUM, *_ = backpropagation.RULES

RULES = (
    _for_sequences("JE_BP", later("Backpropagation for sequences"), _PLAIN, rate=0.2),
    _for_sequences(
        "JE_BP_Momentum", later("Momentum for sequences"), _MOMENTUM, rate=0.2, momentum=0.5
    ),
    _for_sequences("JE_Quickprop", later("Quickprop for sequences"), quickprop.RULES[0]),
    _for_sequences("JE_Rprop", later("Rprop for sequences"), rprop.RULES[0]),
)
