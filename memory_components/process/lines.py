"""A program that answers each line with a line."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from memory_components.process.program import CLOSE_SECONDS, Program, ProgramError, exit_described

MAX_LINE_BYTES = 64 * 2**20

_POLL_SECONDS = 0.05


class LineProgram(Program):
    """It has no time limit, since only the engine knows when the program waits for a model."""

    def __init__(
        self, words: Sequence[str], variables: Mapping[str, str], folder: Path, cwd: Path | None
    ) -> None:
        super().__init__(words, variables, secrets=variables.values(), cwd=cwd)
        self._folder = folder
        self._output = bytearray()

    def exchange(self, line: bytes) -> bytes:
        """Send a line and wait for the answer. After a failure the program is ended."""
        with self.in_use():
            try:
                return self._answer_to(line)
            except BaseException:
                self.release()
                raise

    def finish(self) -> None:
        """Close its input. Raises ProgramError unless it then exits in time, with status 0."""
        status = 0 if self.ended else self.let_exit(CLOSE_SECONDS)
        if status is None:
            raise self.failure(f"did not exit within {CLOSE_SECONDS:g} s of its input's end")
        if status:
            raise self.failure(exit_described(status))

    def _answer_to(self, line: bytes) -> bytes:
        self._output = (self._output + self.pipes.transfer(0)).strip()
        if self._output:
            raise self._unasked()
        self.pipes.send(line)
        while (chunk := self.receive(_POLL_SECONDS)) is not None:
            self._output += chunk
            if len(self._output) > MAX_LINE_BYTES:
                raise self.failure(f"wrote a line of more than {MAX_LINE_BYTES >> 20} MiB")
            if b"\n" in chunk:
                if self.pipes.unsent:
                    raise self._unasked()
                answer, _, self._output = self._output.partition(b"\n")
                return bytes(answer)
            # The engine cannot close a memory that hangs while built, but it removes its folder.
            if not self._folder.exists():
                raise self.failure("lost its folder before it answered")
        raise self.failure(f"{exit_described(self.process.returncode)} before it answered")

    def _unasked(self) -> ProgramError:
        text = self.without_secrets(self._output[:1000].decode(errors="replace"))
        return self.failure(f"wrote {text.strip()[:60]!r} unasked; logs belong on stderr")
