"""Whole runs that stop early, with an agent whose score is the sum of the points in its recall."""

import re
from collections import Counter
from functools import partial

import pytest

import weave
from tests.support import suites
from weave.agents import Agent, Attempt
from weave.report.summary import print_summary
from weave.scoring import Rubric

PEOPLE, TARGETS = 10, 10
# The looks come after 10, 20, 39 and 100 targets.


class Adds(Agent):
    def attempt(self, assignment, sandbox):
        points = re.findall(r"points (-?\d+)", assignment.recall)
        return Attempt(reply=str(50 + sum(map(int, points))))


class AsReplied(Rubric):
    def score(self, submission):
        return {"workspace": float(submission.work.reply)}


class Gives(weave.Memory):
    """Its points, with more or fewer for some people, at every nth target."""

    uses_models = False

    def __init__(self, context, points=0, spread=0, every=1):
        self.points, self.spread, self.every = points, spread, every

    def ingest(self, experience):
        print("ingested for", self.points)

    def recall(self, query):
        person, at = map(int, re.findall(r"\d+", query.instruction))
        points = self.points + (-1) ** person * self.spread + (person + at) % 3 - 1
        return [] if at % self.every else [weave.Recalled(f"points {points}", ["n"])]


GOOD = {"good": partial(Gives, points=40)}
MIXED = {"mixed": partial(Gives, spread=30)}


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    def stream(person):
        asked = {"reference": {}, "criteria": [{"text": "It is good."}], "environment": "none"}
        tasks = (suites.task(f"t{at}", f"{person}, {at}", **asked) for at in range(TARGETS))
        return [suites.note("n", "Hello."), *tasks]

    streams = {f"p{person}": stream(person) for person in range(PEOPLE)}
    return weave.load_suite(suites.write_suite(tmp_path_factory.mktemp("suite"), streams))


@pytest.fixture
def settings(suite, tmp_path):
    agent = {"agent": Adds, "rubric": AsReplied, "models": ["openai/never-asked"]}
    return {"suite": suite, "out": tmp_path / "run", "progress": False, **agent}


def table(run):
    return run.gains()["arm", "verdict", "pairs", "complete"].rows()


def episodes_in(run):
    return len(list(run.folder.glob("episodes/*/*")))


def test_each_arm_stops_by_itself_and_a_resume_changes_nothing(settings, capsys):
    # Where `rare` recalls nothing it has the baseline's episode, which `mixed` keeps running.
    memories = [GOOD, MIXED, {"rare": partial(Gives, every=2)}]
    settings |= {"memories": memories, "stop_early": True, "margin": 20}
    run = weave.run(**settings)
    assert table(run) == [
        ("good", "gain", 10, True),
        ("mixed", "unclear", 100, True),
        ("rare", "within_margin", 39, True),
    ]
    counts = {"planned": 400, "completed": 249, "not_needed": 151}
    assert Counter(run.counts()) == Counter(counts)
    assert run.exclusions().is_empty()
    first_look = run.report()["run"]["stopping"]["looks"][0]["level"]
    assert run.gains()["p_value"][0] == pytest.approx(2 / 2**PEOPLE * 0.05 / first_look)
    compared = weave.compare((run, "none"), (run, "good")).differences
    assert compared["ci_low"][0] == pytest.approx(run.gains()["ci_low"][0])

    done = run.episodes().filter(arm="good", status="completed")["task"]
    histories = [1 + int(task[1:]) for task in done]
    assert max(histories) > TARGETS / 2, "a look is not the start of each stream"
    assert capsys.readouterr().out.count("ingested for 40") == sum(histories)

    paid = episodes_in(run)
    assert weave.dry_run(**settings)["episodes_to_run"] == 0
    for again in (weave.run(**settings), weave.open_run(run.folder)):
        assert (again.counts(), episodes_in(again)) == (run.counts(), paid)
        assert again.gains().equals(run.gains())
        assert again.retrieval().equals(run.retrieval())
    print_summary(run.report())
    assert "151 not needed" in capsys.readouterr().out


