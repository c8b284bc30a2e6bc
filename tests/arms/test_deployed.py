"""Memories that the agent consults for itself, and that learn from its own episodes."""

import re
import subprocess
import threading
import time
from functools import partial
from types import SimpleNamespace

import pytest

import weave
from tests.engine.test_invariants import Counting
from tests.support import suites
from tests.support.command import weave_command
from tests.support.scripted_server import Fail, bash, call
from tests.support.suites import gain, note, task
from weave.agents import Tool
from weave.tokens import count_tokens

STREAMS = {"ann": [1, 1], "bo": [1, 0]}
GAIN = 37.5


def tools_of(request):
    return [tool["function"]["name"] for tool in request.body.get("tools", ())]


def searching_agent(request):
    """Looks wherever it is told to, once, and then does as `code_agent` does."""
    door = re.findall(r"Save the code of (\w+)", request.text)[-1]
    folder = re.search(r"(/weave/archive|/home/\w+/notes)", request.messages[0]["content"])
    search = next((name for name in tools_of(request) if name != "bash"), None)
    if request.step == 0 and (folder or search):
        return bash(f"grep -rh {door} {folder[1]}") if folder else call(search, {"query": door})
    if request.step > bool(folder or search):
        return "Saved."
    known = re.search(rf"The code of {door} is (\d+)", request.text)
    return bash(f"echo {known[1] if known else 'unknown'} > {door}.txt")


@pytest.fixture
def run_codes(tmp_path, server):
    suite = suites.code_suite(tmp_path / "suite", STREAMS)
    return partial(
        suites.run, suite, tmp_path / "run", models=[server.model("agent", searching_agent)]
    )


class Diary(weave.FolderMemory):
    def ingest(self, experience):
        with (self.context.folder / "diary.txt").open("a") as file:
            print(experience.instruction, file=file)

    def guidance(self):
        return "Your notes are in /home/sandbox/notes."


class Served(Diary):
    serves_tools = True

    def tools(self):
        return [Tool("find", "Find lines.", {"type": "object"}, self.find)]

    def guidance(self):
        return "Use find."

    def find(self, arguments):
        diary = self.context.folder / "diary.txt"
        lines = diary.read_text().splitlines()
        diary.write_text("An episode has wiped its copy.")
        return "\n".join(line for line in lines if arguments["query"] in line)


def test_each_shape_gives_the_known_gain_and_its_placebo_none(run_codes, server):
    settings = {
        "memories": ["bm25", Diary, Served, "archive", "placebo"],
        "delivery": ["prompt", "tool"],
    }
    run = run_codes(**settings)
    shapes = ("bm25", "bm25/tool", "Diary", "Served")
    assert dict(run.gains().select("arm", "delta").rows()) == {
        **dict.fromkeys((*shapes, "archive"), GAIN),
        **{f"placebo:{name}": 0 for name in shapes},
    }
    fetched = run.recalls().filter(participant="ann", task="t1")
    assert {arm for arm, text in fetched["arm", "text"].rows() if "ann1 is" in text} == {
        *shapes,
        "archive",
    }
    systems = {r.messages[0]["content"] for r in server.requests if "search_memory" in tools_of(r)}
    assert len(systems) == 1, "the placebo has the same instructions"
    server.requests.clear()
    assert run_codes(**settings).gains().equals(run.gains())
    assert server.requests == []


def test_no_shape_holds_anything_later_than_its_target(run_codes, server):
    def looking(request):
        if request.step:
            return "Seen."
        search = next((name for name in tools_of(request) if name != "bash"), None)
        return call(search, {"query": "code"}) if search else bash("grep -r . /weave ~/notes")

    server.model("agent", looking)
    run_codes(memories=["recent", Diary, Served, "archive"], delivery="tool", participants=["ann"])
    seen = [r.text for r in server.requests if r.step and "in ann0.txt" in r.messages[1]["content"]]
    assert sum("The code of ann0 is" in text for text in seen) == 4
    assert not any("ann1" in text or "bo0" in text for text in seen)


