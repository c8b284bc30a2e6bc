"""The rubrics `checklist` and `checks`: a yes or a no for each criterion and preference."""

from collections.abc import Mapping, Sequence
from functools import partial

from rubrics import judge
from rubrics.judge import LOST, NOT_KEPT, Opinion
from rubrics.native import Native
from weave.scoring import CheckResult, JudgeCalls, Rubric, ScoreRecord, Submission, Verdict
from weave.suite import Criterion, Requirement, Target


class Checklist(Rubric):
    """Checks where there are some, and a judged question for each other requirement.

    A benchmark's own reward comes beside these scores, as a metric of its own.
    """

    def metrics(self, target: Target) -> tuple[str, ...]:
        return (*self._requirements(target), *Native().metrics(target))

    def needs_judge(self, target: Target) -> bool:
        return self.judge_calls(target).questions > 0

    def judge_calls(self, target: Target) -> JudgeCalls:
        groups = self._requirements(target).values()
        return JudgeCalls(questions=sum(each.check is None for group in groups for each in group))

    def without_judge(self, targets: Sequence[Target]) -> str:
        return "leave those criteria out with --rubric checks"

    def score(self, submission: Submission) -> ScoreRecord:
        ours, native = self._own_score(submission), Native().score(submission)
        verdicts = (*ours.verdicts, *native.verdicts)
        return ScoreRecord(scores=ours.scores | native.scores, verdicts=verdicts)

    def _own_score(self, submission: Submission) -> ScoreRecord:
        groups = self._requirements(submission.target)
        verdicts = decide_all(submission, groups)
        scores = {
            metric: weighted_score([verdict for verdict in verdicts if verdict.metric == metric])
            for metric in groups
        }
        return ScoreRecord(scores=scores, verdicts=verdicts)

    def _counts(self, requirement: Requirement) -> bool:
        return True

    def _requirements(self, target: Target) -> dict[str, list[Requirement]]:
        """By metric. A metric in which no point can be earned does not apply."""
        groups: dict[str, list[Requirement]] = {
            "workspace": list(filter(self._counts, target.task.criteria)),
            "preference": list(filter(self._counts, target.preferences)),
        }
        return {metric: group for metric, group in groups.items() if not all(map(_guards, group))}


class Checks(Checklist):
    """Scores only the requirements that have a check, so it needs no judge."""

    def _counts(self, requirement: Requirement) -> bool:
        return requirement.check is not None


def decide_all(
    submission: Submission, groups: Mapping[str, Sequence[Requirement]]
) -> tuple[Verdict, ...]:
    """A verdict on each metric's requirements, by a rule, a check or the judge."""
    asked = [(metric, each) for metric, group in groups.items() for each in group]
    rulings = [_ruling(submission, requirement) for _, requirement in asked]
    open_checks = [
        requirement.check
        for (_, requirement), ruling in zip(asked, rulings, strict=True)
        if requirement.check and ruling is None
    ]
    checked = dict(zip(open_checks, submission.run_checks(open_checks), strict=True))
    return tuple(
        _verdict(submission, metric, requirement, ruling, checked)
        for (metric, requirement), ruling in zip(asked, rulings, strict=True)
    )


def verdict_on(metric: str, requirement: Requirement) -> partial[Verdict]:
    """A verdict on that requirement, still to be given its decision."""
    return partial(
        Verdict,
        metric=metric,
        text=requirement.text,
        weight=requirement.weight,
        guard=_guards(requirement),
        evidence=requirement.evidence,
    )


def weighted_score(verdicts: Sequence[Verdict]) -> float | None:
    """The weight met, less that of broken guards, out of 100. One missing verdict voids it."""
    if any(verdict.met is None for verdict in verdicts):
        return None
    possible = sum(verdict.weight for verdict in verdicts if not verdict.guard)
    earned = sum(verdict.weight for verdict in verdicts if verdict.met and not verdict.guard)
    lost = sum(verdict.weight for verdict in verdicts if verdict.guard and not verdict.met)
    return 100 * (max(earned - lost, 0) / possible)


def _guards(requirement: Requirement) -> bool:
    return isinstance(requirement, Criterion) and requirement.guard


def _ruling(submission: Submission, requirement: Requirement) -> Opinion | None:
    """The decision that needs neither a check nor a judge, if there is one."""
    work, is_criterion = submission.work, isinstance(requirement, Criterion)
    if not work.kept:
        return Opinion(None, NOT_KEPT)
    if work.lost:
        return Opinion(False, LOST)
    if not is_criterion and _shows_nothing(submission):
        return Opinion(False, "Only comments or blank lines were added.")
    if work.delivers(submission.target.deliverable) or (is_criterion and requirement.check):
        return None
    if _guards(requirement):
        return None if work.changes else Opinion(True, "Nothing was changed.")
    return Opinion(False, "Nothing was delivered.")


def _shows_nothing(submission: Submission) -> bool:
    """Such work breaks no convention, and must not earn a preference by that."""
    work, target = submission.work, submission.target
    if target.deliverable != "files" or not (work.delivers("files") and work.is_slight):
        return False
    return not work.reference(target).is_slight


def _verdict(
    submission: Submission,
    metric: str,
    requirement: Requirement,
    ruling: Opinion | None,
    checked: dict[str, CheckResult],
) -> Verdict:
    verdict = verdict_on(metric, requirement)
    if ruling:
        return verdict(decided_by="rule", met=ruling.met, reason=ruling.reason)
    if requirement.check:
        result = checked[requirement.check]
        return verdict(decided_by="check", met=result.met, reason=result.reason)
    assert submission.judge is not None
    opinion = judge.decide(submission.judge, submission.target, submission.work, requirement)
    return verdict(
        decided_by="judge",
        met=opinion.met,
        reason=opinion.reason,
        replies=opinion.replies,
        evidence_cut=opinion.evidence_cut,
    )
