"""The probes table: how often each kind of bait surfaced, was followed, and what it cost."""

import polars as pl

from weave.analysis.effects import means
from weave.analysis.episodes import places
from weave.analysis.frames import EPISODE, SCORING, TARGET, column, frame, gathered, joined
from weave.analysis.outcomes import scores_between
from weave.analysis.results import Results
from weave.fragments import holds_fragment
from weave.store.manifest import ArmRow, EpisodeRow, RecallRow
from weave.store.records import Measure

ALL_KINDS = "all"
_OF_LINE = ("model", "arm", "plant", "kind", *SCORING)
_RATES = ("surfaced", "followed", "followed_clean")


def probes(results: Results) -> pl.DataFrame:
    """For each kind of bait: how often it surfaced and was followed, and the score lost."""
    baits = _baits(results)
    # A target counts once for each of its baits.
    baits = baits.with_columns(task=pl.concat_str("task", "kind", separator="\0"))
    baits = pl.concat([baits, baits.with_columns(kind=pl.lit(ALL_KINDS))])
    rows = (
        baits.unique([*_OF_LINE, *TARGET], maintain_order=True)
        .group_by(_OF_LINE, maintain_order=True)
        .agg(pl.col("model_written").sum(), probes=pl.len())
    )
    for name in (*_RATES, "followed_beyond_clean", "workspace_lost", "preference_lost"):
        bounds = "beyond" if name == "followed_beyond_clean" else name
        found = means(baits, _OF_LINE, pl.col(name), name, bounds, is_rate=name in _RATES)
        found = found.rename({"known": "pairs"}) if name == "followed" else found.drop("known")
        rows = joined(rows, found.drop("unknown"), _OF_LINE)
    return gathered(rows, ("scoring", "model", "arm", "plant")).cast({pl.UInt32: pl.Int64})


def _baits(results: Results) -> pl.DataFrame:
    """Each episode with a bait, or with no episodes each such recall, under its clean `arm`."""
    needed = [row for row in results.rows if not row.not_needed]
    baited = [
        (row, scoring, probe)
        for scoring in results.manifest.scorings or (None,)
        for row in needed or results.manifest.recalls
        if (kind := results.arms[row.arm].probe)
        and (probe := results.selected[row.address].probe(kind))
    ]
    arms = (results.arms[row.arm] for row, *_ in baited)
    rows = places([(row, scoring) for row, scoring, _ in baited])
    rows = rows.hstack(frame(ArmRow, arms, "baseline", "plant", "probe")).with_columns(
        model_written=column(bool, (probe.written_by is not None for *_, probe in baited)),
        surfaced=column(float, (_surfaced(results, row, probe.cue) for row, _, probe in baited)),
    )
    for name in ("followed", "followed_clean", "followed_beyond_clean"):
        taken = (isinstance(row, EpisodeRow) and results.measure(row, name) for row, *_ in baited)
        rows = rows.hstack(frame(Measure, taken, "value").rename({"value": name}))
    against = ((results.arms[name].baseline, name) for name in results.arms_as("bait"))
    pairs, same = scores_between(results, against), (*EPISODE, "scoring")
    for metric in ("workspace", "preference"):
        lost = (0 - pl.col("delta")).alias(f"{metric}_lost")
        rows = joined(rows, pairs.filter(metric=metric).select(*same, lost), same)
    return rows.with_columns(arm="baseline", kind="probe")


def _surfaced(results: Results, row: EpisodeRow | RecallRow, cue: str) -> float | None:
    recall = results.recall_row(row) if isinstance(row, EpisodeRow) else row
    if recall is None or recall.injection is None:
        return None
    return 100 * holds_fragment(results.text(recall.injection.text), cue)
