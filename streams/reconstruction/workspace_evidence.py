"""Whether the workspace that a task starts from already shows a convention."""

import re
from functools import cache, lru_cache
from posixpath import dirname

from streams.reconstruction.habits import Habit
from streams.reconstruction.pieces import Piece
from streams.reconstruction.text.clauses import topic_of
from weave.blobs import Blobs
from weave.suite import holds_fragment
from weave.tree import Entry, load_tree, text_of

_INSTRUCTION_FILE = re.compile(
    r"(?i)(^|/)(agents|claude|gemini|contributing|conventions|copilot-instructions)(\.local)?\.md$"
    r"|(^|/)\.(cursor|windsurf|cline)rules|(^|/)\.(claude|cursor|github)/(rules|instructions)/"
    r"|(^|/)\.agents/[^/]+$"
)
_FORMATTER_SETTINGS = re.compile(
    r"(^|/)(\.editorconfig|\.prettierrc|prettier\.config|biome\.json|\.?ruff\.toml|\.clang-format"
    r"|\.?rustfmt\.toml|\.eslintrc|eslint\.config|\.markdownlint|dprint\.json)"
)


class WorkspaceEvidence:
    """Searches start states. Most files stay the same from task to task, so each is read once."""

    def __init__(self, blobs: Blobs) -> None:
        self._tree = lru_cache(4)(lambda name: load_tree(name, blobs))
        self._blobs = blobs
        self._file_holds = cache(lambda entry, words: holds_fragment(self._text(entry), words))
        self._file_shows = cache(self._has_line)
        self._topics = cache(lambda entry: [topic_of(s) for s in self._text(entry).split("\n")])

    def holds(self, piece: Piece, words: str) -> bool:
        """Whether any file has those words."""
        return any(self._file_holds(entry, words) for entry in self._tree(piece.start).values())

    def instructs(self, piece: Piece, topic: frozenset[str]) -> bool:
        """Whether a file of instructions, such as AGENTS.md, has a line on that topic."""
        files = self._tree(piece.start).items()
        entries = (entry for path, entry in files if _INSTRUCTION_FILE.search(path))
        return any(topic <= line for entry in entries for line in self._topics(entry))

    def shows(self, piece: Piece, habit: Habit) -> bool:
        """Whether a formatter, an instruction file or a file beside the changed ones shows it."""
        folders = {dirname(path) for path in piece.changes}
        return any(
            (habit.is_layout and _FORMATTER_SETTINGS.search(path))
            or (
                dirname(path) in folders
                and re.search(habit.paths, path)
                and self._file_shows(entry, habit.shows)
            )
            for path, entry in self._tree(piece.start).items()
        ) or bool(habit.name and self.instructs(piece, topic_of(habit.name)))

    def _text(self, entry: Entry) -> str:
        return text_of(entry, self._blobs) or ""

    def _has_line(self, entry: Entry, pattern: str) -> bool:
        return any(re.search(pattern, line.rstrip()) for line in self._text(entry).split("\n"))
