"""Choices that follow from a name alone, so that twins share them and no Python changes them."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True)
class Draw:
    """One chance event. `draw / name` is another, independent of it."""

    key: str

    def __truediv__(self, name: str | int) -> "Draw":
        return Draw(sha256(f"{self.key}/{name}".encode()).hexdigest())

    def between(self, low: int, high: int) -> int:
        """Both ends are possible."""
        return low + int(self.key, 16) % (high - low + 1)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.between(0, len(items) - 1)]

    def two_of(self, items: Sequence[Item]) -> tuple[Item, Item]:
        first = self.between(0, len(items) - 1)
        step = (self / "second").between(1, len(items) - 1)
        return items[first], items[(first + step) % len(items)]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return [items[at] for at in sorted(range(len(items)), key=lambda at: (self / at).key)]
