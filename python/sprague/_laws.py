"""What `law` returns."""

from __future__ import annotations

import json
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from html import escape
from typing import Any, Literal

from . import _native
from ._answers import Basis
from ._arguments import optional_integer
from ._errors import Error, InputError

_BADGES = {"proved": "background:#2262aa;color:#fff", "conjectured": "background:#fff1e3;color:#8f3f00"}


class _Exporter:
    """Writes a law when asked. The solver's own form of it cannot be pickled, so a pickle holds all its exports."""

    def __init__(self, write: Callable[[str], str] | None, written: dict[str, str | Error] | None = None) -> None:
        self._write, self._written = write, written or {}

    def __call__(self, format: str) -> str:
        if self._write:
            return self._write(format)
        written = self._written.get(format, InputError(f"a law is exported as one of {', '.join(self._written)}"))
        if isinstance(written, Error):
            raise written
        return written

    def __reduce__(self) -> tuple[Any, ...]:
        written: dict[str, str | Error] = {}
        for format in ("cpp", "python", "rust", "dot", "walnut", "explanation"):
            try:
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore")
                    written[format] = self(format)
            except Error as error:
                written[format] = error
        return _Exporter, (None, written)


@dataclass(frozen=True, kw_only=True)
class Law:
    """One law. `reason` is its proof, or the range that it fits. `also` is a shorter form that is not proved.

    `formula` is an expression in the axes that `check` takes, with the `let` lines of `definitions` among the rules.
    `words` is the law as a sentence, and `domain` the condition on the axes that it is restricted to.
    """

    kind: str
    statement: str
    basis: Basis
    reason: str
    also: str | None
    period: int | None
    preperiod: int | None
    saltus: int | None
    formula: str | None = None
    definitions: str | None = None
    words: str | None = None
    domain: str | None = None
    _export: _Exporter = field(repr=False, compare=False)

    def export(self, format: Literal["cpp", "python", "rust", "dot", "walnut"] = "python") -> str:
        """A function of the axes, `grundy` or `loses`; or the law's automaton."""
        return self._export(format)

    def explain(self) -> str:
        """The proof as a tutorial would give it, or why there is none."""
        return self._export("explanation")

    def _repr_html_(self) -> str:
        badge = f'<b style="{_BADGES[self.basis]};padding:1px 8px;border-radius:9px">{self.basis}</b>'
        also = (
            f"<div>Not proved, but it agrees wherever tried: <code>{escape(self.also)}</code></div>"
            if self.also
            else ""
        )
        words = f"<div>In words: {escape(self.words)}.</div>" if self.words else ""
        return f"<pre>{escape(self.statement)}</pre>{words}<div>{badge} {escape(self.reason)}</div>{also}"


@dataclass(frozen=True, kw_only=True)
class Glimpse:
    """The first values or lost positions, in aligned lines that may show a pattern."""

    about: Literal["values", "outcomes"]
    title: str
    lines: list[str]

    def __str__(self) -> str:
        return "\n".join([f"{self.title}:", *self.lines])


@dataclass(frozen=True, kw_only=True)
class Laws:
    """A law of the values and one of who wins, each None if none was found. They draw themselves in Jupyter.

    Where a law is missing, `glimpse` shows the first positions, and `tried` lists what was looked for.
    `timed_out` says that the time limit ended the search before its work was done.
    """

    values: Law | None
    outcomes: Law | None
    searched: str
    timed_out: bool = False
    glimpse: list[Glimpse] = field(default_factory=list, hash=False)
    tried: list[str] = field(default_factory=list, hash=False)
    _certificate: str | None = field(repr=False, compare=False)

    def certificate(self) -> str | None:
        """The text from which `verify` proves the proved laws afresh; None if none is proved."""
        return self._certificate

    def _repr_html_(self) -> str:
        def missing(about: str) -> str:
            shown = "".join(f"<pre>{escape(str(own))}</pre>" for own in self.glimpse if own.about == about)
            return f"<div>No law was found, with {escape(self.searched)}.</div>{shown}"

        laws = {"values": self.values, "outcomes": self.outcomes}
        return "".join(
            f"<h4>{about.title()}</h4>{law._repr_html_() if law else missing(about)}" for about, law in laws.items()
        )


def read_laws(found: _native.Laws) -> Laws:
    def law(own: dict[str, Any] | None, is_values: bool) -> Law | None:
        if own is None:
            return None
        fields: dict[str, Any] = {name: own.get(name) for name in ("kind", "statement", "basis", "reason", "also")}
        fields |= {name: own.get(name) for name in ("formula", "definitions", "words", "domain")}
        fields |= {name: optional_integer(own.get(name)) for name in ("period", "preperiod", "saltus")}
        return Law(**fields, _export=_Exporter(partial(found.export, is_values)))

    own = json.loads(found.json())
    values, outcomes = law(own["values"], True), law(own["outcomes"], False)
    return Laws(
        values=values,
        outcomes=outcomes,
        searched=own["searched"],
        timed_out=own.get("timed_out", False),
        glimpse=[Glimpse(**glimpse) for glimpse in own.get("glimpse", [])],
        tried=own.get("tried", []),
        _certificate=found.certificate(),
    )
