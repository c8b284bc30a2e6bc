"""Controls, budgets and the chain. The figures are worked out by hand."""

import pytest

import weave
from tests.support import suites
from tests.support.scripted_server import bash
from tests.support.suites import note, task

# For each of ann's and bo's three doors: what a memory does with its fact.
FATES = {"ann0": "kept", "ann1": "dropped", "ann2": "hidden", "bo0": "buried", "bo1": "kept"}


class Leaky(weave.Memory):
    """Loses each fact at the stage that FATES names."""

    def __init__(self, context):
        self.held = {}

    def ingest(self, experience):
        door = next((door for door in FATES if f"of {door} is" in experience.text), None)
        if door and FATES[door] != "dropped":
            self.held[door] = weave.Recalled(experience.text, [experience.id])

    def recall(self, query):
        door = next(door for door in FATES if door in query.instruction)
        if FATES[door] in ("dropped", "hidden"):
            return []
        padding = weave.Recalled("padding " * 500, ["chat0"])
        return [padding, self.held[door]] if FATES[door] == "buried" else [self.held[door]]

    def stored_sources(self):
        return [source for item in self.held.values() for source in item.sources]


@pytest.fixture
def leaky_run(tmp_path, server):
    streams = {"ann": suites.code_stream("ann", [1, 1, 1]), "bo": suites.code_stream("bo", [1, 1])}
    for tasks in streams.values():
        for fact, target in zip(tasks[3::2], tasks[4::2], strict=True):
            target["snippets"] = [fact["instruction"]]
            *_, door, _, code = fact["instruction"].rstrip(".").split()
            target["criteria"][1]["needs"] = [{"value": code, "about": door}]
            target["criteria"][0]["evidence"] = "instruction"
            target["criteria"][1]["evidence"] = "history"
    suite = suites.write_suite(tmp_path / "suite", streams)
    models = [server.model("agent", suites.code_agent)]
    settings = {"models": models, "memories": [Leaky, "placebo", "oracle"], "recall_budget": 100}
    return lambda **more: suites.run(suite, tmp_path / "run", **(settings | more))


def test_each_miss_is_put_at_its_stage(leaky_run):
    run = leaky_run()
    outcomes = {
        (who, name): end for who, name, end in run.chain()["participant", "task", "outcome"].rows()
    }
    assert outcomes == {
        ("ann", "t0"): "benefited",
        ("ann", "t1"): "not_ingested",
        ("ann", "t2"): "not_recalled",
        ("bo", "t0"): "not_injected",
        ("bo", "t1"): "benefited",
    }
    assert run.retrieval().filter(arm="Leaky")["sufficiency_workspace"].to_list() == [40]
    (summary,) = run.chain_summary().to_dicts()
    assert summary["capture_coverage"] == pytest.approx(100 * 4 / 14)
    assert (summary["groundedness"], summary["probe_coverage"]) == (100, 40)
    assert (summary["non_empty_recalls"], summary["benefited"], summary["unknown"]) == (3, 2, 0)


def test_a_gain_is_read_against_its_controls_and_split_by_evidence(leaky_run):
    run = leaky_run()
    (row,) = run.controls().to_dicts()
    assert (row["delta"], row["beyond_placebo"], row["oracle_delta"]) == (20, 20, 50)
    assert (row["oracle_share"], row["rubric"]) == (40, "checklist")
    by_evidence = run.gains_by_evidence().filter(arm="Leaky")["evidence", "delta"].rows()
    assert by_evidence == [("instruction", 0), ("history", 40)]


def test_several_budgets_give_gain_against_tokens_from_one_ingestion(leaky_run):
    first = leaky_run(memories=[Leaky])
    stored = {path: path.stat().st_mtime_ns for path in first.folder.glob("recalls/*/*")}
    run = leaky_run(memories=[Leaky], recall_budget=[1000, 100, 3])
    rows = run.gains()["arm", "memory", "budget", "delta"].rows()
    assert rows == [
        ("Leaky@3", "Leaky", 3, 0),
        ("Leaky@100", "Leaky", 100, 20),
        ("Leaky@1000", "Leaky", 1000, 30),
    ]
    assert run.gains()["recall_tokens"].is_sorted()
    assert {path: path.stat().st_mtime_ns for path in run.folder.glob("recalls/*/*")} == stored
    assert run.memories()["memory"].to_list() == ["Leaky"]


