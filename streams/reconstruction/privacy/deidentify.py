"""De-identifies whole pieces of work: paths, contents, instructions and trajectories."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from pydantic import JsonValue

from streams.reconstruction.pieces import Person, Piece
from streams.reconstruction.privacy.pseudonyms import Pseudonyms
from streams.reconstruction.privacy.scrubber import Scrubber
from streams.reconstruction.reasons import Reason
from streams.reconstruction.text.markup import style_of
from weave.blobs import Blobs
from weave.messages import Message
from weave.progress import Progress
from weave.reading import decode
from weave.tree import Entry, load_tree, store_tree

_LONGEST_PASSWORD = 200
_DIGITS = re.compile(r"[\d ().+-]{6,30}")
# Work only refers to these, so it can be done without their content.
_ASSET = re.compile(r"(?i)\.(png|jpe?g|gif|webp|avif|ico|icns|woff2?|[ot]tf|mp[34]|wav)$")


@dataclass(frozen=True)
class Deidentified:
    """The pieces with pseudonyms, and what the user should know of them."""

    pieces: list[Piece]
    scrubber: Scrubber
    unread: list[str]
    """The paths of binary files, which cannot be examined."""


def deidentify(
    pieces: Sequence[Piece],
    blobs: Blobs,
    people: Mapping[str, Sequence[Person]],
    pseudonyms: Pseudonyms,
    *,
    keep_binary: bool,
) -> Deidentified:
    """De-identify the pieces. The old files stay in `blobs`, but no piece refers to them."""
    with Progress("de-identify", 2 * len(pieces), shown=True) as progress:
        scrubber = Scrubber(people, _texts(pieces, blobs, progress), pseudonyms)
        files = _Files(scrubber, blobs, keep_binary)
        done = []
        for piece in pieces:
            done.append(_piece(piece, scrubber, files))
            progress.advance()
    return Deidentified(done, scrubber, sorted(files.unread))


def _texts(pieces: Sequence[Piece], blobs: Blobs, progress: Progress) -> Iterator[str]:
    """All that the pieces say, with each file once."""
    trees: set[str] = set()
    seen: set[str] = set()
    for piece in pieces:
        said = [piece.instruction or "", piece.summary]
        for message in piece.messages:
            said += [message.content, message.speaker or ""]
            said += (text for call in message.tool_calls for text in _strings("", call.arguments))
        start = {} if piece.start in trees else load_tree(piece.start, blobs)
        trees.add(piece.start)
        yield "\n".join([*said, *start, *piece.changes])
        for entry in (*start.values(), *piece.changes.values()):
            if entry and entry.blob and entry.blob not in seen:
                seen.add(entry.blob)
                if read := _read(blobs.get(entry.blob)):
                    yield read[0]
        progress.advance()


def _strings(key: str, value: JsonValue) -> Iterator[str]:
    """A short text also comes with its key, which may show that it is a password."""
    if isinstance(value, dict):
        yield from (text for name, each in value.items() for text in _strings(name, each))
    elif isinstance(value, list):
        yield from (text for each in value for text in _strings(key, each))
    elif isinstance(value, str):
        yield from [value, f'{key}: "{value}"'] if len(value) < _LONGEST_PASSWORD else [value]


def _piece(piece: Piece, scrubber: Scrubber, files: "_Files") -> Piece:
    def prose(text: str) -> str:
        return scrubber.text(text, prose=True)

    done = replace(
        piece,
        instruction=piece.instruction and prose(piece.instruction),
        summary=prose(piece.summary),
        messages=tuple(_message(message, prose) for message in piece.messages),
        start=files.tree(piece.start),
        changes={
            files.path(path): entry and files.entry(path, entry)
            for path, entry in piece.changes.items()
        },
        unasked=frozenset(map(files.path, piece.unasked)),
    )
    is_needed = any(name in (done.instruction or "") for name in files.withheld)
    return replace(done, history_only=done.history_only or Reason.BINARY) if is_needed else done


def _message(message: Message, edit: Callable[[str], str]) -> Message:
    calls = tuple(
        call.model_copy(update={"name": edit(call.name), "arguments": _data(call.arguments, edit)})
        for call in message.tool_calls
    )
    speaker = message.speaker and edit(message.speaker)
    return message.model_copy(
        update={"content": edit(message.content), "speaker": speaker, "tool_calls": calls}
    )


def _data(value: JsonValue, edit: Callable[[str], str], key: str = "") -> JsonValue:
    if isinstance(value, dict):
        return {edit(name): _data(each, edit, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_data(each, edit, key) for each in value]
    if isinstance(value, int | str) and _DIGITS.fullmatch(str(value)):
        # Only its key shows that a number is a phone's or a password.
        done = edit(f"{key}: {value}").rpartition(": ")[2]
        if done != str(value):
            return done
    return edit(value) if isinstance(value, str) else value


def _read(content: bytes) -> tuple[str, str] | None:
    """A text file's text and encoding. A PDF may be all ASCII, and still hides its words."""
    return None if content.startswith(b"%PDF") else decode(content)


class _Files:
    """Most files stay the same from piece to piece, so each is done once."""

    def __init__(self, scrubber: Scrubber, blobs: Blobs, keep_binary: bool) -> None:
        self.unread: set[str] = set()
        self.withheld: set[str] = set()
        """The names of the documents and data whose content is left out."""
        self._keep_binary = keep_binary
        self._stand_ins: dict[str, int] = {}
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
        if not (read := _read(self._blobs.get(entry.blob))):
            self.unread.add(self.path(path))
            return entry if self._keep_binary else self._stand_in(self.path(path), entry)
        text, encoding = read
        clean = self._scrubber.text(text, prose=style_of(path) == "prose")
        return (
            entry if clean == text else Entry(entry.kind, self._blobs.put(clean.encode(encoding)))
        )

    def _stand_in(self, path: str, entry: Entry) -> Entry:
        """Stand-ins are binary too, and differ where the files did, so no change is lost."""
        if not _ASSET.search(path):
            self.withheld.add(path.rpartition("/")[2])
        number = self._stand_ins.setdefault(entry.blob, len(self._stand_ins) + 1)
        text = f"\0The content of binary file {number} was left out at import.\n"
        return Entry(entry.kind, self._blobs.put(text.encode()))
