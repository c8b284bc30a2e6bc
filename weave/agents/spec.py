"""Which agent runs, as plain data, and the one place where an agent is built from that."""

import os
import re
import shlex
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import Field

from weave.agents.claude_code import CLAUDE_CODE, ClaudeCode
from weave.agents.codex import CODEX, Codex
from weave.agents.contract import Agent, AgentLimits, Equipment
from weave.agents.external import CommandAgent
from weave.agents.files import GivenFile, read_files, require_no_key
from weave.agents.patch import NO_PATCH, AgentPatch
from weave.agents.provided import Provided
from weave.agents.proving import NoopAgent, ReferenceAgent
from weave.agents.python import PythonAgent, new_instance
from weave.agents.shell import ShellAgent
from weave.blobs import Blobs
from weave.code.fingerprint import Code
from weave.errors import InputError
from weave.frozen import Frozen
from weave.hashing import digest
from weave.models.contract import Chat
from weave.plugins import resolve
from weave.sandbox.contract import READ_ONLY_FOLDER
from weave.suite.schema import Reference

AGENT_NAMES = ("shell", "codex", "claude-code", "reference", "noop")
_PACKAGED = {"codex": (CODEX, Codex), "claude-code": (CLAUDE_CODE, ClaudeCode)}
_GIVEN_PATH = re.compile(r"@\{([^{}]+)\}")


class AgentSpec(Frozen):
    """A named agent, with the content of the user's files, so that any worker can build it."""

    kind: str = "shell"
    """One of AGENT_NAMES, `command`, or the label of an agent in Python."""
    version: str | None = None
    """The version of Codex or Claude Code."""
    command: str = Field(default="", repr=False)
    files: dict[str, GivenFile] = Field(default_factory=dict)
    """The command's files, by their paths in the sandbox's read-only folder."""
    plugin: Any = Field(default=None, exclude=True)
    fingerprint: str = ""
    """For an agent in Python, `plugin` is its Plugin, and this is a hash of its code."""

    @property
    def uses_model(self) -> bool:
        return self.kind not in ("reference", "noop")

    @property
    def is_users(self) -> bool:
        """Whether the user wrote it, so that its name alone does not say what it does."""
        return bool(self.command or self.plugin)

    @property
    def needs_sandbox(self) -> bool:
        """Whether it is a program, which can do no task that has no sandbox."""
        return self.kind == "command" or self.has_native_memory

    @property
    def has_native_memory(self) -> bool:
        return self.kind in _PACKAGED

    @property
    def code(self) -> Code | None:
        """What an agent in Python is made of, and has been seen to read."""
        return self.plugin and Code(self.plugin.value, self.plugin.options)

    @cached_property
    def identity(self) -> str:
        return digest(self)


def read_agent_spec(source: object) -> AgentSpec:
    """Read `--agent`: a name, a command with its `@{PATH}` files, or any plug-in's source."""
    if isinstance(source, str) and source.startswith("command:"):
        return _read_command(source.removeprefix("command:").strip())
    if isinstance(source, str) and source in AGENT_NAMES:
        version = _PACKAGED[source][0].find()[1] if source in _PACKAGED else None
        return AgentSpec(kind=source, version=version)
    plugin = resolve("agents", source, also_known=(*AGENT_NAMES, "command:COMMAND"))
    new_instance(plugin)
    name = plugin.origin if plugin.label in (*AGENT_NAMES, "command") else plugin.label
    code = Code(plugin.value, plugin.options)
    return AgentSpec(kind=name, plugin=plugin, fingerprint=code.fingerprint)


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
    """Build an agent without any model call. Only the reference agent is given `reference`."""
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
    if spec.plugin:
        return PythonAgent(spec.plugin, spec.fingerprint)
    if spec.kind in _PACKAGED:
        return _PACKAGED[spec.kind][1](spec.version, model_name, context_window)
    return CommandAgent(spec.command, ("command", spec.identity), model_name, Equipment(spec.files))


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