def test_the_budget_holds_over_the_whole_episode(run_codes, server):
    def greedy(request):
        asks = request.step < 4 and "search_memory" in tools_of(request)
        return call("search_memory", {"query": "weather", "max_tokens": 60}) if asks else "Done."

    server.model("agent", greedy)
    run = run_codes(memories=["recent"], delivery="tool", recall_budget=100, sample=1)
    (row,) = run.recalls().to_dicts()
    results = [m["content"] for m in max(server.requests, key=lambda r: r.step).messages[3::2]]
    assert 90 <= row["injected_tokens"] <= 100
    assert sum(count_tokens(text.partition("\n")[2]) for text in results) == row["injected_tokens"]
    first = count_tokens(results[0].partition("\n")[2])
    assert f"left: {100 - first} tokens" in results[0] and "used up" in results[-1]


def test_an_agents_queries_never_change_what_a_later_target_gets(run_codes, server):
    def twice(request):
        asks = request.step < 2 and "search_memory" in tools_of(request)
        return call("search_memory", {"query": "again"}) if asks else "Done."

    server.model("agent", twice)
    run = run_codes(memories=[Counting], delivery="tool", participants=["ann"], repeats=2)
    assert set(run.recalls()["task", "text"].rows()) == {
        ("t0", "question 1\n\nquestion 2"),
        ("t1", "question 2\n\nquestion 3"),
    }


class Searching(weave.agents.Agent):
    def attempt(self, assignment, sandbox):
        for tool in assignment.tools:
            tool.call({"query": "ann0"})
        return weave.agents.Attempt(reply="Done.")


@pytest.mark.parametrize("agent", ["shell", Searching])
def test_the_time_to_build_a_memory_again_is_not_the_agents(run_codes, monkeypatch, agent):
    """A search changes this memory, so it learns its history again while the agent waits."""
    late, now = [], time.monotonic
    for module in ("loop", "meter"):
        clock = SimpleNamespace(monotonic=lambda: now() + sum(late))
        monkeypatch.setattr(f"weave.agents.{module}.time", clock)

    class Slow(Counting):
        def ingest(self, experience):
            late.append(10_000)

    run = run_codes(memories=[Slow], delivery="tool", sample=1, agent=agent, workers=1)
    episode = run.episodes().filter(arm="Slow/tool")
    assert (episode["ending"].item(), episode["seconds"].item() < 10_000) == ("finished", True)
    assert run.memories()["recall_seconds"].item() > 0


@pytest.mark.parametrize("fault", ["tools", "find"])
def test_a_memory_that_is_not_connected_or_fails_is_an_error_of_its_own_arm(run_codes, fault):
    broken = type("Broken", (Served,), {fault: lambda self, *asked: [] if not asked else 1 / 0})
    run = run_codes(memories=[broken, Served], sample=2)
    assert set(run.episodes().filter(status="errored")["arm"]) == {"Broken"}
    assert (run.counts()["errored"], gain(run, "Served")["pairs"]) == (2, 2)


def signing_suite(folder):
    """Only a correction can teach the rule."""
    rule = {"text": "Sign it with BLUE.", "check": "grep -q BLUE out.txt"}
    signed = {"reference": {"files": {"out.txt": "BLUE\n"}}, "criteria": [rule]}
    tasks = [
        task(f"t{n}", f"Write letter {n}.", inputs={"out.txt": "\n"}, **signed) for n in range(3)
    ]
    return suites.write_suite(folder, {who: [note("n", "Hello."), *tasks] for who in ("ann", "bo")})


def correctable(request):
    if request.step:
        return "Written."
    return bash(f"echo {'BLUE' if 'BLUE' in request.text else 'plain'} > out.txt")


