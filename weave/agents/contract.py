"""What an agent is given, and what it reports."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from pydantic import PositiveFloat, PositiveInt

from weave.agents.files import GivenFile
from weave.blobs import Blobs
from weave.errors import SetupError
from weave.frozen import Frozen
from weave.messages import Message
from weave.models.contract import Chat, ChatRequest, Completion
from weave.models.usage import Usage
from weave.sandbox.contract import Sandbox
from weave.templates import Prompt
from weave.tree import Entry

TASK = Prompt(Path(__file__).parent / "prompts" / "task.jinja")

_HISTORY_TAG = re.compile(r"<(?=\s*/?\s*history)", re.IGNORECASE)

Ending = Literal[
    "finished",
    "step_limit",
    "time_limit",
    "token_limit",
    "context_overflow",
    "refused",
    "agent_failed",
    "sandbox_wrecked",
    "workspace_oversized",
]


class AgentLimits(Frozen):
    """What one episode may take. Waiting on a rate limit or a queue does not count as time."""

    max_steps: PositiveInt = 40
    max_seconds: PositiveFloat = 1200
    max_tokens: PositiveInt | None = None
    """The limit on input and output tokens, summed over the episode's calls."""
    command_seconds: PositiveFloat = 120

    def reached(self, usage: Usage, seconds: float) -> Ending | None:
        """The limit that forbids another model call, if any does."""
        if usage.calls >= self.max_steps:
            return "step_limit"
        if seconds >= self.max_seconds:
            return "time_limit"
        if self.max_tokens and usage.input_tokens + usage.output_tokens >= self.max_tokens:
            return "token_limit"
        return None


class ToolError(Exception):
    """A tool was called wrongly. The agent is told why, and goes on."""


@dataclass(frozen=True)
class Tool:
    """A tool that runs on the host, such as a memory's search."""

    name: str
    """What the model calls it."""
    description: str
    """What the model is told of it."""
    parameters: Mapping[str, Any]
    """The JSON schema of its arguments."""
    call: Callable[[dict[str, Any]], str]
    """Runs the tool. Any exception but ToolError ends the episode with no result."""

    @property
    def declaration(self) -> dict[str, Any]:
        """The tool as a ChatRequest offers it."""
        function = {"name": self.name, "description": self.description}
        return {"type": "function", "function": function | {"parameters": dict(self.parameters)}}


class _NoModel:
    calls_tools = weighs_choices = False

    def complete(self, request: ChatRequest) -> Completion:
        raise SetupError("This agent needs a model. Name it with --model.")


@dataclass(frozen=True)
class Assignment:
    """All that an agent knows of its task."""

    instruction: str
    """What it is asked to do."""
    time: datetime
    """When it was asked, in the suite's own time."""
    speaker: str | None
    """Who asks, if the suite says."""
    recall: str
    """What the memory recalled, after the cut to the budget."""
    network: bool = False
    """Whether its sandbox has the network."""
    slow_commands: bool = False
    """Whether one command, such as a benchmark's build, may take all the time that is left."""
    tools: tuple[Tool, ...] = ()
    """A memory's tools, which the agent should offer to its model."""
    guidance: str = ""
    """What the agent is told beside the task, such as how to use those tools."""
    native_memory: bool = False
    """Whether the sandbox's notes folder is the agent's own memory, which is otherwise off."""
    model: Chat = _NoModel()  # noqa: RUF009
    """The run's model. Weave counts its calls, and ends the episode at a limit."""
    limits: AgentLimits = AgentLimits()  # noqa: RUF009
    """How many steps, seconds and tokens it may take."""

    @property
    def prompt(self) -> str:
        """The recall, framed as history, and then the instruction."""
        return TASK.render(
            # A recall must not be able to close its own frame and speak as the user.
            recall=_HISTORY_TAG.sub("&lt;", self.recall),
            instruction=self.instruction,
            speaker=self.speaker,
            time=f"{self.time:%Y-%m-%d %H:%M}".removesuffix(" 00:00"),
        )


@dataclass(frozen=True)
class Attempt:
    """What an agent did. Its files are still in the sandbox.

    An agent of your own gives its `reply`, and Weave fills in the rest from its model calls.
    """

    messages: tuple[Message, ...] = ()
    """Its trajectory."""
    reply: str = ""
    """Its final reply to the person."""
    ending: Ending = "finished"
    """Why it stopped."""
    steps: int = 0
    """How many model calls it made."""
    seconds: float = 0.0
    """How long the model and the commands took."""
    usage: Usage = Usage()  # noqa: RUF009
    """The tokens and the cost of its calls."""


@dataclass(frozen=True)
class Equipment:
    """What an agent needs in its sandbox, outside the workspace."""

    files: Mapping[str, GivenFile] = field(default_factory=dict)
    """Files to put in the sandbox's read-only folder, by their paths there."""
    programs: Path | None = None
    """A folder of the host that is mounted, since it is too large to copy for each episode."""
    proof: str = ""
    """A command that fails, and says why, in a sandbox where the agent cannot run."""

    def tree(self, blobs: Blobs) -> dict[str, Entry]:
        """The files, with their content put into `blobs`."""
        return {
            path: Entry("executable" if file.executable else "file", blobs.put(file.content))
            for path, file in self.files.items()
        }


class Agent(ABC):
    """Does one task. A subclass writes `attempt`."""

    equipment = Equipment()
    """What its sandbox must hold."""
    identity: Any = None
    """Plain data that changes whenever it could act differently. Weave adds your agent's code."""

    @abstractmethod
    def attempt(self, assignment: Assignment, sandbox: Sandbox | None) -> Attempt:
        """Work until done or out of budget. A task with no sandbox is answered by the reply."""
