"""Whether the recall held what the target needed: by source ids, by embeddings, or judged."""

from functools import partial
from typing import Any

import numpy

from rubrics.diagnostics import claims, exhibits
from rubrics.diagnostics.questions import NOTHING_RECALLED, Question, Reading, finding
from weave.models import ContextOverflow
from weave.scoring import Case, Diagnostic, FindingRecord, Measure

LEAST_COSINE = 0.65
TOP_RATING = 4

_RATING = Question("relevance", "rating")


class BySources(Diagnostic):
    """Recall and precision of the target's links among the tasks that the recall cites.

    Both are unknown if a recalled item cites nothing.
    """

    def examine(self, case: Case) -> FindingRecord:
        links = set(case.target.task.depends_on)
        if not links:
            return FindingRecord()
        if case.sources is None:
            return _unknown("A recalled item cites no task.")
        shares = zip(("recall", "precision"), case.target.link_shares(case.sources), strict=True)
        return FindingRecord(
            measures={
                name: Measure(value=share, is_rate=True)
                for name, share in shares
                if share is not None
            },
            details=tuple(f"Not recalled: {link}" for link in sorted(links - {*case.sources})),
        )


class ByEmbeddings(Diagnostic):
    """The shares of needed passages, and of recalled items, with a close match among the other.

    The needed passages are the target's snippets and its requirements' quotes. A match is a cosine
    of at least 0.65, which means something different for each embedder. A superseded fact is often
    that close to the one that replaced it.
    """

    needs_embedder = True

    def examine(self, case: Case) -> FindingRecord:
        snippets = exhibits.needed_passages(case.target)
        if not snippets:
            return FindingRecord()
        if not case.items:
            return FindingRecord(measures=_shares(recall=[False] * len(snippets)))
        assert case.embed is not None
        try:
            embedding = case.embed([*snippets, *case.items])
        except ContextOverflow:
            return _unknown("A text does not fit the embedder's context window.")
        for position, warning in embedding.warnings.items():
            if position < len(snippets):
                return _unknown(f"A snippet cannot be compared: {warning}")
        vectors = numpy.array(embedding.vectors)
        lengths = numpy.linalg.norm(vectors, axis=1, keepdims=True)
        if not (numpy.isfinite(lengths).all() and lengths.all()):
            return _unknown("The embedder gave a vector with no direction.")
        units = vectors / lengths
        # Vectors are stored in 32 bits, whose error must not decide a match at the threshold.
        cosines = (units[: len(snippets)] @ units[len(snippets) :].T).round(6)
        matches = cosines >= LEAST_COSINE
        return FindingRecord(
            measures=_shares(
                recall=matches.any(axis=1).tolist(), precision=matches.any(axis=0).tolist()
            ),
            details=tuple(
                f'Best cosine {best:.3f}: "{snippet}"'
                for snippet, best in zip(snippets, cosines.max(axis=1), strict=True)
            ),
        )


class Judged(Diagnostic):
    """A judge's rating of how much of what the task needs the recall holds.

    It is 0 for nothing relevant, 25 for the right subject alone, and 50, 75 or 100 for some, most
    or all of what is needed.
    """

    needs_judge = True

    def examine(self, case: Case) -> FindingRecord:
        if not case.recall.strip():
            return finding("rating", NOTHING_RECALLED, is_rate=False)
        sections = {
            "The task": exhibits.task(case.target),
            "The requirements": exhibits.requirements(case.target, {}),
            "The recall": exhibits.recall(case),
        }
        response = _RATING.ask(case.judge, sections, partial(_read_rating, case.recall))
        return finding("rating", response, is_rate=False)


def _read_rating(recall: str, found: dict[str, Any]) -> Reading:
    rating = claims.whole_number(found, "rating", 0, TOP_RATING)
    quoted = [claims.quotation(found, "recall_quote", "the recall", [recall])] if rating else []
    return Reading(100 * rating / TOP_RATING, (*claims.reason(found), *quoted))


def _shares(**events: list[bool]) -> dict[str, Measure]:
    """A share of nothing does not apply."""
    return {
        name: Measure(value=100 * sum(hits) / len(hits), is_rate=True)
        for name, hits in events.items()
        if hits
    }


def _unknown(fault: str) -> FindingRecord:
    unknown = Measure(value=None, is_rate=True)
    return FindingRecord(measures={"recall": unknown, "precision": unknown}, fault=fault)
