"""An edit to what a rubric reads never returns the old scores."""

import sys

import pytest

from tests.support import suites

RUBRIC = """
import os
class Mine:
    def __init__(self):
        self.points = {at_first}
    def score(self, submission):
        return {{"workspace": float({later})}}
"""


@pytest.mark.parametrize("folder", ["own", "site-packages"])
@pytest.mark.parametrize(
    ("at_first", "later"), [('os.environ["POINTS"]', "self.points"), (0, 'os.environ["POINTS"]')]
)
def test_what_it_reads_counts_whenever_it_reads_it(
    tmp_path, server, monkeypatch, folder, at_first, later
):
    (tmp_path / folder).mkdir()
    (tmp_path / folder / "pointed.py").write_text(RUBRIC.format(at_first=at_first, later=later))
    monkeypatch.setattr(sys, "path", list(sys.path))
    suite = suites.write_suite(tmp_path / "suite", {"ann": [suites.task("t")]})
    models = [server.model("agent", "Hi")]
    rubric = f"{tmp_path}/{folder}/pointed.py:Mine"
    for points in (10, 20):
        monkeypatch.setenv("POINTS", str(points))
        run = suites.run(suite, tmp_path / "run", rubric=rubric, models=models)
        assert run.episodes()["workspace"].item() == points
    assert len(server.requests) == 1
