"""The lines that tool calls put into files or took out, whatever the tool or the command was."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import chain
from posixpath import basename, join, normpath

from streams.logs.calls import calls_made, is_editor, is_shell
from streams.logs.events import Event
from streams.logs.paths import posix
from streams.logs.turns import Turn
from streams.logs.values import listed, mapping, string, texts_in
from streams.reconstruction.text.folding import fold, fold_line
from weave.messages import ToolCall

_PATCHED_FILE = re.compile(r"(?m)^(?:\*\*\* (?:Add|Update|Delete) File: |\+\+\+ b/)(.+)$")
_NAME = re.compile(r"[\w@+-]*\.[\w.@+-]*\w|(?<=/)[\w-]+")


@dataclass(eq=False)
class Writing:
    """What one call wrote to one file. A command's text stands for each file that it names."""

    turn: Turn
    position: int
    at: datetime
    path: str | None
    """The path as it was logged. A command has none."""
    new: str
    old: str = ""
    claimed: set[str] = field(default_factory=set)
    """The paths for which a commit has taken it up."""

    @property
    def has_lines(self) -> bool:
        """Whether it may hold a file's lines. A command does only if it redirects something."""
        return self.path is not None or "<<" in self.new or ">" in self.new.replace("2>", "")

    def concerns(self, path: str) -> bool:
        """Whether it may be about a path in the repository."""
        logged = f"/{self.path or path}"
        return logged.endswith(f"/{path}") or f"/{path}".endswith(logged)

    def fit(self, change: "Change") -> "Fit | None":
        """How a change to a file holds this, give or take a formatter and later corrections."""
        if self.path is not None and not self.new and not self.old:
            return Fit(self, frozenset(), 0) if change.deleted else None
        if not self.has_lines or change.is_gone:
            return None
        new, old = _lines(self.new), _lines(self.old)
        before, after = change.folded
        added = [line for line in new - old if line not in change.old_lines]
        kept = {line for line in added if after.count(line) > before.count(line)}
        kept |= {line for line in old - new if before.count(line) > after.count(line)}
        lost = sum(line not in after for line in added)
        is_in = kept and 2 * len(kept) >= lost and not 0 < lost == len(added)
        return Fit(self, frozenset(kept), lost) if is_in else None


@dataclass(frozen=True)
class Fit:
    """What a change to a file has of one writing."""

    writing: Writing
    kept: frozenset[str]
    """The lines that both put in, or that both take out."""
    lost: int
    """How many of the writing's new lines the file lacks."""


class Change:
    """One file before and after a commit, compared without regard to its layout."""

    def __init__(self, before: str, after: str | None, *, deleted: bool) -> None:
        """A file that was renamed is `deleted`, and `after` is its text under the new name."""
        self.is_new = not before
        self.is_gone = after is None
        self.deleted = deleted
        self._texts = before, after or ""

    def is_work_of(self, writings: Sequence[Writing]) -> bool:
        """Whether they wrote a third of its new lines. Anyone's work shares a few by chance."""
        text = "\n".join(each.new for each in writings)
        whole, parts = fold(text, "code"), _lines(text)
        new = _lines(self._texts[1]) - self.old_lines
        # An edit may give only a part of a line, and a formatter may split one.
        written = [line for line in new if line in whole or any(part in line for part in parts)]
        return 3 * len(written) >= len(new)

    @cached_property
    def folded(self) -> list[str]:
        """The text before, and the text after."""
        return [fold(text, "code") for text in self._texts]

    @cached_property
    def old_lines(self) -> set[str]:
        """The lines that the file had before, each folded."""
        return _lines(self._texts[0])

    @cached_property
    def size(self) -> int:
        """How many lines came or went."""
        before, after = (set(text.split("\n")) for text in self._texts)
        return len(before ^ after)


def index_writings(turns: Sequence[Turn]) -> dict[str, list[Writing]]:
    """List what the turns wrote under the name of each file, without its folder."""
    index: defaultdict[str, list[Writing]] = defaultdict(list)
    for turn in (each for each in turns if not each.withdrawn):
        for position, event in enumerate(turn.events):
            at = event.message.time or turn.at
            calls = (call for call, _ in calls_made(turn.events, position))
            for path, new, old in chain.from_iterable(map(_written, calls)):
                writing = Writing(turn, position, at, path and posix(path), new, old)
                for name in {basename(writing.path)} if writing.path else set(_NAME.findall(new)):
                    index[name].append(writing)
    return dict(index)


def edited_paths(events: Sequence[Event], folder: str) -> Iterator[str]:
    """The absolute paths that editing tools were given."""
    calls = (call for event in events for call in event.message.tool_calls if is_editor(call))
    return (normpath(join(folder, posix(p))) for call in calls for p, _, _ in _written(call) if p)


def _written(call: ToolCall) -> Iterator[tuple[str | None, str, str]]:
    arguments = call.arguments
    if notebook := string(arguments.get("notebook_path")):
        # The file holds each line of a cell as a JSON string.
        lines = (string(arguments.get("new_source")) or "").splitlines(keepends=True)
        if lines:
            yield notebook, "\n".join(json.dumps(line, ensure_ascii=False) for line in lines), ""
        return
    if not (is_editor(call) or is_shell(call)) or arguments.get("command") == "view":
        return
    path = string(arguments.get("file_path") or arguments.get("path"))
    if path and is_editor(call):
        edits = listed(arguments.get("edits")) or [arguments]
        pairs = [pair for edit in edits for pair in mapping(edit).items()]
        new, old = (
            "\n".join(texts_in([value for key, value in pairs if re.match(keys, key)]))
            for keys in ("new|content|file_text|insert_text", "old")
        )
        yield path, new, old
        return
    text = "\n".join(texts_in(arguments))
    _, *parts = _PATCHED_FILE.split(text)
    for name, body in zip(parts[::2], parts[1::2], strict=True):
        new, old = ("\n".join(re.findall(f"(?m)^[{sign}](.*)", body)) for sign in "+-")
        yield name.strip(), new, old
    if not parts:
        yield None, text, ""


def _lines(text: str) -> set[str]:
    return {fold_line(line, "code") for line in text.split("\n") if re.search(r"\w", line)}
