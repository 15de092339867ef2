"""The files of FANN, Orange, Weka and their like say what their columns are."""

import pytest

from simulator.errors import FileError
from simulator.model.table import Role
from tests.formats.conftest import content

INPUT, TARGET, NAMES, IGNORED = Role


def roles(table):
    return [column.role for column in table.columns]


@pytest.mark.parametrize(
    "text",
    [
        "2 2 1\n0.5 1.234\n0\n\n2 0 \n1\n",
        "2 2 1\n0.5 1.234 0\n2 0 1\n",
        "bool_in=0\nreal_in=2\nbool_out=1\nreal_out=0\ntraining_examples=2\n0.5 1.234 0\n2 0 1\n",
        "0 1:0.5 2:1.234\n+1 1:2 # a remark\n",
        "0 0:0.5 1:1.234\n1 0:2\n",
    ],
    ids=["FANN", "FANN in single lines", "PROBEN1", "LIBSVM", "LIBSVM from 0"],
)
def test_training_files(read, text):
    table = read(text)
    assert content(table) == {"x1": [0.5, 2], "x2": [1.234, 0], "y1": [0, 1]}
    assert roles(table) == [INPUT, INPUT, TARGET] and "format of" in table.notices[0]


def test_fann_with_lines_of_three(read):
    text = "2 3 3\n1 0 0\n0 1 0\n0 0 1\n1 1 0\n"
    assert roles(table := read(text)) == [INPUT] * 3 + [TARGET] * 3 and table.lines == [2, 4]
    assert len(read(text, header=0)) == 5


@pytest.mark.parametrize(
    "text", ["2 3 3\n4 5 6\n7 8 9\n", "1 1 1\n1 0 0\n0 1 0\n", "1 10:30 5\n2 11:45 6\n3 9:15 6\n"]
)
def test_a_table_that_begins_like_a_training_file(read, text):
    assert roles(table := read(text)) == [None] * 3 and len(table) == 3


def test_orange_with_three_header_rows(read):
    table = read(
        "id\tday\tsize\tlegs\tnote\tw\tkind\n"
        "string\tt\tc\td\tc\tc\tb\\ c a\n"
        "meta\t\t\t\tignore\tweight\tclass\n"
        "7\t2024-01-02\t1.234\t10\t1\t1\ta\n"
        "8\t2024-01-03\t~\t2\t1\t1\tb c\n"
    )
    assert roles(table) == [NAMES, NAMES, None, None, IGNORED, IGNORED, TARGET]
    _, _, size, legs, _, _, kind = table.columns
    assert size.numbers[0] == 1.234 and size.missing[1]
    assert (legs.is_numeric, legs.declared, kind.declared) == (False, ("2", "10"), ("b c", "a"))
    assert (table.lines, table.header_rows) == ([4, 5], 3)


@pytest.mark.parametrize(
    ("header", "role"),
    [
        ("cD#y,C#x\n", TARGET),
        ("y,x\nd,c\nclass\n", TARGET),
        ("Title\n\ny,x\nd,c\n\nclass,\n", TARGET),
        ("y,x\nd,c\nc,\n", TARGET),
        ("y,x\nd,c\n,\n", None),
        ("y,x\ndiscrete,continuous\n", None),
    ],
)
def test_orange_s_other_headers(read, header, role):
    table = read(header + "1,0.5\n0,2\n")
    assert content(table) == {"y": ["1", "0"], "x": [0.5, 2]} and roles(table) == [role, None]


def test_letters_that_could_be_orange_s_are_categories(read):
    assert len(read("cap,stem\nc,d\nc,m\nd,s\n")) == 3
    assert content(read("Title,\nt,c\n1,2\n")) == {"t": [1], "c": [2]}


def test_arff_dates_and_lists(read):
    table = read(
        '@relation r\n@attribute day date "yyyyMMdd"\n@attribute a {x y\n z}\n'
        "@attribute b {1,\n2}\n@attribute s string\n@data\n20240310,z,2,'p q'\n{0 20240311,3 r}\n"
    )
    expected = {
        "day": ["20240310", "20240311"],
        "a": ["z", "x"],
        "b": ["2", "1"],
        "s": ["p q", "r"],
    }
    assert content(table) == expected and roles(table) == [NAMES, None, None, None]


def test_keel_and_meka_name_their_targets(read):
    attributes = "@attribute c {p, q}\n@attribute a real [0.0, 1.0]\n@attribute b integer[1,5]\n"
    keel = read(f"@relation r\n{attributes}@inputs a\n@outputs c\n@data\np, <null>, 1\n", "t.dat")
    assert roles(keel) == [TARGET, None, IGNORED] and keel.columns[1].missing[0]
    for count, expected in (("1", [TARGET, None, None]), ("-2", [None, TARGET, TARGET])):
        assert roles(read(f"@relation 'r: -C {count}'\n{attributes}@data\np,0,1\n")) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3 2 1\n0 1\n1\n1 1\n0\n", "line 1: .*FANN"),
        ("2 2 1\n0 1\n1\n1\n0\n", "line 4: .*FANN"),
        ("3 3 3\n1 0 0\n0 1 0\n0 0 1\n1 1 0\n", "FANN"),
        ("FANN_FLO_2.1\nnum_layers=3\n", "FANN"),
        ("1 qid:1 1:0.5\n0 qid:1 1:2\n", "line 1: .*LIBSVM"),
        ("1,2 1:0.5\n0,1 1:2\n", "line 1: LIBSVM"),
        ("1 1:1 999999999:1\n", "limit"),
        ("a\tb\nc\tbasket\n\tmeta\n1\tx=2\n", "Orange"),
        ("@attribute a relational\n@attribute b real\n@end a\n@data\n", "line 1: Weka"),
        ("@attribute a real\n@data\n1,{5}\n", "line 3: Weka's row weights"),
    ],
)
def test_refusals_name_the_format(read, text, cause):
    with pytest.raises(FileError, match=cause):
        read(text)
