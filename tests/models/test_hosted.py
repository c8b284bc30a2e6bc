import json

import pytest

from tests.support.opened_models import Sleepless, opened
from tests.support.scripted_server import Fail, Reply
from weave.errors import InfrastructureError, InputError, SetupError
from weave.hashing import digest
from weave.models.contract import ChatRequest
from weave.models.usage import total

HELLO = ChatRequest(messages=[{"role": "user", "content": "Hello"}])


def test_backoff_doubles_and_honours_retry_after(server):
    replies = iter([Fail(500), Fail(500), Fail(429, headers={"Retry-After": "17"}), "Hi"])
    stop = Sleepless()
    model = opened(server.model("m", lambda _: next(replies), retry_wait=1), stop)
    assert model.complete(HELLO).text == "Hi"
    first, second, third = stop.waits
    assert 0.5 <= first <= 1 <= second <= 2
    assert third == 17


def test_a_model_that_litellm_prices_is_charged_at_that_price(server):
    usage = opened(server.model("gpt-4o", "Hi")).complete(HELLO).usage
    assert usage.cost == pytest.approx((100 * 2.5 + 10 * 10) / 1e6)


def test_usage_names_each_snapshot_that_answered(server):
    snapshots = iter(["m-2026-05", "m-2026-01", "m-2026-05"])
    model = opened(server.model("m", lambda _: Reply("Hi", snapshot=next(snapshots))))
    usage = total(model.complete(HELLO).usage for _ in range(3))
    assert usage.snapshots == ("m-2026-01", "m-2026-05")


def test_a_reply_without_usage_has_an_unknown_cost(server):
    model = opened(server.model("gpt-4o", Reply("Hi", usage=False)))
    usage = model.complete(HELLO).usage
    assert usage.cost is None
    assert usage.input_tokens > 0


@pytest.mark.parametrize("variable", ["OPENAI_BASE_URL", "OPENAI_API_BASE"])
def test_an_endpoint_from_the_environment_is_used_and_is_part_of_the_identity(
    server, monkeypatch, variable
):
    server.model("m", "Hi")
    default = opened("openai/m").facts
    monkeypatch.setenv(variable, server.url)
    model = opened("openai/m")
    assert model.complete(HELLO).text == "Hi"
    assert model.facts.endpoint == server.url
    assert model.facts.identity != default.identity


def test_a_key_can_come_from_another_variable(server, monkeypatch):
    spec = server.model("m", "Hi", api_key_env="LAB_KEY")
    with pytest.raises(SetupError, match="not set"):
        opened(spec)
    monkeypatch.setenv("LAB_KEY", "lab-key")
    opened(spec).complete(HELLO)
    assert server.requests[0].authorization == "Bearer lab-key"


def test_a_missing_key_stops_at_once(server, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    stop = Sleepless()
    with pytest.raises(SetupError, match="Set OPENAI_API_KEY"):
        opened(server.model("m", "Hi"), stop).complete(HELLO)
    assert stop.waits == []


def test_a_name_without_a_provider_and_a_misspelt_parameter_are_refused(server):
    with pytest.raises(SetupError, match="provider/model"):
        opened("no-such-model")
    with pytest.raises(InputError, match="Did you mean 'temperature'"):
        opened(server.model("m", temperture=0))


def test_a_model_that_rejects_every_request_stops_the_run(server):
    model = opened(server.model("m", Fail(400, "unsupported field")))
    for _ in range(4):
        with pytest.raises(InfrastructureError):
            model.complete(HELLO)
    with pytest.raises(SetupError, match="rejects every request"):
        model.complete(HELLO)
    assert len(server.requests) == 5


def test_a_librarys_parameter_may_be_dropped_but_never_the_users_option(server):
    lacking = HELLO.model_copy(update={"parameters": {"reasoning_effort": "low", "seed": 1}})
    assert opened(server.model("gpt-4o", "Hi", temperature=0)).complete(lacking).text == "Hi"
    (sent,) = (request.body for request in server.requests)
    assert (sent["seed"], sent["temperature"], "reasoning_effort" in sent) == (1, 0, False)

    seeded = HELLO.model_copy(update={"parameters": {"seed": 1}})
    with pytest.raises(SetupError, match=r"(?s)reasoning_effort.*Remove that option"):
        opened(server.model("gpt-4o", reasoning_effort="high")).complete(seeded)
    assert len(server.requests) == 1


def test_a_model_that_lacks_response_format_is_told_the_schema_in_words(server):
    schema = {"name": "facts", "schema": {"type": "object", "required": ["gate_code"]}}
    wanted = {"response_format": {"type": "json_schema", "json_schema": schema}}
    opened(server.model("gpt-4", "{}")).complete(HELLO.model_copy(update={"parameters": wanted}))
    (sent,) = server.requests
    assert "response_format" not in sent.body
    assert "gate_code" in sent.text


def test_a_new_secret_changes_neither_identity_nor_label_and_is_in_no_fact(server):
    def facts(secret):
        headers = json.dumps({"Helicone-Auth": f"Bearer {secret}", "X-Lab": secret})
        return opened(server.model("m", extra_headers=headers)).facts

    assert facts("hx81Kq0zPw73LmA9") == facts("Zt55Rv2yNb18QeC4")
    assert "hx81Kq0z" not in facts("hx81Kq0zPw73LmA9").model_dump_json()


def test_only_a_model_that_is_prompted_for_tools_is_named_by_that_prompt(server, monkeypatch):
    def identities():
        return [opened(f"openai/m?tools={tools}").facts.identity for tools in ("true", "false")]

    native, prompted = identities()
    monkeypatch.setattr("weave.models.hosted.EMULATION_VERSION", ["edited"])
    assert identities()[0] == native and identities()[1] != prompted
    # Stored runs name a model so.
    assert native == digest("openai/m", None, {}, True)
    assert prompted == digest("openai/m", None, {}, False)
