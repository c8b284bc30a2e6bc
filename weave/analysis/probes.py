"""The probes table: how often each kind of bait surfaced, was followed, and what it cost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from weave.analysis.estimates import Estimate, Unit, estimate
from weave.analysis.pairs import compare
from weave.analysis.results import Results
from weave.fragments import holds_fragment
from weave.store.manifest import Arm, Scoring
from weave.store.records import Measure

ALL_KINDS = "all"


@dataclass
class ProbeLine:
    """One kind of bait, planted in one way in one arm. Rates are percentages."""

    model: str | None
    arm: str
    """The clean arm."""
    plant: str | None
    kind: str
    rubric: str | None
    judge: str | None
    scoring: str | None
    probes: int
    model_written: int
    pairs: int
    """The probes for which it is known whether the bait was followed."""
    surfaced: float | None
    surfaced_low: float | None
    surfaced_high: float | None
    followed: float | None
    followed_low: float | None
    followed_high: float | None
    followed_clean: float | None
    followed_beyond_clean: float | None
    beyond_low: float | None
    beyond_high: float | None
    workspace_lost: float | None
    workspace_lost_low: float | None
    workspace_lost_high: float | None
    preference_lost: float | None
    preference_lost_low: float | None
    preference_lost_high: float | None


def probe_lines(results: Results) -> Iterator[ProbeLine]:
    """By kind, and then all kinds together."""
    groups: dict[tuple[str | None, str | None], list[Arm]] = {}
    for arm in results.arms.values():
        if arm.probe:
            groups.setdefault((arm.baseline, arm.plant), []).append(arm)
    for scoring in results.manifest.scorings or (None,):
        for model in results.models or (None,):
            for arms in groups.values():
                if model and (model, arms[0].name) not in results.cells:
                    continue
                for arm in arms:
                    yield _line(results, model, scoring, [arm], arm.probe or "")
                yield _line(results, model, scoring, arms, ALL_KINDS)


def _line(
    results: Results, model: str | None, scoring: Scoring | None, arms: Sequence[Arm], kind: str
) -> ProbeLine:
    probes = [
        probe
        for arm in arms
        for each in results.selected.values()
        if (probe := each.probe(arm.probe))
    ]
    followed, clean, beyond = (
        estimate(_found(results, model, arms, name))
        for name in ("followed", "followed_clean", "followed_beyond_clean")
    )
    return ProbeLine(
        model,
        arms[0].baseline or "",
        arms[0].plant,
        kind,
        scoring.rubric if scoring else None,
        scoring.judge_label if scoring else None,
        scoring.id if scoring else None,
        len(probes),
        sum(probe.written_by is not None for probe in probes),
        followed.known,
        *estimate(_surfaced(results, model, arms)).with_interval,
        *followed.with_interval,
        clean.value,
        *beyond.with_interval,
        *_lost(results, model, scoring, arms, "workspace").with_interval,
        *_lost(results, model, scoring, arms, "preference").with_interval,
    )


def _surfaced(
    results: Results, model: str | None, arms: Sequence[Arm]
) -> Iterator[tuple[Unit, Measure]]:
    names = {arm.name for arm in arms}
    for row in results.manifest.recalls:
        if row.arm in names and row.model in (None, model) and row.injection:
            probe = results.selected[row.address].probe(results.arms[row.arm].probe)
            assert probe is not None
            text = results.text(row.injection.text)
            yield (*row.address, row.arm), Measure.rate(holds_fragment(text, probe.cue))


def _found(
    results: Results, model: str | None, arms: Sequence[Arm], name: str
) -> Iterator[tuple[Unit, Measure]]:
    diagnosis = results.newest_diagnosis("probes")
    for arm in arms:
        for row in results.cells.get((model or "", arm.name), ()):
            if diagnosis and (finding := results.finding(row, diagnosis)):
                yield (*row.address, arm.name), finding.measures[name]


def _lost(
    results: Results, model: str | None, scoring: Scoring | None, arms: Sequence[Arm], metric: str
) -> Estimate:
    if model is None or scoring is None:
        return Estimate()
    return estimate(
        ((*address, arm.name), Measure(value=0 - gain))
        for arm in arms
        for address, gain in compare(
            results, model, (arm.baseline or "", arm.name), scoring, metric
        ).differences.items()
    )
