"""The dry run and the cost limit."""

from collections import Counter

import hypothesis
import pytest
from hypothesis import given
from hypothesis import strategies as st

import weave
from tests.support import suites
from tests.support.scripted_server import Reply, verdict
from weave.api import dry_run

# At these prices a scripted call costs one dollar.
DOLLAR = {"input_price": 5000, "output_price": 50_000}


class Asking(weave.Memory):
    def __init__(self, context):
        self.context, self.notes = context, []

    def ingest(self, experience):
        self.context.chat(f"Note this: {experience.id} {experience.text}")
        self.notes.insert(0, weave.Recalled(experience.text, [experience.id]))

    def recall(self, query):
        return self.notes


class Unmetered(Asking):
    unmetered = True


def talk_suite(folder):
    """Four judged questions that need no sandbox, each after one note."""
    question = {"reference": {}, "criteria": [{"text": "It answers."}], "environment": "none"}
    streams = {
        who: [suites.note("n", f"{who} likes tea."), suites.task("q", f"{who}?", **question)]
        for who in ("ann", "bo", "cy", "di")
    }
    return suites.write_suite(folder, streams)


@pytest.fixture
def settings(tmp_path, server):
    """Each episode costs $1, and its verdict $1."""
    return {
        "suite": talk_suite(tmp_path / "suite"),
        "out": tmp_path / "run",
        "models": [server.model("agent", lambda r: f"I read {r.text}", **DOLLAR)],
        "judge": server.model("judge", lambda r: verdict("tea" in r.text), **DOLLAR),
        "memory_model": server.model("clerk", "Noted.", **DOLLAR),
        "memories": ["recent"],
    }


def spent(run):
    return pytest.approx(run.spend()["cost"].sum())


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def test_a_first_dry_run_states_its_guesses_and_calls_and_writes_nothing(settings, server):
    plan = dry_run(**settings)
    assert (plan["episodes"], plan["episodes_reused"], plan["episodes_to_run"]) == (8, 0, 8)
    assert 0 < plan["cost_low"] < plan["cost_high"]
    assert [line["stage"] for line in plan["costs"]] == ["memory", "agent", "judge"]
    assert not any(line["basis"].startswith("measured") for line in plan["costs"])
    assert server.requests == []
    assert not settings["out"].exists()
    assert dry_run(**settings | {"out": None}) == plan


def test_after_a_pilot_the_dry_run_foretells_the_rest(settings, server):
    settings["memories"] = [Asking]
    pilot = suites.run(**settings, sample=3)
    before, calls = files_in(pilot.folder), len(server.requests)
    plan = dry_run(**settings)
    assert (files_in(pilot.folder), len(server.requests)) == (before, calls)
    assert (plan["episodes_reused"], plan["episodes_to_run"], plan["spent"]) == (6, 2, spent(pilot))
    assert all(line["basis"].startswith("measured") for line in plan["costs"])
    run = suites.run(**settings)
    rest = run.spend().filter(manifest=2)["cost"].sum()
    assert rest == pytest.approx(5)
    assert [plan["cost_low"], plan["cost_high"]] == pytest.approx([rest, rest], rel=0.05)
    done = dry_run(**settings)
    assert (done["episodes_reused"], done["episodes_to_run"], done["cost_high"]) == (8, 0, 0)


def test_a_dry_run_finds_sandboxed_episodes_without_a_sandbox(tmp_path, server, monkeypatch):
    settings = {
        "suite": suites.code_suite(tmp_path / "suite", {"ann": [1]}),
        "out": tmp_path / "run",
        "models": [server.model("agent", suites.code_agent)],
    }
    suites.run(**settings)
    monkeypatch.setenv("PATH", "")
    plan = dry_run(**settings, memories=["oracle"])
    assert (plan["episodes_reused"], plan["episodes_to_run"]) == (1, 1)
    assert dry_run(**settings, max_steps=3)["episodes_reused"] == 0
    assert dry_run(**settings, sandbox="docker")["episodes_reused"] == 0


