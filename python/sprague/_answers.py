"""What `solve`, `check`, `count` and `verify` return."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any, Literal

from ._arguments import integer, optional_integer

#: `computed`: all below it was evaluated. `proved`: a theorem or proved law covers it. `conjectured`: a law only fits.
Basis = Literal["computed", "proved", "conjectured"]
Winner = Literal["first", "second", "draw"]


@dataclass(frozen=True, kw_only=True)
class Move:
    """A move in one term of a sum, counted from 0. For a game that is a function, its ends are your own positions."""

    part: int
    before: Any
    after: Any
    label: str | None = None
    instant: bool = False


@dataclass(frozen=True, kw_only=True)
class Moves:
    """How many moves win or draw (None if they were not all counted), and the first few."""

    count: int | None
    listed: list[Move]


@dataclass(frozen=True, kw_only=True)
class Answer:
    """Who wins a position, and how. A value that is unknown, infinite or meaningless is None."""

    position: Any
    winner: Winner
    value: int | None
    basis: Basis
    winning_moves: Moves
    drawing_moves: Moves | None = None
    infinity: list[int] | None = None
    length: int | None = None
    misere: bool = False
    reasons: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Check:
    """Whether a claim holds. If not, `counterexample` has each axis with its integer or list, and `value` is true."""

    holds: bool
    basis: Basis
    reason: str
    counterexample: dict[str, Any] | None
    position: str | None
    value: int | None
    timed_out: bool = False

    def __bool__(self) -> bool:
        return self.holds


@dataclass(frozen=True, kw_only=True)
class Count:
    """The lost and the won positions of a range, and the sum that was asked for over the lost ones."""

    losing: int
    winning: int | None
    sum: int | None
    basis: Basis
    reasons: list[str]
    #: None unless play goes round in cycles.
    drawn: int | None = None


@dataclass(frozen=True, kw_only=True)
class Verification:
    """Whether every law of a certificate was proved afresh; those that were; and why the first other fails."""

    holds: bool
    position: str
    misere: bool
    proved: list[str]
    fault: str | None = None
    #: What the position depends on, and the certificate declares itself.
    declares: list[str] = field(default_factory=list)
    #: The built-in games and functions to which the certificate's rules give a meaning of their own.
    hides: list[str] = field(default_factory=list)
    #: The condition on the axes that the laws are restricted to.
    domain: str | None = None

    def __bool__(self) -> bool:
        return self.holds


def _move(own: dict[str, Any]) -> Move:
    label, instant = own.get("label"), own.get("instant", False)
    return Move(part=own["part"], before=own["from"], after=own["to"], label=label, instant=instant)


def _moves(own: dict[str, Any]) -> Moves:
    return Moves(count=optional_integer(own["count"]), listed=[_move(move) for move in own["listed"]])


def read_answer(text: str) -> Answer:
    own = json.loads(text)
    return Answer(
        **{name: own[name] for name in ("position", "winner", "basis", "misere", "reasons")},
        value=optional_integer(own["value"]),
        winning_moves=_moves(own["winning_moves"]),
        drawing_moves=_moves(own["drawing_moves"]) if "drawing_moves" in own else None,
        infinity=[integer(value) for value in own["infinity"]] if "infinity" in own else None,
        length=own.get("length"),
    )


def _argument(own: str | list[Any]) -> int | list[Any]:
    return integer(own) if isinstance(own, str) else [_argument(item) for item in own]


def read_check(text: str) -> Check:
    own = json.loads(text)
    point = own.get("counterexample")
    return Check(
        **{name: own.get(name) for name in ("holds", "basis", "reason", "position")},
        counterexample=None if point is None else {axis: _argument(at) for axis, at in point.items()},
        value=optional_integer(own.get("value")),
        timed_out=own.get("timed_out", False),
    )


def read_count(text: str) -> Count:
    own = json.loads(text)
    winning, total = optional_integer(own["winning"]), optional_integer(own.get("sum"))
    losing, drawn = integer(own["losing"]), optional_integer(own.get("drawn"))
    return Count(losing=losing, winning=winning, drawn=drawn, sum=total, basis=own["basis"], reasons=own["reasons"])
