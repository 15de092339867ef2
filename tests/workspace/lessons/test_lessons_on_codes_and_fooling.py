"""The lessons on autoencoders and on fooling show what they say."""

import numpy as np

import simulator
from simulator.model.editing.pattern_editing import take_rows
from simulator.workspace.state import SetRole
from tests.workspace.lessons.following import follow

SANDAL, TROUSERS = 12, 1  # A test picture, and a class.


def nearest(rows, among, but_itself=False):
    distances = (among**2).sum(axis=1) - 2 * rows @ among.T
    if but_itself:
        np.fill_diagonal(distances, np.inf)
    return distances.argmin(axis=1)


def test_autoencoder_gathers_alike_digits_and_draws_what_lies_between():
    first, again, _, _, wide = follow("autoencoder")
    network, patterns = again.state.network, again.state.training_patterns
    digits, codes = np.array(patterns.classes), simulator.encode(network, patterns)

    def gathered(codes):
        return (digits[nearest(codes, codes, but_itself=True)] == digits).mean()

    assert np.array_equal(patterns.inputs, patterns.targets)
    assert (digits[nearest(first.scores.outputs, patterns.inputs)] == digits).mean() > 0.7
    assert gathered(codes) > 0.7 > 0.55 > gathered(simulator.encode(again.state.start, patterns))
    way = simulator.decode(network, np.linspace(codes[0], codes[17], 30))
    passed = digits[nearest(way, patterns.inputs)]
    assert (digits[0], digits[17]) == (passed[0], passed[-1]) == ("0", "7")
    assert len(set(passed)) > 2
    assert wide.scores.sse < first.scores.sse / 2


def test_fooling_takes_an_aimed_change_and_not_just_noise():
    trained, *_, last, plain = follow("fooling")
    network, test = trained.state.network, trained.state.with_role(SetRole.TEST).patterns
    assert np.array_equal(last.state.network.parameters, network.parameters)
    first = take_rows(test, range(SANDAL + 1))

    def answers(network, size, towards=None):
        found = simulator.fool(network, first, size, towards)
        return [simulator.classify(network, each)[SANDAL] for each in (found.aimed, found.noisy)]

    assert answers(network, 0) == ["Sandal", "Sandal"]
    for each, size in ((network, 0.08), (plain.state.network, 0.1)):
        aimed, noisy = answers(each, size)
        assert aimed != noisy == "Sandal"
    assert answers(network, 0.18, TROUSERS)[0] == "Trousers"
    whole = simulator.fool(network, test, 0.2)
    assert len(test) == 200 and 0.75 < whole.accuracy < 0.9
    assert whole.accuracy_aimed < 0.15 and whole.accuracy_noisy > 0.6
