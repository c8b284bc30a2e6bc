"""Resuming, adding a memory and editing one all compute only what is missing."""

import json
import os
import random
import signal
import subprocess
import threading
import time
from contextlib import suppress

import psutil
import pytest

import weave
from tests.support import suites
from tests.support.command import weave_cli, weave_command
from tests.support.scripted_server import Fail, bash
from tests.support.suites import CODE_GAIN, gain
from weave.errors import InputError

MEMORY = """
import weave

class Mine(weave.Memory):
    def __init__(self, context):
        super().__init__(context)
        self.items = []

    def ingest(self, experience):
        self.items.append(weave.Recalled({ingest}))

    def recall(self, query):
        return self.items[:{keep}]
"""


def test_a_finished_run_makes_no_call(run_codes, server):
    first = run_codes(memories=["bm25", "placebo"]).gains()
    server.requests.clear()
    assert run_codes(memories=["bm25", "placebo"]).gains().equals(first)
    assert server.requests == []


def test_adding_a_memory_executes_only_that_arm(run_codes, server):
    run_codes(memories=["bm25"])
    server.requests.clear()
    run = run_codes(memories=["bm25", "recent"])
    prompts = [request.text for request in server.requests if not request.step]
    recalled = run.recalls().filter(arm="recent")["text"]
    assert len(prompts) == 8
    assert all(any(text in prompt for prompt in prompts) for text in recalled)
    assert weave.open_run(run.folder, manifest=1).gains()["arm"].to_list() == ["bm25"]


def test_editing_a_memorys_source_never_returns_the_old_numbers(run_codes, tmp_path, capsys):
    source = tmp_path / "mine.py"
    deltas = []
    for keep in (9, 1, 9):
        source.write_text(MEMORY.format(ingest="experience.text", keep=keep))
        os.utime(source, (0, 0))
        deltas.append(gain(run_codes(memories=[f"{source}:Mine"]), "Mine")["delta"])
    assert deltas == [CODE_GAIN, 0, CODE_GAIN]
    assert "Mine must recall again, because its code" in capsys.readouterr().err

    weave.open_run(tmp_path / "run").write_dataset(tmp_path / "dataset", sources=[source])
    with pytest.raises(InputError, match="not the file with which Mine got these results"):
        weave.open_run(tmp_path / "run", manifest=2).write_dataset(tmp_path / "d", sources=[source])


@pytest.mark.parametrize("change", [{"temperature": 1}, {"tools": "false"}])
def test_another_model_setting_is_another_episode(run_task, server, change):
    run_task("Done.")
    run_task("Done.", model_options={"timeout": 50})
    assert len(server.requests) == 1
    run_task("Done.", model_options=change)
    assert len(server.requests) == 2


def test_editing_a_criterion_rescores_and_editing_an_instruction_reruns(run_task, server):
    run_task("Done.")
    lenient = suites.task("t", criteria=[{"text": "Anything.", "check": "true"}])
    assert run_task("Done.", task=lenient).episodes()["workspace"].to_list() == [100]
    assert len(server.requests) == 1
    run_task("Done.", task=suites.task("t", "Something else."))
    assert len(server.requests) == 2


def test_a_memorys_model_calls_are_paid_for_once(run_codes, server, tmp_path):
    source = tmp_path / "mine.py"
    source.write_text(MEMORY.format(ingest="self.context.chat(experience.text)", keep=99))
    settings = {
        "memories": [f"{source}:Mine"],
        "memory_model": server.model("echo", lambda request: request.text),
    }
    weave.recall(tmp_path / "suite", out=tmp_path / "run", sample=3, progress=False, **settings)
    run = run_codes(**settings)
    assert gain(run, "Mine")["delta"] == CODE_GAIN
    ingested = 7 + 5 + 6
    assert len(server.calls("echo")) == ingested
    assert run.costs().filter(stage="ingest")["calls"].to_list() == [ingested]
    settings["memory_model"] = server.model("mute", "Nothing of note.")
    assert gain(run_codes(**settings), "Mine")["delta"] == 0


