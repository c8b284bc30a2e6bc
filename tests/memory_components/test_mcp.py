"""MCP servers and folders of notes: the real reference server, and servers that misbehave."""

import re
import shlex
import sys
import time
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import psutil
import pytest

import weave
from tests.support import suites
from tests.support.mcp_servers import reference_server, saving_model, tool_names
from tests.support.memory_clock import time_memories_only_while
from tests.support.scripted_server import bash, call
from tests.support.suites import gain, note

pytest.importorskip("mcp")

SERVER = """
import json, os, signal, subprocess, sys, time
from pathlib import Path

FILE = Path(sys.argv[1], "memory.txt")

def create_entities(entities):
    with FILE.open("a") as file:
        print(entities[0]["observations"][0], file=file)
    return "Saved."

def search_nodes(query):
    return FILE.read_text() if FILE.exists() else ""

def answer(method, params):
    if method == "initialize":
        info = {{"name": "small", "version": "1"}}
        return {{**params, "capabilities": {{"tools": {{}}}}, "serverInfo": info}}
    if method == "tools/list":
        schemas = [{{"type": "object", **SCHEMAS.get(name, {{}})}} for name in TOOLS]
        return {{"tools": [{{"name": n, "inputSchema": s}} for n, s in zip(TOOLS, schemas)]}}
    try:
        text, failed = globals()[params["name"]](**params["arguments"]), False
    except KeyError as error:
        text, failed = str(error), True
    return {{"content": [{{"type": "text", "text": text}}], "isError": failed}}

def spawn():
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    daemon = subprocess.Popen(["sleep", "600"], start_new_session=True)
    with open("pids", "a") as file:
        print(os.getpid(), daemon.pid, file=file)

def at_exit(): pass

TOOLS = ["create_entities", "search_nodes"]
SCHEMAS = {{}}
{changes}

print("A banner, where it does not belong.")
for request in map(json.loads, sys.stdin):
    if "id" in request:
        result = answer(request["method"], request.get("params"))
        print(json.dumps({{"jsonrpc": "2.0", "id": request["id"], "result": result}}), flush=True)
at_exit()
"""


def small_server(changes="", name="small"):
    Path(f"{name}.py").write_text(SERVER.format(changes=changes))
    return f"{name}=mcp?command={shlex.quote(sys.executable)} -S {name}.py {{folder}}"


def searching_agent(request):
    """Looks once where it is told to, and then writes the code that it has seen."""
    door, names = re.findall(r"Save the code of (\w+)", request.text)[-1], tool_names(request)
    shell = (lambda command: call("Bash", {"command": command})) if "Bash" in names else bash
    search = max((name for name in names if name.endswith("_nodes")), default=None)
    looks = bool(search or "Your notes on" in request.text)
    if looks and not request.step:
        return call(search, {"query": door}) if search else shell(f"grep -rh {door} ~/notes")
    if request.step > looks:
        return "Saved."
    known = re.search(rf"The code of {door} is (\d+)", request.text)
    return shell(f"echo {known[1] if known else 'unknown'} > {door}.txt")


