"""The Responses format, as the real OpenAI client speaks it, over our chat format."""

import json

import openai
import pytest
from hypothesis import given
from hypothesis import strategies as st

from weave.gateway import responses
from weave.gateway.server import Gateway
from weave.gateway.wire import BadRequest
from weave.models.contract import Completion
from weave.models.usage import Usage

USAGE = Usage(calls=1, input_tokens=100, cached_input_tokens=60, output_tokens=10)
TOOLS = [
    {"type": "function", "name": "save", "parameters": {"type": "object"}},
    {"type": "namespace", "name": "files", "tools": [{"type": "custom", "name": "patch"}]},
    {"type": "web_search"},
]


class Answering:
    def __init__(self, message):
        self.completion = Completion(message={"role": "assistant", **message}, usage=USAGE)
        self.requests = []

    def complete(self, request):
        self.requests.append(request)
        return self.completion


def wire_call(number, name, arguments):
    function = {"name": name, "arguments": json.dumps(arguments)}
    return {"id": f"call_{number}", "type": "function", "function": function}


def test_the_openai_client_reads_a_whole_and_a_streamed_response():
    tenant, gateway = Answering({"content": "你好"}), Gateway()
    endpoint = gateway.lease(tenant)
    with openai.OpenAI(base_url=endpoint.base_url, api_key=endpoint.api_key) as client:
        whole = client.responses.create(model="m", instructions="Be kind.", input="Hi")
        with client.responses.stream(model="m", input="Hi") as stream:
            pieces = [each.delta for each in stream if each.type == "response.output_text.delta"]
            streamed = stream.get_final_response()
    gateway.close()
    assert whole.output_text == streamed.output_text == "".join(pieces) == "你好"
    assert (streamed.usage.input_tokens, streamed.usage.input_tokens_details.cached_tokens) == (
        100,
        60,
    )
    assert tenant.requests[0].messages == (
        {"role": "system", "content": "Be kind."},
        {"role": "user", "content": "Hi"},
    )


@given(
    st.none() | st.text(min_size=1),
    st.lists(st.tuples(st.booleans(), st.text()), min_size=1),
)
def test_a_reply_that_is_sent_back_reaches_the_model_as_it_was_written(text, calls):
    message = {
        "role": "assistant",
        "content": text,
        "tool_calls": [
            wire_call(at, "files__patch" if is_free else "save", {"input": argument})
            for at, (is_free, argument) in enumerate(calls)
        ],
    }
    body = {"input": [{"role": "user", "content": "Hi"}], "tools": TOOLS}
    output = responses.write_response(Completion(message=message, usage=USAGE), body)["output"]
    request = responses.read_request(body | {"input": [*body["input"], *output]})
    assert request.messages[1:] == (message,)
    assert [tool["function"]["name"] for tool in request.tools] == ["save", "files__patch"]


def test_one_system_message_leads_and_pictures_follow_all_the_results():
    picture = [{"type": "input_image", "image_url": "data:image/png;base64,AA=="}]
    items = [
        *({"role": role, "content": role} for role in ("system", "developer", "user")),
        *({"type": "function_call", "call_id": n, "name": "see", "arguments": "{}"} for n in "ab"),
        {"type": "function_call_output", "call_id": "a", "output": picture},
        {"type": "function_call_output", "call_id": "b", "output": "text"},
        {"role": "developer", "content": "late"},
    ]
    messages = responses.read_request({"input": items}).messages
    roles = [message["role"] for message in messages]
    assert roles == ["system", "user", "assistant", "tool", "tool", "user", "user"]
    assert messages[0]["content"] == "system\n\ndeveloper"
    assert messages[5]["content"][0]["image_url"]["url"] == picture[0]["image_url"]


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"input": 3},
        {"input": ["Hi"]},
        {"input": [{"role": "user"}]},
        {"input": [{"type": "item_reference", "id": "x"}]},
        {"input": "Hi", "tools": [{"type": "function"}]},
        {"input": "Hi", "previous_response_id": "resp_1"},
    ],
)
def test_what_cannot_be_carried_over_is_refused_and_not_dropped(body):
    with pytest.raises(BadRequest):
        responses.read_request(body)
