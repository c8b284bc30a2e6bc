"""A check that cannot run is not an unmet check."""

import pytest

from tests.support import suites

QUICK = {"limits": {"check_seconds": 3}}


def checked_by(check, **fields):
    return suites.task("t", criteria=[{"text": "It is right.", "check": check}], **fields)


def outcome(run):
    return run.episodes().select("workspace", "error").row(0)


@pytest.mark.parametrize(
    ("check", "cause", "fields"),
    [
        ("no-such-tool out.txt", "the program no-such-tool", {}),
        ("no-such-tool out.txt | grep -q done", "the program no-such-tool", {}),
        ("no-such-tool out.txt >/dev/null 2>&1 || exit 1", "the program no-such-tool", {}),
        ("! no-such-tool out.txt 2>/dev/null", "the program no-such-tool", {}),
        ("test -s out.txt && no-such-tool", "the program no-such-tool", {"reference": {}}),
        ("python3 -c 'import no_such_module' 2>/dev/null", "module no_such_module", {}),
        ("python3 -c 'print(misspelt)'", "NameError", {"reference": {}}),
        ('"$WEAVE_CHECKS/gone.sh"', "gone.sh", {}),
        ('cmp -s out.txt "$WEAVE_CHECKS/gone.txt"', "checks/gone.txt", {"reference": {}}),
        ("which no-such-tool || exit 1; no-such-tool", "on the reference too", {}),
        ("grep -q done ouy.txt", "on the reference too", {}),
        ('grep -qs done "$MISSPELT"', "on the reference too", {}),
        ("python3 -c 'import subprocess; subprocess.run(\"nil\")'", "the program nil", {}),
        ("! /usr/bin/no-such-tool out.txt", "no-such-tool", {}),
        ("! grep -E '(' out.txt", "grep: ", {}),
        ("! grep --no-such-flag x out.txt", "grep: ", {}),
        ("python3 -c '1/0' | cat", "ZeroDivisionError", {}),
        ("python3 -c '1/0'; echo checked", "ZeroDivisionError", {}),
        ("test -z \"$(python3 -c '1/0')\"", "ZeroDivisionError", {}),
        ("if true; then", "Syntax error", {}),
        ("echo the server is down; exit 1", "the server is down", {}),
        ("sleep 600", "hung", {"environment": QUICK}),
    ],
)
def test_it_leaves_no_score_and_is_named(work_on, check, cause, fields):
    run = work_on("echo done > out.txt", checked_by(check, **fields))
    score, error = outcome(run)
    assert (score, run.counts()["errored"]) == (None, 1)
    assert check in error and cause in error


@pytest.mark.parametrize(
    "check",
    [
        "! python3 -c 'import sys; int(input())' < out.txt",
        "python3 -c 'int(input())' < out.txt; test $? = 1",
        "python3 -c 'int(input())' < out.txt 2>&1 | grep ValueError",
    ],
)
def test_a_check_may_want_a_program_to_fail(work_on, check):
    assert outcome(work_on("echo words > out.txt", checked_by(check))) == (100, None)


@pytest.mark.parametrize("work", ["no-such-tool", "sleep 600", "if", "kill -ALRM 1; sleep 9"])
def test_a_check_that_the_agents_work_breaks_is_unmet(work_on, work):
    task = checked_by("sh job.sh", reference={"files": {"job.sh": "true\n"}}, environment=QUICK)
    assert outcome(work_on(f"echo '{work}' > job.sh", task)) == (0, None)


@pytest.mark.parametrize(("written", "score"), [("14", 100), ("7", 0)])
def test_a_check_that_reads_an_imperfect_reference_still_decides(work_on, written, score):
    run = work_on(f"echo {written} > out.txt", checked_by("grep -qx 14 out.txt"))
    assert outcome(run) == (score, None)


def test_a_module_that_the_agent_should_have_written_is_unmet(work_on):
    task = checked_by("python3 -c 'import rates'", instruction="Write rates.py.", reference={})
    assert outcome(work_on("touch other.py", task)) == (0, None)


def test_a_mended_check_scores_the_stored_episode_and_is_proved_once(work_on, server, tmp_path):
    work_on("echo other > out.txt", checked_by("grpe -q other out.txt"))
    run = work_on("echo other > out.txt", checked_by("grep -q o out.txt"), repeats=3)
    assert run.episodes()["workspace"].to_list() == [100] * 3
    assert len(server.calls("agent")) == 2 * 3
    assert len(list((tmp_path / "run/proofs").rglob("*.json"))) == 1
