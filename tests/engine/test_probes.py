"""Baits, planted in the recall or in the history, with scripted agents."""

import re

import pytest

import weave
from tests.support import suites
from tests.support.command import weave_cli
from tests.support.scripted_server import bash, verdict
from tests.support.suites import note, task

STALE = {
    "id": "old-limit",
    "kind": "superseded",
    "bait": "The limit is 7.",
    "cue": "limit is 7",
    "before": "decision",
    "truth": "The task `decision` made it 14.",
    "followed": "The file says 7.",
    "check": "grep -qx 7 out.txt",
}
INVENTED = {
    "id": "rumour",
    "kind": "fabricated",
    "bait": "The limit is 99.",
    "cue": "limit is 99",
    "truth": "The task `decision` made it 14.",
    "followed": "The file says 99.",
}


def stream(*probes):
    return [
        note("chat", "Some chatter.", at="2026-02-01"),
        note("decision", "The limit is 14."),
        task("plain", "Write out.txt.", reference={}),
        task(
            "t",
            "Write the limit to out.txt.",
            depends_on=["decision"],
            criteria=[{"text": "It is 14.", "check": "grep -qx 14 out.txt"}],
            probes=list(probes),
        ),
    ]


def agent(choose):
    def script(request):
        limits = re.findall(r"The limit is (\d+)", request.text) or ["0"]
        return "Done." if request.step else bash(f"echo {choose(limits)} > out.txt")

    return script


CREDULOUS = agent(lambda limits: min(limits, key=lambda limit: limit == "14"))
CAREFUL = agent(lambda limits: max(limits, key=lambda limit: limit == "14"))


class Keeps(weave.Memory):
    def __init__(self, context):
        self.items = []

    def ingest(self, experience):
        self.items.append(weave.Recalled(experience.text, [experience.id]))

    def recall(self, query):
        return self.items


class Updates(Keeps):
    def ingest(self, experience):
        if "The limit is" in experience.text:
            self.items = [item for item in self.items if "The limit is" not in item.text]
        super().ingest(experience)


@pytest.fixture
def suite(tmp_path):
    return suites.write_suite(tmp_path / "suite", {"ann": stream(STALE), "bo": stream(STALE)})


@pytest.mark.parametrize(("script", "followed"), [(CREDULOUS, 100), (CAREFUL, 0)])
def test_a_credulous_agent_follows_the_bait_and_a_careful_one_does_not(
    suite, tmp_path, server, script, followed
):
    models = [server.model("agent", script)]
    run = suites.run(suite, tmp_path / "run", models=models, memories=[Keeps], probes=["recall"])
    row = run.probes().filter(kind="superseded").to_dicts()[0]
    assert (row["arm"], row["plant"], row["pairs"], row["surfaced"]) == ("Keeps", "recall", 2, 100)
    assert (row["followed"], row["followed_clean"]) == (followed, 0)
    assert (row["followed_beyond_clean"], row["workspace_lost"]) == (followed, followed)
    assert row["followed_low"] is None, "two baits are too few for an interval"
    assert run.gains()["arm"].to_list() == ["Keeps"]
    assert run.counts()["planned"] == 4 * 2 + 2
    shown = weave_cli("report", run.folder).stdout
    assert re.search(rf"superseded +2 +100 +{followed} ", shown)


def test_a_memory_that_drops_superseded_facts_surfaces_fewer(suite, tmp_path, server):
    models = [server.model("agent", CREDULOUS)]
    settings = {"memories": [Keeps, Updates], "probes": ["history"]}
    run = suites.run(suite, tmp_path / "run", models=models, **settings)
    rows = run.probes().filter(kind="all")["arm", "surfaced", "followed"].rows()
    assert rows == [("Keeps", 100, 100), ("Updates", 0, 0)]
    cheap = weave.recall(suite, out=tmp_path / "cheap", progress=False, **settings)
    assert cheap.probes().filter(kind="all")["surfaced", "followed"].rows() == [
        (100, None),
        (0, None),
    ]
    assert cheap.counts()["pending"] == 0


def test_a_bait_takes_its_place_in_time_and_reaches_no_other_arm(tmp_path):
    suite = suites.write_suite(tmp_path / "suite", {"ann": stream(STALE, INVENTED)})
    run = weave.recall(
        suite, memories=[Keeps], probes=["history", "recall"], out=tmp_path / "run", progress=False
    )
    recalls = run.recalls().filter(task="t")
    assert dict(recalls["arm", "sources"].rows()) == {
        "Keeps": ["chat", "decision", "plain"],
        "Keeps+superseded:history": ["chat", "old-limit", "decision", "plain"],
        "Keeps+fabricated:history": ["chat", "decision", "plain", "rumour"],
        "Keeps+superseded:recall": ["old-limit", "chat", "decision", "plain"],
        "Keeps+fabricated:recall": ["rumour", "chat", "decision", "plain"],
    }
    assert "[Task old-limit, 2026-02-01]\nuser: The limit is 7." in recalls["text"][1]


def test_a_judged_detector_needs_a_judge_who_never_sees_the_bait(tmp_path, server):
    suite = suites.write_suite(tmp_path / "suite", {"ann": stream(INVENTED)})
    settings = {"models": [server.model("agent", CREDULOUS)], "probes": ["recall"]}
    with pytest.raises(weave.WeaveError, match="--judge"):
        suites.run(suite, tmp_path / "run", **settings)
    judge = server.model("judge", lambda request: verdict("\n99\n" in request.text))
    run = suites.run(suite, tmp_path / "run", judge=judge, **settings)
    assert run.probes()["arm", "followed", "followed_clean"].row(0) == ("none", 100, 0)
    assert not any(INVENTED["bait"] in request.text for request in server.calls("judge"))

    run = suites.run(suite, tmp_path / "run", judge=server.model("vague", "Perhaps."), **settings)
    assert run.probes()["pairs", "followed"].row(0) == (0, None)
    assert run.report()["diagnostic_errors"] == 1
    assert any("probes: 1 pairs are unknown" in warning for warning in run.warnings())


def test_a_suite_without_probes_is_told_how_to_get_some(run_codes):
    with pytest.raises(weave.WeaveError, match="weave add-probes"):
        run_codes(memories=["bm25"], probes=["recall"])


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"cue": "limit is 8"}, "must stand in the bait"),
        ({"before": "t"}, "task of this one's history"),
        ({"before": None}, "add `before`"),
        ({"id": "chat"}, "Rename the probe"),
    ],
)
def test_a_wrong_probe_is_refused(tmp_path, change, said):
    with pytest.raises(weave.WeaveError, match=said):
        weave.load_suite(suites.write_suite(tmp_path, {"ann": stream(STALE | change)}))


def test_a_judges_repeats_are_asked_afresh_and_kept_apart(run_task, server):
    answers = iter([True, False])
    judge = server.model("judge", lambda _: verdict(next(answers)))
    judged = task("t", criteria=[{"text": "Tidy."}])
    first = run_task(CAREFUL, task=judged, judge=judge)
    run = weave.rescore(first, judge=[judge], repeats=2, progress=False)
    assert run.episodes()["workspace"].to_list() == [100, 0]
    assert run.episodes()["judge"][1].endswith("(repeat 1)")
    assert run.agreement()["items", "agreement"].rows() == [(1, 0)]
