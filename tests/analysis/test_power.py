"""What a pilot foretells of a larger run, and of its cost."""

from functools import partial

import numpy as np
import polars as pl
import pytest

import weave
from tests.analysis.stored import write_run
from tests.support import suites
from weave.analysis.power import Power, Question, Scored, forecast
from weave.analysis.statistics import Sample
from weave.models.usage import Usage


def simulated(chance, people, targets, repeats, spreads, gain=0):
    """Differences by participant, target and repeat."""
    shapes = (people, 1, 1), (people, targets, 1), (people, targets, repeats)
    return gain + sum(map(chance.normal, (0, 0, 0), spreads, shapes))


def foretold(differences, people, targets, repeats=1):
    who, task, _ = np.indices(differences.shape).reshape(3, -1)
    pilot = pl.DataFrame({"participant": who, "task": task, "delta": differences.ravel()})
    suite = Scored(people, people * targets, [targets] * people)
    row = Power("m", "a", "none", "workspace", 0)
    return forecast(row, pilot, suite, None, Question(repeats=repeats))


@pytest.mark.parametrize(
    ("people", "spreads", "repeats"), [(6, (8, 20, 0), 1), (12, (2, 5, 30), 2)]
)
def test_the_detectable_gain_is_detected_four_times_in_five(people, spreads, repeats):
    chance, names = np.random.default_rng(3), np.repeat(range(people), 10).tolist()
    row = foretold(simulated(chance, 900, 12, 3, spreads), people, 10, repeats)
    runs = (simulated(chance, people, 10, repeats, spreads, row.detectable) for _ in range(600))
    lows = [Sample(names, each.mean(axis=2).ravel()).for_new_users().low for each in runs]
    assert np.mean(np.array(lows) > 0) == pytest.approx(0.8, abs=0.06)
    assert row.detectable_cautious > row.detectable


@pytest.mark.parametrize(("people", "targets"), [(6, 1), (6, 8), (14, 3)])
def test_where_most_targets_tie_a_small_run_is_not_promised_a_small_gain(people, targets):
    chance, names = np.random.default_rng(3), np.repeat(range(people), targets).tolist()
    pilot = np.zeros((6, 2, 1))
    pilot[0, 0] = 50
    share = foretold(pilot, people, targets).detectable / 50
    runs = 50.0 * (chance.random((300, len(names))) < share)
    shown = [Sample(names, each).for_new_users().low > 0 for each in runs]
    assert 0.72 < np.mean(shown) < 0.9


@pytest.mark.parametrize(
    ("spreads", "advice"),
    [((15, 5, 5), "participants"), ((0, 30, 3), "targets"), ((0, 1, 30), "repeats")],
)
def test_the_advice_follows_where_the_spread_is(spreads, advice):
    assert (
        foretold(simulated(np.random.default_rng(4), 200, 30, 2, spreads), 60, 5).add_more == advice
    )


def test_what_a_pilot_cannot_tell_is_left_unknown():
    chance = np.random.default_rng(5)
    assert "two participants" in foretold(simulated(chance, 1, 9, 1, (8, 20, 0)), 8, 10).reason
    alike = foretold(simulated(chance, 2, 3, 1, (0, 0, 0), gain=5), 8, 10)
    assert alike.detectable is None
    assert alike.reason.startswith("every target in the pilot changed by 5.0 points. A plan needs")
    one_each = simulated(chance, 14, 1, 1, (8, 20, 0))
    assert foretold(one_each, 14, 40).detectable == pytest.approx(
        foretold(one_each, 14, 1).detectable
    )
    pilot = simulated(chance, 5, 5, 1, (8, 20, 9))
    assert "needs 6 participants" in foretold(pilot, 5, 10).reason
    once, thrice = foretold(pilot, 8, 10), foretold(pilot, 8, 10, repeats=3)
    assert (thrice.detectable, thrice.twice_the_repeats) == (pytest.approx(once.detectable), None)


def test_a_gain_has_its_cheapest_run_and_a_sum_of_money_its_smallest_gain(tmp_path):
    chance = np.random.default_rng(6)
    scores = {arm: chance.uniform(0, 100, (8, 4)).tolist() for arm in ("none", "a", "b")}
    run = write_run(tmp_path / "run", scores)

    def planned(**asked):
        return run.power(participants=40, targets=2000, **asked).row(0, named=True)

    # An episode costs a cent, and a target takes two.
    assert planned()["cost"] == pytest.approx(40)
    cheapest = planned(gain=10)
    assert 9.5 < cheapest["detectable"] <= 10
    assert cheapest["cost"] == pytest.approx(cheapest["run_targets"] * 0.02)
    assert planned(max_cost=cheapest["cost"] * 0.9)["detectable"] > 10
    assert planned(max_cost=cheapest["cost"] * 1.1)["detectable"] < 10
    assert "Raise --participants" in planned(gain=0.1)["reason"]
    assert "buys no run" in planned(max_cost=0.01)["reason"]
    duel = planned(between=("a", "b"))
    assert (duel["baseline"], duel["arm"]) == ("a", "b")
    with pytest.raises(weave.WeaveError, match="one of none, a, b"):
        planned(between=("a", "c"))


def test_a_plan_needs_some_known_costs_and_a_difference_needs_shared_targets(tmp_path):
    unpriced = {"score": 30, "usage": Usage(calls=1, cost=None)}
    scores = {"a": [[10, unpriced]] * 6, "b": [[unpriced | {"score": 5}, unpriced]] * 6}
    partly, never = write_run(tmp_path / "run", scores).power(max_cost=1).to_dicts()
    assert partly["cost"] == pytest.approx(partly["run_targets"] * 0.02)
    assert (never["cost"], "cost is unknown" in never["reason"]) == (None, True)
    apart = {"none": [[0, 0]] * 6, "a": [[10, ...]] * 6, "b": [[..., 10]] * 6}
    with pytest.raises(weave.WeaveError, match="a and b share no target"):
        write_run(tmp_path / "apart", apart).power(between=("a", "b"))


def test_a_memorys_price_does_not_depend_on_the_folders_other_runs(tmp_path, server):
    class Asks(weave.Memory):
        def ingest(self, experience):
            self.context.chat(experience.text)

        def recall(self, query):
            return []

    suite = suites.code_suite(tmp_path / "suite", {"ann": [0], "bo": [0], "cy": [0]})
    run = partial(suites.run, suite, tmp_path / "run", agent="noop")
    writer = server.model("writer", "Noted.", input_price=1, output_price=2)
    pilot = run(memories=[Asks], memory_model=writer, sample=1)
    # Each of three people has three earlier tasks, and a call has 100 tokens in and 10 out.
    for each in (pilot, run(memories=["recent"]).current()):
        assert each.power().filter(arm="Asks")["cost"].item() == pytest.approx(9 * 120e-6)


def test_only_participants_with_preferences_count_for_the_preference_score(tmp_path):
    tasks = [suites.task("a"), suites.task("b")]
    choosy = {"tasks": tasks, "preferences": [{"id": "p", "text": "Terse.", "check": "true"}]}
    suite = suites.write_suite(tmp_path / "suite", {"ann": choosy, "bo": tasks, "cy": tasks})
    run = suites.run(suite, tmp_path / "run", agent="noop", memories=["recent"])

    def planned(**numbers):
        return run.power(**numbers)["metric", "participants", "targets"].rows()

    assert planned() == [("workspace", 3, 6), ("preference", 1, 2)]
    assert planned(participants=12, targets=120) == [("workspace", 12, 120), ("preference", 4, 40)]
