import io
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulator.batch.calls import CALLS
from simulator.batch.console import Console
from simulator.batch.syntax import MAX_NESTING, MAX_SCRIPT_BYTES


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("1 + 2 * 3", "7"),
        ("7 / 2", "3.5"),
        ("-7 div 2", "-3"),
        ("-7 mod 2", "-1"),
        ("7 % -2", "1"),
        ("-2 ^ 2", "4"),
        ("2 ** 3 ** 2", "64"),
        ("2 ^ 20", "1.04858e+06"),
        ("1048576", "1048576"),
        ("sqrt 9 + 16", "19"),
        ("log 1e3 + ln 1", "3"),
        ("-0.0", "0"),
        ("TRUE or TRUE and FALSE", "FALSE"),
        ("not FALSE && !FALSE", "TRUE"),
        ("1 =< 2 == 3 => 2", "TRUE"),
        ("1 == 1.0", "TRUE"),
        ('"a" <> "b"', "TRUE"),
        ('1 + 2 + " and " + 0.5 + 1', "3 and 0.5000001"),
        ('"# kept", 1, TRUE', "# kept1TRUE"),
        ("SSE, CYCLES, PAT", "3.40282e+3800"),
        ("nothing", "<undef>"),
        (" + ".join(["1"] * 5000), "5000"),
        ("-" * 5001 + "1", "-1"),
    ],
    ids=lambda text: text[:30],
)
def test_expressions(lines, expression, expected):
    assert lines(f"print({expression})") == [expected]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("for i := 1 to 3 do print(i) endfor; print(i)", "1 2 3 4"),
        ("for i = 2 to 1 do print(i) endfor", ""),
        ("n := 9 for i := 1 to n do n := 2 print(i) endfor", "1 2"),
        ("n := 2 for i := 1 to n + 1 do n := 0 print(i) endfor", "1 2 3"),
        ("for i := 1 to 9 do i := i + 3 print(i) endfor", "4 8 12"),
        ("for i := 1 to 3 do if i == 2 then continue endif print(i) endfor", "1 3"),
        ("for i := 1 to 2 do while TRUE do break endwhile print(i) endfor", "1 2"),
        ("i := 0 repeat i := i + 1 continue until i == 3 print(i)", "3"),
        ("repeat print(1) break until FALSE", "1"),
        ("if FALSE then print(1) else print(2) endif", "2"),
        ("continue print(1) if TRUE then continue break endif print(2)", "1"),
        ("print(1,\n  2)  # a comment\nformat := 3; print(format)", "12 3"),
        ("", ""),
    ],
)
def test_control(lines, script, expected):
    assert lines(script) == expected.split()


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("x := 1 / 0", "Division by zero"),
        ("x := 1 mod 0", "Division by zero"),
        ("x := 9 ^ 9 ^ 9 ^ 9", "too large"),
        ("x := 1e308 * 10", "too large"),
        ("x := 3 while TRUE do x := x * x endwhile", "too large"),
        ('x := "a" while TRUE do x := x + x endwhile', "at most 100000 characters"),
        ("x := (-8) ^ 0.5", "cannot be applied to -8, 0.5"),
        ("x := sqrt -1", "cannot be applied to -1"),
        ("x := ln 0", "cannot be applied to 0"),
        ("x := 4.0 div 2", "cannot be applied to 4.0, 2"),
        ('x := "a" + TRUE', "cannot be applied"),
        ("x := cycles", "Did you mean CYCLES?"),
        ("if 1 then endif", "TRUE or FALSE"),
        ("loadNet(3)", "Argument 1 of loadNet must be a text"),
        ('loadNet("")', "not a file name"),
        ('loadNet("absent.net")', "absent.net: cannot be opened"),
        ('loadNet("xor.pat")', "expected a network"),
        ("trainNet()", "loadNet first"),
        ('loadNet("xor.net") testNet()', "loadPattern first"),
        ('setPattern("xor.pat")', "No patterns have been loaded"),
        ('setLearnFunc("Telepathy")', 'no function "Telepathy"'),
        ('loadNet("xor.net") loadPattern("encoder.pat") trainNet()', "8 inputs"),
        ('loadNet("xor.net") saveNet("job.bat")', "overwrite the script"),
        ('while TRUE do loadPattern("xor.pat") endwhile', "delPattern"),
    ],
)
def test_a_fault_stops_the_script_at_its_line(batch, statement, cause):
    status, output, messages = batch(f"print(1)\n\n{statement}\nprint(2)", "-q")
    assert (status, output) == (1, "1\n")
    assert "job.bat, line 3: " in messages and cause in messages


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("trianNet()", 'no function "trianNet". Did you mean trainNet?'),
        ("loadNet()", "needs 1 argument"),
        ("SSE := 1", "read but not set"),
        ("x := 1" + "0" * 30, "too large"),
        ("x := " + "1" * 9000, "too large"),
        ("x := 1e999", "too large"),
        ("x := 1.2.3", "not expected"),
        ("x := $seed", '"$seed" is not expected'),
        ('print("open)', "must end on its line"),
        ("print(1", 'lacks its ")"'),
        ("if TRUE then", 'lacks its "endif"'),
        ("while TRUE", '"do" is missing'),
        ("if CYCLES = 1 then endif", "write =="),
        ("stray", "incomplete"),
        ("endfor", '"endfor" is not expected'),
        ("x := " + "(" * 90_000, f"{MAX_NESTING} deep"),
        ("repeat " * 1000, f"{MAX_NESTING} deep"),
        ('execute("echo hello")', "--allow-execute"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_that_can_be_foreseen_keeps_the_script_from_starting(batch, statement, cause):
    status, output, messages = batch(f"print(1)\n\n{statement}\nprint(2)")
    assert (status, output) == (1, "")
    assert "job.bat, line 3: " in messages and cause in messages


def test_a_loop_condition_is_blamed_on_its_own_line(batch):
    assert "line 2:" in batch("x := 1\nwhile 1 / x > 0 do\nx := 0\nendwhile")[2]
    assert "line 3:" in batch("repeat\nx := 0\nuntil x")[2]


def test_the_limits(batch, lines):
    deepest = "TRUE"
    for _ in range(MAX_NESTING - 1):
        deepest = f"(TRUE and TRUE == TRUE >= not not {deepest})"
    assert lines(f"print({deepest})") == ["TRUE"]
    assert "limit of 0.1 MB" in batch("#" * (MAX_SCRIPT_BYTES + 1))[2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_scripts_as_people_save_them(lines, encoding, ending):
    script = ending.join(["# Exercício de redes", "época := 2", 'print("Iteração ", época)'])
    assert lines(script.encode(encoding)) == ["Iteração 2"]


def test_exit_log_and_checking(batch):
    assert batch("print(1) exit(3) print(2)")[:2] == (3, "1\n")
    assert batch("exit(-1)")[0] == 255
    assert batch("print(1) x := 1 / 0", "-l", "log.txt")[:2] == (1, "")
    assert Path("log.txt").read_text() == "1\n"
    assert batch('print(1) execute("echo > made")', "-p") == (0, "", "")
    assert not Path("made").exists()


def test_warnings_come_once_and_can_be_silenced(batch):
    script = "for i := 1 to 5 do print(x) endfor"
    assert batch(script)[2].count("has no value") == 1
    assert batch(script, "-s")[2] == ""


def test_standard_input(snnslab, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"print(6 * 7)")))
    assert snnslab("batch") == (0, "42\n", "")


