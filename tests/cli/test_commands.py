import json
import os
import re
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import weave
from tests.support import suites
from tests.support.command import weave_cli
from tests.support.scripted_server import Fail, bash, verdict
from weave.cli.main import app

HOSTILE = "[bold red]x[/] :smile: \x1b[2J{{ 7*7 }}"


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "weave", "--help"]
    ended = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in ended.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"litellm", "polars", "pydantic", "scipy", "docker", "torch"}


def test_every_public_name_resolves():
    assert all(getattr(weave, name).__name__ == name for name in weave.__all__)


def test_report_json_equals_the_api_and_errors_give_status_1(tmp_path, server):
    def agent(request):
        return Fail(500) if "in bo1.txt" in request.text else suites.code_agent(request)

    suite = suites.code_suite(tmp_path / "suite")
    model = server.model("agent", agent, retries=0)
    run = suites.run(suite, tmp_path / "run", models=[model], memories=["bm25"])
    ended = weave_cli("report", run.folder, "--json")
    report = json.loads(ended.stdout)
    assert (ended.returncode, report) == (1, run.report())
    assert report["counts"] == {
        "planned": 16,
        "completed": 14,
        "errored": 2,
        "skipped": 0,
        "pending": 0,
        "not_needed": 0,
    }
    shown = weave_cli("report", run.folder, env={**os.environ, "COLUMNS": "80"}).stdout
    assert "+28.6" in shown
    assert "* Some scores are missing" in shown
    assert max(map(len, shown.splitlines())) <= 80


def test_show_has_each_arm_whole_and_users_text_stays_text(tmp_path, server):
    target = suites.task("t", f"Write {HOSTILE}", criteria=[{"text": "It is tidy."}])
    streams = {who: [suites.note("a", "Earlier work."), target] for who in ("ann", "bo")}
    suite = suites.write_suite(tmp_path / "suite", streams)
    agent = server.model("agent", lambda r: HOSTILE if r.step else bash("echo $((6*7)) > out.txt"))
    judge = server.model("judge", verdict(False, "Too short."))
    run = suites.run(suite, tmp_path / "run", models=[agent], memories=["recent"], judge=judge)
    shown = weave_cli("show", run.folder, "bo/t", env={**os.environ, "COLUMNS": "200"}).stdout
    assert "\x1b" not in shown
    assert shown.count(HOSTILE.replace("\x1b", "\\x1b")) == 3
    for part in ("Earlier work.", "$((6*7))", "added out.txt", "42", "NOT MET", "Too short."):
        assert part in shown
    for arm in ("recent", "none"):
        narrowed = CliRunner().invoke(app, ["show", str(run.folder), "bo/t", "--arm", arm])
        assert (narrowed.exit_code, "Earlier work." in narrowed.stdout) == (0, arm == "recent")
    ambiguous = weave_cli("show", run.folder, "t")
    assert (ambiguous.returncode, "ann/t, bo/t" in ambiguous.stderr) == (2, True)


def test_recall_then_run_then_rescore_share_one_folder(tmp_path):
    suite, out = suites.code_suite(tmp_path / "suite"), tmp_path / "run"
    flags = ["--memory", "bm25", "--out", out, "--json"]
    recalled = json.loads(weave_cli("recall", suite, *flags).stdout)
    assert [row["evidence_recall"] for row in recalled["retrieval"]] == [100]
    stored = {path: path.stat().st_mtime_ns for path in (out / "recalls").rglob("*.json")}
    flags += ["--agent", "reference", "--rubric", "none", "--sandbox", "bubblewrap"]
    assert json.loads(weave_cli("run", suite, *flags).stdout)["gains"] == []
    assert {path: path.stat().st_mtime_ns for path in (out / "recalls").rglob("*.json")} == stored
    (row,) = json.loads(weave_cli("rescore", out, "--json").stdout)["gains"]
    assert (row["pairs"], row["with"], row["both_pass"]) == (8, 100, 8)


def test_a_dry_run_calls_and_writes_nothing(tmp_path, server):
    flags = ["--model", server.model("m"), "--memory", "bm25", "--repeats", 2, "--rubric", "checks"]
    ended = weave_cli("run", "starter", *flags, "--sample", 5, "--dry-run", "--out", tmp_path / "r")
    assert "episodes: 20" in ended.stdout
    assert (server.requests, list(tmp_path.iterdir())) == ([], [])


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["info", "nowhere"], "neither a folder nor a built-in suite"),
        (["report", "."], "not a run folder"),
        (["run", "starter", "--agent", "noop", "--rubric", "checks"], "--out"),
        (["run", "--config", "absent.yaml"], "absent.yaml is not a file"),
        (["import", "svn", ".", "--out", "x"], "not among the importers"),
    ],
)
def test_bad_input_gives_status_2_and_no_traceback(tmp_path, arguments, said):
    ended = weave_cli(*arguments, cwd=tmp_path)
    assert (ended.returncode, ended.stdout) == (2, "")
    assert said in ended.stderr
    assert "Traceback" not in ended.stderr


