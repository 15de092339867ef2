"""Learning in ART: the category that resonates takes on the pattern, at one stroke."""

import numpy as np

from simulator.i18n import tr_later
from simulator.kernel.families.art import resonance
from simulator.kernel.families.art.artmap import Artmap
from simulator.kernel.families.art.searching import circuit_of
from simulator.kernel.families.common.shapes import runs_by
from simulator.kernel.graph.parameters import Settings
from simulator.kernel.graph.updates import NO_CATEGORY
from simulator.kernel.training.learner import Learner
from simulator.kernel.training.learning_state import LearningState
from simulator.kernel.training.rule import Rule, Schedule
from simulator.model.arrays import Floats, Indices


class Resonating(Learner):
    def present(self, state: LearningState, settings: Settings, rows: Indices) -> Floats:
        art, vector, errors = circuit_of(self.layout), state.vector, np.empty(len(rows))
        art.set_constants(vector)  # As SNNS does on first use.
        for at, pattern in enumerate(self.patterns.inputs[rows]):
            found = art.search(vector, pattern, settings)
            errors[at] = art.errors(vector, art.activations(vector, pattern, found)[None])[0]
            if found.winner != NO_CATEGORY:
                art.learn(vector, found, settings)
            state.updates += 1
        return errors


def _rule(art: type[resonance.Art], title: str, summary: str, formula: str) -> Rule:
    name = art.circuit.name
    return Rule(
        name,
        title,
        summary,
        formula,
        art.parameters,
        Schedule.PATTERN,
        learner=Resonating,
        problems=runs_by(name, f"{name}_Stable", f"{name}_Synchronous"),
        keeps_order=True,
        sets_recall=True,
        usual_epochs=3,
    )


RULES = (
    _rule(
        resonance.Art1,
        tr_later("Adaptive resonance for 0 and 1"),
        tr_later(
            "The first category that matches well enough keeps what it shares with the pattern."
        ),
        "|x ∧ T| ≥ ρ·|x|  ⇒  T = x ∧ T",
    ),
    _rule(
        resonance.Art2,
        tr_later("Adaptive resonance for graded values"),
        tr_later("The first category that points nearly the pattern's way turns towards it."),
        "|r| ≥ ρ  ⇒  Z = u / (1 − d)",
    ),
    _rule(
        Artmap,
        tr_later("Adaptive resonance with labels"),
        tr_later("A category that stands for another label is reset, and the vigilance rises."),
        "Kⱼ ≠ K  ⇒  ρ = |x ∧ T| / |x| + ε",
    ),
)
