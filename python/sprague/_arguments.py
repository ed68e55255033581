"""Python's values as the text that the solver reads, and back."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any, SupportsIndex

from ._errors import InputError

Path = str | os.PathLike[str]
#: The text of rules, a file of them, or several of either.
Rules = Path | Sequence[Path] | None
#: An integer, or an expression such as "2 ** 30".
Number = SupportsIndex | float | str
#: Each axis with a `range`, or with its first and last value.
Axes = Mapping[str, range | tuple[Number, Number]] | None
#: The same for a law, where the last value may be None. The range of a list is that of its items.
OpenAxes = Mapping[str, range | tuple[Number, Number | None]] | None
#: A text with its name, or the path of a file.
Input = tuple[str, str] | str
Ranges = tuple[str | None, list[tuple[str, str, str]]]
Domain = tuple[list[tuple[str, str, str | None]], str | None]


@dataclass(frozen=True)
class Limits:
    timeout: float | None = None
    memory: int | None = None
    threads: int | None = None

    def __post_init__(self) -> None:
        for name, limit in vars(self).items():
            if limit is not None and not isinstance(limit, Real):
                raise TypeError(f"{name} must be a number, not {limit!r}")
            if limit is not None and not float(limit) >= 0:
                raise InputError(f"{name} must be at least 0, not {limit}")
            if limit is not None and name != "timeout":
                object.__setattr__(self, name, int(min(float(limit), 2**62)))


def count_of(name: str, count: int | None) -> int | None:
    if count is not None and count < 0:
        raise InputError(f"{name} must be at least 0, not {count}")
    return None if count is None else min(count, 2**62)


# `int` and `str` refuse more than 4,300 digits, and `Decimal` does not.
def integer(text: str) -> int:
    return int(Decimal(text))


def optional_integer(text: str | None) -> int | None:
    return None if text is None else integer(text)


def expression(number: Number) -> str:
    if isinstance(number, str):
        return number
    if not isinstance(number, float):
        return format(Decimal(operator.index(number)), "f")
    # 1e23 means what was written, and not the nearest binary fraction; but 1e18 + 1 has lost its 1 already.
    written = Decimal(repr(float(number)))
    if not number.is_integer() or abs(number) > 2**53 and len(written.normalize().as_tuple().digits) > 15:
        raise InputError(f"{number!r} is not exactly an integer; write an int, such as 10**18")
    return format(written.to_integral_value(), "f")


def optional_expression(number: Number | None) -> str | None:
    return None if number is None else expression(number)


def text(name: str, given: str | None) -> str | None:
    if given is not None and not isinstance(given, str):
        raise TypeError(f"{name} must be a string, not {given!r}")
    return given


def literal(value: Any) -> str:
    """An integer, a string or a nested list in the rule language."""
    if isinstance(value, str):
        if value.strip().lstrip("-").isdecimal():
            raise InputError(f"{value!r} would be a list of characters: give an int, or write the position as text")
        is_plain = value.isascii() and value.isprintable() and not set(value) & set('"\\')
        return f'"{value}"' if is_plain else literal(map(ord, value))
    if isinstance(value, Iterable):
        return f"[{', '.join(map(literal, value))}]"
    return expression(value)


def position(game: str, arguments: Sequence[Any]) -> str:
    if not isinstance(game, str):
        raise TypeError(f"this takes a position in the rule language, not {type(game).__name__}")
    return f"{game}({', '.join(map(literal, arguments))})" if arguments else game


def _ends(axes: OpenAxes) -> Iterator[tuple[str, str, str | None]]:
    for name, own in (axes or {}).items():
        if isinstance(own, range) and own.step != 1:
            raise InputError("an axis runs in steps of 1")
        first, last = (own.start, own.stop - 1) if isinstance(own, range) else own
        yield name, expression(first), optional_expression(last)


def ranges(upto: Number | None, axes: Axes) -> Ranges:
    closed = []
    for name, first, last in _ends(axes):
        if last is None:
            raise TypeError(f"the axis {name} needs a last value here")
        closed.append((name, first, last))
    return optional_expression(upto), closed


def domain(axes: OpenAxes, where: str | None) -> Domain:
    return list(_ends(axes)), text("where", where)


def source(name: str, given: Path) -> Input:
    """Rules and certificates hold brackets, `=` or line ends, which tells their text from the name of a file."""
    if isinstance(given, str) and not os.path.isfile(given) and (not given or set(given) & set("(={\n")):
        return name, given
    return os.fspath(given)


def sources(rules: Rules) -> list[Input]:
    given = [] if rules is None else [rules] if isinstance(rules, str | os.PathLike) else rules
    return [source("rules", own) for own in given]
