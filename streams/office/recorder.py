"""Writes a trajectory, and works out what each command prints without starting a process.

Python programs are really run, on files held in memory. `weave validate` proves the rest, by
running every command in a sandbox.
"""

import csv
import difflib
import io
import shlex
import traceback
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from streams.office.tools import archive
from streams.office.voice import Voice
from weave import Message, ToolCall

ARCHIVE_TOOL = "tools/archive.py"

# A sandbox keeps 16,000 bytes of a command's output.
_PAGE_BYTES = 15_000
_MOST_MATCHES = 10


def as_csv(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    """The text of a CSV file."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", delimiter=separator).writerows(rows)
    return text.getvalue()


class Recorder:
    """One task: the files that arrive for it, its messages, and the files that it leaves."""

    def __init__(self, voice: Voice, standing: dict[str, str]) -> None:
        self.inputs: dict[str, str] = {}
        self.outputs: dict[str, str] = {}
        self.messages: list[Message] = []
        self._voice, self._standing = voice, standing
        self._calls = 0

    def text(self, path: str) -> str:
        """A file as it is now."""
        return self.outputs.get(path) or self.inputs.get(path) or self._standing[path]

    def user(self, text: str) -> None:
        """The participant speaks. Their first words are the instruction."""
        self.messages.append(Message(role="user", content=text, speaker=self._voice.words["me"]))

    def assistant(self, text: str) -> None:
        """The assistant answers."""
        self.messages.append(Message(role="assistant", content=text))

    def cat(self, *paths: str) -> None:
        """Print small files."""
        self._ran(f"cat {' '.join(paths)}", "".join(map(self.text, paths)))

    def read(self, path: str, notes: Callable[[], str]) -> None:
        """Print a file of any size, page by page."""
        lines = self.text(path).splitlines(keepends=True)
        pages = list(_pages(lines))
        if len(pages) == 1:
            self.cat(path)
            return
        self._ran(f"wc -l < {path}", f"{len(lines)}\n")
        for start, stop in pages:
            command = f"sed -n '{start + 1},{stop}p' {path}"
            self._ran(command, "".join(lines[start:stop]), note=notes() if start else "")

    def head(self, path: str, count: int, note: str = "") -> None:
        """Print a file's first lines."""
        lines = self.text(path).splitlines(keepends=True)
        self._ran(f"head -n {count} {path}", "".join(lines[:count]), note=note)

    def grep(self, word: str, path: str) -> None:
        """Print the first lines that hold a word."""
        numbered = enumerate(self.text(path).splitlines(), 1)
        found = [f"{number}:{line}\n" for number, line in numbered if word in line]
        command = f"grep -n -m {_MOST_MATCHES} -F {shlex.quote(word)} {path}"
        self._ran(command, "".join(found[:_MOST_MATCHES]), status=int(not found))

    def remarks(self, path: str) -> None:
        """Print the rows of a table whose last column is not empty."""
        lines = self.text(path).splitlines(keepends=True)
        self._ran(f"grep -v ',$' {path}", "".join(e for e in lines if not e.endswith(",\n")))

    def count(self, word: str, path: str, note: str = "") -> int:
        """Print how many lines hold a word."""
        count = sum(word in line for line in self.text(path).splitlines())
        self._ran(f"grep -c -F {shlex.quote(word)} {path}", f"{count}\n", int(not count), note)
        return count

    def diff(self, before: str, after: str) -> None:
        """Print what changed between two files whose lines are all different."""
        sides = (self.text(path).splitlines(keepends=True) for path in (before, after))
        lines = list(difflib.unified_diff(*sides))[2:]  # type: ignore[arg-type]
        self._ran(f"diff -u {before} {after} | tail -n +3", "".join(lines))

    def write(self, path: str, text: str) -> None:
        """Make a file."""
        self.outputs[path] = text
        self._ran(f"mkdir -p {_folder(path)} && cat > {path} <<'EOF'\n{text}EOF", "")

    def copy(self, source: str, path: str) -> None:
        """Copy a file."""
        self.outputs[path] = self.text(source)
        self._ran(f"mkdir -p {_folder(path)} && cp {source} {path}", "")

    def submit(self, portal: str, case: str, value: str, is_right: bool, note: str) -> None:
        """Run a copy of tools/portal.sh."""
        command = f"sh {portal} {case} {shlex.quote(value)}"
        status, output = (0, "200 accepted\n") if is_right else (1, "422 rejected\n")
        self._ran(command, output, status, note)

    def archive(self, export: str, options: str, keep: str = "") -> None:
        """Run tools/archive.py, and with `keep` save what it prints."""
        arguments = [export, *options.split()]
        status, output = archive.answer(arguments, self.text)
        command = f"python3 {ARCHIVE_TOOL} {' '.join(arguments)}"
        if keep:
            self.outputs[keep] = output
            command, output = f"{command} > {keep}", ""
        self._ran(command, output, status)

    def python(self, source: str, folder: str = "") -> str:
        """Run a program, once the folder that it writes to has been made. Returns its output."""
        printed, status = io.StringIO(), 0
        scope = {"open": self._open, "print": partial(print, file=printed)}
        try:
            exec(compile(source, "<stdin>", "exec"), scope)
        except KeyError as error:
            status, line = 1, list(traceback.walk_tb(error.__traceback__))[-1][1]
            printed.write("Traceback (most recent call last):\n")
            printed.write(f'  File "<stdin>", line {line}, in <module>\nKeyError: {error}\n')
        prepare = f"mkdir -p {folder} && " if folder else ""
        self._ran(f"{prepare}python3 - <<'EOF'\n{source}EOF", printed.getvalue(), status)
        return printed.getvalue()

    def _open(self, path: str, mode: str = "r", **_: Any) -> io.StringIO:
        if mode == "r":
            return io.StringIO(self.text(path))
        return _Saved(partial(self.outputs.__setitem__, path))

    def _ran(self, command: str, output: str, status: int = 0, note: str = "") -> None:
        self._calls += 1
        call = ToolCall(arguments={"command": command}, id=f"call_{self._calls}")
        # The shell agent's wording, fixed here since a change to it must not change the suite.
        seen = f"{output}\n[exit status {status}]".lstrip("\n") if status else output
        self.messages += [
            Message(role="assistant", content=note, tool_calls=(call,)),
            Message(role="tool", content=seen or "[no output]", tool_call_id=call.id),
        ]


class _Saved(io.StringIO):
    def __init__(self, save: Callable[[str], None]) -> None:
        super().__init__()
        self._save = save

    def __exit__(self, *_: object) -> None:
        self._save(self.getvalue())


def _folder(path: str) -> str:
    return path.rpartition("/")[0]


def _pages(lines: list[str]) -> Iterator[tuple[int, int]]:
    start = size = 0
    for at, line in enumerate(lines):
        size += (more := len(line.encode()))
        if size > _PAGE_BYTES:
            yield start, at
            start, size = at, more
    yield start, len(lines)
