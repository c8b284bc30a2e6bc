"""All that one target's arms left behind: recall, steps, changes and verdicts."""

import json
from collections.abc import Iterator
from functools import lru_cache, partial
from math import isclose
from typing import NamedTuple

from weave.analysis.chain import ChainLine, trace
from weave.analysis.recalls import sufficiency_of
from weave.analysis.results import Results
from weave.diffs import describe_change
from weave.memory.injection import injected_items
from weave.messages import Message
from weave.report.numbers import figure
from weave.report.table import counted
from weave.store.manifest import Address, EpisodeRow, RecallRow, Scoring
from weave.store.records import EpisodeRecord, ScoreRecord, agent_steps
from weave.suite import Fact, Target
from weave.suite.facts import Status
from weave.suite.needs import Need
from weave.suite.passages import locate, quotation
from weave.tree import load_tree

_MARKS = {True: ("met", "gain"), False: ("NOT MET", "loss"), None: ("NO VERDICT", "open")}
_MISSES: dict[Status, str] = {
    "ambiguous": "The recall has it among other values, and does not show which one holds.",
    "unscoped": "The recall has the value, and does not say what it applies to.",
    "stale": "The recall gives an earlier value, which no longer holds.",
    "absent": "The recall does not have it.",
}


class Block(NamedTuple):
    """One recalled item, turn, file or verdict."""

    label: str
    text: str
    style: str = ""
    key: str = ""
    """What it is about, in a part whose blocks stand side by side with those of other arms."""


class Part(NamedTuple):
    """One heading of one arm."""

    heading: str
    summary: str
    blocks: tuple[Block, ...] = ()
    aligned: bool = False


class Side(NamedTuple):
    """One episode, or in a run with none, one recall."""

    model: str | None
    repeat: int
    arm: str
    parts: tuple[Part, ...]


