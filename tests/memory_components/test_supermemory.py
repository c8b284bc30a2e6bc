"""The real Supermemory SDK, against a stand-in for the service."""

from importlib.util import find_spec

import pytest

import weave
from tests.support import memory_trials, suites
from tests.support.library_trials import GATE, QUESTION, recalled, warns
from tests.support.supermemory_service import SupermemoryService, document_state
from weave.errors import SetupError

pytestmark = pytest.mark.skipif(not find_spec("supermemory"), reason="needs the supermemory extra")


@pytest.fixture(autouse=True)
def service(monkeypatch):
    # The SDK would back off for half a minute.
    monkeypatch.setattr("supermemory.core.http_client._retry_timeout", lambda **_: 0)
    with SupermemoryService() as stand_in:
        monkeypatch.setenv("SUPERMEMORY_BASE_URL", stand_in.url)
        monkeypatch.setenv("SUPERMEMORY_API_KEY", stand_in.KEY)
        yield stand_in


@pytest.fixture
def recall(server, tmp_path):
    def run(memory="supermemory", tasks=(GATE, QUESTION)):
        return memory_trials.recall(memory, server, tmp_path, None, list(tasks))

    return run


def test_it_earns_the_known_gain(server, tmp_path):
    memory_trials.completes_a_run("supermemory", server, tmp_path)


def test_it_passes_the_conformance_kit(server, service):
    memory_trials.passes_the_kit("supermemory", server)
    assert service.namespaces == {}


@pytest.mark.parametrize("mode", ["hybrid", "chunks"])
def test_it_waits_for_the_memories_and_cites_their_task(recall, service, mode):
    run = recall(f"supermemory?mode={mode}")
    assert recalled(run) == ("[2026-03-01] The code of the gate is 4711.", ["gate"])
    ((document,),) = service.deleted.values()
    assert document.body["date"].startswith("2026-03-01")


def test_it_returns_more_than_the_default(recall):
    facts = " ".join(f"The code of the gate is {number}." for number in range(22))
    run = recall(tasks=[suites.note("all", facts), QUESTION])
    assert run.recalls()["offered_items"].item() == run.memories()["items_stored"].item() == 22


def test_a_long_task_is_sent_in_documents_that_the_service_indexes(recall, service):
    long = suites.note("long", "Notwithstanding international developments. " * 2000)
    run = recall("supermemory?indexing_timeout=20", [long, GATE, QUESTION])
    assert "4711" in recalled(run)[0]
    (documents,) = service.deleted.values()
    assert sum(each.body["content"].count("international") for each in documents) >= 1995


def test_its_cost_is_unknown_and_not_zero(recall):
    assert recall().memories()["cost"].to_list() == [None]


def test_each_run_and_participant_has_a_namespace_that_is_deleted(service, tmp_path):
    suite = suites.write_suite(
        tmp_path / "suite", {"ann": [GATE, QUESTION], "bo": [GATE, QUESTION]}
    )
    for name in ("first", "second"):
        weave.recall(suite, memories=["supermemory"], out=tmp_path / name, progress=False)
    assert service.namespaces == {}
    assert [len(documents) for documents in service.deleted.values()] == [1, 1, 1, 1]
    assert all(name.startswith("weave-") for name in service.deleted)


@pytest.mark.parametrize(
    ("route", "answer", "cause"),
    [
        ("add", (400, {"error": "the request is odd"}), "the request is odd"),
        ("search", (500, {"error": "the service is down"}), "the service is down"),
        ("search", (200, "Happy to help!"), "not JSON"),
        ("search", (200, '{"results": [{"memory": "The co'), "not JSON"),
        ("get", (200, document_state("failed", "done")), "failed to process"),
        ("get", (200, document_state("done", "dreaming")), "did not finish indexing in 1 s"),
    ],
)
def test_a_failing_service_is_an_error_that_leaves_nothing(recall, service, route, answer, cause):
    service.faults[route] = answer
    run = recall("supermemory?indexing_timeout=1" if route == "get" else "supermemory")
    assert run.counts()["errored"] == 1
    warns(run, "supermemory", cause)
    assert service.namespaces == {}


def test_a_namespace_that_cannot_be_deleted_is_named(recall, service):
    service.faults["delete"] = (400, {"error": "no"})
    run = recall()
    (left,) = service.namespaces
    warns(run, "supermemory", left)


@pytest.mark.parametrize("key", ["", "sm-wrong-0123456789"])
def test_a_missing_or_wrong_key_stops_the_run(recall, monkeypatch, key):
    monkeypatch.setenv("SUPERMEMORY_API_KEY", key)
    with pytest.raises(SetupError, match="SUPERMEMORY_API_KEY"):
        recall()