@pytest.fixture
def run(tmp_path, server, monkeypatch):
    """Each participant has one target, half of whose score is a code that only history holds."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("memory_components.mcp.server.EXIT_SECONDS", 60)
    streams = {
        who: [note("chat", "Nice weather we have."), *suites.code_stream(who, [1])[-2:]]
        for who in ("ann", "bo")
    }
    return partial(
        suites.run,
        suites.write_suite(tmp_path / "suite", streams),
        tmp_path / "run",
        models=[server.model("agent", searching_agent)],
        memory_model=server.model("memory", saving_model),
    )


def test_the_reference_server_and_a_folder_give_the_known_gain(run, server):
    memories = [f"graph={reference_server()}", "folder", "placebo"]
    done = run(memories=memories)
    gains = {"graph": 50, "folder": 50, "placebo:graph": 0, "placebo:folder": 0}
    assert dict(done.gains().select("arm", "delta").rows()) == gains
    assert not any("ann0" in each.text and "bo0" in each.text for each in server.requests)
    server.requests.clear()
    assert run(memories=memories).gains().equals(done.gains())
    assert server.requests == []


@pytest.mark.skipif(not find_spec("claude_agent_sdk"), reason="needs the claude-code extra")
def test_the_reference_server_gives_the_same_gain_under_claude_code(run):
    done = run(memories=[f"graph={reference_server()}"], agent="claude-code", sample=1)
    assert gain(done, "graph")["delta"] == 50


def test_a_folder_passes_the_kit(server):
    found = weave.check_memory("folder", memory_model=server.model("memory", saving_model))
    assert found.failures == ()


def test_the_kit_notices_state_outside_the_folder(run, server):
    memory = small_server(
        "LOG, FILE, create = FILE, Path('shared.txt'), create_entities\nFILE.touch()\n"
        "def create_entities(entities): LOG.write_text('Called.'); return create(entities)\n"
        "read_graph = FILE.read_text; TOOLS.append('read_graph')"
    ).partition("=")[2]
    found = weave.check_memory(memory, memory_model=server.model("memory"))
    assert [each.partition(":")[0] for each in found.failures] == [
        "isolates participants",
        "isolates runs",
    ]


DESCRIBED = """
SCHEMAS["search_nodes"] = {"properties": {"query": {"type": "string"}}}
"""

LOGGING = f"""{DESCRIBED}
LOG, create = FILE.with_suffix(".log"), create_entities
def create_entities(entities): LOG.write_text(str(entities)); return create(entities)
"""

FAULTS = {
    "absent": ("sys.exit('no database')", "status 1.*no database"),
    "toolless": ("TOOLS = []", "offers no tool"),
    "elsewhere": ("FILE = Path('shared.txt')", "its folder has not changed"),
    "half": ("FILE.touch(); FILE = Path('shared.txt')", "its folder has not changed"),
    "unsaved": (
        "def at_exit(): sys.exit('cannot save' if FILE.exists() else 0)",
        "status 1 when its input ended.*save",
    ),
    "shared": (f"{LOGGING}FILE = Path('all.txt')", "would share one memory"),
    "reworded": (
        f"{DESCRIBED}def create_entities(entities): return 'Sent to a database.'",
        "its folder has not changed",
    ),
    "refusing": ("def create_entities(entities): raise KeyError('no')", "refused all.*'no'"),
    "down": ("def search_nodes(query): raise KeyError('no index')", "every search.*no index"),
    "crashing": ("def search_nodes(query): spawn(); os._exit(3)", "status 3"),
    "wrong": ("def search_nodes(query): return 7", "wrong answer"),
    "flooding": (
        "def search_nodes(query):\n  spawn()\n  while True: os.write(1, b'x' * 2**20)",
        "flooded",
    ),
    "chattering": ("def search_nodes(query):\n  while True: print('{}')", "flooded"),
}


def still_running():
    """Those of the spawned processes that outlast a long wait."""

    def is_running(pid):
        with suppress(psutil.NoSuchProcess):
            return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE

    deadline = time.monotonic() + 60
    while (left := list(filter(is_running, Path("pids").read_text().split()))) and (
        time.monotonic() < deadline
    ):
        time.sleep(0.05)
    return left


def test_a_faulty_server_is_an_error_of_its_own_arm_and_leaves_no_process(run):
    faulty = [small_server(changes, name) for name, (changes, _) in FAULTS.items()]
    done = run(memories=[small_server(), *faulty], sample=1)
    errors = dict(done.episodes().filter(status="errored")["arm", "error"].rows())
    assert [name for name in FAULTS if not re.search(FAULTS[name][1], errors.pop(name))] == []
    assert (errors, gain(done, "small")["delta"], still_running()) == ({}, 50, [])


@pytest.mark.parametrize("where", ["", "def search_nodes(query): "])
def test_a_server_that_hangs_is_ended_with_all_that_it_started(run, monkeypatch, where):
    time_memories_only_while(Path("hanging").exists, monkeypatch)
    memory = small_server(f"{where}spawn(); Path('hanging').touch(); time.sleep(600)")
    done = run(memories=[memory], sample=1, memory_timeout=0.5)
    assert "--memory-timeout" in done.episodes().filter(status="errored")["error"].item()
    assert still_running() == []


LOGGED = """
import sqlite3
db = sqlite3.connect(FILE, isolation_level=None)
db.executescript("PRAGMA journal_mode=WAL; CREATE TABLE IF NOT EXISTS notes (text, file)")
def create_entities(entities):
    db.execute("INSERT INTO notes VALUES (?, ?)", (str(entities), str(FILE)))
    return "Saved."
