"""What an agent left, as rubrics and diagnostics see it."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from weave.agents.contract import Assignment
from weave.agents.proving import ReferenceAgent
from weave.blobs import Blobs
from weave.comments import is_hash_code
from weave.store.records import EpisodeRecord
from weave.suite.suite import Target
from weave.tree import (
    Changes,
    Tree,
    apply_changes,
    changes_between,
    load_tree,
    text_of,
    without_filled_folders,
)

_COMMENT = re.compile(r"//|#(?!!)|/\*|<!--|--\s")


@dataclass(frozen=True)
class Work:
    """Some changes to a start state, and a final reply."""

    start: Tree
    """The files that it started from, by path."""
    changes: Changes
    """The paths that were added, changed or deleted."""
    reply: str
    """The agent's last reply."""
    blobs: Blobs
    """Holds the content of those files."""
    lost: bool = False
    """The agent wrecked its workspace, or made it too large to copy. That is a result."""
    kept: bool = True
    """False where a whole container's working folder was not copied out, so no check can run.
    `changes` then holds what was handed to the verifier, if anything was."""

    @classmethod
    def of(cls, episode: EpisodeRecord, blobs: Blobs) -> Self:
        """The work of a stored episode."""
        start = load_tree(episode.start, blobs)
        kept = episode.verification is None or episode.verification.workspace_kept
        changes = without_filled_folders(start, episode.changes)
        return cls(start, changes, episode.reply, blobs, episode.workspace_lost, kept)

    @cached_property
    def files(self) -> Tree:
        """The final workspace."""
        return apply_changes(self.start, self.changes)

    def text(self, path: str) -> str | None:
        """The text of a file of the final workspace, or None if it is missing or binary."""
        return text_of(self.files.get(path), self.blobs)

    def delivers(self, deliverable: str) -> bool:
        """Whether there is any of what is graded: `files`, `reply` or `both`."""
        files = any(entry is None or entry.kind != "folder" for entry in self.changes.values())
        reply = bool(self.reply.strip())
        return (files and deliverable != "reply") or (reply and deliverable != "files")

    @cached_property
    def is_slight(self) -> bool:
        """Whether the changes are no more than comments, blank lines and empty files."""
        return all(map(self._is_slight, self.changes))

    def reference(self, target: Target) -> "Work":
        """How the task was really done, from the same start."""
        task = target.task
        assignment = Assignment(task.instruction, task.at, task.speaker, "")
        reply = ReferenceAgent(task.reference, self.blobs).attempt(assignment, None).reply
        files = task.reference.files if target.environment.sandbox else {}
        changes = changes_between(self.start, apply_changes(self.start, files))
        return Work(self.start, changes, reply, self.blobs)

    def _is_slight(self, path: str) -> bool:
        before, after = self.start.get(path), self.changes[path]
        if after is None or after.kind == "folder":
            return after is not None
        old, new = text_of(before, self.blobs) if before else "", text_of(after, self.blobs)
        if old is None or new is None or (before and before.kind != after.kind):
            return False
        had, has = (Counter(filter(None, map(str.strip, text.split("\n")))) for text in (old, new))
        # Lines that were only moved, as by sorting, are work.
        kept = [line for line in map(str.strip, new.split("\n")) if line in had]
        in_order = list(dict.fromkeys(kept)) == list(had)
        comments = (_COMMENT.match(line) and not is_hash_code(path, line) for line in has - had)
        return in_order and not had - has and all(comments)
