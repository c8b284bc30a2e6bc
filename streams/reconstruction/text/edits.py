"""What a piece did to each text file, with changes of format and moves set aside."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from streams.reconstruction.text.folding import Folding, Style, fold, fold_line
from streams.reconstruction.text.markup import PlainLine, plain_lines, style_of
from weave.blobs import Blobs
from weave.diffs import patch
from weave.tree import Changes, Tree, text_of

RENAME_SIMILARITY = 0.5


@dataclass
class Hunk:
    """Lines that went, and the lines that came in their place."""

    removed: list[PlainLine]
    added: list[PlainLine]
    follows: str
    """The line above it."""


@dataclass
class Edit:
    """One text file's change. It has no `old_path` if it is new, and no `path` if it is deleted."""

    old_path: str | None
    path: str | None
    before: str
    after: str
    hunks: list[Hunk] = field(default_factory=list)
    replaced: list[tuple[int, int]] = field(default_factory=list)
    """The ranges of the old file's line numbers, from 1, that the piece did not keep in place."""
    moved_lines: int = 0

    @property
    def name(self) -> str:
        """The path that it has afterwards, or that it had."""
        return self.path or self.old_path or ""

    @property
    def style(self) -> Style:
        """How its text is compared."""
        return style_of(self.name)

    @property
    def folding(self) -> Folding:
        """How its lines are folded. This is its style, unless it is a table."""
        return "table" if self.name.lower().endswith((".csv", ".tsv")) else self.style


def read_edits(start: Tree, changes: Changes, blobs: Blobs) -> list[Edit]:
    """The edits to UTF-8 text files, in path order, with renames paired up."""
    edits = []
    for path, entry in changes.items():
        before = text_of(start[path], blobs) if path in start else ""
        after = text_of(entry, blobs) if entry else ""
        if before is not None and after is not None:
            old_path = path if path in start else None
            edits.append(Edit(old_path, path if entry else None, before, after))
    _pair_renames(edits)
    for edit in edits:
        _compare(edit)
    _set_moves_aside(edits)
    return edits


def diff_of(edits: list[Edit]) -> str:
    """The edits as a unified diff."""
    return "".join(patch(edit.name, edit.before, edit.after) for edit in edits)


def lines_only_in(text: str, other: str) -> list[str]:
    """The lines of a text that the other lacks, without their indentation."""
    others = set(map(str.strip, other.split("\n")))
    return [line for line in map(str.strip, text.split("\n")) if line and line not in others]


def _pair_renames(edits: list[Edit]) -> None:
    deleted = [edit for edit in edits if edit.path is None]
    for edit in [edit for edit in edits if edit.old_path is None]:
        scores = [_similarity(old.before, edit.after) for old in deleted]
        if scores and max(scores) >= RENAME_SIMILARITY:
            old = deleted.pop(scores.index(max(scores)))
            edit.old_path = old.old_path
            edit.before = old.before
            edits.remove(old)


def _similarity(before: str, after: str) -> float:
    old, new = ({line.strip() for line in text.split("\n")} - {""} for text in (before, after))
    return 2 * len(old & new) / (len(old) + len(new)) if old or new else 1


def _compare(edit: Edit) -> None:
    old_numbers, old = _folded_lines(edit.before, edit.folding)
    new_numbers, new = _folded_lines(edit.after, edit.folding)
    spans = list(_differences(old, new))
    # Parsing is most of an import's time, and most pieces remove nothing.
    removes = any(old_span.start < old_span.stop for old_span, _ in spans)
    old_plain = plain_lines(edit.old_path or edit.name, edit.before) if removes else []
    new_plain = plain_lines(edit.name, edit.after) if spans else []
    for old_span, new_span in spans:
        removed = old_numbers[old_span]
        if removed:
            edit.replaced.append((removed[0] + 1, removed[-1] + 1))
        follows = new_plain[new_numbers[new_span.start - 1]].text if new_span.start else ""
        hunk = Hunk(
            _spanned(old_plain, removed), _spanned(new_plain, new_numbers[new_span]), follows
        )
        edit.hunks.append(hunk)


def _folded_lines(text: str, style: Folding) -> tuple[list[int], list[str]]:
    folded = [fold_line(line, style) for line in text.split("\n")]
    return [number for number, line in enumerate(folded) if line], [line for line in folded if line]


def _spanned(lines: list[PlainLine], numbers: list[int]) -> list[PlainLine]:
    return lines[numbers[0] : numbers[-1] + 1] if numbers else []


def _differences(old: list[str], new: list[str]) -> Iterator[tuple[slice, slice]]:
    # The matcher is slow on long files, and most edits leave both ends alone.
    shorter = min(len(old), len(new))
    head = next((at for at in range(shorter) if old[at] != new[at]), shorter)
    tail = next((at for at in range(shorter - head) if old[~at] != new[~at]), shorter - head)
    matcher = SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail])
    for kind, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        if kind != "equal":
            yield slice(head + old_from, head + old_to), slice(head + new_from, head + new_to)


def _set_moves_aside(edits: list[Edit]) -> None:
    """Prose that only moved is not new. Code stays whole, or it would not make sense."""
    hunks = [(edit, hunk) for edit in edits for hunk in edit.hunks]
    went = Counter(key for edit, hunk in hunks for key in _keys(hunk.removed, edit.folding))
    came = Counter(key for edit, hunk in hunks for key in _keys(hunk.added, edit.folding))
    for edit, hunk in hunks:
        added = _unmatched(hunk.added, went, edit.folding)
        removed = _unmatched(hunk.removed, came, edit.folding)
        edit.moved_lines += len(hunk.added) - len(added)
        if edit.style == "prose":
            hunk.added, hunk.removed = added, removed
        if "".join(_keys(hunk.added, edit.folding)) == "".join(_keys(hunk.removed, edit.folding)):
            # It was only wrapped anew.
            hunk.added, hunk.removed = [], []


def _keys(lines: list[PlainLine], style: Folding) -> list[str]:
    return [key for line in lines if (key := fold(line.text, style))]


def _unmatched(lines: list[PlainLine], others: Counter[str], style: Folding) -> list[PlainLine]:
    unmatched = []
    for line in lines:
        key = fold(line.text, style)
        if others[key] > 0:
            others[key] -= 1
        else:
            unmatched.append(line)
    return unmatched
