"""The script, and the configs that ship with it, by dry runs."""

import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

import weave
from tests.support import suites
from tests.support.loopback import loopback_only
from weave.engine.plan import make_plan
from weave.settings import read_config

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def office():
    return weave.load_suite("office?light=true")


@pytest.mark.parametrize(
    ("name", "models", "arms", "unpriced"),
    [("pilot", 1, 3, []), ("paper-memories", 1, 7, ["supermemory"]), ("paper-models", 5, 2, [])],
)
def test_a_shipped_config_plans_its_study(office, tmp_path, name, models, arms, unpriced):
    for library in ("mem0", "langmem", "supermemory", "codex_cli_bin"):
        if not find_spec(library):
            pytest.skip(f"{library} is not installed")
    file = ROOT / "configs" / f"{name}.yaml"
    assert read_config({}, file).suite == "office"
    with loopback_only():
        plan = weave.dry_run(office, config=file, out=tmp_path / "run")
    targets = 28 if name == "pilot" else office.info()["core_tasks"]
    assert (plan["agent"], plan["rubric"]) == ("codex", "graded")
    assert plan["episodes_to_run"] == targets * models * arms
    assert [line["of"] for line in plan["costs"] if line["cost_high"] is None] == unpriced
    assert 0 < plan["known_low"] < plan["known_high"]


def test_the_manuals_blocks_plan_as_it_says(office, tmp_path):
    page = (ROOT / "docs/topics/large-studies.md").read_text()
    text = re.search(r"```yaml\n# sweep.yaml\n(.*?)```", page, re.S)[1]
    (tmp_path / "study.yaml").write_text(text)
    cells = make_plan(read_config({"suite": office}, tmp_path / "study.yaml")).cells
    assert (cells["openai/gpt-5.5", "bm25@4000"], cells["openai/gpt-5.5", "bm25@1000"]) == (3, 1)
    assert [arm for model, arm in cells if model == "lab"] == ["none", "bm25@1000", "bm25@4000"]


def test_the_script_is_the_run_command_with_a_file(tmp_path):
    suites.code_suite(tmp_path / "suite")
    (tmp_path / "sweep.yaml").write_text("suite: suite\nagent: noop\nmemories: oracle\n")

    def sweep(*arguments):
        command = [sys.executable, ROOT / "scripts" / "sweep.py", *arguments]
        return subprocess.run(command, capture_output=True, text=True)

    shown = sweep(tmp_path / "sweep.yaml", "--dry-run", "--repeats", "2")
    assert (shown.returncode, "to run: at most 32\n" in shown.stdout) == (0, True)
    assert (sweep().returncode, sweep().stderr[:6]) == (2, "Usage:")
