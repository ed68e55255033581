"""The questions, on a solver that keeps what it has computed."""

from __future__ import annotations

import json
import os
import threading
import warnings
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from . import _arguments, _functions, _native
from ._answers import Answer, Check, Count, read_answer, read_check, read_count
from ._arguments import Axes, Domain, Limits, Number, OpenAxes, Path, Rules, count_of, optional_expression, text
from ._errors import InputError, RuleWarning
from ._functions import Function
from ._laws import Laws, read_laws
from ._problems import Failure, Judgement, Program, Submission, runner
from ._quotient import Quotient, read_quotient
from ._table import Table

if TYPE_CHECKING:
    from typing_extensions import Unpack

#: Of many positions, only the first few are looked at for warnings about the rules.
_WARNED_POSITIONS = 8


class Problem(TypedDict, total=False):
    layout: str | None
    first: str
    second: str
    draw: str
    axes: OpenAxes
    where: str | None
    misere: bool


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

    def law(
        self, position: str | Function, *, axes: OpenAxes = None, where: str | None = None, misere: bool = False
    ) -> Laws:
        """Looks for laws of the values and of who wins, and tries to prove them.

        A free variable in a list's place stands for lists of every length. `axes` and `where` say which positions the
        laws speak of, as in `axes={"h": (1, None)}` for positive items. Play may leave those.
        The laws of a function are guessed from a table of it, and are never proved.
        """
        if callable(position):
            sample = _functions.sample(position, _arguments.domain(axes, where), misere, self._limits)
            with self._turn:
                return read_laws(self._solver.law_in(sample.table, sample.parameters, where))
        with self._turn:
            return read_laws(self._solver.law(self._asked(position, misere), _arguments.domain(axes, where)))

    def check(
        self,
        position: str | Function,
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
        claim = text("value", value) or text("loses", loses) or ""
        if callable(position):
            if upto is None:
                tabulated = _functions.sample(position, domain, misere, self._limits)
            else:
                last = _arguments.expression(upto)
                ranges = last, [(name, first, end or last) for name, first, end in domain[0]]
                tabulated = _functions.tabulate(position, ranges, misere, self._limits)
            with self._turn:
                return read_check(self._solver.check_in(tabulated.table, claim, loses is None, where))
        with self._turn:
            asked = self._asked(position, misere)
            return read_check(self._solver.check(asked, domain, claim, loses is None, optional_expression(upto)))

    def count(
        self,
        position: str | Function,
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
        if callable(position):
            if heaps is not None:
                raise InputError("sums of heaps are counted only for a game in the rule language")
            tabulated = _functions.tabulate(position, _arguments.ranges(upto, axes), misere, self._limits)
            with self._turn:
                return read_count(self._solver.count_in(tabulated.table, where, sum))
        with self._turn:
            asked = self._asked(position, misere)
            return read_count(self._solver.count(asked, _arguments.ranges(upto, axes), expressions))

    def quotient(self, position: str, *, upto: Number | None = None) -> Quotient:
        """The misère quotient of all that play reaches from a position, or from each value of its one free variable.

        A quotient may be infinite. At a limit the result is the last partial one, and its `limit` says which.
        """
        if not isinstance(position, str):
            raise InputError("a quotient is found only for a game in the rule language")
        with self._turn:
            return read_quotient(*self._solver.quotient(self._asked(position, True), optional_expression(upto)))

    def judge(self, position: str, input: Path, **problem: Unpack[Problem]) -> Judgement:
        """Answers each question of a contest problem's input, which is its text or a `pathlib.Path`.

        With `layout`, such as "T { n h[n] }", the position is in the names of that layout; otherwise it names a
        built-in problem. `first`, `second` and `draw` are the words of the answers, and `axes` and `where` say which
        inputs are valid.
        """
        asked, domain, format = _stated(position, **problem)
        given = ("input", input) if isinstance(input, str) else os.fspath(input)
        with self._turn:
            found = json.loads(self._solver.judge(asked, domain, format, given))
        return Judgement(**found) if format else Judgement(lines=found, basis="proved", reasons=[])

    def program(
        self, position: str, language: Literal["cpp", "python", "rust"] = "cpp", **problem: Unpack[Problem]
    ) -> Submission:
        """A whole program for a problem, which is stated as for `judge` and needs a `layout`.

        It uses a law of the position or of its parts. Where there is none and `axes` fit a table, it computes that.
        """
        asked, domain, format = _stated(position, **problem)
        if format is None:
            raise InputError('a program needs the layout of its input, as in layout="T { n h[n] }"')
        with self._turn:
            found = json.loads(self._solver.program(asked, domain, format, language))
        return Submission(text=found.pop("export"), **found)

    def stress(
        self,
        position: str,
        program: Program,
        *,
        runs: int = 100,
        seed: int = 0,
        time_limit: float = 2.0,
        **problem: Unpack[Problem],
    ) -> Failure | None:
        """Tests a program on random inputs of a problem, which is stated as for `judge`. None if it passes.

        The program is a command, such as ["./a.out"], or a function from an input to its output. Only a command is
        held to `time_limit`, in seconds.
        """
        asked, domain, format = _stated(position, **problem)
        if not (runs > 0 and time_limit > 0 and 0 <= seed < 2**64):
            raise InputError("runs= and time_limit= must be above 0, and seed= a natural number below 2**64")
        with self._turn:
            found = json.loads(self._solver.stress(asked, domain, format, (runs, seed), runner(program, time_limit)))
        return None if found is None else Failure(**found)


def _stated(
    position: str,
    layout: str | None = None,
    first: str = "first",
    second: str = "second",
    draw: str = "draw",
    axes: OpenAxes = None,
    where: str | None = None,
    misere: bool = False,
) -> tuple[tuple[str, bool], Domain, tuple[str, str, str, str] | None]:
    if layout is None and (axes or where or misere or (first, second, draw) != ("first", "second", "draw")):
        raise InputError("a built-in problem has its own words and limits; a problem of your own needs layout=")
    format = None if layout is None else (layout, first, second, draw)
    return (_arguments.position(position, ()), misere), _arguments.domain(axes, where), format
