"""The real Codex CLI, in real sandboxes, against a scripted model."""

import json
import sys

import pytest

from tests.support import suites
from tests.support.scripted_server import Fail, Reply, call, prompt_tokens
from weave.agents.patch import read_patch
from weave.agents.spec import read_agent_spec
from weave.errors import InfrastructureError, SetupError
from weave.sandbox import NOTES_FOLDER

pytest.importorskip("codex_cli_bin")
pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="the installed Codex is not Linux's"
)


def run(command):
    return call("exec_command", {"cmd": command})


def test_codex_completes_a_task_and_its_usage_is_counted(tmp_path, server):
    suite = suites.write_suite(tmp_path / "suite", {"ann": [suites.task("t")]})
    replies = [run("echo done > out.txt"), "Saved."]
    model = server.model("agent", lambda asked: replies[asked.step], input_price=1, output_price=10)
    for _ in range(2):
        done = suites.run(suite, tmp_path / "run", models=[model], agent="codex")
    (episode,) = done.episodes().to_dicts()
    assert (episode["workspace"], episode["reply"], episode["steps"]) == (100, "Saved.", 2)
    read = sum(map(prompt_tokens, server.requests))
    assert (episode["ending"], episode["input_tokens"]) == ("finished", read)
    assert episode["cost"] == pytest.approx((read + 200) / 1e6)
    assert len(server.requests) == 2
    assert "Codex CLI" in server.requests[0].messages[0]["content"]


@pytest.mark.parametrize("where", ["bubblewrap", pytest.param("busybox", marks=pytest.mark.docker)])
def test_its_steps_are_our_trajectory_and_it_has_no_network_or_key(attempt, server, where):
    look = "env; cat /proc/net/dev; touch /weave-programs/x; echo $((6*7)) > out.txt"
    done, files = attempt("codex", [run(look), "Saved."], where=where)
    assert files == {"out.txt": "42\n"}
    *prompt, asked, seen, last = done.messages
    assert "The code is 7." in prompt[-1].content
    assert (asked.tool_calls[0].name, asked.tool_calls[0].arguments) == ("bash", {"command": look})
    assert (seen.role, seen.tool_call_id, last.content) == (
        "tool",
        asked.tool_calls[0].id,
        "Saved.",
    )
    assert "lo:" in seen.content and "Read-only" in seen.content
    assert "eth0" not in seen.content and server.KEY not in seen.content


def test_a_model_that_codex_knows_gets_its_free_text_patch_tool(attempt, server):
    patch = "*** Begin Patch\n*** Add File: out.txt\n+it's 你好\n*** End Patch\n"
    replies = [call("apply_patch", {"input": patch}), "Saved."]
    done, files = attempt("codex", replies, model="lab/gpt-5.5")
    assert files == {"out.txt": "it's 你好\n"}
    assert patch in done.messages[-3].tool_calls[0].arguments["command"]
    (sent,) = server.requests[-1].messages[-2]["tool_calls"]
    assert json.loads(sent["function"]["arguments"]) == {"input": patch}


def test_commands_that_a_model_runs_from_code_are_steps_that_diagnostics_read(attempt):
    code = r"""
        await tools.exec_command({cmd: "echo \"it's\" > a.txt"});
        await tools.exec_command({"cmd": 'echo \'done\' "too"\t> b.txt', yield_time_ms: 5000});
    """
    replies = [call("exec", {"input": code}), "Saved."]
    done, files = attempt("codex", replies, model="lab/gpt-6-sol")
    assert files == {"a.txt": "it's\n", "b.txt": "done too\n"}, done.messages[-2]
    (step,) = done.messages[-3].tool_calls
    commands = """echo "it's" > a.txt\necho 'done' "too"\t> b.txt"""
    assert (step.name, step.arguments) == ("bash", {"command": commands, "code": code})


@pytest.mark.parametrize("model", ["lab/gpt-5.5", "lab/gpt-6-sol"])
def test_it_reaches_the_hosts_tools_and_its_own_notes(attempt, server, search, model):
    notes = {"AGENTS.md": "Sign as Q.\n"}
    replies = [
        call("mcp__memory__search", {"query": "all"}),
        run(f"echo Be brief. >> {NOTES_FOLDER}/AGENTS.md"),
        "Saved.",
    ]
    told = {"tools": (search,), "native_memory": True}
    done, _ = attempt("codex", replies, model=model, told=told, notes=notes)
    calls = [each.name for message in done.messages for each in message.tool_calls]
    assert calls == ["search", "bash"]
    assert server.requests[1].text.count("Each line of this counts.") == 3000
    assert "mcp__memory__search" in str(server.requests[0].body["tools"])
    assert "Sign as Q." in server.requests[0].text
    assert notes == {"AGENTS.md": "Sign as Q.\nBe brief.\n"}


def test_a_switch_reaches_codex(attempt, server, tmp_path):
    (tmp_path / "answer").write_text("#!/bin/sh\necho 42\n")
    patch = read_patch(instructions="Be terse.", tools=[tmp_path / "answer"])
    _, files = attempt(
        "codex", [run("answer > out.txt"), "Saved."], patch=patch, notes={"AGENTS.md": "Sign as Q."}
    )
    assert "Sign as Q." not in server.requests[0].text
    assert files == {"out.txt": "42\n"}
    assert "Be terse." in server.requests[0].text


@pytest.mark.parametrize(
    ("second", "limits", "ending"),
    [
        (run("true"), {"max_steps": 1}, "step_limit"),
        (Fail(400, "maximum context length exceeded"), {}, "context_overflow"),
        (Reply("I was going to", finish="length"), {}, "token_limit"),
    ],
)
def test_a_limit_is_a_result_with_the_work_so_far(attempt, second, limits, ending):
    done, files = attempt("codex", [run("echo 1 > out.txt"), second], **limits)
    assert (done.ending, files) == (ending, {"out.txt": "1\n"})


def test_a_failing_provider_is_no_result(attempt):
    with pytest.raises(InfrastructureError, match="it is down"):
        attempt("codex", [run("true"), Fail(500, "it is down")])


def test_the_version_is_in_the_spec_and_another_systems_build_is_refused(tmp_path, monkeypatch):
    installed = read_agent_spec("codex")
    for name, target in [("linux", "x86_64-unknown-linux-musl"), ("mac", "aarch64-apple-darwin")]:
        (tmp_path / name).mkdir()
        package = {"version": "0.1.0", "target": target}
        (tmp_path / name / "codex-package.json").write_text(json.dumps(package))
    monkeypatch.setenv("WEAVE_CODEX_FOLDER", str(tmp_path / "linux"))
    assert read_agent_spec("codex").identity != installed.identity
    monkeypatch.setenv("WEAVE_CODEX_FOLDER", str(tmp_path / "mac"))
    with pytest.raises(SetupError, match="pip install --target"):
        read_agent_spec("codex")


def test_a_build_that_cannot_run_stops_the_run_before_any_work(tmp_path, server, monkeypatch):
    (tmp_path / "codex" / "bin").mkdir(parents=True)
    package = {"version": "0.1.0", "target": "riscv64-unknown-linux-musl"}
    (tmp_path / "codex" / "codex-package.json").write_text(json.dumps(package))
    monkeypatch.setenv("WEAVE_CODEX_FOLDER", str(tmp_path / "codex"))
    suite = suites.write_suite(tmp_path / "suite", {"ann": [suites.task("t")]})
    with pytest.raises(SetupError, match=r"(?s)cannot run in.*another processor"):
        suites.run(suite, tmp_path / "run", models=[server.model("agent", "Hi")], agent="codex")
