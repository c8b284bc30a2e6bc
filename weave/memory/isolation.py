"""Notices a memory that recalls what only another of its instances was given.

That happens when state is kept on the class, in a global, or in one file or service for all.
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from weakref import WeakKeyDictionary

from weave.memory.context import MemoryFailure
from weave.memory.spec import MemorySpec

_SENTENCE_END = re.compile(r"\n|(?<=[.!?:]) |(?<=[。！？])")
# Shorter ones, such as "Done.", turn up anywhere. Bytes, since Chinese says more in a character.
_SHORTEST_BYTES = 16

_given_to_any = WeakKeyDictionary[type, set[int]]()
"""It outlives a run, as the state of a class does."""


class Isolation:
    """The sentences that one instance has been given: in tasks, in queries and by its model."""

    def __init__(self, spec: MemorySpec) -> None:
        self._spec = spec
        self._everyones = _given_to_any.setdefault(spec.value, set())
        self._own: set[int] = set()
        self._texts: list[str] = []

    def give(self, texts: Iterable[str], prompt: str = "") -> None:
        """What a reply echoes of its `prompt` may be the memory's own wording, which all share."""
        for text in texts:
            self._texts.append(text)
            sentences = set(_sentences(text))
            self._own.update(map(hash, sentences))
            self._everyones.update(hash(each) for each in sentences if each not in prompt)

    def require_own(self, texts: Iterable[str]) -> None:
        """Raises MemoryFailure, which does not quote the other participant."""
        for sentence in (each for text in texts for each in _sentences(text)):
            if hash(sentence) in self._everyones and hash(sentence) not in self._own:
                if not any(sentence in text for text in (*self._texts, *self._built_in())):
                    raise MemoryFailure(
                        "it recalled a text that only another of its instances was given, so "
                        "they share state. Keep all state on `self`, made in __init__, or in "
                        "`context.folder`"
                    )
                self._own.add(hash(sentence))

    def _built_in(self) -> Iterator[str]:
        """A memory may say whatever its own code, options and unchanged inputs hold."""
        code = self._spec.code
        yield from code.texts
        for name in code.reads.names:
            kind, _, which = name.partition(":")
            if kind == "variable":
                yield os.environ.get(which, "")
            elif not code.reads.wrote(name):
                with suppress(OSError):
                    yield Path(which).read_text(encoding="utf-8", errors="ignore")


def _sentences(text: str) -> Iterator[str]:
    stripped = map(str.strip, _SENTENCE_END.split(text))
    return (each for each in stripped if len(each.encode(errors="replace")) >= _SHORTEST_BYTES)
