"""The questions about games in the rule language."""

import os
import pickle
import signal
import threading
import time

import numpy as np
import pytest
import sprague

HALF = "game half(n):\n    half(n - k) for 1 <= k <= n / 2"
ENDLESS = "game slow(n):\n    slow(n - 1) for 1 <= k <= 1e12 if is_prime(k) and k < 0"


def test_an_answer_has_its_value_moves_and_basis():
    answer = sprague.solve("nim(3, 4, 5)")
    assert (answer.winner, answer.value, answer.basis) == ("first", 2, "proved")
    assert answer.winning_moves.listed == [sprague.Move(part=0, before="nim(3, 4, 5)", after="nim(1, 4, 5)")]
    assert pickle.loads(pickle.dumps(answer)) == answer
    assert sprague.solve("nim 1 1 1", misere=True).winner == "second"
    assert sprague.solve("wythoff", 10**18, 7).value is None
    assert len(sprague.solve("nim", [7] * 9, moves=None).winning_moves.listed) == 9


def test_integers_of_any_size_cross_both_ways():
    huge = 7**9000
    assert sprague.solve("nim", huge, np.int64(1)).value == huge ^ 1
    assert sprague.solve("nim", 1e23).value == 10**23
    assert sprague.solve("octal", 11, "0.77").value == 6
    assert sprague.table("nim(n)", axes={"n": (huge, huge + 1)}).values.tolist() == [huge, huge + 1]
    for inexact in [2.5, 2.0**70, float("nan")]:
        with pytest.raises(sprague.InputError, match="not exactly an integer"):
            sprague.solve("nim", inexact)


def test_a_string_argument_stays_text():
    rules = "game size(s: list):\n    size(s[1:]) if len(s) > 0"
    assert sprague.solve("size", '") + nim("\n中', rules=rules).value == 0


def test_a_table_is_an_array():
    values = sprague.table("kayles(n)", upto=5).values
    assert type(values) is np.ndarray and values.dtype == np.int64 and values.tolist() == [0, 1, 2, 3, 1, 4]
    table = sprague.table("ed(a, b)", upto=2, axes={"b": range(1, 3)})
    assert table.axes == {"a": range(3), "b": range(1, 3)}
    assert table.values.tolist() == [[None, None], [0, 1], [1, 1]]
    assert sprague.table("kayles(n)", upto=5, genus=True).symbols[5] == "4^146"


def test_a_table_of_lists_has_the_lists():
    table = sprague.table("sum(nim(x) for x in h)", upto=2, axes={"h": (1, 2)})
    assert table.lists == {"h": [[], [1], [2], [1, 1], [1, 2], [2, 1], [2, 2]]}
    assert table.values.tolist() == [0, 1, 2, 0, 3, 3, 0]


def test_laws_checks_and_counts_mirror_the_commands(tmp_path):
    path = tmp_path / "my rules (1).game"
    path.write_text(HALF, encoding="utf-16")
    laws = sprague.law("half(n)", rules=path)
    assert (laws.values.basis, laws.outcomes.basis) == ("proved", "proved")
    exported = {}
    exec(laws.values.export(), exported)
    assert [exported["grundy"](n) for n in range(50)] == sprague.table("half(n)", upto=49, rules=HALF).values.tolist()
    assert sprague.verify(laws.certificate())
    path.write_text("game g(n) where n >= 1:\n    g(n / d) for d in divisors(n) if d > 1")
    assert sprague.law("g(n)", rules=str(path)).values.basis == "conjectured"
    assert sprague.law("g(n)", rules=str(path), proved=True).values is None
    assert sprague.law("kayles(n)").values.period == 12

    failure = sprague.check("half(n)", value="n / 2", rules=HALF)
    assert not failure and (failure.counterexample, failure.value) == ({"n": 3}, 0)
    assert sprague.check("half(n)", loses="popcount(n + 1) == 1", rules=HALF).basis == "proved"
    assert sprague.count("nim(n, 2 * n, 3 * n)", upto=2**30, where="n >= 1").losing == 2178309
    assert sprague.count("half(n)", upto=9, sum="n", rules=[HALF]).sum == 0 + 1 + 3 + 7
    assert sprague.count("nim(n)", upto=7, heaps=3, mod=10).losing == 4


def test_a_law_has_a_formula_words_and_a_domain():
    law = sprague.law("half(n)", rules=HALF, axes={"n": (1, None)}, where="n != 5").outcomes
    assert (law.words, law.domain) == ("lost exactly when n + 1 is a power of 2", "n >= 1 and n != 5")
    assert sprague.check("half(n)", loses=law.formula, rules=HALF).basis == "proved"
    assert sprague.check("nim(a, b)", loses="false", axes={"a": range(1, 9)}, where="a < b")
    assert sprague.verify(sprague.law("nim(n)", axes={"n": (2, None)}).certificate()).domain == "n >= 2"
    with pytest.raises(TypeError, match="needs a last value"):
        sprague.table("nim(n)", axes={"n": (1, None)})


def test_a_missing_law_leaves_a_glimpse():
    laws = sprague.law("wythoff(a, b)")
    [glimpse] = laws.glimpse
    assert glimpse.about == "values" and glimpse.lines[2].split()[3:6] == ["1", "2", "0"]
    assert laws.tried and glimpse.title in laws._repr_html_()


