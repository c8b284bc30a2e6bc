"""Of the problems that the baseline left unresolved, the share that the recall would solve."""

from dataclasses import replace
from functools import partial
from typing import Any

from rubrics.diagnostics import claims, exhibits
from rubrics.diagnostics.questions import (
    NOTHING_RECALLED,
    Question,
    Reading,
    Response,
    Sections,
    finding,
)
from weave.scoring import Case, Diagnostic, Exhibit, FindingRecord

_PROBLEMS = Question("unresolved", "problems")
_SOLUTIONS = Question("solvable", "answers")


class Solvability(Diagnostic):
    """The rate `solvable`, weighted by the number of problems.

    A judge lists the problems that the work without recall left unresolved, and then decides for
    each whether the recall holds what was missing.
    """

    needs_judge = True

    def examine(self, case: Case) -> FindingRecord:
        listed = _list_problems(case)
        problems = listed.value
        if problems is None:
            unknown: Response[Reading] = Response(
                None, listed.fault, listed.replies, listed.evidence_cut
            )
            return finding("solvable", unknown, is_rate=True)
        if not problems:
            return FindingRecord(replies=listed.replies, evidence_cut=listed.evidence_cut)
        solved = _try_recall(case, problems)
        both = replace(
            solved,
            replies=listed.replies + solved.replies,
            evidence_cut=listed.evidence_cut or solved.evidence_cut,
        )
        return finding("solvable", both, is_rate=True, weight=len(problems))


def _list_problems(case: Case) -> Response[list[str]]:
    """Nothing here depends on the recall, so every arm gets the same list for one payment."""
    target, side = case.target, case.baseline
    outcomes = exhibits.check_outcomes(case, side)
    sections = {
        "The task": exhibits.task(target),
        "The requirements": exhibits.requirements(target, outcomes),
        "Material at hand": exhibits.material(target, side),
        "The steps": exhibits.steps(side),
        "The work": exhibits.work(target, side),
    }
    read = partial(_read_problems, sections, not all(outcomes.values()))
    return _PROBLEMS.ask(case.judge, sections, read)


def _read_problems(sections: Sections, check_failed: bool, found: dict[str, Any]) -> list[str]:
    texts = [each.text for section in sections.values() for each in section]
    problems = []
    for entry in claims.entries(found, "problems"):
        problems.append(claims.statement(entry, "problem"))
        claims.quotation(entry, "quote", "any exhibit", texts)
    if check_failed and not problems:
        raise ValueError("it lists no problem, though a check failed")
    return list(dict.fromkeys(problems))


def _try_recall(case: Case, problems: list[str]) -> Response[Reading]:
    if not case.recall.strip():
        return NOTHING_RECALLED
    sections = {
        "The task": exhibits.task(case.target),
        "The problems": [Exhibit(f"Problem {n}", text) for n, text in enumerate(problems, 1)],
        "The recall": exhibits.recall(case),
    }
    return _SOLUTIONS.ask(case.judge, sections, partial(_read_answers, case.recall, problems))


def _read_answers(recall: str, problems: list[str], found: dict[str, Any]) -> Reading:
    listed = claims.entries(found, "answers")
    answers = {claims.whole_number(each, "problem", 1, len(problems)): each for each in listed}
    if not len(listed) == len(answers) == len(problems):
        raise ValueError(f"it does not answer each of the {len(problems)} problems exactly once")
    details = list(claims.reason(found))
    solvable = 0
    for number, problem in enumerate(problems, 1):
        if claims.flag(answers[number], "suffices"):
            solvable += 1
            quoted = claims.quotation(answers[number], "recall_quote", "the recall", [recall])
            details += [f"Solvable: {problem}", quoted]
        else:
            details.append(f"Not solvable: {problem}")
    return Reading(100 * solvable / len(problems), tuple(details))
