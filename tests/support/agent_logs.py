"""Small logs in each agent's format."""

import json
import os
import subprocess
from datetime import UTC, datetime, timedelta

from weave.tree import apply_changes, load_tree

FOLDER = "/home/mira/shop"
START = datetime(2026, 3, 2, 9, tzinfo=UTC)


def write_lines(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    text = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
    path.write_text(text, encoding="utf-8")
    return path


def files(gathered, piece, *, after=True):
    """A piece's workspace as texts."""
    tree = apply_changes(load_tree(piece.start, gathered.blobs), piece.changes if after else {})
    return {path: gathered.blobs.get(entry.blob).decode() for path, entry in tree.items()}


def said(gathered):
    return [[(m.role, m.content) for m in piece.messages] for piece in gathered.pieces]


class _Log:
    def __init__(self, name="s1", folder=FOLDER, day=0):
        self.name, self.folder, self.lines = name, folder, []
        self.start = START + timedelta(days=day)

    @property
    def now(self):
        return (self.start + timedelta(seconds=len(self.lines))).isoformat()

    @property
    def next_id(self):
        return f"{self.name}-{len(self.lines)}"

    def write(self, folder):
        return write_lines(folder / f"{self.name}.jsonl", self.lines)


class Claude(_Log):
    def line(self, kind, content, id=None, **fields):
        line = {"type": kind, "uuid": self.next_id, "sessionId": self.name, "cwd": self.folder}
        line["parentUuid"] = next((e["uuid"] for e in self.lines[::-1] if "uuid" in e), None)
        message = {"role": kind, "content": content, "id": id}
        self.lines.append({**line, "timestamp": self.now, "message": message, **fields})
        return self

    def ask(self, text, **fields):
        return self.line("user", text, **fields)

    def say(self, text, **fields):
        return self.line("assistant", [{"type": "text", "text": text}], **fields)

    def use(self, name, output="ok", error=False, details=None, side=False, **arguments):
        call = {"type": "tool_use", "id": self.next_id, "name": name, "input": arguments}
        self.line("assistant", [call], isSidechain=side)
        result = {"type": "tool_result", "tool_use_id": call["id"], "content": output}
        blocks = [result | {"is_error": error}]
        return self.line("user", blocks, toolUseResult=details, isSidechain=side)

    def create(self, path, text, **fields):
        return self.use("Write", file_path=f"{self.folder}/{path}", content=text, **fields)

    def edit(self, path, old, new, **fields):
        path = f"{self.folder}/{path}"
        return self.use("Edit", file_path=path, old_string=old, new_string=new, **fields)


class Codex(_Log):
    def __init__(self, name="s1", folder=FOLDER, day=0, **meta):
        super().__init__(name, folder, day)
        self.line("session_meta", id=name, cwd=folder, **meta)
        self.message("user", f"<environment_context><cwd>{folder}</cwd></environment_context>")

    def line(self, kind, **payload):
        self.lines.append({"timestamp": self.now, "type": kind, "payload": payload})
        return self

    def message(self, role, text):
        content = [{"type": "input_text", "text": text}]
        return self.line("response_item", type="message", role=role, content=content)

    def ask(self, text):
        return self.message("user", text).line("event_msg", type="user_message", message=text)

    def say(self, text):
        return self.line("event_msg", type="agent_message", message=text).message("assistant", text)

    def call(self, name, output="Exit code: 0\nOutput:\n", **arguments):
        call = {"call_id": self.next_id}
        spelled = json.dumps(arguments)
        self.line("response_item", type="function_call", name=name, arguments=spelled, **call)
        return self.line("response_item", type="function_call_output", output=output, **call)

    def patch(self, body, output="Success."):
        return self.call("apply_patch", output, input=f"*** Begin Patch\n{body}\n*** End Patch")


class Repository:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        self.git("init", "--initial-branch=main")

    def git(self, *arguments, date="2026-01-01", author="Mira Castellan"):
        who = ("-c", f"user.name={author}", "-c", f"user.email={author[:4]}@example.invalid")
        moment = date if "T" in date else f"{date}T00:00:00Z"
        dates = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), moment)
        environment = {"PATH": os.environ["PATH"], **dates}
        command = ["git", *who, *arguments]
        return subprocess.check_output(command, cwd=self.folder, env=environment, text=True)

    def stage(self, texts):
        for name, text in texts.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink() if text is None else path.write_text(text)
        self.git("add", "--all")

    def commit(self, date, message="Work", author="Mira Castellan", **texts):
        self.stage(texts)
        self.git("commit", "-m", message, date=date, author=author)
        return self.git("rev-parse", "HEAD").strip()
