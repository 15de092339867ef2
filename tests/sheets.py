"""Course sheets made up for the tests, and the textbook's algorithms in a few lines each."""

import numpy as np


def write(path, header, rows):
    path.write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n")
    return path


def two_classes(folder, noise=0.0):
    """A training file with d = ±1, a file of rows to classify, and their numbers."""
    random = np.random.default_rng(0)
    x = random.normal([0, 0.8, 3], [1, 0.5, 1.5], (28, 3)).round(4)
    d = np.sign(x @ [1.5, 2.4, -0.7] + 0.3 + random.normal(0, noise, 28))[:20]
    training = write(folder / "oil.csv", "x1,x2,x3,d", np.column_stack([x[:20], d]))
    return training, write(folder / "samples.csv", "x1,x2,x3", x[20:]), x[:20], d, x[20:]


def graded(folder):
    """A training and a test file. The first target of the test is 0."""
    x = np.random.default_rng(1).random((50, 2)).round(4)
    x[40] = 0
    rows = np.column_stack([x, (np.sin(1.5 * x).sum(axis=1) / 2).round(4)])
    paths = (
        write(folder / n, "x1,x2,d", r) for n, r in (("a.csv", rows[:40]), ("b.csv", rows[40:]))
    )
    return *paths, rows[:40], rows[40:]


def with_constant(x):
    return np.column_stack([-np.ones(len(x)), x])


def perceptron(w, x, d, rate):
    """The weights, and the epochs up to and including one without an error."""
    w, epochs, was_wrong = np.array(w), 0, True
    while was_wrong:
        epochs, was_wrong = epochs + 1, False
        for row, target in zip(with_constant(x), d, strict=True):
            if (y := 1 if w @ row >= 0 else -1) != target:
                w, was_wrong = w + rate * (target - y) * row, True
    return w, epochs


def adaline(w, x, d, rate, epsilon):
    """The weights, the epochs and the last MSE."""
    w, x, errors = np.array(w), with_constant(x), []
    while len(errors) < 2 or abs(errors[-1] - errors[-2]) >= epsilon:
        for row, target in zip(x, d, strict=True) if errors else ():
            w = w + rate * (target - w @ row) * row
        errors.append(np.mean((d - x @ w) ** 2))
    return w, len(errors) - 1, errors[-1]


def answers(hidden, output, x):
    inner = 1 / (1 + np.exp(-with_constant(x) @ hidden.T))
    return inner, 1 / (1 + np.exp(-with_constant(inner) @ output))


def backpropagation(hidden, output, x, d, rate, epochs):
    """One logistic hidden layer, with a row of weights for each unit, and one logistic output."""
    for _ in range(epochs):
        for row, target in zip(x, d, strict=True):
            (inner,), (y,) = answers(hidden, output, row[None])
            delta = (target - y) * y * (1 - y)
            deltas = delta * output[1:] * inner * (1 - inner)
            output = output + rate * delta * np.append(-1, inner)
            hidden = hidden + rate * np.outer(deltas, np.append(-1, row))
    return hidden, output
