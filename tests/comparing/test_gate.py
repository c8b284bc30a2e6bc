import pytest

from scripts.simulate_gate import PAPER_SIZES, SMALL_SIZES, simulate
from weave.comparing.baseline import Series
from weave.comparing.differences import differences


def series(streams, **fields):
    scores = {
        f"p{person}": {f"t{task}": score for task, score in enumerate(stream)}
        for person, stream in enumerate(streams)
    }
    named = {"model": "m", "arm": "a", "metric": "workspace", "is_memory": True}
    return Series(**named | fields, conditions={}, scores=scores)


def outcome(matches, max_drop):
    return differences(matches, max_drop)["outcome"].item()


def test_identical_memories_seldom_raise_the_alarm_even_with_no_drop_allowed():
    assert simulate(SMALL_SIZES, drop=0, max_drop=0, trials=1000)["regression"] <= 40


def test_a_real_drop_is_caught_and_an_equal_memory_passes():
    assert simulate(PAPER_SIZES, drop=25, max_drop=5, trials=10) == {"regression": 10}
    assert simulate(PAPER_SIZES, drop=0, max_drop=20, trials=10) == {"pass": 10}


@pytest.mark.parametrize(
    ("b", "max_drop", "expected"),
    [
        ([[80, 60], [70, 90]], 0, "pass"),
        ([[70, 50], [60, 80]], 10, "pass"),
        ([[70, 50], [60, 80]], 9, "regression"),
        ([[100, 60], [40, 90]], 5, "inconclusive"),
        ([[80, 60], [70, None]], 5, "inconclusive"),
        ([[None, None], [None, None]], 5, "inconclusive"),
    ],
)
def test_outcomes(b, max_drop, expected):
    assert outcome([(series([[80, 60], [70, 90]]), series(b))], max_drop) == expected


def test_one_participant_is_decided_within_their_stream_and_one_target_never():
    before = [[80, 70, 90, 60, 80, 70, 90, 60]]
    after = [[20, 15, 35, 5, 10, 20, 25, 10]]
    assert outcome([(series(before), series(after))], 5) == "regression"
    assert outcome([(series([[50]]), series([[50]]))], 5) == "inconclusive"


def test_a_memory_error_fails_whatever_the_scores():
    scores = [[80, 60], [70, 90]]
    assert outcome([(series(scores), series(scores, memory_errors=1))], 100) == "memory_error"


def test_a_small_noisy_run_seldom_passes_a_real_drop():
    for targets in (6, 20):
        assert simulate((1,) * targets, drop=15, max_drop=5, trials=200, metrics=1)["pass"] <= 10


def test_a_rise_among_ties_passes_unless_the_run_is_too_small_to_show_a_fall():
    def after_rises(targets, rises):
        before, after = [50] * targets, [100] * rises + [50] * (targets - rises)
        return outcome([(series([before]), series([after]))], 5)

    assert after_rises(6, 1) == "inconclusive"
    assert after_rises(6, 6) == after_rises(20, 1) == after_rises(36, 1) == "pass"


def test_scores_of_another_snapshot_decide_nothing():
    def served(scores, snapshot):
        return series([scores], snapshots={"p0": {f"t{at}": snapshot for at in range(6)}})

    row = differences([(served([0] * 6, "june"), served([100] * 6, "july"))], 5).to_dicts()[0]
    assert (row["delta"], row["mismatched_pairs"]) == (None, 6)
    assert row["outcome"] == "inconclusive"


def test_a_benchmarks_own_reward_may_lie_outside_0_to_100():
    a, b = (series([scores], metric="reward") for scores in ([-250, 100], [300, 50]))
    assert differences([(a, b)], None)["a", "b", "delta"].row(0) == (-75, 175, 250)
