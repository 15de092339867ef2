import pytest

from simulator.formats.tables.cells.grid import ReadOptions
from simulator.formats.tables.opening import open_table


@pytest.fixture
def read(tmp_path):
    def read(content, name="t.csv", encoding="utf-8", **options):
        data = content.encode(encoding) if isinstance(content, str) else content
        (tmp_path / name).write_bytes(data)
        return open_table(tmp_path / name, ReadOptions(**options))

    return read


def content(table):
    return {c.name: c.numbers.tolist() if c.is_numeric else list(c.cells) for c in table.columns}
