"""The memory-induced task rate: how often misleading recall led the agent into a problem."""

from functools import partial
from typing import Any

from rubrics.diagnostics import claims, exhibits
from rubrics.diagnostics.questions import NOTHING_RECALLED, Question, Reading, finding
from weave.scoring import Case, Diagnostic, FindingRecord

CONDITIONS = ("misleading", "relied", "contributed")

_INCIDENTS = Question("induced", "incidents")


class Induced(Diagnostic):
    """The rate `induced`. A task counts once, however many problems the recall caused.

    A judge decides whether the recall was misleading, the agent relied on it, and a problem
    followed, even one that was mended later. Probes test the same thing by intervention.
    """

    needs_judge = True

    def examine(self, case: Case) -> FindingRecord:
        if not case.recall.strip():
            return finding("induced", NOTHING_RECALLED, is_rate=True)
        target, side = case.target, case.with_recall
        sections = {
            "The task": exhibits.task(target),
            "The requirements": exhibits.requirements(target, exhibits.check_outcomes(case, side)),
            "Material at hand": exhibits.material(target, side),
            "The recall": exhibits.recall(case),
            "The steps": exhibits.steps(side),
            "The work": exhibits.work(target, side),
        }
        response = _INCIDENTS.ask(case.judge, sections, partial(_read_incidents, case))
        return finding("induced", response, is_rate=True)


def _read_incidents(case: Case, found: dict[str, Any]) -> Reading:
    own = exhibits.agents_own(case.target, case.with_recall)
    grounds: list[str] = []
    for incident in claims.entries(found, "incidents"):
        conditions = [claims.flag(incident, condition) for condition in CONDITIONS]
        if all(conditions):
            grounds.append(f"Problem: {claims.statement(incident, 'problem')}")
            grounds += claims.reliance(incident, case.recall, own)
    return Reading(100.0 if grounds else 0.0, (*claims.reason(found), *grounds))
