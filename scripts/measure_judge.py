"""How often a judge, with Weave's own prompts, agrees with the labels of EVOUNA and LLMBar."""

import argparse
import json
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import BaseModel
from tqdm import tqdm

from rubrics.diagnostics.win_rate import compare
from rubrics.judge import decide_on
from weave.cli.output import BAD_INPUT, FINISHED_WITH_ERRORS, interruptible, leave, say
from weave.errors import InfrastructureError, InputError, WeaveError
from weave.labelling.agreement import Rated, agreement_of
from weave.models.contract import Chat, ContextOverflow
from weave.models.spec import open_model, read_model_spec
from weave.reading.problems import parse
from weave.reading.text_file import read_text
from weave.report.numbers import figure, interval
from weave.scoring import Evidence, Exhibit
from weave.threads import run_jobs

MAX_BYTES = 256 << 20
# A small judge is shown no instruction, so the requirement repeats the question.
REQUIREMENT = "The reply correctly answers the question: {question} The correct answer is: {gold}"


@dataclass(frozen=True)
class Outcome:
    """The label and the judge's answer, with the reason if it gave none."""

    rated: Rated
    fault: str | None = None
    failed: bool = False
    """The provider failed, so a second try may do better."""


class Answer(BaseModel):
    """One of EVOUNA's answers."""

    question: str
    gold: str
    answer: str
    correct: bool

    def outcome(self, said: bool | None, fault: str | None, failed: bool = False) -> Outcome:
        # Several systems answered each question, so those answers are one cluster.
        return Outcome(Rated(self.question, self.correct, said), fault, failed)

    def put_to(self, judge: Chat) -> Outcome:
        evidence = Evidence([], [Exhibit("Reply", self.answer)], work_was_cut=False)
        requirement = REQUIREMENT.format(question=self.question, gold=self.gold)
        try:
            opinion = decide_on(judge, self.question, evidence, requirement)
        except ContextOverflow:
            return self.outcome(None, "The answer does not fit the judge's context window.")
        return self.outcome(opinion.met, opinion.reason if opinion.met is None else None)


class Pair(BaseModel):
    """One of LLMBar's pairs. `label` is the number of the better output."""

    input: str
    output_1: str
    output_2: str
    label: Literal[1, 2]

    def outcome(self, said: str | None, fault: str | None, failed: bool = False) -> Outcome:
        better = "first" if self.label == 1 else "second"
        return Outcome(Rated(self.input, better, said), fault, failed)

    def put_to(self, judge: Chat) -> Outcome:
        comparison = compare(judge, self.input, self.output_1, self.output_2)
        return self.outcome(comparison.winner, comparison.fault)


Case = TypeVar("Case", Answer, Pair)


@dataclass(frozen=True)
class Figures:
    """Percentages are of the answered items, among which a tie is not right."""

    items: int
    answered: int
    unanswered: int
    ties: int
    accuracy: float | None
    ci_low: float | None
    ci_high: float | None
    kappa: float | None
    majority_baseline: float | None
    accuracy_without_ties: float | None
    faults: dict[str, int]
    provider_failures: int


def read_cases(path: Path, kind: type[Case]) -> list[Case]:
    """A JSON list of objects, or one object a line."""
    text = read_text(path, MAX_BYTES)
    is_list = text.lstrip().startswith("[")
    cases = []
    for line, chunk in enumerate([text] if is_list else text.split("\n"), 1):
        if not chunk.strip():
            continue
        try:
            found = json.loads(chunk)
        except json.JSONDecodeError as error:
            at = line + error.lineno - 1
            raise InputError(f"{path}:{at}: this is not JSON ({error.msg}). Mend it.") from None
        for number, each in enumerate(found if is_list else [found], 1):
            place = f"{path}: item {number}" if is_list else f"{path}:{line}"
            cases.append(parse(kind, each, _always(place)))
    if not cases:
        raise InputError(f"{path} holds no items. Check the path.")
    return cases


def _always(place: str) -> Callable[[object], str]:
    return lambda _: place


