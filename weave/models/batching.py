"""Gathers requests from many threads into batches for one thread."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from typing import Generic, TypeVar

from weave.errors import Stopped

Request = TypeVar("Request")
Answer = TypeVar("Answer")

_GATHER_SECONDS = 0.3
_POLL_SECONDS = 0.2


class Batcher(Generic[Request, Answer]):
    """Answers the waiting requests on one thread, oldest first and up to `size` at a time."""

    def __init__(
        self,
        answer: Callable[[Sequence[Request]], Sequence[Answer]],
        size: int,
        stop: threading.Event,
    ) -> None:
        self._answer = answer
        self._size = size
        self._stop = stop
        self._waiting: list[tuple[Request, Future[Answer]]] = []
        self._changed = threading.Condition()
        self._closed = False
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def ask(self, request: Request) -> Answer:
        """Wait for one request's answer."""
        future: Future[Answer] = Future()
        with self._changed:
            self._waiting.append((request, future))
            self._changed.notify()
        while not wait([future], _POLL_SECONDS).done:
            if self._stop.is_set() or self._closed:
                raise Stopped
        return future.result()

    def close(self) -> None:
        """End the thread after its current batch."""
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join(timeout=2)

    def _serve(self) -> None:
        while batch := self._next_batch():
            try:
                answers = self._answer([request for request, _ in batch])
                for (_, future), answer in zip(batch, answers, strict=True):
                    future.set_result(answer)
            except BaseException as error:
                for _, future in batch:
                    if not future.done():
                        future.set_exception(error)

    def _next_batch(self) -> list[tuple[Request, Future[Answer]]]:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._closed)
            self._changed.wait_for(
                lambda: len(self._waiting) >= self._size or self._closed, _GATHER_SECONDS
            )
            batch, self._waiting = self._waiting[: self._size], self._waiting[self._size :]
            return [] if self._closed else batch
