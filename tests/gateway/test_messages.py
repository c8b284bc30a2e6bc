"""The Messages format, as Anthropic's own client speaks it, over our chat format."""

import pytest

from weave.gateway import messages
from weave.gateway.server import Gateway
from weave.gateway.wire import BadRequest
from weave.models import Completion, Usage

CALL = {"id": "c1", "type": "function", "function": {"name": "save", "arguments": '{"a": "你"}'}}
REPLY = {"role": "assistant", "content": "Hm.", "tool_calls": [CALL], "reasoning_content": "So."}
TOOLS = [
    {"name": "save", "input_schema": {"type": "object"}},
    {"name": "web_search", "type": "web_search_20250305"},
]


class Answering:
    def __init__(self):
        self.requests = []

    def complete(self, request):
        self.requests.append(request)
        return Completion(message=REPLY, usage=Usage(input_tokens=100, cached_input_tokens=60))


def test_a_reply_reaches_the_client_and_comes_back_with_its_reasoning():
    anthropic = pytest.importorskip("anthropic")
    tenant, gateway = Answering(), Gateway()
    endpoint = gateway.lease(tenant)
    asked = {"model": "m", "max_tokens": 9, "system": "Be kind.", "tools": TOOLS}
    turns = [{"role": "user", "content": "Hi"}]
    origin = endpoint.base_url.removesuffix("/v1")
    with anthropic.Anthropic(base_url=origin, api_key=endpoint.api_key) as client:
        whole = client.messages.create(messages=turns, **asked)
        result = {"type": "tool_result", "tool_use_id": "c1", "content": "Saved."}
        turns += [
            {"role": "assistant", "content": whole.content},
            {"role": "user", "content": [result, {"type": "text", "text": "Go on."}]},
        ]
        with client.messages.stream(messages=turns, **asked) as stream:
            streamed = stream.get_final_message()
    gateway.close()
    for message in (whole, streamed):
        assert (message.content[0].text, message.content[1].input) == ("Hm.", {"a": "你"})
        assert (message.stop_reason, message.usage.input_tokens) == ("tool_use", 40)
    last = tenant.requests[-1]
    assert last.messages == (
        {"role": "system", "content": "Be kind."},
        {"role": "user", "content": "Hi"},
        REPLY,
        {"role": "tool", "tool_call_id": "c1", "content": "Saved."},
        {"role": "user", "content": "Go on."},
    )
    assert ([t["function"]["name"] for t in last.tools], last.parameters) == (
        ["save"],
        {"max_tokens": 9},
    )


@pytest.mark.parametrize("content", [[{"type": "document"}], [7], None])
def test_what_cannot_be_carried_over_is_refused_and_not_dropped(content):
    with pytest.raises(BadRequest):
        messages.read_request({"messages": [{"role": "user", "content": content}]})
