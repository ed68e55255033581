"""Contest problems: answering an input, writing a program, and testing one."""

import sys

import pytest
import sprague

SUM = "sum(bash(x, 3) for x in h)"
PROBLEM = {"layout": "T { n h[n] }", "first": "Alice", "second": "Bob"}


def test_an_input_is_answered_from_its_text_or_its_file(tmp_path):
    (tmp_path / "input").write_text("2\n2\n5 9\n1\n7\n")
    for given in (tmp_path / "input", (tmp_path / "input").read_text()):
        judgement = sprague.judge(SUM, given, **PROBLEM)
        assert (str(judgement), judgement.basis) == ("Bob\nAlice\n", "proved")
    assert sprague.judge("poj-1067", "2 1 8 4").lines == ["0", "1"]


def test_bad_input_names_its_line_and_what_was_being_read():
    with pytest.raises(sprague.InputError, match=r"(?s)`h\[1\]`.*input:3"):
        sprague.judge(SUM, "1\n2\n5 x\n", **PROBLEM)
    with pytest.raises(sprague.InputError, match="layout="):
        sprague.program(SUM)


def test_the_program_that_is_written_passes_the_stress_test(tmp_path):
    (tmp_path / "main.py").write_text(sprague.program(SUM, "python", **PROBLEM).text)
    assert sprague.stress(SUM, [sys.executable, tmp_path / "main.py"], runs=5, time_limit=100, **PROBLEM) is None


def test_a_function_under_test_gets_its_smallest_failure():
    failure = sprague.stress("bash(n, 3)", lambda text: "first", layout="n")
    assert (failure.fault, failure.input, failure.expected) == ("a wrong answer", "4\n", "second\n")
    failure = sprague.stress("hdu-1846", lambda text: 1 / 0)
    assert "ZeroDivisionError" in failure.fault and failure.input == "1\n1 1\n"
    with pytest.raises(TypeError, match="as a string"):
        sprague.stress("nim(n)", lambda text: 1, layout="n")


def test_a_command_that_never_ends_is_a_fault():
    failure = sprague.stress("nim(n)", ["sleep", "100"], layout="n", time_limit=0.05)
    assert failure.fault.startswith("no end")
