"""Programs speak the memory protocol, well and badly."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest

import weave
from tests.support import memory_trials as trials
from tests.support import suites
from tests.support.command import weave_command
from tests.support.memory_clock import time_memories_only_while
from weave.errors import SetupError

DOCS = Path(__file__).parents[2] / "docs" / "topics" / "memory-protocol.md"
TASKS = [suites.note("fact", "The gate's code is 4711, 四七一一."), suites.task("t", "Gate code?")]
STATEFUL = "memory_components.process:StatefulProcess"

PROGRAM = """
import json, os, signal, subprocess, sys, time, urllib.request

def start(request): return {{"protocol": 1}}
def ingest(request): return {{}}
def recall(request): return {{"recalled": [{{"text": "usual"}}]}}
def close(): pass

def say(value): return {{"recalled": [{{"text": json.dumps(value)}}]}}

def spawn():
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    helper = subprocess.Popen(["sleep", "600"])
    with open("pids.partial", "w") as file:
        print(os.getpid(), helper.pid, file=file)
    os.rename("pids.partial", "pids")

{changes}

seen = []
for line in sys.stdin:
    seen.append(json.loads(line))
    print(json.dumps(globals()[seen[-1]["op"]](seen[-1])), flush=True)
if seen: close()
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def program(changes="", options="", kind="process"):
    Path("memory.py").write_text(PROGRAM.format(changes=changes))
    return f"{kind}?command={shlex.quote(sys.executable)} -S memory.py{options}"


def recall(memory, tasks=TASKS, **settings):
    suite = suites.write_suite(Path("suite"), {"ann": tasks})
    return weave.recall(suite, memories=[memory], out="run", progress=False, **settings)


def text_of(run):
    (row,) = run.recalls().to_dicts()
    assert row["error"] is None
    return row["text"]


def said_in(run):
    return json.JSONDecoder().raw_decode(re.search(r"[\[{].*", text_of(run))[0])[0]


def error_of(run):
    assert run.counts()["errored"] == 1
    return run.recalls()["error"].item()


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def spawned_have_ended():
    def ended(pid):
        try:
            return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(ended, Path("pids").read_text().split()))


@pytest.mark.skipif(not shutil.which("node"), reason="the example needs Node.js")
def test_the_example_in_the_docs_passes_the_kit_and_earns_its_gain(server, tmp_path):
    Path("my_memory.js").write_text(re.search(r"```js\n(.*?)```", DOCS.read_text(), re.S)[1])
    memory = "process?command=node my_memory.js&top_k=3"
    trials.passes_the_kit(memory, server)
    (line,) = trials.completes_a_run(memory, server, tmp_path).memories().to_dicts()
    assert (line["items_stored"], json.loads(line["settings"])) == (4, {"top_k": "3"})


def test_requests_have_the_documented_fields():
    run = recall(program("def recall(request): return say(seen)", "&k=3&name=x"))
    start, ingest, asked = said_in(run)
    assert set(start) == {"op", "protocol", "folder", "seed", "endpoint", "options"}
    assert set(start["endpoint"]) == {"base_url", "api_key", "chat_model", "embedding_model"}
    assert (start["protocol"], start["options"]) == (1, {"k": 3, "name": "x"})
    experience = ingest["experience"]
    assert set(experience) == {"id", "time", "instruction", "text", "messages"}
    assert experience["instruction"] == TASKS[0]["instruction"]
    assert experience["time"].startswith("2026-03-01T")
    fields = {"role", "content", "speaker", "time", "tool_calls", "tool_call_id"}
    assert set(experience["messages"][0]) == fields
    assert set(asked["query"]) == {"instruction", "time", "speaker"}


def test_warnings_reach_the_results():
    run = recall(program('def ingest(request): return {"warnings": ["half was lost"]}'))
    assert any("process" in each and "half was lost" in each for each in run.warnings())


def test_a_program_sees_only_the_variables_named_for_it(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-not-for-the-program")
    monkeypatch.setenv("MY_TOKEN", "for-the-program")
    names = said_in(recall(program("def recall(_): return say([*os.environ])", "&env=MY_TOKEN")))
    assert "MY_TOKEN" in names
    assert "OPENAI_API_KEY" not in names


def test_a_lent_value_is_kept_out_of_errors(monkeypatch):
    monkeypatch.setenv("MY_LOGIN", "open-sesame")
    memory = program("def ingest(_): sys.exit(os.environ['MY_LOGIN'])", "&env=MY_LOGIN")
    assert "stderr ends: ***" in error_of(recall(memory))


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ("def ingest(_): os.write(2, b'\\xff' * 10**6); 1 / 0", "status 1.*ZeroDivisionError"),
        ("def ingest(_): os.kill(os.getpid(), 9)", "killed by signal 9"),
        ("def ingest(_): spawn(); os._exit(3)", "status 3"),
        ("sys.exit()", "status 0 before it answered"),
        ("def ingest(_): print('Loading...')", "'Loading...'.*logs belong on stderr"),
        ("def ingest(_): return []", "not a JSON object"),
        ("def ingest(_): os.write(1, b'{}\\n{}\\n'); time.sleep(600)", "unasked"),
        ("def ingest(_):\n  while True: os.write(1, b'x' * 2**20)", "more than 64 MiB"),
        ("def ingest(_): return {'error': 'the disk is full'}", "the disk is full"),
        ("def recall(_): return {}", "recalled: Field required"),
        ("def recall(_): return {'recalled': [{'text': '', 'source': 1}]}", "recalled.0.source"),
        ("def start(_): return {'protocol': 2}", "protocol: Input should be 1"),
    ],
)
def test_a_faulty_program_gives_an_error_with_its_cause(changes, expected):
    assert re.search(expected, error_of(recall(program(changes))))


