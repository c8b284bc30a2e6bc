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
    """A library's own, such as `response_format`. The user's options for the model win."""
    reply_start: str = ""
    """How the reply must begin. Only local models obey, being the ones that need the help."""
    reply_end: str = ""
    """Text after which a local model stops, in a reply that has a `reply_start`."""
    choices: tuple[str, ...] = ()
    """Words to weigh as the reply, in place of writing one. Only where `weighs_choices`."""


class Completion(Frozen):
    """One answer."""

    message: WireMessage
    """Kept whole, because some providers want their reasoning blocks sent back."""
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
    """Is told of each request to a provider, retries included. This one keeps nothing."""

    def sent(self, expected: Usage) -> None:
        """A request is about to go. The estimate stands if the process dies before `settled`."""

    def settled(self, usage: Usage) -> None:
        """What the request took. That is no call at all if the provider turned it away."""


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
        """Raises ContextOverflow, SetupError, or InfrastructureError once retries are spent."""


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
        """The user's, or else those on litellm's list. None is unknown."""

    def complete(self, request: ChatRequest, bill: Bill = NO_BILL) -> Completion:
        """The completion's usage is that of the one attempt which worked."""

    def embed(self, texts: Sequence[str], bill: Bill = NO_BILL) -> Embedding:
        """Raises as `complete` does."""

    def close(self) -> None:
        """Release its threads and weights."""
