"""A stack as a Python module that needs only NumPy."""

from collections.abc import Iterator

from simulator.export.plan import StackPlan, Step
from simulator.export.python_source import SOFTMAX, module, spelt, table
from simulator.kernel.batch_normalisation import EPSILON
from simulator.kernel.families.stacks.passes import rows_at_once
from simulator.model.stacks import layers

_WINDOWS = '''\
def _windows(maps, size, stride, padding, border=0.0):
    """The axes are pattern, channel, row and column, and then row and column in the window."""
    around = (padding, padding)
    padded = np.pad(maps, ((0, 0), (0, 0), around, around), constant_values=border)
    windows = np.lib.stride_tricks.sliding_window_view(padded, (size, size), axis=(2, 3))
    return windows[:, :, ::stride, ::stride]'''

_CONVOLUTION = '''\
def _convolution(maps, weights, biases, size, stride, padding):
    """The weights' axes are filter, channel, row and column."""
    windows = _windows(maps, size, stride, padding)
    z = np.einsum("pcrkyx,fcyx->pfrk", windows, weights, optimize=True)
    return z + biases[:, None, None]'''

_MAX_POOLING = """\
def _max_pooling(maps, size, stride, padding):
    return _windows(maps, size, stride, padding, border=-np.inf).max(axis=(4, 5))"""

_MEAN_POOLING = """\
def _mean_pooling(maps, size, stride, padding):
    return _windows(maps, size, stride, padding).mean(axis=(4, 5))"""

_NORMALISATION = f'''\
def _normalisation(maps, scales, shifts, means, variances):
    """With the means and variances that training has left for each map."""
    maps = np.moveaxis(maps, 1, -1)
    z = scales * (maps - means) / np.sqrt(variances + {EPSILON}) + shifts
    return np.moveaxis(z, -1, 1)'''

_DENSE = '''\
def _dense(maps, weights, biases):
    """The weights have a row for each unit."""
    return maps.reshape(len(maps), -1) @ weights.T + biases'''

_FUNCTIONS: dict[type[layers.Layer], tuple[str, str]] = {
    layers.Convolution: ("_convolution", _CONVOLUTION),
    layers.MaxPooling: ("_max_pooling", _MAX_POOLING),
    layers.MeanPooling: ("_mean_pooling", _MEAN_POOLING),
    layers.BatchNormalisation: ("_normalisation", _NORMALISATION),
    layers.Dense: ("_dense", _DENSE),
}


def python_stack(plan: StackPlan, name: str) -> str:
    tables = (
        f"_{part.upper()}_{step.number} = _numbers({table(values)}).reshape({values.shape})\n"
        for step in plan.steps
        for part, values in step.arrays.items()
    )
    code = [*_functions(plan), "\n    ".join(_forward(plan)), "".join(tables)]
    return module(plan, name, "\n\n\n".join(code), rows_at_once(plan.stack))


def _functions(plan: StackPlan) -> Iterator[str]:
    stack = plan.stack
    if stack.has(layers.Sliding):
        yield _WINDOWS
    yield from (code for kind, (_, code) in _FUNCTIONS.items() if stack.has(kind))
    for word, formula in plan.formulas.items():
        yield f"def _{word}(z):\n    return {spelt(formula)}"
    if stack.layers[-1].activation == "softmax":
        yield "\n    ".join(["def _softmax(z):", *SOFTMAX])


def _forward(plan: StackPlan) -> Iterator[str]:
    """A dense layer gives a row for each pattern, so its units are reshaped if they form maps."""
    yield "def _forward(a):"
    are_rows = True
    for step in plan.steps:
        yield f"# {step.title}"
        layer, below = step.level.layer, step.level.below
        if isinstance(layer, layers.Dense):
            are_rows = True
        elif are_rows and not layers.is_flat(below):
            yield f"a = a.reshape({(-1, *below)})"
            are_rows = False
        z = "a" if isinstance(layer, layers.Dropout) else _call(step)
        if layer.activation != "linear":
            yield f"a = _{layer.activation}({z})"
        elif z != "a":
            yield f"a = {z}"
    yield "return a"


def _call(step: Step) -> str:
    layer = step.level.layer
    arguments = ["a", *(f"_{part.upper()}_{step.number}" for part in step.arrays)]
    if isinstance(layer, layers.Sliding):
        arguments.append(f"size={layer.size}, stride={layer.stride}, padding={layer.padding}")
    return f"{_FUNCTIONS[type(layer)][0]}({', '.join(arguments)})"
