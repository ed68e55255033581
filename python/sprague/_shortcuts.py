"""The questions as functions. Each makes a `Solver` from `rules=`, `timeout=`, `memory=`, `threads=` and `proved=`."""

from __future__ import annotations

import json
import warnings
from typing import TYPE_CHECKING, Any, Literal, TypedDict, cast

from . import _native
from ._answers import Answer, Check, Count, Verification
from ._arguments import Axes, Limits, Number, OpenAxes, Path, Rules, source, sources
from ._errors import RuleWarning
from ._functions import Function
from ._laws import Laws
from ._problems import Failure, Judgement, Program, Submission
from ._quotient import Quotient
from ._solver import Problem, Solver
from ._table import Table

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Setup(TypedDict, total=False):
    rules: Rules
    timeout: float | None
    memory: int | None
    threads: int | None
    proved: bool


def solve(
    position: str | Function,
    *arguments: Any,
    misere: bool = False,
    moves: int | None = 5,
    every: bool = False,
    length: bool = False,
    **setup: Unpack[Setup],
) -> Answer:
    """Who wins, the value and the winning moves. See `Solver.solve`, and `Solver` for `rules=` and the limits."""
    return Solver(**setup).solve(position, *arguments, misere=misere, moves=moves, every=every, length=length)


def table(
    position: str | Function,
    *,
    upto: Number | None = None,
    axes: Axes = None,
    misere: bool = False,
    genus: bool = False,
    **setup: Unpack[Setup],
) -> Table:
    """The values over the free variables. See `Solver.table`, and `Solver` for `rules=` and the limits."""
    return Solver(**setup).table(position, upto=upto, axes=axes, misere=misere, genus=genus)


def law(
    position: str | Function,
    *,
    axes: OpenAxes = None,
    where: str | None = None,
    misere: bool = False,
    **setup: Unpack[Setup],
) -> Laws:
    """Laws of the values and of who wins. See `Solver.law`, and `Solver` for `rules=` and the limits."""
    return Solver(**setup).law(position, axes=axes, where=where, misere=misere)


def check(
    position: str | Function,
    *,
    value: str | None = None,
    loses: str | None = None,
    upto: Number | None = None,
    axes: OpenAxes = None,
    where: str | None = None,
    misere: bool = False,
    **setup: Unpack[Setup],
) -> Check:
    """Proves or refutes your own formula. See `Solver.check`, and `Solver` for `rules=` and the limits."""
    return Solver(**setup).check(position, value=value, loses=loses, upto=upto, axes=axes, where=where, misere=misere)


def count(
    position: str | Function,
    *,
    upto: Number | None = None,
    axes: Axes = None,
    where: str | None = None,
    sum: str | None = None,
    heaps: Number | None = None,
    mod: Number | None = None,
    misere: bool = False,
    **setup: Unpack[Setup],
) -> Count:
    """Counts lost and won positions. See `Solver.count`, and `Solver` for `rules=` and the limits."""
    return Solver(**setup).count(
        position, upto=upto, axes=axes, where=where, sum=sum, heaps=heaps, mod=mod, misere=misere
    )


def quotient(position: str, *, upto: Number | None = None, **setup: Unpack[Setup]) -> Quotient:
    """The misère quotient. See `Solver.quotient`, and `Solver` for `rules=` and the limits."""
    return Solver(**setup).quotient(position, upto=upto)


class ProblemSetup(Setup, Problem, total=False):
    pass


def _apart(given: ProblemSetup) -> tuple[Solver, Problem]:
    setup = cast(Setup, {name: own for name, own in given.items() if name in Setup.__optional_keys__})
    return Solver(**setup), cast(Problem, {name: own for name, own in given.items() if name not in setup})


def judge(position: str, input: Path, **given: Unpack[ProblemSetup]) -> Judgement:
    """Answers a contest problem's input. See `Solver.judge`, and `Solver` for `rules=` and the limits."""
    solver, problem = _apart(given)
    return solver.judge(position, input, **problem)


def program(
    position: str, language: Literal["cpp", "python", "rust"] = "cpp", **given: Unpack[ProblemSetup]
) -> Submission:
    """A whole program for a contest problem. See `Solver.program`, and `Solver` for `rules=` and the limits."""
    solver, problem = _apart(given)
    return solver.program(position, language, **problem)


def stress(
    position: str,
    program: Program,
    *,
    runs: int = 100,
    seed: int = 0,
    time_limit: float = 2.0,
    **given: Unpack[ProblemSetup],
) -> Failure | None:
    """Tests your program on a contest problem. See `Solver.stress`, and `Solver` for `rules=` and the limits."""
    solver, problem = _apart(given)
    return solver.stress(position, program, runs=runs, seed=seed, time_limit=time_limit, **problem)


def verify(
    certificate: Path, *, rules: Rules = None, timeout: float | None = None, memory: int | None = None
) -> Verification:
    """Proves the laws of a certificate afresh, from its text or its file. With `rules`, it must be about those."""
    expected = None if rules is None else sources(rules)
    found = _native.verify(source("certificate", certificate), expected, Limits(timeout, memory))
    verification = Verification(**json.loads(found))
    for name in verification.hides:
        warnings.warn(f"the certificate's own `{name}` hides the built-in one", RuleWarning, stacklevel=2)
    return verification
