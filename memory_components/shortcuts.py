"""Rules with no model that try to beat a suite. A suite that one of them beats ranks no memory."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Literal

from pydantic import PositiveInt

from memory_components.parts.keywords import KeywordIndex, terms
from memory_components.parts.texts import body, heading
from weave import Experience, Memory, MemoryContext, Query, Recalled

Trick = Literal["remarks", "endings", "rare-lines", "cue-words", "same-kind"]

SHORTCUTS = (
    "shortcut?trick=remarks",
    "shortcut?trick=endings",
    "shortcut?trick=rare-lines",
    "shortcut?trick=cue-words",
    "shortcut?trick=same-kind",
    "recent",
)
"""The set that a suite should withstand, as `memories` takes it."""

_ENDING_CHARACTERS = 600
_SAME_KIND_CHARACTERS = 4000
_LIKENESS = 0.7
_CUE = re.compile(
    r"\b(?:always|never|from now on|going forward|in future|from today|henceforth|no longer|"
    r"instead|remember|prefer|rule|policy|must|every time|whenever|changed?|agreed|decided)\b"
    r"|以后|今后|一律|总是|不要|不再|记住|必须|改为|改成|每次|规定|决定|起[,，]",
    re.IGNORECASE,
)


def _remarks(experience: Experience) -> Iterator[str]:
    """What the user said, apart from the request itself."""
    yield from experience.instruction.split("\n\n")[1:]
    for message in experience.messages[1:]:
        if message.role == "user":
            yield message.content


def _lines(experience: Experience) -> list[str]:
    return body(experience).splitlines()


def _shape(line: str) -> str:
    return re.sub(r"\d+", "0", line.strip())


_PASSAGES: dict[Trick, Callable[[Experience], Iterator[str] | list[str]]] = {
    "remarks": _remarks,
    "endings": lambda experience: [body(experience)[-_ENDING_CHARACTERS:]],
    "rare-lines": _lines,
    "cue-words": lambda experience: filter(_CUE.search, _lines(experience)),
    "same-kind": lambda experience: [body(experience)[-_SAME_KIND_CHARACTERS:]],
}


class Shortcut(Memory):
    """The passages that one rule picks, newest first, or with `search` in the order of BM25.

    If one of these rules does well on a suite, that suite cannot rank memories. `remarks` takes
    what the user said after the instruction, and `endings` the end of each task. `rare-lines` takes
    lines of a shape that occurs once, and `cue-words` those with words such as "always".
    `same-kind` takes the tasks with the most similar instructions. To try them all, pass
    `memories=memory_components.shortcuts.SHORTCUTS` to `weave.recall`.
    """

    uses_models = False

    def __init__(
        self,
        context: MemoryContext,
        trick: Trick = "remarks",
        search: bool = False,
        top_k: PositiveInt = 400,
    ) -> None:
        super().__init__(context)
        self._trick, self._top_k = trick, top_k
        self._index = KeywordIndex() if search else None
        self._passages: list[tuple[Experience, str]] = []
        self._shapes: Counter[str] = Counter()

    def ingest(self, experience: Experience) -> None:
        passages = [text for text in _PASSAGES[self._trick](experience) if text.strip()]
        if self._trick == "rare-lines":
            shapes = list(map(_shape, passages))
            self._shapes.update(shapes)
            passages = [t for t, s in zip(passages, shapes, strict=True) if self._shapes[s] == 1]
        self._passages += [(experience, text) for text in passages]
        if self._index:
            self._index.add(passages)

    def recall(self, query: Query) -> list[Recalled]:
        every = self._passages
        order = self._index.ranked(query.instruction, len(every)) if self._index else None
        passages = reversed(every) if order is None else (every[at] for at in order)
        wanted = self._test(query)
        return _headed(list(islice(filter(wanted, passages), self._top_k)))

    def _test(self, query: Query) -> Callable[[tuple[Experience, str]], bool]:
        if self._trick == "rare-lines":
            return lambda passage: self._shapes[_shape(passage[1])] == 1
        if self._trick != "same-kind":
            return lambda _: True
        # A memory sees no tags, so a task is of the same kind if it was asked for in like words.
        asked = set(terms(query.instruction))
        likeness = {}
        for experience, _ in self._passages:
            own = set(terms(experience.instruction))
            likeness[experience.id] = len(own & asked) / (len(own | asked) or 1)
        least = _LIKENESS * max(likeness.values(), default=0)
        return lambda passage: likeness[passage[0].id] >= least

    def count_stored(self) -> int:
        return len(self._passages)

    def stored(self) -> list[Recalled]:
        return _headed(self._passages)


def _headed(passages: list[tuple[Experience, str]]) -> list[Recalled]:
    """One heading for each run of passages from one task, so that headings waste little."""
    runs: list[tuple[Experience, list[str]]] = []
    for experience, text in passages:
        if not runs or runs[-1][0] is not experience:
            runs.append((experience, [heading(experience)]))
        runs[-1][1].append(text)
    return [Recalled("\n".join(texts), [experience.id]) for experience, texts in runs]
