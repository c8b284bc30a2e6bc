"""With a scripted model, the true gain is known."""

import shutil

import pytest

import weave
from tests.support import suites
from tests.support.scripted_server import bash, verdict
from tests.support.suites import CODE_GAIN, gain


def test_the_reported_gain_is_the_true_gain(run_codes):
    run = run_codes(memories=["bm25", "recent", "full", "oracle", "placebo"])
    for arm in ("bm25", "recent", "full", "oracle"):
        row = gain(run, arm)
        assert (row["pairs"], row["without"], row["with"], row["delta"]) == (8, 75, 100, CODE_GAIN)
        assert (row["wins"], row["ties"], row["losses"]) == (4, 4, 0)
    assert [gain(run, f"placebo:{arm}")["delta"] for arm in ("bm25", "recent", "full")] == [0] * 3
    row = gain(run, "bm25")
    assert (row["ci_reason"], row["within_p_value"]) == (
        "it needs at least 6 participants",
        1 / 8,
    )
    assert run.counts() == {
        "planned": 64,
        "completed": 64,
        "errored": 0,
        "skipped": 0,
        "pending": 0,
        "not_needed": 0,
    }


@pytest.mark.docker
def test_docker_gives_the_same_gain_and_says_that_it_ran(run_codes, docker_image):
    run = run_codes(memories=["bm25"], sandbox="docker", image=docker_image)
    assert gain(run, "bm25")["delta"] == CODE_GAIN
    assert set(run.episodes()["sandbox"]) == {"docker"}
    assert run.report()["run"]["sandboxes"][0]["enforced"]["network"] == "yes"


def test_repeats_resample_the_agent_and_are_averaged_within_a_target(run_task, server):
    turns = iter([True, False, False, False])

    def agent(request):
        if request.step:
            return "Done."
        return bash("echo x > out.txt" if "<history>" in request.text and next(turns) else "true")

    row = gain(run_task(agent, memories=["recent"], repeats=4), "recent")
    assert (row["pairs"], row["delta"]) == (1, 25)
    assert len(server.calls("agent")) == 2 * 4 * 2


def test_the_reference_agent_earns_everything_and_the_noop_nothing(tmp_path):
    suite = suites.code_suite(tmp_path / "suite")
    for agent, score in (("reference", 100), ("noop", 0)):
        run = suites.run(suite, tmp_path / "run", agent=agent)
        assert run.episodes()["workspace"].to_list() == [score] * 8


def test_a_task_with_no_sandbox_is_answered_and_graded_by_its_reply(run_task, server):
    question = suites.task(
        "q",
        "What should be written?",
        environment="none",
        reference={"messages": [{"role": "assistant", "content": "out.txt"}]},
        criteria=[{"text": "It names out.txt."}],
    )
    judge = server.model("judge", lambda request: verdict("The file out.txt" in request.text))
    run = run_task(
        lambda request: "The file out.txt" if "<history>" in request.text else "No idea",
        task=question,
        memories=["recent"],
        judge=judge,
        sandbox="docker",
        image="never-looked-for",
    )
    assert gain(run, "recent")["delta"] == 100
    assert run.report()["run"]["sandboxes"] == []
    assert not any("tools" in request.body for request in server.requests)


def test_a_moved_run_folder_opens_and_rescores_without_its_suite(run_codes, tmp_path):
    before = run_codes(memories=["bm25"]).gains()
    shutil.rmtree(tmp_path / "suite")
    moved = (tmp_path / "run").rename(tmp_path / "elsewhere")
    assert weave.open_run(moved).gains().equals(before)
    rescored = weave.rescore(moved, rubric="checks", progress=False)
    assert rescored.gains().select("rubric", "delta").rows() == [("checklist", 25), ("checks", 25)]


def test_each_arm_is_charged_as_if_nothing_were_reused_and_spend_is_apart(run_codes, server):
    run_codes(memories=["bm25", "oracle"])
    run = run_codes(memories=["bm25", "oracle"])
    a_call = (100 * 1 + 10 * 10) / 1e6
    charged = run.costs().filter(stage="agent")
    assert charged["calls"].to_list() == [16, 16, 16]
    assert charged["cost"].to_list() == pytest.approx([16 * a_call] * 3)
    # The oracle's text is the baseline's on four targets and bm25's on three, so they are shared.
    assert len(server.requests) == 48 - 2 * 7
    assert run.spend().select("manifest", "calls").rows() == [(1, 34)]
    assert run.spend()["cost"][0] == pytest.approx(34 * a_call)


def test_an_unknown_cost_is_null(run_task):
    run = run_task("Nothing to do.")
    assert run.costs()["cost"].to_list() == [None]
    assert run.spend()["cost"].to_list() == [None]
    assert run.episodes()["cost"].to_list() == [None]
