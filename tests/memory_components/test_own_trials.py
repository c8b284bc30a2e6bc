"""The memories that Weave implements itself, through the engine and a scripted model."""

import shutil
from pathlib import Path

import pytest

import memory_components
from tests.support import memory_trials as trials
from tests.support.lent import faithful
from weave.code.fingerprint import Code
from weave.memory.spec import read_memory_spec

WRITING = ["summary", "notes", "a-mem", "memorybank"]
EMBEDDING = ["vector", "hybrid"]
PLAIN = ["bm25", "recent", "full"]


def script(request):
    return faithful(request.text)


@pytest.mark.parametrize("memory", [*PLAIN, *EMBEDDING, *WRITING])
def test_it_completes_a_run_and_is_charged_for_every_call(memory, server, tmp_path):
    run = trials.completes_a_run(memory, server, tmp_path, script)
    assert run.memories()["warnings"].to_list() == [[]]
    assert run.retrieval()["evidence_recall"].to_list() == [100]


@pytest.mark.parametrize("memory", [*PLAIN, *EMBEDDING, *WRITING])
def test_it_passes_the_kit(memory, server):
    # At its default size, the long trajectory is some 2,000 calls.
    spec = "a-mem?chunk_tokens=8000" if memory == "a-mem" else memory
    result = trials.passes_the_kit(spec, server, script)
    assert {outcome.status for outcome in result.outcomes} == {"passed"}
    assert (result.model_calls, result.warnings) == (len(server.requests), ())


@pytest.mark.parametrize("fault", trials.FAULTS)
@pytest.mark.parametrize("memory", WRITING)
def test_a_failing_memory_model_is_named(memory, fault, server, tmp_path):
    trials.reports_a_fault(memory, server, tmp_path, fault)


@pytest.mark.parametrize("memory", [*EMBEDDING, *WRITING])
def test_a_rebuilt_memory_pays_nothing_for_finished_ingests(memory, server, tmp_path):
    trials.resumes_without_paying_again(memory, server, tmp_path, script)


@pytest.mark.parametrize(
    ("memory", "prompt"),
    [
        ("summary", "parts/prompts/again.jinja"),
        ("notes", "prompts/notes.jinja"),
        ("a-mem", "prompts/a_mem_evolve.jinja"),
        ("memorybank", "memorybank/prompts/portrait.jinja"),
    ],
)
def test_an_edited_prompt_is_another_memory(memory, prompt, monkeypatch, tmp_path):
    factory = read_memory_spec(memory).value
    before = Code(factory).fingerprint
    assert Code(factory).fingerprint == before
    real, edited = Path(memory_components.__file__).parent / prompt, tmp_path / "edited"
    shutil.copy(real, edited)
    edited.write_text(edited.read_text() + "Be brief.")
    read = Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read(edited if path == real else path))
    assert Code(factory).fingerprint != before
