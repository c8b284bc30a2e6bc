"""Checks that what a target needs from its history is there, and not in the task itself."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

from weave.fragments import holds_fragment
from weave.reading import decode
from weave.suite.mentions import Reading
from weave.suite.needs import examine, needs_of
from weave.suite.passages import evidence_passages
from weave.suite.schema import Preference, Requirement
from weave.suite.suite import Target, with_starts
from weave.tree import MAX_FILE_BYTES, MAX_WORKSPACE_FILES, Tree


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
    targets = [t for t in targets if t.task.probes or t.task.snippets or _from_history(t)]
    # Most files stay the same from task to task, so each is read and searched once.
    text = lru_cache(MAX_WORKSPACE_FILES)(lambda blob: _readable(targets[0].suite.blobs.get(blob)))
    file_holds = cache(lambda blob, words: holds_fragment(text(blob), words))
    for target, start in with_starts(targets):
        examined.problems += [(target, each) for each in _problems(target, start, file_holds)]
        for requirement in _from_history(target):
            is_quoted = bool(requirement.needs or requirement.quotes or target.task.snippets)
            examined.quoted += is_quoted
            examined.unquoted += not is_quoted
    return examined


def cue_clash(target: Target, cue: str) -> str | None:
    """Where a cue already stands, so that a recall could hold it with no bait planted."""
    if holds_fragment(target.task.instruction, cue):
        return "the instruction"
    holder = _first_holder(target, [task.id for task in target.history], cue)
    return holder and f"the earlier task {holder!r}"


def _from_history(target: Target) -> list[Requirement]:
    return [each for each in target.requirements if each.evidence == "history"]


def _first_holder(target: Target, names: Sequence[str], words: str) -> str | None:
    known = target.suite.experiences(target.stream)
    return next((name for name in names if holds_fragment(known[name].text, words)), None)


def _fact_problems(target: Target) -> Iterator[str]:
    """If the oracle's passages do not give a fact, then no memory could give it."""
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


def _problems(target: Target, start: Tree, file_holds: Callable[[str, str], bool]) -> Iterator[str]:
    task = target.task
    for probe in task.probes:
        if place := cue_clash(target, probe.cue):
            yield (
                f"the cue {probe.cue!r} of probe {probe.id!r} is also in {place}. "
                "Choose words that only the bait has."
            )
    history = [earlier.id for earlier in target.history]
    for snippet in task.snippets:
        yield from _absence(target, "snippet", snippet, task.depends_on or history)
    yield from _fact_problems(target)
    hidden: dict[str, Requirement] = {}
    for requirement in _from_history(target):
        yield from _link_problems(target, requirement)
        for words in requirement.quotes or (() if requirement.needs else task.snippets):
            hidden.setdefault(words, requirement)
    for words, requirement in hidden.items():
        if place := _nearer_place(target, start, words, file_holds):
            yield (
                f"{requirement.text!r} has `evidence: history`, but {words!r} is also in "
                f"{place}. Take it out of there, or correct `evidence` or `quotes`."
            )


def _link_problems(target: Target, requirement: Requirement) -> Iterator[str]:
    links = list(target.task.depends_on)
    if isinstance(requirement, Preference):
        links += [task.id for task in target.history if task.id == requirement.since]
    elif not links and not requirement.quotes:
        yield (
            f"{requirement.text!r} has `evidence: history`, but the task has no link. "
            "Name the task that holds the evidence in `depends_on`."
        )
    for quote in requirement.quotes:
        yield from _absence(target, "quote", quote, links)


def _absence(target: Target, kind: str, words: str, links: Sequence[str]) -> Iterator[str]:
    if _first_holder(target, links, words):
        return
    if holder := _first_holder(target, [task.id for task in target.history], words):
        fix = f"It is in {holder!r}: add that to `depends_on`, or remove the {kind}."
        yield f"the {kind} {words!r} is in no linked task. {fix}"
    else:
        yield f"the {kind} {words!r} is in no task of the history. Copy it word for word."


def _nearer_place(
    target: Target, start: Tree, words: str, file_holds: Callable[[str, str], bool]
) -> str | None:
    if holds_fragment(target.task.instruction, words):
        return "the instruction"
    for path, entry in start.items() if target.environment.sandbox else ():
        if holds_fragment(path, words) or (entry.blob and file_holds(entry.blob, words)):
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
