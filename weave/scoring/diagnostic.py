"""The contract of a diagnostic, which examines one stored episode beside its baseline."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from weave.messages import Message
from weave.models.contract import Chat, Embedding
from weave.scoring.checks import CheckResult, Work
from weave.store.records import EpisodeRecord, FindingRecord
from weave.suite.schema import Probe
from weave.suite.suite import Target


@dataclass(frozen=True)
class Side:
    """One of the two episodes of a pair."""

    record: EpisodeRecord
    work: Work
    steps: tuple[Message, ...]
    """The trajectory from the agent's first turn on, so without the prompt and its recall."""


@dataclass(frozen=True)
class Case:
    """One pair, and the means to examine it. It names no arm, memory or model."""

    target: Target
    with_recall: Side
    baseline: Side
    recall: str
    """The text that was injected."""
    items: tuple[str, ...]
    """The same text, item by item."""
    sources: tuple[str, ...] | None
    """The tasks that those items cite, or None if one of them cites nothing."""
    probe: Probe | None
    """The bait that was planted, in which case the baseline is the same arm without it."""
    judge: Chat | None
    embed: Callable[[Sequence[str]], Embedding] | None
    run_checks: Callable[[Work, Sequence[str]], list[CheckResult]]


class Diagnostic(Protocol):
    """Built with no arguments, and shared by threads."""

    @property
    def version(self) -> str:
        """Changes with its prompts and its arithmetic."""

    @property
    def needs_judge(self) -> bool:
        """Whether it asks a model."""

    @property
    def needs_embedder(self) -> bool:
        """Whether it embeds."""

    def examine(self, case: Case) -> FindingRecord:
        """The measures that apply to this pair. The engine adds the models' usage."""
