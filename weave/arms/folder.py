"""A memory whose state is a folder. Each episode gets a copy, as files or behind its tools."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from weave.agents import Tool, ToolError
from weave.arms.contract import Aid, ToolListing, Trial
from weave.arms.learning import MemoryArm
from weave.arms.metered_tools import ToolBudget
from weave.errors import InfrastructureError
from weave.hashing import key_of
from weave.memory.context import MemoryFailure
from weave.memory.host import Effort, MemoryHost
from weave.memory.walk import FolderWalk, Learner, ingest_into_folder
from weave.sandbox import NOTES_FOLDER
from weave.store.records import MemoryCall, RecallRecord
from weave.templates import Prompt

_BUDGET = Prompt(Path(__file__).parent / "prompts" / "budget.jinja")


class FolderArm(MemoryArm):
    """What an episode writes to its copy is thrown away, except in a closed loop."""

    needs_agent = True

    def aid(self, trial: Trial) -> Aid:
        memories, target = self.resources.memories, trial.target
        learner = memories.learner(self.label, target.participant)
        code = memories.shared(("version", self.label), partial(_version, learner))
        if isinstance(code, Exception):
            raise code
        learner = replace(learner, identity=code)
        start = partial(FolderWalk, memories.session, partial(ingest_into_folder, learner))
        walk = memories.shared((self.label, target.participant, self.walk_name(trial)), start)
        last, tree = walk.state(self.question(trial))
        recall = self.origin(trial, last.key if last else None)
        copy = _Copy(learner, tree, self.row.budget, keeps=self.is_closed_loop)
        version = key_of(code, tree, self.row.budget, self.is_closed_loop, _BUDGET.version)
        if learner.spec.declares("serves_tools"):
            return Aid(recall, toolbox=copy, version=version)
        return Aid(recall, toolbox=copy, version=version, notes=tree, folder=NOTES_FOLDER)


def _version(learner: Learner) -> str | Exception:
    """Start the memory once, before anything is spent on it, and see what it is made of."""
    learner = replace(learner, seed=0)
    try:
        with learner.host() as host:
            host.build()
            said = host.version()
            host.tools()
    except (MemoryFailure, InfrastructureError) as error:
        return error
    # The record's version also holds the files and variables that it has just read.
    kept = learner.kept(said, lambda: (RecallRecord(items=()), False), free=True)
    return kept.record.version


class _Copy:
    def __init__(self, learner: Learner, tree: str, budget: int | None, *, keeps: bool) -> None:
        self._learner = learner
        self._tree = tree
        self._tokens = budget or 0
        self._keeps = keeps
        self._blobs = learner.session.store.blobs
        self._living = ExitStack()
        self._host: MemoryHost | None = None
        self._tools: dict[str, Tool] = {}
        self._budget = ToolBudget(0, self._blobs)

    def open(self) -> ToolListing:
        self._budget = ToolBudget(self._tokens, self._blobs)
        self._host = self._living.enter_context(self._learner.host())
        self._host.build_on(self._tree, self._blobs)
        tools, guidance = self._host.tools()
        self._tools = {tool.name: tool for tool in tools}
        limit = _BUDGET.render(budget=self._tokens) if tools else ""
        declared = [(each.name, each.description, each.parameters) for each in tools]
        return ToolListing(declared, f"{guidance}\n\n{limit}".strip())

    def call(self, tool: str, arguments: dict[str, Any]) -> str:
        assert self._host is not None
        try:
            text, effort = self._host.use(self._tools[tool], arguments)
        except ToolError as error:
            # It is a call like any other, and its words may quote the memory.
            said = self._budget.answer(tool, arguments, str(error), Effort())
            raise ToolError(said) from None
        return self._budget.answer(tool, arguments, text, effort)

    def close(self) -> tuple[Sequence[MemoryCall], str | None]:
        with self._living:
            host, self._host = self._host, None
            if not (host and self._tools):
                return (), None
            host.finish()
            return self._budget.calls, host.save(self._blobs) if self._keeps else None
