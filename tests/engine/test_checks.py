import pytest

import weave
from tests.support import suites
from tests.support.suites import task
from weave.blobs import MemoryBlobs
from weave.sandbox.choice import open_backend
from weave.sandbox.contract import Limits, SandboxSpec
from weave.scoring.checks import Work, run_checks
from weave.tree import EMPTY_FOLDER, Entry


@pytest.fixture
def check():
    backend, blobs = open_backend("bubblewrap"), MemoryBlobs()

    def file(text):
        return Entry("file", blobs.put(text.encode()))

    changes = {"a": file("new"), "gone": None, "x\nforged": file(""), "empty": EMPTY_FOLDER}
    work = Work({"a": file("old"), "gone": file("")}, changes, "$(my) reply", blobs)
    support = {"expected": file("new")}

    def run(*checks, **limits):
        return run_checks(backend, SandboxSpec(limits=Limits(**limits)), checks, work, support)

    yield run
    backend.close()


def test_a_check_gets_the_start_the_changes_the_reply_and_its_support_files(check):
    (result,) = check('cat "$WEAVE_START/a" "$WEAVE_CHANGED" "$WEAVE_REPLY" "$WEAVE_CHECKS"/*; ls')
    assert result.met
    assert "olda\nx\\nforged\n$(my) replynewa\nempty\n" in result.reason


def test_one_check_cannot_disturb_the_next(check):
    spoil = 'rm a; touch b /tmp/c; echo x > "$WEAVE_START/a"; (sleep 0.2; rm -f a) & false'
    intact = 'sleep 0.4; test -f a -a ! -e b -a ! -e /tmp/c && grep -qx old "$WEAVE_START/a"'
    assert [result.met for result in check(spoil, intact)] == [False, True]


@pytest.mark.parametrize("spoil", ["chmod 600 a", "echo old > a; touch -r empty a", "touch ~/x"])
def test_the_least_change_is_undone_too(check, spoil):
    state = "ls -lA . ~; cat a"
    first, *_, last = check(state, "true", spoil, state)
    assert first == last


def test_a_check_that_hangs_is_unmet_with_the_reason(check):
    hung, later = check("sleep 600", "true", check_seconds=2)
    assert (hung.met, later.met) == (False, True)
    assert "hung" in hung.reason


def test_validation_names_each_check_that_proves_nothing(tmp_path):
    good = {"text": "Good.", "check": "test -s out.txt"}
    criteria = [
        good,
        {"text": "Too strict.", "check": "grep -q never out.txt"},
        {"text": "Too easy.", "check": "true"},
        {"text": "Bad guard.", "guard": True, "check": "test -s out.txt"},
        {"text": "Hollow.", "guard": True, "check": "! no-such-tool out.txt"},
        {"text": "Muted.", "guard": True, "check": "! no-such-tool out.txt 2>/dev/null"},
    ]
    streams = {"ann": [task("a", criteria=criteria)], "bo": [task("b"), task("c", criteria=[])]}
    found = weave.validate(suites.write_suite(tmp_path, streams), sandbox="bubblewrap")
    assert not found.valid
    assert [problem.split(".")[0] for problem in found.problems] == [
        "ann/a: the reference does not meet 'Too strict",
        "ann/a: the check of 'Hollow",
        "ann/a: the check of 'Muted",
        "ann/a: doing nothing meets 'Too easy",
        "ann/a: doing nothing breaks the guard 'Bad guard",
        "bo/c: nothing scores this target",
    ]
