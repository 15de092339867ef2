"""Each lesson does what it says. The effects are measured here, not by its own checks."""

import numpy as np
import pytest

from simulator.analysis.metrics.scores import evaluate
from simulator.kernel.training.initialise import initialise
from simulator.kernel.training.trainer import Trainer
from simulator.model.patterns import PatternSet
from simulator.workspace.lessons.progress import Progress
from simulator.workspace.session import Session
from tests.workspace.lessons.following import LESSONS, follow


def test_logic_gates_give_their_truth_tables():
    tables = [step.scores.outputs.ravel().tolist() for step in follow("logic-gates")]
    assert tables == [[0, 0, 0, 1], [0, 1, 1, 1], [1, 1, 1, 0], [0, 1, 1, 0]]


def test_perceptron_learns_and_but_never_xnor():
    asked, taught, learnt, other, _, xnor = follow("perceptron")
    inputs, weights = other.scores.patterns.inputs, other.state.network.weights
    assert inputs[2] @ learnt.state.network.weights == pytest.approx(0)
    assert other.scores.correct.all() and xnor.run.trainer.epoch == 30
    assert abs(inputs @ weights).min() / np.hypot(*weights[1:]) > 0.25
    assert not asked.state.network.weights.any()
    assert taught.state.network.weights == pytest.approx([0.05] * 3)
    assert taught.scores.correct.tolist() == [False, False, False, True]
    assert learnt.state.network.weights == pytest.approx([-0.1, 0.1, 0.05])
    assert xnor.scores.patterns.targets.ravel().tolist() == [1, 0, 0, 1]
    learnt.run.trainer.train(10)
    assert learnt.run.trainer.network.weights == pytest.approx([-0.1, 0.1, 0.05])
    for _ in range(100):
        xnor.run.trainer.train(1)
        assert not evaluate(xnor.run.trainer.network, xnor.scores.patterns).correct.all()


def test_hebb_adaline_madaline_each_get_further():
    once, more, binary, adaline, xor, madaline = follow("hebb-adaline-madaline")
    assert once.state.network.weights == pytest.approx([-0.2, 0.2, 0.2])
    assert more.state.network.weights == pytest.approx(21 * once.state.network.weights)
    assert binary.state.network.weights[1:] == pytest.approx([0, 0])
    assert (binary.scores.outputs == -1).all()
    patterns = adaline.scores.patterns
    least_squares = np.linalg.lstsq(patterns.inputs, patterns.targets)[0].ravel()
    assert least_squares == pytest.approx([-1.5, 1, 1])
    assert adaline.state.network.weights == pytest.approx(least_squares, abs=0.05)
    assert xor.run.trainer.rule.name == "Widrow_Hoff" and not xor.scores.correct.all()
    assert madaline.scores.hidden.tolist() == [[0, 0], [1, 0], [0, 1], [0, 0]]
    network = madaline.state.network
    lines = network.weights[:4].reshape(2, 2)
    sums = madaline.scores.patterns.inputs @ lines.T - network.biases[network.hidden]
    assert (abs(sums) / np.hypot(*lines.T)).min() > 0.25
    assert madaline.scores.outputs.ravel().tolist() == [0, 1, 1, 0]
    assert madaline.state.network.weights[-2:].tolist() == [1, 1]


def test_backpropagation_has_the_numbers_in_its_text():
    _, hidden, error, output_delta, hidden_deltas, update, learnt = follow("backpropagation")
    h1, h2, y = error.walk.activations()[2:]
    deltas = hidden_deltas.walk.deltas()
    changes = update.state.network.weights - update.state.start.weights
    quoted = [(h1, h2), (y, 1 - y), (deltas[4],), (h1 * (1 - h1), deltas[2]), (changes[4],)]
    for step, numbers in zip(LESSONS["backpropagation"].steps[1:], quoted, strict=False):
        for number in numbers:
            assert f"{number:.3f}" in step.result.versions["en"]
            assert f"{number:.3f}".replace(".", ",") in step.result.versions["pt_BR"]
    for step, number in zip(LESSONS["backpropagation"].steps[1:], (h1, y, deltas[4]), strict=False):
        assert f"{number:.2f}" in step.finding.versions["en"]
    grown = f"from {update.state.start.weights[4]} to {update.state.network.weights[4]:.3f}"
    assert grown in LESSONS["backpropagation"].steps[5].finding.versions["en"]
    assert np.isnan(hidden.walk.activations()[4]) and np.isnan(output_delta.walk.deltas()[2])
    assert deltas[3] < 0 and not changes[update.state.network.links.sources == 1].any()
    assert learnt.scores.outputs.round().ravel().tolist() == [1, 1, 0, 0]


