"""What each provider's server does, and what a caller of the model then gets."""

import sys
from dataclasses import replace

import pytest

from tests.support.opened_models import Sleepless, opened
from tests.support.providers import (
    PROVIDERS,
    THOUGHT,
    VLLM,
    Anthropic,
    Bedrock,
    DeepSeek,
    Gemini,
    Ollama,
    OpenAIChat,
    OpenAIResponses,
    OpenRouter,
)
from tests.support.scripted_server import Fail, Reply, bash
from weave.agents import BASH_TOOL
from weave.errors import InfrastructureError, SetupError
from weave.models import ChatRequest, ContextOverflow

HELLO = ChatRequest(messages=[{"role": "user", "content": "Hello"}], tools=[BASH_TOOL])
BLOCKED = {"promptFeedback": {"blockReason": "SAFETY"}, "usageMetadata": {"promptTokenCount": 9}}


def long_question(tokens):
    return ChatRequest(messages=[{"role": "user", "content": "the " * tokens}])


def after(request, completion):
    (call,) = completion.message["tool_calls"]
    result = {"role": "tool", "tool_call_id": call["id"], "content": "a.txt"}
    return request.model_copy(update={"messages": (*request.messages, completion.message, result)})


@pytest.mark.parametrize("kind", PROVIDERS)
def test_a_conversation_keeps_the_rules_and_no_false_ending_is_a_reply(serve, kind):
    server = serve(kind)
    model = opened(server.spec(retries=1))
    server.script = lambda request: "" if request.step else bash("ls")
    first = model.complete(HELLO)
    last = model.complete(after(HELLO, first))
    assert (first.text, last.text, last.finish, server.broken) == ("", "", "stop", [])
    assert first.usage.snapshots == ((kind.snapshot,) if kind.snapshot else ())
    for fault in (*kind.faults, Reply("Hi", prompt_tokens=30)):
        server.script = lambda _, fault=fault: fault
        server.sent.clear()
        with pytest.raises(InfrastructureError):
            model.complete(long_question(900))
        assert len(server.sent) == 2, fault


def gemini_limit(
    quota, message="You exceeded your current quota, please check your plan and billing"
):
    details = [
        {"@type": "google.rpc.QuotaFailure", "violations": [{"quotaId": quota}]},
        {"@type": "google.rpc.RetryInfo", "retryDelay": "59s"},
    ]
    error = {"code": 429, "message": message, "status": "RESOURCE_EXHAUSTED", "details": details}
    return Fail(429, body={"error": error})


def coded(status, code, message):
    return Fail(status, body={"error": {"code": code, "message": message}})