def test_an_unknown_price_is_never_zero_and_refuses_a_limit(settings, server):
    settings["judge"] = server.model("judge", api_key_env="UNSET_LAB_KEY")
    plan = dry_run(**settings, max_cost=5)
    assert (plan["cost_low"], plan["cost_high"], plan["costs"][-1]["cost_high"]) == (None,) * 3
    about_key, about_limit = plan["warnings"]
    assert about_key.startswith("The variable UNSET_LAB_KEY is not set")
    assert "refused. --max-cost needs a price for openai/judge" in about_limit
    with pytest.raises(weave.WeaveError, match="needs a price for openai/judge"):
        suites.run(**settings | {"judge": server.model("judge")}, max_cost=5)
    with pytest.raises(weave.WeaveError, match="cannot see"):
        suites.run(
            **settings | {"judge": settings["models"][0], "memories": [Unmetered]}, max_cost=5
        )
    assert server.requests == []


def test_an_unmetered_memory_may_have_a_limit_once_its_recalls_are_stored(settings):
    settings["memories"] = [Unmetered]
    needed = {key: settings[key] for key in ("suite", "out", "memories", "memory_model")}
    assert dry_run(**settings)["cost_high"] is None
    weave.recall(**needed, progress=False)
    assert dry_run(**settings)["cost_high"] > 0
    assert suites.run(**settings, max_cost=9).counts()["completed"] == 2


def test_the_limit_stops_on_whole_pairs_and_is_raised_to_resume(settings, server, tmp_path):
    run = suites.run(**settings, max_cost=11)
    assert (spent(run), run.counts()["pending"], run.counts()["errored"]) == (8, 4, 0)
    done = run.episodes().filter(status="completed")
    assert list(Counter(done["participant"]).values()) == [2, 2]
    assert any(said.startswith("--max-cost 11 stopped") for said in run.warnings())

    again = suites.run(**settings, max_cost=11)
    assert (spent(again), again.counts()) == (8, run.counts())
    lowered = suites.run(**settings, max_cost=0)
    assert (spent(lowered), lowered.counts()) == (8, run.counts())

    resumed = suites.run(**settings, max_cost=16)
    assert (spent(resumed), len(server.requests), resumed.counts()["pending"]) == (16, 16, 0)
    assert not any("--max-cost" in said for said in resumed.warnings())
    whole = suites.run(**settings | {"out": tmp_path / "whole"})
    assert resumed.gains().equals(whole.gains())


def test_the_limit_holds_for_memories_and_loses_none_of_their_calls(settings, server):
    settings |= {"memories": [Asking, "placebo"], "workers": 1}
    run = suites.run(**settings, max_cost=2)
    assert (spent(run), run.counts()["errored"], run.counts()["completed"]) == (2, 0, 0)
    assert server.calls("agent") == []
    assert suites.run(**settings, max_cost=100).counts()["pending"] == 0
    assert len(server.calls("clerk")) == 4


def test_the_limit_holds_for_rescoring_and_diagnosing(settings, server):
    run = suites.run(**settings)
    other = server.model("other", verdict(True), **DOLLAR)
    rescored = weave.rescore(run, judge=other, max_cost=16 + 5, progress=False)
    assert (len(server.calls("other")), rescored.counts()["pending"]) == (4, 4)
    weave.diagnose(run, diagnostics=["use"], judge=other, max_cost=20, progress=False)
    assert len(server.calls("other")) == 4


def test_calls_made_before_a_price_was_given_count_at_that_price(settings, server):
    suites.run(**settings | {"models": [server.model("agent")]}, sample=2)
    warned = dry_run(**settings, max_cost=11)["warnings"]
    assert [said[:32] for said in warned] == ["--max-cost 11 will probably stop"]
    assert suites.run(**settings, max_cost=11).counts()["completed"] == 4


def test_calls_without_usage_count_by_estimate(settings, server):
    server.model("agent", Reply("Hello. " * 50, usage=False))
    run = suites.run(**settings, max_cost=20)
    assert run.counts()["completed"] == 2
    assert any("by estimate" in said for said in run.warnings())
    assert run.episodes()["cost"].null_count() == 8, "an estimate is never shown as a cost"


@given(limit=st.integers(4, 30), workers=st.integers(1, 6))
@hypothesis.settings(max_examples=6, suppress_health_check=list(hypothesis.HealthCheck))
def test_a_limit_gives_whole_trials_within_it(settings, tmp_path_factory, limit, workers):
    own = {"out": tmp_path_factory.mktemp("run"), "max_cost": limit, "workers": workers}
    run = suites.run(**settings | own)
    trials = min(limit // 4, 4)
    assert (spent(run), run.counts()["completed"]) == (4 * trials, 2 * trials)
