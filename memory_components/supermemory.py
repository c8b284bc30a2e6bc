"""Supermemory: the hosted service, through its official SDK."""

import json
import os
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any, ClassVar, Literal

import supermemory
from pydantic import Field, PositiveFloat

from memory_components.parts.base import BuiltInMemory, TokenLimit
from memory_components.parts.provenance import Provenance
from memory_components.parts.texts import chunks_that_fit, search_text
from weave import Experience, Query, Recalled
from weave.errors import SetupError

_KEY = "SUPERMEMORY_API_KEY"
_RETRIES = 5
# The service takes a document of over 64 KiB, and never indexes it.
_MAX_DOCUMENT_BYTES = 60_000
_FIRST_POLL_SECONDS = 0.05
_LONGEST_POLL_SECONDS = 3.0
_FIXES = {
    401: f"Set {_KEY} to a valid key.",
    402: "Add credit to the account.",
    403: f"Set {_KEY} to a key that may create namespaces.",
}


@dataclass(eq=False)
class Supermemory(BuiltInMemory):
    """What the service finds among the tasks, in a namespace that lives as long as this object.

    It needs `SUPERMEMORY_API_KEY`, and sends trajectories and instructions to the service. It has
    been tested with the real SDK against a stand-in, and never against the service. The service
    uses its own models and clock, so its cost is unknown and it does not compare on equal terms.
    Documents are added with `dreaming="instant"`, which keeps tasks apart and is billed extra. Keep
    `indexing_timeout` below `--memory-timeout`.

    A resumed run ingests an unfinished participant again, and the service charges for that again. A
    killed run leaves namespaces whose names begin with `weave-`, which you must delete yourself.
    """

    unmetered: ClassVar[bool] = True
    """The service runs its own models and reports no price, so the cost is unknown."""

    mode: Literal["hybrid", "memories", "chunks"] = "hybrid"
    top_k: Annotated[int, Field(ge=1, le=100)] = 100
    chunk_tokens: TokenLimit = 16_000
    indexing_timeout: PositiveFloat = 540

    def __post_init__(self) -> None:
        if not (key := os.environ.get(_KEY, "").strip()):
            raise SetupError(f"supermemory needs a key. Set {_KEY}.")
        self._provenance = Provenance()
        # Not from the seed: another run, or a killed one, must never share this namespace.
        # In two parts, or a warning would hide it as a key.
        random = f"{secrets.token_hex(4)}-{secrets.token_hex(4)}"
        self._namespace = f"weave-{datetime.now(UTC):%Y%m%d-%H%M%S}-{random}"
        self._written = False
        self._closing = threading.Event()
        self._client = supermemory.Supermemory(api_key=key, max_retries=_RETRIES)

    def ingest(self, experience: Experience) -> None:
        self._provenance.add(experience)
        self._written = True
        deadline = time.monotonic() + self.indexing_timeout
        texts = chunks_that_fit(experience, self.chunk_tokens, _fits)
        with _naming_the_cause():
            for document in [self._add(text, experience) for text in texts]:
                self._await_indexing(document, deadline)

    def recall(self, query: Query) -> list[Recalled]:
        if not self._written or not (text := search_text(query)):
            return []
        with _naming_the_cause():
            found = self._client.search(
                self._namespace,
                query=text,
                search_mode=self.mode,
                limit=self.top_k,
                include={"documents": True},
            )
        return [
            self._provenance.cite(hit.memory or hit.chunk, _tasks_of(hit))
            for hit in found.results
            if hit.memory or hit.chunk
        ]

    def count_stored(self) -> int:
        if not self._written:
            return 0
        kind = "chunks" if self.mode == "chunks" else "memories"
        with _naming_the_cause():
            return int(self._client.list(self._namespace, kind, limit=1).pagination.total_items)

    def describe(self) -> dict[str, object]:
        return super().describe() | {"endpoint": str(self._client.base_url), "dreaming": "instant"}

    def close(self) -> None:
        self._closing.set()
        try:
            if self._written:
                with suppress(supermemory.NotFoundError):
                    self._client.namespaces.delete(self._namespace)
        except supermemory.APIError as error:
            raise RuntimeError(f"delete the namespace {self._namespace} yourself") from error
        finally:
            self._client.close()

    def _add(self, text: str, experience: Experience) -> str:
        # No id of ours, because a retried request would append to the document that has it.
        added = self._client.add(
            self._namespace,
            content=text,
            metadata={"task": experience.id},
            date=experience.time.isoformat(),
            task_type="memory",
            # The default groups documents as it sees fit, which would blur their tasks.
            dreaming="instant",
        )
        return str(added.id)

    def _await_indexing(self, document: str, deadline: float) -> None:
        """A document is `done` before its memories are made, and that step never says `failed`."""
        pause = _FIRST_POLL_SECONDS
        while True:
            status = memories = "not found"
            # A document that was just added may be unknown for some seconds.
            with suppress(supermemory.NotFoundError):
                state = self._client.documents.get(self._namespace, document).system
                status, memories = state.status, state.dreaming_status
            if status == "failed":
                raise RuntimeError("Supermemory failed to process a document")
            if status == memories == "done":
                return
            left = deadline - time.monotonic()
            if left <= 0 or self._closing.wait(min(pause, left)):
                raise TimeoutError(
                    f"Supermemory did not finish indexing in {self.indexing_timeout:g} s (status "
                    f"{status}, memories {memories}); "
                    "raise indexing_timeout and --memory-timeout"
                )
            pause = min(pause * 2, _LONGEST_POLL_SECONDS)


def _fits(text: str) -> bool:
    return len(json.dumps(text)) <= _MAX_DOCUMENT_BYTES


def _tasks_of(hit: Any) -> list[str]:
    """A result may carry its document's metadata itself, or only in the included document."""
    holders = (hit, hit.included and hit.included.document)
    return [str((holder.metadata or {}).get("task")) for holder in holders if holder]


@contextmanager
def _naming_the_cause() -> Iterator[None]:
    """The SDK's own message starts with every response header."""
    try:
        yield
    except supermemory.APIStatusError as error:
        said = f"Supermemory answered HTTP {error.status_code}"
        if fix := _FIXES.get(error.status_code):
            raise SetupError(f"{said}. {fix}") from error
        unread = " with a body that is not JSON" if error.status_code < 300 else ""
        raise RuntimeError(f"{said}{unread}: {str(error.body)[:200]}") from error
