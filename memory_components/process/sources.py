"""Finds a program's own code, which a command such as `npx` or `uv run` does not name."""

import os
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.metadata import distributions
from pathlib import Path
from urllib.parse import unquote

import psutil

from memory_components.process.command import Command, files_version
from memory_components.process.program import CLOSE_SECONDS, Program
from weave.hashing import digest

TRACING = {"PYTHONVERBOSE": "1", "NODE_DEBUG": "esm,module"}
"""With these, Python and Node name on stderr each file that they load."""

TRACE_BYTES = 64 * 2**20

_LOADED = re.compile(
    r'(?:matches|code object from) (/.+\.py)$|Translating \w+ file://(/\S+)|load "(/.+)" for',
    re.MULTILINE,
)
_INSTALLED = re.compile(r"/((site|dist)-packages|node_modules|nodejs|lib(64)?/python[\d.]+t?)/")
_PYTHON_PACKAGES = re.compile(r".*/(site|dist)-packages(?=/)")
_SCRIPTS = frozenset({".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".sh"})
# A log would make every run's version a new one.
_FILE_NAME = re.compile(r"""["']([\w./-]{1,200}\.(?!log|jsonl|db|sqlite)\w+)["']""")
_WRITING = re.compile(r"""["'][aw]b?\+?["']|append|write""", re.IGNORECASE)
_IMPORT = re.compile(r"\b(?:import|from|require|source)\b.*")


def loaded_version(command: Command) -> str:
    """The version of what a program loads if its input ends at once."""
    started, variables = time.time(), command.variables | TRACING
    program = Program(command.words, variables, secrets=(), kept_stderr_bytes=TRACE_BYTES)
    try:
        program.let_exit(CLOSE_SECONDS)
        return code_version(program, [str(command.program), *command.words], started)
    finally:
        program.release()


def code_version(program: Program, words: Iterable[str], started: float) -> str:
    """A hash that changes with a program's code, and not with the libraries that it uses.

    The program was started with TRACING. A file that has changed since `started` is its output.
    """
    words = [*words, *_command_lines(program)]
    traced = _LOADED.findall(program.pipes.stderr_tail.decode(errors="replace"))
    loaded = [python or unquote(url) or node for python, url, node in traced]
    own = (name for name in loaded if not _INSTALLED.search(name))
    named = (name for word in words for name in (word, word.partition("=")[2]))
    # Unlike Path.is_file, this takes a word that is too long to be a name.
    roots = {Path(name).resolve() for name in (*named, *own) if os.path.isfile(name)}  # noqa: PTH113
    files = [file for file in _with_those_named(roots) if not _is_newer(file, started)]
    return digest(files_version(files), sorted(set(_packages(words, loaded, files))))


def _is_newer(file: Path, started: float) -> bool:
    return started < file.stat().st_mtime <= time.time()


def _command_lines(program: Program) -> Iterator[str]:
    for process in program.family():
        with suppress(psutil.Error):
            yield from process.cmdline()


def _with_those_named(roots: set[Path]) -> set[Path]:
    """A script may open a file beside it, or import one later, when a tool is called."""
    found, unread = set(roots), list(roots)
    while unread:
        script = unread.pop()
        if script.suffix not in _SCRIPTS:
            continue
        text = script.read_text(encoding="utf-8", errors="replace")
        imported = set(re.findall(r"[\w-]+", " ".join(_IMPORT.findall(text))))
        names = {f"{stem}{script.suffix}" for stem in imported}
        reading = (line for line in text.splitlines() if not _WRITING.search(line))
        names.update(name for line in reading for name in _FILE_NAME.findall(line))
        new = {file.resolve() for name in names if (file := script.parent / name).is_file()} - found
        found |= new
        unread += new
    return found


def _packages(words: list[str], loaded: list[str], files: list[Path]) -> Iterator[str]:
    """The versions of the installed packages that the command runs."""
    run = {Path(word).name.partition(".")[0].replace("-", "_") for word in words}
    sites = {found[0] for name in loaded if (found := _PYTHON_PACKAGES.match(name))}
    for package in distributions(path=sorted(sites)):
        names = (package.name or "", *package.entry_points.select(group="console_scripts").names)
        if any(name.replace("-", "_") in run for name in names):
            yield f"{package.name} {package.version}"
    for file in (each for each in files if "node_modules" in each.parts):
        manifests = (up / "package.json" for up in file.parents)
        yield files_version([each for each in manifests if each.is_file()][:1])
