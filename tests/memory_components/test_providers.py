"""Libraries' own parameters, against providers that refuse them; and what each memory holds."""

import pytest

import weave
from tests.support import suites
from tests.support.lent import Context, experience
from tests.support.library_models import langmem_model, mem0_model
from tests.support.library_trials import GATE, QUESTION, recalled
from tests.support.providers import Anthropic, DeepSeek
from weave.plugins import load_plugin


@pytest.mark.parametrize(
    ("memory", "kind", "script"),
    [("mem0", Anthropic, mem0_model), ("langmem", DeepSeek, langmem_model)],
)
def test_a_library_works_with_no_options(server, tmp_path, monkeypatch, memory, kind, script):
    pytest.importorskip("memory_components." + memory, exc_type=ImportError)
    monkeypatch.setenv(kind.variables[0], kind.KEY)
    tasks = [GATE, suites.note("more", "The code of the shed is 12."), QUESTION]
    suite = suites.write_suite(tmp_path / "suite", {"ann": tasks})
    with kind() as provider:
        provider.script = script
        models = {"memory_model": provider.spec(), "embedder": server.model("embedder")}
        run = weave.recall(suite, memories=[memory], out=tmp_path / "run", progress=False, **models)
    assert "4711" in recalled(run)[0]
    assert len(provider.broken) <= 1


@pytest.mark.parametrize("name", ["summary", "notes", "a-mem", "memorybank"])
def test_it_lists_what_it_holds(name):
    memory = load_plugin("memories", name)(Context())
    assert list(memory.stored()) == []
    memory.ingest(experience("gate", "Note this.\nThe code of the gate is 4711."))
    assert any("4711" in item.text for item in memory.stored())
