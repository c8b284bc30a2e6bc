"""LoCoMo as a suite."""

from collections import Counter
from datetime import UTC, datetime

import pytest

import weave
from tests.support.scripted_server import verdict
from weave.errors import InputError
from weave.suite.experiences import query_for
from weave.suite.importing import import_suite
from weave.suite.suite import core_targets


def test_sessions_are_history_in_the_order_of_their_numbers(imported, conversations):
    suite = imported(conversations).suite
    for target in core_targets(suite):
        assert [task.id for task in target.history] == ["session-2", "session-10"]
        assert not target.environment.sandbox
    second, tenth = suite.streams[0].tasks[:2]
    assert tenth.at == datetime(2023, 6, 1, 0, 5, tzinfo=UTC)
    assert [(m.speaker, m.content) for m in second.reference.messages] == [
        ("Ines", "My kitten is called Biscuit. [shares an image: a grey cat]"),
        ("Omar", "Mine came in 2019."),
    ]
    assert suite.info()["license"] == "CC-BY-NC-4.0"


def test_every_question_of_categories_one_to_four_is_kept_whatever_its_evidence(
    imported, conversations
):
    done = imported(conversations[:1])
    tasks = [target.task for target in core_targets(done.suite)]
    assert [(task.tags[0], task.depends_on, len(task.snippets)) for task in tasks] == [
        ("single-hop", ("session-2",), 1),
        ("temporal", ("session-2",), 1),
        ("multi-hop", ("session-2", "session-10"), 3),
        ("open-domain", (), 0),
        ("single-hop", ("session-2",), 1),
    ]
    assert tasks[1].reference.messages[0].content == "2019"
    assert list(done.dropped.values()) == [1]
    assert "Evidence ids that name no turn, and were left out: 2" in done.notes


def test_a_memory_is_asked_the_bare_question(imported, conversations):
    task = core_targets(imported(conversations).suite)[0].task
    assert query_for(task).instruction == "What is the kitten called?"
    assert "short phrase" in task.instruction


def test_a_run_with_default_flags_gives_the_benchmarks_scores_by_category(
    imported, conversations, server, tmp_path
):
    suite = imported(conversations).suite
    server.scripts["agent"] = lambda request: "Biscuit" if "Biscuit" in request.text else "Unsure"
    server.scripts["judge"] = lambda request: verdict(request.text.count("Biscuit") == 2)
    settings = {"models": [server.model("agent")], "memories": ["recent"], "progress": False}
    with pytest.raises(InputError, match=r"--judge, or .*--rubric token-f1"):
        weave.run(suite, out=tmp_path / "run", **settings)
    run = weave.run(suite, out=tmp_path / "run", judge=server.model("judge"), **settings)
    assert sorted(run.gains().select("metric", "without", "with").rows()) == [
        ("correct", 0, 40),
        ("f1", 0, 40),
    ]
    by_tag = dict(run.gains(by="tag").filter(metric="f1").select("tag", "delta").rows())
    assert by_tag == {"single-hop": 100, "temporal": 0, "multi-hop": 0, "open-domain": 0}


def test_the_shared_sample_gives_432_questions_whose_evidence_is_in_their_links(
    shared_data, tmp_path
):
    source = shared_data / "locomo" / "locomo3.json"
    targets = core_targets(import_suite("locomo", str(source), tmp_path / "suite").suite)
    categories = Counter(target.task.tags[0] for target in targets)
    assert categories == {"single-hop": 225, "temporal": 103, "multi-hop": 80, "open-domain": 24}
    assert sum(bool(target.task.depends_on) for target in targets) == 430
    disputed = [target.address for target in targets if "disputed-answer" in target.task.tags]
    assert len(disputed) == 33 and ("conv-26", "q95") in disputed
    assert "33 of these 432" in targets[0].suite.header.description
    for target in targets:
        linked = [task for task in target.history if task.id in target.task.depends_on]
        turns = {message.content for task in linked for message in task.reference.messages}
        assert turns.issuperset(target.task.snippets)


def _talk(rows):
    return rows[1]["conversation"]


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda rows: rows[1]["qa"][2].pop("answer"), r"qa\[2\].answer: a question of category 1"),
        (lambda rows: rows[1]["qa"][0].update(category=9), r"qa\[0\].category: .* found 9"),
        (lambda rows: _talk(rows).pop("session_2_date_time"), "session_2_date_time: .* required"),
        (lambda rows: _talk(rows).update(session_2_date_time="May"), "a four-digit year"),
        (lambda rows: _talk(rows)["session_2"][1].pop("text"), r"session_2\[1\].text"),
        (lambda rows: rows[1].update(sample_id="conv-1"), "an earlier row is 'conv-1' too"),
        (lambda rows: rows.insert(1, "text"), "expected keys with values"),
    ],
)
def test_a_broken_row_is_named_and_no_suite_is_left(
    imported, conversations, tmp_path, spoil, complaint
):
    spoil(conversations)
    with pytest.raises(InputError, match=rf"rows.json, row 2.*{complaint}"):
        imported(conversations)
    assert [path.name for path in tmp_path.iterdir()] == ["rows.json"]


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ('[\n{"sample_id": "a', r"rows.json:2:15: .*ends too soon"),
        ({"steps": []}, "rows.json:1: expected a list of rows"),
        ([{"cue_dialogue": "A: Hi"}], "rows.json holds LoCoMo-Plus's rows.*--locomo"),
    ],
)
def test_a_file_of_another_kind_is_named(imported, rows, complaint):
    with pytest.raises(InputError, match=complaint):
        imported(rows)
