"""The switch matrix: what each mechanism adds to all off, on the tasks that test each one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from weave.analysis import statistics
from weave.analysis.gains import OfGain
from weave.analysis.pairs import Comparison, Effect, compare
from weave.analysis.results import Results
from weave.store.manifest import Address, Arm, Scoring


@dataclass
class _OfSwitches(OfGain):
    tag: str | None
    """None is every target."""
    switches: list[str]
    own_tag: bool


@dataclass
class SwitchLine(Effect, _OfSwitches):
    """One arm of the matrix against all off. `docs/sweeps.md` describes the columns."""

    repeat_sd: float | None = None
    beyond_sum: float | None = None
    beyond_low: float | None = None
    beyond_high: float | None = None


def switch_lines(results: Results) -> Iterator[SwitchLine]:
    """For each model, scoring and metric: all targets, and then each mechanism's tag."""
    arms = [arm for arm in results.arms.values() if arm.switches]
    models = [model for model in results.models if arms and (model, arms[0].name) in results.cells]
    for scoring in results.manifest.scorings:
        for model in models:
            for metric in results.metrics(scoring):
                yield from _matrix(results, arms, model, scoring, metric)


def _matrix(
    results: Results, arms: Sequence[Arm], model: str, scoring: Scoring, metric: str
) -> Iterator[SwitchLine]:
    whole = [
        compare(results, model, (arm.baseline or "", arm.name), scoring, metric) for arm in arms
    ]
    for tag in (None, *dict.fromkeys(tag for arm in arms for tag in arm.tags)):
        tagged = {at for at, target in results.targets.items() if tag in (None, *target.tags)}
        parts = [Comparison([p for p in each.planned if p.address in tagged]) for each in whole]
        alone = [part for arm, part in zip(arms, parts, strict=True) if len(arm.switches) == 1]
        for arm, part in zip(arms, parts, strict=True):
            if not part.planned:
                continue
            line = SwitchLine(
                *(model, arm.name, scoring.rubric, scoring.judge_label, scoring.id, metric, tag),
                switches=list(arm.switches),
                own_tag=len(arm.switches) == 1 and tag in arm.tags,
                repeat_sd=_spread_of_repeats(part),
                **vars(part.effect()),
            )
            if len(arm.switches) > 1:
                _add_interaction(line, part, alone)
            yield line


def _spread_of_repeats(part: Comparison) -> float | None:
    """The standard deviation of each repeat's own gain, on the targets that have every repeat."""
    repeats: dict[Address, list[float]] = {}
    lacking = set()
    for pair in part.planned:
        if pair.without is None or pair.with_ is None:
            lacking.add(pair.address)
        else:
            repeats.setdefault(pair.address, []).append(pair.with_ - pair.without)
    whole = [gains for address, gains in repeats.items() if address not in lacking]
    means = [fmean(gains) for gains in zip(*whole, strict=True)]
    return stdev(means) if len(means) > 1 else None


def _add_interaction(line: SwitchLine, together: Comparison, alone: Sequence[Comparison]) -> None:
    """How far all on gains more than the single switches' gains add up to."""
    streams = statistics.by_participant(
        {
            address: gain - sum(each.differences[address] for each in alone)
            for address, gain in together.differences.items()
            if all(address in each.differences for each in alone)
        }
    )
    if streams:
        interval = statistics.across_participants(streams)
        line.beyond_sum = statistics.mean_of(streams)
        line.beyond_low, line.beyond_high = interval.low, interval.high
