from dataclasses import replace

import numpy as np
import pytest

from simulator.kernel.training.initialise import initialise
from simulator.kernel.training.start import TrainingConfig
from simulator.model.patterns import PatternSet
from simulator.workspace.coursework.fitting import Assignment, train_to_the_end
from simulator.workspace.document_files import example_state
from simulator.workspace.examples import EXAMPLES
from simulator.workspace.lessons.progress import Progress
from simulator.workspace.runs.findings import case_of
from simulator.workspace.session import Session
from simulator.workspace.state import OpenSet, SetRole, Source, State
from tests.analysis.explain.known_causes import CAUSES, healthy
from tests.builders import XOR, layered, noisy_wave, with_unit
from tests.workspace.lessons.following import LESSONS


def keys_during(state, looks=40):
    session, found = Session(), []
    session.begin(state)
    session.training.start()
    while session.runs.running:
        session.training.advance(max(1, state.training.epochs // looks))
        found.append([diagnosis.key for diagnosis in case_of(session.documents, session.runs)()])
    return found


def state_of(network, patterns, rule, epochs, validation=None, **settings):
    network = replace(network, learning_function=rule)
    sets = [OpenSet(patterns, Source(""))]
    sets += [OpenSet(validation, Source(""), SetRole.VALIDATION)] if validation else []
    return State(network, network, Source(""), tuple(sets), TrainingConfig(settings, epochs))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.key)
def test_healthy_runs_are_quiet_throughout(example):
    assert not any(keys_during(example_state(example)))


@pytest.mark.parametrize("seed", range(2, 8))
def test_other_healthy_encoder_runs_are_quiet_too(seed):
    state = example_state(EXAMPLES[0])
    network = initialise(state.network, seed)
    sets = (*state.sets, replace(state.sets[0], role=SetRole.VALIDATION))
    assert not any(keys_during(replace(state, network=network, sets=sets)))


LINEAR = with_unit(layered("2-1"), 2, activation_function="Act_IdentityPlusBias")
PLAIN = "Std_Backpropagation"
FAULTS = {
    "diverged": state_of(LINEAR, XOR, PLAIN, 500, rate=5),
    "oscillating": state_of(layered("2-3-1"), XOR, "BackpropMomentum", 200, rate=20, momentum=0.9),
    "capacity": state_of(layered("2-1"), XOR, "BackpropBatch", 800, rate=1),
    "saturated": state_of(initialise(layered("2-3-1"), 1, limits=(20, 30)), XOR, PLAIN, 500),
    "targets": state_of(layered("2-3-1"), replace(XOR, targets=15 * XOR.targets), PLAIN, 10),
    "inputs": state_of(layered("2-3-1"), replace(XOR, inputs=900 + XOR.inputs), PLAIN, 10),
    "overfitting": state_of(layered("1-20-1"), noisy_wave(10, 1), "SCG", 1000, noisy_wave(60, 2)),
}


@pytest.mark.parametrize("key", FAULTS)
def test_each_fault_is_named_alone(key):
    assert keys_during(FAULTS[key], looks=2)[-1] == [key]


def test_an_explosion_is_named_before_it_overflows():
    state = state_of(LINEAR, XOR, PLAIN, 8, rate=2)
    assert keys_during(state, looks=1) == [["diverged"]]


def test_bouncing_across_a_valley_is_oscillation_even_at_a_steady_error():
    # The error's curvature along the bias is 1, so a rate of 2 lands at the mirror image.
    patterns = PatternSet(np.zeros((2, 2)), np.array([[5.0], [6.0]]))
    state = state_of(LINEAR, patterns, "BackpropBatch", 60, rate=2)
    assert keys_during(state, looks=1) == [["oscillating"]]


def test_a_default_fit_of_noisy_data_is_no_fault(tmp_path):
    random = np.random.default_rng(1)
    rows = [f"{x:.3f},{x + noise:.3f}" for x, noise in random.normal(size=(200, 2))]
    (tmp_path / "t.csv").write_text("\n".join(["x,y", *rows]))
    session = Assignment(tmp_path / "t.csv").session()
    session.settings.set_epochs(1500)
    session.training.start()
    list(train_to_the_end(session.runs, session.training))
    assert case_of(session.documents, session.runs)() == []


SEEDS = range(1, 4)


@pytest.mark.parametrize("cause", CAUSES, ids=lambda cause: cause.__name__)
def test_a_known_cause_is_named_and_nothing_else(cause):
    found = [case.diagnoses() for seed in SEEDS for case in cause(seed)]
    wrong = [keys for keys in found if len(keys) != 1 or not keys <= CAUSES[cause]]
    # Rprop drives one of the lone hidden units into saturation, which is then true as well.
    assert wrong in ([], [{"saturated"}] * (CAUSES[cause] == {"capacity"}))


@pytest.mark.parametrize("seed", SEEDS)
def test_healthy_networks_of_many_kinds_are_never_diagnosed(seed):
    assert not any(case.diagnoses(looks=8) for case in healthy(seed))


@pytest.mark.parametrize(
    ("lesson", "steps", "key"),
    [("local-minimum", 1, "minimum"), ("cycle", 2, "oscillating"), ("overshoot", 2, "thrown")],
)
def test_the_lessons_on_failing_descent_are_diagnosed_as_what_they_show(lesson, steps, key):
    progress = Progress(session := Session(), LESSONS[lesson])
    progress.begin()
    progress.at = steps - 1
    progress.do_it()
    session.settings.set_epochs(600)
    session.training.start()
    list(train_to_the_end(session.runs, session.training))
    assert [each.key for each in case_of(session.documents, session.runs)()] == [key]
