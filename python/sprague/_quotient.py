"""What `quotient` returns."""

from __future__ import annotations

import json
from dataclasses import dataclass, field

from ._answers import Basis
from ._arguments import integer, optional_integer


@dataclass(frozen=True, kw_only=True)
class Quotient:
    """A misère quotient. A sum is lost exactly when the product of its parts' elements is in `p_portion`."""

    position: str
    order: int
    #: The size of the P-portion.
    lost: int
    #: Those of the heaps' elements, if they are proved. Then the quotient is that of all heaps.
    period: int | None
    preperiod: int | None
    basis: Basis
    reason: str
    #: Whether it is the quotient only of the heaps up to `upto`.
    partial: bool
    upto: int | None
    #: The limit that kept it from going as far as was asked.
    limit: str | None
    generators: list[str]
    relations: list[str]
    p_portion: list[str]
    #: Each heap up to the end of the first period; or without a free variable, each position that play reaches.
    elements: dict[int | str, str] = field(repr=False)
    _certificate: str = field(repr=False)

    def element(self, heap: int | str) -> str:
        """The element of a heap, which may have any size if there is a period. A KeyError if it is not covered."""
        if isinstance(heap, int) and self.period and self.preperiod is not None and heap >= self.preperiod:
            heap = self.preperiod + (heap - self.preperiod) % self.period
        return self.elements[heap]

    def certificate(self) -> str:
        """The text from which `verify` checks the quotient afresh."""
        return self._certificate


def read_quotient(text: str, certificate: str) -> Quotient:
    own = json.loads(text)
    limit = own["limit"] and "; ".join(filter(None, (own["limit"][part] for part in ("message", "note", "hint"))))
    return Quotient(
        **{name: own[name] for name in ("position", "basis", "reason", "partial", "generators", "relations")},
        order=integer(own["order"]),
        lost=integer(own["lost"]),
        period=optional_integer(own["period"]),
        preperiod=optional_integer(own["preperiod"]),
        upto=optional_integer(own["upto"]),
        limit=limit,
        p_portion=own["p_portion"],
        elements={entry.get("heap", entry["position"]): entry["element"] for entry in own["elements"]},
        _certificate=certificate,
    )
