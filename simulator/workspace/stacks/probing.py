"""The presented picture inside the open stack, and the commands that move what is looked at."""

from operator import is_not
from typing import NamedTuple

from simulator.analysis.views.stacks.answer import Answer, answer_of, output_names
from simulator.analysis.views.stacks.feature_maps import FeatureMaps, feature_maps, stack_of
from simulator.analysis.views.stacks.probe import Probe, Spot, neighbour
from simulator.analysis.views.stacks.receptive_fields import position_over
from simulator.analysis.views.stacks.saliency import has_slopes, picture_shape_of
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.model.picture_shape import PictureShape
from simulator.model.stacks.stack import Stack
from simulator.workspace.parts.view import View


class Scene(NamedTuple):
    """All that a picture of a stack shows, at one moment."""

    found: FeatureMaps
    probe: Probe
    answer: Answer

    @classmethod
    def sample(cls, network: Network, patterns: PatternSet | None) -> "Scene":
        """With the first pattern, if it fits."""
        fits = patterns and patterns.input_count == len(network.inputs)
        inputs = patterns.inputs[0] if patterns and fits else network.activations[network.inputs]
        found, names = feature_maps(network, inputs), output_names(network, patterns)
        return cls(found, Probe(), answer_of(network, names, found.maps[-1].ravel()))

    @property
    def stack(self) -> Stack:
        return self.found.stack

    @property
    def marked(self) -> Spot | None:
        """The unit whose receptive field is drawn."""
        return self.probe.pointed or self.probe.picked

    @property
    def unit(self) -> Spot:
        """Until one is picked, the most active unit of the map stands in."""
        return self.probe.picked or self.found.strongest(self.probe.layer, self.probe.channel)


class Probing:
    def __init__(self, view: View) -> None:
        self.view = view
        self._named: tuple[tuple[object, ...], tuple[str, ...]] = ((None,) * 3, ())

    @property
    def network(self) -> Network:
        return self.view.answers.network

    @property
    def probe(self) -> Probe:
        stack = self.network.stack
        return self.view.probe.within(stack) if stack else self.view.probe

    @property
    def inputs(self) -> Floats:
        view, patterns = self.view, self.view.answers.patterns
        if view.by_hand and view.drawing is not None:
            return view.drawing
        if patterns and view.answers.available and not view.by_hand:
            row: Floats = patterns.inputs[view.pattern]
            return row
        return self.network.activations[self.network.inputs]

    @property
    def picture_shape(self) -> PictureShape | None:
        answers = self.view.answers
        own = answers.patterns.picture if answers.patterns and answers.available else None
        return own or picture_shape_of(self.network)

    @property
    def has_saliency(self) -> bool:
        layout = self.view.answers.layout
        return bool(layout and has_slopes(layout) and self.picture_shape)

    @property
    def names(self) -> tuple[str, ...]:
        """Of the classes. Finding them may read all the targets, so they are kept."""
        network, patterns = self.network, self.view.answers.patterns
        wanted = network.units, network.coding, patterns
        if any(map(is_not, wanted, self._named[0])):
            self._named = wanted, output_names(network, patterns)
        return self._named[1]

    def answer(self) -> Answer:
        network = self.network
        if network.stack:
            outputs = feature_maps(network, self.inputs).maps[-1].ravel()
        else:
            outputs = self.view.activations()[network.outputs]
        targets = self.view.targets() if self.view.answers.threshold is not None else None
        return answer_of(network, self.names, outputs, targets)

    def scene(self) -> Scene | None:
        if not self.network.stack:
            return None
        return Scene(feature_maps(self.network, self.inputs), self.probe, self.answer())

    def _show(self, probe: Probe) -> None:
        if probe != self.view.probe:
            self.view.show_probe(probe)

    def choose_layer(self, layer: int) -> None:
        if layer != self.probe.layer:
            self._show(self.probe._replace(layer=layer, position=None, is_sliding=False))

    def choose_map(self, channel: int, layer: int = 0) -> None:
        self.choose_layer(layer or self.probe.layer)
        self._show(self.probe._replace(channel=channel))

    def choose_source(self, source: int) -> None:
        self._show(self.probe._replace(source=source))

    def choose_position(self, position: tuple[int, int] | None) -> None:
        self._show(self.probe._replace(position=position, is_sliding=False))

    def choose_class(self, output: int | None) -> None:
        self._show(self.probe._replace(output=output))

    def choose_panel(self, key: str) -> None:
        self._show(self.probe._replace(panel=key, pointed=None, is_sliding=False))

    def pick(self, spot: Spot | None) -> None:
        """A pixel of the picture stands for the unit above it."""
        if spot and spot.layer:
            self._show(self.probe.on(spot)._replace(is_sliding=False))
        elif spot:
            self.pick_over(spot)
        else:
            self.choose_position(None)

    def pick_over(self, below: Spot) -> None:
        """The window of the chosen map moves there."""
        self.choose_position(position_over(stack_of(self.network), self.probe.layer, below))

    def point_at(self, spot: Spot | None) -> None:
        self._show(self.view.probe._replace(pointed=spot if spot and spot.layer else None))

    def next_unit(self, step: int) -> Spot | None:
        """At first, the top left one of the chosen map."""
        probe = self.probe
        if probe.picked:
            return neighbour(stack_of(self.network), probe.picked, step)
        return Spot(probe.layer, probe.channel) if step > 0 else None

    def step(self, step: int) -> None:
        """After the last output it begins again."""
        self.pick(self.next_unit(step) or (Spot(1) if step > 0 else None))

    def set_sliding(self, is_sliding: bool) -> None:
        """It goes on from where it stands, or else from the corner."""
        probe = self.probe
        if is_sliding and not (probe.position and self._next_in_map()):
            probe = probe._replace(position=(0, 0))
        self._show(probe._replace(is_sliding=is_sliding))

    def slide_on(self) -> None:
        """It stops when the map is full."""
        spot = self._next_in_map()
        self._show(self.probe.on(spot) if spot else self.probe._replace(is_sliding=False))

    def _next_in_map(self) -> Spot | None:
        spot = self.next_unit(1) if self.network.stack else None
        return spot if spot and spot[:2] == self.probe[:2] else None
