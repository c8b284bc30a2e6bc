"""What the judge is told, and the files laid out for it. None of it tells of the arm."""

from dataclasses import dataclass, replace

from weave.blobs import Blobs, MemoryBlobs
from weave.diffs import describe_entry, shown_changes
from weave.hashing import digest
from weave.sandbox import READ_ONLY_FOLDER
from weave.scoring import Exhibit, Work, fit_exhibits, gather_evidence, named_exhibits, named_files
from weave.suite import Criterion, Requirement, Target
from weave.tree import Entry, Tree, under_folders

MAX_LISTED_CHANGES = 60
REPLY_CHARACTERS = 24_000
SOURCE_CHARACTERS = 24_000


@dataclass(frozen=True)
class Dossier:
    """One piece of work, ready to be graded."""

    instruction: str
    criteria: tuple[Criterion, ...]
    """Those that the judge decides."""
    counted: tuple[Requirement, ...]
    """Checked criteria and preferences. It is not told their verdicts, which would lead it."""
    sources: list[Exhibit]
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
    earlier_folder: str = f"{READ_ONLY_FOLDER}/earlier"


def open_dossier(target: Target, work: Work) -> Dossier:
    """Nothing that the work wrote to a file is in its text: the judge has to look."""
    task = target.task
    blobs = MemoryBlobs(work.blobs)
    reference = work.reference(target)
    # A name that the agent cannot know, or a link to the reference would pass for its work.
    reference_name = f"reference-{digest(task.reference.files)[:8]}"
    notes = {
        f"{side}-{name}.txt": Entry("file", blobs.put(text.encode()))
        for side, each in (("work", work), ("reference", reference))
        for name, text in _whole_texts(target, each).items()
    }
    folders = {"start": work.start, "notes": notes}
    if reference.changes:
        folders[reference_name] = reference.files
    named = named_files(target, work.start, task.criteria).items()
    if earlier := {path: entry for path, entry in named if entry and path not in work.start}:
        folders["earlier"] = earlier
    sources = named_exhibits(target, work, task.criteria)
    long_reply = target.deliverable != "files" and len(work.reply) > REPLY_CHARACTERS
    shown = _exhibits(target, work)
    return Dossier(
        instruction=task.instruction,
        criteria=tuple(criterion for criterion in task.criteria if criterion.check is None),
        counted=(*(each for each in task.criteria if each.check), *target.preferences),
        sources=fit_exhibits(sources, SOURCE_CHARACTERS),
        work=shown,
        reference=_exhibits(target, reference),
        reference_changes=bool(reference.changes),
        was_cut=long_reply and not target.environment.sandbox,
        boundary=digest(task.instruction, task.reference, work.changes, shown, sources)[:12],
        files=under_folders(folders),
        blobs=blobs,
        reference_folder=f"{READ_ONLY_FOLDER}/{reference_name}",
    )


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
    for path, entry in shown_changes(work.start, work.changes).items():
        what = "changed" if path in work.start else "added"
        if entry is None:
            lines.append(f"{path!r}: deleted")
        elif entry.kind in ("link", "folder"):
            lines.append(f"{path!r}: {what}, {describe_entry(entry, work.blobs)!r}")
        else:
            lines.append(f"{path!r}: {what}, {work.blobs.size(entry.blob):,} bytes")
    return lines
