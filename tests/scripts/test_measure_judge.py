import json
import threading

import pytest

from scripts import measure_judge
from tests.support.scripted_server import Fail, verdict
from weave.errors import InputError

OVERFLOW = Fail(400, "This model's maximum context length is 512 tokens.")


def answers(folder, rows):
    path = folder / "answers.jsonl"
    lines = [
        json.dumps({"question": f"Town {n}?", "gold": "Oslo", "answer": text, "correct": correct})
        for n, (text, correct) in enumerate(rows)
    ]
    path.write_text("\n".join(lines) + "\n")
    return path


def pairs(folder, rows):
    path = folder / "pairs.json"
    keys = ("output_1", "output_2", "label")
    items = [
        {"input": f"Job {n}", **dict(zip(keys, row, strict=True))} for n, row in enumerate(rows)
    ]
    path.write_text(json.dumps(items))
    return path


@pytest.fixture
def measure(server, capsys):
    def run(script, *arguments, status=0):
        judge = server.model("judge", script, retries=0)
        assert measure_judge.main(["--judge", judge, *map(str, arguments)]) == status
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in arguments else printed

    return run


def test_answers_that_overflow_or_get_no_verdict_are_unanswered_not_wrong(measure, tmp_path):
    def judge(request):
        if "ENDLESS" in request.text:
            return OVERFLOW
        return "Hmm." if "BAFFLING" in request.text else verdict("SURELY" in request.text)

    rows = [("SURELY a", True), ("SURELY b", True), ("c", True), ("d", False)]
    path = answers(tmp_path, [*rows, ("ENDLESS", False), ("BAFFLING", False)])
    found = measure(judge, "--evouna", path, "--json")["evouna"]
    assert (found["items"], found["unanswered"], found["accuracy"]) == (6, 2, 75)
    assert (found["kappa"], found["majority_baseline"]) == (0.5, 75)
    assert found["ci_low"] is None, "four answers are too few for an interval"


def test_pairs_are_asked_in_both_orders_and_a_judge_that_follows_position_ties(
    measure, tmp_path, server
):
    def judge(request):
        if "ENDLESS" in request.text:
            return OVERFLOW
        good_is_second = request.text.find("GOOD") > request.text.find("POOR")
        return json.dumps({"reason": "scripted", "better": "B" if good_is_second else "A"})

    rows = [("GOOD", "POOR", 1), ("POOR", "GOOD", 2), ("POOR", "GOOD", 1), ("x", "y", 1)]
    path = pairs(tmp_path, [*rows, ("ENDLESS", "y", 1)])
    found = measure(judge, "--llmbar", path, "--json")["llmbar"]
    assert (found["answered"], found["ties"], found["accuracy"]) == (4, 1, 50)
    assert found["accuracy_without_ties"] == pytest.approx(200 / 3)
    assert sum("GOOD" in request.text for request in server.calls("judge")) == 6


def test_questions_are_asked_concurrently(measure, tmp_path):
    together = threading.Barrier(3, timeout=20)

    def judge(_):
        together.wait()
        return verdict(True)

    path = answers(tmp_path, [("a", True)] * 3)
    assert "accuracy        100.0" in measure(judge, "--evouna", path, "--workers", 3)


def test_a_failing_provider_gives_no_accuracy_and_the_status_1(measure, tmp_path):
    path = answers(tmp_path, [("a", True)])
    found = measure(lambda _: Fail(500), "--evouna", path, "--json", status=1)["evouna"]
    assert (found["unanswered"], found["accuracy"]) == (1, None)


def test_a_bad_item_is_named_before_any_call(measure, tmp_path, server):
    good = answers(tmp_path, [("a", True)])
    bad = pairs(tmp_path, [("a", "b", 1), ("a", "b", 0)])
    with pytest.raises(InputError, match=r"pairs\.json: item 2: label"):
        measure(verdict(True), "--evouna", good, "--llmbar", bad)
    assert not server.requests
