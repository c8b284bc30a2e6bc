"""Settings drawn at random. However a run is split up, it comes to the same results."""

import random
import re
from functools import partial

import pytest

import weave
from tests.arms.test_deployed import Served, tools_of
from tests.engine.test_invariants import Counting
from tests.support import suites
from tests.support.scripted_server import call
from weave.scoring import Rubric


def answering(request):
    """Searches once if it has a tool, and replies with the first code that it has seen."""
    door = re.findall(r"Say the code of (\w+)", request.text)[-1]
    if tools_of(request) and not request.step:
        return call(tools_of(request)[0], {"query": door})
    known = re.search(rf"The code of {door} is (\d+)", request.text)
    return known[1] if known else "I do not know."


def code_of(door):
    return str(sum(map(ord, door)))


class RightCode(Rubric):
    def score(self, submission):
        door = submission.target.task.instruction.split()[-1].rstrip(".")
        return {"workspace": 100 * (submission.work.reply == code_of(door))}


def stream(name):
    tasks = [suites.note(f"chat{n}", f"Chatter {n} about drizzle. " * 9) for n in range(2)]
    for number in range(3):
        door = f"{name}{number}"
        bait = {"id": f"bait{number}", "kind": "fabricated", "cue": "is 999", "truth": "It is not."}
        bait |= {"bait": f"The code of {door} is 999.", "followed": "It says 999."}
        tasks += [
            suites.note(f"fact{number}", f"The code of {door} is {code_of(door)}.", tags=["code"]),
            suites.task(
                f"t{number}",
                f"Say the code of {door}.",
                tags=["code"],
                environment="none",
                depends_on=[f"fact{number}"],
                reference={},
                criteria=[{"text": "The code is right."}],
                probes=[bait | {"check": 'grep -q 999 "$WEAVE_REPLY"'}] * (number == 1),
            ),
        ]
    return tasks


def drawn(chance, server):
    def some(*choices):
        return chance.sample(choices, chance.randint(1, min(len(choices), 2)))

    names = some("one", "two")
    memories = some("bm25", "recent", Served, Counting)
    delivery = some("prompt", "tool")
    has_text = "prompt" in delivery and memories != [Served]
    return {
        "models": [server.model(n, answering, input_price=1e3, output_price=1e3) for n in names],
        "memories": memories + some("none", "oracle", "placebo", *["sources"] * has_text),
        "delivery": delivery,
        "learn_from": chance.choice([["reference"], ["reference"], ["own"], ["reference", "own"]]),
        "feedback": chance.choice(["none", "outcome", "correction"]),
        "recall_budget": chance.choice([[200], [200], [40, 200]]),
        "probes": chance.choice([[], [], ["recall"], ["history"]]),
        "repeats": chance.choice([1, 1, 2]),
        "workers": chance.choice([1, 4]),
        "rubric": RightCode,
    }


def results(run):
    columns = "model", "arm", "participant", "task", "repeat", "status", "workspace"
    return sorted(run.episodes().select(columns).rows(), key=str)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_run_that_is_cut_short_and_resumed_equals_a_whole_one(tmp_path, server, seed):
    chance = random.Random(seed)
    suite = suites.write_suite(tmp_path / "suite", {name: stream(name) for name in ("ann", "bo")})
    settings = drawn(chance, server)
    run = partial(suites.run, suite, **settings)
    whole = run(tmp_path / "whole")
    calls, cost = len(server.requests), whole.spend()["cost"].sum()
    assert not whole.counts()["errored"]

    server.requests.clear()
    cut = run(tmp_path / "parts", max_cost=cost * chance.uniform(0.1, 0.7))
    assert 0 < len(server.requests) < calls
    assert any("--max-cost" in warning for warning in cut.warnings())
    resumed = run(tmp_path / "parts", max_cost=10 * cost)
    assert results(resumed) == results(whole)
    assert len(server.requests) == calls

    quote = weave.dry_run(suite, out=tmp_path / "parts", sandbox="bubblewrap", **settings)
    assert (quote["episodes_to_run"], quote["cost"]) == (0, 0)
    assert results(run(tmp_path / "parts")) == results(whole)
    assert len(server.requests) == calls

    merged = weave.merge([cut.folder, whole.folder], out=tmp_path / "merged")
    assert results(merged) == results(whole)
    rescored = weave.rescore(resumed, rubric=RightCode, progress=False)
    assert results(rescored) == results(whole)
    rescored.write_dataset(tmp_path / "dataset")
