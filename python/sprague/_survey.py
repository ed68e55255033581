"""One question over a family of games, on this machine or on a Dask cluster."""

from __future__ import annotations

import json
import os
from collections import deque
from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from . import _native
from ._arguments import (
    Input,
    Limits,
    Number,
    Path,
    Rules,
    expression,
    integer,
    literal,
    optional_expression,
    sources,
    text,
)
from ._errors import InputError

#: A range, any other values, or text as the command takes it: "1..20", "subsets(1..5)", "primes(50)".
Values = str | Iterable[Any]

_LARGEST_BATCH = 16
# A batch is lost with its worker, so its games' time limits add up to no more than this, far below any job's time.
_MOST_SECONDS_PER_BATCH = 300
_DEFAULT_SECONDS_PER_GAME = 60
# So many that no thread is left with much to do when the others have finished.
_BATCHES_PER_THREAD = 16
_BATCHES_IN_FLIGHT = 4096
_KILLED = "every worker that ran this game died"
_INTEGERS = ("period", "preperiod", "saltus", "max", "value", "cells", "zeros", "sum", "count")


@dataclass(frozen=True)
class Plan:
    position: str | None
    each: list[tuple[str, str]]
    octal: str | None
    subtraction: str | None
    condition: str | None
    ask: str | None
    upto: str | None
    misere: bool
    rules: list[Input]
    limits: Limits


@dataclass(frozen=True, kw_only=True)
class Census:
    """How many games have each status, and a record of each in the family's order, as `pandas.DataFrame` takes it."""

    games: int
    proved: int
    computed: int
    conjectured: int
    open: int
    errors: int
    resumed: int
    records: list[dict[str, Any]] = field(repr=False)


def _values(values: Values) -> str:
    if isinstance(values, tuple) and len(values) == 2:
        raise InputError(f"{values} could be two values or the ends of a range: write a list, or a range")
    if isinstance(values, range) and values.step == 1:
        return f"{expression(values.start)}..{expression(values.stop - 1)}"
    return values if isinstance(values, str) else literal(values)


def _with_integers(record: dict[str, Any]) -> dict[str, Any]:
    for name, value in record.items():
        if name in _INTEGERS and isinstance(value, str):
            record[name] = integer(value)
        elif name != "parameters" and isinstance(value, dict):
            _with_integers(value)
    return record


def _answer(plan: Plan, indices: list[int]) -> list[tuple[int, str]]:
    return _native.Survey(plan).lines(indices)


def _batch_size(games: int, threads: int, timeout: float | None) -> int:
    """Games go one by one if they have no time limit, or while the size of the cluster is not known."""
    seconds = _DEFAULT_SECONDS_PER_GAME if timeout is None else timeout
    if threads == 0 or not 0 < seconds < _MOST_SECONDS_PER_BATCH:
        return 1
    in_time = _MOST_SECONDS_PER_BATCH / seconds
    return max(1, int(min(_LARGEST_BATCH, in_time, games // (_BATCHES_PER_THREAD * threads))))


def _run_batches(plan: Plan, indices: list[int], ledger: _native.Ledger, client: Any, *, singly: bool) -> list[int]:
    """Records the games' lines, and returns those that Dask gave up on because their workers kept dying."""
    import distributed

    as_completed: Any = distributed.as_completed
    finished = as_completed(loop=client.loop)
    waiting = deque(indices)
    running: dict[Any, list[int]] = {}
    killed: list[int] = []

    def submit_more() -> None:
        threads = sum(client.nthreads().values())
        size = 1 if singly else _batch_size(len(indices), threads, plan.limits.timeout)
        while waiting and len(running) < _BATCHES_IN_FLIGHT:
            batch = [waiting.popleft() for _ in range(min(size, len(waiting)))]
            future = client.submit(_answer, plan, batch, pure=False)
            running[future] = batch
            finished.add(future)

    try:
        submit_more()
        for future in finished:
            try:
                for index, line in future.result():
                    ledger.record(index, line)
            except distributed.KilledWorker:
                killed += running[future]
            del running[future]
            if waiting and len(running) <= _BATCHES_IN_FLIGHT // 2:
                submit_more()
    finally:
        if running and client.status == "running":
            client.cancel(list(running))
    return sorted(killed)


def _share_out(plan: Plan, checked: _native.Survey, ledger: _native.Ledger, client: Any) -> None:
    """Only this process writes the file. Dask runs the batches of a lost worker again, a few times."""
    # Dask gives a worker one task for each of its threads.
    plan = replace(plan, limits=replace(plan.limits, threads=1))
    # A worker takes all its games down with it, so suspects are halved until one fails with no other running.
    groups = [_run_batches(plan, ledger.pending(), ledger, client, singly=False)]
    while groups:
        suspects = groups.pop()
        killed = _run_batches(plan, suspects, ledger, client, singly=True) if suspects else []
        if killed and len(suspects) == 1:
            ledger.record(killed[0], checked.error_line(killed[0], _KILLED))
        elif killed:
            groups += [killed[len(killed) // 2 :], killed[: len(killed) // 2]]


def survey(
    position: str | None = None,
    *,
    each: Mapping[str, Values] | None = None,
    octal: str | None = None,
    subtraction: Values | None = None,
    where: str | None = None,
    ask: Literal["period", "law", "summary", "solve", "quotient"] | None = None,
    upto: Number | None = None,
    misere: bool = False,
    out: Path | None = None,
    retry: bool = False,
    client: Any = None,
    rules: Rules = None,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
) -> Census:
    """Asks one question of each game of a family, as `sprague survey` does.

    The family is a position with `each` parameter's values, the `octal` codes of a pattern such as "0.xyz", or the
    `subtraction` sets within some amounts. `out` is a file of JSON lines, from which the survey goes on after a kill.
    `timeout` and `memory` hold for each game. With a `distributed.Client`, the games run on its cluster.
    """
    if sum(family is not None for family in (position, octal, subtraction)) != 1 or (position is None) != (not each):
        raise InputError("give one family: a position with each=, or octal=, or subtraction=")
    plan = Plan(
        position=text("position", position),
        each=[(name, _values(values)) for name, values in (each or {}).items()],
        octal=text("octal", octal),
        subtraction=None if subtraction is None else _values(subtraction),
        condition=text("where", where),
        ask=text("ask", ask),
        upto=optional_expression(upto),
        misere=misere,
        # As text, since workers need not see this machine's files.
        rules=[_native.read(own) for own in sources(rules)],
        limits=Limits(timeout, memory, threads),
    )
    checked = _native.Survey(plan)
    with closing(_native.Ledger(checked, None if out is None else os.fspath(out), retry)) as ledger:
        if client is None:
            checked.complete(ledger)
        else:
            _share_out(plan, checked, ledger, client)
        totals, lines = ledger.finish()
    counts = {name: count for name, count in json.loads(totals).items() if isinstance(count, int)}
    return Census(**counts, records=[_with_integers(json.loads(line)) for line in lines])
