"""The real Mem0, on scripted models."""

import os
import subprocess
import sys
from importlib.util import find_spec
from types import SimpleNamespace

import pytest

from tests.support import library_trials, memory_trials, suites
from tests.support.library_models import mem0_model
from tests.support.library_trials import GATE, QUESTION, recalled, warns
from tests.support.scripted_server import Reply
from weave.errors import SetupError

# Not importorskip, which would import it with its telemetry on.
pytestmark = pytest.mark.skipif(not find_spec("mem0"), reason="needs the mem0 extra")


def test_it_earns_the_known_gain_and_every_call_is_charged(server, tmp_path):
    memory_trials.completes_a_run("mem0", server, tmp_path, mem0_model)


def test_it_passes_the_conformance_kit(server):
    memory_trials.passes_the_kit("mem0", server, mem0_model)


@pytest.mark.parametrize("fault", memory_trials.FAULTS)
def test_a_failing_model_is_named_with_the_cause(server, tmp_path, fault):
    memory_trials.reports_a_fault("mem0", server, tmp_path, fault)


def test_a_stopped_run_does_not_pay_again(server, tmp_path):
    memory_trials.resumes_without_paying_again("mem0", server, tmp_path, mem0_model)


def test_a_rebuilt_memory_calls_no_model_and_recalls_the_same(server, tmp_path):
    library_trials.rebuilds_for_nothing("mem0", server, tmp_path, mem0_model)


def test_no_proxy_or_address_in_the_environment_diverts_it(server, tmp_path, monkeypatch):
    library_trials.ignores_the_environment("mem0", server, tmp_path, mem0_model, monkeypatch)


def test_the_extractor_sees_roles_tools_and_only_the_tasks_date(server, tmp_path):
    prompt = library_trials.sees_tools_and_dates("mem0", server, tmp_path, mem0_model)
    assert "user: Look it up.\nassistant: ```bash\ncat gate.txt" in prompt
    assert "## Observation Date\n2019-05-17\n\n## Current Date\n2019-05-17" in prompt


def test_it_returns_more_than_its_default_and_says_that_it_is_dense_only(server, tmp_path):
    settings = library_trials.fills_a_budget("mem0", server, tmp_path, mem0_model)
    assert (settings["search"], settings["entity_linking"]) == ("dense only", "false")


def test_a_long_message_reaches_the_embedder_in_pieces_and_loses_nothing(server, tmp_path):
    long = suites.note("long", "Drizzle again today.\n" * 200 + GATE["instruction"])
    run = memory_trials.recall(
        "mem0?chunk_tokens=300", server, tmp_path, mem0_model, [long, QUESTION]
    )
    assert GATE["instruction"] in recalled(run)[0]
    assert max(len(text) for call in server.calls("embedder") for text in call.body["input"]) < 2000


@pytest.mark.parametrize(
    "reply", ['{"facts": [{"text": "a"}]}', '{"memory": ["a"]}', '{"memory": [{"fact": "a"}]}']
)
def test_a_reply_of_the_wrong_shape_is_reported(server, tmp_path, reply):
    run = memory_trials.recall("mem0", server, tmp_path, reply, [GATE, QUESTION])
    warns(run, "mem0", "not the JSON list of facts")


def test_its_own_limit_on_a_reply_loses_nothing_of_a_model_that_reasons(server, tmp_path):
    def reasoning(request):
        is_limited = request.body.keys() & {"max_tokens", "max_completion_tokens"}
        return Reply("Let me think", finish="length") if is_limited else mem0_model(request)

    run = memory_trials.recall("mem0", server, tmp_path, reasoning, [GATE, QUESTION])
    assert "4711" in recalled(run)[0]


def test_finding_nothing_to_remember_is_no_fault_of_the_models(server, tmp_path):
    run = memory_trials.recall("mem0", server, tmp_path, '{"memory": []}', [GATE, QUESTION])
    assert not recalled(run)[0]
    assert not any("memory model" in warning for warning in run.warnings())


@pytest.mark.parametrize(
    ("name", "module", "fix"),
    [
        ("spacy", {"util": SimpleNamespace(is_package=lambda _: False)}, "spacy download"),
        ("fastembed", {"SparseTextEmbedding": lambda **_: 1 / 0}, "Qdrant/bm25"),
    ],
    # An id is put in the environment, and messages hide what that holds.
    ids=["spacy", "fastembed"],
)
def test_an_optional_model_is_asked_for_and_never_downloaded(
    server, tmp_path, monkeypatch, name, module, fix
):
    monkeypatch.setitem(sys.modules, name, SimpleNamespace(**module))
    with pytest.raises(SetupError, match=fix):
        memory_trials.recall("mem0", server, tmp_path, mem0_model, [GATE, QUESTION])


def test_importing_it_turns_telemetry_off_and_leaves_the_home_folder_alone(tmp_path):
    code = (
        "import os, memory_components.mem0, mem0.memory.telemetry as telemetry;"
        "assert not telemetry.MEM0_TELEMETRY and 'MEM0_DIR' not in os.environ"
    )
    kept = {name: value for name, value in os.environ.items() if not name.startswith("MEM0_")}
    subprocess.run([sys.executable, "-c", code], env=kept | {"HOME": str(tmp_path)}, check=True)
    assert list(tmp_path.iterdir()) == []
