"""The real MCP reference server, installed once for a machine, and models that can use it."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from filelock import FileLock

from tests.support.scripted_server import call

PACKAGE, VERSION = "@modelcontextprotocol/server-memory", "2026.8.31"
_FOLDER = Path.home() / ".cache" / "weave-tests" / f"server-memory-{VERSION}"
_PROGRAM = _FOLDER / "node_modules" / ".bin" / "mcp-server-memory"


def reference_server(variable="MEMORY_FILE_PATH"):
    """Its spec, as `--memory` takes it."""
    installed()
    return f"mcp?command={shlex.quote(str(_PROGRAM))}&env.{variable}={{folder}}/memory.jsonl"


def installed():
    """The `node_modules` that holds it."""
    if not shutil.which("npm"):
        give_up = pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip
        give_up("the MCP reference server needs Node.js and npm")
    _FOLDER.mkdir(parents=True, exist_ok=True)
    with FileLock(_FOLDER.with_name("server-memory.lock")):
        if not _PROGRAM.exists():
            quiet = ["--no-audit", "--no-fund", "--no-update-notifier", "--ignore-scripts"]
            install = ["npm", "install", "--prefix", _FOLDER, *quiet, f"{PACKAGE}@{VERSION}"]
            subprocess.run(install, check=True)
    return _PROGRAM.parents[1]


def tool_names(request):
    return [tool["function"]["name"] for tool in request.body.get("tools", ())]


def saving_model(request):
    """A memory model that saves what the user said, and that looks up what it is asked."""
    record = re.search(r"<record>\n\[Task ([^,]+).*\n(.*)", request.messages[1]["content"])
    if request.step or (record and not record[2].startswith("user")):
        return "Done."
    if not record:
        return call("read_graph", {})
    if "add_to_note" in tool_names(request):
        return call("add_to_note", {"path": "people/notes.md", "text": record[2]})
    entity = {"name": record[1], "entityType": "task", "observations": [record[2]]}
    return call("create_entities", {"entities": [entity]})
