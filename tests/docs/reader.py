"""Follows a page as a reader would, in the current folder.

A block whose first line is `# NAME.EXT` is saved as that file. Other blocks of `sh` and `python`
are run, and a block of `text` is what the one before it printed.
"""

import io
import re
import shlex
import subprocess
from contextlib import redirect_stdout
from pathlib import Path

from tests.docs.pages import BLOCK, commands, read
from tests.support import mcp_servers
from weave.cli.main import app

# tests/scripts and tests/test_packaging.py try these. The scripted model brings its own key.
_SET_UP = ("python3 -m venv ", ". .venv/", "pip install ", "scripts/", "export OPENAI_API_KEY=")
_FILE = re.compile(r"# ([\w/-]+\.\w+)\n")


class Reader:
    """`before` maps a command's start to a function of its words, for what a person does first."""

    def __init__(self, before):
        self._before = before
        self._names = {"__name__": "__main__"}
        self._printed = ""

    def follow(self, page):
        """The page with the outputs that it really has."""
        return BLOCK.sub(self._block, read(page))

    def _block(self, block):
        kind, text = block["kind"], block["text"]
        if kind == "text":
            shown = self._printed.replace(f"{Path.cwd()}/", "").strip("\n").splitlines()
            fence = "````" if "```" in self._printed else "```"
            return "\n".join([f"{fence}text", *map(str.rstrip, shown), fence])
        if file := _FILE.match(text):
            Path(file[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(file[1]).write_text(text, encoding="utf-8")
        elif kind == "sh":
            self._printed = "".join(map(self._command, commands(text)))
        elif kind == "python":
            with redirect_stdout(io.StringIO()) as printed:
                exec(compile(text, "<cell>", "exec"), self._names)
            self._printed = printed.getvalue()
        return block[0]

    def _command(self, line):
        print("$", line)
        if line.startswith(_SET_UP):
            return ""
        if line == f"npm install {mcp_servers.PACKAGE}@{mcp_servers.VERSION}":
            Path("node_modules").symlink_to(mcp_servers.installed())
            return ""
        if not line.startswith("weave "):
            return _shell(line)
        line, _, pipe = line.partition(" | ")
        words = shlex.split(line, comments=True)[1:]
        for start, prepare in self._before.items():
            if line.startswith(start):
                prepare(words)
        printed = _weave(words)
        return _shell(pipe, printed) if pipe else printed


def _shell(line, stdin=""):
    return subprocess.check_output(["sh", "-c", line], input=stdin, text=True)


def _weave(words):
    """In this process, since each new one would spend seconds on imports."""
    with redirect_stdout(io.StringIO()) as printed:
        try:
            app(words, prog_name="weave")
        except SystemExit as ending:
            assert not ending.code, printed.getvalue()
    return printed.getvalue()
