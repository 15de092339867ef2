"""The ways in which courses, programs and people write tables."""

import pytest

from simulator.errors import FileError
from simulator.model.table import Role
from tests.formats.conftest import content

ROWS = [[0.5, 1.5, 0], [2.5, 0.25, 1], [1.25, 3, 1], [4, 0.75, 0]]
COLUMNS = [list(column) for column in zip(*ROWS, strict=True)]


def rows(form):
    return "".join(form.format(*row, n=n) + "\n" for n, row in enumerate(ROWS, 1))


COMMAS, BLANKS, TABS = rows("{},{},{}"), rows("{} {} {}"), rows("{}\t{}\t{}")
NAMED = {
    **{f"names after {sign}": f"{sign} u v y\n{BLANKS}" for sign in ("#", "%", "//", "!", ";")},
    "names close to the sign": "#u,v,y\n" + COMMAS,
    "names in a comment with commas": "# made today\n# u, v, y\n" + BLANKS,
    "a list of names": "# Columns: u v y\n#\n" + TABS,
    "names with another separator": "u v y\n" + COMMAS,
    "names with commas above blanks": "u,v,y\n" + BLANKS,
    "many comments": '% a "remark, 1; 2\n' * 300 + "u,v,y\n" + COMMAS,
    "comments as wide as the table": "# one, two, three\n" * 9 + "u,v,y\n" + COMMAS,
    "a long preamble": "Some words about the data\n" * 80 + "u,v,y\n" + COMMAS,
    "a preamble with numbers": "Remark number 3 about the data\n" * 40 + "u,v,y\n" + COMMAS,
    "a title above blanks": "Training set one\n\nu v y\n" + BLANKS,
    "a wordy title above blanks": "The data of the second exercise\nu v y\n" + BLANKS,
    "a note below blanks": "u v y\n" + BLANKS + "\nSource: the book, page 12\n",
    "comments between rows": "u,v,y\n" + rows("{},{},{}\n// row {n}") + "#9,9,9\n",
    "remarks after rows": "u v y\n" + rows("{} {} {}  # row {n}"),
    "remarks after commas": "u,v,y\n" + rows("{},{},{} % the row"),
    "tabs that align": "u\t\tv\ty\n" + TABS.replace("4\t", "4\t\t\t"),
    "a tab among spaces": "u v y\n" + rows("{} {}\t{}"),
    "spaces below tabs": "u\tv\ty\n" + BLANKS,
    "no-break spaces": ("u v y\n" + BLANKS).replace(" ", "\xa0"),
    "wide spaces": ("u v y\n" + BLANKS).replace(" ", "\u2003 "),
    "blanks and decimal commas": "u v y\n" + BLANKS.replace(".", ","),
    "padded by a spreadsheet": "u,v,y;;\n" + rows("{},{},{};;"),
    "whole lines in quotation marks": '"u,v,y"\n' + rows('"{},{},{}"'),
    "Markdown": "| u | v | y |\n|---|--:|:--|\n" + rows("| {} | {} | {} |"),
    "a row of types": "u,v,y\nfloat,float,int\n" + COMMAS,
    "a row of units": "u,v,y\nkg,m/s,-\n" + COMMAS,
    "headings above the names": "Entradas,,Saída\nu,v,y\n" + COMMAS,
    "a name in the upper row only": ",,y\nu,v,\n" + COMMAS,
    "a line break in a name": '"u_x000D_\n",v,y\n' + COMMAS,
    "statistics below": "u,v,y\n" + COMMAS + "Média,1.375,0.5\nDesvio padrão,1,0.5\nMáx,3,1\n",
    "in two parts": "u,v,y,,u,v,y\n0.5,1.5,0,,4,0.75,0\n2.5,0.25,1,,,,\n1.25,3,1,,,,\n",
    "in two parts with titles": "A,,,,B\nu,v,y,,u,v,y\n0.5,1.5,0,,1.25,3,1\n2.5,.25,1,,4,.75,0\n",
    "no units": "u,v,y\n-,-,\n" + COMMAS,
    "a single unit": "u,v,y\n(m),,\n" + COMMAS,
    "in two parts that touch": "u v y u v y\n0.5 1.5 0 1.25 3 1\n2.5 0.25 1 4 0.75 0\n",
}  # fmt: skip
UNNAMED = {
    "UCI's test files": "|1x3 Cross validator\n" + rows("{}, {}, {}."),
    "C4.5's remarks": rows("{},{},{}.|{n}"),
    "Octave": "# Created by Octave\n# name: X\n# type: matrix\n# rows: 4\n# columns: 3\n" + BLANKS,
    "MATLAB's save": rows("   {:.7e}   {:.7e}   {:.7e}"),
    "Fortran": rows("{:.3e} {:.3e} {:.3e}").replace("e", "D"),
    "rows with semicolons": rows("{} {} {};"),
    "a MATLAB matrix": "% data\nX = [\n" + rows("{}, {}, {}; % row {n}") + "];\n",
    "a matrix on one line": "X = [" + rows("{} {} {};").replace("\n", " ") + "];",
    "a Python list": f"data = np.array({ROWS})\n",
    "NumPy's print": "[" + rows(" [{} {} {}]") + "]",
    "tuples": rows("({}, {}, {}),"),
    "a line of counts": "4 3\n" + BLANKS,
    "a count": "4\n" + COMMAS,
    "a comment that is no header": "# Iris data set\n" + COMMAS,
    "a title above blanks": "Training data\n" + BLANKS,
    "rarer comments": "' note\n/* a\n b */\n" + rows("{} {} {}\n! one more"),
    "a bar before the target": rows("{} {} | {}"),
    "a semicolon before the target": rows("{} {};{}"),
    "an arrow before the target": rows("{} {} -> {}"),
    "a title": "Exercise one\n\n" + COMMAS,
}


