"""Answers the memory protocol with MemOS."""

import gc
import json
import logging
import os
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack
from importlib.metadata import version
from typing import Any, Protocol

from .turns import Turn, turns_of

Fields = dict[str, Any]

# MemOS reads these as it is imported.
_SWITCHES = {
    "PYTHON_DOTENV_DISABLED": "1",
    "HF_HUB_OFFLINE": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "TRANSFORMERS_VERBOSITY": "error",
    # It takes whole seconds, and the default of 5 would expire while the gateway backs off.
    "MOS_EMBEDDER_TIMEOUT": str(7 * 24 * 3600),
    # Several workers run at once, and none does much arithmetic.
    "OMP_NUM_THREADS": "1",
}


class Store(Protocol):
    """One of MemOS's kinds of memory."""

    name: str

    def add(self, turns: list[Turn], origin: Fields) -> None: ...

    def search(self, query: str, top_k: int) -> list[Any]: ...

    def count(self) -> int: ...


class LoggedErrors(logging.Handler):
    """MemOS logs most failures and goes on, so each one that it logs becomes a warning."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        super().__init__(logging.ERROR)
        self._warn = warn

    def emit(self, record: logging.LogRecord) -> None:
        first_line = record.getMessage().partition("\n")[0]
        self._warn(f"MemOS went on after an error: {first_line[:120]}")


class Worker:
    """A method for each of the protocol's operations."""

    def __init__(self, resources: ExitStack) -> None:
        self._resources = resources
        self._warnings: list[str] = []

    def answer(self, request: Fields) -> Fields:
        try:
            answer: Fields = getattr(self, request["op"])(request)
        except Exception as error:
            return {"error": f"MemOS raised {type(error).__name__}: {' '.join(str(error).split())}"}
        answer["warnings"] = list(self._warnings)
        self._warnings.clear()
        return answer

    def start(self, request: Fields) -> Fields:
        os.environ.update(_SWITCHES, MEMOS_BASE_PATH=request["folder"])
        # Below this level it logs every prompt in full.
        logging.disable(logging.WARNING)
        self._top_k = request["options"]["top_k"]
        # Importing makes many objects and no garbage, so collecting only slows the start.
        gc.disable()
        self._store = self._open(request)
        gc.freeze()
        gc.enable()
        logging.getLogger().addHandler(LoggedErrors(self._warnings.append))
        settings = {
            "version": version("MemoryOS"),
            "backend": self._store.name,
            "top_k": self._top_k,
        }
        return {"protocol": 1, "settings": settings, "stored": 0}

    def ingest(self, request: Fields) -> Fields:
        experience = request["experience"]
        origin = {"source_task": experience["id"], "source_date": experience["time"][:10]}
        if turns := turns_of(experience):
            self._store.add(turns, origin)
        return {"stored": self._store.count()}

    def recall(self, request: Fields) -> Fields:
        query = request["query"]["instruction"]
        found = self._store.search(query, self._top_k) if self._store.count() else []
        return {"recalled": [_recalled(item.memory, item.metadata.info) for item in found]}

    def _open(self, request: Fields) -> Store:
        """MemOS is imported only now, after its switches are set and the database has answered."""
        endpoint, warn = request["endpoint"], self._warnings.append
        if address := request["options"].get("postgres"):
            from .schema import Schema

            schema = self._resources.enter_context(Schema(address))
            from .tree_text import TreeText

            return TreeText(endpoint, schema, warn)
        from .general_text import GeneralText

        return GeneralText(endpoint, request["folder"], warn)


def _recalled(memory: str, origin: Fields) -> Fields:
    task = origin["source_task"]
    return {"text": f"[Task {task}, {origin['source_date']}] {memory}", "sources": [task]}


def main() -> None:
    """Answer until the input ends."""
    # MemOS logs to stdout, so the answers get a descriptor of their own.
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    resources = ExitStack()

    def leave(*_: object) -> None:
        resources.close()
        # A plain exit would wait for MemOS's threads, which may be what hung.
        os._exit(0)

    signal.signal(signal.SIGTERM, leave)
    worker = Worker(resources)
    with resources:
        for line in sys.stdin:
            print(json.dumps(worker.answer(json.loads(line))), file=answers)
    leave()


if __name__ == "__main__":
    main()