def test_a_pilot_is_used_and_finishing_the_run_spends_no_more_of_the_error_rate(settings):
    settings["memories"] = [GOOD]
    weave.recall(settings["suite"], memories=[GOOD], out=settings["out"], sample=1, progress=False)
    pilot = weave.run(**settings, sample=25)
    run = weave.run(**settings, stop_early=True, margin=7)
    assert (table(run), episodes_in(run)) == ([("good", "gain", 20, True)], 50)
    assert table(run.current()) == table(run)
    assert run.current().warnings()[0].startswith("Invocation 2 is not shown in full")
    other = weave.run(**settings | {"memories": [MIXED], "out": run.folder.parent / "b"}, sample=30)
    merged = weave.merge(run, other, out=run.folder.parent / "merged")
    assert table(merged) == [*table(run), ("mixed", "unclear", 30, True)]
    assert merged.gains()["ci_low"].to_list() == [e.gains()["ci_low"].item() for e in (run, other)]
    assert table(weave.rescore(run, rubric=AsReplied, progress=False)) == table(run)
    whole = weave.run(**settings)
    last_look = run.report()["run"]["stopping"]["looks"][-1]["level"]
    assert table(whole) == [("good", "gain", 100, True)]
    assert [each.gains()["level"].item() for each in (pilot, whole)] == [0.05, last_look]
    assert whole.report()["run"]["stopping"]["margin"] == 7
    assert any("ran good with --stop-early" in warning for warning in whole.warnings())


def test_an_extension_has_only_the_error_rate_that_the_first_run_left(settings):
    settings |= {"memories": [{"slight": partial(Gives, spread=4)}], "stop_early": True}
    first = weave.run(**settings, sample=20, margin=1)
    assert table(first) == [("slight", "unclear", 20, True)]
    extended = weave.run(**settings, margin=10)
    assert extended.gains()["verdict"].item() == "within_margin"
    assert extended.counts()["not_needed"] > 0
    plans = [each.report()["run"]["stopping"] for each in (first, extended)]
    assert sum(look["level"] for plan in plans for look in plan["looks"]) <= 0.05
    assert weave.open_run(first.folder).gains().equals(extended.gains())


def test_a_sample_takes_nothing_from_the_full_run_or_from_a_new_memory(settings, tmp_path):
    def figures(run, arm):
        return run.gains().filter(arm=arm)["verdict", "pairs", "level", "ci_low"].row(0)

    settings["stop_early"] = True
    full = weave.run(**settings, memories=[GOOD])
    shown = weave.run(**settings, memories=[GOOD, MIXED], sample=20).current()
    fresh = weave.run(**settings | {"out": tmp_path / "fresh"}, memories=[MIXED], sample=20)
    for joined in (shown, weave.merge(fresh, full, out=tmp_path / "merged")):
        assert figures(joined, "good") == figures(full, "good")
        assert figures(joined, "mixed") == figures(fresh, "mixed")
    renamed = weave.run(**settings, memories=[{"other": MIXED["mixed"]}], sample=30)
    assert renamed.gains()["level"].item() < fresh.gains()["level"].item()
    half = weave.run(**settings | {"out": tmp_path / "half"}, memories=[MIXED], participants=["p0"])
    with pytest.raises(weave.WeaveError, match="each ran mixed with --stop-early"):
        weave.merge(fresh, half, out=tmp_path / "refused")


def test_other_participants_add_to_an_arm_that_stopped_early(settings):
    settings["memories"], people = [GOOD], [f"p{person}" for person in range(PEOPLE)]
    stopped = weave.run(**settings, participants=people[1:], stop_early=True)
    whole = weave.run(**settings, participants=people[:1]).current()
    assert table(whole) == [("good", "gain", stopped.gains()["pairs"].item() + TARGETS, True)]
    assert whole.gains()["level"].item() == stopped.gains()["level"].item() < 0.01


def test_a_question_between_two_memories_is_settled_and_answered_first(settings, capsys):
    memories = [MIXED, {"better": partial(Gives, points=10, spread=30)}]
    run = weave.run(**settings, memories=memories, stop_early=True, between=["mixed", "better"])
    assert table(run) == [("mixed", "unclear", 10, True), ("better", "unclear", 10, True)]
    assert run.rankings()["arm", "other", "delta", "beats"].rows() == [
        ("better", "mixed", 10, True)
    ]
    print_summary(run.report())
    said = " ".join(capsys.readouterr().out.split())
    assert re.search(r"calls\. better beats mixed on the Workspace Score by 10.0 \[", said)


def test_a_margin_alone_is_refused_before_the_whole_run_is_paid_for(settings):
    with pytest.raises(weave.WeaveError, match="Add --stop-early"):
        weave.run(**settings, memories=[GOOD], margin=10)
