"""Folds a trivial follow-up into the task that it mends."""

import re
from dataclasses import replace
from datetime import timedelta
from difflib import SequenceMatcher

from streams.git.history import History
from streams.reconstruction import Piece
from streams.reconstruction.text.edits import lines_only_in
from weave.tree import Entry, load_tree, text_of

MAX_DELAY = timedelta(hours=12)
MAX_LINES = 20
MAX_CHARACTERS = 60

_MARKED = re.compile(r"(fixup|squash|amend)! ")
_SAYS_SO = re.compile(
    r"\b(typos?|spelling|whitespace|nits?|oops|fix-?ups?|lint|apply suggestions?"
    r"|(fix|update|adjust)\w* (the )?(format(ting)?|links?|punctuation|indent\w*|wording)$)"
    r"|^(re)?format(ting)?$|错别字|错字|笔误|(修正|修改|调整|修复)(格式|排版|标点)",
    re.IGNORECASE,
)
_SAYS_NOTHING = re.compile(r"(update( \S+)?( part)?|fix|wip|更新\S{0,4}|修改)?", re.IGNORECASE)


def with_fix_up(task: Piece, later: Piece, history: History) -> Piece | None:
    """Fold the author's next piece into a task, or return None if that piece is no fix-up of it.

    The fix-up is replayed as a patch, since the files that it left may hold other people's work.
    """
    subject = later.summary.partition("\n")[0].strip()
    is_marked = bool(_MARKED.match(subject))
    is_soon = timedelta(0) <= later.at - task.at <= MAX_DELAY
    if task.history_only or later.history_only or not (is_marked or is_soon):
        return None
    if not all(entry and task.changes.get(path) for path, entry in later.changes.items()):
        return None
    blobs = history.blobs
    start, base = load_tree(task.start, blobs), load_tree(later.start, blobs)
    changes = dict(task.changes)
    for path, entry in later.changes.items():
        ours, before, after = (text_of(e, blobs) for e in (changes[path], base.get(path), entry))
        if entry is None or ours is None or before is None or after is None:
            return None
        earlier = text_of(start.get(path), blobs) or ""
        if not (is_marked or _is_trivial(subject, before, after, lines_only_in(ours, earlier))):
            return None
        merged = after if ours == before else history.repository.merge(ours, before, after)
        if merged is None:
            return None
        changes[path] = Entry(entry.kind, blobs.put(merged.encode()))
    changes = {path: entry for path, entry in changes.items() if entry != start.get(path)}
    return replace(task, changes=changes) if changes else None


def _is_trivial(subject: str, before: str, after: str, own: list[str]) -> bool:
    removed, added = lines_only_in(before, after), lines_only_in(after, before)
    if max(len(removed), len(added)) > MAX_LINES:
        return False
    if _SAYS_SO.search(subject):
        return True
    # However small, a change with a message of its own is a piece of work.
    if not _SAYS_NOTHING.fullmatch(subject):
        return False
    if not set(removed) <= set(own) or len(added) > len(removed):
        return False
    old, new = "\n".join(removed), "\n".join(added)
    if max(len(old), len(new)) > 4000:
        return False
    same = sum(block.size for block in SequenceMatcher(None, old, new, False).get_matching_blocks())
    return max(len(old), len(new)) - same <= min(MAX_CHARACTERS, same)