def test_laws_and_checks_take_list_axes():
    solver = sprague.Solver("game g(h: list):\n    g(replace_at(h, i, x)) for 0 <= i < len(h) for 0 <= x < h[i]")
    law, exported = solver.law("g(h)", axes={"h": (1, None)}).values, {}
    exec(law.export(), exported)
    assert law.formula == "xor(h)" and exported["grundy"]([3, 4, 10**18]) == 7 ^ 10**18
    failure = solver.check("g(h)", value="sum(h)", axes={"h": (1, None)})
    assert failure.counterexample == {"h": [1, 1]}


def test_verify_says_whose_rules_a_certificate_is_about():
    own = "game nim(n):\n    nim(n - 1)\n"
    certificate = sprague.law("nim(n)", rules=own).certificate()
    with pytest.warns(sprague.RuleWarning, match="own `nim` hides the built-in one"):
        verification = sprague.verify(certificate, rules=own)
    assert verification and (verification.hides, verification.declares) == (["nim"], ["nim"])
    for other in [HALF, own.replace("1", "2"), []]:
        with pytest.raises(sprague.InputError, match="rules differ"):
            sprague.verify(certificate, rules=other)


def test_errors_are_exceptions():
    with pytest.raises(ValueError, match="did you mean `nim`") as caught:
        sprague.solve("nin(3)")
    assert isinstance(pickle.loads(pickle.dumps(caught.value)), sprague.InputError)
    with pytest.raises(sprague.InputError, match="cannot read missing.game"):
        sprague.solve("nim(1)", rules="missing.game")
    with pytest.raises(sprague.LimitError, match="time limit"):
        sprague.solve("slow(9)", rules=ENDLESS, timeout=0.2)
    with pytest.raises(sprague.LimitError, match="memory limit"):
        sprague.table("wythoff(a, b)", upto=10**5, memory=1e6)
    for wrong in [{"timeout": -1}, {"moves": -1}, {"memory": float("nan")}]:
        with pytest.raises(sprague.InputError, match="at least 0"):
            sprague.solve("nim(1)", **wrong)
    with pytest.raises(TypeError, match="rule language"):
        sprague.judge(lambda n: [], "1")
    with pytest.warns(sprague.RuleWarning, match="yields no move"):
        sprague.solve("g(3)", rules="game g(n):\n    g(n - 1)\n    g(-1)")


def test_other_threads_run_and_ctrl_c_stops_the_work_but_not_the_solver():
    solver = sprague.Solver(ENDLESS, timeout=0)

    def interrupt():
        time.sleep(0.5)
        os.kill(os.getpid(), signal.SIGINT)

    # This thread can send the signal only if the question has let go of the GIL.
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        solver.solve("slow(9)")
    assert solver.solve("kayles(11)").value == 6


def test_threads_may_share_a_solver():
    solver, values = sprague.Solver(HALF), {}
    threads = [threading.Thread(target=lambda n=n: values.update({n: solver.solve("half", n).value})) for n in range(8)]
    [thread.start() for thread in threads]
    [thread.join() for thread in threads]
    assert [values[n] for n in range(8)] == [0, 0, 1, 0, 2, 1, 3, 0]


def test_tables_and_laws_draw_themselves_in_jupyter(tmp_path):
    from IPython.core.formatters import DisplayFormatter

    shown, table = DisplayFormatter().format, sprague.table("kayles(n)", upto=99)
    assert "image/png" in shown(table)[0] and "image/png" in shown(table.plot(wrap=12))[0]
    assert list(shown(sprague.table("nim(a, b, c)", upto=70))[0]) == ["text/plain"]
    html = shown(sprague.law("kayles(n)"))[0]["text/html"]
    assert "for n &gt;= 71" in html and ">proved<" in html
    table.plot(title="<b>").save(tmp_path / "k.svg")
    assert "&lt;b&gt;" in (tmp_path / "k.svg").read_text()


def test_results_can_be_pickled():
    table, laws = sprague.table("ed(a, b)", upto=4), sprague.law("half(n)", rules=HALF)
    same_table, same_laws = pickle.loads(pickle.dumps((table, laws)))
    assert same_table.values.tolist() == table.values.tolist() and same_table.plot().svg() == table.plot().svg()
    assert same_laws == laws and same_laws.certificate() == laws.certificate()
    assert same_laws.values.export("cpp") == laws.values.export("cpp")


def test_an_argument_that_could_be_misread_is_refused():
    with pytest.raises(sprague.InputError, match="give an int"):
        sprague.solve("nim", "3")
    with pytest.raises(sprague.InputError, match="two values or the ends"):
        sprague.survey("nim(k)", each={"k": (1, 4)})
    with pytest.raises(sprague.InputError, match="length of play"):
        sprague.solve(lambda n: range(n), sprague.Sum(3, 1), length=True)
    with pytest.raises(TypeError, match="value must be a string"):
        sprague.check("nim(n)", value=0)
    with pytest.raises(TypeError, match="memory must be a number"):
        sprague.solve("nim(3)", memory="1G")
    with pytest.raises(TypeError, match="octal must be a string"):
        sprague.survey(octal=0.77, upto=3)
