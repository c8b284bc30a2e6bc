"""What is shown of one target."""

import pytest

import weave
from tests.support import suites
from weave.analysis.results import open_results
from weave.report.evidence import Evidence
from weave.report.side_by_side import print_arms


class Hints(weave.Memory):
    def ingest(self, experience):
        pass

    def recall(self, query):
        return [weave.Recalled("See the door.", ["door"]), weave.Recalled("wet " * 60, ["rain"])]


def test_a_task_that_the_engine_added_is_shown_and_not_put_down_to_another(tmp_path):
    tasks = [
        suites.note("door", "It is 4417."),
        suites.note("rain", "It rained."),
        suites.task("t"),
    ]
    suite = suites.write_suite(tmp_path / "suite", {"ann": tasks})
    settings = {"memories": [Hints, "sources"], "recall_budget": 120, "progress": False}
    run = weave.recall(suite, out=tmp_path / "run", **settings)
    own, sourced = (
        side.parts[0].blocks for side in Evidence(open_results(run.folder)).sides(("ann", "t"))
    )
    assert [block.label for block in own] == ["from door", "from rain"]
    assert "\n\n".join(block.text for block in sourced) == run.recalls()["text"][1]
    assert "door" in next(block.label for block in sourced if "4417" in block.text)


def test_a_named_arm_is_shown_beside_its_baseline_and_no_other(run, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    results = open_results(run.folder)
    print_arms(results, "ann/t0", models=["steady"], arms=["Misleads"])
    printed = capsys.readouterr().out
    shown = [name for name in ("steady", "flaky", "none", "Misleads", "Keeps") if name in printed]
    assert shown == ["steady", "none", "Misleads"]
    with pytest.raises(weave.WeaveError, match=r"no arm 'keeps'\. Choose from none, Keeps"):
        print_arms(results, "ann/t0", arms=["keeps"])


def test_each_missed_fact_is_named_with_where_it_stood(tmp_path, capsys, monkeypatch):
    class Behind(Hints):
        def recall(self, query):
            texts = ["The door is 1111. The safe is 72.", "wet " * 60, "The gate is 905."]
            return list(map(weave.Recalled, texts))

    facts = {"door": {"value": "4417", "stale": "1111"}, "gate": {"value": "905"}}
    criteria = [
        {"text": f"The {name} opens.", "evidence": "history", "needs": [fact | {"about": name}]}
        for name, fact in (facts | {"safe": {"value": "72"}}).items()
    ]
    tasks = [
        suites.note("codes", "Hello.\nThe door is 4417 now.\nThe gate is 905.\nThe safe is 72."),
        suites.note("rain", "It rained."),
        suites.task("t", depends_on=["codes"], criteria=criteria),
    ]
    suite = suites.write_suite(tmp_path / "suite", {"ann": tasks})
    run = weave.recall(suite, memories=[Behind], recall_budget=40, out=tmp_path / "run")
    monkeypatch.setenv("COLUMNS", "200")
    print_arms(open_results(run.folder), "t")
    printed = " ".join(capsys.readouterr().out.replace("│", " ").split())
    assert (
        "1 of 3 recalled MISSED: 4417 (door) For: The door opens. The recall gives an earlier "
        "value, which no longer holds. It stood in task codes (2026-03-01, 2 tasks ago): The door "
        "is 4417 now. MISSED: 905 (gate) For: The gate opens. The memory offered it, and the "
        "budget cut it off."
    ) in printed
    given, cut = run.recalls()["injected_tokens", "cut_tokens"].row(0)
    assert f"{given} tokens given, the budget cut {cut} more" in printed


def test_a_missed_fact_that_the_rubric_did_not_score_says_so(tmp_path, server):
    door, gate = ({"evidence": "history", "needs": [{"value": value}]} for value in ("4417", "905"))
    criteria = [
        door | {"text": "The door opens.", "check": "grep -q 4417 out.txt"},
        gate | {"text": "It is shut."},
    ]
    tasks = [
        suites.note("codes", "The door is 4417.\nThe gate is 905."),
        suites.task("t", depends_on=["codes"], criteria=criteria),
    ]
    suite = suites.write_suite(tmp_path / "suite", {"ann": tasks})
    models = [server.model("agent", lambda _: "Done.")]
    run = suites.run(suite, tmp_path / "run", models=models, memories=[Hints], rubric="checks")
    scored, unscored = Evidence(open_results(run.folder)).sides(("ann", "t"))[1].parts[0].blocks
    assert (scored.label, unscored.label) == ("MISSED: 4417", "MISSED, not scored: 905")
    assert "The rubric checks did not score this." in unscored.text
    assert "did not score" not in scored.text
