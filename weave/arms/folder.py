"""A memory whose state is a folder. Each episode gets a copy, as files or behind its tools."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any

from weave.agents import Tool
from weave.arms.contract import Aid, Offered, Recall, Trial
from weave.arms.learning import MemoryArm
from weave.arms.metered_tools import ToolBudget
from weave.experience import Recalled
from weave.hashing import key_of
from weave.memory.host import MemoryHost
from weave.memory.injection import Items
from weave.memory.state import restore_state, save_state
from weave.memory.walk import FolderWalk, Learner, ingest_into_folder
from weave.sandbox import NOTES_FOLDER
from weave.store.records import MemoryCall


class FolderArm(MemoryArm):
    """What an episode writes to its copy is thrown away, except in a closed loop."""

    needs_agent = True

    def aid(self, trial: Trial) -> Aid:
        memories, target = self.resources.memories, trial.target
        learner = memories.learner(self.label, target.participant)
        start = partial(FolderWalk, memories.session, partial(ingest_into_folder, learner))
        walk = memories.shared((self.label, target.participant, self.walk_name(trial)), start)
        last, tree = walk.state(self.question(trial))
        recall = Recall(record=last and last.key, walk=memories.history(target).walk(target))
        copy = _Copy(learner, tree, self.row.budget, keeps=self.is_closed_loop)
        version = key_of(learner.identity, tree, self.row.budget, self.is_closed_loop)
        if learner.spec.declares("serves_tools"):
            return Aid(recall, toolbox=copy, version=version)
        return Aid(recall, toolbox=copy, version=version, notes=tree, folder=NOTES_FOLDER)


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

    def open(self) -> Offered:
        self._budget = ToolBudget(self._tokens, self._blobs)
        self._host = self._living.enter_context(self._learner.host())
        restore_state(self._tree, self._blobs, self._host.folder)
        self._host.build()
        tools, guidance = self._host.tools()
        self._tools = {tool.name: tool for tool in tools}
        return Offered([(each.name, each.description, each.parameters) for each in tools], guidance)

    def call(self, tool: str, arguments: dict[str, Any]) -> str:
        assert self._host is not None
        text, effort = self._host.use(self._tools[tool], arguments)
        items = Items(self._blobs).store([Recalled(text)])
        return self._budget.answer(tool, arguments, items, effort.usage)

    def close(self) -> tuple[Sequence[MemoryCall], str | None]:
        with self._living:
            host, self._host = self._host, None
            if not (host and self._tools):
                return (), None
            host.close()
            if host.close_failure:
                raise host.close_failure
            left = self._keeps and save_state(host.folder, self._blobs, in_parts=True)
            return self._budget.calls, left or None
