"""The quote before any pilot, against what the same run then costs."""

import json

import pytest

import weave
from tests.support import suites
from tests.support.scripted_server import Reply, bash, call
from weave.cli.dry_run import print_dry_run
from weave.suite.suite import core_targets
from weave.tokens import count_tokens


def billed(request, reply):
    """The reply, charged for all that the model was sent and that it says."""
    calls = (made for each in request.messages for made in each.get("tool_calls") or ())
    sent = [request.text, json.dumps(request.body.get("tools"))]
    sent += [made["function"]["arguments"] for made in calls]
    reply.prompt_tokens = sum(map(count_tokens, sent)) + 4 * len(request.messages)
    reply.completion_tokens = count_tokens(reply.content or reply.tool_calls[0]["arguments"])
    return reply


def replaying(suite):
    """A model that takes each reference's steps."""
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
        return billed(request, reply)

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


def test_a_log_of_another_programs_tools_is_quoted_as_a_shell_would_do_it(tmp_path, server):
    files = {f"{at:02}.txt": f"Line {at} of the notes.\n" * 60 for at in range(36)}
    logged = []
    for name, text in files.items():
        read = {"name": "Read", "arguments": {"file_path": name}}
        logged += [{"role": "assistant", "tool_calls": [read]}, {"role": "tool", "content": text}]
    reference = {"files": {"out.txt": "done\n"}, "messages": logged, "replayable": False}
    task = suites.task("t", inputs=files, reference=reference)
    suite = suites.write_suite(tmp_path / "suite", {"ann": [task]})

    def agent(request):
        names = list(files)[6 * request.step :][:6]
        return billed(request, bash(f"cat {' '.join(names)}") if names else Reply("Done."))

    model = server.model("agent", agent, input_price=5, output_price=30)
    settings = {"models": [model], "rubric": "none", "sandbox": "bubblewrap"}
    quoted = weave.dry_run(suite, **settings)["cost"]
    run = weave.run(suite, out=tmp_path / "run", progress=False, **settings)
    assert quoted == pytest.approx(run.spend()["cost"].sum(), rel=0.25)
    # A program with tools of its own is expected to take every logged step.
    assert weave.dry_run(suite, agent="command:true", **settings)["cost"] > 5 * quoted
