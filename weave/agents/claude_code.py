"""Anthropic's Claude Code, from its makers' package on PyPI."""

import json
import tomllib
from pathlib import Path

from weave.agents import tool_server
from weave.agents.contract import Assignment, Equipment
from weave.agents.external import ExternalAgent, Launch
from weave.agents.packaged import Package
from weave.gateway.relay import SPOOL
from weave.hashing import digest
from weave.messages import ToolCall
from weave.sandbox.contract import NOTES_FOLDER, PROGRAMS_FOLDER

_VARIABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_CLAUDE = f"{PROGRAMS_FOLDER}/claude"
_COMMAND = (
    f'exec {_CLAUDE} --print --model="$WEAVE_MODEL" --tools=Bash,Read,Edit,Write,Glob,Grep'
    f" --settings={SPOOL}/settings.json --strict-mcp-config --mcp-config={SPOOL}/mcp.json"
    ' --dangerously-skip-permissions --no-session-persistence <"$WEAVE_PROMPT"'
)
_LINK_NOTES = (
    f'mkdir "$CLAUDE_CONFIG_DIR" && ln -s {NOTES_FOLDER}/CLAUDE.md "$CLAUDE_CONFIG_DIR" && '
)


def _read_version(folder: Path) -> tuple[str, bool]:
    with (folder / "_bundled" / "claude").open("rb") as program:
        for_linux = program.read(4) == b"\x7fELF"
    return (folder / "_cli_version.py").read_text(encoding="utf-8").split('"')[-2], for_linux


CLAUDE_CODE = Package(
    title="Claude Code",
    extra="claude-code",
    distribution="claude-agent-sdk",
    module="claude_agent_sdk",
    variable="WEAVE_CLAUDE_CODE_FOLDER",
    read_version=_read_version,
)


class ClaudeCode(ExternalAgent):
    """Claude Code with its shell and file tools. It compacts its history to the model's window."""

    def __init__(self, version: str | None, model_name: str, context_window: int | None) -> None:
        folder, _ = CLAUDE_CODE.find(version)
        window = {"CLAUDE_CODE_MAX_CONTEXT_TOKENS": str(context_window)} if context_window else {}
        self._variables = _VARIABLES | window
        identity = ("claude-code", version, digest(_COMMAND, self._variables))
        proof = "command -v bash >/dev/null || { echo 'Claude Code needs bash.'; false; }"
        proof = f"{{ {proof}; }} && {CLAUDE_CODE.proof(_CLAUDE)}"
        super().__init__(identity, model_name, Equipment(programs=folder / "_bundled", proof=proof))

    def launch(self, assignment: Assignment) -> Launch:
        remembers = assignment.native_memory
        variables = self._variables | {"CLAUDE_CODE_DISABLE_AUTO_MEMORY": str(int(not remembers))}
        # These win over a workspace's own settings, which could turn something on again.
        settings = {"env": variables, "autoMemoryEnabled": remembers}
        settings |= {"autoMemoryDirectory": NOTES_FOLDER} if remembers else {}
        server = {"type": "http", "url": tool_server.URL, "alwaysLoad": True}
        servers = {"mcpServers": {tool_server.NAME: server} if assignment.tools else {}}
        texts = {"settings.json": json.dumps(settings), "mcp.json": json.dumps(servers)}
        return Launch(_LINK_NOTES + _COMMAND if remembers else _COMMAND, texts, variables)

    @staticmethod
    def translate(call: ToolCall) -> ToolCall:
        command = call.arguments.get("command")
        is_shell = call.name == "Bash" and isinstance(command, str)
        return ToolCall(arguments={"command": command}, id=call.id) if is_shell else call