@pytest.mark.parametrize("variant", NAMED)
def test_with_names(read, variant):
    table = read(NAMED[variant])
    assert content(table) == dict(zip("uvy", COLUMNS, strict=True))
    assert table.has_header and not any(column.fault for column in table.columns)


@pytest.mark.parametrize("variant", UNNAMED)
def test_without_names(read, variant):
    table = read(UNNAMED[variant])
    assert list(content(table).values()) == COLUMNS
    assert not table.has_header and not any(column.fault for column in table.columns)


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ('"u" "v" "y"\n' + rows('"{n}7" {} {} {}'), Role.IGNORED),
        ('"u","v","y"\n' + rows('"car {n}",{},{},{}'), Role.NAMES),
        ("u\tv\ty\n" + rows("{n}\t{}\t{}\t{}"), Role.IGNORED),
        ("u,v,y\n" + rows("{n},{},{},{}"), Role.IGNORED),
        ('"";"u";"v";"y"\n' + rows('"{n}";{};{};{}').replace(".", ","), Role.IGNORED),
    ],
)
def test_row_names_as_r_writes_them(read, text, role):
    table = read(text)
    assert list(content(table).items())[1:] == list(zip("uvy", COLUMNS, strict=True))
    assert table.columns[0].role is role


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a,b\nx | p,1\nx | q,2\n", {"a": ["x | p", "x | q"], "b": [1, 2]}),
        ("x;p,1\nx;q,2\n", {"column 1": ["x;p", "x;q"], "column 2": [1, 2]}),
        ("a,b\nx|p,s\nx|q,t\nx|p,s\n", {"a": ["x|p", "x|q", "x|p"], "b": ["s", "t", "s"]}),
        ("a;b\np, q, r;1\ns, t, u;2\n", {"a": ["p, q, r", "s, t, u"], "b": [1, 2]}),
        ("a\tb\nmodel 3\t1\nmodel 4\t2\n", {"a": ["model 3", "model 4"], "b": [1, 2]}),
        ("a\tb\n1 500\t1\n2 600\t2\n", {"a": [1500, 2600], "b": [1, 2]}),
        ("Jan 2020,5\nFeb 2020,7\n", {"column 1": ["Jan 2020", "Feb 2020"], "column 2": [5, 7]}),
        ("Aluno 1,7\nAluno 2,9\n", {"column 1": ["Aluno 1", "Aluno 2"], "column 2": [7, 9]}),
        ("37,5 red\n24,3 blue\n", {"column 1": [37.5, 24.3], "column 2": ["red", "blue"]}),
        ("a 9,75\nb 46,6\nc 2,5\n", {"column 1": ["a", "b", "c"], "column 2": [9.75, 46.6, 2.5]}),
        ("Exercício 3\na b\nred 1\nblue 0\n\nFonte: IBGE\n", {"a": ["red", "blue"], "b": [1, 0]}),
        ("a\n10,3\n46,33\n23,2\n\nFonte: IBGE\n", {"a": [10.3, 46.33, 23.2]}),
        ("Tabela de dados\n353,1\n325,0\n", {"column 1": [353, 325], "column 2": [1, 0]}),
        ("1,Rua B 34\n0,Rua A 8\n", {"column 1": [1, 0], "column 2": ["Rua B 34", "Rua A 8"]}),
        ("x 0,y\nRua 55,75\nRua 41,52\n", {"x 0": ["Rua 55", "Rua 41"], "y": [75, 52]}),
        (
            "R A 5,7\nR B 9,8\nR C 2,5\n",
            {"column 1": ["R A 5", "R B 9", "R C 2"], "column 2": [7, 8, 5]},
        ),
        ("a b\njan 1,5\nfev 2,5\n", {"a": ["jan", "fev"], "b": [1.5, 2.5]}),
        ("a,b\nmin,1\nmid,2\nmax,3\n", {"a": ["min", "mid", "max"], "b": [1, 2, 3]}),
        (",a\n0,1.5\n1,2.5\n", {"column 1": [0, 1], "a": [1.5, 2.5]}),
        ("'a','b'\n'x',1\n'y',2\n", {"a": ["x", "y"], "b": [1, 2]}),
        ("#,a\n1,5\n2,7\n", {"#": [1, 2], "a": [5, 7]}),
        ("c,a\n#F00,5\nred,7\nblue,8\n", {"c": ["#F00", "red", "blue"], "a": [5, 7, 8]}),
        ("c,a\n#F00,5\n#0F0,7\n", {"c": ["#F00", "#0F0"], "a": [5, 7]}),
        ('c,a\n"x\n# y",5\nz,7\n', {"c": ["x # y", "z"], "a": [5, 7]}),
        ("% fat,a\n1.5,5\n2,7\n", {"fat": [1.5, 2], "a": [5, 7]}),
        ("x (cm) y\n1 2\n3 4\n", {"x (cm)": [1, 3], "y": [2, 4]}),
        ("leaf size\tstem size\n1.5 2\n3 4\n", {"leaf size": [1.5, 3], "stem size": [2, 4]}),
        ("a,,b,\nx,y,x,y\n1,2,3,4\n", {"a x": [1], "a y": [2], "b x": [3], "b y": [4]}),
        ("x1,0,1,1\nx2,1,0,1\nd,0,0,1\n", {"x1": [0, 1, 1], "x2": [1, 0, 1], "d": [0, 0, 1]}),
        ("sky wind\nsun calm\nsun gale\n", {"sky": ["sun", "sun"], "wind": ["calm", "gale"]}),
        ("a\nSão Paulo\nRio Claro\nBoa Vista\n", {"a": ["São Paulo", "Rio Claro", "Boa Vista"]}),
        ("v\nR$ 1.500,00\nR$ 20,50\n", {"v": [1500, 20.5]}),
        ("1.500,25\n980,50\n2.100,00\n", {"column 1": [1500.25, 980.5, 2100]}),
        ("3,05\n2,50\n7,25\n", {"column 1": [3.05, 2.5, 7.25]}),
        ("1,10\n2,25\n3,31\n", {"column 1": [1, 2, 3], "column 2": [10, 25, 31]}),
        ("22,1\n35,0\n27,1\n", {"column 1": [22, 35, 27], "column 2": [1, 0, 1]}),
        ("0.25,10\n1.5,12\n0.75,17\n", {"column 1": [0.25, 1.5, 0.75], "column 2": [10, 12, 17]}),
        ("1,-1\n" + "2,1\n" * 6, {"column 1": [1] + [2] * 6, "column 2": [-1] + [1] * 6}),
    ],
)  # fmt: skip
def test_what_only_looks_like_a_quirk(read, text, expected):
    table = read(text)
    assert content(table) == expected
    assert not any(column.fault for column in table.columns if column.is_numeric)


