"""Single layers that learn without backpropagation: the perceptron, Hebb, Adaline and Madaline."""

from simulator.i18n import tr_later
from simulator.kernel.families.family import Family
from simulator.kernel.families.kind import Kind
from simulator.kernel.families.perceptron.rules import RULES

FAMILY = Family(
    kinds=[
        Kind(
            "perceptron",
            tr_later("Perceptron"),
            "{inputs}-{outputs}",
            "Perceptron",
            functions=("Act_Perceptron",),
        ),
        Kind(
            "adaline",
            tr_later("Adaline"),
            "{inputs}-{outputs}",
            "Widrow_Hoff",
            functions=("Act_IdentityPlusBias",),
        ),
    ],
    rules=RULES,
)
