"""De-identifies whole pieces of work: paths, contents, instructions and trajectories."""

import codecs
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from pydantic import JsonValue

from streams.reconstruction.pieces import Person, Piece
from streams.reconstruction.privacy.ledger import Ledger
from streams.reconstruction.privacy.scrubber import Scrubber
from streams.reconstruction.text.markup import style_of
from weave.blobs import Blobs
from weave.messages import Message
from weave.progress import Progress
from weave.tree import Entry, load_tree, store_tree


@dataclass(frozen=True)
class Deidentified:
    """The pieces with pseudonyms, and what the user should know of them."""

    pieces: list[Piece]
    scrubber: Scrubber
    unread: list[str]
    """The paths of binary files, which are as they were."""


def deidentify(
    pieces: Sequence[Piece],
    blobs: Blobs,
    people: Mapping[str, Sequence[Person]],
    ledger: Ledger,
) -> Deidentified:
    """New blobs go into `blobs`. The old ones stay, but no piece refers to them any more."""
    with Progress("de-identify", 2 * len(pieces), shown=True) as progress:
        scrubber = Scrubber(people, _distinct_lines(pieces, blobs, progress), ledger)
        files = _Files(scrubber, blobs)
        done = []
        for piece in pieces:
            done.append(_piece(piece, scrubber, files))
            progress.advance()
    return Deidentified(done, scrubber, sorted(files.unread))


def _distinct_lines(pieces: Sequence[Piece], blobs: Blobs, progress: Progress) -> dict[str, None]:
    lines: dict[str, None] = {}
    seen: set[str] = set()

    def read(text: str) -> str:
        lines.update(dict.fromkeys(text.split("\n")))
        return text

    for piece in pieces:
        read(f"{piece.instruction or ''}\n{piece.summary}")
        for message in piece.messages:
            _message(message, read)
        for path, entry in (*load_tree(piece.start, blobs).items(), *piece.changes.items()):
            lines[path] = None
            if entry and entry.blob and entry.blob not in seen:
                seen.add(entry.blob)
                for text, _ in _readings(blobs.get(entry.blob)):
                    read(text)
        progress.advance()
    return lines


def _piece(piece: Piece, scrubber: Scrubber, files: "_Files") -> Piece:
    def prose(text: str) -> str:
        return scrubber.text(text, prose=True)

    return replace(
        piece,
        instruction=piece.instruction and prose(piece.instruction),
        summary=prose(piece.summary),
        messages=tuple(_message(message, prose) for message in piece.messages),
        start=files.tree(piece.start),
        changes={
            files.path(path): entry and files.entry(path, entry)
            for path, entry in piece.changes.items()
        },
    )


def _message(message: Message, edit: Callable[[str], str]) -> Message:
    calls = tuple(
        call.model_copy(update={"arguments": _data(call.arguments, edit)})
        for call in message.tool_calls
    )
    speaker = message.speaker and edit(message.speaker)
    return message.model_copy(
        update={"content": edit(message.content), "speaker": speaker, "tool_calls": calls}
    )


def _data(value: JsonValue, edit: Callable[[str], str]) -> JsonValue:
    if isinstance(value, dict):
        return {edit(key): _data(each, edit) for key, each in value.items()}
    if isinstance(value, list):
        return [_data(each, edit) for each in value]
    return edit(value) if isinstance(value, str) else value


def _readings(content: bytes) -> Iterator[tuple[str, str]]:
    """A text file's text and encoding. A binary file has none."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16-le" if content.startswith(codecs.BOM_UTF16_LE) else "utf-16-be"]
    elif b"\0" in content or content.startswith(b"%PDF"):
        encodings = []
    else:
        encodings = ["utf-8", "gb18030", "latin-1"]
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            yield content.decode(encoding), encoding
            return


class _Files:
    """Most files stay the same from piece to piece, so each is done once."""

    def __init__(self, scrubber: Scrubber, blobs: Blobs) -> None:
        self.unread: set[str] = set()
        self._scrubber = scrubber
        self._blobs = blobs
        self._originals: dict[str, str] = {}
        self.tree = cache(self._tree)
        self.path = cache(self._path)
        self.entry = cache(self._entry)

    def _tree(self, name: str) -> str:
        files = load_tree(name, self._blobs).items()
        tree = {self.path(path): self.entry(path, entry) for path, entry in files}
        return store_tree(tree, self._blobs)

    def _path(self, path: str) -> str:
        folder, slash, name = path.rpartition("/")
        prefix = self.path(folder) + slash if slash else ""
        stem, dot, ending = self._scrubber.text(name, prose=False).partition(".")
        wanted, number = f"{prefix}{stem}{dot}{ending}", 1
        # ada.md and lovelace.md must not become one file.
        while self._originals.setdefault(wanted, path) != path:
            number += 1
            wanted = f"{prefix}{stem}-{number}{dot}{ending}"
        return wanted

    def _entry(self, path: str, entry: Entry) -> Entry:
        if not entry.blob:
            return entry
        for text, encoding in _readings(self._blobs.get(entry.blob)):
            clean = self._scrubber.text(text, prose=style_of(path) == "prose")
            return (
                entry
                if clean == text
                else Entry(entry.kind, self._blobs.put(clean.encode(encoding)))
            )
        self.unread.add(self.path(path))
        return entry
