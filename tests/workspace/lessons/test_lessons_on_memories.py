"""Each lesson does what it says. The effects are measured here, not by its own checks."""

import numpy as np

from tests.workspace.lessons.following import follow


def test_kohonen_uses_most_units_only_with_a_neighbourhood():
    _, ordered, tangled = (len(set(s.scores.hidden.argmin(axis=1))) for s in follow("kohonen"))
    assert tangled < 50 < 70 < ordered


def test_memory_beats_the_best_that_a_function_of_one_value_can_do():
    plain, jordan = follow("memory")
    inputs, targets = plain.scores.patterns.inputs, plain.scores.patterns.targets
    floor = sum(targets[inputs == x].var() * (inputs == x).sum() for x in np.unique(inputs))
    assert jordan.scores.sse < floor / 5 and floor <= plain.scores.sse < 1.05 * floor


def test_hopfield_holds_alike_letters_only_by_the_pseudo_inverse():
    assert [step.scores.correct.sum() for step in follow("hopfield")] == [4, 0, 8]


def test_art_makes_more_categories_the_higher_the_vigilance():
    _, broad, narrow, shapes = follow("art")
    assert broad.scores.distinct_codes <= 8 and narrow.scores.distinct_codes == 26
    assert shapes.scores.categories.tolist() == [0, 1, 2, 3] * 8
