"""What one frame of the network's picture shows, and the legend that explains it."""

import numpy as np
from PySide6.QtCore import Qt

from simulator.analysis.explain.phases import Kind
from simulator.analysis.views.lost_links import lost_links
from simulator.gui.panels.network.drawing.geometry import CURVED_LINKS_UP_TO, Geometry
from simulator.gui.widgets import theme
from simulator.gui.widgets.plots.legend import Entry, Line, Mark
from simulator.i18n import decimal, tr
from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.network import Network
from simulator.model.wiring.grid import layer_sizes
from simulator.properties import cached_property
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.selection import Selection
from simulator.workspace.parts.view import View

ALL_LINKS_UP_TO, STRONGEST_LINKS, WIDE_LINKS_UP_TO = 2000, 1000, 200
_FIGURES_UP_TO = 6  # With so few links, each shows its weight.


def _strongest(weights: Floats) -> Indices:
    """None is weaker than the last of a sample's strongest, which rules most links out at once."""
    sample = abs(weights[:: 1 + len(weights) // (30 * STRONGEST_LINKS)])
    least = np.partition(sample, -STRONGEST_LINKS)[-STRONGEST_LINKS]
    strong = np.flatnonzero(~((-least < weights) & (weights < least)))
    return strong[np.argpartition(abs(weights[strong]), -STRONGEST_LINKS)[-STRONGEST_LINKS:]]


def links_to_draw(network: Network, selected: tuple[int, ...]) -> Indices:
    """All links if they are few. Otherwise the strongest, and those of the selected units."""
    count = len(network.links)
    if count <= ALL_LINKS_UP_TO:
        return np.arange(count)
    strongest = _strongest(network.weights)
    if not selected:
        return strongest
    touching = np.isin(network.links.sources, selected) | np.isin(network.links.targets, selected)
    return np.union1d(strongest, np.flatnonzero(touching)[:ALL_LINKS_UP_TO])


class Scene:
    """Without `activations` it is the wiring alone, whatever pattern is presented."""

    is_hurried = False  # Then a tangle of links is not smoothed.

    def __init__(
        self,
        documents: Documents,
        view: View,
        selection: Selection,
        geometry: Geometry,
        on_stage: bool,
        activations: Floats | None,
    ) -> None:
        self.documents, self.view, self.selection = documents, view, selection
        self.geometry, self.on_stage = geometry, on_stage
        self.signals = signals = activations is not None
        self.network, self.walk = view.answers.network, view.walk
        self.activations = np.zeros(len(self.network.units)) if activations is None else activations
        self.targets = view.targets() if signals else None
        # Below 2, weights are drawn to one scale, so that growth from a small start shows.
        weights = self.network.weights
        self.full_weight = max(2.0, float(weights.max(initial=0)), -float(weights.min(initial=0)))
        self.has_figures = signals and len(self.network.links) <= _FIGURES_UP_TO
        self.has_wide_links = len(self.network.links) <= WIDE_LINKS_UP_TO
        self.has_hollow_links = self.has_wide_links and not on_stage  # A projector washes them out.

    @cached_property
    def drawn(self) -> Indices:
        drawn = links_to_draw(self.network, self.selection.units)
        if len(self.returning):
            drawn = np.setdiff1d(drawn, self.returning)
        return drawn[self.network.weights[drawn] != 0] if self.view.damage else drawn

    @cached_property
    def returning(self) -> Indices:
        """The links into context units, where arrows stand for them."""
        if not len(self.geometry.contexts):
            return self.geometry.contexts
        return np.flatnonzero(np.isin(self.network.links.targets, self.geometry.contexts))

    @cached_property
    def cut(self) -> tuple[Indices, Indices]:
        """The ends of the links lost to damage, or else to pruning. Only the stage shows them."""
        network, start, links = self.network, self.documents.state.start, self.network.links
        if self.on_stage and len(start.links) <= CURVED_LINKS_UP_TO:
            if self.view.damage:
                off = (network.weights == 0) & (self.documents.network.weights != 0)
                return links.sources[off], links.targets[off]
            if len(links) < len(start.links):
                return lost_links(start, network)
        return links.sources[:0], links.targets[:0]

    @property
    def cut_colour(self) -> str:
        return theme.current().bad if self.view.damage else theme.current().faint

    @property
    def has_captions(self) -> bool:
        """Where units are blank or a layer is folded, the picture does not speak for itself."""
        geometry = self.geometry
        return bool(geometry.layers) and (geometry.has_folded_layer or not self.signals)

    @property
    def is_arch(self) -> bool:
        return self.on_stage and self.geometry.is_cascade

    @property
    def has_arrows(self) -> bool:
        """They lead into the newest unit, unless something else is being looked at."""
        return self.is_arch and bool(self.newest) and not (self.walk or self.selection.units)

    @cached_property
    def winner(self) -> int | None:
        """The most active output, where they are classes and too many to show their values."""
        if not (self.on_stage and self.targets is not None and self.frames_targets):
            return None
        outputs = self.activations[self.network.outputs]
        is_clear = self.view.answers.has_verdicts and np.isfinite(outputs).all()
        return int(self.network.outputs[outputs.argmax()]) if is_clear else None

    def is_frozen(self, unit: int) -> bool:
        return self.network.units[unit].frozen and unit not in self.geometry.contexts

    @cached_property
    def newest(self) -> tuple[int, ...]:
        """The unit that a growing cascade gained last."""
        grown = len(self.network.hidden) > len(self.documents.state.start.hidden)
        return (int(self.network.hidden[-1]),) if grown and self.geometry.is_cascade else ()

    @cached_property
    def in_focus(self) -> Flags | None:
        """Which of the drawn links are at work, or belong to the units that are picked."""
        if self.walk:
            return self.walk.phase.links(self.network, self.walk.trace)[self.drawn]
        if not (units := self.selection.units or self.newest):
            return None
        wiring = self.network.links
        sources, targets = wiring.sources[self.drawn], wiring.targets[self.drawn]
        return np.isin(sources, units) | np.isin(targets, units)

    @property
    def frames_targets(self) -> bool:
        """Outputs in several columns have no room beside them for their targets."""
        return not self.geometry.last_in_row[self.network.outputs].all()

    def legend(self) -> list[Entry]:
        signs, weights = self._signs(), self.network.weights[self.drawn]
        if self.on_stage and signs:
            present = (weights > 0).any(), (weights < 0).any()
            signs = [entry for entry, there in zip(signs, present, strict=True) if there]
        return [*signs, *self._lasting(), *self._passing()] if self.network.units else []

    def fullest_legend(self) -> list[Entry]:
        """With room for one entry that comes and goes."""
        return [*self._signs(), *self._lasting(), Line(tr("cut link"), theme.current().bad)]

    def _signs(self) -> list[Entry]:
        if self.network.stack:
            return []
        colours, limit = theme.current(), decimal(self.full_weight, ".3g")
        if self.on_stage:
            positive, negative = tr("positive weight"), tr("negative weight")
        else:
            positive, negative = tr("weight +{limit}").format(limit=limit), f"−{limit}"
        return [
            Line(positive, colours.positive),
            Line(negative, colours.negative, hollow=self.has_hollow_links),
        ]

    def _lasting(self) -> list[Entry]:
        colours = theme.current()
        entries: list[Entry] = []
        if self.signals:
            entries.append(Mark(tr("active"), colours.positive))
        if self.targets is not None and self.frames_targets:
            entries.append(Mark(tr("target"), colours.good, "s", hollow=True))
        if self.winner is not None:
            entries.append(Mark(tr("answer"), colours.ink, hollow=True))
        if len(self.returning):
            sources = self.network.links.sources[self.returning]
            of_output = np.isin(sources, self.network.outputs).any()
            text = tr("copy of the output") if of_output else tr("copy of the hidden layer")
            entries.append(Line(text, colours.highlight))
        if self.geometry.has_frozen_units and any(
            map(self.is_frozen, range(len(self.activations)))
        ):
            entries.append(Line(tr("frozen"), colours.ink, Qt.PenStyle.DotLine))
        return entries

    def _passing(self) -> list[Entry]:
        colours = theme.current()
        entries: list[Entry] = []
        if (self.activations < 0).any():
            entries.append(Mark(tr("below zero"), colours.negative))
        if self.walk:
            entries.append(Mark(tr("at work"), colours.highlight, hollow=True))
            if self.walk.phase.kind is Kind.UPDATE and self.has_figures:
                entries[-1] = Mark(tr("change"), colours.highlight, "s")
        elif self.newest:
            entries.append(Mark(tr("newest unit"), colours.highlight, hollow=True))
        if self.has_arrows and len(self.network.hidden) > 1:
            entries.append(Line(tr("frozen"), colours.rule))
        if len(self.cut[0]):
            entries.append(Line(tr("cut link"), self.cut_colour, Qt.PenStyle.DashLine))
        elif not self.on_stage and len(self.network.links) < len(self.documents.state.start.links):
            entries.append(Line(tr("just cut"), colours.bad))
        if self.view.damage.units or self.view.damage.unit_share:
            entries.append(Mark(tr("switched off"), colours.bad, "x"))
        if self.selection.marked:
            entries.append(Mark(tr("marked as sources"), colours.highlight, "s", hollow=True))
        return entries

    def caption(self) -> str:
        if self.network.stack:
            text = tr("The inputs and outputs of the stack {layers}.")
            return text.format(layers=layer_sizes(self.network))
        if len(self.network.links) <= ALL_LINKS_UP_TO:
            return ""
        text = tr("Strongest {shown} of {total} links; click a unit for all of its own.")
        return text.format(shown=STRONGEST_LINKS, total=len(self.network.links))
