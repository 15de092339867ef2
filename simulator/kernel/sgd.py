"""Gradient descent. The gradient points uphill, so each weight takes a small step the other way.

A step after all patterns is batch gradient descent. A step after each pattern, or after a few
drawn at random, is stochastic gradient descent (SGD). The step itself is the same.

Here the five files learn XOR. Units 0 and 1 are the inputs, 2 to 5 are hidden, and 6 answers.

>>> import numpy as np
>>> from simulator.kernel.activations import LOGISTIC, TANH
>>> from simulator.kernel.backprop import Model, backpropagate, predict
>>> from simulator.kernel.layers import Dense
>>> from simulator.kernel.losses import SQUARED_ERROR
>>> from simulator.kernel.sgd import WeightState, sgd_step

>>> inputs = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
>>> targets = np.array([[0], [1], [1], [0]])
>>> hidden = Dense(np.arange(2, 6), sources=np.arange(2), start=0, activation=TANH)
>>> output = Dense(np.array([6]), sources=hidden.units, start=hidden.stop, activation=LOGISTIC)
>>> model = Model([hidden, output], hidden.sources, output.units, 7, output.stop)
>>> parameters = np.random.default_rng(1).uniform(-1, 1, model.parameter_count)

>>> for epoch in range(1000):
...     signals = predict(model, parameters, inputs)
...     gradient = backpropagate(model, parameters, signals, targets, SQUARED_ERROR).gradient
...     change, _ = sgd_step(WeightState(parameters, gradient), rate=0.5)
...     parameters = parameters + change

>>> predict(model, parameters, inputs).output[:, 6].round().tolist()
[0.0, 1.0, 1.0, 0.0]
"""

from typing import NamedTuple

from simulator.kernel.graph.elementwise import Values


class WeightState(NamedTuple):
    """What an optimizer knows of a weight or a bias, or of a whole vector of them.

    Plain descent needs only the gradient. The rest is for others, such as momentum and Adam.
    """

    value: Values
    gradient: Values  # ∂E/∂w, over the patterns since the last step.
    memory: tuple[Values, Values] = (0.0, 0.0)  # What the optimizer kept from its last step.
    is_bias: Values = False
    update_number: Values = 1


# What an optimizer answers: the change Δw, and the memory for its next step.
Step = tuple[Values, tuple[Values, Values]]


def sgd_step(weight: WeightState, rate: float) -> Step:
    """Δw = −η · ∂E/∂w, where η is the learning rate."""
    return -rate * weight.gradient, weight.memory