def test_a_recall_whose_every_request_was_too_long_is_made_again_by_a_larger_model(
    tmp_path, server
):
    class Summaries(weave.Memory):
        notes = ()

        def ingest(self, experience):
            with suppress(weave.ContextOverflow):
                self.notes = [weave.Recalled(self.context.chat(experience.text))]

        def recall(self, query):
            return list(self.notes)

    def recalled(model):
        settings = {"memories": [Summaries], "memory_model": model, "progress": False}
        return weave.recall(suite, out=tmp_path / "run", **settings).recalls()["text"].to_list()

    suite = suites.code_suite(tmp_path / "suite", {"ann": [1]})
    assert recalled(server.model("small", Fail(400, "over the maximum context length"))) == [""]
    assert recalled(server.model("large", "A summary.")) == ["A summary."]


def test_more_time_for_checks_scores_again_and_repeats_no_episode(run_task, server):
    slow = suites.task("t", criteria=[{"text": "Exists.", "check": "sleep 0.3; test -s out.txt"}])

    def score(seconds):
        header = {"environment": {"limits": {"check_seconds": seconds}}}
        replies = [bash("echo x > out.txt"), "Done."]
        run = run_task(lambda request: replies[request.step], task=slow, header=header)
        return run.episodes()["workspace"].item()

    assert [score(0.05), score(60)] == [None, 100]
    assert len(server.requests) == 2


def test_a_price_given_later_applies_to_stored_findings(run_codes, server):
    def cost(**prices):
        judge = server.model("judge", "No answer.", **prices)
        done = weave.diagnose(run, diagnostics=["use"], judge=judge, progress=False)
        return done.costs().filter(stage="diagnostic")["cost"].item()

    run = run_codes(memories=["oracle"], sample=3)
    assert cost() is None
    calls = len(server.calls("judge"))
    used = weave.open_run(run.folder).costs().filter(stage="diagnostic").row(0, named=True)
    price = (used["input_tokens"] + 10 * used["output_tokens"]) / 1e6
    assert cost(input_price=1, output_price=10) == pytest.approx(price) != 0
    assert len(server.calls("judge")) == calls > 0


def test_rescoring_takes_every_memory_of_the_folder_and_not_the_last_alone(run_codes):
    for memory in ("bm25", "oracle"):
        run = run_codes(memories=[memory], sample=3)
    gains = weave.rescore(run, rubric="checks", progress=False).gains()
    assert sorted(gains.filter(rubric="checks")["arm"]) == ["bm25", "oracle"]


def test_a_torn_record_is_computed_again(run_codes, server):
    run = run_codes(memories=["bm25"])
    for kind in ("episodes", "scores", "recalls"):
        path = next((run.folder / kind).rglob("*.json"))
        path.write_bytes(path.read_bytes()[:20])
    with pytest.raises(InputError, match="damaged"):
        weave.open_run(run.folder).report()
    server.requests.clear()
    assert gain(run_codes(memories=["bm25"]), "bm25")["delta"] == CODE_GAIN
    assert len(server.requests) == 2


def test_a_folder_that_holds_something_else_is_left_alone(run_codes, tmp_path):
    (tmp_path / "run").mkdir()
    (tmp_path / "run" / "thesis.tex").write_text("mine")
    with pytest.raises(InputError, match="not a run"):
        run_codes()
    assert [path.name for path in (tmp_path / "run").iterdir()] == ["thesis.tex"]


def run_arguments(tmp_path, server, sandbox="bubblewrap"):
    suite = suites.code_suite(tmp_path / "suite")
    model = server.model("agent")
    flags = ["--memory", "bm25", "--memory", "placebo", "--workers", 2, "--json"]
    return ["run", suite, "--model", model, "--sandbox", sandbox, *flags, "--out"]


