import errno
import os
from dataclasses import replace

import pytest

from simulator.errors import FileError
from simulator.formats.files import open_as, open_file, save_file
from simulator.formats.snns.pat.writer import patterns_text
from simulator.formats.text import decode
from simulator.model.limits import MAX_FILE_BYTES
from simulator.model.network import Network
from tests.builders import XOR, assert_same, layered

NAMED = replace(XOR, names=("não", "é", "ação", "você"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, encoding, line_end):
    path = tmp_path / "a.pat"
    path.write_bytes("".join(patterns_text(NAMED)).replace("\n", line_end).encode(encoding))
    assert_same(open_file(path).content, NAMED)


@pytest.mark.parametrize("name", ["A.PAT", "a.txt", "a.net", "a"])
def test_the_content_tells_the_kind(tmp_path, name):
    (tmp_path / name).write_text("".join(patterns_text(XOR)), newline="\n")
    content, repairs = open_file(tmp_path / name)
    assert_same(content, XOR)
    assert bool(repairs) == (name != "A.PAT")


@pytest.mark.parametrize(
    ("data", "cause"), [(b"", "empty"), (bytes(range(256)) * 9, "not an SNNS"), (None, "opened")]
)
def test_files_that_hold_nothing_useful(tmp_path, data, cause):
    if data is not None:
        (tmp_path / "a.net").write_bytes(data)
    with pytest.raises(FileError, match=cause):
        open_file(tmp_path / "a.net")


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "a.pat").open("wb") as stream:
        stream.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(FileError, match="larger than the limit"):
        open_file(tmp_path / "a.pat")


def test_the_wrong_kind_is_named(tmp_path):
    save_file(XOR, tmp_path / "a.pat")
    with pytest.raises(FileError, match="expected a network, but the file holds patterns"):
        open_as(Network, tmp_path / "a.pat")
    with pytest.raises(FileError, match=r"must end in \.net"):
        save_file(layered("2-1"), tmp_path / "a.pat")


@pytest.mark.parametrize(("call", "code"), [("fsync", errno.ENOSPC), ("replace", errno.EROFS)])
def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch, call, code):
    path = tmp_path / "a.net"
    save_file(layered("2-1"), path)
    before = path.read_bytes()

    def fail(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, call, fail)
    with pytest.raises(FileError, match=r"disk is (full|read-only)"):
        save_file(layered("8-3-8"), path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_files_are_saved_with_the_line_ends_that_snns_needs(tmp_path):
    save_file(XOR, tmp_path / "a.pat")
    assert b"\r" not in (tmp_path / "a.pat").read_bytes()


@pytest.mark.parametrize(
    "text", ["-1,-1\n+1,+1\n", ".9\n.1\n.1\n.1\n", "print(1+1+1+1+1+1+1+1+1+1)"]
)
def test_short_rows_of_signs_are_not_taken_for_another_alphabet(text):
    assert decode(text.encode()) == text
