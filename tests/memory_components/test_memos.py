"""The real MemOS, in its own environment, with a scripted model. Each start takes seconds."""

import json
import re
import subprocess
import threading
import time
from urllib.parse import urlsplit

import psutil
import pytest

from memory_components.memos import environment
from tests.support import memory_trials as trials
from tests.support import suites
from tests.support.command import weave_command
from tests.support.memos_fixtures import memos_home, memos_installed, postgres, query  # noqa: F401
from weave.errors import SetupError

pytestmark = pytest.mark.usefixtures("memos_installed")

SCHEMAS = "SELECT nspname FROM pg_namespace WHERE nspname LIKE 'weave_memos_%'"
GATE = [suites.note("fact", "The code of the gate is 4711."), suites.task("t", "The gate's code?")]


def conversation_in(request):
    pattern = r".*\n(?:Conversation:|对话：)\n(.*)\n(?:Your Output:|您的输出：)"
    return re.match(pattern, request.text, re.S)[1].strip()


def extraction(memories):
    listed = [
        {"key": "k", "memory_type": kind, "value": text, "tags": []} for kind, text in memories
    ]
    return json.dumps({"memory list": listed, "summary": "scripted"})


def extractor(request):
    """Remembers the conversation word for word."""
    return extraction([("LongTermMemory", conversation_in(request))])


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.fixture
def tree(request):
    return f"memos?postgres={request.getfixturevalue('postgres')}"


@pytest.fixture
def database(request):
    return request.getfixturevalue("postgres")


@pytest.fixture(params=["general_text", "tree_text"])
def memos(request):
    return request.getfixturevalue("tree") if request.param == "tree_text" else "memos"


def test_it_passes_the_kit(memos, server):
    trials.passes_the_kit(memos, server, extractor)


def test_it_completes_a_run_and_every_call_is_charged(memos, server, tmp_path):
    run = trials.completes_a_run(memos, server, tmp_path, extractor)
    (line,) = run.memories().to_dicts()
    settings = json.loads(line["settings"])
    assert settings["version"] == "2.0.33"
    assert settings["backend"] == ("general_text" if memos == "memos" else "tree_text")
    assert (line["items_stored"], line["warnings"]) == (4, [])
    assert "[Task fact0, 2026-03-01]" in run.recalls()["text"].item()
    assert "fact0" in run.recalls()["sources"].item()


# The gateway itself notices the last two faults, whichever backend asked.
@pytest.mark.parametrize(
    ("memos", "fault"),
    [
        ("general_text", "prose"),
        ("tree_text", "prose"),
        ("general_text", "cut-off JSON"),
        ("tree_text", "HTTP 500"),
    ],
    indirect=["memos"],
)
def test_a_faulty_model_is_reported(memos, server, tmp_path, fault):
    run = trials.reports_a_fault(memos, server, tmp_path, fault)
    if fault != "HTTP 500":
        outcome = "was not stored" if memos == "memos" else "stored the raw transcript"
        assert any(outcome in warning for warning in run.warnings())


def test_general_text_resumes_without_paying_again(server, tmp_path):
    trials.resumes_without_paying_again("memos", server, tmp_path, extractor)