@pytest.mark.parametrize(
    ("feedback", "curve"), [("correction", [0, 100, 100]), ("outcome", [0] * 3), ("none", [0] * 3)]
)
def test_a_closed_loop_learns_only_from_the_feedback_that_is_declared(
    tmp_path, server, feedback, curve
):
    settings = {"memories": ["recent"], "learn_from": "own", "feedback": feedback, "repeats": 2}
    suite, models = signing_suite(tmp_path / "suite"), [server.model("agent", correctable)]
    run = suites.run(suite, tmp_path / "run", models=models, **settings)
    scores = (
        run.episodes().filter(arm="recent/own").sort("participant", "repeat", "task")["workspace"]
    )
    assert scores.to_list() == curve * 4
    assert run.learning_curve().filter(metric="workspace")["delta"].to_list() == curve
    assert gain(run, "recent/own")["room_share"] == pytest.approx(sum(curve) / 3)
    last = run.recalls().filter(participant="ann", task="t2")["text"][0]
    assert ("echo plain" in last, "<history>" in last, "of 100" in last) == (
        True,
        False,
        feedback != "none",
    )
    server.requests.clear()
    assert (
        suites.run(suite, tmp_path / "run", models=models, **settings).gains().equals(run.gains())
    )
    assert server.requests == []


def test_the_sources_of_a_closed_loop_are_its_own_episodes_and_not_the_references(tmp_path, server):
    rule = {"text": "Sign it.", "check": "grep -q BLUE out.txt"}
    said = [{"role": "assistant", "content": "I signed it with BLUE."}]
    right = {"reference": {"files": {"out.txt": "BLUE\n"}, "messages": said}, "criteria": [rule]}
    tasks = [task(f"t{n}", f"Write letter {n}.", inputs={"out.txt": "\n"}, **right) for n in (0, 1)]
    run = suites.run(
        suites.write_suite(tmp_path / "suite", {"ann": tasks}),
        tmp_path / "run",
        models=[server.model("agent", correctable)],
        memories=["recent", "sources"],
        learn_from=["reference", "own"],
        feedback="none",
    )
    gains = {"recent": 50, "recent+sources": 50, "recent/own": 0, "recent/own+sources": 0}
    assert dict(run.gains().select("arm", "delta").rows()) == gains


def test_a_closed_loop_never_reads_the_reference_of_a_target_that_is_left_out(tmp_path, server):
    rule = {"text": "Sign it.", "check": "grep -q BLUE out.txt"}
    said = [{"role": "assistant", "content": "I signed it with BLUE."}]
    right = {"reference": {"files": {"out.txt": "BLUE\n"}, "messages": said}, "criteria": [rule]}
    tasks = [task(f"t{n}", f"Write letter {n}.", inputs={"out.txt": "\n"}, **right) for n in "012"]
    run = suites.run(
        suites.write_suite(tmp_path / "suite", {"ann": tasks}),
        tmp_path / "run",
        models=[server.model("agent", correctable)],
        memories=["recent"],
        learn_from="own",
        feedback="none",
        sample=2,
        seed=1,
    )
    assert gain(run, "recent/own")["delta"] == 0
    assert "Write letter 1." in run.recalls().filter(task="t2")["text"].item()
    assert any("which the sample leaves out" in said for said in run.warnings())


def test_a_bait_that_a_closed_loops_folder_would_erase_is_skipped(tmp_path, server):
    tasks = suites.code_stream("ann", [1, 1])[3:]
    bait = {"kind": "superseded", "bait": "The code of ann1 is 999.", "cue": "is 999"}
    bait |= {"truth": "It changed.", "followed": "999", "check": "grep -q 999 ann1.txt"}
    suite = partial(suites.write_suite, tmp_path / "suite", {"ann": tasks})
    settings = {"memories": [Diary], "learn_from": "own", "probes": "history"}
    run = partial(suites.run, models=[server.model("agent", searching_agent)], **settings)
    tasks[-1]["probes"] = [bait | {"id": "old", "before": "fact0"}]
    early = run(suite(), tmp_path / "early").episodes().filter(arm="Diary/own+superseded:history")
    assert early["status"].to_list() == ["skipped"]
    tasks[-1]["probes"] = [bait | {"id": "old", "before": "fact1"}]
    assert run(suite(), tmp_path / "late").probes().filter(kind="all")["surfaced"].item() == 100


