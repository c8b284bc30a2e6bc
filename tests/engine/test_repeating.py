"""Finished work is not paid for again, and the user is told first when it has to be."""

import shutil
import signal
import subprocess

import pytest

import weave
from tests.support import suites
from tests.support.command import weave_command
from tests.support.scripted_server import Reply
from tests.support.suites import CODE_GAIN, gain
from weave.agents import AgentLimits
from weave.sandbox import Limits
from weave.suite import Environment, SuiteHeader


@pytest.fixture
def settings(tmp_path, server):
    return {
        "suite": suites.code_suite(tmp_path / "suite", {"ann": [1, 0]}),
        "out": tmp_path / "run",
        "models": [server.model("agent", suites.code_agent, input_price=100, output_price=100)],
        "memories": ["bm25"],
        "sandbox": "bubblewrap",
    }


def test_what_changed_and_its_cost_are_said_before_any_call(settings, server, capsys):
    suites.run(**settings)
    assert capsys.readouterr().err == ""
    said = []
    server.model("agent", lambda r: said.append(capsys.readouterr().err) or suites.code_agent(r))
    plan = weave.dry_run(**settings, max_steps=7)
    suites.run(**settings, max_steps=7, workers=1)
    change = "4 finished episodes will be run again, because the agent, its model or its limits has"
    assert change in said[0]
    assert change in plan["warnings"][0]
    assert plan["summary"] in said[0]
    assert plan["cost"] > 0
    assert len(said) == 2 * plan["episodes_to_run"]


@pytest.mark.parametrize(("kind", "field"), [(AgentLimits, "command_seconds"), (Limits, "disk_mb")])
def test_another_default_is_another_episode(settings, server, monkeypatch, kind, field):
    def rebuild():
        for model in (kind, Environment, SuiteHeader):
            model.model_rebuild(force=True)

    suites.run(**settings | {"memories": []})
    server.requests.clear()
    try:
        with monkeypatch.context() as patch:
            patch.setattr(kind.model_fields[field], "default", 99)
            rebuild()
            header = {"environment": {"limits": {"processes": 256}}}
            suites.write_suite(settings["suite"], {}, **header)
            suites.run(**settings | {"memories": []})
    finally:
        rebuild()
    assert len(server.requests) == 4


def test_a_moved_alias_is_never_credited_to_a_memory(settings, server):
    class Nonsense(weave.Memory):
        def ingest(self, experience):
            pass

        def recall(self, query):
            return [weave.Recalled("Colourless green ideas.")]

    def better(request):
        reply = suites.code_agent(request)
        reply = Reply(reply) if isinstance(reply, str) else reply
        reply.snapshot = "agent-2026-06"
        return reply

    server.model("agent", Reply("I cannot.", snapshot="agent-2026-01"))
    suites.run(**settings | {"memories": []})
    server.model("agent", better)
    run = suites.run(**settings | {"memories": [Nonsense]})
    assert gain(run, "Nonsense")["delta"] is None
    assert any("2 pairs are left out" in said and "snapshot" in said for said in run.warnings())
    assert run.report()["run"]["snapshots"].popitem()[1] == ["agent-2026-01", "agent-2026-06"]
    diagnosed = weave.diagnose(run.folder, diagnostics=[lambda case: {"won": 100}], progress=False)
    assert diagnosed.diagnostics().is_empty()
    assert "snapshot" in diagnosed.findings()["error"][0]


@pytest.mark.parametrize(
    "lost", ["weave-run.json", "manifests", "suites", "recalls", "cuts", "scores", "recalled blobs"]
)
def test_a_damaged_folder_heals_with_no_call(settings, server, lost):
    first = suites.run(**settings)
    gains, texts, folder = first.gains(), first.recalls()["text"].to_list(), first.folder
    if lost == "recalled blobs":
        files = (path for path in (folder / "blobs").rglob("*") if path.is_file())
        for path in [p for p in files if p.suffix == ".zip" or p.read_bytes().startswith(b"[Task")]:
            path.write_bytes(path.read_bytes().swapcase())
    elif (folder / lost).is_dir():
        shutil.rmtree(folder / lost)
    else:
        (folder / lost).unlink()
    server.requests.clear()
    assert weave.dry_run(**settings)["episodes_to_run"] == 0
    again = suites.run(**settings)
    assert (again.gains().equals(gains), again.recalls()["text"].to_list()) == (True, texts)
    assert server.requests == []
    assert again.spend()["calls"].sum() == 8


def test_an_episode_whose_files_are_lost_is_run_again_and_said_to_be(settings, server, capsys):
    suites.run(**settings)
    blobs = (path for path in (settings["out"] / "blobs").glob("??/*"))
    next(path for path in blobs if path.read_bytes().startswith(b'{"messages"')).unlink()
    server.requests.clear()
    assert gain(suites.run(**settings), "bm25")["delta"] == CODE_GAIN
    assert len(server.requests) == 2
    assert "1 finished episode will be run again, because a record" in capsys.readouterr().err


def test_a_run_outlives_its_reader_and_stops_cleanly_with_its_terminal(settings, server):
    flags = ["--model", settings["models"][0], "--sandbox", "bubblewrap", "--out", settings["out"]]
    command = weave_command("run", settings["suite"], *flags, "--workers", 1)

    def hang_up_at_the_second_episode(request):
        if len(server.requests) == 3:
            process.send_signal(signal.SIGHUP)
            process.wait(120)
        return suites.code_agent(request)

    server.model("agent", hang_up_at_the_second_episode)
    # If the tests run under nohup, the command would otherwise ignore the signal too.
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    signal.signal(signal.SIGHUP, inherited)
    process.stderr.close()
    assert process.wait(300) == 130
    stopped = weave.open_run(settings["out"])
    assert (stopped.counts()["completed"], "was stopped" in stopped.warnings()[0]) == (1, True)