def test_one_column_or_two_is_asked(read):
    text = "22,1\n20,5\n26,8\n"
    assert "decimal comma, or two columns" in read(text).columns[0].fault.cause
    assert content(table := read(text, decimal=",")) == {"column 1": [22.1, 20.5, 26.8]}
    assert table.columns[0].fault is None
    assert len(read(text, decimal=".").columns) == len(read(text, separator=",").columns) == 2


@pytest.mark.parametrize(
    "text",
    [
        "calm,warm,go\nwindy,cold,stay\ngale,mild,go\n",
        "low,more,ok\n" + "high,2,bad\nlow,4,ok\nhigh,4,ok\nlow,more,bad\n",
        "?,?,a\n1,2,b\n3,4,a\n",
    ],
)
def test_a_first_row_of_data_without_numbers(read, text):
    table = read(text)
    assert not table.has_header and table.lines[0] == 1


def test_notes_beside_the_table_are_ignored(read):
    table = read("u,y,,rate,0.1\n1,0,,epochs,100\n2,1,,,\n3,1,,,\n4,0,,,\n")
    assert [column.role for column in table.columns] == [None, None, Role.IGNORED, Role.IGNORED]
    assert "beside the data" in table.notices[-1]
    assert not any(column.role for column in read("u,v,,y\n1,2,,0\n3,4,,1\n").columns)


