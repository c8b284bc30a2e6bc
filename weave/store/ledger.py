"""Counts every model call under its stage, and replays those that were paid for already."""

import math
import threading
import uuid
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate, pairwise

from weave.hashing import digest
from weave.models.contract import Bill, ChatRequest, Completion, Embedding, Model
from weave.models.usage import Prices, Usage, known_or_estimated, price, total
from weave.retries import LimitReached
from weave.store.folder import Spending, Store
from weave.store.records import CallRecord, VectorRecord
from weave.threads import KeyedLocks
from weave.tokens import well_formed

EMBEDDING_BATCH = 64

# Cutting these short would lose what they had spent. The schedule starts them only if they fit.
_NEVER_CUT_SHORT = ("agent", "judge")


class Ledger:
    """What one invocation really spends."""

    def __init__(self, store: Store, number: int) -> None:
        self.store = store
        self.locks = KeyedLocks()
        self.spent = Usage()
        self.limit: float | None = None
        self.limit_reached = False
        self._counted = 0.0
        self._uncounted = self._estimated = 0
        self._number = number
        self._adding = threading.Lock()

    @property
    def room(self) -> float:
        """The dollars left under the limit."""
        return math.inf if self.limit is None else self.limit - self._counted

    def set_limit(self, limit: float, prices: Mapping[str, Prices]) -> None:
        """Hold the folder's whole spend to this. `prices`, by model name, fill in earlier gaps."""
        self.limit = limit
        for _, spending in self.store.spendings():
            usage, known = spending.usage, prices.get(spending.model.partition("?")[0])
            if usage.cost is not None:
                self._counted += usage.cost
            elif known:
                self._counted += price(usage, known)
                self._estimated += usage.estimated
            else:
                self._uncounted += 1

    def notes(self) -> Iterator[str]:
        """What the user should know of the limit."""
        if self.limit_reached:
            yield (
                f"--max-cost {self.limit:g} stopped this invocation, with ${self._counted:,.2f} "
                "spent in the folder. Raise it to go on."
            )
        if self._uncounted:
            yield f"--max-cost leaves out {self._uncounted} earlier calls of unknown cost."
        if self._estimated and self.limit is not None:
            yield f"--max-cost counts {self._estimated} calls with no reported usage by estimate."

    def require_room(self, stage: str, prices: Prices | None) -> None:
        """Raise LimitReached if the limit forbids a call at these prices."""
        if self.room <= 0 and stage not in _NEVER_CUT_SHORT and any(prices or ()):
            self.limit_reached = True
            raise LimitReached("the cost limit was reached")

    def expect(self, spending: Spending) -> None:
        """Note a call before it is made, so that one which is killed is still counted."""
        self.store.add_spending(self._number, spending)

    def add(self, spending: Spending, prices: Prices | None) -> None:
        """Note a call that has ended, and count it towards the limit."""
        self.store.add_spending(self._number, spending)
        with self._adding:
            self.spent += spending.usage
            self._counted += known_or_estimated(spending.usage, prices)
            self._estimated += spending.usage.cost is None


class _Entry(Bill):
    """The ledger's lines for one question, of which each attempt has its own."""

    def __init__(
        self, ledger: Ledger, line: Callable[..., Spending], prices: Prices | None
    ) -> None:
        self._ledger = ledger
        self._line = line
        self._prices = prices
        self._call: str | None = None

    def sent(self, expected: Usage) -> None:
        self._call = uuid.uuid4().hex[:12]
        self._ledger.expect(self._line(usage=expected, call=self._call))

    def settled(self, usage: Usage) -> None:
        self._ledger.add(self._line(usage=usage, call=self._call), self._prices)


