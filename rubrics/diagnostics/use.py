"""Whether the agent took the evidence that its target needed from the recall."""

from functools import partial
from typing import Any

from rubrics.diagnostics import claims, exhibits
from rubrics.diagnostics.questions import NOTHING_RECALLED, Question, Reading, finding
from weave.scoring import Case, Diagnostic, FindingRecord

_USED = Question("use", "used")


class Use(Diagnostic):
    """The rate `used`, over targets that have links, snippets or quotes.

    A judge decides whether the agent's commands, reply or files apply needed evidence that came
    from the recall. Taking it from the instruction or the workspace does not count.
    """

    needs_judge = True

    def examine(self, case: Case) -> FindingRecord:
        target, side = case.target, case.with_recall
        if not (needed := exhibits.needed(target)):
            return FindingRecord()
        if not case.recall.strip():
            return finding("used", NOTHING_RECALLED, is_rate=True)
        sections = {
            "The task": exhibits.task(target),
            "The needed evidence": needed,
            "The recall": exhibits.recall(case),
            "The steps": exhibits.steps(side),
            "The work": exhibits.work(target, side),
        }
        response = _USED.ask(case.judge, sections, partial(_read_use, case))
        return finding("used", response, is_rate=True)


def _read_use(case: Case, found: dict[str, Any]) -> Reading:
    if not claims.flag(found, "used"):
        return Reading(0.0, claims.reason(found))
    own = exhibits.agents_own(case.target, case.with_recall)
    return Reading(100.0, (*claims.reason(found), *claims.reliance(found, case.recall, own)))
