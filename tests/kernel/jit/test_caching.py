"""A damaged cache of compiled code costs only the time to compile again."""

import numba
import pytest
from numba.core.caching import IndexDataCacheFile

from simulator.kernel.jit.caching import cached_loop
from tests.builders import disk_full


def double(x):
    return 2 * x


def loaded_from_cache():
    compiled = cached_loop(double)
    assert compiled(21) == 42
    return bool(compiled.stats.cache_hits)


@pytest.fixture(autouse=True)
def cache_in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))


def flipped(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


@pytest.mark.parametrize(
    ("files", "damage"),
    [("*.nbi", lambda data: data[:30]), ("*.nbc", lambda data: b""), ("*.nbc", flipped)],
)
def test_a_damaged_file_is_compiled_again_and_replaced(tmp_path, files, damage):
    assert [loaded_from_cache(), loaded_from_cache()] == [False, True]
    [path] = tmp_path.rglob(files)
    path.write_bytes(damage(path.read_bytes()))
    assert [loaded_from_cache(), loaded_from_cache()] == [False, True]


def test_a_full_disk_does_not_stop_compiling(monkeypatch):
    monkeypatch.setattr(IndexDataCacheFile, "save", disk_full)
    assert [loaded_from_cache(), loaded_from_cache()] == [False, False]