def test_encoder_invents_a_binary_code_only_sometimes():
    early, trained, _, many, other, rprop = follow("encoder")
    assert [row.epochs for row in many.experiment.rows] == [750] * 200
    assert many.experiment.rows[0].training.sse == trained.scores.sse
    for success, claimed in (("codes", 2 / 3), ("binary", 1 / 6)):
        low, high = many.experiment.rate(success).interval
        assert low < claimed < high
    assert many.experiment.rate("correct").interval[0] > 0.95
    assert early.scores.sse > 20 * trained.scores.sse
    assert early.scores.right.all() and not early.scores.correct.all()
    assert trained.scores.correct.all() and trained.scores.distinct_codes == 8
    assert other.scores.correct.all() and other.scores.distinct_codes < 8
    assert np.array_equal(*other.scores.hidden[2:4].round())
    assert rprop.run.trainer.epoch == 100
    assert rprop.scores.correct.all() and rprop.scores.distinct_codes < 8


def test_the_stricter_count_is_not_shown_under_the_status_lines_word():
    progress = Progress(session := Session(), LESSONS["encoder"])
    progress.begin()
    progress.do_it()
    progress.forwards()
    assert "8/8 correct" in session.view.answers.evaluation.summary()
    strict = "Patterns with every output on its target's side = 8 (now 5)"
    assert progress.results()[1] == (False, strict)


def test_encoder_shares_agree_with_those_measured_on_snns():
    _, plain, *_, rprop = follow("encoder")
    runs = 30

    def counts(after, epochs):
        model, found = after.run.trainer, []
        for seed in range(runs):
            network = initialise(model.network, seed)
            trainer = Trainer(network, model.patterns, model.rule, model.settings, seed)
            trainer.train(epochs)
            scores = evaluate(trainer.network, model.patterns)
            binary = scores.distinct_codes == 8
            crisp = binary and (abs(scores.hidden - 0.5) > 0.3).all()
            found.append([scores.correct.all(), binary, crisp])
        return np.sum(found, axis=0)

    for found, shares in (
        (counts(plain, 100), np.array([0, 0.055, 0])),
        (counts(plain, 750), np.array([0.995, 0.655, 0.16])),
        (counts(rprop, 100), np.array([1, 0, 0])),
    ):
        deviation = np.sqrt(runs * shares * (1 - shares))
        assert (abs(found - runs * shares) <= 3 * deviation).all()


def test_letters_fade_gradually():
    clean, scratched, halved, shaken, noisy, scribbled = follow("letters")

    def recognised(after):
        return (after.scores.outputs.argmax(axis=1) == np.arange(26)).sum()

    flips = (noisy.scores.patterns.inputs != clean.scores.patterns.inputs).sum(axis=1)
    assert (flips == 2).all()
    assert recognised(clean) == 26 and recognised(shaken) >= 24
    assert recognised(noisy) >= 20 and recognised(scratched) >= 20
    assert (scribbled.scores.patterns.inputs[0] != clean.scores.patterns.inputs[0]).mean() > 1 / 3
    assert scribbled.scores.outputs[0, 0] < 0.5 < clean.scores.outputs[0, 0]
    assert clean.scores.sse < scratched.scores.sse < halved.scores.sse

    session = Session()
    session.begin(clean.state)
    errors = [clean.scores.sse]
    for action in (action for step in LESSONS["letters"].steps[1:3] for action in step.actions):
        action.perform(session)
        errors += [session.view.answers.evaluation.sse] if session.view.damage else []
    assert np.diff(errors).min() > 0 and np.diff(errors).max() < errors[-1] / 2


def test_cascade_grows_a_unit_an_epoch_until_the_spirals_are_solved():
    one, four, solved = follow("cascade")
    assert [len(step.state.network.hidden) for step in (one, four)] == [1, 4]
    first, later = one.state.network, four.state.network
    heard = later.links.sources[later.links.targets == later.hidden[3]]
    assert sorted(heard) == sorted([*later.inputs, *later.hidden[:3]])
    before, after = (net.weights[net.links.targets == net.hidden[0]] for net in (first, later))
    assert before.tolist() == after.tolist()
    across = np.column_stack([np.linspace(-4.5, 4.5, 97), np.zeros(97)])
    patterns = PatternSet(across, np.zeros((97, 2)))
    assert np.count_nonzero(np.diff(evaluate(first, patterns).outputs.argmax(axis=1))) == 3
    assert solved.scores.correct.all() and len(solved.state.network.hidden) < 16


@pytest.mark.parametrize("nudge", [0, 1e-13, 1e-12, 1e-11])
def test_pruning_needs_retraining_or_the_surgeon_and_always_keeps_the_error(nudge):
    """Which links go depends on rounding, so the lesson quotes no counts."""
    whole, *pruned = follow("pruning", nudge)
    six, retrained, magnitude, surgeon, units = (step.state.network for step in pruned)
    assert len(whole.state.network.links) == 35 and len(six.links) == 29
    assert all(step.scores.right.sum() >= whole.scores.right.sum() for step in pruned)
    assert len(retrained.links) < 24 and pruned[1].scores.sse <= whole.scores.sse
    assert len(magnitude.links) > len(retrained.links) + 5
    assert 35 - len(surgeon.links) > 2 * (35 - len(magnitude.links)) and len(units.hidden) < 5
    assert all(step.scores.sse <= 1.1 * whole.scores.sse for step in pruned)