def test_tool_use_reaches_the_model_dated_and_in_pieces(memos, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [f"row{number:04} 数据\0" for number in range(2000)]
    trajectory = [
        {"role": "assistant", "tool_calls": [{"arguments": {"command": "cat ledger.csv"}}]},
        {"role": "tool", "content": "\n".join(rows)},
    ]
    tasks = [suites.note("long", "Read it.", reference={"messages": trajectory}), GATE[1]]
    run = trials.recall(memos, server, tmp_path, extractor, tasks)
    read = [conversation_in(request) for request in server.calls("memory")]
    assert run.memories()["warnings"].item().to_list() == []
    assert "cat ledger.csv" in "".join(read)
    assert len(set(re.findall(r"row\d{4} 数据", "".join(read)))) == len(rows)
    assert all("[2026-03-01" in each and len(each.encode()) < 13_000 for each in read)
    assert not list(tmp_path.rglob(".memos"))


def test_it_outwaits_a_slow_embedder_whatever_an_env_file_says(server, tmp_path, monkeypatch):
    # MemOS looks for one in each folder above its own code.
    (tmp_path / ".env").write_text("MOS_EMBEDDER_TIMEOUT=1\n")
    (tmp_path / "home").symlink_to(environment.location().parent)
    monkeypatch.setenv(environment.HOME_VARIABLE, str(tmp_path / "home"))
    server.scripts["embedder"] = lambda request: time.sleep(6 * ("4711" in str(request.body)))
    run = trials.recall("memos", server, tmp_path, extractor, GATE)
    assert "4711" in run.recalls()["text"].item()
    trials.assert_spend_is_the_servers(run, "memos", server)


def test_a_users_memory_is_ranked_with_the_long_term_ones(tree, server, tmp_path):
    others = [("LongTermMemory", f"Drizzle fell on day {day}") for day in range(5)]
    reply = extraction([*others, ("UserMemory", "The gate's code is 4711"), ("Odd", "Lost")])
    run = trials.recall(f"{tree}&top_k=2", server, tmp_path, reply, GATE)
    text = run.recalls()["text"].item()
    assert text.index("4711") < text.index("Drizzle")
    assert any("MemOS went on after an error" in warning for warning in run.warnings())


def test_it_leaves_no_schema_and_no_password(tree, database, server, tmp_path, monkeypatch):
    # Wider than pgvector can index.
    monkeypatch.setattr("tests.support.scripted_server.DIMENSIONS", 3072)
    abandoned = "weave_memos_00000000000000ff"
    query(database, f"CREATE SCHEMA IF NOT EXISTS {abandoned}")
    before, during = set(query(database, SCHEMAS)), set()

    def watching(request):
        during.update(query(database, SCHEMAS))
        return extractor(request)

    run = trials.recall(tree, server, tmp_path, watching, GATE)
    assert "4711" in run.recalls()["text"].item()
    assert abandoned not in during
    assert (during - before) - set(query(database, SCHEMAS))
    if password := urlsplit(database).password:
        files = [path for path in run.folder.rglob("*") if path.is_file()]
        assert not [path for path in files if password.encode() in path.read_bytes()]
        assert password not in json.dumps(run.report())


def test_a_killed_run_drops_its_schema_and_pays_only_for_the_call_in_flight(
    tree, database, server, tmp_path, stop
):
    tasks = [GATE[0], suites.note("later", "The shed is blue."), GATE[1]]
    before, reached = set(query(database, SCHEMAS)), threading.Event()

    def stalling(request):
        if "The shed is blue" in request.text:
            reached.set()
            stop.wait()
        return extractor(request)

    models = trials.models(server, stalling)
    command = weave_command(
        *("recall", suites.write_suite(tmp_path / "suite", {"ann": tasks})),
        *("--memory", tree, "--out", tmp_path / "run"),
        *("--memory-model", models["memory_model"], "--embedder", models["embedder"]),
    )
    with subprocess.Popen(command) as running:
        try:
            assert reached.wait(120)
            made = set(query(database, SCHEMAS)) - before
            started = psutil.Process(running.pid).children(recursive=True)
        finally:
            running.kill()
    deadline = time.monotonic() + 30
    while any(map(is_running, started)):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    assert made - set(query(database, SCHEMAS))
    server.requests.clear()
    assert trials.recall(tree, server, tmp_path, extractor, tasks).counts()["completed"] == 1
    (paid,) = server.calls("memory")
    assert "The shed is blue" in paid.text


def test_a_database_that_refuses_stops_the_run(database, server, tmp_path, monkeypatch):
    monkeypatch.setenv("PGPASSWORD", "not-the-password")
    address = f"postgresql://stranger@{database.rpartition('@')[2]}"
    with pytest.raises(SetupError, match="stranger"):
        trials.recall(f"memos?postgres={address}", server, tmp_path, extractor, GATE)
