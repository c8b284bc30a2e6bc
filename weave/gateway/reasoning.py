"""Gives a model its reasoning back, which many providers require and most programs drop."""

from collections.abc import Callable

from weave.models.contract import ChatRequest, Completion, WireMessage

_PLAIN = ("role", "content", "tool_calls")


class ReasoningStore:
    """Keeps the fields that one program's replies had besides their text and tool calls."""

    def __init__(self) -> None:
        self._replies: dict[object, WireMessage] = {}

    def complete(
        self, complete: Callable[[ChatRequest], Completion], request: ChatRequest
    ) -> Completion:
        """Put those fields back into the request's history, ask the model, and keep its reply."""
        messages = tuple(map(self._whole, request.messages))
        completion = complete(request.model_copy(update={"messages": messages}))
        for mark in _marks(completion.message | {"content": completion.text}):
            self._replies[mark] = completion.message
        return completion

    def _whole(self, message: WireMessage) -> WireMessage:
        marks = _marks(message) if message["role"] == "assistant" else []
        reply = next((self._replies[mark] for mark in marks if mark in self._replies), {})
        whole = message | {key: value for key, value in reply.items() if key not in _PLAIN}
        # Gemini signs each call.
        if sent := {call.get("id"): call for call in reply.get("tool_calls") or ()}:
            whole["tool_calls"] = [sent.get(c.get("id"), {}) | c for c in message["tool_calls"]]
        return whole


def _marks(message: WireMessage) -> list[str]:
    """The keys that identify a reply, best first. Some servers give every call the same id."""
    calls = message.get("tool_calls")
    if not calls or not isinstance(calls, list) or not isinstance(calls[0], dict):
        return [f"text {message.get('content')}"]
    return [f"call {calls[0].get('id')} {calls[0].get('function')}", f"call {calls[0].get('id')}"]
