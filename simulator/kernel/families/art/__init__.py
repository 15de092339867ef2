"""Adaptive resonance: ART1, ART2 and ARTMAP."""

from simulator.i18n import tr_later
from simulator.kernel.families.art import circuits, rules, starts
from simulator.kernel.families.art.artmap import Artmap
from simulator.kernel.families.art.resonance import Art1, Art2
from simulator.kernel.families.art.searching import Searching
from simulator.kernel.families.family import Family
from simulator.kernel.families.kind import Kind

FAMILY = Family(
    kinds=[
        Kind(
            "art1",
            tr_later("ART1, for values 0 and 1"),
            "{inputs}-26",
            "ART1",
            "ART1_Stable",
            build=circuits.ART1.network,
            input_levels=(0, 1),
        ),
        Kind(
            "art2",
            tr_later("ART2, for any values"),
            "{inputs}-12",
            "ART2",
            "ART2_Stable",
            build=circuits.ART2.network,
            input_levels=(0, 1),
        ),
    ],
    starts=starts.STARTS,
    # SNNS's synchronous form takes one tick of the control units. Here both search to the end.
    updates=[
        Searching(f"{art.circuit.name}_{form}", art)
        for art in (Art1, Art2, Artmap)
        for form in ("Stable", "Synchronous")
    ],
    rules=rules.RULES,
)
