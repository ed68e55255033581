"""Games that are Python functions. Their positions are listed here, and solved in Rust."""

from __future__ import annotations

import inspect
import itertools
import math
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from functools import reduce
from operator import xor
from typing import Any

from . import _native
from ._answers import Answer, Move, Moves, read_answer
from ._arguments import Domain, Limits, Ranges, integer
from ._errors import InputError, LimitError
from ._games import Game
from ._table import Table

#: From a position to its options. A function of several arguments takes a tuple's items.
Function = Callable[..., Iterable[Any] | None]

_DEFAULT_TIME = 3600.0
_DEFAULT_MEMORY = 4 << 30
_BYTES_PER_POSITION = 400
_BYTES_PER_PART = 120
#: A few seconds of Python, in which listing a position costs as much as several moves.
_SAMPLED_MOVES = 2_500_000
_MOVES_PER_POSITION = 6
_SEARCHED = "a search of every position that play can reach"


class Sum:
    """Independent parts, as a position or as an option of a game that is a function. `Sum()` leaves nothing."""

    def __init__(self, *parts: Hashable) -> None:
        self.parts: tuple[Hashable, ...] = tuple(itertools.chain.from_iterable(map(_parts, parts)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sum) and Counter(self.parts) == Counter(other.parts)

    def __hash__(self) -> int:
        return hash(frozenset(Counter(self.parts).items()))

    def __repr__(self) -> str:
        return f"Sum({', '.join(map(repr, self.parts))})"


def _parts(position: Hashable) -> tuple[Hashable, ...]:
    return position.parts if isinstance(position, Sum) else (position,)


def _arguments(function: Function) -> list[str]:
    """The names of the arguments that it must be given."""
    try:
        parameters = inspect.signature(function.moves if isinstance(function, Game) else function).parameters.values()
    except ValueError:
        return []
    return [own.name for own in parameters if own.default is own.empty and own.kind < own.VAR_POSITIONAL]


def _given_options_of(function: Function) -> Callable[[Any], Iterable[Any]]:
    spreads = len(_arguments(function)) > 1

    def options(position: Any) -> Iterable[Any]:
        found = function(*position) if spreads else function(position)
        if not isinstance(found, Iterable):
            raise InputError(f"the options of {position!r} must be a list or a generator, not {found!r}")
        return found

    return options


@dataclass(frozen=True)
class _AsGiven:
    """A part that an answer names, and that is therefore not split or replaced. So are the options of the start."""

    position: Any
    is_start: bool

    def __repr__(self) -> str:
        return repr(self.position)


def _as_given(position: Any, is_start: bool) -> Sum:
    return Sum(*(_AsGiven(part, is_start) for part in _parts(position)))


def _named(position: Any) -> Any:
    return position.position if isinstance(position, _AsGiven) else position


def _options_of(function: Function) -> Callable[[Any], Iterable[Any]]:
    given = _given_options_of(function)
    if not isinstance(function, Game):
        return given

    def options(position: Any) -> Iterable[Any]:
        for option in given(_named(position)):
            if isinstance(position, _AsGiven) and position.is_start:
                yield _as_given(option, is_start=False)
            else:
                yield Sum(*(function.canonical(piece) for part in _parts(option) for piece in function.split(part)))

    return options


class _Listing:
    """Every position that play reaches, by number; and the distinct moves of each, by the parts that they leave."""

    def __init__(
        self, options: Callable[[Any], Iterable[Any]], roots: Iterable[Any], limits: Limits, splits: bool = True
    ) -> None:
        self.positions: list[Any] = []
        self.numbers: dict[Any, int] = {}
        self.moves: list[list[tuple[int, ...]]] = []
        self._room = _DEFAULT_MEMORY if limits.memory is None else limits.memory
        self._deadline = time.monotonic() + (_DEFAULT_TIME if limits.timeout is None else limits.timeout or math.inf)
        self._splits = splits
        self.roots = [self._numbered(root) for root in roots]
        for position in self.positions:
            self.moves.append(list(dict.fromkeys(tuple(sorted(self._numbered(own))) for own in options(position))))

    def _numbered(self, position: Any) -> list[int]:
        numbers = []
        for part in _parts(position) if self._splits else (position,):
            try:
                numbers.append(self.numbers.setdefault(part, len(self.positions)))
            except TypeError:
                raise InputError(f"a position must be hashable, as a tuple is, and {part!r} is not") from None
            if numbers[-1] == len(self.positions):
                self.positions.append(part)
                self._room -= _BYTES_PER_POSITION
        self._room -= _BYTES_PER_PART * max(len(numbers), 1)
        if self._room < 0 or time.monotonic() > self._deadline:
            limit = "memory" if self._room < 0 else "time"
            raise LimitError(f"play reaches more positions than the {limit} limit allows; {position!r} was the last")
        return numbers

    def has_sums(self) -> bool:
        return any(len(parts) != 1 for parts in itertools.chain(self.roots, *self.moves))

    def keeps(self, at: int) -> bool:
        """Whether the positions are tuples, and no move changes their item at this place."""
        if not all(isinstance(position, tuple) and len(position) > at for position in self.positions):
            return False
        items = [position[at] for position in self.positions]
        return all(
            items[part] == item
            for item, moves in zip(items, self.moves, strict=True)
            for move in moves
            for part in move
        )

    def successors(self) -> list[list[int]]:
        return [[move[0] for move in moves] for moves in self.moves]

    def values(self, limits: Limits) -> list[int]:
        try:
            return [int(value) for value in _native.sum_values(self.moves, limits)]
        except LimitError as error:
            if "cycle" in str(error):
                raise LimitError("play can go round in a cycle, which a function with sums must not allow") from None
            raise

    def as_whole_sums(self, limits: Limits) -> _Listing:
        """Misère play has no rule for sums, so each is one position: the numbers of its parts that have a move."""

        def whole(parts: Iterable[int]) -> tuple[int, ...]:
            return tuple(sorted(part for part in parts if self.moves[part]))

        def options(parts: tuple[int, ...]) -> Iterable[tuple[int, ...]]:
            for at, part in enumerate(parts):
                yield from (whole(parts[:at] + parts[at + 1 :] + move) for move in self.moves[part])

        return _Listing(options, map(whole, self.roots), limits, splits=False)

    def misere_symbols(self, limits: Limits) -> list[str | None]:
        """A move from each end to one more position turns misère play into normal play."""
        end = len(self.moves)
        return _native.vertex_symbols([own or [end] for own in self.successors()] + [[]], limits)


def solve(function: Function, position: Any, misere: bool, most: int | None, limits: Limits) -> Answer:
    start = _as_given(position, is_start=True) if isinstance(function, Game) else position
    listing = _Listing(_options_of(function), [start], limits)
    if listing.has_sums():
        return _solve_sum(listing, position, misere, most, limits)
    answer = read_answer(_native.solve_graph(listing.successors(), misere, most, limits))

    def named(moves: Moves) -> Moves:
        own = listing.positions
        listed = [Move(part=0, before=_named(own[0]), after=_named(own[int(move.after)])) for move in moves.listed]
        return replace(moves, listed=listed)

    drawing = answer.drawing_moves and named(answer.drawing_moves)
    return replace(answer, position=position, winning_moves=named(answer.winning_moves), drawing_moves=drawing)


def _solve_sum(listing: _Listing, position: Any, misere: bool, most: int | None, limits: Limits) -> Answer:
    root, values = listing.roots[0], listing.values(limits)
    wholes = listing.as_whole_sums(limits) if misere else None
    symbols = wholes.misere_symbols(limits) if wholes else []

    def value(parts: Iterable[int]) -> int:
        if wholes is None:
            return reduce(xor, (values[part] for part in parts), 0)
        return int(symbols[wholes.numbers[tuple(sorted(part for part in parts if listing.moves[part]))]] or 0)

    winning = []
    for at, part in enumerate(root):
        for move in listing.moves[part]:
            if value([*root[:at], *root[at + 1 :], *move]) == 0:
                left = [_named(listing.positions[number]) for number in move]
                after = left[0] if len(left) == 1 else Sum(*left)
                winning.append(Move(part=at, before=_named(listing.positions[part]), after=after))
    return Answer(
        position=position,
        winner="first" if value(root) else "second",
        value=None if misere else value(root),
        basis="computed",
        winning_moves=Moves(count=len(winning), listed=winning[:most]),
        misere=misere,
        reasons=[_SEARCHED],
    )


def _names(function: Function, named: Iterable[str]) -> list[str]:
    """One argument that is a tuple has the axes that are named."""
    names, named = _arguments(function), list(named)
    names = named if len(names) <= 1 and named else names or ["n"]
    for name in set(named) - set(names):
        raise InputError(f"there is no axis `{name}`; the axes are {', '.join(names)}")
    return names


def table(function: Function, ranges: Ranges, misere: bool, limits: Limits) -> Table:
    tabulated = tabulate(function, ranges, misere, limits)
    title = f"{getattr(function, '__name__', 'game')}({', '.join(tabulated.names)})"
    return Table(tabulated.table, title + (" in misère play" if misere else ""))


@dataclass(frozen=True)
class Tabulated:
    table: _native.Table
    names: list[str]
    #: The axes that no move changes.
    parameters: list[str]
    moves: int


def sample(function: Function, ranges: Domain, misere: bool, limits: Limits) -> Tabulated:
    """The largest table that takes about `_SAMPLED_MOVES` moves, whose axes end just below a power of 2."""
    starts = {name: integer(_plain(first)) for name, first, _ in ranges[0]}
    stops = {name: integer(_plain(last)) for name, _, last in ranges[0] if last is not None}
    names, side, moves = _names(function, starts), 2, 0
    while True:
        side *= 2
        last = (1 << max(side - 1, 2 * max(starts.values(), default=0)).bit_length()) - 1
        own = [(name, str(starts.get(name, 0)), str(min(last, stops.get(name, last)))) for name in names]
        tabulated = tabulate(function, (None, own), misere, limits)
        growth = max(tabulated.moves / max(moves, 1), 2 ** len(names))
        if (
            side >= 8
            and tabulated.moves * growth > _SAMPLED_MOVES
            or side > _SAMPLED_MOVES
            or stops.keys() == set(names)
            and last >= max(stops.values())
        ):
            return tabulated
        moves = tabulated.moves


def _plain(end: str) -> str:
    if not end.lstrip("-").isdigit():
        raise InputError("the axes of a function end at integers, not at expressions")
    return end


def tabulate(function: Function, ranges: Ranges, misere: bool, limits: Limits) -> Tabulated:
    upto, own = ranges
    ends = {name: (first, last) for name, first, last in own}
    names = _names(function, ends)
    if upto is None and len(ends) < len(names):
        raise InputError("the table of a function needs `upto`, or a range for each axis")
    axes = [(name, *ends.get(name, ("0", upto or "0"))) for name in names]
    sides = [range(integer(_plain(first)), integer(_plain(last)) + 1) for _, first, last in axes]
    if math.prod(side.stop - side.start for side in sides) * _BYTES_PER_POSITION > (limits.memory or _DEFAULT_MEMORY):
        raise LimitError("this table has more cells than the memory limit allows")
    listing = _Listing(_options_of(function), sides[0] if len(sides) == 1 else itertools.product(*sides), limits)
    parameters = [name for at, name in enumerate(names) if len(names) > 1 and listing.keeps(at)]
    moves = len(listing.positions) * _MOVES_PER_POSITION + sum(map(len, listing.moves))
    symbols: list[str | None]
    if misere:
        listing = listing.as_whole_sums(limits) if listing.has_sums() else listing
        symbols = listing.misere_symbols(limits)
    elif listing.has_sums():
        symbols = [str(value) for value in listing.values(limits)]
    else:
        symbols = _native.vertex_symbols(listing.successors(), limits)
    return Tabulated(_native.Table(axes, [symbols[root] for (root,) in listing.roots]), names, parameters, moves)
