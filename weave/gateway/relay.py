"""The host's end of relay.sh: a program's HTTP requests, fetched over the sandbox's channel.

No socket or folder is shared with the sandbox, so it works on any backend and a remote engine.
"""

import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

from weave.errors import InfrastructureError
from weave.gateway.routes import MAX_REQUEST_BYTES, HttpResponse
from weave.sandbox.contract import READ_ONLY_FOLDER, CommandResult, Sandbox

SCRIPT = Path(__file__).with_name("relay.sh").read_bytes()
SCRIPT_PATH = "gateway/relay.sh"
"""Where the sandbox must have the script, in its read-only folder."""
ORIGIN = "http://127.0.0.1:21871"
SPOOL = "/tmp/.gateway"

_RELAY = f"/bin/sh {READ_ONLY_FOLDER}/{SCRIPT_PATH}"
OPEN = f"{_RELAY} open"
"""A command that fails, and says why, in a sandbox that cannot relay."""

_COMMAND_SECONDS = 60
_REQUEST = re.compile(r"request (\d+)\n(\S*) (\S*)\n")
_EXIT = re.compile(r"exit (\d+)\n")
_KILLED = 137


@dataclass(frozen=True)
class Request:
    """One HTTP request."""

    number: str
    method: str
    path: str
    content: bytes


@dataclass(frozen=True)
class Exit:
    """The program's end."""

    status: int


class Relay:
    """One program in one sandbox. Its requests are answered one at a time."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox

    def launch(self, command: str, files: Mapping[str, str], env: Mapping[str, str]) -> None:
        """Write some texts into SPOOL, and start the command in the background."""
        writes = [
            f"printf %s {_quote(text)} >{SPOOL}/{name}"
            for name, text in {**files, "command": command}.items()
        ]
        script = " && ".join([OPEN, *writes, f"{_RELAY} launch"])
        started = self._sandbox.execute(script, timeout=_COMMAND_SECONDS, env=env, shell="sh")
        if started.exit_code:
            raise InfrastructureError(f"The agent could not be started: {started.output.strip()}")

    def next(self, timeout: float) -> Request | Exit | None:
        """What the program does next, or None if it does nothing in time."""
        result = self._execute(f"{_RELAY} next", timeout, MAX_REQUEST_BYTES)
        if result.timed_out:
            return None
        if not result.exit_code and (head := _REQUEST.match(result.output)):
            return Request(head[1], head[2], head[3], result.output[head.end() :].encode())
        ended = _EXIT.match(result.output)
        return Exit(int(ended[1]) if ended else _KILLED)

    def deliver(self, request: Request, answer: HttpResponse) -> bool:
        """Send the answer, and say whether the program was still waiting for it."""
        response = (
            f"HTTP/1.1 {answer.status} {HTTPStatus(answer.status).phrase}\r\n"
            f"Content-Type: {answer.content_type}\r\n"
            f"Content-Length: {len(answer.text.encode())}\r\n"
            f"Connection: close\r\n\r\n{answer.text}"
        )
        script = f"printf %s {_quote(response)} | {_RELAY} deliver {request.number}"
        return not self._execute(script, _COMMAND_SECONDS, 100).output.startswith("left")

    def read(self, name: str, limit: int) -> str | None:
        """A file in SPOOL, if it is there. The middle of a long one is dropped."""
        path = f"{SPOOL}/{name}"
        result = self._execute(f"[ -f {path} ] && cat {path}", _COMMAND_SECONDS, limit)
        return None if result.exit_code else result.output

    def _execute(self, script: str, timeout: float, output_bytes: int) -> CommandResult:
        return self._sandbox.execute(script, timeout=timeout, shell="sh", output_bytes=output_bytes)


def _quote(text: str) -> str:
    return shlex.quote(text.replace("\0", "\ufffd"))
