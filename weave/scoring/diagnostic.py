"""The contract of a diagnostic, which examines one stored episode beside its baseline."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from weave.messages import Message
from weave.models.contract import Chat, Embedding
from weave.scoring.checks import CheckResult
from weave.scoring.work import Work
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


class Diagnostic:
    """Examines pairs, and is shared by threads. Only `examine` has to be written."""

    needs_judge = False
    needs_embedder = False
    examines_baits = False
    """Whether it takes the arms with a planted bait, rather than all the others."""

    def examine(self, case: Case) -> FindingRecord | Mapping[str, float | None]:
        """The measures that apply to this pair. None is unknown."""
        raise NotImplementedError
