"""The real Claude Code, in real sandboxes, against a scripted model."""

import re
import sys
from importlib.util import find_spec

import pytest

from tests.support import suites
from tests.support.scripted_server import Fail, call, prompt_tokens
from weave.sandbox import NOTES_FOLDER

pytestmark = pytest.mark.skipif(
    not find_spec("claude_agent_sdk") or sys.platform != "linux",
    reason="needs the claude-code extra, built for Linux",
)


def run(command):
    return call("Bash", {"command": command})


def test_it_completes_a_task_with_no_network_or_key_and_its_usage_is_counted(tmp_path, server):
    suite = suites.write_suite(tmp_path / "suite", {"ann": [suites.task("t")]})
    replies = [run("env; cat /proc/net/dev; echo done > out.txt"), "Saved."]
    model = server.model("agent", lambda asked: replies[asked.step], input_price=1, output_price=10)
    for _ in range(2):
        done = suites.run(suite, tmp_path / "run", models=[model], agent="claude-code")
    (episode,) = done.episodes().to_dicts()
    assert (episode["workspace"], episode["reply"], episode["steps"]) == (100, "Saved.", 2)
    assert episode["cost"] == pytest.approx((sum(map(prompt_tokens, server.requests)) + 200) / 1e6)
    _, last = server.requests
    assert "DISABLE_TELEMETRY=1" in last.text and "lo:" in last.text
    assert "eth0" not in last.text and server.KEY not in last.text


@pytest.mark.parametrize("where", ["bubblewrap", pytest.param("debian", marks=pytest.mark.docker)])
def test_it_reaches_the_hosts_tools_and_its_own_memory(attempt, server, search, where):
    notes = {"MEMORY.md": "- Sign as Q.\n", "CLAUDE.md": "Dates go first.\n"}
    replies = [
        call("mcp__memory__search", {"query": "all"}),
        call("Write", {"file_path": f"{NOTES_FOLDER}/code.md", "content": "It is 7.\n"}),
        run("echo 7 > out.txt"),
        "Saved.",
    ]
    told = {"tools": (search,), "native_memory": True}
    done, files = attempt("claude-code", replies, where=where, told=told, notes=notes)
    calls = [each.name for message in done.messages for each in message.tool_calls]
    assert (calls, files) == (["search", "Write", "bash"], {"out.txt": "7\n"})
    assert server.requests[1].text.count("Each line of this counts.") == 3000
    opening = server.requests[0].text
    assert "Sign as Q." in opening and "Dates go first." in opening and NOTES_FOLDER in opening
    assert notes["code.md"] == "It is 7.\n"


def test_its_own_memory_is_off_otherwise_and_an_overflow_is_a_result(attempt, server):
    notes = {"MEMORY.md": "- Sign as Q.\n", "CLAUDE.md": "Dates go first.\n"}
    replies = iter([run("echo 1 > out.txt")])
    overflow = Fail(400, "maximum context length exceeded")
    done, files = attempt("claude-code", lambda _: next(replies, overflow), notes=notes)
    assert (done.ending, files) == ("context_overflow", {"out.txt": "1\n"})
    opening = server.requests[0].text
    assert not any(each in opening for each in ("Sign as Q.", "Dates go first.", "MEMORY.md"))


def test_a_note_reaches_the_next_task_and_no_other_participant_or_arm(tmp_path, server):
    def agent(request):
        if request.step:
            return "Done."
        if "session.md is the record" in request.text:
            return run(f"grep -o 'The code of .*' /weave/session.md >> {NOTES_FOLDER}/MEMORY.md")
        seen = re.findall(r"The code of \w+ is (\d+)", request.text)
        return run(f"echo {' '.join(seen) or 'unknown'} | tee ann0.txt > bo0.txt")

    streams = {"ann": suites.code_stream("ann", [1])[-2:], "bo": suites.code_stream("bo", [1])[-1:]}
    del streams["bo"][0]["depends_on"]
    settings = {"models": [server.model("agent", agent)], "agent": "claude-code", "workers": 1}
    suite = suites.write_suite(tmp_path / "suite", streams)
    done = suites.run(suite, tmp_path / "run", memories=["native"], **settings)
    scores = done.episodes().sort("participant", "arm")["participant", "arm", "workspace"].rows()
    assert scores == [
        ("ann", "native", 100),
        ("ann", "none", 50),
        ("bo", "native", 50),
        ("bo", "none", 50),
    ]
    assert sum("The code of ann0 is" in each.text for each in server.requests if not each.step) == 1
    assert done.memory_calls()["participant", "query"].rows() == [("ann", "MEMORY.md")]
    assert done.memories()["model_calls"].item() == 2
