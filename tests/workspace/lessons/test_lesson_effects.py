"""Every bundled lesson does what it says. The effects are measured here, not by its own checks."""

import csv
import ctypes
import shutil
import subprocess
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pytest

from simulator.analysis.experiments.classifiers import Contest
from simulator.analysis.experiments.results import ExperimentResult
from simulator.analysis.explain.phases import Walk
from simulator.analysis.metrics.scores import Evaluation, evaluate
from simulator.analysis.views.fitted_curve import fit
from simulator.export.files import export_network
from simulator.i18n import LANGUAGES
from simulator.kernel.training.initialise import initialise
from simulator.kernel.training.trainer import Trainer
from simulator.workspace.document_files import shown_example, work_at_risk
from simulator.workspace.examples import example_named
from simulator.workspace.lessons.file import bundled_lessons
from simulator.workspace.lessons.progress import Progress
from simulator.workspace.runs.run import Run
from simulator.workspace.session import Session
from simulator.workspace.state import SetRole, State

LESSONS = {lesson.key[3:]: lesson for lesson in bundled_lessons()}
ON_A_SURFACE = ["local-minimum", "plateau", "ravine", "cycle", "overshoot", "race"]


class After(NamedTuple):
    """The session after a step."""

    state: State
    run: Run
    scores: Evaluation
    walk: Walk | None
    experiment: ExperimentResult | None

    def sse_on(self, role):
        return evaluate(self.state.network, self.state.with_role(role).patterns).sse

    @property
    def path(self):
        """The shown moment may also be the last kept one, and counts only once."""
        return np.array(list({m.presented: m.state.vector for m in self.run.moments()}.values()))

    def sse_at(self, vector):
        trainer = self.run.trainer
        network = trainer.layout.with_vector(trainer.network, vector)
        return evaluate(network, trainer.patterns, trainer.layout).sse

    def epochs_to(self, sse):
        moments = self.run.moments()
        return next((m.epoch for m in moments if self.sse_at(m.state.vector) < sse), None)

    def is_in_a_minimum(self):
        """Every point on a small ring around it is higher."""
        angles = np.linspace(0, 2 * np.pi, 180)
        ring = self.path[-1] + 0.1 * np.column_stack([np.cos(angles), np.sin(angles)])
        return min(map(self.sse_at, ring)) > self.scores.sse


def follow(key, nudge=0.0):
    session = Session()
    progress, steps = Progress(session, LESSONS[key]), []
    progress.begin()
    if nudge:
        session.editing.edit_network("", lambda net: replace(net, weights=net.weights + nudge))
    for number, step in enumerate(progress.steps, 1):
        assert step.checks or any(action.verb.command for action in step.actions)
        assert not progress.done, f"step {number} is done before it starts"
        progress.do_it()
        assert progress.done, f"step {number}: {progress.results()}"
        assert nudge or work_at_risk(session.documents, session.project_file) == (
            [session.project_file.source] if session.experiments.result else []
        )
        assert not shown_example(session.documents)
        scores = session.view.answers.evaluation
        steps.append(
            After(
                session.documents.state,
                session.runs.current.copy(),
                scores,
                session.view.walk,
                session.experiments.result,
            )
        )
        progress.forwards()
    return steps


def test_every_lesson_has_a_test_of_its_own():
    names = [name for name in globals() if name.startswith("test_")]
    for key in LESSONS:
        assert any(name.startswith(f"test_{key.replace('-', '_')}_") for name in names), key


@pytest.mark.parametrize("key", LESSONS)
def test_all_text_is_in_both_languages(key):
    lesson = LESSONS[key]
    texts = [lesson.texts["title"], lesson.texts["intro"]]
    texts += [lesson.texts["credit"]] if lesson.credit else []
    texts += [text for step in lesson.steps for text in (step.text, step.result)]
    for text in texts:
        assert set(text.versions) == set(LANGUAGES)
        assert len(set(text.versions.values()) - {""}) == len(LANGUAGES)
    assert all(2 <= len(step.panels) <= 4 for step in lesson.steps)


@pytest.mark.parametrize("key", ON_A_SURFACE)
def test_the_surface_is_over_the_only_two_free_weights(key):
    session = Session()
    Progress(session, LESSONS[key]).begin()
    layout = session.runs.current.trainer.layout
    assert layout.trainable.sum() == 2
    assert sorted(
        axis.place(session.documents.network, layout) for axis in session.selection.axes
    ) == [0, 1]


