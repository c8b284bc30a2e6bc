"""What a judge is shown of some work. It holds nothing of the arm, the model or the recall."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from weave.diffs import describe_change, describe_entry, shown_changes
from weave.hashing import digest
from weave.scoring.documents import document_text
from weave.scoring.work import Work
from weave.suite.schema import Requirement
from weave.suite.suite import Target
from weave.tokens import cut_middle, fair_shares
from weave.tree import Entry, Tree, text_of

MAX_EXHIBITS = 60
MAX_LISTED_PATHS = 200

# Base64 and hexadecimal tell a judge nothing, and take many tokens.
_ENCODED = re.compile(r"[A-Za-z0-9+/=]{200,}")


@dataclass(frozen=True)
class Exhibit:
    """One file, change or reply."""

    title: str
    text: str


@dataclass(frozen=True)
class Evidence:
    """The work, and the material that it was made from."""

    given: list[Exhibit]
    work: list[Exhibit]
    work_was_cut: bool

    @property
    def boundary(self) -> str:
        """A delimiter that the exhibits cannot contain, since it is their hash."""
        return digest(self.given, self.work)[:12]


def gather_evidence(
    target: Target, work: Work, characters: int, requirements: Sequence[Requirement] = ()
) -> Evidence:
    """About that many characters of evidence on those requirements.

    The files that the requirements name get up to half of the room. The work comes next, and other
    material gets what is left.
    """
    changed = list(shown_changes(work.start, work.changes).items())
    exhibits, is_unseen = [], False
    for path, entry in changed[:MAX_EXHIBITS]:
        what, text = describe_change(path, work.start.get(path), entry, work.blobs)
        if entry and _is_binary(entry, work):
            document = document_text(work.blobs.get(entry.blob))
            is_unseen |= document is None and "__pycache__" not in path
            text = document or text
        exhibits.append(Exhibit(f"File {path!r}, {what}", text))
    if others := [path for path, _ in changed[MAX_EXHIBITS:]]:
        exhibits.append(Exhibit(f"{len(others)} more changed paths", _listed(others)))
    # A reply often quotes the recall, which would tell the judge the arm.
    if target.deliverable != "files":
        exhibits.append(Exhibit("Reply", work.reply))
    sources = named_exhibits(target, work, requirements)
    for_sources, for_work = fair_shares([_length(sources), _length(exhibits)], characters)
    named, shown = fit_exhibits(sources, for_sources), fit_exhibits(exhibits, for_work)
    room = characters - sum(len(each.title) + len(each.text) for each in (*named, *shown))
    rest = [each for each in _material(target, work, requirements) if each not in sources]
    given = named + (fit_exhibits(rest, room) if room > characters // 4 else [])
    was_cut = is_unseen or bool(others) or shown != exhibits or named != sources
    return Evidence(given, shown, work_was_cut=was_cut)


def named_files(
    target: Target, start: Tree | None, requirements: Sequence[Requirement]
) -> dict[str, Entry | None]:
    """Each file that the requirements name, from the start state or else from an earlier task."""
    found: dict[str, Entry | None] = {}
    for path in (path for requirement in requirements for path in requirement.exhibits):
        earlier = reversed(target.stream.tasks[: target.position])
        places = (files for task in earlier for files in (task.reference.files, task.inputs))
        versions = (files.get(path) for files in chain([start or {}], places))
        found[path] = next(filter(None, versions), None)
    return found


def named_exhibits(
    target: Target, work: Work, requirements: Sequence[Requirement]
) -> list[Exhibit]:
    """The files that the requirements name, and their quotations from history."""
    exhibits = []
    for path, entry in named_files(target, work.start, requirements).items():
        when = "before the work" if path in work.start else "from earlier work"
        if entry:
            exhibits.append(Exhibit(f"File {path!r}, {when}", _content(entry, work)))
    if quotes := [quote for requirement in requirements for quote in requirement.quotes]:
        exhibits.append(Exhibit("Words from earlier work", "\n".join(dict.fromkeys(quotes))))
    return exhibits


def _material(target: Target, work: Work, requirements: Sequence[Requirement]) -> list[Exhibit]:
    """The start files that came with the task or were edited, and then those that are mentioned."""
    task = target.task
    calls = (call for message in task.reference.messages for call in message.tool_calls)
    texts = [task.instruction, *(each.text for each in requirements)]
    mentions = "\n".join(
        [*texts, *(str(value) for call in calls for value in call.arguments.values())]
    )
    files = sorted(path for path, entry in work.start.items() if entry.kind != "folder")
    first = [p for p in files if p in task.inputs or p in task.instruction or p in work.changes]
    later = [p for p in files if (name := p.rpartition("/")[2]) in mentions and "." in name]
    return [
        Exhibit(
            f"File {path!r}, before the work",
            _ENCODED.sub("[encoded data]", _content(work.start[path], work)),
        )
        for path in list(dict.fromkeys(first + later))[:MAX_EXHIBITS]
    ]


def _is_binary(entry: Entry, work: Work) -> bool:
    return entry.kind in ("file", "executable") and text_of(entry, work.blobs) is None


def _content(entry: Entry, work: Work) -> str:
    document = _is_binary(entry, work) and document_text(work.blobs.get(entry.blob))
    return document or describe_entry(entry, work.blobs)


def _length(exhibits: list[Exhibit]) -> int:
    return sum(len(exhibit.text) for exhibit in exhibits)


def _listed(paths: list[str]) -> str:
    return "\n".join(map(repr, paths[:MAX_LISTED_PATHS]))


def fit_exhibits(exhibits: list[Exhibit], characters: int) -> list[Exhibit]:
    """The exhibits, with the middle cut out of those that exceed their share."""
    shares = fair_shares([len(exhibit.text) for exhibit in exhibits], characters)
    return [
        Exhibit(each.title, cut_middle(each.text, share))
        for each, share in zip(exhibits, shares, strict=True)
    ]
