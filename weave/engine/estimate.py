"""What each stage of a run's remaining work may cost, and on what basis."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from statistics import fmean

from weave.arms.contract import Trial
from weave.arms.prompt import WINDOW_SHARE
from weave.engine.forecast import (
    FEWEST_SAMPLES,
    INSPECTION,
    QUESTION,
    Range,
    Steps,
    guessed,
    predicted,
)
from weave.engine.harness import Harness
from weave.engine.plan import Plan
from weave.engine.trial import Outcome
from weave.memory.contract import FolderMemory
from weave.memory.memories import Memories
from weave.models.contract import Model
from weave.models.usage import CHARACTERS_A_TOKEN, Prices, Usage, price
from weave.settings import DEFAULT_RECALL_BUDGET
from weave.store.manifest import ArmRow
from weave.store.records import RecallRecord
from weave.store.session import Kept
from weave.suite.suite import Target

# These come before the task and the recall. Any other program is taken to be as wordy as Codex.
_SHELL_PROMPT_TOKENS, _PROGRAM_PROMPT_TOKENS = 220, 8000
_RECALL_FRAME_TOKENS = 50


@dataclass(frozen=True)
class Cell:
    """One arm in one trial, with whatever the folder already holds of it."""

    trial: Trial
    arm: ArmRow
    outcome: Outcome


@dataclass(frozen=True)
class CostLine:
    """One stage of one model or memory. A cost of None is unknown."""

    stage: str
    of: str
    cost: Range | None
    basis: str


class Estimator:
    """Estimates from similar work in the folder if there is enough, and else from the suite."""

    def __init__(
        self, plan: Plan, harness: Harness, memories: Memories, cells: Sequence[Cell]
    ) -> None:
        self._plan = plan
        self._harness = harness
        self._memories = memories
        self._cells = cells
        self._steps = cache(Steps.of)
        self._history_tokens = cache(_history_tokens)

    def lines(self, to_run: Sequence[Cell], to_score: Sequence[Cell]) -> Iterator[CostLine]:
        session, work = self._harness.session, self._plan.work
        for label in self._plan.memories:
            yield from self._memory(label)
        for label, model in self._harness.models.items():
            if cells := [cell for cell in to_run if cell.trial.model == label]:
                yield _priced("agent", model, partial(self._agent, cells, model))
            if cells := [cell for cell in cells if cell.arm.memory == "native"]:
                yield _priced("memory", model, partial(self._ingestion, cells, 3))
        for scoring in work.scorings if to_score else ():
            if scoring.judge:
                yield _priced("judge", session.model(scoring.judge), partial(self._judge, to_score))
        baited = sum(bool(cell.arm.probe) for cell in to_run)
        for diagnosis in work.diagnoses if baited else ():
            if diagnosis.judge:
                asked = partial(_questions, 2 * baited, 0)
                yield _priced("probes", session.model(diagnosis.judge), asked)

    def _agent(self, cells: Sequence[Cell], model: Model, prices: Prices) -> tuple[Range, str]:
        stored = {
            c.outcome.episode.key: (c, c.outcome.episode.record)
            for c in self._cells
            if c.outcome.episode
        }
        seen = [
            (cell, usage)
            for cell, record in stored.values()
            if cell.trial.model == cells[0].trial.model
            and (usage := model.facts.priced(record.usage)).cost is not None
        ]
        if len(seen) < FEWEST_SAMPLES:
            cost = sum((guessed(self._as_reference(cell), prices) for cell in cells), Range())
            return cost, "assumed: the steps of the suite's reference trajectories, uncached"
        cost = Range()
        for arm in {cell.arm.name for cell in cells}:
            recalls = [self._recall_tokens(cell) for cell in cells if cell.arm.name == arm]
            own = [each for each in seen if each[0].arm.name == arm]
            like, tokens = own if len(own) >= FEWEST_SAMPLES else seen, fmean(recalls)
            samples = [_with_more(u, tokens - self._recall_tokens(c), prices) for c, u in like]
            cost += predicted(samples, len(recalls))
        return cost, f"measured: {len(seen):,} episodes in the folder"

    def _as_reference(self, cell: Cell) -> Usage:
        target, agent, recall = cell.trial.target, self._plan.work.agent, self._recall_tokens(cell)
        is_program = bool(agent and agent.needs_sandbox)
        prompt = _PROGRAM_PROMPT_TOKENS if is_program else _SHELL_PROMPT_TOKENS
        prompt += recall and recall + _RECALL_FRAME_TOKENS
        return self._steps(target, not is_program).usage(prompt, self._plan.config.limits(target))

    def _recall_tokens(self, cell: Cell) -> int:
        """A recall that is not made yet is taken to fill its budget, as far as the history can."""
        arm, recall, target = cell.arm, cell.outcome.recall, cell.trial.target
        if not arm.recalls or (recall and recall.injection):
            return recall.injection.injected_tokens if recall and recall.injection else 0
        history = self._history_tokens(target, arm.kind == "oracle")
        window = self._harness.models[cell.trial.model or ""].context_window
        unlimited = (
            DEFAULT_RECALL_BUDGET if arm.delivery == "tool" else window and window * WINDOW_SHARE
        )
        return int(min(history, arm.budget or unlimited or history))

    def _judge(self, cells: Sequence[Cell], prices: Prices) -> tuple[Range, str]:
        scores = (each for cell in self._cells for each in cell.outcome.scores.values())
        stored = {each.key: each.record.usage.cost for each in scores if isinstance(each, Kept)}
        seen = [cost for cost in stored.values() if cost is not None]
        if len(seen) >= FEWEST_SAMPLES and any(seen):
            return predicted(seen, len(cells)), f"measured: {len(seen):,} scores in the folder"
        calls = [self._harness.scorers[0].rubric.judge_calls(cell.trial.target) for cell in cells]
        return _questions(
            sum(c.questions for c in calls), sum(c.conversations for c in calls), prices
        )

    def _memory(self, label: str) -> Iterator[CostLine]:
        spec, store = self._plan.memories[label], self._harness.session.store
        cells = [cell for cell in self._cells if cell.arm.memory == label]
        missing = [cell for cell in cells if cell.outcome.pending and not cell.outcome.recall]
        if not missing:
            return
        if spec.is_unmetered:
            yield CostLine("memory", label, None, "unknown: it spends money that Weave cannot see")
            return
        if not spec.declares("uses_models", True):
            yield CostLine("memory", label, Range(), "declared: it asks no model")
            return
        done = [
            c for c in cells if c.outcome.recall and c.outcome.recall.record and not c.arm.probe
        ]
        keys = {
            cell.trial.target: cell.outcome.recall.record for cell in done if cell.outcome.recall
        }
        records = {target: store.get(RecallRecord, key or "") for target, key in keys.items()}
        rates = [
            record.ingest_usage.cost / tokens
            for target, record in records.items()
            if (tokens := self._history_tokens(target)) and record.ingest_usage.cost is not None
        ]
        asks = [paid for each in records.values() if (paid := each.recall_usage.cost) is not None]
        if min(len(rates), len(asks)) >= FEWEST_SAMPLES:
            rest = self._to_ingest(cells) - self._to_ingest(done)
            queries = len({(cell.trial.target, cell.arm.probe) for cell in missing})
            cost = Range(fmean(rates), min(rates), max(rates)) * rest + predicted(asks, queries)
            yield CostLine(
                "memory", label, cost, f"measured: {len(records):,} recalls in the folder"
            )
            return
        # A model that saves with tools is sent each piece again at every step.
        passes = 3 if issubclass(spec.value, FolderMemory) else 1
        models = self._memories.models
        asked = filter(None, (models.chat, models.embedder))
        charging = [each for each in asked if each is models.chat or any(each.prices or [True])]
        for model in charging:
            line = _priced("memory", model, partial(self._ingestion, missing, passes))
            yield CostLine("memory", label, line.cost, line.basis)
        if not charging:
            yield CostLine("memory", label, Range(), "assumed: it is given no model that costs")

    def _ingestion(self, cells: Sequence[Cell], passes: int, prices: Prices) -> tuple[Range, str]:
        tokens = self._to_ingest(cells)
        usage = Usage(input_tokens=int(1.25 * passes * tokens), output_tokens=tokens // 10)
        times = "once" if passes == 1 else f"{passes} times"
        return guessed(usage, prices), f"assumed: it reads the history {times}, and writes a tenth"

    def _to_ingest(self, cells: Sequence[Cell]) -> int:
        """The tokens that all the walks take in to reach these targets."""
        ends: dict[object, int] = {}
        for cell in cells:
            trial, target = cell.trial, cell.trial.target
            rollout = (cell.arm.name, trial.model, trial.repeat) if cell.arm.feedback else None
            walk = target.participant, self._memories.history(target).walk(target), rollout
            ends[walk] = max(ends.get(walk, 0), self._history_tokens(target))
        return sum(ends.values())


def _history_tokens(target: Target, only_linked: bool = False) -> int:
    experiences, links = target.suite.experiences(target.stream), target.task.depends_on
    tasks = (task.id for task in target.history if not only_linked or task.id in links)
    return sum(len(experiences[name].text) for name in tasks) // CHARACTERS_A_TOKEN


def _questions(questions: int, inspections: int, prices: Prices) -> tuple[Range, str]:
    cost = guessed(QUESTION, prices) * questions + guessed(INSPECTION, prices) * inspections
    parts = [f"{QUESTION.input_tokens:,} tokens a question"] * bool(questions)
    parts += [f"{INSPECTION.input_tokens:,} tokens an inspection"] * bool(inspections)
    return cost, f"assumed: {' and '.join(parts) or 'no question'}"


def _priced(stage: str, model: Model, cost: Callable[[Prices], tuple[Range, str]]) -> CostLine:
    unknown = f"unknown: give {model.facts.label} an input_price and an output_price"
    return CostLine(
        stage, model.facts.label, *(cost(model.prices) if model.prices else (None, unknown))
    )


def _with_more(usage: Usage, tokens: float, prices: Prices) -> float:
    """An episode's cost, had each call sent that many more tokens, cached as its others were."""
    sent = usage.model_copy(update={"output_tokens": 0})
    each = price(sent, prices) / usage.input_tokens if usage.input_tokens else 0
    return max((usage.cost or 0) + usage.calls * tokens * each, 0)
