"""Games that are classes, which can say how a position falls apart and which positions are alike."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from typing import Any


class Game(ABC):
    """A game with methods. An instance goes wherever a game that is a function does."""

    @abstractmethod
    def moves(self, *position: Any) -> Iterable[Any]:
        """The options of a position, as a function gives them."""

    def split(self, position: Any) -> Iterable[Hashable]:
        """The independent parts that a position falls into. They are not split again. By default it stays whole."""
        return (position,)

    def canonical(self, position: Any) -> Hashable:
        """One position that stands for all that play alike, such as the least of its mirror images."""
        alike: Hashable = position
        return alike

    def __call__(self, *position: Any) -> Iterable[Any]:
        return self.moves(*position)