class Evidence:
    """Reads a run's targets one by one."""

    def __init__(self, results: Results) -> None:
        self._results = results
        self._blobs = results.store.blobs
        # A target's arms share its start, and many of them make the same changes.
        self._start = lru_cache(1)(lambda name: load_tree(name, self._blobs))
        self._change = lru_cache(256)(partial(describe_change, blobs=self._blobs))
        self._rows: dict[Address, list[EpisodeRow | RecallRow]] = {}
        for row in results.manifest.episodes or results.manifest.recalls:
            self._rows.setdefault(row.address, []).append(row)

    def sides(self, address: Address) -> list[Side]:
        """Every arm of a target, with nothing cut."""
        return [
            Side(row.model, row.repeat, row.arm, tuple(self._parts(row)))
            if isinstance(row, EpisodeRow)
            else Side(row.model, 0, row.arm, (*self._needed(row), self._recall(row)))
            for row in self._rows.get(address, ())
        ]

    def _parts(self, row: EpisodeRow) -> Iterator[Part]:
        results = self._results
        recall = results.recall_row(row)
        yield from self._needed(recall, row)
        yield self._recall(recall)
        if (episode := results.episode(row)) is None:
            yield Part("Steps", row.failure.message if row.failure else "not run yet")
            return
        turns = (block for turn in agent_steps(episode, self._blobs) for block in _turn(turn))
        yield Part("Steps", f"{counted(episode.steps, 'step')}, {episode.ending}", tuple(turns))
        yield self._changes(episode)
        for number, scoring in enumerate(results.manifest.scorings, 1):
            yield self._verdicts(row, scoring, number)
        for number, diagnosis in enumerate(results.manifest.diagnoses, 1):
            finding = results.finding(row, diagnosis)
            if finding and finding.measures:
                values = (f"{name} {figure(each.value)}" for name, each in finding.measures.items())
                said = (Block("", text) for text in (*finding.details, finding.fault) if text)
                heading = f"Diagnostic {number} ({diagnosis.diagnostic})"
                yield Part(heading, ", ".join(values), tuple(said))

    def _needed(self, row: RecallRow | None, episode: EpisodeRow | None = None) -> Iterator[Part]:
        """Each needed fact, where it stood, and what became of it."""
        given = sufficiency_of(self._results, row) if row else None
        if row is None or row.injection is None or given is None:
            return
        target = self._results.selected[row.address]
        blocks: dict[str, Block] = {}
        scores = [
            (scoring.rubric, score)
            for scoring in self._results.manifest.scorings
            if episode and (score := self._results.score(episode, scoring))
        ]
        for finding, line in zip(given.findings, trace(self._results, row), strict=False):
            left_out = [rubric for rubric, score in scores if _leaves_out(score, finding.need)]
            unscored = 0 < len(left_out) == len(scores)
            for fact, status in zip(finding.need.facts, finding.statuses, strict=True):
                name = _named(fact)
                said = [f"For: {finding.need.requirement.text}"]
                said += [
                    f"The rubric {each} did not score this." for each in dict.fromkeys(left_out)
                ]
                if status != "given":
                    said += [_why_missed(status, line), _stood(target, finding.need, fact)]
                label, style = ("recalled", "gain") if status == "given" else ("MISSED", "loss")
                # A fact that two requirements need is shown with one that was scored.
                if not (unscored and name in blocks):
                    label += ", not scored" * unscored
                    blocks[name] = Block(f"{label}: {name}", "\n".join(said), style, name)
        for link in () if blocks or row.injection.sources is None else target.task.depends_on:
            cited = link in (row.injection.sources or ())
            label, style = ("cited", "gain") if cited else ("NOT CITED", "loss")
            blocks[link] = Block(f"{label}: task {link}", "", style, link)
        if blocks:
            found = sum(block.style == "gain" for block in blocks.values())
            summary = f"{found} of {len(blocks)} recalled"
            yield Part("Needed evidence", summary, tuple(blocks.values()), aligned=True)

    def _recall(self, row: RecallRow | None) -> Part:
        if row is None or row.injection is None:
            return Part("Recall", row.failure.message if row and row.failure else "no recall")
        injection, text = row.injection, self._results.text(row.injection.text)
        cut = (
            f"the budget cut {injection.cut_tokens:,} more" if injection.cut_tokens else "none cut"
        )
        summary = f"{counted(injection.injected_tokens, 'token')} given, {cut}"
        links = self._results.targets[row.address].links
        if not injection.lengths:
            return Part("Recall", summary, (Block("", text),) if text else ())
        if row.record is None or self._is_added_to(row.arm):
            # Only a memory's own record says which item cites what.
            return Part("Recall", summary, (_recalled(text, injection.sources or (), links),))
        *whole, last = injected_items(text, injection)
        with_cut_mark = text[text.rindex(last) :]
        items = zip((*whole, with_cut_mark), self._results.recall(row.record).items, strict=False)
        return Part("Recall", summary, tuple(_recalled(t, of.sources, links) for t, of in items))

    def _is_added_to(self, name: str) -> bool:
        """Whether the engine puts items of its own among the memory's."""
        arms = self._results.arms
        arm = arms[name]
        clean = arms[arm.baseline or ""] if arm.probe else arm
        return arm.plant == "recall" or clean.with_sources

    def _changes(self, episode: EpisodeRecord) -> Part:
        blocks = []
        for path, entry in sorted(episode.changes.items()):
            what, text = self._change(path, self._start(episode.start).get(path), entry)
            blocks.append(Block(f"{what} {path}", text.rstrip("\n"), what))
        summary = counted(len(blocks), "path") if blocks else "none"
        if episode.workspace_lost:
            summary = "the workspace was lost"
        elif episode.verification and not episode.verification.workspace_kept and not blocks:
            summary = "the container's working folder was not kept"
        return Part("Changes", summary, tuple(blocks))

    def _verdicts(self, row: EpisodeRow, scoring: Scoring, number: int) -> Part:
        judged = f", {scoring.judge_label}" if scoring.judge else ""
        heading = f"Verdicts {number} ({scoring.rubric}{judged})"
        if len(self._results.manifest.scorings) == 1:
            heading = f"Verdicts ({scoring.rubric}{judged.partition('?')[0]})"
        score = self._results.score(row, scoring)
        if score is None:
            problem = self._results.problem(row, scoring)
            return Part(heading, problem[1] if problem else "not scored yet")
        blocks = [Block("remarks", score.remarks)] if score.remarks else []
        for verdict in score.verdicts:
            mark, style = _MARKS[verdict.met]
            replies = (f"reply: {reply}" for reply in verdict.replies if verdict.met is None)
            how = f"{verdict.metric}, by {verdict.decided_by}: {verdict.reason}"
            if verdict.guard and verdict.met is not None:
                mark = "guard kept" if verdict.met else f"GUARD BROKEN, -{verdict.weight:g}"
            elif verdict.weight != 1:
                mark += f", weight {verdict.weight:g}"
            label, key = f"{mark}: {verdict.text}", f"{verdict.metric}:{verdict.text}"
            blocks.append(Block(label, "\n".join([how, *replies]), style, key))
        scores = (
            f"{metric} {figure(value)}{_working(score, metric)}"
            for metric, value in score.scores.items()
        )
        return Part(heading, ", ".join(scores), tuple(blocks), aligned=True)


