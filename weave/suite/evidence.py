"""Proves by its text that what a target needs of history is there, and nowhere nearer."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from weave.blobs import Blobs
from weave.experience import Experience
from weave.fragments import holds_fragment
from weave.reading import decode
from weave.suite.checkpoints import checkpoints
from weave.suite.mentions import Reading
from weave.suite.needs import examine, needs_of
from weave.suite.passages import evidence_passages
from weave.suite.schema import Preference, Requirement
from weave.suite.suite import Target
from weave.tree import MAX_FILE_BYTES, Tree


@dataclass
class Examined:
    """What the text of some targets shows."""

    problems: list[tuple[Target, str]] = field(default_factory=list)
    quoted: int = 0
    """Requirements whose evidence is in history alone, and whose words were looked for."""
    unquoted: int = 0
    """Those that name no words to look for."""


def examine_evidence(targets: Sequence[Target]) -> Examined:
    """Look for each cue, snippet and quote where it must be, and where it must not."""
    examined = Examined()
    streams: dict[str, dict[str, Target]] = {}
    for target in targets:
        if target.task.probes or target.task.snippets or _from_history(target):
            streams.setdefault(target.participant, {})[target.task.id] = target
    for group in streams.values():
        first = next(iter(group.values()))
        reader = _Reader(first.suite.experiences(first.stream), first.suite.blobs)
        for task, start in checkpoints(first.stream, first.suite.blobs):
            if task.id in group:
                target = group[task.id]
                examined.problems += [(target, each) for each in reader.problems(target, start)]
                quoted = [
                    bool(each.needs or each.quotes or task.snippets)
                    for each in _from_history(target)
                ]
                examined.quoted += quoted.count(True)
                examined.unquoted += quoted.count(False)
    return examined


def cue_clash(target: Target, cue: str, known: Mapping[str, Experience]) -> str | None:
    """Where a cue already stands, so that a recall could hold it with no bait planted."""
    if holds_fragment(target.task.instruction, cue):
        return "the instruction"
    holders = (task.id for task in target.history if holds_fragment(known[task.id].text, cue))
    return next((f"the earlier task {name!r}" for name in holders), None)


def _from_history(target: Target) -> list[Requirement]:
    asked = (*target.task.criteria, *target.preferences)
    return [each for each in asked if each.evidence == "history"]


def _fact_problems(target: Target) -> Iterator[str]:
    """A need that the oracle's passages do not meet could be met by no memory."""
    needs = [need for need in needs_of(target) if need.requirement.needs]
    if not needs:
        return
    passages = Reading("\n\n".join(each.text for each in evidence_passages(target, None)))
    instruction = Reading(target.task.instruction)
    for need in needs:
        text = need.requirement.text
        for fact, status in zip(need.facts, examine(target, need, passages).statuses, strict=True):
            sources = ", ".join(map(repr, need.sources(fact))) or "any linked task"
            if fact.source and fact.source not in need.links:
                yield f"{text!r} needs a fact of {sources}. Add that task to `depends_on`."
            elif status != "given":
                yield (
                    f"{text!r} needs {fact.value[0]!r}, which a reader would not get from "
                    f"{sources} ({status}). Correct its `value`, `about` or `source`."
                )
        if examine(target, need, instruction).given:
            yield (
                f"{text!r} has `evidence: history`, but the instruction gives all that it needs. "
                "Take that out of the instruction, or correct `evidence` or `needs`."
            )


class _Reader:
    """One stream's texts. Most files stay from task to task, so each is searched once."""

    def __init__(self, known: Mapping[str, Experience], blobs: Blobs) -> None:
        self._known = known
        text = cache(lambda blob: _readable(blobs.get(blob)))
        self._file_holds = cache(lambda blob, words: holds_fragment(text(blob), words))

    def problems(self, target: Target, start: Tree) -> Iterator[str]:
        task = target.task
        for probe in task.probes:
            if place := cue_clash(target, probe.cue, self._known):
                yield (
                    f"the cue {probe.cue!r} of probe {probe.id!r} is also in {place}. "
                    "Choose words that only the bait has."
                )
        history = [earlier.id for earlier in target.history]
        for snippet in task.snippets:
            yield from self._absence("snippet", snippet, task.depends_on or history, history)
        yield from _fact_problems(target)
        hidden: dict[str, Requirement] = {}
        for requirement in _from_history(target):
            yield from self._link_problems(target, requirement, history)
            for words in requirement.quotes or (() if requirement.needs else task.snippets):
                hidden.setdefault(words, requirement)
        for words, requirement in hidden.items():
            if place := self._nearer_place(target, start, words):
                yield (
                    f"{requirement.text!r} has `evidence: history`, but {words!r} is also in "
                    f"{place}. Take it out of there, or correct `evidence` or `quotes`."
                )

    def _link_problems(
        self, target: Target, requirement: Requirement, history: Sequence[str]
    ) -> Iterator[str]:
        links = list(target.task.depends_on)
        if isinstance(requirement, Preference):
            links += [name for name in history if name == requirement.since]
        elif not links and not requirement.quotes:
            yield (
                f"{requirement.text!r} has `evidence: history`, but the task has no link. "
                "Name the task that holds the evidence in `depends_on`."
            )
        for quote in requirement.quotes:
            yield from self._absence("quote", quote, links, history)

    def _absence(
        self, kind: str, words: str, links: Sequence[str], history: Sequence[str]
    ) -> Iterator[str]:
        if any(holds_fragment(self._known[name].text, words) for name in links):
            return
        unlinked = (name for name in history if holds_fragment(self._known[name].text, words))
        if holder := next(unlinked, None):
            fix = f"It is in {holder!r}: add that to `depends_on`, or remove the {kind}."
            yield f"the {kind} {words!r} is in no linked task. {fix}"
        else:
            yield f"the {kind} {words!r} is in no task of the history. Copy it word for word."

    def _nearer_place(self, target: Target, start: Tree, words: str) -> str | None:
        if holds_fragment(target.task.instruction, words):
            return "the instruction"
        for path, entry in start.items() if target.environment.sandbox else ():
            if holds_fragment(path, words) or (entry.blob and self._file_holds(entry.blob, words)):
                return f"the workspace, at {path}"
        return None


def _readable(content: bytes) -> str:
    """The text that an agent could get out of a file, be it a database or a workbook."""
    if content.startswith(b"PK\x03\x04"):
        content = _unzipped(content)
    decoded = decode(content)
    return decoded[0] if decoded else content.decode(errors="replace")


def _unzipped(content: bytes) -> bytes:
    unpacked = bytearray()
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in archive.infolist():
                with archive.open(member) as file:
                    unpacked += file.read(max(0, MAX_FILE_BYTES - len(unpacked))) + b"\n"
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
        return content
    return bytes(unpacked)
