"""Each gain again, for parts of its targets: a participant's, a tag's, a quarter's, or one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from weave.analysis.gains import Gain, OfGain
from weave.analysis.pairs import Comparison, Effect, Pair, compare
from weave.analysis.results import Results
from weave.store.manifest import Address

QUARTERS = 4

PairedGains = Sequence[tuple[Gain, Comparison]]
Groups = dict[Address, Sequence[str]]
"""The groups that each target is in."""


@dataclass
class _OfGroup(OfGain):
    group: str


@dataclass
class SplitLine(Effect, _OfGroup):
    """One gain over one group of targets."""


@dataclass
class TargetLine(OfGain):
    """One gain at one target, over the repeats that have both scores."""

    participant: str
    task: str
    without: float | None
    with_: float | None
    delta: float | None


def with_pairs(results: Results, gains: Sequence[Gain]) -> PairedGains:
    """Each gain with the pairs that it is the mean of."""
    scorings = results.scorings
    return [
        (
            row,
            compare(results, row.model, (row.baseline, row.arm), scorings[row.scoring], row.metric),
        )
        for row in gains
    ]


def _participants(results: Results) -> Groups:
    return {address: address[:1] for address in results.targets}


def _tags(results: Results) -> Groups:
    return {address: tuple(set(target.tags)) for address, target in results.targets.items()}


def _quarters(results: Results) -> Groups:
    """By a target's midpoint, so that a short stream spreads evenly."""
    groups: Groups = {}
    for _, own in groupby(results.targets, key=lambda address: address[0]):
        stream = list(own)
        for at, address in enumerate(stream):
            groups[address] = (str(1 + QUARTERS * (2 * at + 1) // (2 * len(stream))),)
    return groups


GROUPINGS: dict[str, Callable[[Results], Groups]] = {
    "participant": _participants,
    "tag": _tags,
    "quarter": _quarters,
}


def split_lines(results: Results, gains: PairedGains, by: str) -> Iterator[SplitLine]:
    """A target with two tags counts under both, and one with none under neither."""
    groups = GROUPINGS[by](results)
    for gain, whole in gains:
        parts: dict[str, list[Pair]] = {}
        for pair in whole.planned:
            for group in groups[pair.address]:
                parts.setdefault(group, []).append(pair)
        for group in sorted(parts):
            yield SplitLine(*gain.names, group, **vars(Comparison(parts[group]).effect()))


def target_lines(gains: PairedGains) -> Iterator[TargetLine]:
    """Every planned target. One that lacks a pair has no scores."""
    for gain, whole in gains:
        for address in dict.fromkeys(pair.address for pair in whole.planned):
            without, with_ = whole.scores.get(address, (None, None))
            yield TargetLine(*gain.names, *address, without, with_, whole.differences.get(address))
