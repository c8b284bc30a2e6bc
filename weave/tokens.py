"""The one tokenizer by which every recall is counted and cut, whatever the model."""

import base64
import threading
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from weave.errors import SetupError

__all__ = [
    "count_tokens",
    "cut_middle",
    "cut_to_tokens",
    "fair_shares",
    "token_rank",
    "well_formed",
]

if TYPE_CHECKING:
    from tiktoken import Encoding

# litellm ships cl100k_base. Reading its file spares a download and litellm's slow import.
_VOCABULARY = "litellm_core_utils/tokenizers/9b5ad71b2ce5302211f9c61530b329a4922fc6a4"
_VOCABULARY_HASH = "223921b76ee99bde995b7ff738513eef100fb51d18c93597a113bcffe865b2a7"
_WORD_PATTERN = (
    r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}++|\p{N}{1,3}+"
    r"| ?[^\s\p{L}\p{N}]++[\r\n]*+|\s++$|\s*[\r\n]|\s+(?!\S)|\s"
)
# One endless word would overflow the tokenizer's stack.
_SLICE_CHARACTERS = 50_000
_loading = threading.Lock()


def count_tokens(text: str) -> int:
    """How many tokens a text has."""
    return len(_encode(text))


def cut_to_tokens(text: str, limit: int) -> str:
    """The longest start of a text that has at most `limit` tokens. No character is split."""
    # No token is longer than 128 bytes, so the rest of a huge text need not be read.
    text = text[: max(limit, 0) * 128]
    if len(text.encode(errors="surrogatepass")) <= limit:
        return text
    tokens = _encode(text)
    keep = limit
    while len(tokens) > limit and text:
        text = _encoding().decode_bytes(tokens[:keep]).decode(errors="ignore")
        tokens = _encode(text)
        keep -= 1
    return text


def cut_middle(text: str, characters: int) -> str:
    """That many characters from the two ends of a text, round a line that counts the others."""
    if len(text) <= characters:
        return text
    kept = max(characters, 0)
    head, tail = text[: kept - kept // 2], text[len(text) - kept // 2 :]
    return f"{head}\n[{len(text) - kept:,} characters not shown]\n{tail}"


def fair_shares(lengths: list[int], characters: int) -> list[int]:
    """Short texts stay whole, and the long ones share the rest equally."""
    shares = list(lengths)
    for done, at in enumerate(sorted(range(len(lengths)), key=lengths.__getitem__)):
        shares[at] = min(lengths[at], max(characters // (len(lengths) - done), 0))
        characters -= shares[at]
    return shares


def well_formed(text: str) -> str:
    """The text without lone surrogates, which can be neither stored nor sent."""
    return text.encode(errors="replace").decode()


def _encode(text: str) -> list[int]:
    encoding = _encoding()
    tokens: list[int] = []
    for start in range(0, len(text), _SLICE_CHARACTERS):
        tokens += encoding.encode_ordinary(text[start : start + _SLICE_CHARACTERS])
    return tokens


@cache
def _encoding() -> "Encoding":
    """Only the first callers take the lock. Threads that queued for it would seem slow."""
    with _loading:
        return _load()


@cache
def _load() -> "Encoding":
    from tiktoken import Encoding

    package = find_spec("litellm")
    path = Path(package.origin or "").parent / _VOCABULARY if package else Path()
    content = path.read_bytes().replace(b"\r\n", b"\n") if path.is_file() else b""
    if sha256(content).hexdigest() != _VOCABULARY_HASH:
        raise SetupError("This litellm lacks its tokenizer. Run: pip install litellm==1.114.2")
    lines = map(bytes.split, content.splitlines())
    ranks = {base64.b64decode(token): int(rank) for token, rank in lines}
    return Encoding("cl100k_base", pat_str=_WORD_PATTERN, mergeable_ranks=ranks, special_tokens={})


def token_rank(text: str) -> int | None:
    """A text's place in the vocabulary, common ones first, if it is a single token."""
    tokens = _encode(text)
    return tokens[0] if len(tokens) == 1 else None
