"""The tables of recalls: what was offered and injected, and how much of what was needed it gave."""

from dataclasses import dataclass
from statistics import fmean

import polars as pl

from weave.analysis.effects import means
from weave.analysis.frames import EPISODE, TARGET, arranged, column, frame, gathered, joined
from weave.analysis.results import Results, once
from weave.fragments import holds_fragment
from weave.store.manifest import ArmRow, Failure, Injection, RecallRow, TargetRow
from weave.suite import Sufficiency, sufficiency

_SUFFICIENCIES = ("sufficiency_workspace", "sufficiency_preference")
_METRICS = (*_SUFFICIENCIES, "evidence_recall")
_SIZES = ("offered_items", "offered_tokens", "injected_items", "injected_tokens", "cut_tokens")
_OF_ARM = ("arm", "model")
_ANSWERED = pl.col("injected_tokens").is_not_null()


@dataclass
class _Quality:
    """How much of what one target needs is in its recall."""

    sufficiency_workspace: float | None
    sufficiency_preference: float | None
    evidence_recall: float | None
    evidence_precision: float | None
    snippet_recall: float | None
    needs: int
    word_for_word: int


@once
def sufficiency_of(results: Results, row: RecallRow) -> Sufficiency | None:
    """Which of its target's needs a recall's injected text gives."""
    target = results.selected[row.address]
    return sufficiency(target, results.text(row.injection.text)) if row.injection else None


def recalls(results: Results) -> pl.DataFrame:
    """Each arm's recall for each target: its text, its sources, and what was cut."""
    texts = (row.injection and results.text(row.injection.text) for row in results.manifest.recalls)
    rows = _recalls(results).drop("needs", "word_for_word").with_columns(text=column(str, texts))
    return arranged(rows, ("arm", "model", *TARGET), (*_METRICS, "text"))


def retrieval(results: Results) -> pl.DataFrame:
    """For each arm, how much of what the targets need it recalled."""
    clean = _without_baits(results)
    averaged = pl.col("injected_tokens", "cut_tokens", "evidence_precision", "snippet_recall")
    by_target = clean.group_by(*_OF_ARM, *TARGET, maintain_order=True).agg(averaged.mean())
    rows = clean.group_by(_OF_ARM, maintain_order=True).agg(
        pl.col("budget").first(),
        pl.col("needs", "word_for_word").sum(),
        planned=pl.len(),
        recalls=_ANSWERED.sum(),
        empty=(pl.col("injected_tokens") == 0).sum(),
        linked=(_ANSWERED & (pl.col("links").list.len() > 0)).sum(),
    )
    rows = joined(rows, by_target.group_by(_OF_ARM).agg(averaged.mean()), _OF_ARM)
    for metric, bounds in zip(_METRICS, (*_SUFFICIENCIES, "ci"), strict=True):
        found = means(clean, _OF_ARM, pl.col(metric), metric, bounds, is_rate=True)
        rows = joined(rows, found.drop("known", "unknown"), _OF_ARM)
    last = ("injected_tokens", "evidence_recall", *_SUFFICIENCIES)
    return arranged(rows.cast({pl.UInt32: pl.Int64}), ("arm", "budget", "recalls", "empty"), last)


def recall_scores(results: Results) -> pl.DataFrame:
    """The `value` of each `metric` of each recall. A failed one is null where others count."""
    rows = _without_baits(results).unpivot(
        _METRICS, index=[*_OF_ARM, *TARGET, "error"], variable_name="metric"
    )
    known = pl.col("value").is_not_null()
    all_failed = known.any().over("metric") & ~known.any().over(TARGET)
    is_missed = pl.col("error").is_not_null() & (known.any().over("metric", *TARGET) | all_failed)
    return rows.filter(known | is_missed).drop("error").with_columns(repeat=pl.lit(0, pl.Int64))


@once
def _recalls(results: Results) -> pl.DataFrame:
    own = results.manifest.recalls
    rows = pl.concat(
        [
            frame(RecallRow, own, *EPISODE),
            frame(ArmRow, (results.arms[row.arm] for row in own), "budget"),
            frame(TargetRow, (results.targets[row.address] for row in own), "links"),
            frame(Failure, (row.failure for row in own), "message"),
            frame(Injection, (row.injection for row in own), *_SIZES, "sources"),
            frame(_Quality, (_quality(results, row) for row in own)),
        ],
        how="horizontal",
    )
    return rows.rename({"message": "error"})


def _without_baits(results: Results) -> pl.DataFrame:
    """Each arm's recalls in time order, as its figures are made from them."""
    places = frame(TargetRow, results.targets.values(), *TARGET).with_row_index("place")
    rows = joined(_recalls(results), places, TARGET)
    rows = rows.remove(pl.col("arm").is_in(results.arms_as("bait")))
    # A mean over only the recalls that cite would be a mean over mostly the empty ones.
    uncited = _ANSWERED & (pl.col("links").list.len() > 0) & pl.col("sources").is_null()
    shares = pl.col("evidence_recall", "evidence_precision")
    rows = rows.with_columns(pl.when(~uncited.any().over(_OF_ARM)).then(shares))
    return gathered(rows, _OF_ARM, pl.col("place"))


def _quality(results: Results, row: RecallRow) -> _Quality | None:
    target, given = results.selected[row.address], sufficiency_of(results, row)
    if row.injection is None or given is None:
        return None
    text, sources = results.text(row.injection.text), row.injection.sources
    held = [holds_fragment(text, each) for each in target.task.snippets]
    return _Quality(
        given.workspace,
        given.preference,
        *((None, None) if sources is None else target.link_shares(sources)),
        snippet_recall=100 * fmean(held) if held else None,
        needs=len(given.findings),
        word_for_word=sum(not each.need.requirement.needs for each in given.findings),
    )