def test_execute(lines, batch):
    script = """
        kept := 9
        execute("echo -1 2.5 TRUE word", a, b, c, d, kept)
        print(a mod 2, " ", b * 2, " ", not c, " ", d, " ", kept, " ", EXIT_CODE)
        execute("exit 3")
        print(EXIT_CODE)
    """
    assert lines(script, "--allow-execute") == ["-1 5 FALSE word 9 0", "3"]
    assert "then variables" in batch('execute("echo", 1)', "--allow-execute")[2]
    assert "not set" in batch('execute("echo", SSE)', "--allow-execute")[2]


@pytest.fixture
def printing_interrupts(monkeypatch):
    usual, before = Console.print, signal.signal(signal.SIGINT, signal.default_int_handler)

    def interrupting(self, text):
        return signal.raise_signal(signal.SIGINT) if text == "Ctrl+C" else usual(self, text)

    monkeypatch.setattr(Console, "print", interrupting)
    yield
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler


def test_ctrl_c(batch, printing_interrupts):
    assert batch('print("Ctrl+C") print(1)')[:2] == (130, "")
    assert batch('while SIGNAL == 0 do print("Ctrl+C") endwhile print(SIGNAL)')[:2] == (0, "2\n")
    assert batch('while TRUE do print(SIGNAL) print("Ctrl+C") endwhile')[:2] == (130, "0\n2\n")


def test_no_call_gives_a_traceback(batch):
    words = ["0", "1", "-1", "3", "0.5", "1e300", "-1e300", str(2**63 - 1), "TRUE", "FALSE"]
    texts = ['"Rprop"', '"Clip"', '"Act_TanH"', '"Randomize_Weights"', '"out"', '"."', '"xor.pat"']
    by_kind = {bool: st.sampled_from(words[-2:]), str: st.sampled_from(texts)}
    names = sorted(CALLS.keys() - {"exit", "pruneNet"})

    @settings(max_examples=300)
    @given(st.data(), st.sampled_from(names))
    def check(data, name):
        kinds = CALLS[name].kinds + CALLS[name].kinds[-1:] * 3
        kinds = kinds[: data.draw(st.integers(0, len(kinds)))]
        arguments = [data.draw(by_kind.get(kind, st.sampled_from(words[:-2]))) for kind in kinds]
        script = 'loadNet("xor.net") loadPattern("xor.pat") initNet()'
        status, _, messages = batch(f"{script} {name}({','.join(arguments)}) testNet() initNet()")
        assert status == 0 or "job.bat, line 1: " in messages

    check()
