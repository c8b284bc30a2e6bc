"""Gives one memory its models, directly or by the gateway, and notes what goes wrong with them."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from weave.endpoint import Endpoint
from weave.errors import InfrastructureError, SetupError, Stopped
from weave.hashing import digest
from weave.models.contract import (
    TOKEN_LIMITS,
    Chat,
    ChatRequest,
    Completion,
    ContextOverflow,
    Embedding,
    Model,
)
from weave.models.embedder import is_mostly_latin
from weave.models.emulation import complete_any, demands_json, demands_tool
from weave.models.replies import json_objects
from weave.models.usage import Usage, total
from weave.redaction import redact
from weave.store.ledger import Recorded
from weave.store.session import Session
from weave.tokens import well_formed

MAX_CALLS_A_STEP = 10_000
MAX_DISTINCT_WARNINGS = 20
MODELS, PRICES = "models", "prices"

Answer = TypeVar("Answer")


class MemoryFailure(Exception):
    """A memory raised, hung or returned something that is no recall."""


@dataclass(frozen=True)
class MemoryModels:
    """The models that memories may use."""

    chat: Model | None
    embedder: Model
    multilingual: Model | None = None
    """It stands in for the default embedder, which reads only Latin letters."""

    def for_writer_of(self, text: str) -> "MemoryModels":
        """Those of the participant who wrote this."""
        if self.multilingual is None or is_mostly_latin(text):
            return self
        return MemoryModels(self.chat, self.multilingual)

    @property
    def states(self) -> dict[str, str]:
        """For keys. Prices count since a recall's record holds its cost; its calls are replayed."""
        facts = [model.facts for model in (self.chat, self.embedder, self.multilingual) if model]
        return {
            MODELS: digest([each.identity for each in facts]),
            PRICES: digest([each.prices for each in facts]),
        }


class MemoryCalls:
    """Charges each call to the step that its memory is in. Any of the memory's threads may call."""

    calls_tools = True
    weighs_choices = False

    def __init__(self, label: str, models: MemoryModels, session: Session, seed: int) -> None:
        self.warnings = Counter[str]()
        self.failure: Exception | None = None
        """Kept even if the memory catches it, or a dead model would pass for an empty memory."""
        self.calls_in_flight = 0
        self.exchanges: list[tuple[str, str]] = []
        """Each prompt of this step, with the model's reply."""
        self._waiting_since = 0.0
        self.was_asked = False
        """Even a request that was too long counts, since another model might have taken it."""
        self.ended = False
        self._label = label
        self._models = models
        self._session = session
        self._seed = seed
        self._endpoint: Endpoint | None = None
        self._counting = threading.RLock()
        self.begin("ingest", "")

    def begin(self, stage: str, step: str) -> None:
        """Start charging another step."""
        models, ledger, scope = self._models, self._session.ledger, (self._seed, step)
        self._chat = models.chat and Recorded(models.chat, ledger, stage, scope, self._label)
        self._embedder = Recorded(models.embedder, ledger, stage, scope, self._label)
        self._calls = 0
        self.waited = 0.0
        self.exchanges = []

    @property
    def usage(self) -> Usage:
        """What this step has been charged."""
        return total(model.usage for model in (self._chat, self._embedder) if model)

    def endpoint(self) -> Endpoint:
        with self._counting:
            self._endpoint = self._endpoint or self._session.gateway().lease(self)
            return self._endpoint

    def end(self) -> None:
        """Refuse all further calls, so that a thread left behind spends nothing."""
        self.ended = True
        if self._endpoint:
            self._session.gateway().release(self._endpoint)

    def complete(self, request: ChatRequest) -> Completion:
        def ask() -> Completion:
            if self._chat is None:
                raise SetupError(f"{self._label} needs a model. Name it with --memory-model.")
            return complete_any(self._chat, request)

        completion = self._counted(ask)
        free = {k: value for k, value in request.parameters.items() if k not in TOKEN_LIMITS}
        if completion.finish == "length" and free != request.parameters:
            # A library chose its limit for its own default model, and ours may reason first.
            return self.complete(request.model_copy(update={"parameters": free}))
        prompt = "\n".join(str(message.get("content")) for message in request.messages)
        self.exchanges.append((prompt, completion.text))
        if fault := _fault_in(request, completion):
            self.warn(f"the memory model {fault}")
        return completion

    def embed(self, texts: list[str]) -> Embedding:
        embedding = self._counted(lambda: self._embedder.embed(texts))
        for warning in embedding.warnings.values():
            self.warn(warning)
        return embedding

    def warn(self, message: str) -> None:
        said = redact(well_formed(str(message)))[:300]
        with self._counting:
            room = said in self.warnings or len(self.warnings) < MAX_DISTINCT_WARNINGS
            self.warnings[said if room else "other warnings"] += 1

    def _counted(self, ask: Callable[[], Answer]) -> Answer:
        with self._counting:
            self.was_asked = True
            self._calls += 1
            if self._calls > MAX_CALLS_A_STEP:
                self.failure = MemoryFailure(f"over {MAX_CALLS_A_STEP:,} model calls in one step")
                self.ended = True
            if self.ended:
                raise Stopped
            if self.failure:
                raise self.failure
            if not self.calls_in_flight:
                self._waiting_since = time.monotonic()
            self.calls_in_flight += 1
        try:
            return ask()
        except ContextOverflow:
            self.warn("a request was too long for its model's context window")
            raise
        except (SetupError, InfrastructureError) as error:
            self.failure = error
            raise
        finally:
            with self._counting:
                self.calls_in_flight -= 1
                if not self.calls_in_flight:
                    self.waited += time.monotonic() - self._waiting_since


def _fault_in(request: ChatRequest, completion: Completion) -> str | None:
    """Libraries tend to take such a reply for "nothing to remember"."""
    if completion.finish != "stop":
        return "was cut off by its token limit" if completion.finish == "length" else "refused"
    if completion.message.get("tool_calls"):
        return None
    if demands_tool(request):
        return "answered without the tool call that was required"
    if demands_json(request) and not json_objects(completion.text):
        return "answered in prose where JSON was asked for"
    return None


class Context:
    """The `MemoryContext` that the engine gives out."""

    def __init__(self, folder: Path, seed: int, calls: MemoryCalls) -> None:
        self.folder = folder
        self.seed = seed
        self.model: Chat = calls
        self._calls = calls

    @cached_property
    def endpoint(self) -> Endpoint:
        return self._calls.endpoint()

    def chat(self, prompt: str | Sequence[Mapping[str, str]]) -> str:
        turns = [{"role": "user", "content": prompt}] if isinstance(prompt, str) else prompt
        return self._calls.complete(ChatRequest(messages=tuple(map(dict, turns)))).text

    def embed(self, texts: Sequence[str]) -> list[list[float]]:
        if isinstance(texts, str):
            raise TypeError("embed() takes a list of texts")
        return self._calls.embed(list(texts)).vectors

    def warn(self, message: str) -> None:
        self._calls.warn(message)