@pytest.mark.parametrize(
    ("kind", "reply", "outcome"),
    [
        (OpenAIChat, Reply(fields={"refusal": "I can't help with that."}), "refused"),
        (OpenAIChat, coded(400, "content_filter", "The response was filtered"), "refused"),
        (OpenRouter, Fail(403, "m requires moderation. Your input was flagged for x"), "refused"),
        (Anthropic, Reply(finish="refusal"), "refused"),
        (Gemini, Fail(200, body=BLOCKED), "refused"),
        (Gemini, Reply(tool_calls=bash("ls").tool_calls, finish="MAX_TOKENS"), "length"),
        (Ollama, Reply(tool_calls=bash("ls").tool_calls, finish="length"), "length"),
        (OpenAIChat, Fail(400, "Your request exceeded model token limit: 262144"), "overflow"),
        (OpenAIChat, Fail(400, "This model's maximum prompt length is 131072 but"), "overflow"),
        (OpenAIChat, Fail(400, "Range of input length should be [1, 30720]"), "overflow"),
        (Anthropic, Fail(400, "prompt is too long: 210000 tokens > 200000 maximum"), "overflow"),
        (Gemini, Fail(400, "The input token count (9) exceeds the maximum number"), "overflow"),
        (Bedrock, Fail(400, body={"message": "Input is too long for requested model"}), "overflow"),
        (Bedrock, Fail(429, body={"message": "Too many tokens, please wait."}), "retried"),
        (Bedrock, Fail(424, body={"message": "Model produced invalid sequence"}), "retried"),
        (OpenAIChat, coded(429, "insufficient_quota", "Allocated quota exceeded"), "retried"),
        (OpenAIChat, Fail(500, "The model produced invalid content. Consider"), "retried"),
        (OpenAIChat, coded(400, "tool_use_failed", "Failed to call a function."), "retried"),
        (OpenAIChat, Fail(413, body="<h1>413 Request Entity Too Large</h1>"), "left out"),
        (Anthropic, Fail(413, body="<h1>413 Request Entity Too Large</h1>"), "left out"),
        (OpenAIChat, Fail(400, "context_length is no parameter of ours"), "left out"),
        (OpenAIChat, Fail(418, "Something new"), "left out"),
        (Anthropic, Fail(400, "You have reached your specified API usage limits."), "spending cap"),
        (OpenAIChat, coded(429, "1113", "Insufficient balance or no resource"), "spending cap"),
        (Gemini, gemini_limit("", "Project has exceeded its monthly spending cap"), "spending cap"),
        (Gemini, gemini_limit("GenerateRequestsPerDayPerProjectPerModel"), "day's quota"),
        (VLLM, Fail(400, '"auto" tool choice requires --enable-auto-tool-choice'), "tools=false"),
        (VLLM, Reply('<tool_call>\n{"name": "bash", "arguments": {}}'), "tool parser"),
        (VLLM, Reply("<tool_call><function=bash><parameter=command>ls"), "tool parser"),
        (VLLM, Reply('[TOOL_CALLS]bash{"command": "ls"}'), "tool parser"),
        (Ollama, Reply('{"name": "bash", "parameters": {"command": "ls"}}'), "tool parser"),
        (VLLM, Reply('{"function": {"name": "bash", "arguments": {}}}'), "tool parser"),
        (VLLM, Reply('{"arguments": {"command": "ls"}, "name": "bash"}'), "tool parser"),
        (VLLM, Reply("[bash(command='ls')]"), "tool parser"),
        (Gemini, Reply("```tool_code\nprint(default_api.bash(command='ls'))\n```"), "tool parser"),
        (OpenAIChat, Reply("I will write it.", finish="tool_calls"), "retried"),
        (Anthropic, Reply("I will write it.", finish="tool_use"), "retried"),
        (Bedrock, Reply("I will write it.", finish="tool_use"), "retried"),
        (VLLM, Reply("I wrote the page on <tool_call> tags."), "stop"),
        (VLLM, Reply("I wrote the page on `<tool_call>` tags, with bash."), "stop"),
    ],
)
def test_each_answer_is_sorted_rightly(serve, kind, reply, outcome):
    server = serve(kind)
    server.script = lambda _: reply
    try:
        found = opened(server.spec(retries=1)).complete(HELLO).finish
    except ContextOverflow:
        found = "overflow"
    except SetupError as error:
        found = str(error).splitlines()[-1]
    except InfrastructureError:
        found = "retried" if len(server.requests) == 2 else "left out"
    assert outcome in found


@pytest.mark.parametrize(
    "reply",
    [
        Reply("", finish="tool_calls"),
        Reply(finish="function_call", fields={"function_call": bash("ls").tool_calls[0]}),
        Reply("", fields={"reasoning_content": "Next: <tool_call><function=bash>"}),
        Reply("<think>Next: <tool_call><function=bash>"),
    ],
)
def test_a_lost_call_after_results_does_not_end_the_work(serve, reply):
    server = serve(OpenAIChat)
    server.script = lambda request: reply if request.step else bash("ls")
    model = opened(server.spec(retries=0))
    with pytest.raises(InfrastructureError):
        model.complete(after(HELLO, model.complete(HELLO)))