@pytest.mark.parametrize("key", [*ON_A_SURFACE, "backpropagation", "hebb-adaline-madaline"])
@pytest.mark.parametrize("nudge", [-1e-6, 1e-6])
def test_far_more_than_a_rounding_error_changes_no_outcome(key, nudge):
    assert follow(key, nudge)[-1].scores.sse == pytest.approx(follow(key)[-1].scores.sse, abs=1e-4)


def test_logic_gates_give_their_truth_tables():
    tables = [step.scores.outputs.ravel().tolist() for step in follow("logic-gates")]
    assert tables == [[0, 0, 0, 1], [0, 1, 1, 1], [1, 1, 1, 0], [0, 1, 1, 0]]


def test_perceptron_learns_and_but_never_xnor():
    asked, taught, learnt, _, xnor = follow("perceptron")
    assert not asked.state.network.weights.any()
    assert taught.state.network.weights == pytest.approx([0.05] * 3)
    assert taught.scores.correct.tolist() == [False, False, False, True]
    assert learnt.state.network.weights == pytest.approx([-0.1, 0.1, 0.05])
    assert xnor.scores.patterns.targets.ravel().tolist() == [1, 0, 0, 1]
    assert xnor.run.curve.epochs == 100 and xnor.run.curve.low.min() > 0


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
    assert early.scores.right.all() and not early.scores.correct.all()
    assert trained.scores.correct.all() and trained.scores.distinct_codes == 8
    assert other.scores.correct.all() and other.scores.distinct_codes < 8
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


def test_local_minimum_holds_the_run_although_a_better_one_exists():
    first, patient, other = follow("local-minimum")
    assert patient.is_in_a_minimum() and other.is_in_a_minimum()
    assert [first.scores.sse, patient.scores.sse] == pytest.approx([3.18, 3.18], abs=0.005)
    assert other.scores.sse == pytest.approx(1.19, abs=0.005)
    inputs = first.scores.patterns.inputs.ravel()
    assert [inputs[each.scores.outputs.argmax()] for each in (patient, other)] == [-0.8, 0.6]


def test_plateau_is_slow_but_no_minimum():
    creeping, fallen, rprop = follow("plateau")
    start = creeping.sse_at(creeping.path[0])
    assert 0.99 * start < creeping.scores.sse < start and not creeping.is_in_a_minimum()
    assert fallen.epochs_to(start / 2) > 2000 and fallen.scores.sse < 1e-6
    assert (rprop.path[0] == creeping.path[0]).all()
    assert rprop.epochs_to(start / 2) < 20 and rprop.scores.sse < 1e-4


def test_ravine_is_crossed_at_every_step():
    zigzag, slow, momentum = follow("ravine")
    sides = np.sign(zigzag.path[:, 1] - 0.5)  # The floor lies where the weight is the data's slope.
    assert len(sides) == 41 and (sides[1:] == -sides[:-1]).all()
    assert (np.diff(slow.path, axis=0) >= 0).all()
    errors = [each.scores.sse for each in (zigzag, slow, momentum)]
    assert errors == pytest.approx([40, 13, 0.005], rel=0.03)


def test_cycle_goes_through_four_states():
    _, cycling, calmed = follow("cycle")
    states = cycling.path[-4:]
    assert cycling.path[-12:] == pytest.approx(np.tile(states, (3, 1)), abs=1e-3)
    assert (np.linalg.norm(states[:, None] - states, axis=2) + np.eye(4)).min() > 0.5
    assert calmed.is_in_a_minimum() and calmed.scores.sse < min(map(cycling.sse_at, states)) / 10


def test_overshoot_leaves_the_best_valley_in_its_first_step():
    leap, stuck, careful = follow("overshoot")
    assert stuck.is_in_a_minimum() and careful.is_in_a_minimum()
    assert [stuck.scores.sse, careful.scores.sse] == pytest.approx([2.4, 1.3], abs=0.025)
    assert (careful.path[0] == leap.path[0]).all()
    grid = np.linspace(-6, 6, 25)
    assert min(leap.sse_at(np.array([b, w])) for b in grid for w in grid) >= careful.scores.sse
    # Short steps from where the first one landed show that it alone did the harm.
    trainer = leap.run.trainer.copy()
    trainer.use(trainer.rule, careful.run.trainer.settings)
    trainer.train(1500)
    assert trainer.state.vector == pytest.approx(stuck.path[-1], abs=0.1)
    assert (np.diff(stuck.run.curve.low) < 1e-12).all()


def test_race_is_won_by_the_remedies():
    plain, *others = follow("race")
    assert all((each.path[0] == plain.path[0]).all() for each in others)
    assert plain.epochs_to(0.01) is None
    plain.run.advance(300 * 4)
    epochs = [each.epochs_to(0.01) for each in (plain, *others)]
    assert epochs == pytest.approx([200, 40, 20, 20], rel=0.15)


