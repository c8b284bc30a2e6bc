"""Agents that need no model, and prove a suite: one does each task right, one does nothing."""

from weave.agents.contract import Agent, Assignment, Attempt
from weave.blobs import Blobs
from weave.sandbox.contract import Sandbox
from weave.suite.schema import Reference


class ReferenceAgent(Agent):
    """Leaves a task's reference files, and gives its reference reply."""

    def __init__(self, reference: Reference, blobs: Blobs) -> None:
        self._reference = reference
        self._blobs = blobs
        self.identity = ("reference", reference)

    def attempt(self, assignment: Assignment, sandbox: Sandbox | None) -> Attempt:
        if sandbox:
            sandbox.put(self._reference.files, self._blobs)
        messages = self._reference.messages
        replies = [m.content for m in messages if m.role == "assistant" and not m.tool_calls]
        return Attempt(messages=messages, reply=replies[-1] if replies else "")


class NoopAgent(Agent):
    """Leaves the workspace as it was, and says nothing."""

    identity = "noop"

    def attempt(self, assignment: Assignment, sandbox: Sandbox | None) -> Attempt:
        return Attempt()
