"""A folder's invocations, and several people's folders, add up."""

import pytest

import weave
from tests.analysis.stored import SCORING, memory, write_run
from tests.support import suites
from tests.support.scripted_server import verdict
from weave.models.contract import ModelFacts
from weave.report.headline import cautions
from weave.store.folder import Store

FULL = {"a": [[100, 50]] * 3, "b": [[20, 40]] * 3}
ONE = [[100, ...], [..., ...], [..., ...]]


def table(run):
    return run.gains()["arm", "pairs", "delta"].rows()


@pytest.fixture
def folder(tmp_path):
    return write_run(tmp_path / "run", FULL).folder


@pytest.mark.parametrize(
    "later",
    [{"a": ONE}, {"none": [[None] * 2] * 3, "a": [[None] * 2] * 3}],
    ids=["smaller", "failed"],
)
def test_a_smaller_or_failed_command_hides_nothing(folder, later):
    alone = write_run(folder, later)
    run = weave.open_run(folder)
    assert (table(run), run.counts()["completed"]) == ([("a", 6, 75), ("b", 6, 30)], 18)
    assert alone.gains()["arm"].to_list() == ["a"]


def test_an_edited_memory_never_borrows_its_old_results(folder):
    write_run(folder, {"a": ONE}, [memory("a", fingerprint="edited")])
    run = weave.open_run(folder)
    assert table(run) == [("a", 1, 100), ("b", 6, 30)]
    assert "Invocation 1 is not shown in full, because the code" in run.warnings()[0]


def test_an_edited_rubric_never_shows_its_old_scores(folder):
    edited = SCORING.model_copy(update={"id": "edited", "version": "2"})
    write_run(folder, {"a": ONE}, scorings=[edited])
    run = weave.open_run(folder)
    assert "s" not in run.gains()["scoring"]
    assert "episodes are left out, because an earlier version of the rubric" in run.warnings()[0]


@pytest.mark.parametrize(("state", "pending"), [("finished", 0), ("stopped", 14)])
def test_recalls_of_different_samples_are_pending_only_if_one_was_cut_short(
    tmp_path, state, pending
):
    suite, folder = suites.code_suite(tmp_path / "suite"), tmp_path / "run"
    weave.recall(suite, memories=["bm25"], out=folder, progress=False)
    if state == "stopped":
        store = Store(folder)
        first = store.get_manifest(1)
        with store.writing():
            cut = {"state": state, "recalls": first.recalls[:1]}
            store.put_manifest(1, first.model_copy(update=cut))
    weave.recall(suite, memories=["recent"], sample=1, out=folder, progress=False)
    assert weave.open_run(folder).counts()["pending"] == pending


def test_a_merge_that_finishes_a_stopped_run_does_not_call_it_stopped(folder, tmp_path):
    limit = {"state": "stopped", "stopped_by_cost": True, "notes": ["Raise it."], "own_notes": 1}
    stopped = write_run(tmp_path / "stopped", {"a": ONE}, keys=2, **limit)
    merged = weave.merge(stopped, folder, out=tmp_path / "merged")
    assert (merged.warnings(), merged.report()["run"]["state"]) == ([], "finished")


def test_a_larger_budget_in_another_command_does_not_pass_for_a_better_memory(tmp_path):
    folder = write_run(tmp_path / "run", {"a": [[(20, 20)]] * 7}).folder
    write_run(folder, {"b": [[50]] * 7}, [memory("b", budget=900)])
    run = weave.open_run(folder)
    assert (table(run), run.rankings().is_empty()) == ([("b", 7, 50), ("a", 7, 20)], True)
    report = run.report()
    assert next(cautions(report)).startswith("The recall budgets differ (b 900, a 100)")
    assert report["run"]["settings"] == {"repeats": 2, "recall_budget": [100, 900]}


def test_a_failed_command_with_other_settings_is_named_and_cannot_pass_a_gate(folder, tmp_path):
    weave.save_baseline(f"{folder}:a", tmp_path / "baseline.json")
    broken = {"none": [[None] * 2] * 3, "a": [[None] * 2] * 3}
    write_run(folder, broken)
    assert weave.compare(tmp_path / "baseline.json", folder, max_drop=5).outcome == "inconclusive"
    write_run(folder, broken, settings={"max_steps": 1})
    run = weave.open_run(folder)
    assert table(run) == [("a", 6, 75), ("b", 6, 30)]
    assert "Invocation 3 is not shown in full, because max_steps differs" in run.warnings()[0]


def test_two_halves_of_a_sweep_merge_into_the_table_of_the_whole(tmp_path, server):
    suite = suites.code_suite(tmp_path / "suite")
    model = server.model("agent", suites.code_agent, input_price=1, output_price=2)

    def run(name, **settings):
        both = {"models": [model], "memories": ["bm25", "recent"]}
        return suites.run(suite, tmp_path / name, **both | settings)

    whole = run("whole")
    parts = [
        run("first", participants=["bo", "cy"], memories=["bm25"]),
        run("second", participants=["bo", "cy"], memories=["recent"]),
        run("third", participants=["ann"]),
    ]
    calls = len(server.calls("agent"))
    merged = weave.merge([each.folder for each in parts], out=tmp_path / "merged")
    for name in ("gains", "rankings", "work", "retrieval", "verdicts"):
        ours, theirs = (getattr(each, name)() for each in (merged, whole))
        assert ours.sort(ours.columns[:5], maintain_order=True).equals(
            theirs.sort(ours.columns[:5], maintain_order=True)
        ), name
    assert len(server.calls("agent")) == calls
    assert merged.spend()["calls"].sum() == sum(each.spend()["calls"].sum() for each in parts)
    assert (merged.folder / "report.html").is_file()


