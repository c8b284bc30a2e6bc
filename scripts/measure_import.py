"""Times `weave import logs` on generated logs. Run `python -m scripts.measure_import --help`."""

import argparse
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

PROJECTS = 5
TURNS_A_SESSION = 6

_WORDS = (
    "price order basket invoice customer total discount stock refund label report payment "
    "currency address parcel supplier margin account balance receipt"
)


class SessionLog:
    """A session in Claude Code's format, in which nearly every line of code is distinct."""

    def __init__(self, number: int) -> None:
        self.lines: list[str] = []
        self._name = f"session-{number}"
        self._folder = f"/home/mira/shop{number % PROJECTS}"
        self._start = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(hours=number)
        self._random = random.Random(number)
        for turn in range(TURNS_A_SESSION):
            self._turn(f"{self._folder}/src/{self._word()}/part_{number}_{turn}.py")

    def _word(self) -> str:
        return self._random.choice(_WORDS.split())

    def _code(self, lines: int) -> Iterator[str]:
        for _ in range(lines):
            name, call = (f"{self._word()}_{self._word()}" for _ in range(2))
            yield f'    {name} = {call}({self._random.randrange(9999)}, "{self._word()}")\n'

    def _line(self, kind: str, content: object, **fields: Any) -> None:
        at = len(self.lines)
        line = {
            "type": kind,
            "sessionId": self._name,
            "uuid": f"{self._name}-{at}",
            "parentUuid": f"{self._name}-{at - 1}" if at else None,
            "cwd": self._folder,
            "timestamp": (self._start + timedelta(seconds=at)).isoformat(),
            "message": {"role": kind, "content": content},
        }
        self.lines.append(json.dumps(line | fields))

    def _call(self, tool: str, output: str, details: object, **arguments: str) -> None:
        name = f"call-{len(self.lines)}"
        self._line(
            "assistant", [{"type": "tool_use", "id": name, "name": tool, "input": arguments}]
        )
        result = {"type": "tool_result", "tool_use_id": name, "content": output}
        self._line("user", [result], toolUseResult=details)

    def _turn(self, path: str) -> None:
        self._line("user", f"Round the {self._word()} in {path}, and update the changelog.")
        old = list(self._code(250))
        text = "".join(old)
        shown = "".join(f"{number:6}→{line}" for number, line in enumerate(old, 1))
        file = {"filePath": path, "content": text, "startLine": 1, "numLines": 9, "totalLines": 9}
        self._call("Read", shown, {"file": file}, file_path=path)
        for _ in range(6):
            found = "".join(self._code(40))
            self._call("Bash", found, {"stdout": found}, command=f"grep -r {self._word()} src")
        edit = {"old_string": old[99], "new_string": "".join(self._code(12))}
        self._call("Edit", "Updated.", {"originalFile": text}, file_path=path, **edit)
        self._line("assistant", [{"type": "text", "text": "It is rounded now."}])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=float, default=200)
    wanted = parser.parse_args().megabytes * 10**6
    with tempfile.TemporaryDirectory() as scratch:
        (logs := Path(scratch, "logs")).mkdir()
        size = sessions = 0
        while size < wanted:
            size += (logs / f"{sessions}.jsonl").write_text("\n".join(SessionLog(sessions).lines))
            sessions += 1
        command = ["import", "logs", str(logs), "--out", f"{scratch}/suite", "--skip-validation"]
        started = time.monotonic()
        subprocess.run([sys.executable, "-m", "weave", *command], check=True)
        seconds = time.monotonic() - started
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(
        f"{size / 10**6:.0f} MB in {sessions} sessions: {seconds:.0f} s, "
        f"{used.ru_utime + used.ru_stime:.0f} CPU s, {used.ru_maxrss / 2**20:.2f} GiB at most."
    )


if __name__ == "__main__":
    main()
