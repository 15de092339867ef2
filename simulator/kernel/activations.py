"""Activation functions, each beside its derivative. This is the first of five short files.

    activations   what a unit makes of its input
    losses        how wrong an answer is
    layers        many units at once, forward and backward
    backprop      many layers in turn, which gives the gradient of the loss
    sgd           a step against that gradient, and an example that learns XOR

A unit adds up its weighted inputs and its bias into z, and its activation is a = f(z). Each
derivative f′(z) is written in terms of a, which the forward pass has already computed. One that
you add must take a too.

`Values` is a number or a whole array of them. `exp` and `where(condition, yes, no)` do what NumPy's
do. The program has its own so that it can also compile these same formulas, for speed.
"""

from collections.abc import Callable
from typing import NamedTuple

from simulator.kernel.graph.elementwise import Values, exp, where


class Activation(NamedTuple):
    function: Callable[[Values], Values]  # From z to a.
    derivative: Callable[[Values], Values]  # From a to f′(z).


def logistic(z: Values) -> Values:
    """The sigmoid: an S from 0 to 1."""
    return 1 / (1 + exp(-z))


def logistic_derivative(a: Values) -> Values:
    """Near 0 and 1 it vanishes, which is why a saturated unit learns slowly."""
    return a * (1 - a)


def tanh(z: Values) -> Values:
    """The same S, stretched to run from −1 to 1."""
    return 2 / (1 + exp(-2 * z)) - 1


def tanh_derivative(a: Values) -> Values:
    return 1 - a * a


def relu(z: Values) -> Values:
    """The rectified linear unit, max(0, z)."""
    return where(z < 0, 0.0, z)


def relu_derivative(a: Values) -> Values:
    return where(a > 0, 1.0, 0.0)


def leaky_relu(z: Values) -> Values:
    """A ReLU that keeps a slight slope below 0, so that a unit which is off can still learn."""
    return where(z < 0, 0.01 * z, z)


def leaky_relu_derivative(a: Values) -> Values:
    return where(a > 0, 1.0, 0.01)


def linear(z: Values) -> Values:
    """For outputs that may be any number."""
    return z


def linear_derivative(a: Values) -> Values:
    return 1.0


LOGISTIC = Activation(logistic, logistic_derivative)
TANH = Activation(tanh, tanh_derivative)
RELU = Activation(relu, relu_derivative)
LEAKY_RELU = Activation(leaky_relu, leaky_relu_derivative)
LINEAR = Activation(linear, linear_derivative)
