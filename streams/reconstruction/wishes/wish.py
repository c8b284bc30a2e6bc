"""A wish, and the words in which a person made it."""

import re
from dataclasses import dataclass

from streams.reconstruction.pieces import Piece
from weave.tokens import cut_middle

MAX_MESSAGE_CHARACTERS = 1500

_SUPPLIED = re.compile(r"(?s)<([a-z]+[_-][\w-]+)>.*?</\1>|\A# Context from my IDE.*?for Codex:")


@dataclass(frozen=True, eq=False)
class Wish:
    """Something that one participant asked for in several tasks."""

    text: str
    quotes: dict[str, tuple[str, ...]]
    """Their words for it, by the id of each piece in which they said it, earliest first."""
    file: str | None = None
    """A word of the path, if to write in such a file is all that it asks."""

    @property
    def paths(self) -> str:
        """A pattern for such paths in lower case, for Python and for awk."""
        name = re.sub(r"([^\w/])", r"[\1]", (self.file or "").lower())
        return f"(^|[/._-]){name}s?([/._-]|$)"


def typed_by_the_person(piece: Piece) -> list[str]:
    """Their messages, without what an editor attached, or the middle of a long paste."""
    texts = (m.content for m in piece.messages if m.role == "user" and not m.speaker)
    typed = [_SUPPLIED.sub("", text).strip() for text in texts]
    return [cut_middle(text, MAX_MESSAGE_CHARACTERS) for text in typed if text]
