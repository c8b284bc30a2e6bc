"""From logs to a written suite."""

import json
import re
from collections import Counter

import pytest

import weave
from tests.support.agent_logs import Claude
from weave.errors import InputError
from weave.suite.experiences import experiences
from weave.suite.importing import import_suite


def claude_parts(text):
    for line in map(json.loads, text.splitlines()):
        content = line["message"]["content"]
        for block in [{"type": "text", "text": content}] if isinstance(content, str) else content:
            if block["type"] == "text":
                yield "said", block["text"]
            else:
                yield block["type"], block.get("id") or block["tool_use_id"]


def codex_parts(text):
    """From the echoes, which the importer does not read where there is an item."""
    yield "said", re.search("<environment_context>", text)[0]
    for item in (json.loads(line)["payload"] for line in text.splitlines()):
        if item.get("type") in ("user_message", "agent_message"):
            yield "said", item["message"]
        elif "call_id" in item:
            yield "tool_result" if "output" in item else "tool_use", item["call_id"]


def mini_parts(text):
    for number, message in enumerate(json.loads(text)["messages"]):
        if message["role"] == "assistant":
            yield from (("said", message["content"].split("```")[0]), ("tool_use", None))
        else:
            yield ("said", message["content"]) if number < 2 else ("tool_result", None)


def atif_parts(text):
    for step in json.loads(text)["steps"]:
        yield "said", step["message"]
        yield from (("tool_use", call["tool_call_id"]) for call in step.get("tool_calls", ()))
        results = step.get("observation", {}).get("results", ())
        yield from (("tool_result", r.get("source_call_id")) for r in results if "content" in r)


COUNTERS = {"claude": claude_parts, "codex": codex_parts, "mini": mini_parts, "atif": atif_parts}


def test_every_shared_log_keeps_each_text_call_and_result_once(shared_data, tmp_path):
    logs = sorted((shared_data / "agent-logs").iterdir())
    assert len(logs) == 6
    for log in logs:
        options = {"keep_identities": True, "skip_validation": True}
        suite = import_suite("logs", str(log), tmp_path / log.name, **options).suite
        seen = [each for s in suite.streams for each in experiences(s, suite.blobs).values()]
        messages = [message for each in seen for message in each.messages]
        parts = list(COUNTERS[re.match("[a-z]+", log.name)[0]](log.read_text()))
        found = {
            "tool_use": [call.id for m in messages for call in m.tool_calls],
            "tool_result": [m.tool_call_id for m in messages if m.role == "tool"],
        }
        for kind, ids in found.items():
            logged = [name for part, name in parts if part == kind]
            assert len(ids) == len(logged), (log.name, kind)
            assert Counter(filter(None, logged)) <= Counter(ids), (log.name, kind)
        texts = [text.strip() for part, text in parts if part == "said"]
        spoken = [m.content for m in messages if m.role != "tool" and m.content]
        assert len(spoken) == len(texts), log.name
        assert all(text in each for text, each in zip(texts, spoken, strict=True)), log.name


def test_the_shared_logs_import_together_with_no_users_name_left(shared_data, tmp_path):
    source = shared_data / "agent-logs"
    imported = import_suite("logs", str(source), tmp_path / "suite", skip_validation=True)
    assert imported.suite.info()["tasks"] == 7
    assert "Logs read: 6. Messages: 132." in imported.notes
    owners = set(
        re.findall(r"drwxr-xr-x +\d+ (\w+)", (source / "claude-code-short.jsonl").read_text())
    )
    written = "".join(path.read_text() for path in (tmp_path / "suite").rglob("*.yaml"))
    assert owners and not [name for name in owners if name in written]


def test_logged_work_becomes_a_target_that_the_reference_does_and_idling_does_not(tmp_path):
    log = Claude().ask("Start a price list, with tea at 3.")
    listing = "-rw-r--r--@ 1 tobiah staff 9 x\nAuthor: Odile Marchetti <o@example.org>\n"
    log.use("Bash", listing, command="ls -l; git log")
    log.create("prices.md", "# Prices\n\n- tea: 3\n").say("Started.")
    log.ask("Add rooibos at 47 to /home/mira/shop/prices.md, and tell mira@example.org.")
    log.edit("prices.md", "- tea: 3\n", "- tea: 3\n- rooibos: 47\n").say("Added.")
    suite = tmp_path / "suite"
    import_suite("logs", str(log.write(tmp_path)), suite, sandbox="bubblewrap")
    written = b"".join(path.read_bytes() for path in suite.rglob("*") if path.is_file())
    assert not re.findall(b"mira|tobiah|Marchetti", written)
    for agent, score in (("reference", 100), ("noop", 0)):
        settings = {"agent": agent, "sandbox": "bubblewrap", "rubric": "checks", "progress": False}
        run = weave.run(suite, out=tmp_path / agent, **settings)
        assert run.episodes()["workspace"].to_list() == [score]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "log is empty"),
        (b"name,age\n", r"log:1:1: this is not valid JSON"),
        (b"\x89PNG\r\n\xff", r"log:1:1: this is not valid JSON"),
        (b'{"name": "shop"}', r"log:1: this JSON is no agent's log"),
        (b'{"type": "summary", "leafUuid": "x"}', "log holds no message"),
        (b'{"type": "session.start", "data": {}}', "log is a log of Copilot CLI"),
        (b'{"schema_version": "ATIF-v1.5",\n "steps": [', r"log:2:12: .*ends too soon"),
        (b'{"schema_version": "ATIF-v2.0", "steps": []}', "log: schema_version: 'ATIF-v2.0'"),
        (b'{"agent": {}, "steps": [{"source": "robot"}]}', r"log: steps\[0\].source: .*'robot'"),
        (b'[{"role": "user", "content": "a"}, 7]', r"log: messages\[1\]: expected a message"),
    ],
)
def test_a_wrong_or_broken_file_is_named_with_place_and_cause(tmp_path, content, complaint):
    (tmp_path / "log").write_bytes(content)
    with pytest.raises(InputError, match=complaint):
        import_suite("logs", str(tmp_path / "log"), tmp_path / "suite")
    assert [path.name for path in tmp_path.iterdir()] == ["log"]
