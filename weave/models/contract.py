"""What every model is asked, and what it answers."""

from collections.abc import Sequence
from typing import Any, Literal, Protocol

from pydantic import Field

from weave.frozen import Frozen
from weave.models.replies import without_reasoning
from weave.models.usage import Prices, Usage, price

WireMessage = dict[str, Any]
"""A message in the OpenAI chat format."""

TOKEN_LIMITS = ("max_tokens", "max_completion_tokens")


class ContextOverflow(Exception):
    """The request is longer than the model's context window."""


class ChatRequest(Frozen):
    """One question to a model."""

    messages: tuple[WireMessage, ...]
    """The conversation, in OpenAI's chat format."""
    tools: tuple[dict[str, Any], ...] = ()
    """The tools that it may call, in the same format."""
    parameters: dict[str, Any] = Field(default_factory=dict)
    """The caller's parameters, such as `response_format`. The user's model options win."""
    reply_start: str = ""
    """How the reply must begin. Only local models obey this, and only they need it."""
    reply_end: str = ""
    """Text after which a local model stops, in a reply that has a `reply_start`."""
    choices: tuple[str, ...] = ()
    """Words whose probability is wanted in place of a reply, if the model `weighs_choices`."""


class Completion(Frozen):
    """One answer."""

    message: WireMessage
    """The whole message, because some providers want their reasoning blocks sent back."""
    finish: Literal["stop", "length", "refused"] = "stop"
    """Why the model stopped."""
    probabilities: tuple[float, ...] = ()
    """The probability of each choice, among all that the model could have said."""
    usage: Usage
    """The tokens and the cost of the call."""

    @property
    def text(self) -> str:
        """The reply's text, without any reasoning that stood before it."""
        return without_reasoning(str(self.message.get("content") or ""))


class Embedding(Frozen):
    """A vector for each text."""

    vectors: list[list[float]]
    usage: Usage
    warnings: dict[int, str] = Field(default_factory=dict)
    """Why a text's vector means little, by the text's position."""


class ModelFacts(Frozen):
    """Which model this is. It holds no key."""

    label: str
    endpoint: str | None = None
    revision: str | None = None
    identity: str
    """A hash of all that could change an answer. Prices cannot, so adding them repeats nothing."""
    prices: Prices | None = None

    def priced(self, usage: Usage) -> Usage:
        """A stored usage at the user's present prices, if there are any."""
        if self.prices is None or (usage.estimated and any(self.prices)):
            return usage
        return usage.model_copy(update={"cost": price(usage, self.prices)})


class Bill:
    """Receives the usage of each request, retries included. This base class discards it."""

    def sent(self, expected: Usage) -> None:
        """Note a request that is about to be sent. The estimate counts if the process then dies."""

    def settled(self, usage: Usage) -> None:
        """Note what the request used. The usage is empty if the provider rejected the request."""


NO_BILL = Bill()


class Chat(Protocol):
    """A model as agents and judges see it."""

    @property
    def calls_tools(self) -> bool:
        """False for a model that writes its commands in fenced blocks instead."""

    @property
    def weighs_choices(self) -> bool:
        """Whether a request may have `choices`."""

    def complete(self, request: ChatRequest) -> Completion:
        """Answer, or raise ContextOverflow, SetupError, or InfrastructureError after retries."""


class Model(Chat, Protocol):
    """A model as the engine sees it, shared by threads."""

    @property
    def facts(self) -> ModelFacts:
        """Which model this is."""

    @property
    def context_window(self) -> int | None:
        """How many tokens it can take in, if that is known."""

    @property
    def prices(self) -> Prices | None:
        """The user's prices, or else those on litellm's list. None means unknown."""

    def complete(self, request: ChatRequest, bill: Bill = NO_BILL) -> Completion:
        """Answer a request. The completion's usage covers only the attempt that worked."""

    def embed(self, texts: Sequence[str], bill: Bill = NO_BILL) -> Embedding:
        """Embed some texts. It raises the same errors as `complete`."""

    def close(self) -> None:
        """Release its threads and weights."""
