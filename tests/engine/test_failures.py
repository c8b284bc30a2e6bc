"""Each kind of failure is a result, a counted error or a stop, and never a quiet score."""

import threading
from contextlib import suppress

import psutil
import pytest

import weave
from tests.support import suites
from tests.support.memory_clock import time_memories_only_while
from tests.support.scripted_server import Fail, Reply, bash, verdict
from tests.support.suites import CODE_GAIN, gain, task
from weave.errors import SetupError
from weave.scoring import Rubric

WRITE = "echo x > out.txt"


def only_episode(run):
    (row,) = run.episodes().to_dicts()
    return row


def after_writing(then):
    return lambda request: then if request.step else bash(WRITE)


@pytest.mark.parametrize(
    ("then", "limits", "ending"),
    [
        (bash("true"), {"max_steps": 3}, "step_limit"),
        (bash("sleep 600"), {"max_seconds": 5}, "time_limit"),
        (bash("true"), {"max_tokens": 200}, "token_limit"),
        (Fail(400, "This model's maximum context length is 8192 tokens"), {}, "context_overflow"),
        (Reply("", finish="content_filter"), {}, "refused"),
        ("I give up.", {}, "finished"),
    ],
)
def test_running_out_is_a_result_graded_as_it_stands(run_task, then, limits, ending):
    row = only_episode(run_task(after_writing(then), **limits))
    assert (row["status"], row["ending"], row["workspace"]) == ("completed", ending, 100)


def test_an_oversized_workspace_is_a_result_of_zero(run_task):
    oversize = f"{WRITE}; truncate -s 100M big"
    run = run_task(lambda request: "Done." if request.step else bash(oversize))
    row = only_episode(run)
    assert (row["status"], row["ending"], row["workspace"]) == (
        "completed",
        "workspace_oversized",
        0,
    )
    assert any("workspace_oversized" in warning for warning in run.warnings())


@pytest.mark.parametrize(
    "wreck", ["rm -rf /workspace/* /tmp/*; kill -9 -1", "chmod 000 /workspace"]
)
def test_an_agent_cannot_get_its_episode_dropped_by_wrecking_the_sandbox(run_task, wreck):
    row = only_episode(run_task(lambda request: "Done." if request.step else bash(wreck)))
    assert (row["status"], row["workspace"]) == ("completed", 0)


@pytest.mark.parametrize(
    "failure",
    [
        Fail(429),
        Fail(500),
        Fail(503),
        Fail(0),
        Reply("", finish="error"),
        Fail(429, "Check your plan and billing. Retry in 5s"),
    ],
)
def test_a_passing_failure_is_retried_and_leaves_no_trace(run_task, server, failure):
    failures = [failure] * 2
    script = after_writing("Done.")
    row = only_episode(run_task(lambda request: failures.pop() if failures else script(request)))
    assert (row["status"], row["workspace"], row["steps"]) == ("completed", 100, 2)
    assert len(server.requests) == 4


def test_a_lasting_failure_leaves_the_pair_out_and_is_retried_on_resume(run_codes, server):
    def failing(request):
        down = (
            "<history>" in request.text and "in ann0.txt." in request.messages[1]["content"][-20:]
        )
        return Fail(503) if down else suites.code_agent(request)

    server.scripts["agent"] = failing
    run = run_codes(memories=["bm25"])
    row = gain(run, "bm25")
    assert (row["pairs"], row["planned_pairs"], row["complete"]) == (7, 8, False)
    assert row["delta"] == pytest.approx(150 / 7)
    assert (row["bound_low"], row["bound_high"]) == ((150 - 50) / 8, (150 + 50) / 8)
    assert (run.counts()["completed"], run.counts()["errored"]) == (15, 1)
    assert "infrastructure" in run.warnings()[0]

    server.scripts["agent"] = suites.code_agent
    server.requests.clear()
    assert gain(run_codes(memories=["bm25"]), "bm25")["delta"] == CODE_GAIN
    assert len(server.requests) == 2


