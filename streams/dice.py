"""Seeded randomness that is the same on every Python."""

import hashlib
import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")

# Without the letters that look like digits.
_LETTERS = "ABCDFGHJKLMNPQRSTUVWXYZ"


class Dice:
    """Draws named by `labels`. Of `random`, only `random()` is promised never to change."""

    def __init__(self, *labels: object) -> None:
        self.key = hashlib.sha256("\0".join(map(str, labels)).encode()).hexdigest()
        self._next = random.Random(int(self.key[:16], 16)).random

    def __truediv__(self, label: object) -> "Dice":
        """Fresh dice, which draw the same whatever these have drawn."""
        return Dice(self.key, label)

    def between(self, low: int, high: int) -> int:
        """A whole number, with both ends included."""
        return low + int(self._next() * (high - low + 1))

    def chance(self, share: float) -> bool:
        """True that often."""
        return self._next() < share

    def pick(self, items: Sequence[Item]) -> Item:
        """One of them."""
        return items[int(self._next() * len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        """All of them, in a drawn order."""
        return sorted(items, key=lambda _: self._next())

    def sample(self, items: Iterable[Item], count: int) -> list[Item]:
        """That many, none twice."""
        return self.shuffled(items)[:count]

    def scattered(self, items: Iterable[Item], among: Iterable[Item]) -> list[Item]:
        """The others in their order, with each of `items` at a drawn place."""
        mixed = list(among)
        for item in items:
            mixed.insert(self.between(0, len(mixed)), item)
        return mixed

    def decimal(self, low: int, high: int) -> str:
        """A number below `high` whose second decimal is not 0, so that it has one spelling."""
        return f"{self.between(low, high - 1)}.{self.between(0, 9)}{self.between(1, 9)}"

    def letters(self, count: int) -> str:
        """That many capitals."""
        return "".join(self.pick(_LETTERS) for _ in range(count))
