import pytest

from simulator.formats.tables.opening import open_table


@pytest.fixture
def table(tmp_path):
    def table(*lines):
        (tmp_path / "t.csv").write_text("\n".join(lines), encoding="utf-8")
        return open_table(tmp_path / "t.csv")

    return table