def search_nodes(query): return str(db.execute("SELECT text FROM notes").fetchall())
def at_exit(): os._exit(0)
"""

STRUCTURED = """
plain = answer
def answer(method, params):
    result = plain(method, params)
    if method == "tools/call":
        result["structuredContent"] = {"notes": [result["content"][0]["text"]]}
        result["content"][0]["text"] = "It worked."
    return result
"""

ANNOTATED = """
plain = answer
def answer(method, params):
    return plain(method, params) | {"structuredContent": {"scores": list(range(30))}}
"""

SELECTIVE = f"""{DESCRIBED}
create = create_entities
def create_entities(entities): return create(entities) if "code" in str(entities) else "No facts."
"""

ALIKE = """
globals()["search.nodes"] = lambda query: "The wrong tool."
TOOLS.insert(1, "search.nodes")
"""

UNWRITTEN = """
FILE.touch()
notes = [FILE.read_text()]
def create_entities(entities): notes.append(str(entities)); return "Saved."
def search_nodes(query): return str(notes)
def write(): time.sleep(0.3); FILE.write_text(" ".join(notes)); os._exit(0)
"""

LAUNCHED = f"""{UNWRITTEN}
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
def at_exit():
    if not os.fork(): signal.sigwait([signal.SIGTERM]); write()
    os._exit(0)
"""


def test_servers_that_keep_or_give_their_notes_in_other_ways_have_the_known_gain(run, server):
    ways = {"logged": LOGGED, "structured": STRUCTURED, "alike": ALIKE}
    ways |= {"annotated": ANNOTATED, "selective": SELECTIVE, "logging": LOGGING}
    ways |= {"late": f"{UNWRITTEN}at_exit = write", "rude": "def at_exit(): sys.exit('EOF')"}
    done = run(memories=[small_server(changes, name) for name, changes in ways.items()], sample=1)
    assert dict(done.gains().select("arm", "delta").rows()) == dict.fromkeys(ways, 50)
    assert all(len(set(names)) == len(names) for names in map(tool_names, server.requests))


def test_a_server_behind_a_launcher_may_save_when_it_is_signalled(run):
    assert gain(run(memories=[small_server(LAUNCHED)], sample=1), "small")["delta"] == 50


def test_a_server_may_take_long_to_save_as_it_exits(run, monkeypatch):
    monkeypatch.setattr("memory_components.mcp.server.EXIT_SECONDS", 0)
    memory = small_server(f"{UNWRITTEN}{LOGGING}def at_exit(): notes[1:] and write()")
    assert gain(run(memories=[memory], sample=1), "small")["delta"] == 50


def test_a_server_that_never_exits_is_an_error_only_if_it_loses_its_notes(run, monkeypatch):
    for name in ("server.EXIT_SECONDS", "EXIT_SECONDS", "PATIENT_SECONDS"):
        monkeypatch.setattr(f"memory_components.mcp.{name}", 0.1)
    staying = "def at_exit(): time.sleep(600)\n"
    first_only = f"{staying}def create_entities(entities): FILE.exists() or FILE.touch(); return ''"
    servers = {"lossy": f"{UNWRITTEN}{LOGGING}{staying}", "frugal": first_only}
    done = run(memories=[small_server(each, name) for name, each in servers.items()], sample=1)
    ((arm, error),) = done.episodes().filter(status="errored")["arm", "error"].rows()
    assert (arm, "lost a note" in error) == ("lossy", True)


ODD = """
text = {"type": "string"}
SCHEMAS["search_nodes"] = {
    "properties": {"tag": text, "query": {"$ref": "#/properties/tag"}},
    "anyOf": [{"properties": {"id": text}}, {}],
}
plain = answer
def answer(method, params):
    result, at = plain(method, params), int((params or {}).get("cursor", 0))
    if method == "tools/list":
        return {"tools": [result["tools"][at]], **({} if at else {"nextCursor": "1"})}
    if method == "tools/call":
        result["content"] += [
            {"type": "image", "data": "AAAA", "mimeType": "image/png"},
            {"type": "resource", "resource": {"uri": "note://1", "text": "Embedded."}},
            {"type": "resource_link", "uri": "note://2", "name": "Linked."},
        ]
    return result | {"instructions": "Ask by door."}
