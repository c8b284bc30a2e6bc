"""The switch matrix: what each mechanism adds to all off, on the tasks that test each one."""

import polars as pl

from weave.analysis.effects import by_target, effects, means
from weave.analysis.frames import OF_GAIN, OF_SCORE, TARGET, frame, joined
from weave.analysis.outcomes import scores, with_groups
from weave.analysis.results import Results
from weave.store.manifest import ArmRow

_OF_LINE = (*OF_GAIN, "tag")
_OF_MATRIX = ("model", *OF_SCORE, "tag")


def switches(results: Results) -> pl.DataFrame:
    """What each switch adds alone, and all together, on the tasks tagged for each mechanism."""
    arms = [results.arms[name] for name in results.arms_as("switch")]
    described = frame(ArmRow, arms, "name", "switches", "tags").rename({"name": "arm"})
    whole = scores(results).filter(pl.col("arm").is_in([arm.name for arm in arms]))
    tagged = with_groups(results, whole, "tag")
    tags = dict.fromkeys(tag for arm in arms for tag in arm.tags)
    pairs = pl.concat(
        [whole.with_columns(tag=pl.lit(None, pl.String)), *(tagged.filter(tag=tag) for tag in tags)]
    )
    rows = joined(effects(pairs, _OF_LINE), described, ["arm"])
    alone = [arm.name for arm in arms if len(arm.switches) == 1]
    for more in (_spread_of_repeats(pairs), _interaction(pairs, alone)):
        rows = joined(rows, more, _OF_LINE)
    own_tag = pl.col("arm").is_in(alone) & pl.col("tags").list.contains(pl.col("tag"))
    return rows.with_columns(own_tag=own_tag.fill_null(False)).drop("tags")


def _spread_of_repeats(pairs: pl.DataFrame) -> pl.DataFrame:
    """The standard deviation of each repeat's own gain, on the targets that have every repeat."""
    return (
        pairs.filter(pl.col("delta").is_not_null().all().over(*_OF_LINE, *TARGET))
        .group_by(*_OF_LINE, "repeat")
        .agg(pl.col("delta").mean())
        .group_by(_OF_LINE)
        .agg(repeat_sd=pl.col("delta").std())
    )


def _interaction(pairs: pl.DataFrame, alone: list[str]) -> pl.DataFrame:
    """The gain of the arm with every switch on, less the sum of the single switches' gains."""
    targets, is_alone = by_target(pairs, _OF_LINE), pl.col("arm").is_in(alone)
    sums = (
        targets.filter(is_alone)
        .group_by(*_OF_MATRIX, *TARGET)
        .agg(summed=pl.when(pl.col("delta").count() == len(alone)).then(pl.col("delta").sum()))
    )
    together = joined(targets.remove(is_alone), sums, [*_OF_MATRIX, *TARGET])
    found = means(together, _OF_LINE, pl.col("delta") - pl.col("summed"), "beyond_sum", "beyond")
    return found.drop("known", "unknown")