def run_here(tmp_path, server, folder):
    """The same run on bubblewrap, spared a new process and its slow imports."""
    settings = {"models": [server.model("agent")], "memories": ["bm25", "placebo"]}
    return suites.run(tmp_path / "suite", tmp_path / folder, **settings)


def started(arguments):
    return subprocess.Popen(
        weave_command(*arguments), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def containers_of(pids):
    import docker

    listed = docker.from_env().api.containers(all=True)
    owners = (json.dumps(container["Labels"]) for container in listed)
    return [owner for owner in owners if any(f"-{pid}-" in owner for pid in pids)]


@pytest.mark.parametrize(
    ("sandbox", "kills"), [("bubblewrap", 2), pytest.param("docker", 1, marks=pytest.mark.docker)]
)
def test_a_run_killed_at_random_moments_resumes_to_the_same_gains(
    tmp_path, server, request, monkeypatch, sandbox, kills
):
    if sandbox == "docker":
        monkeypatch.setenv("WEAVE_IMAGE", request.getfixturevalue("docker_image"))
    server.scripts["agent"] = suites.code_agent
    arguments = run_arguments(tmp_path, server, sandbox)
    whole = run_here(tmp_path, server, "whole").report()
    needed = len(server.requests)
    server.requests.clear()
    chance = random.Random(7)
    killed, descendants = [], []
    for _ in range(kills):
        process = started([*arguments, tmp_path / "killed"])
        enough = len(server.requests) + chance.randint(1, 9)
        wait_until(lambda enough=enough: len(server.requests) >= enough)
        if sandbox == "docker":
            wait_until(lambda pid=process.pid: containers_of([pid]))
        time.sleep(chance.uniform(0, 0.05))
        descendants += psutil.Process(process.pid).children(recursive=True)
        process.kill()
        process.communicate()
        assert process.returncode == -signal.SIGKILL
        killed.append(process.pid)
    assert "was killed" in weave.open_run(tmp_path / "killed").warnings()[0]
    resumed = json.loads(weave_cli(*arguments, tmp_path / "killed").stdout)
    assert resumed["gains"] == whole["gains"]
    assert resumed["gains"][0]["delta"] == CODE_GAIN
    # Each kill loses at most two workers' episodes, of two calls each.
    assert needed <= len(server.requests) <= needed + kills * 2 * 2
    wait_until(lambda: all(map(has_ended, descendants)), 30)
    if sandbox == "docker":
        wait_until(lambda: not containers_of(killed), 30)


def test_a_second_process_is_refused_and_ctrl_c_says_how_to_resume(tmp_path, server):
    release = threading.Event()

    def stalling(request):
        if len(server.requests) > 6:
            release.wait(120)
        return suites.code_agent(request)

    server.scripts["agent"] = stalling
    arguments = [*run_arguments(tmp_path, server), tmp_path / "run"]
    process = started(arguments)
    wait_until(lambda: len(server.requests) >= 8)
    second = weave_cli(*arguments)
    assert (second.returncode, second.stdout) == (2, "")
    assert "Another process" in second.stderr

    descendants = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(signal.SIGINT)
    _, said = process.communicate(timeout=60)
    release.set()
    assert process.returncode == 130
    assert f"To resume:\n  weave run {tmp_path / 'suite'} --model" in said
    assert "Traceback" not in said
    assert descendants
    wait_until(lambda: all(map(has_ended, descendants)), 30)
    stopped = weave.open_run(tmp_path / "run")
    finished = len(list((tmp_path / "run" / "episodes").glob("*/*.json")))
    assert finished >= 2
    assert stopped.counts()["errored"] == 0
    assert "was stopped" in stopped.warnings()[0]
    server.requests.clear()
    resumed = run_here(tmp_path, server, "run")
    assert gain(resumed, "bm25")["delta"] == CODE_GAIN
    assert len(server.requests) <= 2 * (stopped.counts()["planned"] - finished)