def test_an_empty_reply_may_follow_a_commands_output_but_not_an_example(serve):
    server = serve(OpenAIChat)
    server.script = lambda _: ""
    model = opened(server.spec(retries=0))

    def follow(said):
        turns = [*HELLO.messages, {"role": "assistant", "content": said}, *HELLO.messages]
        return model.complete(ChatRequest(messages=turns))

    assert follow("```bash\nls\n```").finish == "stop"
    with pytest.raises(InfrastructureError, match="empty"):
        follow("Fact: the user greets.")


def test_a_call_in_a_second_choice_is_read(serve):
    class Split(OpenAIChat):
        def write(self, request, reply, body):
            response = super().write(request, Reply("I will.", finish="tool_calls"), body)
            response["choices"] += super().write(request, bash("ls"), body)["choices"]
            return response

    assert opened(serve(Split).spec()).complete(HELLO).message["tool_calls"]


@pytest.mark.parametrize("parameters", [{}, {"response_format": {"type": "json_object"}}])
def test_a_plan_before_the_final_message_is_no_part_of_the_answer(serve, parameters):
    class Planning(OpenAIResponses):
        def write(self, request, reply, body):
            response = super().write(request, replace(reply, content="Paris"), body)
            plan = super().write(request, replace(reply, content="Lyon?"), body)["output"][1]
            response["output"].insert(1, plan | {"phase": "commentary"})
            return response

    request = ChatRequest(messages=HELLO.messages, parameters=parameters)
    assert opened(serve(Planning).spec()).complete(request).text == "Paris"


def test_reasoning_that_is_cut_off_before_its_closing_tag_is_no_answer(serve):
    server = serve(OpenAIChat)
    model = opened(server.spec())
    for said, fields, answer in (
        ("Paris is", {}, "Paris is"),
        ("Lyon, or", {"reasoning_content": "Lyon, or"}, ""),
        ("Lyon?</think>Paris is", {}, "Paris is"),
        ("Lyon, or", {}, ""),
    ):
        reply = Reply(said, finish="length", fields=fields)
        server.script = lambda _, reply=reply: reply
        assert model.complete(HELLO).text == answer


@pytest.mark.parametrize("vector", [None, [], [1.0], [None, 1.0], [float("nan"), 1.0]])
def test_a_broken_vector_is_asked_for_again(server, vector):
    rows = [{"index": 0, "embedding": [1.0, 0.0]}, {"index": 1, "embedding": vector}]
    replies = iter([Fail(200, body={"model": "e", "data": rows}), None])
    assert opened(server.model("e", lambda _: next(replies))).embed(["a", "b"]).vectors[1]
    assert len(server.requests) == 2


def test_the_wait_in_geminis_body_is_kept(serve):
    server, stop = serve(Gemini), Sleepless()
    replies = iter([gemini_limit("GenerateRequestsPerMinutePerProjectPerModel"), "Hi"])
    server.script = lambda _: next(replies)
    assert opened(server.spec(), stop).complete(HELLO).text == "Hi"
    assert stop.waits == [59]


def test_a_reply_limit_that_fills_the_window_stops_the_run_but_not_a_long_conversation(serve):
    server = serve(VLLM)
    model = opened(server.spec(max_tokens=32000))
    with pytest.raises(SetupError, match="Lower max_tokens"):
        model.complete(long_question(900))
    begun = ({"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Hi"})
    assert model.complete(ChatRequest(messages=begun + long_question(900).messages)).text == "Hi"
    with pytest.raises(ContextOverflow):
        model.complete(ChatRequest(messages=begun + long_question(33000).messages))


