"""MemOS, run as a program in its own environment."""

import os
from pathlib import Path
from typing import Any

from pydantic import JsonValue, PositiveInt

from memory_components.memos import environment
from memory_components.memos.address import read_address
from memory_components.process.command import files_version
from memory_components.process.protocol import ProtocolMemory
from weave import MemoryContext

_HERE = Path(__file__).parent
_TLS_VARIABLES = ("PGSSLMODE", "PGSSLROOTCERT", "PGSSLCERT", "PGSSLKEY")


class MemOS(ProtocolMemory):
    """Its embedded `general_text` memory, or `tree_text` if `postgres` names a database.

    The library needs an environment of its own, which `weave install memos` makes under
    `~/.cache/weave/memos` or `WEAVE_MEMOS_HOME`. `postgres` is an address such as
    `postgresql://USER@HOST:PORT/DATABASE`, with the password in `PGPASSWORD`. The database needs
    pgvector, and a user who may create schemas. Connect directly and not through a pooler, because
    Weave finds abandoned schemas by session locks.

    Tool calls reach it as text, and messages carry their own dates. Its caps on the number of
    memories and its timeouts are lifted, its search is exact, and its reranker is given the
    vectors. Its scheduler, its reorganiser, and its activation and parametric memories are not run.
    """

    def __init__(
        self, context: MemoryContext, postgres: str | None = None, top_k: PositiveInt = 100
    ) -> None:
        options: dict[str, JsonValue] = {"top_k": top_k}
        variables = {"PYTHONPATH": str(_HERE)}
        if postgres is not None:
            options["postgres"], variables["PGPASSWORD"] = read_address(postgres)
            variables |= {name: os.environ[name] for name in _TLS_VARIABLES if name in os.environ}
        words = [str(environment.interpreter()), "-B", "-P", "-m", "worker"]
        super().__init__(context, words, variables, options, cwd=context.folder)

    @classmethod
    def outside_version(cls, **options: Any) -> str:
        """A hash of the worker and the pinned versions, once the environment is known to exist."""
        if options.get("postgres") is not None:
            read_address(options["postgres"])
        environment.interpreter()
        return files_version([_HERE / "pins.txt", *(_HERE / "worker").glob("*.py")])

    @classmethod
    def install(cls) -> None:
        """Create the environment, for `weave install memos`."""
        environment.create()
