"""How a job on a worker asks the driver for blobs and model calls."""

import queue
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from weave.hashing import digest_bytes
from weave.models.contract import ChatRequest, Completion

CACHE_BYTES = 256 * 2**20
_BLOBS_A_QUESTION = 64


@dataclass(frozen=True)
class Question:
    """What a job needs before it can go on."""

    kind: Literal["blobs", "completion"]
    about: Any


@dataclass(frozen=True)
class Answer:
    """The driver's answer to a question, or a job's own result."""

    value: Any = None
    error: BaseException | None = None

    def unwrap(self) -> Any:
        if self.error:
            raise self.error
        return self.value


class Link:
    """One job's turns with the driver, which polls, so a worker need not be able to reach it."""

    def __init__(self) -> None:
        self.to_driver = queue.SimpleQueue[Question | Answer]()
        self.to_job = queue.SimpleQueue[Answer]()
        self._turn = threading.Lock()

    def ask(self, question: Question) -> Any:
        with self._turn:
            self.to_driver.put(question)
            return self.to_job.get().unwrap()


@dataclass(frozen=True)
class Abilities:
    """What a job must know of its model beforehand."""

    calls_tools: bool
    weighs_choices: bool


class LinkedChat:
    """A model that the driver calls, so every call is counted even if this worker is lost."""

    def __init__(self, link: Link, abilities: Abilities) -> None:
        self.calls_tools = abilities.calls_tools
        self.weighs_choices = abilities.weighs_choices
        self._link = link

    def complete(self, request: ChatRequest) -> Completion:
        completion: Completion = self._link.ask(Question("completion", request))
        return completion


class BlobCache:
    """The blobs that a worker used last."""

    def __init__(self) -> None:
        self._held: dict[str, bytes] = {}
        self._bytes = 0
        self._changing = threading.Lock()

    def find(self, name: str) -> bytes | None:
        with self._changing:
            if name in self._held:
                self._held[name] = self._held.pop(name)
            return self._held.get(name)

    def keep(self, name: str, content: bytes) -> None:
        with self._changing:
            self._bytes += 0 if name in self._held else len(content)
            self._held[name] = content
            while self._bytes > CACHE_BYTES:
                self._bytes -= len(self._held.pop(next(iter(self._held))))


class LinkedBlobs:
    """The driver's blobs, for one job. What the job adds stays here."""

    def __init__(self, link: Link, cache: BlobCache) -> None:
        self._link = link
        self._cache = cache
        self._own: dict[str, bytes] = {}

    def fetch(self, names: Iterable[str]) -> None:
        """Get many at once, since each question is a round trip."""
        missing = []
        for name in set(names) - self._own.keys() - {""}:
            if (content := self._cache.find(name)) is None:
                missing.append(name)
            else:
                self._own[name] = content
        for first in range(0, len(missing), _BLOBS_A_QUESTION):
            batch = missing[first : first + _BLOBS_A_QUESTION]
            for name, content in zip(batch, self._link.ask(Question("blobs", batch)), strict=True):
                self._own[name] = content
                self._cache.keep(name, content)

    def put(self, content: bytes) -> str:
        name = digest_bytes(content)
        self._own[name] = content
        return name

    def get(self, name: str) -> bytes:
        if name not in self._own:
            self.fetch([name])
        return self._own[name]

    def size(self, name: str) -> int:
        return len(self.get(name))