def column_of(read, cells, **options):
    text = "x,y\n" + "".join(f'"{cell}",0.5\n' for cell in cells)
    return read(text, **options).columns[0]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,20M", "850,00K", "12", "1,5B"], [1.2e6, 850e3, 12, 1.5e9]),
        (["R$ 1,5 mil", "R$ 2 mi"], [1500, 2e6]),
        (["12 kg", "7 kg", "12 kg"], [12, 7, 12]),
        (["21,5°C", "-3°C"], [21.5, -3]),
        (["R$ 250.000", "R$ 900"], [250_000, 900]),
        (["$250,000", "$900"], [250_000, 900]),
        (["R$ 5,799", "R$ 6,10"], [5.799, 6.1]),
        ([" $-   ", "$(3.25)", "($1.50)", "-$2"], [0, -3.25, -1.5, -2]),
        (["R$ -", "R$ (3,25)", "-R$   1.200,00"], [0, -3.25, -1200]),
        (["- €", "3,50 €"], [0, 3.5]),
        (["₹ 1,200.50", "₹ 3"], [1200.5, 3]),
    ],
)
def test_dressed_numbers(read, cells, numbers):
    column = column_of(read, cells)
    assert (column.numbers.tolist(), column.is_numeric, column.fault) == (numbers, True, None)


