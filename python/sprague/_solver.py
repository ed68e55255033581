"""The questions, on a solver that keeps what it has computed."""

from __future__ import annotations

import json
import threading
import warnings
from typing import Any

from . import _arguments, _functions, _native
from ._answers import Answer, Check, Count, read_answer, read_check, read_count
from ._arguments import Axes, Limits, Number, OpenAxes, Rules, count_of, optional_expression, text
from ._errors import InputError, RuleWarning
from ._functions import Function
from ._laws import Laws, read_laws
from ._table import Table

#: Of many positions, only the first few are looked at for warnings about the rules.
_WARNED_POSITIONS = 8


class Solver:
    """Answers questions about some rules, and keeps its tables and laws for the next question.

    `rules` is the text of rules, the path of a file, or a list of those. `timeout` is in seconds for each question
    (an hour unless given; 0 for none; a search for a law uses all of one that is given). `memory` is in bytes (4 GiB).
    `proved` leaves out whatever is only conjectured. Threads that share a solver take turns.
    """

    def __init__(
        self,
        rules: Rules = None,
        *,
        timeout: float | None = None,
        memory: int | None = None,
        threads: int | None = None,
        proved: bool = False,
    ) -> None:
        self._limits, sources = Limits(timeout, memory, threads), _arguments.sources(rules)
        self._solver, self._turn = _native.Solver(sources, self._limits, proved), threading.Lock()
        self._looks_left = _WARNED_POSITIONS if sources else 0

    def _asked(self, position: str, misere: bool, arguments: tuple[Any, ...] = ()) -> tuple[str, bool]:
        asked = _arguments.position(position, arguments), misere
        if self._looks_left:
            self._looks_left -= 1
            for warning in self._solver.warnings(asked):
                warnings.warn(warning, RuleWarning, stacklevel=3)
        return asked

    def games(self) -> list[dict[str, Any]]:
        """The built-in games and those of the rules, each with its `name`, `usage`, `rule` and `theorem`."""
        with self._turn:
            return list(json.loads(self._solver.games()))

    def solve(
        self,
        position: str | Function,
        *arguments: Any,
        misere: bool = False,
        moves: int | None = 5,
        every: bool = False,
        length: bool = False,
    ) -> Answer:
        """Who wins, the value, and `moves` winning moves (None for all).

        Give a position, a game's name and its arguments, or a function and its position. With `every` a turn moves in
        every part, and `length` asks how long best play lasts.
        """
        moves = count_of("moves", moves)
        if callable(position):
            if every or not arguments:
                raise InputError("a function is solved at a position, with one move a turn: solve(function, 10)")
            start = arguments[0] if len(arguments) == 1 else arguments
            answer = _functions.solve(position, start, misere, moves, self._limits)
            if length and answer.length is None and answer.winner != "draw":
                raise InputError("the length of play in a function's sums is not found; write the game as a rule")
            return answer
        with self._turn:
            return read_answer(self._solver.solve(self._asked(position, misere, arguments), every, moves, length))

    def table(
        self,
        position: str | Function,
        *,
        upto: Number | None = None,
        axes: Axes = None,
        misere: bool = False,
        genus: bool = False,
    ) -> Table:
        """The values, with the free variables (or a function's arguments) as axes, each from 0 to `upto` inclusive.

        `axes` gives some their own range, as in `{"n": (1, 100)}`. `genus` adds the genus as each cell's symbol.
        """
        ranges = _arguments.ranges(upto, axes)
        if callable(position):
            if genus:
                raise InputError("a genus is found only for a game in the rule language")
            return _functions.table(position, ranges, misere, self._limits)
        with self._turn:
            table = self._solver.table(self._asked(position, misere), ranges, genus)
        return Table(table, position + (" in misère play" if misere else ""))

    def law(self, position: str, *, axes: OpenAxes = None, where: str | None = None, misere: bool = False) -> Laws:
        """Looks for laws of the values and of who wins, and tries to prove them.

        A free variable in a list's place stands for lists of every length. `axes` and `where` say which positions the
        laws speak of, as in `axes={"h": (1, None)}` for positive items. Play may leave those.
        """
        with self._turn:
            return read_laws(self._solver.law(self._asked(position, misere), _arguments.domain(axes, where)))

    def check(
        self,
        position: str,
        *,
        value: str | None = None,
        loses: str | None = None,
        upto: Number | None = None,
        axes: OpenAxes = None,
        where: str | None = None,
        misere: bool = False,
    ) -> Check:
        """Proves that the expression `value` is the value, or that `loses` marks the lost positions; or refutes it.

        `axes` and `where` hold the claim to some of the positions, as they do for `law`.
        """
        domain = _arguments.domain(axes, where)
        if (value is None) == (loses is None):
            raise InputError("give one claim: either value= or loses=")
        with self._turn:
            asked, claim = self._asked(position, misere), text("value", value) or text("loses", loses) or ""
            return read_check(self._solver.check(asked, domain, claim, loses is None, optional_expression(upto)))

    def count(
        self,
        position: str,
        *,
        upto: Number | None = None,
        axes: Axes = None,
        where: str | None = None,
        sum: str | None = None,
        heaps: Number | None = None,
        mod: Number | None = None,
        misere: bool = False,
    ) -> Count:
        """Counts the lost and the won positions that meet `where`, and adds `sum` over the lost ones.

        With `heaps` it counts the sums of so many positions in order, modulo `mod` if that is given.
        """
        if sum is not None and heaps is not None or mod is not None and heaps is None:
            raise InputError("mod= goes with heaps=, and sum= does not")
        expressions = [text("where", where), text("sum", sum), optional_expression(heaps), optional_expression(mod)]
        with self._turn:
            asked = self._asked(position, misere)
            return read_count(self._solver.count(asked, _arguments.ranges(upto, axes), expressions))
