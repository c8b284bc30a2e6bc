"""A memory as a tool, which the agent calls in mid-task with queries of its own."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from weave.agents import ToolError
from weave.arms.contract import Aid, ToolListing, Trial
from weave.arms.learning import MemoryArm
from weave.arms.metered_tools import ToolBudget
from weave.blobs import Blobs
from weave.hashing import key_of
from weave.memory.history import Question, Step
from weave.memory.host import Effort
from weave.memory.walk import Walk
from weave.store.records import MemoryCall
from weave.templates import Prompt

_GUIDANCE = Prompt(Path(__file__).parent / "prompts" / "search_tool.jinja")
_SEARCH = (
    "search_memory",
    "Search the memory of this person's earlier tasks.",
    {
        "type": "object",
        "properties": {
            "query": {"type": "string", "description": "What to look for, in words."},
            "max_tokens": {"type": "integer", "description": "The most that may come back."},
        },
        "required": ["query"],
    },
)
# A memory returns plenty, so one answer would otherwise leave nothing for a second question.
_USUAL_SHARE = 4


class ToolArm(MemoryArm):
    """The living memory waits at each target while the agents work, so targets come in order."""

    needs_agent = True
    is_sequential = True

    def aid(self, trial: Trial) -> Aid:
        memories, target, step = self.resources.memories, trial.target, self.question(trial)
        walk = memories.walk(self.label, target.participant, self.walk_name(trial))
        # The usual recall proves that the memory works, and shows what its answers depend on.
        usual = walk.recall(step, is_last=memories.is_last(target) and not self.rewrite)
        assert self.row.budget is not None
        return Aid(
            recall=self.origin(trial, usual.key),
            toolbox=_Search(walk, step, self.row.budget, memories.session.store.blobs),
            version=key_of(usual.record.version, self.row.budget, _SEARCH, _GUIDANCE.version),
        )


class _Search:
    def __init__(self, walk: Walk, step: Step, budget: int, blobs: Blobs) -> None:
        assert isinstance(step.event, Question)
        self._walk = walk
        self._question = step.event
        self._start = self._at = step.before or step
        self._tokens = budget
        self._blobs = blobs
        self._budget = ToolBudget(budget, blobs)

    def open(self) -> ToolListing:
        self._at, self._budget = self._start, ToolBudget(self._tokens, self._blobs)
        return ToolListing([_SEARCH], _GUIDANCE.render(budget=self._tokens))

    def call(self, tool: str, arguments: dict[str, Any]) -> str:
        words = arguments.get("query")
        most = arguments.get("max_tokens") or max(self._tokens // _USUAL_SHARE, 1)
        if not (isinstance(words, str) and words.strip() and isinstance(most, int) and most > 0):
            raise ToolError("Give `query` as a text, and `max_tokens`, if at all, as a number.")
        # These questions branch off the history, so a memory that they change is built again.
        query = replace(self._question.query, instruction=words)
        self._at = self._at.then(Question(self._question.task, query))
        record = self._walk.recall(self._at).record
        effort = Effort(record.recall_usage, record.recall_seconds)
        return self._budget.answer(tool, {"query": words}, record.items, effort, most)

    def close(self) -> tuple[Sequence[MemoryCall], str | None]:
        return self._budget.calls, None
