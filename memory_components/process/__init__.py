"""A memory in any language or environment: a program that speaks JSON lines.

`docs/topics/memory-protocol.md` defines the protocol.
"""

from collections.abc import Mapping
from typing import Any

from pydantic import JsonValue

from memory_components.process.command import Command, holds_a_key, listed
from memory_components.process.protocol import ProtocolMemory
from memory_components.process.sources import loaded_version
from weave import MemoryContext
from weave.hashing import digest


class Process(ProtocolMemory):
    """Runs `command` once for each participant. Options not named here go to the program.

    `env` names the variables to pass on, and `watch` the files and folders of the program that
    the command does not name. Both are separated by commas. A program that is lent a key has an
    unknown cost.
    """

    def __init__(
        self,
        context: MemoryContext,
        command: str,
        env: str = "",
        watch: str = "",
        **options: JsonValue,
    ) -> None:
        parsed = Command.read(command, env, watch)
        super().__init__(context, parsed.words, parsed.variables, options)

    @classmethod
    def outside_version(cls, **options: Any) -> str:
        """A hash of the program's files."""
        own: Mapping[str, str] = {k: options[k] for k in ("env", "watch") if k in options}
        command = Command.read(options["command"], **own)
        return digest(command.version(), loaded_version(command))

    @classmethod
    def is_unmetered(cls, **options: Any) -> bool:
        return holds_a_key(listed(options.get("env", "")))


class StatefulProcess(Process):
    """Use this for a program whose recall affects later ones, which a run must know in advance."""

    recall_changes_state = True
