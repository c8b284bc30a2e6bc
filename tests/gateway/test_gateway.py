"""A library reaches the run's models through the gateway, with the real OpenAI client."""

import json
import threading
from contextlib import suppress

import httpx
import openai
import openai.resources
import pytest

import weave
import weave.gateway.server  # Otherwise these imports would count against a short --memory-timeout.
from tests.support import suites
from tests.support.scripted_server import Fail, Reply, bag_of_words, call

HELLO = [{"role": "user", "content": "Hello"}]
TOOL = {"type": "function", "function": {"name": "save", "parameters": {"type": "object"}}}


@pytest.fixture
def through(tmp_path, server):
    """Runs a memory whose one ingest calls `use` with a client. Gives its result and the run."""
    tasks = [suites.note("before", "Earlier."), suites.task("t")]
    suite = suites.write_suite(tmp_path / "suite", {"ann": tasks})

    def run(use, script="Hi", timeout=600, **options):
        results = []

        class Library(weave.Memory):
            def ingest(self, experience):
                endpoint = self.context.endpoint
                with openai.OpenAI(base_url=endpoint.base_url, api_key=endpoint.api_key) as client:
                    results.append(use(client))

            def recall(self, query):
                return []

        done = weave.recall(
            suite,
            memories=[Library],
            memory_model=server.model("chat", script, **options),
            embedder=server.model("embed"),
            memory_timeout=timeout,
            out=tmp_path / "run",
            progress=False,
        )
        return results[0] if results else None, done

    return run


def chat(**parameters):
    return lambda client: client.chat.completions.create(model="any", messages=HELLO, **parameters)


def test_a_call_is_retried_counted_and_priced_under_its_memory_and_stage(through, server):
    replies = iter([Fail(429), "Hi"])
    answer, run = through(chat(), lambda _: next(replies), input_price=1, output_price=10)
    assert answer.choices[0].message.content == "Hi"
    (spent,) = run.spend().to_dicts()
    assert (spent["memory"], spent["stage"], spent["calls"]) == ("Library", "ingest", 1)
    assert spent["cost"] == pytest.approx(200 / 1e6)
    assert {request.authorization for request in server.requests} == {f"Bearer {server.KEY}"}


def test_the_users_parameters_win_and_a_library_cannot_redirect_the_call(through, server):
    extra = {"api_base": "http://127.0.0.1:9/v1"}
    through(chat(temperature=1, top_p=0.5, max_tokens=9, extra_body=extra), temperature=0)
    body = server.requests[0].body
    assert (body["model"], body["temperature"], body["top_p"]) == ("chat", 0, 0.5)


def test_a_streamed_reply_is_the_whole_reply(through):
    def streamed(client):
        return "".join(chunk.choices[0].delta.content or "" for chunk in chat(stream=True)(client))

    assert through(streamed, "你好, there")[0] == "你好, there"


@pytest.mark.parametrize(
    ("script", "options"),
    [
        (call("save", {"fact": 1}), {}),
        ('Sure:\n{"tool": "save", "arguments": {"fact": 1}}', {"tools": "false"}),
    ],
)
def test_tools_work_whether_or_not_the_model_has_them(through, server, script, options):
    answer, run = through(chat(tools=[TOOL], tool_choice="required"), script, **options)
    function = answer.choices[0].message.tool_calls[0].function
    assert (function.name, json.loads(function.arguments)) == ("save", {"fact": 1})
    assert ("tools" in server.requests[0].body) == (not options)
    assert not any("memory model" in warning for warning in run.warnings())


def test_embeddings_are_batched_and_each_text_is_paid_for_once(through, server):
    texts = [f"text {number}" for number in range(70)]

    def embed(client):
        client.embeddings.create(model="any", input=texts)
        return client.embeddings.create(model="any", input=["new", texts[3], "new"])

    answer, run = through(embed)
    assert answer.data[1].embedding == pytest.approx(bag_of_words(texts[3]))
    assert [len(request.body["input"]) for request in server.requests] == [64, 6, 1]
    assert run.spend().select("calls", "input_tokens").rows() == [(3, 300)]


@pytest.mark.parametrize(
    ("parameters", "script", "cause"),
    [
        ({"response_format": {"type": "json_object"}}, "Happy to help!", "prose"),
        ({}, Reply('{"memory": [', finish="length"), "cut off"),
        ({"tools": [TOOL], "tool_choice": "required"}, "No.", "without the tool call"),
        ({}, Fail(400, "maximum context length exceeded"), "too long"),
        ({}, Fail(500, "it is down"), "it is down"),
        ({"n": 2}, "Hi", "refused a request"),
    ],
)
def test_a_failure_that_a_library_swallows_is_reported(through, parameters, script, cause):
    def swallowing(client):
        with suppress(openai.OpenAIError):
            chat(**parameters)(client)

    _, run = through(swallowing, script)
    assert any("Library" in warning and cause in warning for warning in run.warnings())


def test_the_gateway_needs_its_token_and_stops_with_the_run(through, server):
    def without_the_token(client):
        address = f"{client.base_url}chat/completions"
        return address, httpx.post(address, json={"messages": HELLO}).status_code

    (address, status), _ = through(without_the_token)
    assert address.startswith("http://127.0.0.1:")
    assert (status, server.requests) == (401, [])
    with pytest.raises(httpx.ConnectError):
        httpx.post(address)


def test_waiting_on_a_slow_model_is_not_the_memorys_timeout(through):
    def slow(_):
        threading.Event().wait(5)
        return "Hi"

    _, run = through(chat(), slow, timeout=3)
    assert run.counts()["completed"] == 1
