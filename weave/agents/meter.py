"""Measures and limits the model calls of an agent that has a loop of its own."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from weave.agents.contract import Assignment, Attempt, Ending, Tool, ToolError
from weave.agents.transcript import Transcript
from weave.gateway.reasoning import ReasoningStore
from weave.messages import ToolCall
from weave.models.contract import ChatRequest, Completion, ContextOverflow
from weave.models.emulation import complete_any
from weave.models.usage import Usage
from weave.sandbox.contract import SandboxWrecked

Result = TypeVar("Result")


class _Over(BaseException):
    """The episode ends here, whatever the agent would do next."""

    def __init__(self, ending: Ending) -> None:
        self.ending = ending


class Meter:
    """Counts an episode's calls, holds its limits, and keeps its trajectory."""

    calls_tools = True
    weighs_choices = False

    def __init__(
        self, assignment: Assignment, translate: Callable[[ToolCall], ToolCall] = lambda call: call
    ) -> None:
        self.usage = Usage()
        self.reply = ""
        """The model's last reply that called no tool."""
        self.held_up = 0.0
        """The seconds of retries, queues, rate limits and the memory, which are not the agent's."""
        self._assignment = assignment
        self._transcript = Transcript(assignment.prompt, translate)
        self._reasoning = ReasoningStore()
        self._started = time.monotonic()
        self._failure: Exception | None = None
        self._in_a_tool = threading.Lock()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started - self.held_up

    def run(self, work: Callable[[], Attempt]) -> Attempt:
        """Run the agent, and add the measured steps, time and usage to its attempt."""
        try:
            attempt = work()
        except _Over as over:
            attempt = Attempt(reply=self.reply, ending=over.ending)
        except ContextOverflow:
            attempt = Attempt(reply=self.reply, ending="context_overflow")
        except SandboxWrecked:
            attempt = Attempt(reply=self.reply, ending="sandbox_wrecked")
        finally:
            # An agent that caught a provider's or a tool's failure would make a score of it.
            if self._failure:
                raise self._failure
        return replace(
            attempt,
            messages=attempt.messages or tuple(self._transcript.messages),
            steps=self.usage.calls,
            seconds=self.seconds,
            usage=self.usage,
        )

    def complete(self, request: ChatRequest) -> Completion:
        self._transcript.asked(request)
        if ending := self._assignment.limits.reached(self.usage, self.seconds):
            raise _Over(ending)
        started = time.monotonic()
        ask = partial(complete_any, self._assignment.model)
        completion = self._watch(lambda: self._reasoning.complete(ask, request))
        self.held_up += time.monotonic() - started - completion.usage.seconds
        self.usage += completion.usage
        self._transcript.answered(completion)
        if completion.finish == "refused":
            raise _Over("refused")
        if not completion.message.get("tool_calls"):
            self.reply = completion.text
        return completion

    def watched(self, tool: Tool) -> Tool:
        """Wrap a tool so that its failure ends the episode, even if the agent catches it."""

        def call(arguments: dict[str, Any]) -> str:
            with self._in_a_tool:
                started = time.monotonic()
                try:
                    return self._watch(lambda: tool.call(arguments))
                finally:
                    self.held_up += time.monotonic() - started

        return replace(tool, call=call)

    def _watch(self, work: Callable[[], Result]) -> Result:
        """Do something whose failure is not the agent's, and ends the episode with no result."""
        if self._failure:
            raise self._failure
        try:
            return work()
        except (ContextOverflow, SandboxWrecked, ToolError):
            raise
        except Exception as failure:
            self._failure = failure
            raise