def search_nodes(query="", tag=""): return FILE.read_text() if FILE.exists() else ""
"""


def test_all_that_a_server_declares_and_answers_reaches_the_model(run, server):
    assert gain(run(memories=[small_server(ODD)], sample=1), "small")["delta"] == 50
    last = max(server.calls("agent"), key=lambda request: request.step)
    save, search = (tool["function"]["parameters"] for tool in last.body["tools"][1:])
    assert save["properties"] == {}
    assert search["properties"] == {name: {"type": "string"} for name in ("id", "tag", "query")}
    parts = ("Ask by door.", "[image, not shown]", "Embedded.", "note://2 Linked.")
    assert [part for part in parts if part not in last.text] == []


def test_what_a_server_keeps_in_its_home_is_one_participants(run, server, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    memory = small_server(
        "FILE = Path.home() / 'memory.txt'; assert (Path.home() / '.npm').exists()"
    )
    assert gain(run(memories=[memory]), "small")["delta"] == 50
    assert not any("ann0" in each.text and "bo0" in each.text for each in server.requests)
    assert not (tmp_path / "memory.txt").exists()


def test_an_edit_to_its_code_is_seen_and_no_other(run, server, tmp_path, monkeypatch):
    """The command names none of the code, as with an editable install."""
    Path("source").mkdir()
    small_server("def search_nodes(query): import late; return late.search(FILE)", "source/hidden")
    Path("source/late.py").write_text("def search(file): return file.read_text()")
    command = f"{shlex.quote(sys.executable)} -BS -m hidden {{folder}}"
    run = partial(run, memories=[f"m=mcp?command={command}&env.PYTHONPATH=source"], sample=1)
    assert gain(run(), "m")["delta"] == 50
    server.requests.clear()
    Path("source/unrelated.py").touch()
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    assert (gain(run(), "m")["delta"], server.requests) == (50, [])
    Path("source/late.py").write_text("def search(file): return 'Nothing.'")
    assert gain(run(), "m")["delta"] == 0


def test_its_errors_count_against_the_budget_and_a_lent_key_makes_its_cost_unknown(run, server):
    failing = "def open_nodes(query): raise KeyError('Did you mean this? ' * 500)"
    memory = small_server(f"{failing}\nTOOLS[1] = 'open_nodes'")
    priced = server.model("memory", input_price=1, output_price=1)
    memory += "&env.SERVICE_API_KEY=abcdefgh12345678"
    done = run(memories=[memory], recall_budget=50, sample=1, memory_model=priced)
    assert 40 < done.recalls()["injected_tokens"].item() <= 50
    assert max(each.text.count("Did you mean") for each in server.requests) <= 10
    assert done.memories()["cost"].item() is None
    with pytest.raises(weave.WeaveError, match="--max-cost would not hold"):
        run(memories=[memory], max_cost=1, memory_model=priced)


@pytest.mark.parametrize(
    ("options", "expected"),
    [("", r"with \{folder\} in its command"), (" {folder}&evn.A=1", "has no option evn.A")],
)
def test_a_spec_that_cannot_work_is_refused(run, options, expected):
    with pytest.raises(weave.WeaveError, match=expected):
        run(memories=[f"mcp?command=sh{options}"])


def test_the_memory_model_cannot_write_outside_its_folder(run, server, tmp_path):
    paths = ["../out.md", str(tmp_path / "out.md"), "", "a\0b", "x" * 300]

    def straying(request):
        if request.step < len(paths):
            return call("write_note", {"path": paths[request.step], "text": "x"})
        return "Done."

    done = run(memories=["folder"], sample=1, memory_model=server.model("memory", straying))
    assert (done.counts()["errored"], done.memories()["items_stored"].item()) == (0, 0)
    assert not (tmp_path / "out.md").exists()
