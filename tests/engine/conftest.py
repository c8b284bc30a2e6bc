from functools import partial

import pytest

from tests.support import suites


@pytest.fixture
def run_codes(tmp_path, server):
    """Runs the code suite with its scripted agent, into one folder."""
    suite = suites.code_suite(tmp_path / "suite")
    model = server.model("agent", suites.code_agent, input_price=1, output_price=10)
    return partial(suites.run, suite, tmp_path / "run", models=[model])


@pytest.fixture
def run_task(tmp_path, server):
    """Runs one target, after one note, with an agent's script."""

    def run(script, *, task=None, model_options=None, header=None, **settings):
        tasks = [suites.note("before", "Remember to write out.txt."), task or suites.task("t")]
        suite = suites.write_suite(tmp_path / "suite", {"ann": tasks}, **(header or {}))
        model = server.model("agent", script, **(model_options or {}))
        return suites.run(suite, tmp_path / "run", models=[model], **settings)

    return run