class Metered:
    """A model whose calls go in the ledger, with those that failed but may be charged for."""

    def __init__(self, model: Model, ledger: Ledger, stage: str, memory: str | None = None) -> None:
        self.weighs_choices = model.weighs_choices
        self._model = model
        self._ledger = ledger
        self._stage = stage
        self._memory = memory

    @property
    def calls_tools(self) -> bool:
        return self._model.calls_tools

    def complete(self, request: ChatRequest) -> Completion:
        self._require_room()
        return self._model.complete(request, self._bill())

    def _require_room(self) -> None:
        self._ledger.require_room(self._stage, self._model.prices)

    def _bill(self) -> Bill:
        label = self._model.facts.label
        line = partial(Spending, stage=self._stage, model=label, memory=self._memory)
        return _Entry(self._ledger, line, self._model.prices)


class Recorded(Metered):
    """A model for one piece of work, whose calls are stored and replayed.

    Asking the same thing again within that work is a new call, so a retry gets a new answer.
    `usage` is what the work is charged, replayed or not.
    """

    def __init__(
        self,
        model: Model,
        ledger: Ledger,
        stage: str,
        scope: object = None,
        memory: str | None = None,
    ) -> None:
        super().__init__(model, ledger, stage, memory)
        self.usage = Usage()
        self._scope = scope
        self._asked = Counter[str]()
        self._counting = threading.Lock()

    def complete(self, request: ChatRequest) -> Completion:
        question = digest(self._model.facts.identity, self._stage, self._scope, request)
        with self._counting:
            self._asked[question] += 1
            key = digest(question, self._asked[question])
        store = self._ledger.store
        with self._ledger.locks.holding(key):
            record = store.find(CallRecord, key)
            if record is None:
                record = CallRecord(completion=super().complete(request))
                store.put(key, record)
        self._charge(record.completion.usage)
        return record.completion

    def embed(self, texts: Sequence[str]) -> Embedding:
        """A text is embedded once in a run folder, whoever asks and in whatever company."""
        keys = {text: digest(self._model.facts.identity, text) for text in texts}
        # Two memories often embed one experience's chunks at the same moment.
        with self._ledger.locks.holding(digest(sorted(keys.values()))):
            return self._embed(texts, keys)

    def _embed(self, texts: Sequence[str], keys: dict[str, str]) -> Embedding:
        store = self._ledger.store
        known = {
            text: each for text, key in keys.items() if (each := store.find(VectorRecord, key))
        }
        missing = [text for text in keys if text not in known]
        for first in range(0, len(missing), EMBEDDING_BATCH):
            batch = missing[first : first + EMBEDDING_BATCH]
            self._require_room()
            # Providers refuse an empty text.
            embedding = self._model.embed(
                [well_formed(text) or " " for text in batch], self._bill()
            )
            shares = _shares(embedding.usage, [len(text) + 1 for text in batch])
            warned = {batch[at]: warning for at, warning in embedding.warnings.items()}
            for text, vector, share in zip(batch, embedding.vectors, shares, strict=True):
                known[text] = VectorRecord.of(vector, share, warned.get(text))
                store.put(keys[text], known[text])
        calls = -(-len(keys) // EMBEDDING_BATCH)
        usage = total(each.usage for each in known.values()).model_copy(update={"calls": calls})
        self._charge(usage)
        warnings = {at: said for at, text in enumerate(texts) if (said := known[text].warning)}
        vectors = [known[text].vector() for text in texts]
        return Embedding(vectors=vectors, usage=usage, warnings=warnings)

    def _charge(self, usage: Usage) -> None:
        with self._counting:
            self.usage += self._model.facts.priced(usage)


def _shares(usage: Usage, sizes: Sequence[int]) -> list[Usage]:
    """One batch's usage, divided by its texts' lengths. The tokens add up exactly."""
    whole = sum(sizes)
    edges = [usage.input_tokens * done // whole for done in accumulate(sizes, initial=0)]
    return [
        Usage(
            input_tokens=end - start,
            seconds=usage.seconds * size / whole,
            cost=None if usage.cost is None else usage.cost * size / whole,
            estimated=usage.estimated,
            snapshots=usage.snapshots,
        )
        for size, (start, end) in zip(sizes, pairwise(edges), strict=True)
    ]
