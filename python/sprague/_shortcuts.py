"""The questions as functions. Each makes a `Solver` from `rules=`, `timeout=`, `memory=`, `threads=` and `proved=`."""

from __future__ import annotations

import json
import warnings
from typing import TYPE_CHECKING, Any, TypedDict

from . import _native
from ._answers import Answer, Check, Count, Verification
from ._arguments import Axes, Limits, Number, OpenAxes, Path, Rules, source, sources
from ._errors import RuleWarning
from ._functions import Function
from ._laws import Laws
from ._solver import Solver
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
    position: str, *, axes: OpenAxes = None, where: str | None = None, misere: bool = False, **setup: Unpack[Setup]
) -> Laws:
    """Laws of the values and of who wins. See `Solver.law`, and `Solver` for `rules=` and the limits."""
    return Solver(**setup).law(position, axes=axes, where=where, misere=misere)


def check(
    position: str,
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
    position: str,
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