def test_letters_fade_gradually():
    clean, noisy, scribbled, scratched, halved, shaken = follow("letters")

    def recognised(after):
        return (after.scores.outputs.argmax(axis=1) == np.arange(26)).sum()

    flips = (noisy.scores.patterns.inputs != clean.scores.patterns.inputs).sum(axis=1)
    assert (flips == 2).all()
    assert recognised(clean) == 26 and recognised(shaken) >= 24
    assert recognised(noisy) >= 20 and recognised(scratched) >= 20
    assert scribbled.scores.outputs[0, 0] < 0.5 < clean.scores.outputs[0, 0]
    assert clean.scores.sse < scratched.scores.sse < halved.scores.sse

    session = Session()
    session.begin(clean.state)
    errors = [clean.scores.sse]
    for action in (action for step in LESSONS["letters"].steps[3:5] for action in step.actions):
        action.perform(session)
        errors += [session.view.answers.evaluation.sse] if session.view.damage else []
    assert np.diff(errors).min() > 0 and np.diff(errors).max() < errors[-1] / 2


def test_forecast_beats_the_naive_one_on_years_that_it_never_saw():
    early, _, tested = follow("forecast")
    lesson = LESSONS["forecast"]
    text = lesson.path.with_name("sea-temperature.csv").read_text("utf-8")
    assert "NOAA" in text and "NOAA" in lesson.credit
    series = np.array([float(row[1]) for row in csv.reader(text.splitlines()[3:])])
    training, test = (tested.state.with_role(r).patterns for r in (SetRole.TRAINING, SetRole.TEST))
    assert (training.names[-1], test.names[0], test.names[-1]) == ("2000-12", "2001-01", "2010-12")
    assert test.input_count == 6 and test.coding.columns[0].offset == series[:-120].min()

    trainer = tested.run.trainer
    shown = fit(trainer.layout, trainer.state.vector, test, 12)
    assert shown.y_name == "°C" and shown.data[:, 1] == pytest.approx(series[-120:])
    error = np.sqrt(np.mean((shown.fitted[:, 1] - series[-120:]) ** 2))
    naive = np.sqrt(np.mean(np.diff(series)[-120:] ** 2))
    assert [error, naive] == pytest.approx([0.5, 1.2], abs=0.05)
    assert np.corrcoef(early.scores.outputs.ravel(), training.targets.ravel())[0, 1] > 0.7


def test_overfitting_raises_the_unseen_error_and_stopping_early_prevents_it():
    early, late, stopped, tested = follow("overfitting")
    assert len(early.state.training_patterns) == 20 and early.run.trainer.layout.size == 286
    assert late.sse_on(SetRole.TRAINING) < early.sse_on(SetRole.TRAINING) / 2
    assert late.sse_on(SetRole.VALIDATION) > 1.5 * early.sse_on(SetRole.VALIDATION)
    assert stopped.run.curve.epochs == stopped.run.trainer.epoch + 100 < 1000
    assert stopped.sse_on(SetRole.VALIDATION) <= early.sse_on(SetRole.VALIDATION)
    assert late.sse_on(SetRole.TEST) > 1.3 * tested.scores.sse


def test_topology_that_learns_best_is_not_the_one_that_predicts_best():
    small, repeated, crossed, tested = follow("topology")
    groups = repeated.experiment.groups.values()
    learnt = [np.median([row.training.sse for row in rows]) for rows in groups]
    assert learnt == sorted(learnt, reverse=True) and repeated.experiment.best is None
    one, six, largest = (crossed.experiment.unseen(at).mse for at in range(3))
    assert 1.5 * six < min(one, largest)
    assert len(crossed.experiment.plan.patterns) == 60 and len(tested.state.network.hidden) == 6
    assert small.sse_on(SetRole.TEST) > 1.3 * tested.scores.sse


