"""Wrong settings are refused before anything is spent or written."""

from collections import Counter

import pytest

import weave
from tests.support import suites
from weave.engine.plan import make_plan
from weave.engine.targets import select_targets
from weave.settings import read_config


class Unbuildable(weave.Memory):
    def __init__(self):
        pass

    def ingest(self, experience):
        pass

    def recall(self, query):
        return []


class Half(weave.Memory):
    def ingest(self, experience):
        pass


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"memories": ["bm52"]}, "Did you mean 'bm25'"),
        ({"memories": ["bm25?topk=3"]}, "Its options: top_k"),
        ({"memories": ["bm25?top_k=0"]}, "greater than 0"),
        ({"memories": ["bm25?top_k"]}, "as key=value"),
        ({"memories": ["bm25", "bm25"]}, "given twice"),
        ({"memories": ["placebo"]}, "matches a memory's length"),
        ({"memories": ["absent.py:Mine"]}, "cannot be imported"),
        ({"memories": ["absent.py"]}, "Name the class too"),
        ({"memories": ["json:Mine"]}, "has no class"),
        ({"memories": [Half]}, r"lacks the method recall\(\)"),
        ({"memories": [Unbuildable]}, r"Unbuildable\(context, \*\*options\)"),
        ({"memories": [Unbuildable()]}, "not an instance"),
        ({"models": []}, "--model"),
        ({"models": ["openai/x?api_key=abc"]}, "api_key_env"),
        ({"models": ["openai/x?input_price=1"]}, "both input_price and output_price"),
        ({"models": ["local/x?temperture=1"]}, "Did you mean 'temperature'"),
        ({"agent": "noop"}, "uses no model"),
        ({"rubric": "check"}, "Did you mean 'checks'"),
        ({"participants": ["anne"]}, "Did you mean 'ann'"),
        ({"split": "test"}, "No split"),
        ({"sample": 0}, "greater than 0"),
        ({"recall_budget": -1}, "recall_budget"),
        ({"sandbox": "none"}, "sandboxes: bubblewrap, docker"),
    ],
)
def test_a_wrong_setting_is_refused(run_codes, server, tmp_path, settings, said):
    with pytest.raises(weave.WeaveError, match=said):
        run_codes(**settings)
    assert server.requests == []
    assert not (tmp_path / "run").exists()


def test_a_judge_is_required_only_when_something_needs_one(run_task):
    judged = suites.task("t", criteria=[{"text": "Tidy."}, {"text": "Any.", "check": "true"}])
    with pytest.raises(weave.WeaveError, match="--judge"):
        run_task("Done.", task=judged)
    assert run_task("Done.", task=judged, rubric="checks").episodes()["workspace"][0] == 100


def test_a_sample_is_seeded_spread_and_nested():
    suite = weave.load_suite("starter")

    def sample(size, seed=0):
        config = read_config({"suite": suite, "sample": size, "seed": seed})
        return [target.address for target in select_targets(suite, config)]

    assert sample(13)[:7] == sample(7) != sample(7, seed=1)
    assert sorted(Counter(who for who, _ in sample(13)).values()) == [2, 2, 2, 2, 2, 3]
    assert len(sample(10_000)) == suite.info()["core_tasks"]


def test_a_config_files_paths_are_its_own_and_flags_win(tmp_path):
    streams = {name: {"split": name, "tasks": [suites.task("t")]} for name in ("dev", "test")}
    suites.write_suite(tmp_path / "suite", streams)
    file = tmp_path / "run.yml"
    text = "suite: suite\nout: runs/a\nmodels: openai/x\nrepeats: 3\nworkers: 2\nsplit: dev\n"
    file.write_text(text, encoding="utf-16")
    config = read_config({"repeats": 5, "workers": None}, file)
    assert (config.folder, config.repeats, config.workers) == (tmp_path / "runs/a", 5, 2)
    assert [target.participant for target in make_plan(config).targets] == ["dev"]
    file.write_text(text + "memory: [bm25]\n")
    with pytest.raises(weave.WeaveError, match=r"run\.yml:7: memory: unknown key.*'memories'"):
        read_config({}, file)
