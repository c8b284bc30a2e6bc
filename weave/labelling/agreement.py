"""How far the raters of one run agree: judges, repeats of a judge, and people."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from statistics import correlation, fmean

import polars as pl

from weave.analysis.frames import frame
from weave.analysis.results import Results
from weave.analysis.statistics import NEGLIGIBLE, SCORES, Sample
from weave.labelling.items import Item, Piece, distinct_pieces, judged, score_of
from weave.labelling.stored import stored_labels
from weave.store.manifest import Scoring


@dataclass
class Agreement:
    """Two raters, over the items that both decided by judgement."""

    first: str
    second: str
    items: int
    missing: int
    agreement: float | None = None
    ci_low: float | None = None
    ci_high: float | None = None
    kappa: float | None = None
    scores: int = 0
    mean_absolute_difference: float | None = None
    correlation: float | None = None


@dataclass(frozen=True)
class Rated:
    """Two raters' answers to one item. None is no answer."""

    cluster: Hashable
    """Items of one cluster may be correlated, which widens the interval."""
    first: Hashable | None
    second: Hashable | None


@dataclass
class _Rater:
    name: str
    answers: dict[str, bool | None]
    scoring: Scoring | None = None
    scores: dict[Piece, float] = field(default_factory=dict)
    unscored: set[Piece] = field(default_factory=set)

    def was_asked(self, item_id: str, item: Item) -> bool:
        return item_id in self.answers or item.piece in self.unscored


def agreement(results: Results) -> pl.DataFrame:
    """How far every two judges, repeats or people agree."""
    return frame(Agreement, agreement_lines(results))


def agreement_lines(results: Results) -> Iterator[Agreement]:
    """One row for every two raters."""
    scorings = [scoring for scoring in results.manifest.scorings if scoring.judge]
    people = stored_labels(results.store)
    if not scorings or len(scorings) + len(people) < 2:
        return
    pieces = distinct_pieces(results)
    items: dict[str, Item] = {}
    raters = [
        _judge(results, scoring, name, pieces, items)
        for scoring, name in zip(scorings, _names(scorings), strict=True)
    ]
    raters += [_Rater(labels_name(name), dict(labels)) for name, labels in people.items()]
    for first, second in combinations(raters, 2):
        if not _share_calls(first.scoring, second.scoring):
            yield _compare(first, second, items)


def labels_name(rater: str) -> str:
    """What the table calls a rater whose labels were imported."""
    return f"{rater} (labels)"


def agreement_of(first: str, second: str, rated: Iterable[Rated]) -> Agreement:
    """The share of equal answers with its 95% interval, and kappa."""
    asked = list(rated)
    decided = [each for each in asked if each.first is not None and each.second is not None]
    row = Agreement(first, second, items=len(decided), missing=len(asked) - len(decided))
    if decided:
        equal = [100 * (each.first == each.second) for each in decided]
        found = Sample([each.cluster for each in decided], equal, SCORES).best()
        row.agreement, row.ci_low, row.ci_high = found.value, found.low, found.high
        row.kappa = _kappa(decided)
    return row


def _kappa(decided: Sequence[Rated]) -> float | None:
    """Cohen's kappa, which is undefined if both always gave one and the same answer."""
    # Both shares are scaled by the square of the count, so the test for 0/0 is exact.
    firsts = Counter(each.first for each in decided)
    seconds = Counter(each.second for each in decided)
    whole = len(decided) ** 2
    observed = len(decided) * sum(each.first == each.second for each in decided)
    by_chance = sum(count * seconds[answer] for answer, count in firsts.items())
    return None if by_chance == whole else (observed - by_chance) / (whole - by_chance)


def _judge(
    results: Results, scoring: Scoring, name: str, pieces: list[Piece], items: dict[str, Item]
) -> _Rater:
    """A scoring as a rater. What it was asked is added to `items`."""
    rater = _Rater(name, {}, scoring)
    for piece in pieces:
        score = score_of(results, piece, scoring)
        if score is None:
            rater.unscored.add(piece)
            continue
        for item, verdict in judged(piece, score):
            item_id = item.id
            items[item_id], rater.answers[item_id] = item, verdict.met
        workspace = score.scores.get("workspace")
        # Lost or absent work gets 0 by rule, and no judge is asked.
        deciders = {each.decided_by for each in score.verdicts if each.metric == "workspace"}
        if score.remarks and workspace is not None and "judge" in deciders:
            rater.scores[piece] = workspace
    return rater


def _names(scorings: Sequence[Scoring]) -> list[str]:
    names = []
    for scoring in scorings:
        assert scoring.judge is not None
        repeat = f", repeat {scoring.repeat}" if scoring.repeat else ""
        names.append(f"{scoring.judge.label} ({scoring.rubric}{repeat})")
    return [
        name if names.count(name) == 1 else f"{name} {scoring.id}"
        for name, scoring in zip(names, scorings, strict=True)
    ]


def _share_calls(one: Scoring | None, other: Scoring | None) -> bool:
    """One judge under two rubrics replays its stored answers, so it is not two raters."""
    if not (one and other and one.judge and other.judge):
        return False
    return (one.judge.identity, one.repeat) == (other.judge.identity, other.repeat)


def _compare(first: _Rater, second: _Rater, items: dict[str, Item]) -> Agreement:
    shared = {
        item_id: item.piece.target
        for item_id, item in items.items()
        if first.was_asked(item_id, item) and second.was_asked(item_id, item)
    }
    alone = len({target.participant for target in shared.values()}) == 1
    rated = (
        Rated(
            target.address if alone else target.participant,
            first.answers.get(item_id),
            second.answers.get(item_id),
        )
        for item_id, target in shared.items()
    )
    row = agreement_of(first.name, second.name, rated)
    both = [(own, second.scores[key]) for key, own in first.scores.items() if key in second.scores]
    if both:
        row.scores = len(both)
        row.mean_absolute_difference = fmean(abs(one - other) for one, other in both)
        ones, others = zip(*both, strict=True)
        if all(max(side) - min(side) > NEGLIGIBLE for side in (ones, others)):
            row.correlation = correlation(ones, others)
    return row
