"""The control `sources`, which adds to a recall the tasks that it cites."""

import pytest

import weave
from tests.support.suites import note, task, write_suite
from weave import Memory, Recalled
from weave.errors import InputError


class Citing(Memory):
    def __init__(self, context, cites: str = "", items: int = 1):
        super().__init__(context)
        self.items = [Recalled(f"Hint number {n}.", cites.split()) for n in range(items)]

    def ingest(self, experience):
        pass

    def recall(self, query):
        return self.items


@pytest.fixture
def recall(tmp_path):
    tasks = [
        note("door", "The door code is 4417. It changes in June."),
        note("rain", "It rained."),
        note("private", "A secret.", ingest=False),
        task("t", depends_on=["door"], snippets=["code is 4417", "changes in June"]),
        note("later", "The future."),
    ]
    suite = write_suite(tmp_path / "suite", {"ann": tasks})

    def recall(*memories, **settings):
        memories = [*(f"{__file__}:Citing?{each}" for each in memories), "sources"]
        out = tmp_path / "run"
        return weave.recall(suite, memories=memories, out=out, progress=False, **settings)

    return recall


def test_only_cited_tasks_of_the_history_are_added(recall):
    plain, sourced = recall("cites=door private t later").recalls().to_dicts()
    assert sourced["arm"] == plain["arm"] + "+sources"
    assert sourced["text"] == (
        "Hint number 0.\n\n[Task door, 2026-03-01]\n"
        "user: The door code is 4417. It changes in June."
    )
    assert (plain["evidence_recall"], plain["snippet_recall"]) == (100, 0)
    assert (sourced["evidence_recall"], sourced["snippet_recall"]) == (100, 100)


def test_a_long_recall_leaves_half_of_the_same_budget_to_its_sources(recall):
    plain, sourced = recall("cites=door&items=99", recall_budget=100).recalls().to_dicts()
    assert "4417" in sourced["text"] and "4417" not in plain["text"]
    assert sourced["text"].startswith("Hint number 0.")
    assert 90 < sourced["injected_tokens"] <= 100


def test_a_memory_that_cites_nothing_is_skipped_and_not_passed_off_as_sourced(recall):
    assert recall("items=1").counts()["skipped"] == 1


def test_sources_need_a_memory(recall):
    with pytest.raises(InputError, match="--memory bm25"):
        recall()
