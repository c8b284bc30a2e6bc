"""The table of near twins, from a scripted agent whose every reply is known."""

import re
from types import SimpleNamespace

import pytest

from tests.support import suites
from tests.support.suites import note, task
from weave.analysis.results import open_results


def twins(pair, scenario):
    """History holds each twin's word. The first twin must also not ask."""
    tasks = []
    for word in ("left", "right"):
        criteria = [{"text": "It is the word.", "check": f'grep -qx {word} "$WEAVE_REPLY"'}]
        if scenario == "handoff" and word == "left":
            check = '! grep -qF "?" "$WEAVE_REPLY"'
            criteria.append(
                {"id": "asks-again", "text": "No question", "guard": True, "check": check}
            )
        fact = f"{pair}-{word}-fact"
        fields = {"pair": pair, "tags": [scenario], "depends_on": [fact], "history": [fact]}
        tasks += [
            note(fact, f"The word is {word}."),
            task(f"{pair}-{word}", f"Say {pair}.", criteria=criteria, reference={}, **fields),
        ]
    return tasks


def agent(request):
    """Without recall it guesses in a car, and asks in a handoff."""
    if known := re.search(r"The word is (\w+)", request.text):
        return known[1]
    return "left" if "Say drive" in request.text else "Which?"


@pytest.fixture
def lines(tmp_path, server):
    streams = {"ann": [*twins("drive", "in-car"), *twins("ticket", "handoff")]}
    streams["bo"] = [*twins("drive", "in-car"), task("alone", environment="none")]
    suite = suites.write_suite(tmp_path / "suite", streams, environment="none")

    def run(**settings):
        models = [server.model("agent", agent)]
        done = suites.run(suite, tmp_path / "run", models=models, memories=["recent"], **settings)
        rows = (SimpleNamespace(**row) for row in done.scenarios().to_dicts())
        return open_results(done.folder), {(row.arm, row.scenario): row for row in rows}

    return run


def test_a_constant_guess_gets_half_the_tasks_and_no_pair(lines):
    results, table = lines()
    guess, asking, recent = (
        table["none", "in-car"],
        table["none", "handoff"],
        table["recent", "all"],
    )
    assert (guess.pairs, guess.both_right, guess.tasks_right, guess.asked_again) == (2, 0, 50, None)
    assert (asking.settled_questions, asking.asked_again) == (1, 100)
    assert (recent.pairs, recent.both_right, recent.asked_again) == (3, 100, 0)
    assert recent.both_right_low is None, "three pairs are too few for an interval"
    waits = [
        (results.episode(row).seconds, results.recall(results.recall_row(row).record))
        for row in results.manifest.episodes
        if row.arm == "recent" and row.task != "alone"
    ]
    assert recent.p95_seconds == max(agent + recall.recall_seconds for agent, recall in waits)
    assert recent.p95_seconds > max(agent for agent, _ in waits)


def test_half_a_pair_is_unknown_and_never_right(lines):
    line = lines(participants=["ann"], sample=1)[1]["recent", "all"]
    assert (line.pairs, line.unknown_pairs, line.both_right, line.tasks_right) == (0, 1, None, 100)
