"""Labels and divides the text that memories work on."""

from collections.abc import Callable, Iterator

from weave import Experience, Query
from weave.tokens import cut_to_tokens, well_formed

_MOST_CHARACTERS_A_TOKEN = 16
_MOST_QUERY_TOKENS = 2000


def heading(experience: Experience) -> str:
    """The line with a task's id and date."""
    return experience.text.partition("\n")[0]


def body(experience: Experience) -> str:
    """The trajectory without its heading."""
    return experience.text.partition("\n")[2]


def search_text(query: Query) -> str:
    """The start of the instruction, since libraries embed a query whole. It may be empty."""
    return cut_to_tokens(well_formed(query.instruction).strip(), _MOST_QUERY_TOKENS)


def chunks_that_fit(experience: Experience, tokens: int, fits: Callable[[str], bool]) -> list[str]:
    """The task in chunks that are halved until all fit a limit that is not counted in tokens."""
    while True:
        texts = [well_formed(chunk.text) for chunk in experience.chunks(tokens)]
        if all(map(fits, texts)):
            return texts
        tokens //= 2


def head(text: str, tokens: int) -> str:
    """A start of at most `tokens`, ending with a line if that loses little. It is never empty."""
    start = cut_to_tokens(text[: tokens * _MOST_CHARACTERS_A_TOKEN], tokens) or text[:1]
    line_end = start.rfind("\n") + 1
    if len(start) < len(text) and line_end > 0.8 * len(start):
        return start[:line_end]
    return start


def split(text: str, tokens: int) -> Iterator[str]:
    """The whole text, in pieces of at most `tokens`."""
    while text:
        piece = head(text, tokens)
        yield piece
        text = text[len(piece) :]
