"""The manual's Python and YAML run as they stand, on scripted models and two targets."""

from functools import partial

import pytest
import yaml

import weave
from tests.docs.pages import PAGES, blocks, spans
from tests.support import suites
from tests.support.loopback import loopback_only
from tests.support.scripted_server import bash, verdict
from weave.engine.plan import make_plan
from weave.settings import read_config

PYTHON_RUN_HERE = {
    "README.md",
    *(f"docs/{name}.md" for name in ("running", "diagnostics", "graded", "agents")),
    *(f"docs/{name}.md" for name in ("writing-a-memory", "contributing")),
}
PYTHON_THAT_NEEDS_AN_ACCOUNT = {"docs/datasets.md", "docs/memories/supermemory.md"}
YAML_LOADED_HERE = {"docs/suite-format.md", "docs/probes.md", "docs/sweeps.md"}


def execute(page, **names):
    """Run a page's blocks in order, as the cells of one notebook."""
    names = {"__name__": "__main__", "weave": weave, **names}
    for block in blocks(page, "python"):
        exec(compile(block, page, "exec"), names)
    return names


def any_role(request):
    """An agent that writes one file, and a judge that is content with it."""
    if request.body.get("tools"):
        return "Done." if request.step else bash("echo done > note.txt")
    return verdict(True)


@pytest.fixture
def hosted(server, tmp_path, monkeypatch):
    """The manual's models answer from loopback, and its runs are small."""
    server.scripts |= dict.fromkeys(("gpt-5.5", "gpt-5.4-mini"), any_role)
    for variable in ("OPENAI_BASE_URL", "OPENAI_API_BASE"):
        monkeypatch.setenv(variable, server.url)
    monkeypatch.setattr(weave, "run", partial(weave.run, sample=2, sandbox="bubblewrap"), False)
    monkeypatch.chdir(tmp_path)
    with loopback_only():
        yield server


def test_no_example_goes_untried():
    python = {page for page in PAGES if blocks(page, "python")}
    assert python == PYTHON_RUN_HERE | PYTHON_THAT_NEEDS_AN_ACCOUNT
    assert {page for page in PAGES if blocks(page, "yaml")} == YAML_LOADED_HERE
    for page in PYTHON_THAT_NEEDS_AN_ACCOUNT:
        assert all(compile(block, page, "exec") for block in blocks(page, "python"))


def test_the_readmes_memory_recalls(tmp_path):
    (tmp_path / "mine.py").write_text(blocks("README.md", "python")[0])
    memory = f"{tmp_path}/mine.py:Latest"
    run = weave.recall("starter", memories=[memory], out=tmp_path / "run", progress=False)
    assert 0 < run.retrieval()["evidence_recall"][0] < 100


def test_the_first_run_and_then_its_diagnostics(hosted):
    run = execute("docs/running.md")["run"]
    assert run.gains().filter(metric="workspace").select("arm", "pairs").rows() == [
        ("bm25", 2),
        ("placebo:bm25", 2),
    ]
    assert "continuity" in execute("docs/diagnostics.md")["run"].diagnostics()["diagnostic"]
    assert "win_rate" in execute("docs/graded.md")["run"].diagnostics()["measure"]


def test_the_guides_agent_does_a_task(server, tmp_path):
    suite = suites.write_suite(tmp_path / "suite", {"ann": [suites.task("t")]})
    (tmp_path / "mine.py").write_text(blocks("docs/agents.md", "python")[0])
    agent, model = f"{tmp_path}/mine.py:OneCommand", server.model("m", "echo 1 > out.txt")
    run = suites.run(suite, tmp_path / "run", agent=agent, models=[model])
    assert run.episodes()["workspace"].item() == 100


def test_the_guides_memory_passes_the_guides_test():
    execute("docs/writing-a-memory.md")["test_it_keeps_the_contract"]()


def test_the_contributors_test_passes(server, tmp_path):
    execute("docs/contributing.md")["test_the_oracle_earns_the_known_gain"](server, tmp_path)


def test_the_example_suite_is_valid(tmp_path):
    for block in blocks("docs/suite-format.md", "yaml"):
        file = tmp_path / block.splitlines()[0].removeprefix("# ")
        file.parent.mkdir(exist_ok=True)
        file.write_text(block)
    found = weave.validate(tmp_path, sandbox="bubblewrap", progress=False)
    assert (found.problems, found.checks) == ((), 2)


def test_the_example_probe_is_valid(tmp_path):
    (declared,) = map(yaml.safe_load, blocks("docs/probes.md", "yaml"))
    review = suites.note("refund-review", "Refund totals now cover 14 days.")
    suite = suites.write_suite(tmp_path, {"ann": [review, suites.task("total", **declared)]})
    found = weave.validate(suite, sandbox="bubblewrap", progress=False)
    assert (found.problems, found.probes) == ((), 1)


def test_the_smallest_sweep_runs_both_models_within_its_limit(hosted, tmp_path):
    (tmp_path / "sweep.yaml").write_text(blocks("docs/sweeps.md", "yaml")[0])
    run = weave.run(config="sweep.yaml", max_cost=20)
    assert run.gains().filter(metric="workspace")["model"].n_unique() == 2
    assert run.counts()["completed"] == run.counts()["planned"] == 8


def test_the_switches_make_the_arms_that_the_page_names(tmp_path):
    (block,) = (each for each in blocks("docs/sweeps.md", "yaml") if each.startswith("switches:"))
    for name in ("sweep.yaml", "skills/memos.md", "bin/calculate"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(block if name == "sweep.yaml" else "#!/bin/sh\n")
    settings = {"suite": suites.code_suite(tmp_path / "suite"), "models": ["openai/gpt-5.5"]}
    plan = make_plan(read_config(settings, tmp_path / "sweep.yaml"))
    assert {arm.name for arm in plan.arms} - {"none"} == {
        span for span in spans("docs/sweeps.md") if span.startswith(("only:", "all-on"))
    }