def test_spreadsheet_becomes_a_c_function_that_names_flowers_from_centimetres(tmp_path):
    first, _, split, _, trained, tested, exported = follow("spreadsheet")
    training = first.state.training_patterns
    assert training.targets[[0, 30, 60]].tolist() == np.eye(3).tolist()
    assert (training.inputs.min(), training.inputs.max(), len(training)) == (0, 1, 90)
    assert split.scores.patterns.targets.sum(axis=0).tolist() == [10, 10, 10]
    assert trained.run.curve.epochs == trained.run.trainer.epoch + 50
    given, wanted = (
        y.argmax(axis=1) for y in (tested.scores.outputs, tested.scores.patterns.targets)
    )
    assert (given == wanted).mean() >= 0.9 and ((given == 0) == (wanted == 0)).all()

    if not shutil.which("cc"):
        pytest.skip("there is no C compiler")
    export_network(exported.state.network, tmp_path / "iris.c")
    subprocess.run(
        ["cc", "-shared", "-fPIC", "iris.c", "-lm", "-o", "iris.so"], cwd=tmp_path, check=True
    )
    iris, right = ctypes.CDLL(str(tmp_path / "iris.so")).iris, 0
    table = example_named("iris").patterns_path.with_suffix(".csv").read_text("utf-8")
    for *sizes, species in csv.reader(table.splitlines()[1:]):
        outputs = (ctypes.c_float * 3)()
        iris((ctypes.c_float * 4)(*map(float, sizes)), outputs, 0)
        right += ("setosa", "versicolor", "virginica")[np.argmax(outputs[:])] == species
    assert right >= 140


def test_rbf_is_solved_at_once_unless_the_bumps_are_narrow_or_lms_learns():
    first, settled, narrow, lms, tilted = (step.scores.sse for step in follow("rbf"))
    assert max(first, settled) < lms / 1.5 and narrow > 5 * settled and tilted < lms / 1.5


def test_kohonen_uses_most_units_only_with_a_neighbourhood():
    _, ordered, tangled = (len(set(s.scores.hidden.argmin(axis=1))) for s in follow("kohonen"))
    assert tangled < 50 < 70 < ordered


def test_lvq_moves_only_a_few_prototypes_in_a_few_steps_and_then_learns():
    stepped, trained = follow("lvq")
    moved = stepped.state.network.weights != stepped.state.start.weights
    assert 0 < moved.sum() <= 2 * 10 and trained.scores.correct.mean() > 0.97


def test_memory_beats_the_best_that_a_function_of_one_value_can_do():
    plain, jordan = follow("memory")
    inputs, targets = plain.scores.patterns.inputs, plain.scores.patterns.targets
    floor = sum(targets[inputs == x].var() * (inputs == x).sum() for x in np.unique(inputs))
    assert jordan.scores.sse < floor / 5 and floor <= plain.scores.sse < 1.05 * floor


def test_hopfield_holds_alike_letters_only_by_the_pseudo_inverse():
    assert [step.scores.correct.sum() for step in follow("hopfield")] == [4, 0, 8]


def test_growing_nets_stop_growing_once_nothing_is_wrong():
    few, spirals, first, sectors = follow("growing")
    assert len(few.state.network.hidden) < 12 < len(spirals.state.network.hidden) < 97
    assert spirals.scores.correct.all() and sectors.scores.correct.all()
    assert len(first.state.network.hidden) == 6 and not first.scores.correct.all()


def test_art_makes_more_categories_the_higher_the_vigilance():
    _, broad, narrow, shapes = follow("art")
    assert broad.scores.distinct_codes <= 8 and narrow.scores.distinct_codes == 26
    assert shapes.scores.categories.tolist() == [0, 1, 2, 3] * 8


def test_classifiers_differ_as_the_lesson_says():
    clouds, _, spirals = follow("classifiers")
    test = clouds.state.with_role(SetRole.TEST).patterns
    bayes, nearest, *networks = filter(
        None, Contest(clouds.state.training_patterns, test, 1).outcomes()
    )
    assert nearest.training_error == 0 < min(each.training_error for each in (bayes, *networks))
    assert nearest.test_error > 1.3 * min(each.test_error for each in (bayes, *networks))
    for seed in (1, 2):
        bayes, nearest, *networks = filter(
            None, Contest(spirals.state.training_patterns, None, seed).outcomes()
        )
        assert nearest.test_error < 0.2 < min(each.test_error for each in (bayes, *networks))


def test_cascade_grows_a_unit_an_epoch_until_the_spirals_are_solved():
    one, four, solved = follow("cascade")
    assert [len(step.state.network.hidden) for step in (one, four)] == [1, 4]
    assert solved.scores.correct.all() and len(solved.state.network.hidden) < 16


def test_pruning_needs_retraining_or_the_surgeon_and_always_keeps_the_error():
    whole, *pruned = follow("pruning")
    retrained, magnitude, surgeon, units = (step.state.network for step in pruned)
    assert len(retrained.links) < 45 and len(surgeon.links) < 0.8 * len(magnitude.links)
    assert len(units.hidden) < 10
    assert all(step.scores.sse <= 1.1 * whole.scores.sse for step in pruned)
