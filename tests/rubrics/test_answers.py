"""The rubrics `answers` and `token-f1`."""

import pytest

from rubrics.answers.overlap import answer_f1
from tests.support.scripted_server import Reply, verdict
from tests.support.suites import run, task, write_suite
from weave.errors import InputError


@pytest.mark.parametrize(
    ("reply", "answer", "tags", "expected"),
    [
        ("The Painted horses!", "painting a horse", (), 1),
        ("on 7 May, 2023", "7 May 2023", (), 6 / 7),
        ("tea tea tea", "tea", (), 1 / 2),
        ("salt and pepper", "salt, pepper", (), 1),
        ("", "tea", (), 0),
        ("她喝绿茶。", "绿茶", (), 2 / 3),
        ("pottery", "archery, pottery", ("multi-hop",), 1 / 2),
        ("chess, pottery, archery", "archery, pottery", ("multi-hop",), 1),
        ("likely no", "Likely no; she has a cat", ("open-domain",), 1),
        ("likely no", "Likely no; she has a cat", ("temporal",), 4 / 7),
    ],
)
def test_f1_follows_locomos_rules(reply, answer, tags, expected):
    assert answer_f1(reply, answer, tags) == pytest.approx(expected)


@pytest.fixture
def suite(tmp_path):
    reference = {"messages": [{"role": "assistant", "content": "green tea"}]}
    question = task("q", "What did she drink?", reference=reference, criteria=[])
    return write_suite(tmp_path / "suite", {"ann": [question]}, environment="none")


def scores(done):
    results = done._results
    (row,) = results.manifest.episodes
    return results.score(row, results.newest_scoring).scores


@pytest.mark.parametrize(
    ("reply", "ruling", "expected"),
    [
        ("Some tea.", verdict(True), {"f1": 50, "correct": 100}),
        ("Some tea.", verdict(False), {"f1": 50, "correct": 0}),
        ("Some tea.", "Probably.", {"f1": 50, "correct": None}),
        (Reply(" ", finish="length"), verdict(True), {"f1": 0, "correct": 0}),
    ],
)
def test_the_verdict_stands_beside_f1_and_a_missing_one_is_no_score(
    suite, server, tmp_path, reply, ruling, expected
):
    server.scripts.update(agent=lambda request: reply, judge=lambda request: ruling)
    models = {"models": [server.model("agent")], "judge": server.model("judge")}
    assert scores(run(suite, tmp_path / "run", rubric="answers", **models)) == expected


def test_f1_alone_needs_no_judge(suite, tmp_path):
    assert scores(run(suite, tmp_path / "run", rubric="token-f1", agent="reference")) == {"f1": 100}


def test_a_suite_of_files_is_refused_before_anything_runs(tmp_path):
    suite = write_suite(tmp_path / "suite", {"ann": [task("t")]})
    with pytest.raises(InputError, match=r"ann/t has no reference reply.*--rubric checklist"):
        run(suite, tmp_path / "run", rubric="token-f1", agent="noop")
    assert not (tmp_path / "run").exists()
