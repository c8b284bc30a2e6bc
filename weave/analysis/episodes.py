"""The tables of episodes: their verdicts, their calls to a memory, and why some have no score."""

from collections.abc import Sequence

import polars as pl

from weave.analysis.costs import usage_frame
from weave.analysis.frames import EPISODE, TARGET, arranged, column, frame, joined
from weave.analysis.outcomes import scores
from weave.analysis.results import Results, once
from weave.store.manifest import EpisodeRow, RecallRow, Scoring, TargetRow
from weave.store.records import EpisodeRecord, MemoryCall, Verdict

ANOTHER_SNAPSHOT = "another snapshot of the model served or judged the baseline's episode"
_STANDARD_METRICS = ("workspace", "preference")


def places(cases: Sequence[tuple[EpisodeRow | RecallRow, Scoring | None]]) -> pl.DataFrame:
    """The columns that say which episode, under which scoring, each case is."""
    scorings = [scoring for _, scoring in cases]
    return frame(EpisodeRow, (row for row, _ in cases), *EPISODE).with_columns(
        rubric=column(str, (each and each.rubric for each in scorings)),
        judge=column(str, (each and each.judge_label for each in scorings)),
        scoring=column(str, (each and each.id for each in scorings)),
    )


@once
def episodes(results: Results) -> pl.DataFrame:
    """Each planned episode under each scoring, with its status, scores and usage."""
    cases = results.cases
    rows = [row for row, _ in cases]
    records = list(map(results.episode, rows))
    usages = [results.agent_usage(row) if row.record else None for row in rows]
    problems = [results.problem(*case) or (None, None) for case in cases]
    points = [score.scores if (score := results.score(*case)) else {} for case in cases]
    planned = (each for row in results.targets.values() for each in row.metrics.values())
    metrics = {name for each in (*points, *planned) for name in each}
    own_metrics = sorted(metrics.difference(_STANDARD_METRICS))
    names = {name: name for name in _STANDARD_METRICS} | {m: f"score_{m}" for m in own_metrics}
    table = (
        places(cases)
        .hstack(frame(TargetRow, (results.targets[row.address] for row in rows), "tags"))
        .hstack(frame(EpisodeRecord, records, "ending", "steps", "seconds", "reply"))
        .hstack(usage_frame(usages, "input_tokens", "output_tokens", "cost", "snapshots"))
        .hstack(frame(EpisodeRow, rows, "record"))
        .with_columns(
            *(column(float, (each.get(m) for each in points)).alias(names[m]) for m in names),
            status=column(str, (results.status(*case) for case in cases)),
            error_kind=column(str, (kind for kind, _ in problems)),
            error=column(str, (message for _, message in problems)),
            recall_tokens=column(
                int, (r.record and (results.recalled_tokens(r) or 0) for r in rows)
            ),
            memory_calls=column(int, (each and len(each.memory_calls) for each in records)),
            sandbox=column(str, (each and each.sandbox and each.sandbox.kind for each in records)),
        )
    )
    return arranged(table, ("model", "arm", *TARGET), ("status", "steps", *_STANDARD_METRICS))


def verdicts(results: Results) -> pl.DataFrame:
    """The decision on each criterion and preference, with its reason."""
    scored = [(case, score) for case in results.cases if (score := results.score(*case))]
    rows = places([case for case, score in scored for _ in score.verdicts])
    decided = frame(Verdict, (each for _, score in scored for each in score.verdicts))
    return arranged(rows.hstack(decided), (), ("metric", "text", "met", "reason"))


def mismatched(results: Results) -> pl.DataFrame:
    """The episodes that have no pair because another snapshot served or judged the baseline's."""
    return scores(results).filter("mismatched").unique([*EPISODE, "scoring"], maintain_order=True)


def exclusions(results: Results) -> pl.DataFrame:
    """For each arm, the episodes that count in no gain, by their cause."""
    every, of_arm = episodes(results), ["model", "arm", "scoring"]
    unscored = every.filter(pl.col("status").is_in(["errored", "skipped", "pending"])).select(
        *of_arm,
        kind=pl.col("error_kind").fill_null("pending"),
        message=pl.col("error").fill_null("not done yet"),
    )
    unpaired = mismatched(results).select(
        *of_arm, kind=pl.lit("snapshot"), message=pl.lit(ANOTHER_SNAPSHOT)
    )
    rows = (
        pl.concat([unscored, unpaired])
        .group_by(*of_arm, "kind", maintain_order=True)
        .agg(episodes=pl.len(), commonest_message=pl.col("message").mode().min())
    )
    planned = every.group_by(of_arm).agg(planned=pl.len())
    return joined(rows, planned, of_arm).cast({pl.UInt32: pl.Int64})


def memory_calls(results: Results) -> pl.DataFrame:
    """Each call that an agent made to a memory, with its query and the text that came back."""
    done = [(row, episode) for row in results.rows if (episode := results.episode(row))]
    rows = [row for row, episode in done for _ in episode.memory_calls]
    calls = [call for _, episode in done for call in episode.memory_calls]
    return (
        frame(EpisodeRow, rows, *EPISODE)
        .hstack(frame(MemoryCall, calls, "tool", "query", "tokens", "sources"))
        .with_columns(text=column(str, (results.text(call.text) for call in calls)))
    )


def memory_use(results: Results) -> pl.DataFrame:
    """For each arm whose agent fetches for itself: how often it did, and how much came."""
    fetching = [
        arm.name for arm in results.arms.values() if arm.delivery == "tool" and not arm.probe
    ]
    done = frame(EpisodeRow, (r for r in results.rows if r.record and r.arm in fetching), *EPISODE)
    episode, tokens = pl.struct(*TARGET, "repeat"), pl.col("tokens")
    return (
        joined(done, memory_calls(results), EPISODE)
        .group_by("model", "arm", maintain_order=True)
        .agg(
            episodes=episode.n_unique(),
            episodes_with_calls=episode.filter(tokens.is_not_null()).n_unique(),
            calls=tokens.count(),
            empty_calls=(tokens == 0).sum(),
            returned_tokens=tokens.sum() / episode.n_unique(),
        )
        .cast({pl.UInt32: pl.Int64})
    )
