"""The tables that the report added, against values worked out from the scripted run's design."""

import polars as pl
import pytest

import weave
from tests.support import suites

STEADY = pl.col("model").str.contains("steady")


def split(run, by, *columns, model=STEADY):
    rows = run.gains(by=by).filter(model, arm="Keeps", metric="workspace")
    return {row[0]: row[1:] for row in rows.select(by, *columns).rows()}


def test_by_participant(run):
    assert split(run, "participant", "pairs", "delta", "ci_low") == {
        "ann": (3, pytest.approx(100 / 3), None),
        "bo": (2, 25, None),
        "小明": (3, pytest.approx(100 / 3), None),
    }
    flaky = split(run, "participant", "pairs", "planned_pairs", "complete", model=~STEADY)
    assert (flaky["ann"], flaky["bo"]) == ((3, 3, True), (1, 2, False))


def test_a_tag_of_every_target_has_the_whole_gain_and_its_intervals(run):
    columns = ("delta", "ci_low", "ci_high", "within_low", "within_high", "wins", "losses")
    whole = run.gains().filter(STEADY, arm="Keeps", metric="workspace").select(columns).row(0)
    assert split(run, "tag", *columns)["code"] == whole
    assert split(run, "tag", "pairs", "delta")["周报"] == (3, pytest.approx(100 / 3))


def test_quarters_follow_each_streams_order(run):
    # Three targets fall in quarters 1, 3 and 4, and two in 2 and 4.
    assert split(run, "quarter", "pairs", "wins") == {
        "1": (2, 1),
        "2": (1, 1),
        "3": (2, 2),
        "4": (3, 1),
    }


def test_targets_average_to_the_gain_and_a_missing_pair_is_null(run):
    keys = ["model", "arm", "metric"]
    targets = run.gains(by="target")
    means = targets.group_by(keys, maintain_order=True).agg(pl.col("delta").mean())
    assert list(means["delta"]) == pytest.approx(list(run.gains()["delta"]))
    assert set(targets.filter(pl.col("delta").is_null()).select("participant", "task").rows()) == {
        ("bo", "t1")
    }


def test_an_unknown_split_names_the_known(run):
    with pytest.raises(weave.WeaveError, match="participant, tag, quarter or target"):
        run.gains(by="tags")


def test_overhead_leaves_out_the_judge_and_an_unknown_price_is_null(run):
    row = run.overhead().filter(STEADY, arm="Keeps").row(0, named=True)
    # Two calls of 100 tokens in at $1 a million, and 10 out at $2.
    assert (row["cost_with"], row["tokens_with"]) == (pytest.approx(240e-6), 220)
    unpriced = run.overhead().filter(~STEADY, arm="Keeps").row(0, named=True)
    assert (unpriced["pairs"], unpriced["extra_cost"], unpriced["extra_tokens"]) == (7, None, 0)


def test_a_memorys_own_calls_are_shared_out_over_the_targets(tmp_path, server):
    class Asks(weave.Memory):
        def ingest(self, experience):
            self.context.chat(f"Note {experience.id}.")

        def recall(self, query):
            return []

    suite = suites.code_suite(tmp_path / "suite", {"ann": [0, 0]})
    notes = server.model("notes", "Noted.", input_price=1, output_price=2)
    # Four tasks are ingested before the second of two targets, even if it is run alone.
    settings = {"agent": "noop", "memories": [Asks], "memory_model": notes}
    run = suites.run(suite, tmp_path / "run", sample=1, **settings)
    assert set(run.episodes()["task"]) == {"t1"}
    row = run.overhead().row(0, named=True)
    assert (row["extra_cost"], row["extra_tokens"]) == (pytest.approx(240e-6), 220)


def test_exclusions_add_up_to_the_errors(run):
    rows = run.exclusions()
    assert rows["episodes"].sum() == run.counts()["errored"] > 0
    assert set(rows.select("model", "kind").rows()) == {("flaky", "infrastructure")}


def test_the_report_holds_each_table_whole_with_and_without_an_agent(run, tmp_path):
    suite = suites.code_suite(tmp_path / "suite")
    recalled = weave.recall(suite, memories=["bm25", "recent"], out=tmp_path / "a", progress=False)
    alone = suites.run(suite, tmp_path / "b", agent="noop", sample=1)
    assert recalled.report()["rankings"]
    for each in (run, recalled, alone):
        report = each.report()
        for name in ("gains", "rankings", "work", "overhead", "retrieval", "controls", "probes"):
            assert report[name] == getattr(each, name)().to_dicts(), name


def test_changing_a_frame_changes_no_later_one(run):
    run.gains().drop_in_place("delta")
    run.episodes().drop_in_place("status")
    assert ("delta" in run.gains().columns, "status" in run.episodes().columns) == (True, True)
