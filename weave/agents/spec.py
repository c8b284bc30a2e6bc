"""Which agent runs, as plain data, and the one place where an agent is built from that."""

import os
import re
import shlex
from functools import cached_property
from pathlib import Path
from typing import Literal

from pydantic import Field

from weave.agents.codex import codex_program, codex_version
from weave.agents.contract import Agent, AgentLimits, Equipment
from weave.agents.external import ExternalAgent, Program
from weave.agents.files import GivenFile, read_files, require_no_key
from weave.agents.patch import NO_PATCH, AgentPatch
from weave.agents.provided import Provided
from weave.agents.proving import NoopAgent, ReferenceAgent
from weave.agents.shell import ShellAgent
from weave.blobs import Blobs
from weave.errors import InputError
from weave.frozen import Frozen
from weave.hashing import digest
from weave.models.contract import Chat
from weave.plugins import suggestion
from weave.sandbox.contract import READ_ONLY_FOLDER
from weave.suite.schema import Reference

AGENT_NAMES = ("shell", "codex", "reference", "noop")
_GIVEN_PATH = re.compile(r"@\{([^{}]+)\}")


class AgentSpec(Frozen):
    """It holds all that it needs of the user's files, so any worker can build the agent."""

    kind: Literal["shell", "codex", "command", "reference", "noop"] = "shell"
    version: str | None = None
    """Codex's."""
    command: str = ""
    files: dict[str, GivenFile] = Field(default_factory=dict)
    """A command's, by path in the sandbox's read-only folder."""

    @property
    def uses_model(self) -> bool:
        return self.kind not in ("reference", "noop")

    @property
    def needs_sandbox(self) -> bool:
        """Whether it is a program, which can do no task that has no sandbox."""
        return self.kind in ("codex", "command")

    @cached_property
    def identity(self) -> str:
        return digest(self)


def read_agent_spec(text: str) -> AgentSpec:
    """Read `--agent`, with the files that a command names as `@{PATH}`."""
    if text.startswith("command:"):
        return _read_command(text.removeprefix("command:").strip())
    if text not in AGENT_NAMES:
        raise InputError(
            f"The agent is {', '.join(AGENT_NAMES)} or command:COMMAND, not {text!r}."
            f"{suggestion(text, list(AGENT_NAMES))}"
        )
    if text == "codex":
        return AgentSpec(kind="codex", version=codex_version())
    return AgentSpec.model_validate({"kind": text})


def build_agent(
    spec: AgentSpec,
    *,
    model: Chat | None,
    model_identity: str,
    limits: AgentLimits,
    reference: Reference,
    blobs: Blobs,
    patch: AgentPatch = NO_PATCH,
    model_name: str = "",
    context_window: int | None = None,
) -> Agent:
    """Cheap, and calls nothing. `reference` and `blobs` reach the reference agent alone."""
    if spec.kind == "reference":
        return ReferenceAgent(reference, blobs)
    if spec.kind == "noop":
        return NoopAgent()
    assert model is not None
    name = model_name.partition("?")[0].rpartition("/")[2] or "model"
    return Provided(_agent(spec, name, context_window), model, model_identity, limits, patch)


def _agent(spec: AgentSpec, model_name: str, context_window: int | None) -> Agent:
    if spec.kind == "shell":
        return ShellAgent()
    if spec.kind == "codex":
        return ExternalAgent(codex_program(spec.version, model_name, context_window))
    identity = ("command", spec.identity)
    return ExternalAgent(Program(identity, spec.command, model_name, Equipment(spec.files)))


def _read_command(command: str) -> AgentSpec:
    if not command or "\0" in command:
        raise InputError("Give the agent's command, such as 'command:python3 @{agent.py}'.")
    require_no_key(os.fsencode(command), "The agent's command")
    files: dict[str, GivenFile] = {}

    def copy_in(named: re.Match[str]) -> str:
        found = read_files(Path(named[1]).expanduser())
        for path, file in found.items():
            if files.setdefault(f"agent/{path}", file) != file:
                raise InputError(f"Two of the agent's files are named {path}. Rename one.")
        return shlex.quote(f"{READ_ONLY_FOLDER}/agent/{next(iter(found)).partition('/')[0]}")

    command = _GIVEN_PATH.sub(copy_in, command)
    return AgentSpec(kind="command", command=command, files=files)
