"""Under bubblewrap, a record lasts as long as the programs of this machine that it used."""

import os
import uuid
from pathlib import Path

import pytest

import weave
from tests.support import suites
from tests.support.scripted_server import bash

FOLDER = Path("/usr/local/bin")


@pytest.fixture
def install():
    if not os.access(FOLDER, os.W_OK):
        pytest.skip(f"{FOLDER} cannot be written")
    suffix, installed = uuid.uuid4().hex, set()

    def install(name, script=None):
        path = FOLDER / f"weave-test-{name}-{suffix}"
        installed.add(path)
        if script:
            path.write_text(f"#!/bin/sh\n{script}\n")
            path.chmod(0o755)
        return path.name

    yield install
    for path in installed:
        path.unlink(missing_ok=True)


def test_only_a_program_that_the_work_used_or_missed_repeats_it(tmp_path, server, install, capsys):
    def agent(request):
        return "Done." if request.step else bash(f"{install('tool')} > out.txt")

    settings = {
        "suite": suites.write_suite(tmp_path / "suite", {"ann": [suites.task("t")]}),
        "out": tmp_path / "run",
        "models": [server.model("agent", agent)],
        "sandbox": "bubblewrap",
    }

    def repeated_and_score():
        server.requests.clear()
        foreseen = weave.dry_run(**settings)["episodes_to_run"]
        score = suites.run(**settings).episodes()["workspace"][0]
        assert len(server.requests) == 2 * foreseen
        return foreseen, score

    assert repeated_and_score() == (1, 0)
    install("unrelated", "true")
    assert repeated_and_score() == (0, 0)
    install("tool", "echo done")
    assert repeated_and_score() == (1, 100)
    assert f"{install('tool')} has been installed" in capsys.readouterr().err
    install("tool", "true")
    assert repeated_and_score() == (1, 0)
    assert install("tool") in capsys.readouterr().err
