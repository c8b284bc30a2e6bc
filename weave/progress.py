"""Progress on stderr: done, errors, cost and time left."""

import sys
import threading
from types import TracebackType
from typing import Self

from tqdm import tqdm

from weave.store.ledger import Ledger

__all__ = ["Progress"]


class Progress:
    """One stage's bar, which any thread may advance. It appears after `delay` seconds."""

    def __init__(
        self, stage: str, total: int, *, shown: bool, ledger: Ledger | None = None, delay: float = 0
    ) -> None:
        self._ledger = ledger
        self._errors = 0
        self._advancing = threading.Lock()
        self._bar = tqdm(
            desc=stage,
            total=total,
            disable=not shown or not total,
            delay=delay,
            dynamic_ncols=True,
            # A log file keeps every redraw.
            mininterval=0.2 if sys.stderr.isatty() else 10,
            # Batches end in bursts, so only the overall rate tells the time left.
            smoothing=0,
            bar_format="{desc} {bar} {n_fmt}/{total_fmt}{postfix} [{elapsed}, {remaining} left]",
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: type[BaseException] | BaseException | TracebackType | None) -> None:
        self.advance(0)
        self._bar.close()

    def advance(self, done: int = 1, errors: int = 0) -> None:
        """Count finished work."""
        with self._advancing:
            self._errors += errors
            said = f"{self._errors} errors"
            if self._ledger:
                cost = self._ledger.spent.cost
                said += ", cost unknown" if cost is None else f", ${cost:,.2f}"
            self._bar.set_postfix_str(said, refresh=False)
            self._bar.update(done)
