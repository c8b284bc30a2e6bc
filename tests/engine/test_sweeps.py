"""Blocks share one run, and a model that has only some arms gets only their rows."""

import json
from collections import Counter

import numpy as np
import pytest

import weave
from tests.support import suites
from tests.support.scripted_server import ScriptedServer
from weave.engine.plan import make_plan
from weave.settings import read_config

STREAMS = {"ann": [1, 0], "bo": [1]}
SECRET = "lab-secret-0123456789"
INGESTED = Counter()


class Everything(weave.Memory):
    def __init__(self, context):
        self.seed, self.texts = context.seed, []

    def ingest(self, experience):
        _count(self.seed, experience.id)
        self.texts.insert(0, weave.Recalled(experience.text, [experience.id]))

    def recall(self, query):
        return self.texts


def _count(*what):
    INGESTED[what] += 1


@pytest.fixture(scope="module")
def sweep(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sweep")
    suites.code_suite(folder / "suite", STREAMS)
    with ScriptedServer() as big, ScriptedServer() as small, pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPENAI_API_KEY", ScriptedServer.KEY)
        patch.setenv("LAB", SECRET)
        big.model("big", suites.code_agent)
        small.model("small", suites.code_agent)
        (folder / "sweep.yaml").write_text(f"""
suite: suite
out: run
sandbox: bubblewrap
named_models:
  big: {{model: openai/big, api_base: "{big.url}", input_price: 1, output_price: 10}}
  small:
    model: openai/small
    api_base: {small.url}
    api_key_env: LAB
    temperature: 0.5
    extra_body: {{top_k: 20, note: "a&b=50%"}}
""")
        blocks = [
            {"models": "big", "memories": [Everything], "recall_budget": [500, 1], "repeats": 2},
            {"models": ["big", "small"], "memories": [Everything, "placebo"], "recall_budget": 500},
            {"models": "small", "memories": "oracle", "recall_budget": 500},
        ]
        run = weave.run(config=folder / "sweep.yaml", blocks=blocks, progress=False)
        yield run, big, small


def test_each_model_has_the_arms_of_its_blocks_and_one_baseline(sweep):
    run, _, _ = sweep
    assert Counter(run.episodes()["model", "arm"].iter_rows()) == {
        ("big", "none"): 6,
        ("big", "Everything@1"): 6,
        ("big", "Everything@500"): 6,
        ("big", "placebo:Everything@500"): 3,
        ("small", "none"): 3,
        ("small", "Everything@500"): 3,
        ("small", "placebo:Everything@500"): 3,
        ("small", "oracle@500"): 3,
    }
    gains = {(row["model"], row["arm"]): row for row in run.gains().to_dicts()}
    assert {cell: round(row["delta"], 1) for cell, row in gains.items()} == {
        ("big", "Everything@1"): 0,
        ("big", "Everything@500"): 33.3,
        ("big", "placebo:Everything@500"): 0,
        ("small", "Everything@500"): 33.3,
        ("small", "placebo:Everything@500"): 0,
        ("small", "oracle@500"): 33.3,
    }
    assert all(row["complete"] for row in gains.values())


def test_other_tables_hold_only_what_a_model_ran(sweep):
    run, _, _ = sweep
    controls = run.controls()["model", "arm", "placebo_pairs", "oracle_pairs"].rows()
    assert controls == [("big", "Everything@500", 3, 0), ("small", "Everything@500", 3, 3)]
    assert ("small", "Everything@1") not in run.chain_summary()["model", "arm"].rows()
    assert json.dumps(run.report())
    assert (run.folder / "report.html").is_file()


def test_a_memory_ingests_each_task_once_for_all_models_budgets_and_repeats(sweep):
    assert len(INGESTED) == 9
    assert set(INGESTED.values()) == {1}


def test_a_named_model_has_its_own_endpoint_parameters_price_and_key(sweep):
    run, big, small = sweep
    assert {request.model for request in big.requests} == {"big"}
    assert {
        (r.authorization, r.body["temperature"], r.body["top_k"], r.body["note"])
        for r in small.requests
    } == {(f"Bearer {SECRET}", 0.5, 20, "a&b=50%")}
    spend = dict(run.spend()["model", "cost"].iter_rows())
    assert spend == {"big": pytest.approx(len(big.requests) * 200 / 1e6), "small": None}
    assert "temperature=0.5" in run.report()["run"]["named_models"]["small"]
    files = [path for path in run.folder.rglob("*") if path.is_file()]
    assert not [path for path in files if SECRET.encode() in path.read_bytes()]


def test_each_request_of_an_episode_extends_the_one_before(sweep):
    _, big, _ = sweep
    sent = {json.dumps(request.messages) for request in big.requests}
    later = [request for request in big.requests if request.step]
    assert later
    assert all(json.dumps(request.messages[:-2]) in sent for request in later)
    assert len({json.dumps([r.messages[0], r.body["tools"]]) for r in big.requests}) == 1


def test_a_sweeps_recalls_can_be_measured_alone_from_its_file(tmp_path):
    suites.code_suite(tmp_path / "suite", STREAMS)
    file = tmp_path / "sweep.yaml"
    file.write_text(
        "suite: suite\nout: run\nmodels: openai/a\nparticipants: bo\n"
        "blocks: [{memories: recent}, {memories: oracle}]\n"
    )
    recalls = weave.recall(config=file, progress=False).recalls()
    assert recalls["participant", "arm"].rows() == [("bo", "recent"), ("bo", "oracle")]


def test_a_labelled_memorys_file_lies_beside_the_config(tmp_path):
    suites.code_suite(tmp_path / "suite", STREAMS)
    (tmp_path / "mine.py").write_text("from memory_components.recent import Recent")
    file = tmp_path / "sweep.yaml"
    file.write_text(
        "suite: suite\nmodels: openai/a\nmemories: [a=mine.py:Recent, {b: 'mine.py:Recent'}]\n"
        "switches: {notes: {memory: {c: 'mine.py:Recent'}}}\n"
    )
    assert weave.dry_run(config=file)["arms"] == ["none", "a", "b", "only:notes"]


def test_a_budget_may_be_a_number_of_numpys():
    assert read_config({"suite": "starter", "recall_budget": np.int64(9)}).all_budgets == [9]


def test_a_block_inherits_what_it_leaves_out_and_a_flag_wins_in_every_block(tmp_path):
    suites.code_suite(tmp_path / "suite", STREAMS)
    file = tmp_path / "sweep.yaml"
    file.write_text(
        "suite: suite\nmodels: openai/a\nmemories: bm25\n"
        "blocks:\n- repeats: 3\n- {models: openai/b, memories: []}\n"
    )
    assert make_plan(read_config({}, file)).cells == {
        ("openai/a", "none"): 3,
        ("openai/a", "bm25"): 3,
        ("openai/b", "none"): 1,
    }
    flagged = make_plan(read_config({"models": ["openai/c"], "repeats": 2}, file))
    assert flagged.cells == {("openai/c", "none"): 2, ("openai/c", "bm25"): 2}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("blocks:\n- model: openai/a", r"yaml:3: blocks\[0\].model: unknown key.*'models'"),
        ("blocks:\n- memories: bm25", "Block 1 has no `models`"),
        ("blocks:\n- {models: openai/a, repeats: 0}", r"yaml:3: blocks\[0\].repeats"),
        ("models: openai/a, openai/b", "in brackets"),
        ("named_models:\n  lab: {api_base: x}", "yaml:3: named_models.lab: say which model"),
        ("named_models: {large: openai/a}\nmodels: larg", "Did you mean 'large'"),
        ("named_models: {a: {model: openai/a, api_key: sk-1}}\nmodels: a", "api_key_env"),
        ("named_models: {a: {model: openai/a, api_key_env: sk-1}}\nmodels: a", "not a key"),
        ("named_models: {a: {model: openai/a, cached_input_price: 1}}\nmodels: a", "input_price"),
        ("blocks: [{models: 'openai/a?label=x'}, {models: 'openai/b?label=x'}]", "the label x"),
        ("switches: {a: {tags: x}}", "switches.a: give this switch a memory"),
        ("switches: {a: {memory: bm25}, b: {memory: recent}}", "one recall"),
        ("switches: {a: {memory: oracle}}", "has a control"),
        ("switches: {a: {skills: absent}}", "absent"),
        ("max_cost:", "yaml:2: max_cost is blank"),
        ("max_cost: -1", "yaml:2: max_cost"),
    ],
)
def test_a_wrong_sweep_is_refused_with_its_place(tmp_path, text, said):
    suites.code_suite(tmp_path / "suite", STREAMS)
    (tmp_path / "sweep.yaml").write_text(f"suite: suite\n{text}\n")
    with pytest.raises(weave.WeaveError, match=said) as refusal:
        weave.run(config=tmp_path / "sweep.yaml", out=tmp_path / "run")
    assert "sk-1" not in str(refusal.value)
    assert not (tmp_path / "run").exists()