@pytest.mark.parametrize(
    ("kind", "parameters", "kept"),
    [
        (Anthropic, {"temperature": 0.1, "top_p": 0.1}, "'temperature': 0.1"),
        (Bedrock, {"temperature": 0.1, "top_p": 0.1, "max_tokens": 5000}, "'temperature': 0.1"),
        (DeepSeek, {"tool_choice": "required", "max_tokens": 99}, "'max_tokens': 99"),
        (
            DeepSeek,
            {"response_format": {"type": "json_schema", "json_schema": {"schema": {"title": "F"}}}},
            'follows this schema: {"title": "F"}',
        ),
    ],
)
def test_a_librarys_parameter_that_the_provider_refuses_is_dropped(serve, kind, parameters, kept):
    server = serve(kind)
    model = opened(server.spec())
    for _ in range(2):
        assert model.complete(HELLO.model_copy(update={"parameters": parameters})).text == "Hi"
        assert kept in str(server.sent[-1].body)
    assert len(server.broken) <= 1


def test_the_users_own_option_is_never_dropped(serve):
    server = serve(DeepSeek)
    with pytest.raises(InfrastructureError, match="tool_choice"):
        opened(server.spec(extra_body='{"tool_choice": "required"}')).complete(HELLO)


@pytest.mark.parametrize("name", ["ollama/qwen3", "ollama_chat/qwen3", "openai/qwen3"])
def test_ollama_reads_the_whole_prompt_however_it_is_named(serve, monkeypatch, name):
    monkeypatch.setenv("OPENAI_API_KEY", "ollama")
    server = serve(Ollama)
    server.name, server.route = name, "/v1" if name.startswith("openai") else ""
    model = opened(server.spec())
    for tokens in (4200, 20000):
        assert model.complete(long_question(tokens)).usage.input_tokens >= tokens
    with pytest.raises(ContextOverflow):
        model.complete(long_question(server.window + 1))


def test_ollama_says_what_its_model_can_do_and_need_not_run_to_name_it(serve):
    server = serve(Ollama)
    server.capabilities = ("completion",)
    model = opened(server.spec())
    assert model.facts.identity and not server.sent
    assert (model.calls_tools, model.context_window) == (False, server.window)


@pytest.mark.parametrize("kind", [OpenAIResponses, Bedrock])
def test_a_name_with_a_route_has_its_price_and_window(serve, kind):
    model = opened(serve(kind).spec())
    assert model.context_window >= 200_000
    assert all(model.prices) and model.complete(HELLO).usage.cost > 0


def test_a_missing_package_is_named(serve, monkeypatch):
    for module in ("google", "google.auth"):
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(SetupError, match="pip install google-auth"):
        opened("vertex_ai/gemini-2.5-pro?vertex_project=p").complete(HELLO)


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        (f"{THOUGHT}\n</think>\n\nParis", "Paris"),
        ("\n<think>Lyon?</think>Paris", "Paris"),
        ('Is it "Lyon? No.</think>Paris', "Paris"),
        ("Lyon?</think>Nice?</think>Paris", "Paris"),
        ('"Lyon"?</think>{"city": "Paris"}', '{"city": "Paris"}'),
        ("```bash\nrm a\n</think>\n```bash\nls\n```", "```bash\nls\n```"),
        ("[THINK]Lyon?[/THINK]Paris", "Paris"),
        ("<|channel|>analysis<|message|>Lyon?<|end|><|channel|>final<|message|>Paris", "Paris"),
        ("analysisLyon? No.assistantfinalParis", "Paris"),
        ("<|channel|>analysis<|message|>?<|channel|>final <|constrain|>json<|message|>{}", "{}"),
        ("<mm:think>Lyon?</mm:think>Paris", "Paris"),
        ("<|START_THINKING|>Lyon?<|END_THINKING|>Paris", "Paris"),
        ("Paris\n<think>Or Lyon?</think>", "Paris"),
        ("\n<think>Lyon, or", ""),
        ("```bash\ncat > a <<E\n<think>\n</think>\nE\n```", None),
        ('{"reason": "it wrote </think> there", "met": false}', None),
        ("The tag `</think>` ends it.", None),
    ],
)
def test_only_the_answer_is_a_replys_text(serve, said, answer):
    server = serve(OpenAIChat)
    server.script = lambda _: Reply(said, finish="length")
    assert opened(server.spec()).complete(HELLO).text == (said if answer is None else answer)
