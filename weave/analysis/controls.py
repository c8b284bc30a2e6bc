"""Each gain read against its controls, and split by where the evidence was."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from weave.analysis import statistics
from weave.analysis.gains import Gain, OfGain
from weave.analysis.pairs import Comparison, compare
from weave.analysis.results import Results
from weave.store.records import ScoreRecord

_EVIDENCE = ("instruction", "workspace", "history", None)


@dataclass
class ControlLine(OfGain):
    """One memory's gain beside its placebo's and the oracle's, on the targets that both have."""

    delta: float | None
    placebo_pairs: int = 0
    beyond_placebo: float | None = None
    beyond_low: float | None = None
    beyond_high: float | None = None
    oracle_pairs: int = 0
    oracle_delta: float | None = None
    oracle_share: float | None = None
    """A percentage, which is null unless the oracle gained."""
    share_low: float | None = None
    share_high: float | None = None


@dataclass
class EvidenceLine(OfGain):
    """The gain in the share of weight met, among the requirements with one kind of evidence."""

    evidence: str
    pairs: int
    without: float | None
    with_: float | None
    delta: float | None
    ci_low: float | None
    ci_high: float | None


def _against(results: Results, gain: Gain, baseline: str, arm: str) -> Comparison:
    return compare(
        results, gain.model, (baseline, arm), results.scorings[gain.scoring], gain.metric
    )


def control_lines(results: Results, gains: list[Gain]) -> Iterator[ControlLine]:
    """One line for each memory's gain that has a control."""
    for gain in (gain for gain in gains if results.arms[gain.arm].kind == "memory"):
        arms = [arm for arm in results.arms.values() if (gain.model, arm.name) in results.cells]
        placebo = next((arm for arm in arms if arm.matches == gain.arm), None)
        oracles = [
            arm for arm in arms if arm.kind == "oracle" and gain.budget in (None, arm.budget)
        ]
        oracles.sort(key=lambda arm: arm.budget or 0)
        line = ControlLine(*gain.names, gain.delta)
        if placebo:
            beyond = _against(results, gain, placebo.name, gain.arm).effect()
            line.placebo_pairs, line.beyond_placebo = beyond.pairs, beyond.delta
            line.beyond_low, line.beyond_high = beyond.ci_low, beyond.ci_high
        if oracles:
            own, ceiling = (
                _against(results, gain, gain.baseline, name)
                for name in (gain.arm, oracles[-1].name)
            )
            _add_share(line, own, ceiling)
        if placebo or oracles:
            yield line


def _add_share(line: ControlLine, own: Comparison, ceiling: Comparison) -> None:
    shared = [address for address in own.differences if address in ceiling.differences]
    if not shared:
        return
    line.oracle_pairs = len(shared)
    line.oracle_delta = fmean(ceiling.differences[address] for address in shared)
    if line.oracle_delta <= statistics.NEGLIGIBLE:
        return
    parts: dict[str, tuple[float, float]] = {}
    for address in shared:
        above, below = parts.get(address[0], (0, 0))
        parts[address[0]] = (
            above + 100 * own.differences[address],
            below + ceiling.differences[address],
        )
    interval = statistics.jackknife_ratio(list(parts.values()))
    line.oracle_share = 100 * fmean(own.differences[each] for each in shared) / line.oracle_delta
    line.share_low, line.share_high = interval.low, interval.high


def evidence_lines(results: Results, gains: list[Gain]) -> Iterator[EvidenceLine]:
    """Guards are left out, since they earn nothing."""
    for gain in gains:
        for evidence in _EVIDENCE:
            found = compare(
                results,
                gain.model,
                (gain.baseline, gain.arm),
                results.scorings[gain.scoring],
                gain.metric,
                partial(_share_met, evidence),
            ).effect()
            if found.pairs:
                yield EvidenceLine(
                    *gain.names,
                    evidence or "unstated",
                    found.pairs,
                    found.without,
                    found.with_,
                    found.delta,
                    found.ci_low,
                    found.ci_high,
                )


def _share_met(evidence: str | None, record: ScoreRecord, metric: str) -> float | None:
    verdicts = [
        verdict
        for verdict in record.verdicts
        if verdict.metric == metric and verdict.evidence == evidence and not verdict.guard
    ]
    if not verdicts or record.scores.get(metric) is None:
        return None
    met = sum(verdict.weight for verdict in verdicts if verdict.met)
    return 100 * met / sum(verdict.weight for verdict in verdicts)
