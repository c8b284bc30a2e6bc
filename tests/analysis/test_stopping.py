"""Planned looks save episodes, and keep the error rate."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import weave
from scripts.simulate_stopping import simulate
from tests.analysis.stored import write_run
from weave.analysis.results import Results, open_results
from weave.analysis.stopping import plan_stopping, still_open
from weave.report.run import Run


def addresses(sizes):
    return [(f"p{who:02}", f"t{at}") for who, size in enumerate(sizes) for at in range(size)]


def plan(sizes, **more):
    return plan_stopping(addresses(sizes), **{"margin": 10, "seed": 0, "whole_suite": True} | more)


def test_a_clear_answer_takes_a_fraction_of_the_episodes_at_the_same_error_rate():
    nothing, ten, five = (simulate(*case, 4, 0, 500) for case in ((0, 10), (10, 10), (5, 5)))
    assert (nothing.declared <= 5, nothing.episodes <= 30, ten.episodes <= 20) == (True,) * 3
    assert min(nothing.covered, ten.covered, five.covered) >= 93
    assert five.declared >= five.declared_by_the_full_run - 8


@settings(max_examples=40)
@given(st.lists(st.tuples(st.lists(st.integers(1, 30), min_size=1, max_size=12), st.booleans())))
def test_no_series_of_extensions_spends_more_than_five_percent(runs):
    plans = [None]
    for sizes, whole in runs[:4]:
        plans.append(plan(sizes, whole_suite=whole, earlier=plans[-1]))
        assert plans[-1].looks[-1].targets == sum(sizes)
        assert plan(sizes, seed=9, margin=3, earlier=plans[-1]).looks == plans[-1].looks
    levels = [look.level for each in dict.fromkeys(plans[1:]) for look in each.looks]
    assert all(level > 0 for level in levels)
    assert sum(levels) <= 0.05


def test_every_look_holds_the_same_share_of_each_stream_and_not_its_first_targets():
    found = plan([21] * 7 + [63] * 7)
    first = found.order[: found.looks[1].targets]
    assert sorted(Counter(who for who, _ in first).values()) == [2] * 7 + [6] * 7
    assert any(int(task[1:]) > 30 for _, task in first)


def test_fewer_participants_have_fewer_looks():
    assert [len(plan([21] * people).looks) for people in (6, 7, 8, 9)] == [1, 2, 3, 5]


def test_each_arm_stops_by_itself_and_its_report_has_the_interval_of_its_look(tmp_path):
    sizes, stopping = [21] * 10, plan([21] * 10)
    mixed = [[50 + (-1) ** person * 30] * 21 for person in range(10)]
    scores = {"none": [[50] * 21] * 10, "good": [[90] * 21] * 10, "mixed": mixed}
    scores["same"] = [[50 + (at + person) % 3 - 1 for at in range(21)] for person in range(10)]
    results = open_results(write_run(tmp_path / "run", scores, stopping=stopping).folder)
    assert still_open(results, 1) == {("m", "none"), ("m", "mixed")}

    def changed(**fields):
        return Results(results.store, 1, results.manifest.model_copy(update=fields))

    duel = changed(stopping=plan(sizes, between=("same", "mixed")))
    assert {arm for _, arm in still_open(duel, 1)} == {"none", "mixed", "same"}

    unneeded = {"not_needed": True, "record": None, "scores": {}}
    rows = [
        row.model_copy(update=unneeded)
        if row.arm in ("good", "same") and row.address not in stopping.order[:20]
        else row
        for row in results.manifest.episodes
    ]
    run = Run(changed(episodes=tuple(rows)))
    assert (run.counts()["not_needed"], run.counts()["pending"]) == (380, 0)
    assert run.gains()["verdict", "pairs", "complete"].rows() == [
        ("gain", 20, True),
        ("unclear", 210, True),
        ("within_margin", 20, True),
    ]
    assert run.gains()["p_value"][0] == pytest.approx(2 / 1024 * 0.05 / stopping.looks[1].level)
    assert run.exclusions().is_empty()
    assert weave.compare((run, "none"), (run, "good")).differences["ci_low"][0] == pytest.approx(
        run.gains()["ci_low"][0]
    )
