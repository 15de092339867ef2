"""Kohonen's self-organising maps."""

from simulator.i18n import tr_later
from simulator.kernel.families.family import Family
from simulator.kernel.families.kind import Kind
from simulator.kernel.families.kohonen import grid, rules, starts

FAMILY = Family(
    kinds=[
        Kind(
            "kohonen",
            tr_later("Kohonen map"),
            "{inputs}-8x8",
            "Kohonen_Euclidean",
            "Kohonen_Order",
            ("Act_Euclid",),
            grid.as_map,
        )
    ],
    starts=starts.STARTS,
    updates=[grid.MapUpdate("Kohonen_Order")],
    rules=rules.RULES,
)
