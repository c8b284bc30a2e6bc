"""Runs a command in a sandbox, and waits for its status or its timeout."""

import time
from collections.abc import Mapping

from weave.sandbox import connection
from weave.sandbox.channel import Channel, Refused, quote
from weave.sandbox.connection import Silent
from weave.sandbox.contract import CommandResult
from weave.sandbox.output import ClippedOutput

_KILLED = 137
_ARGUMENT_BYTES = 100_000
_CHECK_SECONDS = 0.2
_GRACE_SECONDS = 2.0
_LOST_NOTE = (
    "\n[The command's shell was killed, or the sandbox ran out of processes or memory. "
    "Every process was ended.]\n"
)


class Command:
    """Runs one command. Make a new one for each."""

    def __init__(self, channel: Channel, output_bytes: int) -> None:
        self._channel = channel
        self._output = ClippedOutput(output_bytes)
        self._first_line = b""

    def run(self, script: str, timeout: float, env: Mapping[str, str], shell: str) -> CommandResult:
        """Run the command. A timeout or a lost shell is a result too."""
        if "\0" in script:
            return CommandResult(2, "The command holds a NUL byte, which no shell can run.\n")
        try:
            self._channel.request(_request(script, env, shell))
            # The clock starts only now, so that a slow engine is not charged to the command.
            self._channel.expect("begin")
        except Refused:
            return self._abandon(timed_out=False)
        answer = self._await_answer(timeout)
        overdue = answer is None
        if answer is None:
            answer = self._kill()
        if not answer.isdecimal() or self._group() is None:
            return self._abandon(timed_out=overdue)
        self._channel.follow_up("mute")
        return CommandResult(int(answer), self._output.text(), overdue and int(answer) == _KILLED)

    def _await_answer(self, seconds: float) -> str | None:
        now = time.monotonic()
        deadline = now + seconds
        next_check = now + _CHECK_SECONDS
        while True:
            content, answer = self._channel.read(min(deadline, next_check) - now)
            self._keep(content)
            now = time.monotonic()
            if answer is not None or now >= deadline:
                return answer
            if now >= next_check:
                self._channel.follow_up("check")
                next_check = now + _CHECK_SECONDS

    def _keep(self, content: bytes) -> None:
        if not self._first_line.endswith(b"\n"):
            start, newline, content = content.partition(b"\n")
            self._first_line = (self._first_line + start)[:20] + newline
        self._output.add(content)

    def _group(self) -> int | None:
        digits = self._first_line.strip()
        return int(digits) if digits.isdigit() else None

    def _kill(self) -> str:
        """Kill the command's group, or else every process, and return the next answer."""
        if group := self._group():
            self._channel.follow_up(f"kill -9 -{group} || kill -9 {group} || :")
        answer = self._await_answer(_GRACE_SECONDS)
        if answer is None:
            self._channel.follow_up("abandon")
            answer = self._await_answer(connection.PATIENCE)
        if answer is None:
            raise Silent
        return answer

    def _abandon(self, *, timed_out: bool) -> CommandResult:
        self._channel.request("abandon")
        self._channel.expect("abandoned")
        return CommandResult(_KILLED, self._output.text() + _LOST_NOTE, timed_out)


def _request(script: str, env: Mapping[str, str], shell: str) -> str:
    for name, value in env.items():
        if not (name.isascii() and name.isidentifier()) or "\0" in value:
            raise ValueError(f"{name!r} cannot be set in a shell's environment to {value!r}")
    short = len(script.encode(errors="replace")) < _ARGUMENT_BYTES
    words = [shell, script, *(f"{name}={value}" for name, value in env.items())]
    return f"run {'launch_short' if short else 'launch_long'} {' '.join(map(quote, words))}"
