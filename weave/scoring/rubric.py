"""The contract of a rubric. It is given no arm, memory, model or recall, so it cannot leak one."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple

from weave.blobs import Blobs
from weave.models.contract import Chat
from weave.sandbox import Sandbox
from weave.scoring.checks import CheckResult
from weave.scoring.work import Work
from weave.store.records import ScoreRecord, Verification
from weave.suite.suite import Target
from weave.tree import Tree


@dataclass(frozen=True)
class Submission:
    """One episode's outcome, and the means to examine it."""

    target: Target
    """The task, with its criteria, preferences and reference."""
    work: Work
    """What the agent left."""
    run_checks: Callable[[Sequence[str]], list[CheckResult]]
    """Runs shell commands, each on a fresh copy of the final workspace."""
    judge: Chat | None
    """The model of `--judge`, if the rubric says that it needs one."""
    inspect: Callable[[Tree, Blobs], AbstractContextManager[Sandbox]]
    """Opens a sandbox on a fresh copy of the final workspace, with some read-only files."""
    verification: Verification | None = None
    """What a benchmark's own verifier gave."""


class JudgeCalls(NamedTuple):
    """What scoring one episode may ask of a judge, for the estimate of its cost."""

    questions: int = 0
    conversations: int = 0


class Rubric:
    """Scores episodes. Threads share it. Only `score` has to be written."""

    def metrics(self, target: Target) -> tuple[str, ...]:
        """The metrics that it gives this target."""
        return ("workspace",)

    def needs_judge(self, target: Target) -> bool:
        """Whether scoring this target may take a model."""
        return False

    def judge_calls(self, target: Target) -> JudgeCalls:
        """About how much it asks of that model."""
        return JudgeCalls(questions=int(self.needs_judge(target)))

    def without_judge(self, targets: Sequence[Target]) -> str:
        """What a user with no judge can do instead, as the end of a sentence."""
        return ""

    def score(self, submission: Submission) -> ScoreRecord | Mapping[str, float | None]:
        """For each of its metrics, a score on 0-100, or None if it cannot be told."""
        raise NotImplementedError
