"""Replays Codex's patches and git's diffs on a workspace."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from unidiff.errors import UnidiffParseError
from unidiff.patch import PatchedFile, PatchSet

from streams.logs.replay.workspace import Unrebuildable, Workspace
from streams.reconstruction.reasons import Reason

_CODEX_FILE = re.compile(
    r"(?m)^\*\*\* (Add|Update|Delete) File: +(.*\S).*\n(?:\*\*\* Move to: +(.*\S).*\n)?"
)
_CODEX_HUNK = re.compile(r"(?m)^(@@.*\n|\*\*\* End of File.*\n)")
# A line of a diff, whose newline does not count if git's remark says that the file has none.
_GIT_LINE = re.compile(r"(?m)^[-+ ](?:.*(?=\n\\)|.*\n)")


def replay_codex_patch(text: str, workspace: Workspace) -> None:
    """Replay what stands between `*** Begin Patch` and `*** End Patch`."""
    _, *parts = _CODEX_FILE.split(text.rpartition("*** End Patch")[0])
    if not parts:
        raise Unrebuildable(Reason.UNFOLLOWED)
    for at in range(0, len(parts), 4):
        action, path, moved, body = parts[at : at + 4]
        if action == "Add":
            workspace.write(path, "".join(re.findall(r"(?m)^\+(.*\n?)", body)))
        elif action == "Update":
            workspace.edit(path, partial(_with_codex_hunks, body))
        if moved:
            workspace.copy(path, moved)
        if moved or action == "Delete":
            workspace.remove(path)


def replay_git_diff(text: str, workspace: Workspace) -> None:
    """Replay what `git diff` printed, if it is whole and changes only plain text files."""
    try:
        files = PatchSet(text.strip("\n") + "\n")
    except UnidiffParseError:
        raise Unrebuildable(Reason.UNFOLLOWED) from None
    for file in files:
        old, new = file.source_file.removeprefix("a/"), file.target_file.removeprefix("b/")
        # Git escapes the letters of a quoted name.
        is_odd = '"' in old + new or "\ncopy from " in str(file.patch_info)
        if is_odd or file.is_binary_file or file.is_symlink or file.is_submodule:
            raise Unrebuildable(Reason.UNFOLLOWED)
        if old == "/dev/null":
            old = new
            workspace.show(new, None)
            workspace.write(new, "")
        if file:
            workspace.edit(old, partial(_with_git_hunks, file))
        # A deleted file is moved to /dev/null, which is outside the project.
        if old != new:
            workspace.copy(old, new)
            workspace.remove(old)
        if file.target_mode == "100755":
            workspace.make_executable(new)


def _with_git_hunks(file: PatchedFile, text: str) -> str:
    lines = _lines(text)
    for hunk in reversed(file):
        old, new = _sides(_GIT_LINE.findall(str(hunk)))
        start = hunk.source_start - bool(hunk.source_length)
        # A diff that fits only at another line was made from another version of the file.
        if start > len(lines) or lines[start : start + len(old)] != old:
            raise Unrebuildable(Reason.MISMATCH)
        lines[start : start + len(old)] = new
    return "".join(lines)


def _with_codex_hunks(body: str, text: str) -> str:
    # Codex ends every file that it patches with a newline.
    lines = _lines(text and text.removesuffix("\n") + "\n")
    parts = _CODEX_HUNK.split(f"{body}@@\n")
    at = 0
    for hunk, marker in zip(parts[::2], parts[1::2], strict=False):
        if hunk.strip("\n"):
            old, new = _sides(_lines(hunk.rstrip("\n") + "\n"))
            earliest = at if marker.startswith("@@") else max(at, len(lines) - len(old))
            start = _find(old, lines, earliest) if old else len(lines)
            lines[start : start + len(old)] = new
            at = start + len(new)
        # A line such as the heading of a function may say where the next hunk begins.
        if marker.startswith("@@ ") and marker[3:].strip():
            at = _find([marker[3:]], lines, at) + 1
    return "".join(lines)


def _find(wanted: Sequence[str], lines: list[str], at: int) -> int:
    """As in Codex, an exact match comes first, and then one that ignores a line's outer spaces."""
    spellings: tuple[Callable[[str], str], ...] = (str, str.rstrip, str.strip)
    for spell in spellings:
        among, sought = list(map(spell, lines)), list(map(spell, wanted))
        for start in range(at, len(lines) - len(wanted) + 1):
            if among[start] == sought[0] and among[start : start + len(sought)] == sought:
                return start
    raise Unrebuildable(Reason.MISMATCH)


def _sides(lines: list[str]) -> tuple[list[str], list[str]]:
    """A hunk's old and new lines. A blank line is context whose leading space was trimmed."""
    old = [line[1:] or line for line in lines if not line.startswith("+")]
    new = [line[1:] or line for line in lines if not line.startswith("-")]
    return old, new


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)
