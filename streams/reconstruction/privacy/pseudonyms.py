"""The pseudonyms given so far, and how often each was used."""

from collections import Counter
from typing import Literal

Kind = Literal["name", "address", "phone", "home", "secret"]

_SHOWN_OF_A_SECRET = 3


class Pseudonyms:
    """Numbers things as they are first met, so that the same source gives the same suite."""

    def __init__(self) -> None:
        self._numbers: dict[str, dict[str, int]] = {}
        self._uses = Counter[tuple[Kind, str, str]]()

    def number(self, series: str, key: str) -> int:
        """The key's place in a series, from 1."""
        numbers = self._numbers.setdefault(series, {})
        return numbers.setdefault(key, len(numbers) + 1)

    def person(self, key: str) -> str:
        """A person's pseudonym is one word, so that it can stand in a path or an identifier."""
        return f"Person{self.number('person', key):02}"

    def record(self, kind: Kind, original: str, pseudonym: str) -> str:
        """Count a replacement, and return the pseudonym."""
        self._uses[kind, original, pseudonym] += 1
        return pseudonym

    def rows(self) -> list[tuple[str, str, str, str]]:
        """Kind, original, pseudonym and uses. A secret is only hinted at."""
        return [
            (kind, _hint(original) if kind == "secret" else original, pseudonym, str(uses))
            for (kind, original, pseudonym), uses in sorted(self._uses.items())
        ]

    def counts(self) -> Counter[Kind]:
        """How many pseudonyms of each kind were used."""
        used = {(kind, pseudonym.lower()) for kind, _, pseudonym in self._uses}
        return Counter(kind for kind, _ in sorted(used))


def _hint(secret: str) -> str:
    shown = min(_SHOWN_OF_A_SECRET, len(secret) // 6)
    return f"{secret[:shown]}... ({len(secret)} characters)"
