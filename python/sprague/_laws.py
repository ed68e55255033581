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
        for format in ("cpp", "python", "rust", "dot", "walnut"):
            try:
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore")
                    written[format] = self(format)
            except Error as error:
                written[format] = error
        return _Exporter, (None, written)


@dataclass(frozen=True, kw_only=True)
class Law:
    """One law. `reason` is its proof, or the range that it fits. `also` is a shorter form that is not proved."""

    kind: str
    statement: str
    basis: Basis
    reason: str
    also: str | None
    period: int | None
    preperiod: int | None
    saltus: int | None
    _export: _Exporter = field(repr=False, compare=False)

    def export(self, format: Literal["cpp", "python", "rust", "dot", "walnut"] = "python") -> str:
        """A function of the axes, `grundy` or `loses`; or the law's automaton."""
        return self._export(format)

    def _repr_html_(self) -> str:
        badge = f'<b style="{_BADGES[self.basis]};padding:1px 8px;border-radius:9px">{self.basis}</b>'
        also = (
            f"<div>Not proved, but it agrees wherever tried: <code>{escape(self.also)}</code></div>"
            if self.also
            else ""
        )
        return f"<pre>{escape(self.statement)}</pre><div>{badge} {escape(self.reason)}</div>{also}"


@dataclass(frozen=True, kw_only=True)
class Laws:
    """A law of the values and one of who wins, each None if none was found. They draw themselves in Jupyter.

    `timed_out` says that the time limit ended the search before its work was done.
    """

    values: Law | None
    outcomes: Law | None
    searched: str
    timed_out: bool = False
    _certificate: str | None = field(repr=False, compare=False)

    def certificate(self) -> str | None:
        """The text from which `verify` proves the proved laws afresh; None if none is proved."""
        return self._certificate

    def _repr_html_(self) -> str:
        missing = f"<div>No law was found, with {escape(self.searched)}.</div>"
        laws = {"Values": self.values, "Outcomes": self.outcomes}
        return "".join(f"<h4>{title}</h4>{law._repr_html_() if law else missing}" for title, law in laws.items())


def read_laws(found: _native.Laws) -> Laws:
    def law(own: dict[str, Any] | None, is_values: bool) -> Law | None:
        if own is None:
            return None
        fields: dict[str, Any] = {name: own.get(name) for name in ("kind", "statement", "basis", "reason", "also")}
        fields |= {name: optional_integer(own.get(name)) for name in ("period", "preperiod", "saltus")}
        return Law(**fields, _export=_Exporter(partial(found.export, is_values)))

    own = json.loads(found.json())
    values, outcomes = law(own["values"], True), law(own["outcomes"], False)
    return Laws(
        values=values,
        outcomes=outcomes,
        searched=own["searched"],
        timed_out=own.get("timed_out", False),
        _certificate=found.certificate(),
    )
