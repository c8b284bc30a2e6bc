"""Finds the Entire CLI's checkpoints in a repository, and reads their transcripts."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from streams.git.history import History
from streams.git.objects import Objects, Unreadable
from streams.git.repository import Repository
from streams.logs.events import Session
from streams.logs.formats.files import read_log
from streams.logs.values import json_object, listed, mapping, moment, string
from weave.errors import InputError
from weave.reading import unicode_text

MISSING = "its transcript is not in the repository"

_BRANCH = re.compile(r"refs/(heads|remotes/[^/]+)/entire/checkpoints/v\d+")
_OWN_REF = re.compile(r"refs/(?:remotes/[^/]+/)?entire/checkpoints/\w\w/(\w+)")
# A long transcript is stored in numbered chunks. Early versions had no folder for each session.
_FILE = re.compile(
    r"(\w\w)/(\w+)/(?:(\d+)/)?(metadata\.json|(?:full|transcript)\.jsonl(?:\.\d+)?|full\.log)"
)


@dataclass(frozen=True)
class StoredSession:
    """One session of a checkpoint."""

    session: str | None
    at: datetime | None
    problem: str | None
    """Why its transcript cannot be read."""


def read_checkpoints(
    history: History, counts: Counter[str]
) -> tuple[dict[str, list[StoredSession]], list[Session]]:
    """Each checkpoint's entries, by its id, and every transcript that can be read."""
    repository, objects = history.repository, history.objects
    folders: defaultdict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for path, blob in _files(repository):
        if found := _FILE.fullmatch(path):
            folders[found[1] + found[2], found[3] or ""][found[4]] = blob
    numbered = {checkpoint for checkpoint, number in folders if number}
    described = [
        (checkpoint, files, mapping(json_object(_joined(objects, files, "metadata"))))
        for (checkpoint, number), files in folders.items()
        if number or checkpoint not in numbered
    ]
    if not described:
        raise InputError(
            f"{repository.source} holds no checkpoint of the Entire CLI. Fetch them, with `git "
            "fetch origin entire/checkpoints/v1:entire/checkpoints/v1 "
            "'refs/entire/*:refs/entire/*'`, or use `weave import git`."
        )
    checkpoints: defaultdict[str, list[StoredSession]] = defaultdict(list)
    sessions = []
    latest: tuple[str | None, str] = (None, "")
    # A session is stored again at each checkpoint, and its last copy usually holds the others.
    described.sort(key=lambda each: [str(each[2].get(k)) for k in ("session_id", "created_at")])
    for checkpoint, files, facts in reversed(described):
        name, at = string(facts.get("session_id")) or checkpoint, moment(facts.get("created_at"))
        content = _joined(objects, files, "full")
        problem = None
        if not (content and latest[0] == name and latest[1].startswith(content)):
            compact = _joined(objects, files, "transcript")
            if session := _session(name, content) or _session(name, _expanded(compact, name)):
                session.id, session.started = name, session.started or at
                sessions.append(session)
                counts.update(session.counts)
                latest = name, content
            elif content or compact:
                agent = string(facts.get("agent")) or "an unnamed agent"
                problem = f"Weave cannot read the transcripts of {agent[:40]}"
            else:
                problem = MISSING
        checkpoints[checkpoint].append(StoredSession(name, at, problem))
    entries = (entry for own in checkpoints.values() for entry in own if entry.problem)
    unread = Counter(problem for _, problem in {(e.session, e.problem): 0 for e in entries})
    if not sessions:
        why = "; ".join(f"{problem}: {count}" for problem, count in unread.items())
        raise InputError(f"No session in {repository.source} can be imported ({why}).")
    counts.update({f"Sessions left out, since {why}": count for why, count in unread.items()})
    return dict(checkpoints), sessions


def _files(repository: Repository) -> Iterator[tuple[str, str]]:
    """Each file's path as on the branch, and its blob. A local branch comes last, so it wins."""
    for name, commit in sorted(repository.refs.items(), reverse=True):
        own = _OWN_REF.fullmatch(name)
        if own or _BRANCH.fullmatch(name):
            prefix = f"{own[1][:2]}/{own[1][2:]}/" if own else ""
            listing = repository.output("ls-tree", "-r", "-z", commit).decode(errors="replace")
            for blob, path in re.findall(r"\d+ blob (\w+)\t([^\0]+)\0", listing):
                yield prefix + path, blob


def _joined(objects: Objects, files: dict[str, str], stem: str) -> str:
    """Join a file's chunks. The text is empty if one of them is missing."""
    with suppress(Unreadable):
        chunks = (objects.read(files[name]) for name in sorted(files) if name.startswith(stem))
        return unicode_text(b"\n".join(chunks), errors="replace")
    return ""


def _session(name: str, text: str) -> Session | None:
    with suppress(InputError):
        session = read_log(Path(name), text) if text else None
        return session if session and session.events else None
    return None


def _expanded(compact: str, name: str) -> str:
    """Rewrite the short transcript that Entire keeps for any agent as a log of Claude Code."""
    lines = []
    for line in filter(None, map(json_object, compact.split("\n"))):
        head = {"sessionId": name, "timestamp": line.get("ts")}
        blocks = [mapping(block) for block in listed(line.get("content"))]
        calls = [block for block in blocks if "result" in block]
        message = {"content": line.get("content")}
        lines.append(head | {"type": line.get("type"), "message": message})
        lines += [head | {"type": "user", "message": {"content": [_result(c)]}} for c in calls]
    return "\n".join(map(json.dumps, lines))


def _result(call: dict[str, Any]) -> dict[str, Any]:
    result = mapping(call, "result")
    return {
        "type": "tool_result",
        "tool_use_id": call.get("id"),
        "content": result.get("output"),
        "is_error": result.get("status") == "error",
    }