@pytest.mark.parametrize(
    ("memory", "expected"),
    [
        ("process?command=no-such-program x", "'no-such-program' was not found"),
        ("process?command=sh&env=WEAVE_NOT_SET", "WEAVE_NOT_SET, which is not set"),
        ("process?command=sh&watch=absent", "absent, which does not exist"),
        ("process?command=sh 'open", "cannot be read"),
        ("process?command=", "is empty"),
    ],
)
def test_a_command_that_cannot_run_stops_the_run(memory, expected):
    with pytest.raises(weave.WeaveError, match=expected):
        recall(memory)


def test_an_error_at_the_start_stops_the_run():
    with pytest.raises(SetupError, match="no licence"):
        recall(program("def start(_): return {'error': 'no licence'}"))


def test_a_program_whose_recall_changes_state_is_asked_at_unselected_targets():
    changes = (
        "def start(_): return {'protocol': 1, 'recall_changes_state': True}\n"
        "def recall(_): return say([sum(each['op'] == 'recall' for each in seen)])"
    )
    with pytest.raises(SetupError, match=STATEFUL):
        recall(program(changes))
    tasks = [suites.task(f"t{number}") for number in range(1, 9)]
    run = recall(program(changes, kind=STATEFUL), tasks, sample=1)
    assert f"t{said_in(run)[0]}" == run.recalls()["task"].item() != "t1"


@pytest.mark.parametrize("step", ["start", "ingest"])
def test_a_hung_program_is_ended_with_its_children(step, monkeypatch):
    time_memories_only_while(Path("pids").exists, monkeypatch)
    run = recall(program(f"def {step}(_): spawn(); time.sleep(600)"), memory_timeout=0.5)
    assert "--memory-timeout" in error_of(run)
    wait_until(spawned_have_ended)


def test_waiting_on_the_gateway_is_no_hang(server, monkeypatch):
    changes = """
def recall(_):
    endpoint = seen[0]["endpoint"]
    body = json.dumps({"messages": [{"role": "user", "content": "Hello"}]}).encode()
    headers = {"Authorization": "Bearer " + endpoint["api_key"]}
    request = urllib.request.Request(endpoint["base_url"] + "/chat/completions", body, headers)
    return say(json.load(urllib.request.urlopen(request))["choices"])
"""
    answering = threading.Event()

    def slow(_):
        answering.set()
        time.sleep(1.5)
        answering.clear()
        return "at last"

    time_memories_only_while(answering.is_set, monkeypatch)
    run = recall(program(changes), memory_model=server.model("memory", slow), memory_timeout=0.5)
    assert "at last" in text_of(run)


def test_closing_lets_a_program_finish_and_then_ends_its_children():
    recall(program("def close(): os.write(2, b'x' * 10**6); spawn()"))
    wait_until(spawned_have_ended)


def test_a_program_that_will_not_exit_is_ended_and_keeps_its_recall(monkeypatch):
    monkeypatch.setattr("memory_components.process.lines.CLOSE_SECONDS", 1)
    run = recall(program("def ingest(_): spawn(); return {}\ndef close(): time.sleep(600)"))
    assert "usual" in text_of(run)
    assert any("did not exit" in warning for warning in run.warnings())
    wait_until(spawned_have_ended)


def test_nothing_outlives_a_killed_weave():
    suite = suites.write_suite(Path("suite"), {"ann": TASKS})
    memory = program("def ingest(_): spawn(); time.sleep(600)")
    command = weave_command("recall", suite, "--memory", memory, "--out", "run")
    with subprocess.Popen(command) as running:
        try:
            wait_until(Path("pids").exists)
        finally:
            running.kill()
    wait_until(spawned_have_ended)


@pytest.mark.parametrize("edited", ["memory.py", "sibling.py", "prompts/deep/one.txt"])
def test_recalls_are_reused_until_the_program_is_edited(edited):
    Path("prompts/deep").mkdir(parents=True)
    memory = program("def recall(_): return say([time.time()])", "&watch=prompts")
    first = text_of(recall(memory))
    assert text_of(recall(memory)) == first
    with Path(edited).open("a") as file:
        file.write("# edited\n")
    assert text_of(recall(memory)) != first


def test_editing_a_module_that_it_imports_from_elsewhere_is_seen():
    Path("far").mkdir()
    memory = program("sys.path.append('far')\nfrom away import recall")
    for said in ("first", "edited"):
        Path("far/away.py").write_text(f"recall = lambda _: {{'recalled': [{{'text': '{said}'}}]}}")
        assert said in text_of(recall(memory))


def test_recalls_are_never_reused_when_the_code_is_out_of_sight():
    memory = program("def recall(_): return say([time.time()])")
    hidden = memory.replace("memory.py", "-c 'import memory'")
    assert text_of(recall(hidden)) != text_of(recall(hidden))


def test_editing_a_module_is_seen_when_another_file_is_named_too():
    Path("settings.json").write_text("{}")
    memory = program().replace("memory.py", "-m memory --config=settings.json")
    assert "usual" in text_of(recall(memory))
    program("def recall(_): return say('edited')")
    assert "edited" in text_of(recall(memory))
