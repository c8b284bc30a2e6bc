"""The documented plug-in works as a package of its own."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support import suites

DOCS = Path(__file__).parents[3] / "docs"
EXAMPLE = DOCS / "examples" / "plugin"


def test_once_installed_it_passes_the_kit_and_runs_by_name(tmp_path):
    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        line = [sys.executable, "-m", *arguments]
        done = subprocess.run(line, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    shutil.copytree(EXAMPLE, tmp_path / "source")
    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check")
    python("pip", "install", *offline, "--target", "site", "./source")
    shutil.rmtree(tmp_path / "source")
    suites.code_suite(tmp_path / "suite")
    python("weave", "check-memory", "overlap")
    python("weave", "recall", "./suite", "--memory", "overlap?top_k=5", "--out", "run")
    [row] = json.loads(python("weave", "report", "run", "--json"))["retrieval"]
    assert (row["arm"], row["evidence_recall"]) == ("overlap?top_k=5", 100)