def test_info_list_and_validate(tmp_path):
    easy = suites.task("t", criteria=[{"text": "Any.", "check": "true"}])
    suite = suites.write_suite(tmp_path, {"ann": [easy]})
    assert json.loads(weave_cli("info", suite, "--json").stdout) == weave.load_suite(suite).info()
    installed = json.loads(CliRunner().invoke(app, ["list", "--json"]).stdout)
    assert "bm25" in installed["memories"] and "codex" in installed["agents"]
    invalid = weave_cli("validate", suite, "--sandbox", "bubblewrap")
    assert (invalid.returncode, "doing nothing meets" in invalid.stdout) == (1, True)


def test_doctor_detects_the_other_package_named_weave(tmp_path):
    assert weave_cli("doctor", "--sandbox", "bubblewrap").returncode == 0
    (tmp_path / "weave-0.52.dist-info").mkdir()
    (tmp_path / "weave-0.52.dist-info" / "METADATA").write_text("Name: weave\nVersion: 0.52\n")
    environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
    ended = weave_cli("doctor", "--sandbox", "bubblewrap", env=environment)
    assert (ended.returncode, "Weights & Biases" in ended.stdout) == (1, True)


UNRULY = """
import os, time, weave
from concurrent.futures import ThreadPoolExecutor

class Unruly(weave.Memory):
    def ingest(self, experience):
        print("chatter")
        os.chdir(self.context.folder.parent)

    def recall(self, query):
        if "bo1" in query.instruction:
            ThreadPoolExecutor().submit(time.sleep, 3600).result()
        return []
"""


def test_a_memory_that_prints_changes_folder_and_hangs_spoils_nothing_else(tmp_path):
    (tmp_path / "unruly.py").write_text(UNRULY)
    suite = suites.code_suite(tmp_path / "suite")
    flags = ["--memory", "unruly.py:Unruly", "--memory-timeout", 2, "--out", "run", "--json"]
    ended = weave_cli("recall", suite, *flags, cwd=tmp_path)
    assert (ended.returncode, json.loads(ended.stdout)["counts"]["completed"]) == (1, 7)
    assert weave.open_run(tmp_path / "run").counts()["errored"] == 1


def test_what_a_memory_prints_stays_out_of_the_kits_json(tmp_path):
    (tmp_path / "unruly.py").write_text(UNRULY)
    ended = weave_cli("check-memory", "unruly.py:Unruly", "--json", cwd=tmp_path)
    assert (ended.returncode, json.loads(ended.stdout)["passed"]) == (1, False)
    assert "chatter" in ended.stderr


def test_by_target_lists_the_targets_that_changed_worst_first(tmp_path, server):
    def agent(request):
        if "in bo1.txt" in request.text:
            return Fail(500)
        door = re.findall(r"in (\w+).txt", request.text)[-1]
        misled = door == "cy0" and "drizzle" in request.text
        return "Nothing to do." if misled else suites.code_agent(request)

    model = server.model("agent", agent, retries=0)
    suite = suites.code_suite(tmp_path / "suite")
    run = suites.run(suite, tmp_path / "run", models=[model], memories=["recent"])
    command = ["report", str(run.folder), "--by", "target"]
    listed = CliRunner().invoke(app, command).stdout.partition("worst first")[2]
    rows = [line.split() for line in listed.splitlines() if " recent " in line]
    assert rows[0] == ["cy/t0", "recent", "100.0", "0.0", "-100.0"]
    assert [row[-1] for row in rows[1:]] == ["+50.0"] * 4
    assert "Not listed: 2 tied, 1 without a whole pair." in listed
    printed = json.loads(CliRunner().invoke(app, [*command, "--json"]).stdout)
    assert printed["gains_by_target"] == run.gains(by="target").to_dicts()


FAILING_ENGINE = """
import weave.api
from weave.cli.main import main
from weave.errors import InfrastructureError

def validate(*_, **__):
    raise InfrastructureError("Docker failed.")

weave.api.validate = validate
main()
"""


def test_an_engines_failure_gives_status_1_and_no_traceback():
    command = [sys.executable, "-c", FAILING_ENGINE, "validate", "starter"]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr.splitlines()[0]) == (1, "Error: Docker failed.")


def test_help_cuts_no_commands_summary():
    listed = CliRunner().invoke(app, ["--help"], terminal_width=78).stdout.partition("Commands:")[2]
    assert "doctor" in listed
    assert "..." not in listed