def measure(
    judge: Chat, cases: Sequence[Answer | Pair], workers: int, stop: threading.Event
) -> Figures:
    """Put every case to the judge, several at a time."""
    outcomes = []

    def ask(case: Answer | Pair) -> Outcome:
        try:
            return case.put_to(judge)
        except InfrastructureError as error:
            return case.outcome(None, str(error), failed=True)

    with tqdm(total=len(cases), disable=None, leave=False) as bar:

        def keep(_: Answer | Pair, outcome: Outcome) -> None:
            outcomes.append(outcome)
            bar.update()

        run_jobs(ask, cases, keep, workers=workers, stop=stop)
    return _figures(outcomes)


def _figures(outcomes: Sequence[Outcome]) -> Figures:
    answered = [each.rated for each in outcomes if each.rated.second is not None]
    row = agreement_of("labels", "judge", answered)
    untied = agreement_of("labels", "judge", (each for each in answered if each.second != "tie"))
    labels = Counter(each.first for each in answered)
    return Figures(
        items=len(outcomes),
        answered=len(answered),
        unanswered=len(outcomes) - len(answered),
        ties=row.items - untied.items,
        accuracy=row.agreement,
        ci_low=row.ci_low,
        ci_high=row.ci_high,
        kappa=row.kappa,
        majority_baseline=100 * max(labels.values()) / len(answered) if answered else None,
        accuracy_without_ties=untied.agreement,
        faults=dict(Counter(each.fault for each in outcomes if each.fault)),
        provider_failures=sum(each.failed for each in outcomes),
    )


def print_figures(name: str, found: Figures) -> None:
    """One data set's figures, for people."""
    print(f"{name}: {found.items} items, {found.unanswered} unanswered, {found.ties} ties")
    print(f"  accuracy        {figure(found.accuracy)} {interval(found.ci_low, found.ci_high)}")
    if found.ties:
        print(f"  without ties    {figure(found.accuracy_without_ties)}")
    print(f"  majority class  {figure(found.majority_baseline)}")
    print(f"  kappa           {figure(found.kappa, 'z.3f')}")
    for fault, count in Counter(found.faults).most_common(5):
        say(f"  {count} unanswered: {fault}")


def _arguments(given: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--judge", required=True, help="a litellm name or local/<Hub id>")
    parser.add_argument("--evouna", type=Path, help="items with question, gold, answer, correct")
    parser.add_argument("--llmbar", type=Path, help="items with input, output_1, output_2, label")
    parser.add_argument("--workers", type=int, default=8, help="questions at once (default: 8)")
    parser.add_argument("--json", action="store_true", help="print JSON")
    arguments = parser.parse_args(given)
    if not (arguments.evouna or arguments.llmbar):
        parser.error("give --evouna, --llmbar or both")
    if arguments.workers < 1:
        parser.error("give --workers 1 or more")
    return arguments


def main(given: Sequence[str] | None = None) -> int:
    """Measure one judge, and return the exit status."""
    arguments = _arguments(given)
    data: dict[str, Sequence[Answer | Pair]] = {}
    if arguments.evouna:
        data["evouna"] = read_cases(arguments.evouna, Answer)
    if arguments.llmbar:
        data["llmbar"] = read_cases(arguments.llmbar, Pair)
    stop = threading.Event()
    found = {}
    with closing(open_model(read_model_spec(arguments.judge), stop)) as judge:
        for name, cases in data.items():
            found[name] = measure(judge, cases, arguments.workers, stop)
            if not arguments.json:
                print_figures(name, found[name])
    if arguments.json:
        figures = {name: asdict(each) for name, each in found.items()}
        print(json.dumps({"judge": judge.facts.model_dump(), **figures}, indent=2))
    return FINISHED_WITH_ERRORS if any(each.provider_failures for each in found.values()) else 0


if __name__ == "__main__":
    with interruptible(resumable=False):
        try:
            leave(main())
        except WeaveError as error:
            say(f"Error: {error}")
            leave(BAD_INPUT)