def test_a_sandbox_killed_from_outside_is_retried_and_not_graded(run_task, server):
    def agent(request):
        if len(server.requests) == 1:
            for child in psutil.Process().children():
                with suppress(psutil.NoSuchProcess):
                    if child.name() == "bwrap":
                        child.kill()
        return after_writing("Done.")(request)

    row = only_episode(run_task(agent))
    assert (row["ending"], row["workspace"]) == ("finished", 100)
    assert [request.step for request in server.requests] == [0, 0, 1]


@pytest.mark.parametrize(
    ("failure", "fix"),
    [
        (Fail(401, "Incorrect key"), "Set OPENAI_API_KEY"),
        (Fail(404, "The model does not exist"), "provider/model"),
        (Fail(429, "insufficient_quota"), "out of credit"),
        (Fail(400, "too large: 8192. Its maximum context length is 4096"), "Lower max_tokens"),
    ],
)
def test_a_bad_key_or_model_stops_at_once_and_names_the_fix(run_codes, server, failure, fix):
    server.scripts["agent"] = lambda _: failure
    with pytest.raises(SetupError, match=fix):
        run_codes(memories=["bm25"], workers=1)
    assert len(server.requests) == 1


def test_a_missing_tool_stops_the_run_before_any_call(run_task, server):
    with pytest.raises(SetupError, match="no-such-program"):
        run_task("Done.", header={"tools": ["grep", "no-such-program"]})
    assert server.requests == []


def test_an_image_on_bubblewrap_stops_the_run_before_any_call(run_task, server):
    with pytest.raises(SetupError, match=r"(?i)docker"):
        run_task("Done.", image="some:image")
    assert server.requests == []


class Simple(weave.Memory):
    def __init__(self, context):
        super().__init__(context)
        self.items = []

    def ingest(self, experience):
        self.items.append(weave.Recalled(experience.text, [experience.id]))

    def recall(self, query):
        return self.items


class Raises(Simple):
    def ingest(self, experience):
        if "The code of ann1" in experience.text:
            raise KeyError("broken index")
        super().ingest(experience)


HANGING = threading.Event()


class Hangs(Simple):
    def __init__(self, context):
        super().__init__(context)
        self.closed = threading.Event()

    def recall(self, query):
        if "ann1" in query.instruction:
            HANGING.set()
            self.closed.wait(600)
        return self.items

    def close(self):
        HANGING.clear()
        self.closed.set()


class ReturnsNone(Simple):
    def recall(self, query):
        return None if "ann1" in query.instruction else self.items


class Exits(Simple):
    def recall(self, query):
        if "ann1" in query.instruction:
            raise SystemExit(0)
        return self.items


@pytest.mark.parametrize(
    ("memory", "cause"),
    [(Raises, "broken index"), (Hangs, "no answer"), (ReturnsNone, "list"), (Exits, "SystemExit")],
)
def test_a_memory_error_ends_that_stream_and_other_arms_go_on(
    run_codes, monkeypatch, memory, cause
):
    time_memories_only_while(HANGING.is_set, monkeypatch)
    # With one worker, no other call is timed while this one hangs.
    workers = 1 if memory is Hangs else None
    run = run_codes(memories=[memory, "bm25"], memory_timeout=0.1, workers=workers)
    errored = run.episodes().filter(status="errored")
    name = memory.__name__
    assert sorted(errored.select("arm", "participant", "task", "error_kind").rows()) == [
        (name, "ann", "t1", "memory"),
        (name, "ann", "t2", "memory"),
    ]
    assert any(name in warning and cause in warning for warning in run.warnings())
    assert (gain(run, name)["pairs"], gain(run, name)["rank"]) == (6, None)
    assert run.memories()["cost"].to_list() == [None, 0]
    assert (gain(run, "bm25")["delta"], gain(run, "bm25")["shared_pairs"]) == (CODE_GAIN, 8)


