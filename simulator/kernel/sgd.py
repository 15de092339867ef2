"""Gradient descent. The gradient points uphill, so each weight takes a small step the other way.

A step after all patterns is batch gradient descent. A step after each pattern, or after a few
drawn at random, is stochastic gradient descent (SGD). The step itself is the same.

Here the five files learn XOR. Units 0 and 1 are the inputs, 2 to 5 are hidden, and 6 answers.

>>> import numpy as np
>>> from simulator.kernel.activations import LOGISTIC, TANH
>>> from simulator.kernel.backprop import Model, backpropagate, forward_pass
>>> from simulator.kernel.layers import Dense
>>> from simulator.kernel.losses import SQUARED_ERROR
>>> from simulator.kernel.sgd import weight_change

>>> inputs = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
>>> targets = np.array([[0], [1], [1], [0]])  # A row per pattern, even with one output.
>>> hidden = Dense(units=np.arange(2, 6), sources=np.arange(2), start=0, activation=TANH)
>>> last = Dense(units=np.array([6]), sources=hidden.units, start=hidden.stop, activation=LOGISTIC)
>>> model = Model(
...     layers=[hidden, last],
...     inputs=hidden.sources,
...     outputs=last.units,
...     unit_count=7,
...     parameter_count=last.stop,
... )
>>> parameters = np.random.default_rng(1).uniform(-1, 1, model.parameter_count)

>>> def there_and_back(parameters):
...     signals = forward_pass(model, parameters, inputs)
...     return backpropagate(model, parameters, signals, targets, SQUARED_ERROR)

First a check: nudging a parameter must change the loss as the gradient says it will.

>>> nudged = parameters.copy()
>>> nudged[0] += 1e-6
>>> before, after = there_and_back(parameters), there_and_back(nudged)
>>> slope = (after.losses.sum() - before.losses.sum()) / 1e-6
>>> bool(abs(slope - before.gradient[0]) < 1e-6)
True

>>> for epoch in range(1000):
...     parameters = parameters + weight_change(there_and_back(parameters).gradient, rate=0.5)

>>> forward_pass(model, parameters, inputs).output[:, model.outputs].round().tolist()
[[0.0], [1.0], [1.0], [0.0]]
"""

from simulator.kernel.graph.elementwise import Values


def weight_change(gradient: Values, rate: float) -> Values:
    """Δw = −η · ∂E/∂w, where η is the learning rate.

    Since ∂E/∂w = −δ · o, this is the textbook's Δw = η · δ · o.
    """
    return -rate * gradient
