"""All that one target's arms left behind: recall, steps, changes and verdicts."""

import json
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from weave.analysis.results import Results
from weave.diffs import describe_change
from weave.memory.injection import injected_items
from weave.messages import Message
from weave.report.console import figure
from weave.report.table import counted
from weave.store.manifest import Address, EpisodeRow, RecallRow, Scoring
from weave.store.records import EpisodeRecord, agent_steps
from weave.tree import load_tree

_MARKS = {True: ("met", "gain"), False: ("NOT MET", "loss"), None: ("NO VERDICT", "open")}


class Block(NamedTuple):
    """One recalled item, turn, file or verdict."""

    label: str
    text: str
    style: str = ""


class Part(NamedTuple):
    """One heading of one arm."""

    heading: str
    summary: str
    blocks: tuple[Block, ...] = ()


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
            else Side(row.model, 0, row.arm, (self._recall(row),))
            for row in self._rows.get(address, ())
        ]

    def _parts(self, row: EpisodeRow) -> Iterator[Part]:
        results = self._results
        yield self._recall(results.recall_row(row))
        if row.record is None:
            yield Part("Steps", row.failure.message if row.failure else "not run yet")
            return
        episode = results.episode(row.record)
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

    def _recall(self, row: RecallRow | None) -> Part:
        if row is None or row.injection is None:
            return Part("Recall", row.failure.message if row and row.failure else "no recall")
        injection, text = row.injection, self._results.text(row.injection.text)
        summary = f"{injection.injected_tokens} tokens, {injection.cut_tokens} over the budget"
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
            blocks.append(Block(f"{mark}: {verdict.text}", "\n".join([how, *replies]), style))
        scores = ", ".join(f"{metric} {figure(value)}" for metric, value in score.scores.items())
        return Part(heading, scores, tuple(blocks))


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