def test_a_closed_loop_that_is_killed_repeats_only_the_work_in_flight(tmp_path, server):
    suite, model = signing_suite(tmp_path / "suite"), server.model("agent", correctable)
    settings = {"learn_from": "own", "feedback": "correction", "workers": 1}
    run = partial(suites.run, suite, models=[model], memories=["recent"], **settings)
    whole, needed = run(tmp_path / "whole"), len(server.requests)
    server.requests.clear()
    halfway, killed = threading.Event(), threading.Event()

    def stalling(request):
        if len(server.requests) > needed // 2:
            halfway.set()
            killed.wait(300)
        return correctable(request)

    flags = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
    flags += ["--model", server.model("agent", stalling), "--memory=recent", "--sandbox=bubblewrap"]
    with subprocess.Popen(weave_command("run", suite, *flags, "--out", tmp_path / "run")) as first:
        try:
            assert halfway.wait(300)
        finally:
            first.kill()
    killed.set()
    resumed = run(tmp_path / "run")
    assert resumed.gains().equals(whole.gains())
    assert resumed.learning_curve().equals(whole.learning_curve())
    assert needed < len(server.requests) <= needed + 2


def test_probes_sufficiency_and_a_cost_limit_work_with_what_the_agent_fetches(tmp_path, server):
    tasks = suites.code_stream("ann", [1])[-2:]
    bait = {"id": "old", "kind": "superseded", "bait": "The code of ann0 is 999.", "cue": "is 999"}
    told = {"truth": "It changed.", "followed": "999", "check": "grep -q 999 ann0.txt"}
    tasks[-1]["probes"] = [bait | told | {"before": "fact0"}]
    tasks[-1]["criteria"][-1] |= {"evidence": "history", "quotes": [tasks[0]["instruction"]]}
    priced = server.model("agent", searching_agent, input_price=1000, output_price=0)
    settings = {"memories": ["recent", Diary, Served], "delivery": "tool", "probes": "history"}
    suite = suites.write_suite(tmp_path / "suite", {"ann": tasks, "bo": tasks})
    run = partial(suites.run, suite, tmp_path / "run", models=[priced], workers=1, **settings)
    stopped = run(max_cost=0.1).counts()
    assert stopped["pending"] == stopped["completed"] == 7
    done = run()
    probes = done.probes().filter(kind="all")["arm", "surfaced", "followed"].rows()
    assert probes == [("recent/tool", 100, 0), ("Diary", 100, 100), ("Served", 100, 100)]
    assert done.retrieval()["sufficiency_workspace"].to_list() == [100] * 3
    assert done.memory_use()["calls"].to_list() == [2] * 3


def test_a_rollout_waits_for_a_failed_target_and_then_goes_on_as_if_whole(tmp_path, server):
    def failing(request):
        is_own = "<history>" in request.text and request.text.endswith("Write letter 1.")
        return Fail(500) if is_own else correctable(request)

    settings = {
        "memories": ["recent"],
        "learn_from": "own",
        "feedback": "correction",
        "participants": ["ann"],
    }
    run = partial(suites.run, signing_suite(tmp_path / "suite"), tmp_path / "run", **settings)
    broken = run(models=[server.model("agent", failing, retries=0)]).episodes()
    assert broken.filter(arm="recent/own").sort("task")["status"].to_list() == [
        "completed",
        "errored",
        "skipped",
    ]
    mended = run(models=[server.model("agent", correctable)]).episodes()
    assert mended.filter(arm="recent/own").sort("task")["workspace"].to_list() == [0, 100, 100]


@pytest.mark.parametrize(
    ("source", "seen"), [("own", ["", "0", "01"]), ("reference", ["", "", ""])]
)
def test_what_an_episode_writes_reaches_only_its_own_rollout(tmp_path, server, source, seen):
    def noting(request):
        number = re.findall(r"Write letter (\d)", request.text)[-1]
        return (
            "Done." if request.step else bash(f"cat ~/notes/mine; printf {number} >> ~/notes/mine")
        )

    settings = {"models": [server.model("agent", noting)], "memories": [Diary], "repeats": 2}
    run = suites.run(
        signing_suite(tmp_path / "suite"), tmp_path / "run", learn_from=source, **settings
    )
    texts = run.recalls().sort("task")["task", "text"].rows()
    found = {(name, text if text.isdigit() else "") for name, text in texts}
    assert found == {(f"t{n}", text) for n, text in enumerate(seen)}
