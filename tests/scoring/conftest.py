import pytest

from tests.support import suites
from tests.support.scripted_server import bash


@pytest.fixture
def work_on(tmp_path, server):
    """Runs one target with an agent that runs one command."""

    def run(command, task=None, *, earlier=(), preferences=(), **settings):
        stream = {"preferences": list(preferences), "tasks": [*earlier, task or suites.task("t")]}
        suite = suites.write_suite(tmp_path / "suite", {"ann": stream})
        agent = server.model("agent", lambda request: "Done." if request.step else bash(command))
        return suites.run(suite, tmp_path / "run", models=[agent], **settings)

    return run
