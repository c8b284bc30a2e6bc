"""What the judge is told, and the files laid out for it. None of it tells of the arm."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rubrics.evidence import Exhibit, gather_evidence
from weave.agents.contract import Assignment
from weave.agents.proving import ReferenceAgent
from weave.blobs import Blobs, MemoryBlobs
from weave.diffs import describe_entry
from weave.hashing import digest
from weave.sandbox.contract import READ_ONLY_FOLDER
from weave.scoring.checks import Work
from weave.store.records import Verdict
from weave.suite.schema import Criterion
from weave.suite.suite import Target
from weave.tree import EMPTY_FOLDER, Entry, Tree, apply_changes

MAX_LISTED_CHANGES = 60
REPLY_CHARACTERS = 24_000


@dataclass(frozen=True)
class Dossier:
    """One piece of work, ready to be graded."""

    instruction: str
    criteria: tuple[Criterion, ...]
    """Those that the judge decides."""
    checked: tuple[Verdict, ...]
    """The judge is told whether each was met, but not its output, which may hold the reply."""
    work: list[Exhibit]
    reference: list[Exhibit]
    reference_changes: bool
    was_cut: bool
    """Whether part of the work is out of the judge's reach."""
    boundary: str
    """Made from the work, so that the work cannot hold it."""
    files: Tree
    blobs: Blobs
    reference_folder: str
    start_folder: str = f"{READ_ONLY_FOLDER}/start"
    notes_folder: str = f"{READ_ONLY_FOLDER}/notes"


def open_dossier(target: Target, work: Work, checked: Sequence[Verdict]) -> Dossier:
    """No file's content is in its text: the judge has to look."""
    task = target.task
    blobs = MemoryBlobs(work.blobs)
    reference = _reference_work(target, work)
    # A name that the agent cannot know, or a link to the reference would pass for its work.
    reference_name = f"reference-{digest(task.reference.files)[:8]}"
    notes = {
        f"{side}-{name}.txt": Entry("file", blobs.put(text.encode()))
        for side, each in (("work", work), ("reference", reference))
        for name, text in _whole_texts(target, each).items()
    }
    folders = {"start": work.start, "notes": notes}
    if reference.changes:
        folders[reference_name] = apply_changes(work.start, reference.changes)
    long_reply = target.deliverable != "files" and len(work.reply) > REPLY_CHARACTERS
    shown = _exhibits(target, work)
    return Dossier(
        instruction=task.instruction,
        criteria=tuple(criterion for criterion in task.criteria if criterion.check is None),
        checked=tuple(checked),
        work=shown,
        reference=_exhibits(target, reference),
        reference_changes=bool(reference.changes),
        was_cut=long_reply and not target.environment.sandbox,
        boundary=digest(task.instruction, task.reference, work.changes, shown)[:12],
        files=_under_folders(folders),
        blobs=blobs,
        reference_folder=f"{READ_ONLY_FOLDER}/{reference_name}",
    )


def _reference_work(target: Target, work: Work) -> Work:
    task = target.task
    assignment = Assignment(task.instruction, task.at, task.speaker, recall="")
    reply = ReferenceAgent(task.reference, work.blobs).attempt(assignment, None).reply
    return replace(work, changes=task.reference.files, reply=reply)


def _whole_texts(target: Target, work: Work) -> dict[str, str]:
    changes = {"changes": "".join(f"{line}\n" for line in _change_lines(work))}
    # A reply often quotes the recall, which would tell the judge the arm.
    return changes if target.deliverable == "files" else {**changes, "reply": work.reply}


def _exhibits(target: Target, work: Work) -> list[Exhibit]:
    exhibits = []
    if target.environment.sandbox and (lines := _change_lines(work)):
        if (others := len(lines) - MAX_LISTED_CHANGES) > 0:
            lines[MAX_LISTED_CHANGES:] = [f"and {others:,} more"]
        exhibits.append(Exhibit("Changed paths", "\n".join(lines)))
    if work.reply.strip():
        exhibits += gather_evidence(target, replace(work, changes={}), REPLY_CHARACTERS).work
    return exhibits


def _change_lines(work: Work) -> list[str]:
    lines = []
    for path, entry in sorted(work.changes.items()):
        what = "changed" if path in work.start else "added"
        if entry is None:
            lines.append(f"{path!r}: deleted")
        elif entry.kind in ("link", "folder"):
            lines.append(f"{path!r}: {what}, {describe_entry(entry, work.blobs)!r}")
        else:
            lines.append(f"{path!r}: {what}, {work.blobs.size(entry.blob):,} bytes")
    return lines


def _under_folders(folders: dict[str, Tree]) -> dict[str, Entry]:
    files: dict[str, Entry] = {}
    for folder, tree in folders.items():
        listed = {f"{folder}/{path}": entry for path, entry in tree.items()}
        files |= listed or {folder: EMPTY_FOLDER}
    return files
