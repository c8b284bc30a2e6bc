"""Near twins: how often both are right, how often a question is asked again, and how fast."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from weave.analysis.estimates import Estimate, Unit, estimate
from weave.analysis.results import Results
from weave.store.manifest import EpisodeRow, Scoring
from weave.store.records import Measure, Verdict
from weave.suite.schema import ASKS_AGAIN

EVERY_SCENARIO = "all"


@dataclass
class ScenarioLine:
    """One arm in one scenario, which is the first tag of a paired task. Shares are on 0-100."""

    model: str
    arm: str
    rubric: str
    judge: str | None
    scoring: str
    scenario: str
    pairs: int
    unknown_pairs: int
    """Pairs with a twin that was not selected, or has no verdict."""
    both_right: float | None
    both_right_low: float | None
    both_right_high: float | None
    tasks_right: float | None
    settled_questions: int
    asked_again: float | None
    asked_again_low: float | None
    asked_again_high: float | None
    median_seconds: float | None
    """Recall and agent together."""
    p95_seconds: float | None


def scenario_lines(results: Results) -> Iterator[ScenarioLine]:
    """Nothing, for a suite without pairs."""
    for scoring in results.manifest.scorings:
        for (model, arm), rows in results.cells.items():
            if results.arms[arm].kind == "probe":
                continue
            for scenario, own in _by_scenario(results, rows).items():
                yield _line(_Reader(results, scoring), model, arm, scenario, own)


def _by_scenario(results: Results, rows: Sequence[EpisodeRow]) -> dict[str, list[EpisodeRow]]:
    paired = [row for row in rows if results.selected[row.address].task.pair]
    groups: dict[str, list[EpisodeRow]] = {}
    for row in paired:
        for tag in results.targets[row.address].tags[:1]:
            groups.setdefault(tag, []).append(row)
    return {**dict(sorted(groups.items())), EVERY_SCENARIO: paired} if paired else {}


@dataclass(frozen=True)
class _Reader:
    results: Results
    scoring: Scoring

    def both_right(self, rows: Sequence[EpisodeRow]) -> Estimate:
        """Twins are matched within a repeat. Half a pair is unknown even if that half is wrong."""
        twins: dict[tuple[Unit, int], list[bool | None]] = {}
        for row in rows:
            pair = self.results.selected[row.address].task.pair or ""
            twins.setdefault(((row.participant, pair), row.repeat), []).append(self.right(row))
        return estimate(
            (unit, Measure.rate(all(found) if len(found) == 2 and None not in found else None))
            for (unit, _), found in twins.items()
        )

    def right(self, row: EpisodeRow) -> bool | None:
        met = [verdict.met for verdict in self._verdicts(row)]
        return all(met) if met and None not in met else None

    def asked_again(self, rows: Sequence[EpisodeRow]) -> Iterator[tuple[Unit, Measure]]:
        for row in rows:
            for criterion in self.results.selected[row.address].task.criteria:
                if criterion.id == ASKS_AGAIN:
                    verdicts = (each for each in self._verdicts(row) if each.text == criterion.text)
                    met = next((each.met for each in verdicts if each.decided_by != "rule"), None)
                    yield row.address, Measure.rate(None if met is None else not met)

    def seconds(self, row: EpisodeRow) -> Iterator[float]:
        if row.record:
            recall = self.results.recall_row(row)
            waited = self.results.recall(recall.record) if recall and recall.record else None
            yield self.results.episode(row.record).seconds + (
                waited.recall_seconds if waited else 0
            )

    def _verdicts(self, row: EpisodeRow) -> list[Verdict]:
        record = self.results.score(row, self.scoring)
        return [each for each in record.verdicts if each.metric == "workspace"] if record else []


def _line(
    reader: _Reader, model: str, arm: str, scenario: str, rows: Sequence[EpisodeRow]
) -> ScenarioLine:
    both, asked = reader.both_right(rows), estimate(reader.asked_again(rows))
    seconds = sorted(each for row in rows for each in reader.seconds(row))
    return ScenarioLine(
        model,
        arm,
        reader.scoring.rubric,
        reader.scoring.judge_label,
        reader.scoring.id,
        scenario,
        both.known,
        both.unknown,
        *both.with_interval,
        estimate((row.address, Measure.rate(reader.right(row))) for row in rows).value,
        asked.known,
        *asked.with_interval,
        median(seconds) if seconds else None,
        seconds[math.ceil(0.95 * len(seconds)) - 1] if seconds else None,
    )
