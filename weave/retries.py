"""Backing off from failures that may pass."""

import random
import threading
from collections.abc import Callable
from typing import TypeVar

from weave.errors import InfrastructureError, Stopped

MAX_BACKOFF_SECONDS = 60
MAX_RETRY_AFTER_SECONDS = 300

Result = TypeVar("Result")


class TransientFailure(InfrastructureError):
    """A failure worth another try, perhaps with the wait that the provider asked for."""

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Overloaded(TransientFailure):
    """The provider is being asked too much at once."""


class ModelFailure(InfrastructureError):
    """A model's own retries are spent, so the work around the call is not tried again."""


class LimitReached(ModelFailure):
    """The cost limit forbids another call."""


def with_retries(
    call: Callable[[], Result],
    *,
    retries: int,
    first_wait: float,
    stop: threading.Event,
    retry_if: Callable[[BaseException], bool],
) -> Result:
    """Call until it works, doubling the wait. The last failure is raised as it came."""
    from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt

    def wait(state: RetryCallState) -> float:
        failure = state.outcome.exception() if state.outcome else None
        asked = failure.retry_after if isinstance(failure, TransientFailure) else 0
        backoff = min(first_wait * 2.0 ** (state.attempt_number - 1), MAX_BACKOFF_SECONDS)
        return max(min(asked, MAX_RETRY_AFTER_SECONDS), backoff * random.uniform(0.5, 1))

    def sleep(seconds: float) -> None:
        if stop.wait(seconds):
            raise Stopped

    if stop.is_set():
        raise Stopped
    retrying = Retrying(
        retry=retry_if_exception(retry_if),
        stop=stop_after_attempt(retries + 1),
        wait=wait,
        sleep=sleep,
        reraise=True,
    )
    return retrying(call)


def with_engine_retries(call: Callable[[], Result], stop: threading.Event) -> Result:
    """Do some work in a sandbox again if the sandbox's engine fails."""
    return with_retries(
        call,
        retries=2,
        first_wait=1,
        stop=stop,
        retry_if=lambda e: isinstance(e, InfrastructureError) and not isinstance(e, ModelFailure),
    )
