"""One test gives the interval, the p-value and the headline."""

import csv

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from scripts.simulate_coverage import SCENARIOS, coverage
from tests.analysis.stored import memory, write_run
from weave.analysis.effects import pass_counts, with_holm
from weave.analysis.statistics import SCORES, Sample, exact_mcnemar
from weave.report.headline import headline
from weave.store.records import MemoryCall, Verdict

DIFFERENCES = st.sampled_from([-100, -50, -10, 0, 0, 10, 50, 100]) | st.integers(-100, 100)
STREAMS = st.lists(st.lists(DIFFERENCES, min_size=1, max_size=5), min_size=6, max_size=9)


def sample(streams, **more):
    names = [person for person, stream in enumerate(streams) for _ in stream]
    return Sample(names, np.concatenate(streams), **more)


def gain(run, arm="a"):
    return run.gains().filter(arm=arm).row(0, named=True)


def said(run):
    found = headline(run.report(), "s")
    return " ".join([found.title, *found.asides, *found.details])


@pytest.mark.parametrize("name", SCENARIOS)
def test_an_interval_covers_93_percent_or_is_not_given(name):
    new_users, these_users = coverage(SCENARIOS[name], trials=400)
    assert these_users >= 93
    assert new_users is None if len(SCENARIOS[name].sizes) < 6 else new_users >= 93


@settings(max_examples=40)
@given(STREAMS)
def test_the_p_value_is_that_of_an_exact_permutation_test(streams):
    totals = ([float(sum(stream)) for stream in streams],)
    expected = stats.permutation_test(totals, np.sum, permutation_type="samples").pvalue
    assert sample(streams).for_new_users().p_value == pytest.approx(expected)


@given(STREAMS, st.sampled_from([0.05, 0.032]))
def test_an_interval_stays_possible_and_excludes_zero_just_when_p_is_small(streams, level):
    for found in (sample(streams, level=level).best(), sample(streams).for_these_users()):
        assert -100 <= found.low <= found.value <= found.high <= 100
        assert (found.low > 0 or found.high < 0) == (found.p_value <= 0.05)
    rate = sample([np.abs(stream) for stream in streams], limits=SCORES).best()
    assert 0 <= rate.low < rate.high <= 100


@pytest.mark.parametrize("events", [0, 20])
def test_a_rate_with_one_outcome_has_the_exact_binomial_interval(events):
    found = sample([[5 * events] * 2] * 10, limits=SCORES).best()
    exact = stats.binomtest(events, 20).proportion_ci()
    assert (found.low, found.high) == pytest.approx((100 * exact.low, 100 * exact.high))


def test_a_memory_that_wins_for_everyone_helped_however_many_arms_there_are(tmp_path):
    others = {name: [[10 * person] for person in range(8)] for name in "bcdefgh"}
    run = write_run(tmp_path / "run", {"a": [[100]] * 8} | others)
    row = gain(run)
    assert (row["verdict"], row["p_value"], row["ci_high"]) == ("gain", 2 / 256, 100)
    assert "a (+100.0)" in said(run)
    assert "Holm" in said(run)


def test_five_wins_and_three_ties_show_nothing_by_any_figure(tmp_path):
    run = write_run(tmp_path / "run", {"a": [[100]] * 5 + [[0]] * 3})
    row = gain(run)
    assert row["p_value"] == row["within_p_value"] == row["mcnemar_p_unclustered"] == 0.0625
    assert (row["verdict"], row["ci_low"] <= 0) == ("unclear", True)
    assert said(run).startswith("No memory clearly helped")


def test_few_participants_have_an_answer_for_themselves_and_a_reason_for_others(tmp_path):
    run = write_run(tmp_path / "run", {"a": [[50, 60, 40]] * 3, "b": [[50, ..., ...]] * 3})
    row = gain(run)
    assert (row["ci_low"], row["ci_reason"]) == (None, "it needs at least 6 participants")
    assert 0 < row["within_low"] < 50 < row["within_high"] <= 60
    assert said(run).startswith("a raised the Workspace Score by 50.0 points for these users")
    assert gain(run, "b")["within_reason"] == "it needs at least 6 targets with this score"


@pytest.mark.parametrize("field", ["served_by", "judged_by"])
def test_a_pair_from_two_snapshots_is_left_out_and_counted(tmp_path, field):
    def scored(score, snapshot):
        return [{"score": score, field: (snapshot,)}]

    none = [scored(0, "june")] * 7
    run = write_run(
        tmp_path / "run", {"none": none, "a": [scored(0, "june")] + [scored(100, "july")] * 6}
    )
    row = gain(run)
    assert (row["delta"], row["pairs"], row["mismatched_pairs"]) == (0, 1, 6)
    assert row["verdict"] == "incomplete"
    assert run.exclusions()["arm", "kind", "episodes"].rows() == [("a", "snapshot", 6)]
    assert "a: 6 pairs are left out, because another snapshot" in run.warnings()[0]


@pytest.mark.parametrize("field", ["served_by", "judged_by"])
def test_a_pair_in_which_the_alias_moved_on_both_sides_is_left_out(tmp_path, field):
    none, a = ([[{"score": score, field: ("july", "june")}]] for score in (0, 100))
    row = gain(write_run(tmp_path / "run", {"none": none, "a": a}))
    assert (row["delta"], row["pairs"], row["mismatched_pairs"]) == (None, 0, 1)


