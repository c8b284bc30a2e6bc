"""OpenAI's Codex CLI, from its makers' package on PyPI."""

import json
from pathlib import Path

from weave.agents import tool_server
from weave.agents.codex_tools import as_bash
from weave.agents.contract import Assignment, Equipment
from weave.agents.external import ExternalAgent, Launch
from weave.agents.packaged import Package
from weave.gateway.relay import SPOOL
from weave.hashing import digest
from weave.sandbox.contract import NOTES_FOLDER, PROGRAMS_FOLDER
from weave.templates import Prompt

_HERE = Path(__file__).parent
_SETTINGS = (_HERE / "codex.toml").read_text(encoding="utf-8")
_TOOL_SETTINGS = Prompt(_HERE / "codex_tools.toml.jinja")
_OWN_MEMORY = Prompt(_HERE / "prompts" / "codex_memory.jinja")
_CODEX = f"{PROGRAMS_FOLDER}/bin/codex"
# Codex refuses a home under /tmp, and a task's own $HOME may be its working folder.
_HOME = "/dev/shm/.codex"
# Threads count against the sandbox's processes, and Codex would start one for each core.
_COMMAND = (
    f'export CODEX_HOME={_HOME} TOKIO_WORKER_THREADS=2 && mkdir -p "$CODEX_HOME"'
    f' && cp {SPOOL}/config.toml "$CODEX_HOME" && exec {_CODEX} exec --strict-config'
    ' --skip-git-repo-check --ephemeral --model="$WEAVE_MODEL" - <"$WEAVE_PROMPT"'
)
_NOTES = f"{NOTES_FOLDER}/AGENTS.md"


def _read_version(folder: Path) -> tuple[str, bool]:
    package = json.loads((folder / "codex-package.json").read_bytes())
    return str(package["version"]), "linux" in package["target"]


CODEX = Package(
    title="Codex",
    extra="codex",
    distribution="openai-codex-cli-bin",
    module="codex_cli_bin",
    variable="WEAVE_CODEX_FOLDER",
    read_version=_read_version,
)


class Codex(ExternalAgent):
    """Codex picks its prompt and tools by the model's name, and compacts to the model's window."""

    translate = staticmethod(as_bash)

    def __init__(self, version: str | None, model_name: str, context_window: int | None) -> None:
        folder, _ = CODEX.find(version)
        window = f"model_context_window = {context_window}\n" if context_window else ""
        self._settings = window + _SETTINGS
        identity = ("codex", version, digest(_COMMAND, self._settings))
        equipment = Equipment(programs=folder, proof=CODEX.proof(_CODEX))
        super().__init__(identity, model_name, equipment)

    def launch(self, assignment: Assignment) -> Launch:
        settings = self._settings
        if assignment.tools:
            server = {"name": tool_server.NAME, "url": tool_server.URL, "tools": assignment.tools}
            settings += "\n" + _TOOL_SETTINGS.render(**server)
        if not assignment.native_memory:
            return Launch(_COMMAND, {"config.toml": settings})
        return Launch(
            f"mkdir -p {_HOME} && ln -s {_NOTES} {_HOME} && {_COMMAND}",
            {"config.toml": settings},
            guidance=_OWN_MEMORY.render(path=_NOTES),
        )
