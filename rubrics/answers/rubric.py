"""The rubrics `answers` and `token-f1`, for targets whose deliverable is a reply."""

from collections.abc import Sequence

from rubrics.answers import judging
from rubrics.answers.judging import CORRECT, CUE_AWARENESS
from rubrics.answers.overlap import answer_f1
from rubrics.judge import Opinion
from weave.errors import InputError
from weave.scoring import JudgeCalls, Rubric, ScoreRecord, Submission, Verdict
from weave.suite import Target

F1 = "f1"


class Answers(Rubric):
    """F1 and a judge's verdict against the reference's reply, and a verdict on a cue.

    `f1` follows LoCoMo's own script, except that each Chinese or kana character counts as a word.
    `correct` says that the reply commits to the known answer, and `cue_awareness` that it takes an
    earlier cue into account. The prompts are Weave's, so judged figures do not compare with another
    harness's.
    """

    def metrics(self, target: Target) -> tuple[str, ...]:
        return (*((F1,) if _answer(target) else ()), *self._judged(target))

    def needs_judge(self, target: Target) -> bool:
        # Asked of each target before anything is spent.
        if not self.metrics(target):
            fix = "--rubric answers and a --judge" if _cue(target) else "--rubric checklist"
            raise InputError(
                f"{'/'.join(target.address)} has no reference reply to compare an answer with. "
                f"Score this suite with {fix}."
            )
        return bool(self._judged(target))

    def judge_calls(self, target: Target) -> JudgeCalls:
        return JudgeCalls(questions=len(self._judged(target)))

    def without_judge(self, targets: Sequence[Target]) -> str:
        """What can be done with no judge, if anything."""
        return "score token F1 alone with --rubric token-f1" if all(map(_answer, targets)) else ""

    def score(self, submission: Submission) -> ScoreRecord:
        target = submission.target
        scores: dict[str, float | None] = {}
        remarks = ""
        if answer := _answer(target):
            scores[F1] = 100 * answer_f1(submission.work.reply, answer, target.task.tags)
            remarks = f"The known answer: {answer}"
        verdicts = [_verdict(submission, *asked) for asked in self._judged(target).items()]
        scores |= {v.metric: None if v.met is None else 100.0 * v.met for v in verdicts}
        return ScoreRecord(scores=scores, verdicts=tuple(verdicts), remarks=remarks)

    def _judged(self, target: Target) -> dict[str, str]:
        """For each judged metric, what the reply is held against."""
        expected = {CORRECT: _answer(target), CUE_AWARENESS: _cue(target)}
        return {metric: text for metric, text in expected.items() if text}


class TokenF1(Answers):
    """Gives `f1` alone, so it needs no judge."""

    def _judged(self, target: Target) -> dict[str, str]:
        return {}


def _answer(target: Target) -> str:
    messages = target.task.reference.messages if target.deliverable == "reply" else ()
    replies = [m.content for m in messages if m.role == "assistant" and not m.tool_calls]
    return replies[-1].strip() if replies else ""


def _cue(target: Target) -> str:
    return next((each.text for each in target.task.criteria if each.id == CUE_AWARENESS), "")


def _verdict(submission: Submission, metric: str, expected: str) -> Verdict:
    task, reply = submission.target.task, submission.work.reply.strip()
    opinion = Opinion(False, "Nothing was replied.")
    if reply:
        assert submission.judge is not None
        question = task.query or task.instruction
        opinion = judging.judge_reply(submission.judge, metric, question, expected, reply)
    return Verdict(
        metric=metric,
        text=f"The reply gives this answer: {expected}" if metric == CORRECT else expected,
        weight=1,
        evidence=next((each.evidence for each in task.criteria), None),
        decided_by="judge" if reply else "rule",
        met=opinion.met,
        reason=opinion.reason,
        replies=opinion.replies,
    )
