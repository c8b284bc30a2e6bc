"""The model's stage, against a scripted model."""

import json

import pytest

from tests.support.scripted_server import Fail
from weave.errors import SetupError

REPLY = json.dumps({"instruction": "Write up the meeting.", "criteria": ["It is complete."]})


def test_a_dry_run_shows_exactly_what_a_real_run_sends(minutes, server):
    server.scripts["writer"] = lambda request: REPLY
    model = server.model("writer")
    notes = minutes.imported(model=model, dry_run=True).notes
    assert any(note.startswith("Would send 3 requests") for note in notes)
    assert not server.requests
    minutes.imported(model=model)
    shown = (minutes.folder / "would-send.txt").read_text()
    assert len(server.requests) == 3
    assert all(request.text in shown for request in server.requests)
    assert "Person01 pays" in shown
    assert "Okafor" not in shown


def test_what_a_model_wrote_is_labelled_and_code_is_no_longer_dictated(minutes, server):
    server.scripts["writer"] = lambda request: REPLY
    minutes.add({"run.py": "print(1 + 1)\n"})
    suite = minutes.imported(model=server.model("writer")).suite
    *_, prose, code = suite.streams[0].tasks
    assert "wrote the instruction" in suite.header.description
    for task in (prose, code):
        assert task.instruction.startswith("Write up the meeting.")
        assert "model-written" in task.tags
        assert [c.id for c in task.criteria if not c.check] == ["model-written-1"]
    assert "We agreed on the lamps" in prose.instruction
    assert "1 + 1" not in code.instruction


def test_a_failed_import_resumes_without_paying_twice(minutes, server):
    server.scripts["writer"] = lambda request: Fail(503) if "lamps" in request.text else REPLY
    model = server.model("writer", retries=0)
    with pytest.raises(SetupError, match="Run this again to resume"):
        minutes.imported(model=model, workers=1)
    server.requests.clear()
    server.scripts["writer"] = lambda request: REPLY
    minutes.imported(model=model)
    assert ["lamps" in request.text for request in server.requests] == [True]


def test_a_bad_reply_is_asked_for_again_and_then_left_to_the_rules(minutes, server):
    def script(request):
        is_mended = "paint" in request.text and "was refused" in request.text
        return REPLY if is_mended else '{"instruction": "Do it", "criteria": []}'

    server.scripts["writer"] = script
    imported = minutes.imported(model=server.model("writer"))
    tasks = imported.suite.streams[0].tasks
    assert [task.id for task in tasks if "model-written" in task.tags] == ["t2"]
    assert any(note.startswith("Written by rules, 2: `criteria` is") for note in imported.notes)
