"""A server's command and variables, with the places that Weave fills in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from memory_components.process.command import Command
from weave import MemoryContext
from weave.errors import InputError


@dataclass(frozen=True)
class Launch:
    """A checked command. It names `{folder}`, or all participants would share one memory."""

    command: Command
    variables: dict[str, str] = field(repr=False)
    """The variables that are passed on, and those given as `env.NAME`."""

    @classmethod
    def read(cls, command: str, env: str, watch: str, options: Mapping[str, object]) -> Self:
        """Check the memory's options. Each of the further `options` must be an `env.NAME`."""
        parsed = Command.read(command, env, watch)
        if unknown := [key for key in options if not key.startswith("env.") or key == "env."]:
            raise InputError(
                f"mcp has no option {unknown[0]}. Its options: command, env, env.NAME, guidance, "
                "watch. Within a value, write & as %26."
            )
        given = {key.removeprefix("env."): str(value) for key, value in options.items()}
        launch = cls(parsed, parsed.variables | given)
        if not launch._names("{folder}"):
            raise InputError(
                "Say where the MCP server keeps its state, with {folder} in its command or in a "
                "variable, as in &env.MEMORY_FILE_PATH={folder}/memory.jsonl. If that is under "
                "its home folder, add &env.HOME={folder}."
            )
        return launch

    @property
    def own_variables(self) -> list[str]:
        """The names of the variables that hold neither Weave's folder nor Weave's key."""
        ours = ("{folder}", "{api_key}")
        return [k for k, value in self.variables.items() if not any(o in value for o in ours)]

    def filled(self, context: MemoryContext, folder: Path) -> tuple[list[str], dict[str, str]]:
        """The words and the variables for one start."""
        state = folder / "state"
        state.mkdir(exist_ok=True)
        places = {"{folder}": str(state)}
        if self._names("{base_url}") or self._names("{api_key}"):
            endpoint = context.endpoint
            places |= {"{base_url}": endpoint.base_url, "{api_key}": endpoint.api_key}

        def fill(text: str) -> str:
            for place, value in places.items():
                text = text.replace(place, value)
            return text

        variables = {name: fill(value) for name, value in self.variables.items()}
        home = {"HOME": str(folder / "home")}
        return list(map(fill, self.command.words)), home | variables

    def _names(self, place: str) -> bool:
        return any(place in text for text in (*self.command.words, *self.variables.values()))
