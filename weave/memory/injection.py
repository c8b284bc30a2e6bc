"""Cuts a recall to its budget: whole items in order, and then part of the next."""

from collections.abc import Sequence
from itertools import accumulate

from weave.blobs import Blobs
from weave.experience import Recalled
from weave.store.manifest import Injection
from weave.store.records import RecalledItem
from weave.tokens import count_tokens, cut_to_tokens, well_formed

_SEPARATOR = "\n\n"
# Without it, a limit of 1200 that is cut after "12" would read as a limit of 12.
CUT_MARK = " [cut]"


class Items:
    """Stores recalled texts. Most come back at many targets, and are counted and written once."""

    def __init__(self, blobs: Blobs) -> None:
        self._blobs = blobs
        self._known: dict[str, tuple[str, int]] = {}

    def store(self, recalled: Sequence[Recalled]) -> tuple[RecalledItem, ...]:
        """The items that hold any text."""
        recalled = [item for item in recalled if item.text.strip()]
        new = {i.text: well_formed(i.text).strip() for i in recalled if i.text not in self._known}
        names = self._blobs.put_many(text.encode() for text in new.values())
        for (given, text), name in zip(new.items(), names, strict=True):
            self._known[given] = name, count_tokens(text)
        return tuple(map(self._item, recalled))

    def _item(self, item: Recalled) -> RecalledItem:
        blob, tokens = self._known[item.text]
        return RecalledItem(blob=blob, tokens=tokens, sources=tuple(map(well_formed, item.sources)))


def inject(items: Sequence[RecalledItem], budget: int | None, blobs: Blobs) -> Injection:
    """The text that the agent gets. With the blank lines between items, it fits the budget."""
    texts: list[str] = []
    tokens = 0
    for item in items:
        if budget is not None and tokens > budget:
            break
        texts.append(blobs.get(item.blob).decode())
        tokens += item.tokens
    text = _SEPARATOR.join(texts)
    mark = ""
    if budget is not None and cut_to_tokens(text, budget) != text:
        text, mark = _cut(text, budget)
    injected: list[RecalledItem] = []
    lengths: list[int] = []
    kept_tokens = offset = 0
    for item, whole in zip(items, texts, strict=False):
        if kept := text[offset : offset + len(whole)]:
            injected.append(item)
            lengths.append(len(kept))
            kept_tokens += item.tokens if kept == whole else min(count_tokens(kept), item.tokens)
        offset += len(whole) + len(_SEPARATOR)
    offered_tokens = sum(item.tokens for item in items)
    cited = tuple(dict.fromkeys(source for item in injected for source in item.sources))
    return Injection(
        text=blobs.put((text + mark).encode()),
        offered_items=len(items),
        offered_tokens=offered_tokens,
        injected_items=len(injected),
        injected_tokens=count_tokens(text + mark),
        cut_tokens=offered_tokens - kept_tokens,
        lengths=tuple(lengths),
        sources=cited if all(item.sources for item in injected) else None,
    )


def injected_items(text: str, injection: Injection) -> tuple[str, ...]:
    """An injected text, item by item."""
    starts = accumulate((length + len(_SEPARATOR) for length in injection.lengths), initial=0)
    return tuple(
        text[at : at + length] for at, length in zip(starts, injection.lengths, strict=False)
    )


def _cut(text: str, budget: int) -> tuple[str, str]:
    """A start of the text, and the mark that follows it, which together fit the budget."""
    for room in range(budget - count_tokens(CUT_MARK), 0, -1):
        start = cut_to_tokens(text, room).rstrip()
        if start and count_tokens(start + CUT_MARK) <= budget:
            return start, CUT_MARK
    return "", ""
