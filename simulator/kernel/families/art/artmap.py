"""ARTMAP (Carpenter, Grossberg and Reynolds, 1991): two ART1 nets and a map between them.

A pattern is the input of net a followed by that of net b, its label. When a's category predicts
another label, the vigilance rises just enough to reset it, and the search goes on.
"""

import numpy as np

from simulator.i18n import tr_later
from simulator.kernel.families.art import circuits
from simulator.kernel.families.art.resonance import Art1, Search, Trial, vigilance
from simulator.kernel.graph.parameters import Settings
from simulator.kernel.graph.updates import NO_CATEGORY
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network

_RISE = 0.0001


class Artmap(Art1):
    """It is net a, which has net b and the map as its parts."""

    circuit = circuits.ARTMAP
    parameters = (
        vigilance(0.7),
        vigilance(1.0, "vigilance_b", tr_later("Vigilance for labels")),
        vigilance(1.0, "vigilance_map", tr_later("Vigilance of the map")),
    )

    def __init__(self, network: Network) -> None:
        found = self.circuit.found_in(network)
        assert found
        super().__init__(network, found.part(Art1.circuit, "a"))
        self.b = Art1(network, found.part(Art1.circuit, "b"))
        self.map_units, self.to_map = found.units["map"], found.links["dela", "map"]
        self.given = np.append(self.units["inp"], self.b.units["inp"])
        self._constants = found.constants_by_link

    @classmethod
    def answering(cls, network: Network) -> Indices:
        found = cls.circuit.found_in(network)
        return found.units["map"] if found else network.hidden

    def search(self, vector: Floats, pattern: Floats, settings: Settings) -> Search:
        own, label = np.split(pattern, [len(self.bottom_up)])
        partner = self.b.search(vector, label, {"vigilance": settings["vigilance_b"]})
        if label.any() and partner.winner == NO_CATEGORY:
            return super().search(vector, 0 * own, settings)._replace(partner=partner)
        needed, tried = settings["vigilance"], list[Trial]()
        while True:
            found = super().search(vector, own, {"vigilance": needed})
            tried += found.trials[len(tried) :]
            is_over = NO_CATEGORY in (found.winner, partner.winner)
            if is_over or (
                vector[self.to_map[found.winner, partner.winner]] >= settings["vigilance_map"]
            ):
                return found._replace(trials=tried, partner=partner)
            tried[-1] = tried[-1]._replace(mispredicts=True)
            needed = tried[-1].match + _RISE

    def learn(self, vector: Floats, found: Search, settings: Settings) -> None:
        super().learn(vector, found, settings)
        if found.partner and found.partner.winner != NO_CATEGORY:
            self.b.learn(vector, found.partner, settings)
            chosen = np.arange(len(self.map_units)) == found.partner.winner
            vector[self.to_map[found.winner]] = chosen

    def show(self, vector: Floats, pattern: Floats, found: Search, activation: Floats) -> None:
        assert found.partner
        super().show(vector, pattern, found, activation)
        self.b.show(vector, pattern, found.partner, activation)
        if found.winner != NO_CATEGORY:
            activation[self.map_units] = vector[self.to_map[found.winner]]
            if found.partner.winner != NO_CATEGORY:
                activation[self.map_units] *= activation[self.b.units["del"]]
