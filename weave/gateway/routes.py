"""What the gateway answers, whether a request came over loopback or out of a sandbox."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from weave.gateway import messages, responses, wire
from weave.gateway.wire import Body
from weave.models.contract import ChatRequest, Completion
from weave.tokens import count_tokens

MAX_REQUEST_BYTES = 64 * 2**20

Complete = Callable[[ChatRequest], Completion]


@dataclass(frozen=True)
class HttpResponse:
    """An HTTP response."""

    text: str
    status: int = 200
    content_type: str = "application/json"


def error_response(status: int, message: str, code: str | None = None) -> HttpResponse:
    """An error that OpenAI's clients and Anthropic's both read."""
    error = {"message": message, "type": "invalid_request_error", "code": code}
    return HttpResponse(json.dumps({"type": "error", "error": error}), status)


def overflow_response() -> HttpResponse:
    """An overflow, in the words that make each provider's clients shorten their history."""
    message = "The prompt is too long: it is over the model's maximum context length."
    return error_response(400, message, "context_length_exceeded")


def _chat(complete: Complete, body: Body) -> HttpResponse:
    completion = complete(wire.read_chat(body))
    if not body.get("stream"):
        return HttpResponse(json.dumps(wire.write_chat(completion, body)))
    events = [*map(json.dumps, wire.write_chunks(completion, body)), "[DONE]"]
    text = "".join(f"data: {event}\n\n" for event in events)
    return HttpResponse(text, content_type="text/event-stream")


def _responses(complete: Complete, body: Body) -> HttpResponse:
    completion = complete(responses.read_request(body))
    if not body.get("stream"):
        return HttpResponse(json.dumps(responses.write_response(completion, body)))
    return _stream(responses.write_events(completion, body))


def _messages(complete: Complete, body: Body) -> HttpResponse:
    completion = complete(messages.read_request(body))
    if not body.get("stream"):
        return HttpResponse(json.dumps(messages.write_message(completion, body)))
    return _stream(messages.write_events(completion, body))


def _count_tokens(_: Complete, body: Body) -> HttpResponse:
    request = messages.read_request(body)
    spelled = json.dumps([request.messages, request.tools], ensure_ascii=False)
    return HttpResponse(json.dumps({"input_tokens": count_tokens(spelled)}))


def _stream(events: list[Body]) -> HttpResponse:
    text = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
    return HttpResponse(text, content_type="text/event-stream")


CHAT_ROUTES = {
    "chat/completions": _chat,
    "responses": _responses,
    "messages": _messages,
    "messages/count_tokens": _count_tokens,
}
