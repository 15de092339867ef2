import numpy as np

from simulator.model.coding import Coding, ColumnCoding

CODING = Coding(
    (ColumnCoding("price", offset=1000, scale=1041), ColumnCoding("kind", True, ("a", "b")))
)


def test_rows_are_described_in_the_users_units():
    assert CODING.describe_inputs(np.array([0.5])) == ["price = 1520.5"]
    assert CODING.describe_outputs(np.array([0.2, 0.7])) == ["kind = b"]
    assert CODING.describe_outputs(np.zeros(2)) == ["kind = ?"]
    assert CODING.describe_outputs(np.zeros(0)) == []


def test_only_numbers_are_renamed():
    assert CODING.renamed(0, "cost").unit_names == ("cost", "kind=a", "kind=b")
    assert CODING.renamed(1, "other") is CODING
