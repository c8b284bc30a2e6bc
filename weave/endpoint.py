"""Where a memory's library finds the run's models."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Endpoint:
    """An OpenAI-compatible address on loopback, for a library that makes its own model calls.

    Whatever name a request gives, the run's memory model or embedder answers it.
    """

    base_url: str
    """The address to give the client."""
    api_key: str = field(repr=False)
    """The key to give it, which is this run's own."""
    chat_model: str = "weave-memory-model"
    """The name to ask for in chat requests."""
    embedding_model: str = "weave-embedder"
    """The name to ask for in requests for embeddings."""
