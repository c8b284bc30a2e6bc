"""Where a memory's library finds the run's models."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Endpoint:
    """An OpenAI-compatible address on loopback, for a library that makes its own model calls.

    Whatever name a request gives, the run's memory model or embedder answers it.
    """

    base_url: str
    api_key: str = field(repr=False)
    chat_model: str = "weave-memory-model"
    embedding_model: str = "weave-embedder"
