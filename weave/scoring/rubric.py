"""The contract of a rubric. It is given no arm, memory, model or recall, so it cannot leak one."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from weave.blobs import Blobs
from weave.errors import InputError
from weave.models.contract import Chat
from weave.models.spec import ModelSpec, read_model_spec
from weave.plugins import load_plugin
from weave.sandbox.contract import Sandbox
from weave.scoring.checks import CheckResult, Work
from weave.store.records import ScoreRecord, Verdict, Verification
from weave.suite.suite import Target
from weave.tree import Tree

NO_RUBRIC = "none"


@dataclass(frozen=True)
class Submission:
    """One episode's outcome, and the means to examine it."""

    target: Target
    work: Work
    workspace_lost: bool
    run_checks: Callable[[Sequence[str]], list[CheckResult]]
    judge: Chat | None
    inspect: Callable[[Tree, Blobs], AbstractContextManager[Sandbox]]
    """Opens a sandbox on a fresh copy of the final workspace, with some read-only files."""
    verification: Verification | None = None


class Rubric(Protocol):
    """Scores episodes. It is built with no arguments, and shared by threads.

    It may have `without_judge(targets)`, which tells a user with no judge what to do instead.
    """

    @property
    def version(self) -> str:
        """Changes with its prompts and its arithmetic."""

    def metrics(self, target: Target) -> tuple[str, ...]:
        """The metrics that it gives this target."""

    def needs_judge(self, target: Target) -> bool:
        """Whether scoring this target may take a model."""

    def score(self, submission: Submission) -> ScoreRecord:
        """A score for each of those metrics. The engine adds the judge's usage."""


def without_workspace(metrics: Sequence[str]) -> ScoreRecord:
    """No score, for work in a whole container whose working folder was not copied out."""
    verdict = partial(
        Verdict,
        text="The work can be examined.",
        weight=1,
        decided_by="rule",
        met=None,
        reason="The container's working folder was not kept. Score it with --rubric native.",
    )
    verdicts = tuple(verdict(metric=metric) for metric in metrics)
    return ScoreRecord(scores=dict.fromkeys(metrics), verdicts=verdicts)


def choose_rubric(
    name: str, judge: str | None, targets: Sequence[Target]
) -> tuple[Rubric | None, ModelSpec | None]:
    """The rubric, and its judge if it needs one. A judge is never chosen silently."""
    if name == NO_RUBRIC:
        return None, None
    rubric: Rubric = load_plugin("rubrics", name, also_known=(NO_RUBRIC,))()
    judged = sum(map(rubric.needs_judge, targets))
    if judged and not judge:
        ask = getattr(rubric, "without_judge", None)
        instead = ask(targets) if ask else "leave those criteria out with --rubric checks"
        raise InputError(
            f"{judged} of the {len(targets)} targets have criteria that only a judge can decide. "
            + (f"Name one with --judge, or {instead}." if instead else "Name one with --judge.")
        )
    return rubric, read_model_spec(judge) if judged and judge else None
