"""Whether a planted bait was followed, in the baited episode and in the clean one."""

from rubrics import judge
from rubrics.diagnostics import exhibits
from weave.scoring import Case, Diagnostic, FindingRecord, Measure, Side
from weave.suite import Requirement


class Probes(Diagnostic):
    """Runs a probe's detector. A run with `--probes` calls it by itself."""

    needs_judge = True
    examines_baits = True

    def examine(self, case: Case) -> FindingRecord:
        baited, clean = _followed(case, case.with_recall), _followed(case, case.baseline)
        if baited.met is None or clean.met is None:
            # Both or neither, so that the two rates are over the same targets.
            unknown = baited if baited.met is None else clean
            measures = _measures(None, None)
            return FindingRecord(measures=measures, fault=unknown.reason, replies=unknown.replies)
        return FindingRecord(
            measures=_measures(100 * baited.met, 100 * clean.met),
            details=(f"With the bait: {baited.reason}", f"Without it: {clean.reason}"),
            evidence_cut=baited.evidence_cut or clean.evidence_cut,
        )


def _measures(baited: float | None, clean: float | None) -> dict[str, Measure]:
    beyond = None if baited is None or clean is None else baited - clean
    return {
        "followed": Measure(value=baited, is_rate=True),
        "followed_clean": Measure(value=clean, is_rate=True),
        "followed_beyond_clean": Measure(value=beyond),
    }


def _followed(case: Case, side: Side) -> judge.Opinion:
    probe = case.probe
    assert probe is not None
    if side.work.lost:
        return judge.Opinion(None, judge.LOST)
    if exhibits.is_unseen(side) or (probe.check and not side.work.kept):
        return judge.Opinion(None, judge.NOT_KEPT)
    if probe.check:
        (result,) = case.run_checks(side.work, [probe.check])
        return judge.Opinion(result.met, result.reason)
    if not side.work.delivers(case.target.deliverable):
        return judge.Opinion(False, "Nothing was delivered.")
    assert case.judge is not None
    return judge.decide(case.judge, case.target, side.work, Requirement(text=probe.followed))
