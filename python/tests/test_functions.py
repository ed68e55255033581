"""Games that are Python functions, held against the same games as rules."""

import itertools

import pytest
import sprague
from sprague import Sum


def kayles(n):
    return [Sum(left, n - k - left) for k in (1, 2) for left in range(n - k + 1)]


def queen(a, b):
    for k in range(1, max(a, b) + 1):
        yield from (move for move in [(a - k, b), (a, b - k), (a - k, b - k)] if min(move) >= 0)


def ring(n):
    return [(n + 3) % 7] * (1 < n < 7) + [n - k for k in (2, 5) if n >= k]


RING = "game ring(n):\n    ring((n + 3) % 7) if 1 < n < 7\n    ring(n - k) for k in [2, 5]"


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(("function", "position"), [(kayles, "kayles(n)"), (queen, "wythoff(a, b)")])
def test_a_function_has_the_table_of_its_rule(function, position, misere):
    table = sprague.table(function, upto=14, misere=misere)
    assert table.values.tolist() == sprague.table(position, upto=14, misere=misere).values.tolist()
    assert table.plot().png().startswith(b"\x89PNG")


@pytest.mark.parametrize("misere", [False, True])
def test_a_sum_has_the_winner_and_the_moves_of_its_rule(misere):
    for a, b in itertools.product(range(8), repeat=2):
        found = sprague.solve(kayles, Sum(a, b), misere=misere)
        expected = sprague.solve(f"kayles({a}) + kayles({b})", misere=misere)
        assert (found.winner, found.value) == (expected.winner, expected.value)
        assert found.winning_moves.count == expected.winning_moves.count


def test_moves_are_your_own_positions():
    assert {move.after for move in sprague.solve(queen, 7, 9).winning_moves.listed} == {(7, 4), (3, 5)}
    assert [move.after for move in sprague.solve(kayles, 5).winning_moves.listed] == [Sum(2, 2)]
    assert sprague.solve(lambda word: [word[1:]] if word else [], "abc").winning_moves.listed[0].after == "bc"
    table = sprague.table(lambda pair: queen(*pair), axes={"x": (1, 2), "y": range(3)})
    assert table.values.tolist() == [[1, 2, 0], [2, 0, 1]]


def test_a_cycle_gives_draws():
    assert sprague.table(ring, upto=12).values.tolist() == sprague.table("ring(n)", upto=12, rules=RING).values.tolist()
    answer = sprague.solve(lambda side: [1 - side], 0)
    assert (answer.winner, answer.value, answer.drawing_moves.listed[0].after) == ("draw", None, 1)
    assert sprague.table(lambda side: [1 - side], upto=1).symbols.tolist() == ["∞", "∞"]
    with pytest.raises(sprague.LimitError, match="cycle"):
        sprague.solve(lambda n: [Sum(n, n)], 1)


def test_depth_needs_no_recursion():
    assert sprague.solve(lambda n: [n - 1] if n else [], 100_001).value == 1


def test_faults_name_their_cause():
    with pytest.raises(ZeroDivisionError):
        sprague.solve(lambda n: [n - 1, 1 // n], 3)
    with pytest.raises(sprague.InputError, match="hashable"):
        sprague.solve(lambda heaps: [], [1, 2])
    with pytest.raises(sprague.InputError, match="options of 0 must be a list"):
        sprague.solve(lambda n: [n - 1] if n else None, 2)
    with pytest.raises(sprague.LimitError, match="memory limit"):
        sprague.solve(lambda n: [n - 1], 5, memory=10**6)
    with pytest.raises(sprague.LimitError, match="time limit"):
        sprague.solve(lambda n: itertools.count(), 5, timeout=0.1)
    with pytest.raises(sprague.LimitError, match="more cells"):
        sprague.table(queen, upto=10**18)


def take(n, m):
    return [(n - k, m) for k in range(1, min(n, m) + 1)]


def test_a_function_gets_a_law_that_is_never_called_proved():
    law = sprague.law(lambda n: [n - k for k in (1, 3, 4) if k <= n]).values
    assert (law.period, law.basis) == (7, "conjectured") and "rule language" in law.reason
    laws = sprague.law(take, axes={"m": (1, None)})
    assert (laws.values.formula, laws.certificate()) == ("n % (m + 1)", None)
    assert "def grundy(n, m)" in laws.values.export()
    assert sprague.law(take, proved=True).values is None


def test_a_claim_about_a_function_is_tested():
    assert sprague.check(take, value="n % (m + 1)", upto=30).basis == "conjectured"
    check = sprague.check(queen, loses="a == b", where="a > 0", upto=9)
    assert (check.holds, check.counterexample, check.value) == (False, {"a": 1, "b": 1}, 2)


@pytest.mark.parametrize(("function", "position"), [(ring, "ring(n)"), (kayles, "kayles(n)")])
def test_a_function_has_the_counts_of_its_rule(function, position):
    counts = [sprague.count(game, upto=40, where="n > 1", sum="n", rules=RING) for game in (function, position)]
    assert len({(count.losing, count.winning, count.drawn or 0, count.sum) for count in counts}) == 1


class Pins(sprague.Game):
    """Kayles on a string, which has too many positions unless it is split."""

    def moves(self, row):
        hits = ((at, width) for width in (1, 2) for at in range(len(row)))
        return [row[:at] + "." * width + row[at + width :] for at, width in hits if row.startswith("I" * width, at)]

    def split(self, row):
        return [run for run in row.split(".") if run]


class Heaps(sprague.Game):
    def moves(self, a, b):
        return [(k, b) for k in range(a)] + [(a, k) for k in range(b)]

    def canonical(self, position):
        return tuple(sorted(position))


def test_a_game_that_splits_has_the_values_of_its_parts_and_names_its_own_moves():
    assert sprague.solve(Pins(), "I" * 60).value == sprague.solve("kayles(60)").value
    assert [move.after for move in sprague.solve(Pins(), "I.II").winning_moves.listed] == ["I..I", "I.I."]
    assert sprague.solve(Pins(), "I" * 9, misere=True).winner == "second"


def test_a_canonical_form_changes_no_value_and_no_move():
    assert [(move.before, move.after) for move in sprague.solve(Heaps(), 7, 3).winning_moves.listed] == [
        ((7, 3), (3, 3))
    ]
    assert sprague.table(Heaps(), upto=7).values.tolist() == [[a ^ b for b in range(8)] for a in range(8)]