def test_what_cannot_be_confirmed_stays_unknown(tmp_path):
    class Paraphrasing(weave.Memory):
        def ingest(self, experience):
            pass

        def recall(self, query):
            return [weave.Recalled("Two weeks."), weave.Recalled("Invented.", ["never"])]

    tasks = [note("a", "It is 14 days."), task("t", depends_on=["a"], snippets=["14 days"])]
    suite = suites.write_suite(tmp_path / "suite", {"ann": tasks})
    run = weave.recall(suite, memories=[Paraphrasing], out=tmp_path / "run", progress=False)
    assert run.chain()["ingested", "recalled", "injected", "outcome"].rows() == [
        (None, None, None, "unknown")
    ]
    assert run.chain_summary()["capture_coverage", "groundedness"].rows() == [(None, 0)]


def test_the_oracles_share_is_null_when_the_oracle_gains_nothing(leaky_run, server):
    run = leaky_run(models=[server.model("idle", "No.")])
    assert run.controls()["oracle_delta", "oracle_share"].rows() == [(0, None)]


def test_the_chain_adds_up_to_the_gain_and_names_a_harm(tmp_path, server):
    class Misleading(weave.Memory):
        def ingest(self, experience):
            pass

        def recall(self, query):
            return [weave.Recalled("Write a: 11. Write b: 22. Write c: 99.")]

    def agent(request):
        told = "Write a" in request.text
        return "Done." if request.step else bash(f"echo {'11 99' if told else '33 44'} > out.txt")

    def criterion(value, weight):
        needs = {"evidence": "history", "needs": [{"value": value}]}
        return {
            "text": "It is right.",
            "check": f"grep -q {value} out.txt",
            "weight": weight,
            **needs,
        }

    criteria = [criterion("11", 4), criterion("22", 1), criterion("33", 2), criterion("55", 3)]
    reference = {"files": {"out.txt": "11 22 33 55"}}
    tasks = [note("a", "11 22 33 55"), task("t", criteria=criteria, reference=reference)]
    suite = suites.write_suite(tmp_path / "suite", {"ann": tasks})
    models = [server.model("agent", agent)]
    run = suites.run(suite, tmp_path / "run", models=models, memories=[Misleading])
    assert run.chain()["weight", "outcome"].rows() == [
        (4, "benefited"),
        (1, "not_used"),
        (2, "harmed"),
        (3, "not_recalled"),
    ]
    assert run.gains()["delta"].to_list() == [100 * (4 - 2) / 10]
    assert run.retrieval()["sufficiency_workspace", "word_for_word"].rows() == [(50, 0)]


def test_a_recall_alone_has_a_sufficiency_that_citing_does_not_earn(tmp_path):
    class Citing(weave.Memory):
        def __init__(self, context):
            self.seen = []

        def ingest(self, experience):
            self.seen.append(experience.id)

        def recall(self, query):
            return [weave.Recalled("See above.", self.seen)]

    memories = [Citing, "recent", "oracle"]
    run = weave.recall("starter", memories=memories, out=tmp_path, progress=False)
    columns = ("evidence_recall", "sufficiency_workspace", "sufficiency_preference")
    assert run.retrieval()[columns].rows() == [(100, 0, 0), (100, 100, 100), (100, 100, 100)]
    low, high = run.retrieval()["sufficiency_workspace_low", "sufficiency_workspace_high"].row(0)
    assert low == 0 < high < 100
    outcomes = set(run.chain()["arm", "outcome"].rows())
    assert outcomes == {("Citing", "not_recalled"), ("recent", "injected")}
