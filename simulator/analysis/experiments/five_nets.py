"""Le Cun's five nets (1989), trained alike on the same pictures.

The layers and the published figures are those in section 11.7 of Hastie, Tibshirani and Friedman,
The Elements of Statistical Learning. He counted more weights than these stacks have: every unit of
a map had a bias of its own, and a window at the edge had links to the border too.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from simulator.analysis.metrics.scores import evaluate
from simulator.errors import UserError
from simulator.i18n import tr, tr_later
from simulator.kernel.graph.layout import Layout
from simulator.kernel.training.start import TrainingConfig
from simulator.kernel.training.trainer import Trainer
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.model.stacks.building import stack_network
from simulator.model.stacks.notation import parse_stack
from simulator.model.stacks.stack import Stack
from simulator.properties import cached_property

_SHARED = "conv2x3:stride2:pad1:tanh"


class Net(NamedTuple):
    title: str
    stack: Stack
    published_weights: int
    published_accuracy: float


def _stack(*hidden: str) -> Stack:
    return parse_stack("-".join(["16x16", *hidden, "10"]))


NETS = (
    Net(tr_later("No hidden layer"), _stack(), 2570, 0.8),
    Net(tr_later("One hidden layer"), _stack("12:tanh"), 3214, 0.87),
    Net(tr_later("Local links"), _stack("8x8:local3:tanh", "4x4:local5:tanh"), 1226, 0.885),
    Net(tr_later("Shared weights"), _stack(_SHARED, "4x4:local5:tanh"), 1132, 0.94),
    Net(tr_later("Shared twice"), _stack(_SHARED, "conv4x5:stride2:pad2:tanh"), 1060, 0.984),
)


def place_among_nets(network: Network) -> int | None:
    return next((at for at, net in enumerate(NETS) if net.stack == network.stack), None)


def accuracy_of(network: Network, patterns: PatternSet, layout: Layout | None = None) -> float:
    right = evaluate(network, patterns, layout).right
    return 0.0 if right is None else float(right.mean())


class Contender:
    """One net's run. It only goes forwards, and another thread may read its scores meanwhile."""

    def __init__(
        self, net: Net, rule: str, config: TrainingConfig, training: PatternSet, test: PatternSet
    ) -> None:
        self._blank = replace(stack_network(net.stack), learning_function=rule)
        self._config, self._training, self._test = config, training, test
        self.scores: list[float] = []  # On the test set, from epoch 0.

    @cached_property
    def _trainer(self) -> Trainer:
        network = self._config.with_new_weights(self._blank, self._training)
        return self._config.trainer(network, self._training)

    def train_until(self, epoch: int) -> Iterator[float]:
        """It yields each new score, and can be left after any."""
        trainer = self._trainer
        while len(self.scores) <= epoch:
            if self.scores:
                trainer.present(len(trainer.patterns))
            network = trainer.layout.with_vector(self._blank, trainer.state.vector)
            self.scores.append(accuracy_of(network, self._test, trainer.layout))
            yield self.scores[-1]

    def score_at(self, epoch: int) -> float | None:
        """Or the latest, if it has not got so far yet."""
        return self.scores[min(epoch, len(self.scores) - 1)] if self.scores else None


def contenders(
    rule: str, config: TrainingConfig, training: PatternSet | None, test: PatternSet | None
) -> list[Contender]:
    stack = NETS[0].stack
    sizes = {(each.input_count, each.output_count) for each in (training, test) if each}
    if not (training and test and sizes == {(stack.input.size, stack.output.size)}):
        raise UserError(tr("This needs pictures of 16×16 in ten classes, and a test set of them."))
    return [Contender(net, rule, config, training, test) for net in NETS]
