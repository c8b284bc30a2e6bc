"""Planned looks save episodes, and keep the error rate."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from scripts.simulate_stopping import simulate
from weave.analysis.statistics import Sample
from weave.analysis.stopping import plan_stopping


def addresses(sizes):
    return [(f"p{who:02}", f"t{at}") for who, size in enumerate(sizes) for at in range(size)]


def plan(sizes, **more):
    return plan_stopping(addresses(sizes), **{"margin": 10, "whole_suite": True} | more)


def test_a_clear_answer_takes_a_fraction_of_the_episodes_at_the_same_error_rate():
    nothing, ten, five = (simulate(*case, 4, 0, 500) for case in ((0, 10), (10, 10), (5, 5)))
    assert (nothing.declared <= 5, nothing.episodes <= 30, ten.episodes <= 20) == (True,) * 3
    assert min(nothing.covered, ten.covered, five.covered) >= 93
    assert five.declared >= five.declared_by_the_full_run - 8


@settings(max_examples=40)
@given(st.lists(st.tuples(st.lists(st.integers(1, 30), min_size=1, max_size=12), st.booleans())))
def test_no_series_of_extensions_spends_more_than_five_percent(runs):
    plans = []
    for sizes, whole in runs[:4]:
        plans.append(plan([*sizes, 1], whole_suite=whole, earlier=plans))
        assert plans[-1].looks[-1].targets == sum(sizes) + 1
    if runs:
        again = plan([*runs[0][0], 1], margin=3, earlier=plans)
        assert (again.looks, again.margin) == (plans[0].looks, 3)
        plans.append(plan([*runs[0][0], 1], repeats=2, earlier=plans))
        assert plans[-1].looks != plans[0].looks
    levels = [look.level for each in dict.fromkeys(plans) for look in each.looks]
    assert all(level > 0 for level in levels)
    assert sum(levels) <= 0.05


def test_every_look_holds_the_same_share_of_each_stream():
    found = plan([21] * 7 + [63] * 7)
    first = found.order[: found.looks[1].targets]
    assert sorted(Counter(who for who, _ in first).values()) == [2] * 7 + [6] * 7


def test_a_sample_too_small_to_stop_keeps_its_interval():
    for sizes in ([1] * 6, [3, 3]):
        (look,) = plan(sizes, whole_suite=False).looks
        assert Sample(range(6), [50] * 6, level=look.level).best().low > 0


def test_fewer_participants_have_fewer_looks():
    assert [len(plan([21] * people).looks) for people in (6, 7, 8, 9)] == [1, 2, 3, 5]
