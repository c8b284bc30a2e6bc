"""What each stage of a rehearsed plan may cost, and on what basis."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from weave.engine import forecast
from weave.engine.forecast import FEWEST_SAMPLES, Range, summed
from weave.engine.recall_stage import WINDOW_SHARE
from weave.engine.rehearsal import Rehearsal
from weave.memory.walks import lay_out_past
from weave.models.contract import Model
from weave.models.usage import CHARACTERS_A_TOKEN, Prices, Usage, price
from weave.store.manifest import Address, Arm, EpisodeRow
from weave.store.records import RecallRecord
from weave.suite.suite import Target

# Before the task and the recall. Another program is taken to be as wordy as Codex.
_SHELL_PROMPT_TOKENS, _PROGRAM_PROMPT_TOKENS = 300, 8000
_INSPECTION_PROMPT_TOKENS = 3000


@dataclass(frozen=True)
class CostLine:
    """One stage of one model or memory. A cost of None is unknown."""

    stage: str
    of: str
    cost: Range | None
    basis: str


class Estimator:
    """Goes by like work in the folder where there is enough, and by guesses elsewhere."""

    def __init__(self, rehearsal: Rehearsal) -> None:
        self._rehearsal = rehearsal
        self._outfit = rehearsal.outfit
        self._plan = plan = rehearsal.outfit.plan
        self._arms = {arm.name: arm for arm in plan.arms}
        self._targets = {target.address: target for target in plan.targets}
        self._history: dict[Address, tuple[int, int]] = {}
        """Each target's walk, and the tokens that it has ingested by then."""
        streams = {target.participant: target.stream for target in plan.targets}
        for stream in streams.values() if any(arm.recalls for arm in plan.arms) else ():
            for walk in lay_out_past(plan.suite, stream).walks:
                tokens = 0
                for step in walk.steps:
                    tokens += sum(len(each.text) for each in step.ingest) // CHARACTERS_A_TOKEN
                    self._history[step.target.address] = walk.number, tokens

    def lines(self) -> Iterator[CostLine]:
        rehearsal, outfit, plan = self._rehearsal, self._outfit, self._plan
        for memory in plan.memories:
            yield from self._memory(memory)
        for label, model in outfit.models.items():
            if rows := [row for row in rehearsal.to_run if row.model == label]:
                yield _priced("agent", model, partial(self._agent, rows, model))
        unscored = [self._targets[row.address] for row in rehearsal.to_run + rehearsal.to_score]
        if outfit.judge and unscored:
            yield _priced("judge", outfit.judge, partial(self._judge, unscored))
        baited = sum(bool(self._arms[row.arm].probe) for row in rehearsal.to_run)
        if plan.probe_judge and baited:
            judge, basis = outfit.session.model(plan.probe_judge), f"assumed: {forecast.QUESTIONS}"
            yield _priced("probes", judge, lambda p: (forecast.question(p) * 2 * baited, basis))

    def _agent(self, rows: Sequence[EpisodeRow], model: Model, prices: Prices) -> tuple[Range, str]:
        seen = [
            (row, usage)
            for row, record in self._rehearsal.stored
            if row.model == rows[0].model
            and (usage := model.facts.priced(record.usage)).cost is not None
        ]
        if len(seen) < FEWEST_SAMPLES:
            guesses = summed(self._guess_episode(row, prices) for row in rows)
            return guesses, f"assumed: {forecast.CONVERSATIONS}"
        by_arm: dict[str, list[int]] = {}
        for row in rows:
            by_arm.setdefault(row.arm, []).append(self._recall_tokens(row))
        cost = Range()
        for arm, recalls in by_arm.items():
            own = [each for each in seen if each[0].arm == arm]
            like, tokens = own if len(own) >= FEWEST_SAMPLES else seen, fmean(recalls)
            samples = [_with_more(u, tokens - self._recall_tokens(r), prices) for r, u in like]
            cost += forecast.predicted(samples, len(recalls))
        return cost, f"measured: {len(seen):,} episodes in the folder"

    def _guess_episode(self, row: EpisodeRow, prices: Prices) -> Range:
        target = self._targets[row.address]
        limits = self._plan.config.limits(target)
        if not target.environment.sandbox:
            limits = limits.model_copy(update={"max_steps": 1})
        prompt = _PROGRAM_PROMPT_TOKENS if self._plan.agent.needs_sandbox else _SHELL_PROMPT_TOKENS
        prompt += len(target.task.instruction) // CHARACTERS_A_TOKEN + self._recall_tokens(row)
        return forecast.conversation(prompt, prices, limits)

    def _recall_tokens(self, row: EpisodeRow) -> int:
        """One that is not made yet is taken to fill its budget, as far as the history can."""
        arm, recall = self._arms[row.arm], self._rehearsal.recall_of(row)
        if recall or not arm.recalls:
            return recall.injection.injected_tokens if recall and recall.injection else 0
        history, window = self._history[row.address][1], self._outfit.windows.get(row.model)
        return min(history, arm.budget or int(window * WINDOW_SHARE if window else history))

    def _judge(self, targets: Sequence[Target], prices: Prices) -> tuple[Range, str]:
        usages = (score.usage for score in self._rehearsal.scores)
        seen = [usage.cost for usage in usages if usage.cost is not None]
        if len(seen) >= FEWEST_SAMPLES and any(seen):
            basis = f"measured: {len(seen):,} scores in the folder"
            return forecast.predicted(seen, len(targets)), basis
        inspects, rubric = self._plan.rubric_name == "graded", self._plan.rubric
        questions = inspections = 0
        for target, count in Counter(targets).items():
            if rubric and rubric.needs_judge(target):
                asked = (*target.preferences, *(() if inspects else target.task.criteria))
                questions += count * max(sum(not each.check for each in asked), not inspects)
                inspections += count * inspects
        cost = forecast.question(prices) * questions
        cost += forecast.conversation(_INSPECTION_PROMPT_TOKENS, prices) * inspections
        guesses = [forecast.QUESTIONS] * bool(questions) + [forecast.CONVERSATIONS] * inspects
        return cost, f"assumed: {'; '.join(guesses)}"

    def _memory(self, memory: str) -> Iterator[CostLine]:
        arms = [arm for arm in self._plan.arms if arm.memory == memory]
        done = self._stored_recalls(next(arm for arm in arms if arm.kind == "memory"))
        rest = sum(self._ends(self._targets).values()) - sum(self._ends(done).values())
        queries = len(self._targets) - len(done)
        planted = {arm.name for arm in arms if arm.plant == "history"}
        baits = len({(r.arm, r.address) for r in self._rehearsal.to_run if r.arm in planted})
        if not queries and not baits:
            return
        if self._plan.memories[memory].declares("unmetered"):
            yield CostLine("memory", memory, None, "unknown: it spends money that Weave cannot see")
            return
        rates = [
            record.ingest_usage.cost / tokens
            for address, record in done.items()
            if (tokens := self._history[address][1]) and record.ingest_usage.cost is not None
        ]
        asks = [paid for each in done.values() if (paid := each.recall_usage.cost) is not None]
        if min(len(rates), len(asks)) >= FEWEST_SAMPLES and not baits:
            cost = Range(min(rates), max(rates)) * rest + forecast.predicted(asks, queries)
            yield CostLine("memory", memory, cost, f"measured: {len(done):,} recalls in the folder")
            return
        lent, cost = self._outfit.memory_models, Range()
        for model in filter(None, (lent.chat, lent.embedder)):
            if model.prices is None:
                yield CostLine("memory", memory, None, _unpriced(model))
                return
            cost += forecast.ingestion(rest, model.prices)
            cost += Range(0, forecast.question(model.prices).high) * (queries + baits)
        yield CostLine(
            "memory", memory, cost, f"assumed: {forecast.PASSES}, and a question a recall"
        )

    def _stored_recalls(self, arm: Arm) -> dict[Address, RecallRecord]:
        model = next(model for model, name in self._plan.cells if name == arm.name)
        rows = (
            self._rehearsal.recall_of(
                EpisodeRow(participant=who, task=task, model=model, arm=arm.name, repeat=0)
            )
            for who, task in self._targets
        )
        store = self._outfit.session.store
        return {r.address: store.get(RecallRecord, r.record) for r in rows if r and r.record}

    def _ends(self, addresses: Iterable[Address]) -> dict[tuple[str, int], int]:
        """The tokens that each walk ingests to reach all of these."""
        ends: dict[tuple[str, int], int] = {}
        for address in addresses:
            walk, tokens = self._history[address]
            ends[address[0], walk] = max(ends.get((address[0], walk), 0), tokens)
        return ends


def _priced(stage: str, model: Model, cost: Callable[[Prices], tuple[Range, str]]) -> CostLine:
    known = cost(model.prices) if model.prices else (None, _unpriced(model))
    return CostLine(stage, model.facts.label, *known)


def _unpriced(model: Model) -> str:
    return f"unknown: give {model.facts.label} an input_price and an output_price"


def _with_more(usage: Usage, tokens: float, prices: Prices) -> float:
    """An episode's cost, had each call sent that many more tokens, cached as its others were."""
    sent = usage.model_copy(update={"output_tokens": 0})
    each = price(sent, prices) / usage.input_tokens if usage.input_tokens else 0
    return max((usage.cost or 0) + usage.calls * tokens * each, 0)