@pytest.mark.parametrize(
    ("cells", "row", "cause"),
    [
        (["1.5", "5k", "2.5", "7"], 1, "not a number"),
        (["2", "3", "2", "3", "x", "2"], 4, "not a number"),
        ([*range(20), "lost", "lost"], 20, "not a number"),
        (["lost"] * 30 + [*range(20)], 0, "not a number"),
        (["2 kg", "500 g", "2 kg"], 0, "not a number"),
        (["1.5 2.5", "3.5 4"], 0, "but several"),
        (["1.5 ± 0.1", "2.5 ± 0.2", "3 ± 0.1"], 0, "not a number"),
        (["01110", "10001"], 0, "row of bits"),
        (["$3", "R$ 4"], 1, "another currency"),
        (["€ 250.000", "€ 1.500"], 0, "decimal sign"),
        (["250.000", "900"], 0, "decimal sign"),
    ],
)
def test_what_cannot_be_read_surely_is_a_fault(read, cells, row, cause):
    column = column_of(read, cells)
    assert column.is_numeric and column.fault.row == row and cause in column.fault.cause


@pytest.mark.parametrize(
    "cells",
    [["2", "3", "4", "5more"], ["0", "1", "2+"], ["1st", "2nd"], ["1B", "2B"], ["0-9", "10-19"]],
)  # fmt: skip
def test_recurring_codes_are_categories(read, cells):
    column = column_of(read, cells * 3)
    assert not column.is_numeric and not column.missing.any()


@pytest.mark.parametrize(
    ("cells", "is_gap"),
    [
        (["EU", "NA", "AS"], False),
        (["EMEA", "NA", "APAC"], False),
        (["K", "Na", "Ca"], False),
        (["red", "NA", "blue"], True),
        (["M", "NA", "F"], True),
        (["YES", "NA", "NO"], True),
    ],
)
def test_na_among_codes(read, cells, is_gap):
    assert column_of(read, cells).missing.tolist() == [False, is_gap, False]
    assert column_of(read, cells, missing=("NA",)).missing[1]


def test_na_is_a_gap_where_it_marks_other_gaps(read):
    assert read("a,b\nEU,1\nNA,2\nAS,NA\n").columns[0].missing[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("X = [1 2; 3 4];\nd = [0; 1];\n", "line 2: a second MATLAB"),
        ("X = [1 2; 3 4]';\n", "line 1: .*plain numbers"),
        ("X = [1 2\n3 4 5];\n", "line 2: this row has 3 cells"),
        ("# name: a\n# type: matrix\n1 2\n\n# name: b\n# type: matrix\n3 4\n", "line 5: a second"),
        ("# name: a\n# type: sparse matrix\n# nnz: 1\n1 1 5\n", "Octave"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 1 5\n", "Matrix Market"),
        ("<html><table><tr><td>1,2</td></tr></table>", "HTML"),
        ('[{"a": 1, "b": 2},\n{"a": 3, "b": 4}]', "JSON"),
        ("MATLAB 5.0 MAT-file\0\0", "MATLAB"),
        ("a,b\n1,2\n3,4\n\nc,d,e\n1,2,3\n", "line 5: this row has 3 cells"),
        ("a,b\n1,5,2\n2,5,3\n3,5,4\n", "line 2: this row has 3 cells"),
        ("1 2 4\n4 5\n6 7 8\n", "line 2: this row has 2 cells"),
        ("1;2;3\n4,5,6\n7,8,9\n1,1,1\n", "line 2: this row has 3 cells"),
        ("1 2 3\n4 5 6\n7 8 9\n1,1,1\n", "line 4: this row has 1 cells"),
        ("1 2 3\n4 5 6\n-999\n", "line 3: this row has 1 cells"),
        ("1 2\n4 5 6\n6 7 8\n9 1 1\n", "line 2: this row has 3 cells"),
        ("a\tb\tc\n1\t2\t3\n4\t5\n6\t7\t8\n", "line 3: this row has 2 cells"),
    ],
)
def test_refusals_name_the_cause(read, text, cause):
    with pytest.raises(FileError, match=cause):
        read(text)
