"""A training run that can stop after any pattern and go on later, with the same result."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from simulator.errors import UserError
from simulator.kernel.graph.checks import pattern_problems, training_problems
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.parameters import Wanted
from simulator.kernel.graph.problems import refuse
from simulator.kernel.graph.updates import as_learnt
from simulator.kernel.losses import SQUARED_ERROR, Loss
from simulator.kernel.training.loops.learning_state import LearningState
from simulator.kernel.training.loops.numpy_loop import NumpyLoop
from simulator.kernel.training.loops.shuffling import PatternOrder
from simulator.kernel.training.measuring import EpochErrors, Gauge, Sampling, every_epoch, no_epoch
from simulator.kernel.training.options.loss_choice import on_outputs
from simulator.kernel.training.procedure import Moment
from simulator.kernel.training.rule import Loop, Plan, Rule
from simulator.kernel.training.running.abilities import Abilities
from simulator.kernel.training.running.building import built, procedure_for
from simulator.kernel.training.running.divergence import divergence_message, finite, within_range
from simulator.kernel.training.running.loop_choice import Loops, runs_compiled
from simulator.kernel.training.running.one_thread import one_thread_for
from simulator.kernel.training.running.searching import searched, surface_of
from simulator.kernel.training.search import Search, Surface
from simulator.long_work import chance_to_stop
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.model.presenting import as_presented

_MOST_VALUES_KEPT = 250_000  # In the epochs that wait to be measured. More leave the cache.
_MOST_SEEN = 250_000  # Patterns, between two chances to stop a search.
_MOST_BUILT = 50_000  # Patterns that a procedure is given at once.


class Trainer:
    def __init__(
        self,
        network: Network,
        patterns: PatternSet,
        rule: Rule,
        settings: Wanted | None = None,
        seed: int = 1,
        shuffle: bool = True,
        layout: Layout | None = None,
    ) -> None:
        self.patterns = patterns = as_presented(patterns, network)
        self._lay_out(network, layout)
        refuse(pattern_problems(network, patterns))
        refuse(training_problems(network, patterns))
        self.order = PatternOrder(len(patterns), seed, shuffle)
        self.state = LearningState.starting_at(self.layout.vector(network), network.activations)
        self.epoch = 0  # Completed epochs.
        self.diverged = False
        self.finished = False  # The last epoch showed that the rule has nothing more to do.
        self._obstacle = ""  # What stopped a procedure, if it was not the size of the weights.
        self.rule = rule
        self.search: Search | None = None
        self._procedure = cache(partial(procedure_for, patterns))
        self.errors_so_far = np.zeros(0)  # Of the patterns in the unfinished epoch.
        self._plan: Plan
        self.use(rule, settings)

    def _lay_out(self, network: Network, layout: Layout | None = None) -> None:
        self.layout = layout or Layout(as_learnt(network))
        self.wiring = network  # With old weights, later.
        self._loops = Loops(self.layout, self.patterns)

    @property
    def is_compiled(self) -> bool:
        """Then it also leaves Python free for other threads while it trains."""
        return runs_compiled(self.rule, self.layout)

    @property
    def loss_name(self) -> str:
        """What the running error is a sum of."""
        own = self.plan.loss.name if self.plan.loss is not SQUARED_ERROR else self.rule.reports
        return own or self.layout.update.error.name

    @property
    def abilities(self) -> Abilities:
        return self._loops.chosen(self._plan, self.layout, self.patterns)

    @property
    def loop(self) -> Loop:
        return self.abilities.loop

    @property
    def plan(self) -> Plan:
        """For the epoch that is under way."""
        plan = self._plan
        if plan.seed != self.order.seed:  # An experiment gives each copy an order of its own.
            self._plan = plan = plan._replace(seed=self.order.seed)
        return plan.for_epoch(self.epoch)

    def prepare(self) -> None:
        """Compile what the run needs. It changes nothing, so another thread may call it."""
        if self.rule.procedure:
            return
        scratch = LearningState.starting_at(np.zeros(self.layout.size), self.layout.resting)
        self.loop.learn(scratch, self.plan, np.zeros(0, dtype=np.intp))

    @property
    def code_needed(self) -> object:
        """Two trainers for which this is equal run the same compiled code."""
        functions = frozenset((y.activation.name, y.output.name) for y in self.layout.all_layers)
        plan = self._plan
        options = plan.loss.name, bool(plan.dropout), bool(plan.penalties)
        return functions, self.wiring.stack, self.rule.name, options

    def use(self, rule: Rule, settings: Wanted | None = None) -> None:
        """Go on with these settings. A different rule starts without memory."""
        refuse(rule.misfits(self.wiring))
        refuse(rule.pattern_problems(self.wiring, self.patterns))
        checked = rule.settings(named=settings)
        refuse(rule.setting_problems(self.wiring, self.patterns, checked))
        self.settings = checked
        self.wiring = rule.with_recall(self.wiring, self.settings)
        self.layout = self.layout.recalling(self.wiring.recall)
        plan = Plan.of(rule, checked, len(self.patterns), self.order.seed)
        loss = on_outputs(plan.loss, self.wiring) if checked.get("loss") else plan.loss
        self._plan = plan._replace(loss=loss)
        if rule is not self.rule:
            self._forget(self.state.vector)
        elif plan.per_pattern and self.state.pending:  # The rest of a mini-batch will not come.
            empty = np.zeros(self.layout.size)
            self.state = replace(self.state, gradient=empty, pending=0, block=None)
        self.rule = rule
        self._resume()

    def move_to(self, vector: Floats) -> None:
        """Go on from other weights."""
        self._forget(vector)
        self._resume()

    def take_over(self, network: Network) -> None:
        """Go on from another network, which may have other units and links."""
        if network.links is not self.wiring.links or network.units is not self.wiring.units:
            self._lay_out(network)
        self.wiring = self.rule.with_recall(network, self.settings)
        self.layout = self.layout.recalling(self.wiring.recall)
        self.state.activations = network.activations
        self.move_to(self.layout.vector(network))

    def _forget(self, vector: Floats) -> None:
        position = self.state.position
        self.state = LearningState.starting_at(vector, self.state.activations)
        self.state.position = position

    def _resume(self) -> None:
        # A search remembers errors that it measured before the change, so it starts afresh.
        search = self.rule.search
        self.search = search(int(self.layout.trainable.sum())) if search else None
        self.diverged, self.finished, self._obstacle = False, False, ""

    def copy(self) -> "Trainer":
        """An independent run that continues exactly as this one would."""
        twin = copy.copy(self)
        twin.state, twin.search = self.state.copy(), copy.deepcopy(self.search)
        return twin

    def return_to(self, twin: "Trainer") -> None:
        """Become what a copy was."""
        vars(self).update(vars(twin.copy()))

    @property
    def network(self) -> Network:
        network = self.layout.with_vector(self.wiring, self.state.vector)
        # From now on the weights expect data that are scaled like these patterns.
        coding = self.patterns.coding or network.coding
        return replace(network, coding=coding) if self.presented else network

    def judge(self, patterns: PatternSet) -> Gauge:
        """For choosing the best moment. The SSE of votes is lowest before anything is learnt."""
        return Gauge(patterns, counts_wrong=self.rule.counts_votes)

    def error_on(self, patterns: PatternSet) -> float:
        return float(self.judge(patterns).read(self.layout, self.state.vector[None])[0])

    @property
    def presented(self) -> int:
        """Patterns presented since the start of the run."""
        return self.epoch * len(self.patterns) + self.state.position

    @property
    def next_pattern(self) -> int:
        return int(self._coming(1)[0])

    def _coming(self, most: int) -> Indices:
        return self.order.read(self.presented, most, self.rule.keeps_order)

    def train(self, epochs: int) -> Floats:
        """Finish this many epochs, and return the running loss of each."""
        return self.present(epochs * len(self.patterns) - self.state.position)

    def present(self, count: int) -> Floats:
        """Present this many patterns, and return the running loss of each epoch that ends."""
        goal, errors = self.presented + count, [np.zeros(0)]
        while self.presented < goal and not self.diverged:
            chance_to_stop()
            most = goal - self.presented
            errors.append((self._build if self.rule.procedure else self._learn)(most)[0])
        return np.concatenate(errors)

    @property
    def may_end(self) -> bool:
        """Whether its rule may finish by itself, after any epoch."""
        runner = self._procedure(self.rule) if self.rule.procedure else self.search
        return bool(runner and runner.may_end)

    @property
    def epochs_at_once(self) -> int:
        """How many can be measured in one go. Entering a loop costs more than a small epoch."""
        if self.search:
            does_many = not self.search.may_end
        else:
            does_many = not self.rule.procedure and bool(self.abilities.keeper)
        return max(1, _MOST_VALUES_KEPT // self.layout.size) if does_many else 1

    def present_and_measure(
        self,
        count: int,
        sampling: Sampling = every_epoch,
        gauges: Sequence[Gauge] = (),
        kept: list[Floats] | None = None,
    ) -> EpochErrors:
        """As `present`. It measures the error after the sampled epochs, and gauges after all.

        If there is a list for those `kept`, it gets tables of the weights after each epoch.
        """
        needed = every_epoch if gauges or kept is not None else sampling
        if needed is no_epoch:
            return EpochErrors.unmeasured(self.present(count), 0)
        goal, size, parts = self.presented + count, len(self.patterns), []
        at_once = self.epochs_at_once
        while self.presented < goal and not self.diverged:
            chance_to_stop()
            first, measured = self.epoch + 1, None
            most = min(goal - self.presented, at_once * size - self.state.position)
            if self.rule.procedure:  # It has measured its networks, and keeps only the last.
                needs_each = gauges or kept is not None
                running, measured = self._build(most if needs_each else goal - self.presented)
                vectors = self.state.vector[None].copy()
            elif at_once > 1:
                running, vectors = self._learn(most, needed)
            else:
                running, vectors = self.present(most), self.state.vector[None].copy()
            if not len(running):
                continue
            parts.append(errors := EpochErrors.unmeasured(running, len(gauges)))
            is_sampled = sampling(first + np.arange(len(running)))
            if measured is not None:
                errors.measured[is_sampled] = measured[is_sampled]
            elif is_sampled.any():
                sampled = vectors[is_sampled] if len(vectors) > is_sampled.sum() else vectors
                errors.measured[is_sampled] = self.read(Gauge(self.patterns), sampled)
            for column, gauge in enumerate(gauges):
                errors.gauged[:, column] = self.read(gauge, vectors)
            if kept is not None:
                kept.append(vectors)
        return EpochErrors.joined(parts, len(gauges))

    def read(self, gauge: Gauge, vectors: Floats) -> Floats:
        """By the rule's own loop where that can, which is faster."""
        method = None if self.rule.procedure else gauge.method_of(self.abilities)
        if method and gauge.patterns is not self.patterns:
            method = gauge.method_of(self._loops.chosen(self._plan, self.layout, gauge.patterns))
        return finite(method(vectors) if method else gauge.read(self.layout, vectors))

    def loss_on(self, patterns: PatternSet, loss: Loss | None = None) -> float:
        """Summed over the patterns, without dropout or penalties. Unless given, the run's own."""
        gauge = Gauge(patterns, loss or self._plan.loss)
        return float(gauge.read(self.layout, self.state.vector[None])[0])

    @property
    def chosen_loss(self) -> Loss | None:
        """The loss, if the option of that name has made it another than the squared error."""
        return self._plan.loss if self.settings.get("loss") else None

    def error_now(self) -> float:
        return float(self.read(Gauge(self.patterns), self.state.vector[None])[0])

    def _learn(self, most: int, sampling: Sampling = no_epoch) -> tuple[Floats, Floats]:
        """The running loss of each epoch that ends, and the weights after the sampled ones."""
        if self.search:
            return self._search(self.search, most)
        loop, keeper = (able := self.abilities).loop, able.keeper
        if isinstance(loop, NumpyLoop) and loop.has_lost_its_block(self.state):
            count = self.state.pending
            pending = self.order.read(self.presented - count, count, self.rule.keeps_order)
            loop.restore_block(self.state, self.plan, pending)
        if self._plan.changes_after(self.epoch):
            most = min(most, len(self.patterns) - self.state.position)
        order, before = self._coming(most), self.state.copy()
        ending = (before.position + len(order)) // len(self.patterns)
        wanted = np.flatnonzero(sampling(self.epoch + 1 + np.arange(ending)))
        with one_thread_for(self.layout.size * len(self.patterns)):
            if len(wanted) and keeper:
                squared, kept = keeper.learn_and_keep(self.state, self.plan, order, wanted)
            else:
                squared, kept = loop.learn(self.state, self.plan, order), np.zeros((0, 0))
        if not (np.isfinite(squared).all() and within_range(self.state.vector)):
            # Go back and try half as far, until the one pattern that breaks it is next.
            self.state = before
            self.diverged = len(order) == 1
            nothing = np.zeros(0), kept[:0]
            return nothing if self.diverged else self._learn(len(order) // 2, sampling)
        if len(self.errors_so_far):
            squared = np.concatenate([self.errors_so_far, squared])
        finished = len(squared) // len(self.patterns)
        whole = squared[: finished * len(self.patterns)]
        self.errors_so_far = squared[len(whole) :].copy()  # A view would keep all the others.
        self.epoch += finished
        running = np.add.reduceat(whole, np.arange(finished) * len(self.patterns))
        return running, kept

    def _build(self, most: int) -> tuple[Floats, Floats]:
        """The running loss of each epoch that ends, and the error of the network after it."""
        size, position = len(self.patterns), self.state.position
        epochs = 1 if self.may_end else 1 + _MOST_BUILT // size
        rows = self._coming(min(most, epochs * size - position))
        place = self.epoch, position, self.order.seed, self.state.notes, self.order.shuffle
        moment = Moment(self.network, self.layout, self.settings, *place)
        try:
            outcome = built(self._procedure(self.rule), moment, rows, self.errors_so_far)
        except UserError as error:
            outcome, self._obstacle = None, str(error)
        if not outcome:
            self.diverged = len(rows) == 1
            return (np.zeros(0), np.zeros(0)) if self.diverged else self._build(len(rows) // 2)
        (moment, self.errors_so_far, running, measured, self.finished), vector = outcome
        if moment.layout is not self.layout:
            self._lay_out(moment.network, moment.layout)
        self.state = LearningState.starting_at(vector, moment.network.activations)
        self.state.position, self.state.notes = moment.position, moment.notes
        self.wiring, self.epoch, self._obstacle = moment.network, moment.epoch, ""
        return running, finite(measured)

    @property
    def surface(self) -> Surface:
        return surface_of(self.layout, self.patterns, self.plan, self.abilities)

    def _search(self, search: Search, most: int) -> tuple[Floats, Floats]:
        """As `_learn`, but with the weights after every epoch."""
        state, size = self.state, len(self.patterns)
        if state.position + most < size:
            state.position += most
            self.errors_so_far = np.zeros(state.position)
            return np.zeros(0), np.zeros((0, self.layout.size))
        epochs = min((state.position + most) // size, self.epochs_at_once, 1 + _MOST_SEEN // size)
        errors, vectors, self.diverged = searched(
            search, self.surface, self.plan, state.vector, epochs
        )
        if len(errors):
            state.vector, state.position, self.errors_so_far = vectors[-1].copy(), 0, np.zeros(0)
            self.epoch, self.finished = self.epoch + len(errors), bool(search.ending)
        return errors, vectors

    @property
    def remark(self) -> str:
        """Why the rule has finished, if that needs saying."""
        if self.search:
            return self.search.ending
        return self._procedure(self.rule).remark(self.state.notes) if self.rule.procedure else ""

    def divergence_message(self) -> str:
        return self._obstacle or divergence_message(self.epoch + 1, self.settings)
