"""Kept code gives the same results, and a store that fails costs only the time to compile."""

import importlib.util
import os
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

from simulator import user_cache
from tests.builders import disk_full

numba = pytest.importorskip("numba")

from simulator.kernel.jit.caching import cached_loop, cached_piece, piece_from  # noqa: E402
from simulator.kernel.jit.store import folder, keys, linking  # noqa: E402

pytestmark = pytest.mark.skipif(not folder.KEEPS_CODE, reason="This system keeps no code.")


def double(x):
    return 2 * x


def was_kept(function=double):
    compiled = cached_loop(function)
    is_ready = compiled.is_ready_for((21,))
    assert compiled(21) == function(21)
    return is_ready


@pytest.fixture(autouse=True)
def cache_in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))


def flipped(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


@pytest.mark.parametrize("damage", [lambda data: data[:40], lambda data: b"", flipped])
def test_a_damaged_file_is_compiled_again_and_replaced(tmp_path, damage):
    assert [was_kept(), was_kept()] == [False, True]
    for path in tmp_path.rglob("*.kept"):
        path.write_bytes(damage(path.read_bytes()))
    assert [was_kept(), was_kept()] == [False, True]


def test_a_full_disk_does_not_stop_compiling(monkeypatch, tmp_path):
    monkeypatch.setattr(Path, "replace", disk_full)
    assert [was_kept(), was_kept()] == [False, False]
    assert not [*(tmp_path / "snnslab").iterdir()]


def test_nor_does_a_folder_that_cannot_be_made(monkeypatch, tmp_path):
    (tmp_path / "snnslab").write_text("")
    assert [was_kept(), was_kept(), user_cache.tally("step", 1)] == [False, False, 0]


@pytest.mark.skipif(sys.platform == "win32", reason="There the folder's rights are inherited.")
def test_code_in_a_folder_of_another_user_is_not_run(monkeypatch):
    was_kept()
    monkeypatch.setattr(os, "geteuid", lambda: -1)
    assert not was_kept()


def test_a_system_that_keeps_no_code_compiles_every_time(monkeypatch, tmp_path):
    monkeypatch.setattr(folder, "KEEPS_CODE", False)
    assert [was_kept(), was_kept()] == [False, False] and not any(tmp_path.rglob("*.kept"))


def test_code_for_another_processor_is_not_run(monkeypatch):
    was_kept()
    monkeypatch.setattr(linking, "processor", lambda: "another")
    assert not was_kept()


def test_code_that_lacks_a_symbol_is_compiled_again(monkeypatch):
    whole = linking.code_of_function
    lacking = lambda compiled: whole(compiled)._replace(needed=["not_in_any_library"])  # noqa: E731
    monkeypatch.setattr(linking, "code_of_function", lacking)
    assert [was_kept(), was_kept()] == [False, False]


def test_an_edited_source_is_compiled_again(tmp_path):
    def written(factor):
        source = tmp_path / "scaling.py"
        source.write_text(f"def scale(x):\n    return {factor} * x\n")
        os.utime(source, (0, 0))
        keys.file_digest.cache_clear()
        spec = importlib.util.spec_from_file_location("scaling", source)
        spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
        return module.scale

    assert [was_kept(written(factor)) for factor in (2, 2, 30)] == [False, True, False]


def test_a_loop_depends_on_what_it_imports():
    sources = keys.with_imports(keys.module_file("simulator.kernel.jit.formulas"))
    assert {"activations", "elementwise", "lanes", "sgd", "tables"} <= {x.stem for x in sources}


def test_a_piece_of_a_stack_depends_on_the_file_that_gives_its_types(monkeypatch):
    from simulator.kernel.families.stacks.compiled import calls, pieces

    written = []
    monkeypatch.setattr(folder, "write", lambda key, value, sources=(): written.append(sources))
    piece_from(calls.__name__, "piece_of")(pieces.multiply)
    assert Path(pieces.__file__) in written[-1]


class Pair(NamedTuple):
    doubled: np.ndarray
    total: float


def paired(values):
    if len(values) == 1:
        raise ValueError("too few")
    return Pair(2 * values, np.exp(values[0]))


def test_kept_code_returns_new_arrays_and_raises():
    values = np.arange(1.0, 4.0)
    expected, kept = cached_loop(paired)(values), cached_loop(paired)
    assert kept.is_ready_for((values,)) and not kept.is_ready_for((values[::2],))
    assert kept(values).doubled.tolist() == [2, 4, 6] and kept(values).total == expected.total
    with pytest.raises(ValueError, match="too few"):
        kept(np.ones(1))


def test_kinds_differ_exactly_where_numbas_types_do():
    table, fixed = np.zeros((3, 3)), np.zeros((3, 3))
    fixed.flags.writeable = False
    arrays = table, table.copy(), table.T, table[::2], table[:1], table[0], table.astype(int), fixed
    numbers = 1, np.int64(1), 2**63, 1.0, np.float64(1), np.float32(1), True, np.True_
    values = *arrays, *numbers, None, (1, 2), (1, 2.0), Pair(table, 1.0), (table, 1.0)
    for one in values:
        assert keys.numba_type(*keys.kinds_of([one])) == numba.typeof(one)
        for other in values:
            are_alike = numba.typeof(one) == numba.typeof(other)
            assert (keys.kinds_of([one]) == keys.kinds_of([other])) == are_alike


def halve(count, values):
    for at in range(count):
        values[at] /= 2


def test_a_kept_piece_can_be_called_from_python():
    signature = numba.void(numba.intp, numba.types.CPointer(numba.float64))
    values = np.array([4.0, 4.0])
    for _ in range(2):
        called = cached_piece(halve, signature).ctypes
        called(1, values.ctypes.data_as(called.argtypes[-1]))
    assert values.tolist() == [1, 4]


def test_the_folder_does_not_grow_without_end(monkeypatch, tmp_path):
    monkeypatch.setattr(user_cache, "_MOST_FILES", 8)
    for number in range(20):
        folder.write(str(number), number)
    assert len([*tmp_path.rglob("*.kept")]) <= 8