def test_a_price_or_a_rate_limit_makes_no_second_model_or_judge(tmp_path, server):
    asked = {"reference": {}, "criteria": [{"text": "It is good."}], "environment": "none"}
    streams = {name: [suites.note("n", "Hi."), suites.task("t", name, **asked)] for name in "ab"}
    suite = suites.write_suite(tmp_path / "suite", streams)

    def run(name, participants, **options):
        models = [server.model("agent", "Done.", **options)]
        judge = server.model("judge", verdict(True), **options)
        settings = {"models": models, "judge": judge, "participants": participants}
        return suites.run(suite, tmp_path / name, memories=["recent"], **settings)

    run("run", ["a", "b"])
    priced = run("run", ["a"], input_price=1, output_price=2)
    assert table(priced.current()) == [("recent", 2, 0)]
    assert priced.current().episodes()["cost"].null_count() == 0
    merged = weave.merge(priced, run("other", ["b"], concurrency=1), out=tmp_path / "merged")
    assert table(merged) == [("recent", 2, 0)]
    assert weave.compare(priced, run("run", ["a"])).differences["pairs"].item() == 1
    tuned = [run(label, ["a"], label=label) for label in ("before", "after")]
    with pytest.raises(weave.WeaveError, match="The model differs"):
        weave.compare(*tuned)
    assert len(weave.merge(tuned, out=tmp_path / "apart").episodes()["model"].unique()) == 2


def test_a_price_makes_no_other_memory_model(tmp_path):
    runs = [
        write_run(tmp_path / name, FULL, settings={"memory_model": label})
        for name, label in (("a", "lab/m"), ("b", "lab/m?input_price=1&output_price=2"))
    ]
    assert weave.compare(*runs).warnings == []
    assert table(weave.merge(runs, out=tmp_path / "merged")) == table(runs[0])


def test_the_split_that_a_memory_was_tuned_on_stays_out_of_the_other(tmp_path):
    def run(split, *scores):
        return write_run(tmp_path / "run", {"a": scores}, settings={"split": split})

    dev = run("dev", [90, 90], [..., ...])
    test = run("test", [..., ...], [10, 10])
    shown = run("test", [..., ...], [10, ...]).current()
    assert (table(shown), shown.report()["run"]["settings"]["split"]) == (table(test), "test")
    assert "Invocation 1 is not shown in full, because the split differs" in shown.warnings()[0]
    pilot = run(None, [90, ...], [10, ...]).current()
    for pooled in (pilot, weave.merge(dev, test, out=tmp_path / "merged")):
        assert any("more targets than those of --split" in each for each in pooled.warnings())


def test_halves_merge_from_any_folder_unless_the_memory_read_another_file(tmp_path):
    suite = suites.code_suite(tmp_path / "suite")
    source = """
import pathlib, weave
class Mine(weave.Memory):
    def ingest(self, experience): ...
    def recall(self, query):
        return [weave.Recalled((pathlib.Path(__file__).parent / "prompt").read_text())]
"""

    def half(desk, participant, prompt):
        (tmp_path / desk).mkdir()
        (tmp_path / desk / "mine.py").write_text(source)
        (tmp_path / desk / "prompt").write_text(prompt)
        settings = {"memories": [f"{tmp_path / desk}/mine.py:Mine"], "participants": [participant]}
        return weave.recall(suite, out=tmp_path / desk / "run", progress=False, **settings)

    mine, same, other = half("a", "ann", "Hi"), half("b", "bo", "Hi"), half("c", "bo", "Ho")
    assert weave.merge(mine, same, out=tmp_path / "merged").counts()["completed"] == 5
    with pytest.raises(weave.WeaveError, match="the file prompt, which Mine reads, differs"):
        weave.merge(mine, other, out=tmp_path / "refused")


def test_two_peoples_different_work_under_one_key_stays_apart(folder, tmp_path):
    other = write_run(tmp_path / "other", {"none": [[10, 10]] * 3, "a": [[0, 0]] * 3})
    for first, second, gain in ((folder, other, 75), (other, folder, -10)):
        assert table(weave.merge(first, second, out=tmp_path / f"merged{gain}"))[0] == (
            "a",
            6,
            gain,
        )


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"arms": [memory("a", budget=7)]}, "the budget of a differs"),
        ({"arms": [memory("a", fingerprint="x")]}, "the code, options or libraries of a differ"),
        ({"settings": {"agent": "codex"}}, "agent differs"),
        ({"settings": {"agent_code": "edited"}}, r"agent differs \(default and code edited"),
        ({"models": [ModelFacts(label="m", identity="x")]}, "the model m differs"),
        ({"scorings": [SCORING.model_copy(update={"id": "x"})]}, "rubric or judge differs"),
    ],
)
def test_what_is_not_comparable_is_refused_and_nothing_is_written(folder, tmp_path, fields, reason):
    other = write_run(tmp_path / "other", {"a": ONE}, **fields)
    with pytest.raises(weave.WeaveError, match=reason):
        weave.merge(folder, other, out=tmp_path / "merged")
    assert not (tmp_path / "merged").exists()


def test_a_merge_overwrites_no_run(folder):
    with pytest.raises(weave.WeaveError, match="already holds a run"):
        weave.merge(folder, folder, out=folder)
