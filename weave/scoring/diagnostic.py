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
    """The episode as it is stored, with its ending and its usage."""
    work: Work
    """What the agent left."""
    steps: tuple[Message, ...]
    """The trajectory from the agent's first turn on, so without the prompt and its recall."""


@dataclass(frozen=True)
class Case:
    """One pair, and the means to examine it. It names no arm, memory or model."""

    target: Target
    """The task, with its criteria, preferences and reference."""
    with_recall: Side
    """The arm's episode."""
    baseline: Side
    """The episode that it is measured against."""
    recall: str
    """The text that was injected."""
    items: tuple[str, ...]
    """The same text, item by item."""
    sources: tuple[str, ...] | None
    """The tasks that those items cite, or None if one of them cites nothing."""
    probe: Probe | None
    """The bait that was planted, in which case the baseline is the same arm without it."""
    judge: Chat | None
    """The judge, if the diagnostic needs one."""
    embed: Callable[[Sequence[str]], Embedding] | None
    """Embeds texts, if the diagnostic needs that."""
    run_checks: Callable[[Work, Sequence[str]], list[CheckResult]]
    """Runs shell commands, each on a fresh copy of some work."""


class Diagnostic:
    """Examines pairs. Threads share it. Only `examine` has to be written."""

    needs_judge = False
    """Set this to be given the model of `--judge`."""
    needs_embedder = False
    """Set this to be given the embedder."""
    examines_baits = False
    """Whether it takes the arms with a planted bait, rather than all the others."""

    def examine(self, case: Case) -> FindingRecord | Mapping[str, float | None]:
        """The measures that apply to this pair. None is unknown."""
        raise NotImplementedError
