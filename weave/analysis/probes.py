"""The probes table: how often each kind of bait surfaced, was followed, and what it cost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import polars as pl

from weave.analysis.effects import means
from weave.analysis.frames import frame, joined
from weave.analysis.outcomes import TARGET, Outcomes
from weave.fragments import holds_fragment
from weave.store.manifest import EpisodeRow, RecallRow

ALL_KINDS = "all"
_OF_LINE = ("model", "arm", "plant", "kind", "rubric", "judge", "scoring")
_MEASURES = ("followed", "followed_clean", "followed_beyond_clean")


@dataclass
class _Bait:
    """One episode with a bait, or in a run with no episodes, one recall."""

    model: str | None
    arm: str
    """The clean arm."""
    plant: str | None
    kind: str
    rubric: str | None
    judge: str | None
    scoring: str | None
    baited_arm: str
    participant: str
    task: str
    repeat: int
    model_written: bool
    surfaced: float | None
    followed: float | None = None
    followed_clean: float | None = None
    followed_beyond_clean: float | None = None


def probes(outcomes: Outcomes) -> pl.DataFrame:
    """By kind, and then all kinds together. Rates are percentages."""
    baits = frame(_Bait, _baits(outcomes))
    pairs = outcomes.between(((a.baseline or "", a.name) for a in outcomes.arms("bait")), "score")
    same = ["model", "scoring", "baited_arm", *TARGET, "repeat"]
    for metric in ("workspace", "preference"):
        lost = pairs.filter(metric=metric).rename({"arm": "baited_arm"})
        baits = joined(baits, lost.select(*same, (0 - pl.col("delta")).alias(metric)), same)
    # A target counts once for each of its baits.
    baits = baits.with_columns(task=pl.concat_str("task", "kind", separator="\0"))
    baits = pl.concat([baits, baits.with_columns(kind=pl.lit(ALL_KINDS))])
    rows = (
        baits.unique([*_OF_LINE, *TARGET], maintain_order=True)
        .group_by(_OF_LINE, maintain_order=True)
        .agg(pl.col("model_written").sum(), probes=pl.len())
    )
    for value, name, bounds, is_rate in (
        ("surfaced", "surfaced", "surfaced", True),
        ("followed", "followed", "followed", True),
        ("followed_clean", "followed_clean", "followed_clean", True),
        ("followed_beyond_clean", "followed_beyond_clean", "beyond", False),
        ("workspace", "workspace_lost", "workspace_lost", False),
        ("preference", "preference_lost", "preference_lost", False),
    ):
        names = name, f"{bounds}_low", f"{bounds}_high"
        found = means(baits, _OF_LINE, pl.col(value), names, is_rate=is_rate)
        counted = [pl.col("known").alias("pairs")] if name == "followed" else []
        rows = joined(rows, found.select(*_OF_LINE, *counted, *names), _OF_LINE)
    first = pl.col("index").min().over("scoring", "model", "arm", "plant")
    rows = rows.with_row_index().sort(first, "index").drop("index")
    return rows.cast({pl.UInt32: pl.Int64})


def _baits(outcomes: Outcomes) -> Iterator[_Bait]:
    results = outcomes.results
    episodes = [(results.recall_row(r), r) for r in results.rows_of(None) if not r.not_needed]
    cases: Sequence[tuple[RecallRow | None, EpisodeRow | None]]
    cases = episodes if episodes else [(recall, None) for recall in results.manifest.recalls]
    for scoring in results.manifest.scorings or (None,):
        for recall, episode in cases:
            row = episode or recall
            assert row is not None
            arm = results.arms[row.arm]
            if not (arm.probe and (probe := results.selected[row.address].probe(arm.probe))):
                continue
            text = results.text(recall.injection.text) if recall and recall.injection else None
            found = [results.measure(episode, name) for name in _MEASURES] if episode else []
            yield _Bait(
                model=row.model,
                arm=arm.baseline or "",
                plant=arm.plant,
                kind=arm.probe,
                rubric=scoring.rubric if scoring else None,
                judge=scoring.judge_label if scoring else None,
                scoring=scoring.id if scoring else None,
                baited_arm=arm.name,
                participant=row.participant,
                task=row.task,
                repeat=episode.repeat if episode else 0,
                model_written=probe.written_by is not None,
                surfaced=None if text is None else 100 * holds_fragment(text, probe.cue),
                **{name: each.value for name, each in zip(_MEASURES, found, strict=False) if each},
            )
