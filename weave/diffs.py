"""Changes to files, as text."""

from difflib import unified_diff

from weave.blobs import Blobs
from weave.tree import EMPTY_FOLDER, Changes, Entry, Tree, parents, text_of, without_filled_folders

__all__ = ["describe_change", "describe_entry", "patch", "shown_changes"]

# difflib is quadratic at worst, so a longer edit is shown as one replaced block.
_MAX_COMPARED_LINES = 3000


def patch(path: str, before: str, after: str, context: int = 3) -> str:
    """A unified diff of one file."""
    old, new = _lines(before), _lines(after)
    if max(len(old), len(new)) > _MAX_COMPARED_LINES:
        lines = [f"--- a/{path}\n", f"+++ b/{path}\n", *_one_hunk(old, new)]
    else:
        lines = list(unified_diff(old, new, f"a/{path}", f"b/{path}", n=context))
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )


def describe_entry(entry: Entry, blobs: Blobs) -> str:
    """A file's text, or a few words on what is there instead."""
    text = text_of(entry, blobs)
    if text is not None:
        return text or "(empty file)"
    if entry.kind == "link":
        return f"(link to {blobs.get(entry.blob).decode(errors='replace')})"
    if entry.kind == "folder":
        return "(empty folder)"
    return f"(binary file, {blobs.size(entry.blob):,} bytes)"


def shown_changes(start: Tree, changes: Changes) -> dict[str, Entry | None]:
    """The edits as a person would list them: a folder is not added by being emptied."""
    emptied = {parent for path, entry in changes.items() if not entry for parent in parents(path)}
    return {
        path: entry
        for path, entry in sorted(without_filled_folders(start, changes).items())
        if not (entry == EMPTY_FOLDER and path in emptied)
    }


def describe_change(
    path: str, before: Entry | None, after: Entry | None, blobs: Blobs
) -> tuple[str, str]:
    """What happened to a path, and the text that shows it."""
    if after is None:
        return "deleted", ""
    if before is None:
        return "added", describe_entry(after, blobs)
    old, new = text_of(before, blobs), text_of(after, blobs)
    if old is None or new is None:
        return "replaced", describe_entry(after, blobs)
    return "edited", patch(path, old, new) or f"(same text, now of the kind {after.kind})"


def _lines(text: str) -> list[str]:
    *whole, rest = text.split("\n")
    return [f"{line}\n" for line in whole] + ([rest] if rest else [])


def _one_hunk(old: list[str], new: list[str]) -> list[str]:
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    removed, added = old[head : len(old) - tail], new[head : len(new) - tail]
    return [
        f"@@ -{head + bool(removed)},{len(removed)} +{head + bool(added)},{len(added)} @@\n",
        *(f"-{line}" for line in removed),
        *(f"+{line}" for line in added),
    ]


def _shared_start(old: list[str], new: list[str]) -> int:
    differing = (at for at, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    return next(differing, min(len(old), len(new)))
