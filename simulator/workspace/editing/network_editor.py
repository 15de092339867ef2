"""The network editor's commands: they act on the selection, and each is one step to undo."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from simulator.errors import FileError, UserError
from simulator.formats.snns.net.reader import parse_network
from simulator.formats.snns.net.writer import network_text
from simulator.i18n import tr
from simulator.kernel.graph.checks import network_problems
from simulator.kernel.graph.units.unit_functions import ACTIVATIONS, has_softmax
from simulator.kernel.graph.updates import UPDATES, update_of
from simulator.long_work import stoppable, wait_for
from simulator.model.editing import network_editing as edits
from simulator.model.network import Network, Recall, Role
from simulator.model.wiring.grid import display_positions
from simulator.model.wiring.topology import distinct
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.editing import Editing
from simulator.workspace.parts.selection import Selection
from simulator.workspace.parts.view import View

_MANY_LINKS = 10_000  # Making a Python number for each would hold the window up.


class NetworkEditor:
    def __init__(
        self, documents: Documents, view: View, selection: Selection, editing: Editing
    ) -> None:
        self.documents, self.view = documents, view
        self.selection, self.editing = selection, editing

    @property
    def units(self) -> tuple[int, ...]:
        return self.selection.units

    @property
    def _seed(self) -> int:
        return self.documents.state.training.seed

    def select(self, units: edits.Chosen = (), links: edits.Chosen = ()) -> None:
        chosen, wired = (distinct(np.asarray(each, dtype=np.int64)) for each in (units, links))
        packed = array("q", wired.tobytes())
        listed = packed if len(packed) > _MANY_LINKS else tuple(packed)
        self.selection.select(tuple(chosen.tolist()), listed, self.selection.marked)

    def toggle(self, units: edits.Chosen = (), links: edits.Chosen = ()) -> None:
        self.select(
            list(set(self.units) ^ set(units)), list(set(self.selection.links) ^ set(links))
        )

    def select_all(self) -> None:
        self.select(range(len(self.documents.network.units)))

    def select_incoming_links(self) -> None:
        self.select(links=np.flatnonzero(np.isin(self.documents.network.links.targets, self.units)))

    def select_neighbour(self, current: int | None, right: int, down: int, extend: bool) -> int:
        """Move on to the nearest unit in a direction, and return it."""
        cells = display_positions(self.documents.network)
        unit = 0
        if current is not None:
            offsets = cells - cells[current]
            ahead, aside = offsets @ (right, down), abs(offsets @ (down, right))
            distance = np.where(ahead > 0, ahead + 3 * aside, np.inf)
            unit = int(distance.argmin()) if np.isfinite(distance.min()) else current
        self.select([*self.units, unit] if extend else [unit])
        return unit

    def _grow(self, label: str, edit: Callable[[Network], Network]) -> None:
        """An edit that adds units, which become the selection."""
        before = len(self.documents.network.units)
        self.editing.edit_network(label, edit)
        self.select(range(before, len(self.documents.network.units)))

    def add_unit(self, role: Role, cell: tuple[int, int] | None = None) -> None:
        """Without a cell, it goes below the last unit of its role."""
        network = self.documents.network
        if cell is None:
            fellows = display_positions(network)[network.with_role(role)].tolist()
            cell = fellows[-1] if fellows else ({Role.INPUT: 1, Role.OUTPUT: 9}.get(role, 5), 1)
        self._grow(tr("Add unit"), partial(edits.add_unit, role=role, cell=cell))

    def duplicate(self) -> None:
        self._grow(tr("Duplicate"), partial(edits.duplicate, units=self.units, seed=self._seed))

    def delete(self) -> None:
        units, links = self.units, self.selection.links
        self.editing.edit_network(tr("Delete"), partial(edits.remove, units=units, links=links))

    def copied_text(self) -> str:
        """The selection as a small .net file, so that another window can paste it."""
        return "".join(network_text(edits.excerpt(self.documents.network, self.units)))

    def paste(self, text: str) -> None:
        try:
            piece, _ = parse_network(text)
        except FileError as error:
            raise UserError(tr("The clipboard holds no units. Copy some first.")) from error
        self._grow(tr("Paste"), partial(edits.paste, piece=piece))

    def move(self, right: int, down: int) -> None:
        edit = partial(edits.move, units=self.units, right=right, down=down)
        self.editing.edit_network(tr("Move"), edit)

    def tidy(self) -> None:
        if update_of(self.documents.network).has_a_grid:
            raise UserError(tr("A map learns on the grid that is drawn, so it is left as it is."))
        self.editing.edit_network(tr("Tidy layout"), edits.tidy)

    def fitting_updates(self) -> dict[str, bool]:
        """Those that can run the network, each with whether its rule can then train it."""
        given, rule = self.documents.network, self.documents.rule

        def fitting() -> Iterator[tuple[str, bool]]:
            for name in stoppable(dict.fromkeys([given.update_function, *UPDATES])):
                network = replace(given, update_function=name, recall=Recall())
                if name == given.update_function or not any(network_problems(network)):
                    yield name, not (rule and any(rule.misfits(network)))

        found = wait_for(tr("Working…"), lambda: list(fitting()))
        return dict(sorted(found, key=lambda item: not item[1]))

    def set_update(self, name: str, steps: int) -> None:
        network = self.documents.network
        kept = network.recall.parameters if name == network.update_function else ()
        edit = partial(replace, update_function=name, recall=Recall(steps, kept))
        self.editing.edit_network(tr("Change update function"), edit)

    def insert_layer(self, after: int, size: int, function: str) -> None:
        edit = partial(
            edits.insert_layer, after=after, size=size, function=function, seed=self._seed
        )
        self._grow(tr("Insert layer"), edit)

    def mark_sources(self) -> None:
        self.selection.select(marked=self.units)

    def link(self, source: int, target: int) -> None:
        """A selected end stands for the whole selection."""
        sources = self.units if source in self.units else (source,)
        targets = self.units if target in self.units and source not in self.units else (target,)
        self._rewire(
            tr("Link"), partial(edits.connect, sources=sources, targets=targets, seed=self._seed)
        )

    def connect(self) -> None:
        marked = self.selection.marked
        edit = partial(edits.connect, sources=marked, targets=self.units, seed=self._seed)
        self._rewire(tr("Connect"), edit)

    def disconnect(self) -> None:
        """From the marked units, or if none are marked, among the selected ones."""
        others = self.selection.marked or self.units
        self._rewire(tr("Disconnect"), partial(edits.disconnect, some=others, others=self.units))

    def _rewire(self, label: str, edit: Callable[[Network], Network]) -> None:
        units, edited = self.units, self.editing.edited(edit)
        if len(edited.network.links) != len(self.documents.network.links):
            self.editing.adopt(label, edited)
        self.selection.select(units)

    def change_units(self, **traits: Any) -> None:
        function = ACTIVATIONS.get(traits.get("activation_function", ""))
        if function and not function.has_steepness:
            traits["steepness"] = 1.0
        network, units = self.documents.network, self.units
        outputs = network.outputs.tolist()
        if function and (function.is_softmax or has_softmax(network)) and {*units} & {*outputs}:
            units = tuple(sorted({*units, *outputs}))  # A softmax is for all outputs or for none.
        edit = partial(edits.change_units, units=units, **traits)
        self.editing.edit_network(tr("Change units"), edit, gesture=(self.units, *traits))

    def set_bias(self, value: float) -> None:
        self._set(tr("Change bias"), "biases", self.units, value)

    def set_weight(self, value: float) -> None:
        self._set(tr("Change weight"), "weights", self.selection.links, value)

    def set_activation(self, value: float) -> None:
        """Setting an input by hand presents it, in place of the pattern."""
        network, units = self.documents.network, self.units
        if np.isin(units, network.inputs).any():
            shown = network.activations.copy()
            shown[network.inputs] = self.view.activations()[network.inputs]
            shown[list(units)] = value
            self.view.by_hand, self.view.drawing = True, None
            self.editing.edit_network(
                tr("Change activation"), lambda net: replace(net, activations=shown), (units, "act")
            )
        else:
            self._set(tr("Change activation"), "activations", units, value)

    def _set(self, label: str, values: str, chosen: Sequence[int], value: float) -> None:
        if chosen:  # A field may hand in its value just after its units have gone.
            edit = partial(edits.set_values, array=values, chosen=chosen, value=value)
            self.editing.edit_network(label, edit, gesture=(chosen, values))
