"""The quote before any pilot, against what the same run then costs."""

import json

import pytest

import weave
from tests.support.scripted_server import Reply, call
from weave.cli.dry_run import print_dry_run
from weave.suite.suite import core_targets
from weave.tokens import count_tokens


def replaying(suite):
    """A model that takes each reference's steps, and bills all that it is sent and that it says."""
    targets = core_targets(suite)

    def answer(request):
        asked = next(each["content"] for each in request.messages if each["role"] == "user")
        target = next(
            each
            for each in targets
            if asked.endswith(each.task.instruction) and f"{each.task.at:%Y-%m-%d}" in asked
        )
        said = [each for each in target.task.reference.messages if each.role == "assistant"]
        steps = [made for each in said for made in each.tool_calls]
        if request.step < len(steps):
            reply = call("bash", json.dumps(steps[request.step].arguments, ensure_ascii=False))
        else:
            reply = Reply(next((each.content for each in said if not each.tool_calls), "Done."))
        calls = (made for each in request.messages for made in each.get("tool_calls") or ())
        sent = [request.text, json.dumps(request.body.get("tools"))]
        sent += [made["function"]["arguments"] for made in calls]
        reply.prompt_tokens = sum(map(count_tokens, sent)) + 4 * len(request.messages)
        reply.completion_tokens = count_tokens(reply.content or reply.tool_calls[0]["arguments"])
        return reply

    return answer


@pytest.mark.parametrize("name", ["office?light=true", "starter"])
def test_the_quote_is_within_a_quarter_of_a_replayed_reference(name, tmp_path, server, capsys):
    suite = weave.load_suite(name)
    model = server.model("agent", replaying(suite), input_price=5, output_price=30)
    settings = {"models": [model], "memories": ["recent"], "sample": 6, "rubric": "none"}
    quoted = weave.dry_run(suite, sandbox="bubblewrap", **settings)
    print_dry_run(quoted)
    assert "run a --sample" in capsys.readouterr().out
    run = weave.run(suite, out=tmp_path / "run", sandbox="bubblewrap", progress=False, **settings)
    cost = run.spend()["cost"].sum()
    print(f"{name}: quoted ${quoted['cost']:.3f}, and cost ${cost:.3f}")
    assert run.counts()["completed"] == 12
    assert quoted["cost"] == pytest.approx(cost, rel=0.25)
    assert quoted["cost_low"] < cost < quoted["cost_high"] <= 5.0001 * quoted["cost_low"]
