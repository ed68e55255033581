"""Tables as NumPy arrays, and their pictures."""

from __future__ import annotations

import json
import pathlib
from typing import TYPE_CHECKING, Any

from . import _native
from ._answers import Basis
from ._arguments import Path, count_of, integer
from ._errors import InputError, LimitError

if TYPE_CHECKING:
    from numpy.typing import NDArray

_TOO_LARGE = -2


class Plot:
    """A picture of a table. It draws itself in Jupyter."""

    def __init__(self, table: _native.Table, title: str, wrap: int | None, outcomes: bool) -> None:
        self._png = table.plot(title, wrap, outcomes, False)
        self._table, self._style = table, (title, wrap, outcomes)

    def png(self) -> bytes:
        """The bytes of a PNG file."""
        return self._png

    def svg(self) -> str:
        """The text of an SVG file."""
        return self._table.plot(*self._style, True).decode()

    def save(self, path: Path) -> None:
        """Writes a .png or an .svg file."""
        file = pathlib.Path(path)
        if file.suffix.lower() not in (".png", ".svg"):
            raise InputError(f"a plot's file must end in .png or .svg, and {file} does not")
        file.write_bytes(self.png() if file.suffix.lower() == ".png" else self.svg().encode())

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        # The file has two pixels to a point.
        return self._png, {"width": int.from_bytes(self._png[16:20], "big") // 2}


class Table:
    """The values of a game over its axes. It draws itself in Jupyter.

    `values` has the type int64, or holds Python integers if one is too large for that. If some cell has no value (it
    lies outside the game, or is infinite, or wins at once), it is a masked array. `symbols` then has the text of each
    cell, unless they are all just outside; it also has each genus. A list axis runs over the places of its lists, which
    are in `lists`.
    """

    axes: dict[str, range]
    lists: dict[str, list[Any]]
    values: NDArray[Any]
    symbols: NDArray[Any] | None
    basis: Basis
    reasons: list[str]

    def __init__(self, table: _native.Table, title: str) -> None:
        import numpy as np  # It takes longer to load than most questions take to answer.

        axes, self.basis, self.reasons, has_symbols = json.loads(table.about())
        self.axes = {name: range(integer(first), integer(last) + 1) for name, first, last in axes}
        self.lists = {name: [json.loads(text) for text in texts] for name, texts in table.lists()}
        self._table, self._title = table, title
        shape = [len(axis) for axis in self.axes.values()]
        values: NDArray[Any] = np.frombuffer(table.words(), dtype=np.int64).reshape(shape)
        if values.min() == _TOO_LARGE:
            values = np.array([integer(text or "-1") for text in table.value_texts()], dtype=object).reshape(shape)
        masked: Any = np.ma.MaskedArray
        self.values = masked(values, values < 0, fill_value=-1) if values.min() < 0 else values
        self.symbols = np.array(table.symbols(), dtype=object).reshape(shape) if has_symbols else None

    def plot(self, *, wrap: int | None = None, outcomes: bool = False, title: str | None = None) -> Plot:
        """Points for one axis, or rows of `wrap`; a heat map for more. `outcomes` gives all won cells one colour."""
        return Plot(self._table, self._title if title is None else title, count_of("wrap", wrap), outcomes)

    def __getstate__(self) -> dict[str, Any]:
        axes = json.loads(self._table.about())[0]
        cells = [
            value or symbol for value, symbol in zip(self._table.value_texts(), self._table.symbols(), strict=True)
        ]
        return vars(self) | {"_table": ([tuple(axis) for axis in axes], cells)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.lists = {}  # Older pickles have none.
        vars(self).update(state, _table=_native.Table(*state["_table"]))

    def __repr__(self) -> str:
        return f"Table of {self._title} ({self.basis}) over {self.axes}\n{self.values}"

    def _repr_png_(self) -> tuple[bytes, dict[str, int]] | None:
        try:
            return self.plot()._repr_png_()
        except LimitError:
            return None