def _working(record: ScoreRecord, metric: str) -> str:
    """The sum behind a score, if the score is the share of the weight that was met."""
    score = record.scores[metric]
    verdicts = [each for each in record.verdicts if each.metric == metric]
    possible = sum(each.weight for each in verdicts if not each.guard)
    earned = sum(each.weight for each in verdicts if each.met and not each.guard)
    lost = sum(each.weight for each in verdicts if each.guard and not each.met)
    if score is None or not possible or not isclose(score, 100 * max(earned - lost, 0) / possible):
        return ""
    met = f"({earned:g} met - {lost:g} for broken guards)" if lost else f"{earned:g} met"
    return f" = 100 x {met} / {possible:g}" + (", at least 0" if lost > earned else "")


def _leaves_out(score: ScoreRecord, need: Need) -> bool:
    """A score with no verdicts judges the work as a whole, and so leaves out nothing."""
    decided = {verdict.text for verdict in score.verdicts if verdict.metric == need.metric}
    return need.requirement.text not in decided if decided else need.metric not in score.scores


def _named(fact: Fact) -> str:
    return fact.value[0] + (f" ({fact.about[0]})" if fact.about else "")


def _why_missed(status: Status, line: ChainLine) -> str:
    if line.recalled:
        return "The memory offered it, and the budget cut it off."
    if line.ingested is False:
        return f"{_MISSES[status]} The memory kept nothing of a task that this needs."
    return _MISSES[status]


def _stood(target: Target, need: Need, fact: Fact) -> str:
    """Where in the history a fact was laid down."""
    place = locate(target, need, fact)
    if place is None:
        return "No linked task holds it in these words."
    earlier = reversed(target.stream.tasks[: target.position])
    ago, task = next((ago, task) for ago, task in enumerate(earlier, 1) if task.id == place.task)
    when = f"{task.at:%Y-%m-%d}, {counted(ago, 'task')} ago"
    return f"It stood in task {task.id} ({when}): {quotation(target, place)}"


def _recalled(text: str, sources: tuple[str, ...], links: tuple[str, ...]) -> Block:
    named = ", ".join(f"{each} (linked)" if each in links else each for each in sources)
    style = "linked" if set(sources) & set(links) else "item"
    return Block(f"from {named}" if named else "sources unknown", text, style)


def _turn(message: Message) -> Iterator[Block]:
    if text := message.content.rstrip():
        is_output = message.role == "tool"
        yield Block("output", text, "output") if is_output else Block(message.role, text)
    for call in message.tool_calls:
        command = call.arguments.get("command")
        if not isinstance(command, str) or len(call.arguments) > 1:
            command = json.dumps(call.arguments, ensure_ascii=False)
        yield Block(call.name, command.rstrip(), "command")
