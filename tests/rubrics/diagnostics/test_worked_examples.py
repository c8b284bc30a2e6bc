"""Each diagnostic gives the number that is worked out by hand."""

from pytest import approx

from tests.rubrics.diagnostics import expenses
from tests.rubrics.diagnostics.expenses import diagnose, values


def test_relevance_by_sources_counts_an_empty_recall_but_gives_it_no_precision(expenses_run):
    rows = diagnose(expenses_run, "relevance-sources")
    assert values(rows) == approx({"recall": 100 / 6, "precision": 25})
    assert (rows["recall"]["pairs"], rows["precision"]["pairs"]) == (2, 1)


def test_relevance_by_embeddings_applies_only_where_there_are_snippets(expenses_run, server):
    rows = diagnose(expenses_run, "relevance-embeddings", embedder=server.model("words"))
    assert values(rows) == approx({"recall": 200 / 3, "precision": 50})
    assert rows["recall"]["pairs"] == 1


def test_judged_relevance_rates_an_empty_recall_0_without_asking(expenses_run, server):
    rows = diagnose(expenses_run, "relevance-judged", judge=server.model("j", expenses.judge()))
    assert values(rows) == approx({"rating": 50})
    assert len(server.calls("j")) == 2


def test_continuity_gives_shares_changes_and_savings(claim_run):
    assert values(diagnose(claim_run, "continuity")) == approx(
        {
            "exploration_without": 80,
            "exploration_with": 25,
            "exploration_change": -55,
            "execution_without": 20,
            "execution_with": 50,
            "execution_change": 30,
            "repeated_without": 20,
            "repeated_with": 0,
            "repeated_change": -20,
            "steps_saved": 1,
            "tokens_saved": 110,
        }
    )


def test_solvability_is_per_problem_and_not_per_task(expenses_run, server):
    rows = diagnose(expenses_run, "solvability", judge=server.model("j", expenses.judge()))
    assert values(rows) == approx({"solvable": 40})
    asked = sorted(map(expenses.question_of, server.calls("j")))
    assert asked == ["answers"] * 2 + ["problems"] * 3


def test_a_problem_that_was_fixed_later_is_still_induced(expenses_run, server):
    rows = diagnose(expenses_run, "induced", judge=server.model("j", expenses.judge()))
    assert values(rows) == approx({"induced": 100 / 3})
    assert len(server.calls("j")) == 2


def test_use_is_over_targets_that_need_evidence(expenses_run, server):
    rows = diagnose(expenses_run, "use", judge=server.model("j", expenses.judge()))
    assert values(rows) == approx({"used": 50})
    assert (rows["used"]["pairs"], len(server.calls("j"))) == (2, 1)
