"""A cost is unknown where it is unknown, and only there."""

import pytest

import weave
from tests.support import suites
from tests.support.scripted_server import Reply, call


class Uncited(weave.Memory):
    def ingest(self, experience):
        pass

    def recall(self, query):
        return [weave.Recalled("The code is somewhere.")]


class Hosted(Uncited):
    unmetered = True


@pytest.fixture
def run(tmp_path):
    suite = suites.code_suite(tmp_path / "suite", {"ann": [1]})
    return lambda *memories: suites.run(suite, tmp_path / "run", agent="noop", memories=memories)


def test_a_service_that_is_not_metered_has_unknown_tokens_and_not_none(run):
    rows = run(Uncited, Hosted).overhead()["arm", "extra_cost", "extra_tokens"].rows()
    assert rows == [("Uncited", 0, 0), ("Hosted", None, None)]


def test_a_skipped_control_leaves_its_memorys_cost_known(run):
    done = run(Uncited, "sources")
    assert done.counts()["skipped"] == 1
    assert done.memories()["memory", "recalls", "cost"].rows() == [("Uncited", 1, 0)]
    assert done.costs()["cost"].null_count() == 0


def test_prices_that_come_later_apply_to_a_diagnostics_stored_calls(run, server):
    def charged(**prices):
        judge = server.model("judge", '{"rating": 0}', **prices)
        found = weave.diagnose(done, diagnostics=["relevance-judged"], judge=judge, progress=False)
        return found.costs().filter(stage="diagnostic")["cost"].item()

    done = run(Uncited)
    assert charged() is None
    assert charged(input_price=1, output_price=2) == pytest.approx(120e-6)
    assert len(server.calls("judge")) == 1


def test_what_a_memory_returned_as_a_tool_counts_as_recalled(tmp_path, server):
    def agent(request):
        names = (tool["function"]["name"] for tool in request.body["tools"])
        search = next((name for name in names if name != "bash"), None)
        return call(search, {"query": "code"}) if search and not request.step else "Done."

    suite = suites.code_suite(tmp_path / "suite", {"ann": [1]})
    settings = {"models": [server.model("agent", agent)], "memories": [Uncited]}
    settings |= {"delivery": ["prompt", "tool"], "recall_budget": [50, 100]}
    rows = suites.run(suite, tmp_path / "run", **settings).memories()
    assert rows["memory", "empty_recalls", "recalled_tokens"].rows() == [
        ("Uncited", 0, 5),
        ("Uncited/tool", 0, 5),
    ]


def test_tokens_that_no_provider_reported_are_marked_and_give_no_difference(tmp_path, server):
    suite = suites.code_suite(tmp_path / "suite", {"ann": [1]})
    model = server.model("agent", Reply("Done.", usage=False))
    done = suites.run(suite, tmp_path / "run", models=[model], memories=[Uncited])
    assert done.work().filter(metric="tokens")["pairs", "delta"].row(0) == (0, None)
    for table in (done.episodes(), done.spend(), done.costs().filter(stage="agent")):
        assert table["tokens_estimated"].all()
    assert not done.memories()["tokens_estimated"].item()
