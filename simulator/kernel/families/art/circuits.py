"""SNNS's ART networks, unit by unit.

SNNS searches for a category by stepping control units. They are built so that SNNS can run the
file, but our kernel searches directly and uses only the links that learn.
"""

from simulator.kernel.families.art.wiring import Bundle, Circuit, Group
from simulator.model.network import Role


def _ones(text: str) -> list[Bundle]:
    """Links of weight 1, each written as source>target or source>target:site."""
    words = (word.replace(">", ":").split(":") for word in text.split())
    return [Bundle(source, target, 1.0, "".join(site)) for source, target, *site in words]


def _art1(suffix: str = "", count_full: str = "Act_ART1_NC") -> Circuit:
    """ARTMAP has two of these, and tells their names apart by a suffix."""
    features, categories = "N" + suffix, "M" + suffix
    groups = (
        Group("inp", features, "Act_Identity", Role.INPUT),
        Group("cmp", features, "Act_at_least_2"),  # The input AND the winner's template.
        Group("rec", categories, "Act_Identity", Role.SPECIAL),
        Group("del", categories, "Act_at_least_2"),  # The winner, a step later.
        *(Group(name, "", "Act_at_least_1") for name in ("d1", "d2", "d3")),
        Group("rst", categories, "Act_at_least_1"),  # Tried, and rejected.
        Group("g1", "", "Act_at_least_2"),
        Group("ri", "", "Act_Product"),
        Group("rc", "", "Act_Identity"),
        Group("rg", "", "Act_less_than_0"),
        Group("cl", "", "Act_at_least_1"),  # Classified.
        Group("nc", "", count_full),  # Not classifiable.
        Group("rho", "", "Act_Identity"),
        Group("g2", "", "Act_at_most_0"),
    )
    bundles = (
        Bundle("cmp", "rec", None),
        Bundle("del", "cmp", None),
        Bundle("rec", "del", 2),
        *(Bundle(source, "rec", -2) for source in ("rst", "rg", "g2")),
        Bundle("ri", "rg", -1),
        Bundle("rg", "cl", -1),
        *_ones("inp>cmp g1>cmp del>d1 d1>d2 d2>d3 cmp>rc rc>rg d3>cl g2>cl rst>nc rho>rho inp>g2"),
        *_ones("del>rst:Signal=at_least_2 rg>rst:Signal=at_least_2 rst>rst:Self=WeightedSum"),
        *_ones("rec>g1:Rec=at_most_0 inp>g1:Inp=at_least_1"),
        *_ones("inp>ri:Inp=WeightedSum rho>ri:Rho=WeightedSum"),
    )
    return Circuit(
        "ART1",
        tuple(group._replace(name=group.name + suffix) for group in groups),
        tuple(b._replace(source=b.source + suffix, target=b.target + suffix) for b in bundles),
    )


ART1 = _art1()

_NOISE = "Out_ART2_Noise_ContDiff"
ART2 = Circuit(
    "ART2",
    (
        Group("inp", "N", "Act_Identity", Role.INPUT),
        Group("w", "N", "Act_ART2_Identity"),
        Group("x", "N", "Act_ART2_NormW", output=_NOISE),
        Group("u", "N", "Act_ART2_NormV"),
        Group("v", "N", "Act_ART2_Identity"),
        Group("p", "N", "Act_ART2_Identity"),
        Group("q", "N", "Act_ART2_NormP", output=_NOISE),
        Group("r", "N", "Act_ART2_NormIP"),
        Group("rec", "M", "Act_ART2_Rec", Role.SPECIAL),
        Group("rst", "M", "Act_ART2_Rst"),
    ),
    (
        *(each._replace(weight=None) for each in _ones("p>rec rec>p u>w q>v p>r rst>rec")),
        *_ones("inp>w w>x v>u x>v u>p p>q inp>r rec>rst"),
    ),
)

_A, _B = _art1("a", "Act_ARTMAP_NCa"), _art1("b", "Act_ARTMAP_NCb")
ARTMAP = Circuit(
    "ARTMAP",
    (
        *_A.groups,
        Group("map", "Mb", "Act_at_least_2"),
        Group("d1", "", "Act_Identity"),
        Group("G", "", "Act_exactly_1"),
        Group("rb", "", "Act_Product"),
        Group("rm", "", "Act_Identity"),
        Group("rg", "", "Act_less_than_0"),
        Group("cl", "", "Act_at_least_2"),
        Group("nc", "", "Act_at_least_1"),
        Group("rho", "", "Act_Identity"),
        Group("qu", "", "Act_Product"),
        Group("drho", "", "Act_ARTMAP_DRho"),
        *_B.groups,
    ),
    (
        *_A.bundles,
        *_B.bundles,
        Bundle("dela", "map", None),
        Bundle("rg", "cl", -2),
        Bundle("rb", "rg", -1),
        *(Bundle(source, "drho", -1) for source in ("rga", "rhoa", "drho")),
        *_ones("drho>rhoa G>map delb>map map>delb delb>d1 map>rm rm>rg cla>cl clb>cl"),
        *_ones("nca>nc ncb>nc rho>rho rg>drho qu>drho clb>drho"),
        *_ones("reca>G:A=at_least_1 recb>G:B=at_least_1"),
        *_ones("d1>rb:B=WeightedSum rho>rb:Rho=WeightedSum"),
        *_ones("inpa>qu:Inp=Reciprocal cmpa>qu:Cmp=WeightedSum"),
    ),
)
