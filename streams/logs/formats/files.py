"""Finds the logs in a file or a folder, and tells their formats apart by content."""

import gzip
import os
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

import zstandard

from streams.logs.events import DAMAGED, Session
from streams.logs.formats.atif import is_atif, read_atif
from streams.logs.formats.claude_code import is_claude_code, read_claude_code
from streams.logs.formats.codex import is_codex, read_codex
from streams.logs.formats.mini_swe_agent import is_mini_swe_agent, read_mini_swe_agent
from streams.logs.values import json_object
from weave.errors import InputError
from weave.hashing import digest
from weave.reading import is_litter, parse_json, unicode_text

MAX_LOG_BYTES = 2**30
EXPECTED = "Give a log of Claude Code, Codex CLI or mini-swe-agent, an ATIF file, or their folder."

_TORN = "Torn last lines, left out"
_DAMAGED = "Damaged lines, left out"
_MISENCODED = "Logs with � in place of some characters"
_NO_LOG = "Files that are no log, passed over"
_EMPTY = "Logs that hold no message"
_PEEK_BYTES = 2**16
_SKIPPED_FOLDERS = (".git", "node_modules")
_LOG_KEY = re.compile(
    r'"(sessionId|parentUuid|leafUuid|messageId|payload|record_type|schema_version|steps'
    r'|trajectory_format|exit_status|mini_version|role)"\s*:'
)
_OTHER_AGENTS = {
    "Copilot CLI": r'"copilotVersion"|"type": ?"session\.start"',
    "Gemini CLI": r'"projectHash"\s*:',
    "Cursor": r'^\{"role": ?"\w+", ?"message":',
    "OpenCode": r'"(sessionID|projectID)"\s*:',
    "Pi": r'^\{"type": ?"session",',
    "Droid": r'^\{"type": ?"session_start"',
    "Cline": r'"type": ?"say", ?"say":',
    "Aider": r"^# aider chat started",
}


def _open_zstandard(path: Path, mode: str) -> BinaryIO:
    return zstandard.ZstdDecompressor().stream_reader(path.open(mode), read_across_frames=True)


_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".zst": _open_zstandard}


def read_sessions(source: Path, counts: Counter[str]) -> list[Session]:
    """Read every session that has a message. Whatever is left out is added to `counts`."""
    if not os.path.exists(source):  # noqa: PTH110 (Path raises for a long name)
        raise InputError(f"{source} does not exist. {EXPECTED}")
    if source.is_dir():
        found = [_read_among_others(path, counts) for path in _files_in(source)]
        passed = "; ".join(f"{what}: {count}" for what, count in counts.items())
        fault = f" holds no log{f' ({passed})' if passed else ''}"
    else:
        found = [read_log(source, text := _text(source))]
        agent = _other_agent(text)
        fault = f" is a log of {agent}" if agent else ":1: this JSON is no agent's log"
    sessions = [session for session in found if session]
    if not sessions:
        raise InputError(f"{source}{fault}. {EXPECTED}")
    spoken = [session for session in sessions if session.events]
    if not spoken:
        raise InputError(f"{source} holds no message. Give the log of a session that had some.")
    counts[_EMPTY] += len(sessions) - len(spoken)
    for session in sessions:
        counts.update(session.counts)
    return spoken


def _files_in(source: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename} cannot be read: {error.strerror}.")

    for folder, folders, names in os.walk(source, onerror=refuse):
        folders[:] = sorted(n for n in folders if n not in _SKIPPED_FOLDERS and not is_litter(n))
        paths = (Path(folder, name) for name in sorted(names) if not is_litter(name))
        yield from (path for path in paths if path.is_file())


def _read_among_others(path: Path, counts: Counter[str]) -> Session | None:
    """One broken file, or one of another agent, does not stop the rest."""
    try:
        head = _text(path, _PEEK_BYTES).lstrip()
        is_log = head.startswith(("{", "[")) and _LOG_KEY.search(head)
        session = read_log(path, _text(path)) if is_log else None
    except InputError as error:
        counts[f"Left out, since {error} Files"] += 1
        return None
    if session is None:
        agent = _other_agent(head)
        counts[f"Logs of {agent}, which Weave cannot read" if agent else _NO_LOG] += 1
    return session


def _other_agent(text: str) -> str | None:
    head = text[:_PEEK_BYTES].lstrip()
    return next((name for name, sign in _OTHER_AGENTS.items() if re.search(sign, head)), None)


def _text(path: Path, limit: int | None = None) -> str:
    """Read a file's start, or all of it. Agents compress their older logs."""
    opener = _OPENERS.get(path.suffix.lower(), open)
    try:
        with opener(path, "rb") as file:
            content: bytes = file.read(limit or MAX_LOG_BYTES + 1)
    except (OSError, EOFError, zlib.error, zstandard.ZstdError) as error:
        raise InputError(
            f"{path} cannot be read: {getattr(error, 'strerror', None) or error}."
        ) from error
    if len(content) > MAX_LOG_BYTES:
        raise InputError(f"{path} holds over {MAX_LOG_BYTES >> 30} GiB. Split it, or leave it out.")
    return unicode_text(content, errors="replace")


def read_log(path: Path, text: str) -> Session | None:
    """The session in a file's text, or None if it is no log of a known agent."""
    lines = [line for line in text.split("\n") if line.strip()]
    # A line of an indented document may be an object too, but never at the margin.
    objects = [json_object(line) if line.startswith("{") else None for line in lines]
    for recognise, read in ((is_codex, read_codex), (is_claude_code, read_claude_code)):
        if any(recognise(each) for each in objects if each):
            objects = [each or json_object(line) for each, line in zip(objects, lines, strict=True)]
            # The last line is torn while the agent still writes it, and nothing is lost with it.
            torn = objects[-1] is None
            whole = zip(objects[: -1 if torn else None], lines, strict=False)
            events = [each or {"type": DAMAGED, "key": digest(line)} for each, line in whole]
            session = read(path, events)
            session.counts[_TORN] += torn
            session.counts[_DAMAGED] += sum(each.get("type") == DAMAGED for each in events)
            session.counts[_MISENCODED] += "\ufffd" in text and not torn
            return session
    if (len(lines) > 1 and all(objects[:2])) or _other_agent(text):
        return None
    data = parse_json(text, path, EXPECTED)
    if is_atif(data):
        return read_atif(path, data)
    return read_mini_swe_agent(path, data) if is_mini_swe_agent(data) else None