def test_a_check_that_gave_no_verdict_is_named(tmp_path):
    check = Verdict(
        metric="workspace", text="t", weight=1, decided_by="check", met=None, reason="no jq"
    )
    run = write_run(tmp_path / "run", {"a": [[{"score": 0, "verdicts": [check]}]]})
    assert run.exclusions()["kind", "commonest_message"].rows() == [("check", "no jq")]


def test_only_whole_repeats_count_and_the_bounds_hold_whatever_was_lost(tmp_path):
    scores = {"none": [[(0, 100), (0.1, 0.2)]], "a": [[(50, None), (0.3, 0.0)]]}
    row = gain(write_run(tmp_path / "run", scores))
    assert (row["delta"], row["ties"], row["complete"]) == (25, 1, False)
    assert (row["bound_low"], row["bound_high"]) == pytest.approx((-12.5, 12.5))


def test_only_a_shown_difference_makes_an_order_and_a_crash_is_not_ranked(tmp_path):
    crash = [[{"score": None, "kind": "memory"}]] + [[100]] * 7
    scores = {"a": [[10], [20]] * 4, "best": [[90]] * 8, "b": [[21], [10]] * 4, "crash": crash}
    run = write_run(tmp_path / "run", scores)
    assert run.gains()["rank", "beats"].rows() == [(2, []), (1, ["a", "b"]), (2, []), (None, None)]
    row = run.rankings().filter(arm="best", other="a").row(0, named=True)
    assert 0 < row["ci_low"] < row["delta"] == 75 < row["ci_high"]


def test_work_saved_has_an_interval_where_scores_cannot_rise(tmp_path):
    def done(steps):
        return [[{"score": 100, "steps": steps + person}] for person in range(8)]

    run = write_run(tmp_path / "run", {"none": done(9), "a": done(5)})
    rows = {row["metric"]: row for row in run.work().to_dicts()}
    assert (rows["steps"]["delta"], rows["steps"]["p_value"]) == (-4, 2 / 256)
    assert rows["steps"]["ci_high"] < 0
    assert (rows["cost"]["with"], rows["cost"]["ci_low"]) == (pytest.approx(0.01), None)
    assert said(run).startswith("No memory changed any score")


def test_a_closed_loop_has_a_curve_a_share_of_the_room_and_only_rollouts_as_groups(tmp_path):
    arms = [memory("a", learn_from="own", feedback="correction")]

    def rollouts(repeats):
        scores = {"none": [[(50,) * repeats] * 4] * 2, "a": [[(s,) * repeats for s in curve]] * 2}
        return write_run(tmp_path / f"run{repeats}", scores, arms)

    curve = (50, 75, 100, 100)
    once, thrice = rollouts(1), rollouts(3)
    row = gain(once)
    assert (row["learn_from"], row["feedback"], row["delivery"]) == ("own", "correction", "prompt")
    assert (row["room_share"], row["within_reason"]) == (62.5, "it needs at least 6 rollouts")
    assert gain(thrice)["within_p_value"] == 2 / 64
    steps = once.learning_curve()["step", "delta", "room_share"].rows()
    assert steps == [(1, 0, 0), (2, 25, 50), (3, 50, 100), (4, 50, 100)]
    assert "learning-curve-workspace" in once.charts()


def test_calls_to_a_memory_are_counted_and_never_calling_is_said(tmp_path):
    first = write_run(tmp_path / "run", {"a": [[0, 0]]})
    text = first._results.store.blobs.put(b"It is 7.")
    calls = [MemoryCall(tool="recall", query="code", tokens=n, text=text) for n in (6, 0)]
    scores = {"used": [[{"score": 100, "memory_calls": calls}, 0]], "idle": [[0, 0]]}
    run = write_run(tmp_path / "run", scores, [memory(name, delivery="tool") for name in scores])
    assert run.memory_use().rows() == [("m", "used", 2, 1, 2, 1, 3), ("m", "idle", 2, 0, 0, 0, 0)]
    assert run.memory_calls()["query", "text"].row(0) == ("code", "It is 7.")
    assert "m had idle, and never chose to use it." in said(run)


def test_holm_steps_down_and_passes_over_unknowns():
    p_values = [0.04, None, 0.01, 0.03, 0.6, 0.6]
    rows = pl.DataFrame({"p_value": p_values, "family": [*"aaaabb"]}).with_columns(
        within_p_value=None
    )
    adjusted = with_holm(rows, ["family"])["p_holm"].to_list()
    assert adjusted == pytest.approx([0.06, None, 0.03, 0.06, 1, 1])
    assert with_holm(rows[:4], ())["p_holm"].to_list() == adjusted[:4]


@given(st.integers(0, 60), st.integers(1, 60))
def test_mcnemar_is_the_exact_binomial_test(one, other):
    assert exact_mcnemar(one, other) == pytest.approx(stats.binomtest(one, one + other).pvalue)


def test_two_published_runs_give_their_paired_counts_and_p_value(shared_data):
    with (shared_data / "swe-bench-pro" / "two-runs.csv").open() as file:
        rows = pl.DataFrame(list(csv.DictReader(file)))
    without, with_ = (
        100 * pl.col(run).cast(pl.Float64, strict=False) for run in ("run_b", "run_a")
    )
    pairs = rows.select(
        **{"participant": pl.lit("all"), "task": "instance_id", "without": without, "with": with_},
        **{"delta": with_ - without, "mismatched": False, "closed_loop": False, "level": 0.05},
    )
    _, *counts, p_value = pass_counts(pairs, ["participant"]).row(0)
    assert (counts, f"{p_value:.2e}") == ([206, 113, 59, 351], "4.65e-05")