def test_a_model_failure_that_a_memory_swallows_is_still_an_error(run_task, server):
    class Swallows(Simple):
        def ingest(self, experience):
            with suppress(Exception):
                self.context.chat(experience.text)

    run = run_task("Done.", memories=[Swallows], memory_model=server.model("down", Fail(500)))
    assert gain(run, "Swallows")["delta"] is None
    assert run.episodes().filter(arm="Swallows")["error_kind"].to_list() == ["infrastructure"]
    with pytest.raises(SetupError, match="--memory-model"):
        run_task("Done.", memories=[Swallows])


def test_an_empty_memory_is_a_result_with_a_warning(run_codes):
    class Empty(Simple):
        def recall(self, query):
            return []

    run = run_codes(memories=[Empty])
    row = gain(run, "Empty")
    assert (row["delta"], row["ties"], row["ci_low"]) == (0, 8, None)
    assert any("Empty recalled nothing for any target" in warning for warning in run.warnings())


JUDGED = task("t", criteria=[{"text": "Exists.", "check": "test -s out.txt"}, {"text": "Tidy."}])


@pytest.mark.parametrize(
    "reply",
    [
        Reply("Looks fine to me."),
        Reply(verdict(True), finish="length"),
        Reply(verdict(7)),
        Reply(verdict("yes")),
        Reply(f"The file says {verdict(True)} but {verdict(False)}"),
    ],
)
def test_a_bad_verdict_is_asked_again_and_then_null(run_task, server, reply):
    run = run_task(after_writing("Done."), task=JUDGED, judge=server.model("judge", reply))
    row = only_episode(run)
    assert (row["workspace"], row["status"], row["error_kind"]) == (None, "errored", "verdict")
    assert run.verdicts().filter(decided_by="judge")["replies"].to_list() == [[reply.content] * 3]
    assert len(server.calls("judge")) == 3


def test_a_verdict_at_the_second_asking_counts_and_its_reason_is_kept(run_task, server):
    replies = iter(["Hmm.", f"```json\n{verdict(False, 'It is {messy}.')}\n```"])
    judge = server.model("judge", lambda _: next(replies))
    run = run_task(after_writing("Done."), task=JUDGED, judge=judge)
    assert only_episode(run)["workspace"] == 50
    assert run.verdicts()["reason"][1] == "It is {messy}."


def test_a_judge_that_is_down_costs_no_episode(run_task, server):
    script = after_writing("Done.")
    run = run_task(script, task=JUDGED, judge=server.model("judge", Fail(502)))
    assert (only_episode(run)["workspace"], run.counts()["errored"]) == (None, 1)
    run = run_task(script, task=JUDGED, judge=server.model("judge", verdict(True)))
    assert only_episode(run)["workspace"] == 100
    assert len(server.calls("agent")) == 2


def test_one_failing_judge_among_several_is_counted(run_task, server):
    good = server.model("good", verdict(True))
    first = run_task(after_writing("Done."), task=JUDGED, judge=good)
    both = weave.rescore(first, judge=[server.model("bad", "Eh."), good], progress=False)
    assert both.counts()["errored"] == 1
    assert weave.rescore(first, judge=good, progress=False).counts()["errored"] == 0


def test_prices_given_later_apply_to_stored_calls(run_task, server):
    def run(**prices):
        judge = server.model("judge", verdict(True), **prices)
        return run_task(after_writing("Done."), task=JUDGED, judge=judge, model_options=prices)

    assert run().costs()["cost"].to_list() == [None, None]
    priced = run(input_price=1, output_price=10)
    assert priced.costs()["cost"].to_list() == pytest.approx([400 / 1e6, 200 / 1e6])
    assert len(server.requests) == 3


@pytest.mark.parametrize("score", [250, -1, float("nan"), "80"])
def test_a_score_off_the_scale_is_refused(run_task, score):
    class Wrong(Rubric):
        def score(self, submission):
            return {"workspace": score}

    with pytest.raises(weave.WeaveError, match="from 0 to 100"):
        run_task("Done.", rubric=Wrong)
