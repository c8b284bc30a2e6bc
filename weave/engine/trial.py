"""The experiment: every arm of one target, from the same start, scored in the same way."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from weave.arms.contract import Arm, Recall, Skipped, Trial
from weave.engine.harness import Harness
from weave.errors import InfrastructureError, Pending
from weave.memory.context import MemoryFailure
from weave.redaction import redact
from weave.retries import LimitReached
from weave.scoring.prover import Unproved
from weave.store.manifest import Failure
from weave.store.records import EpisodeRecord, ScoreRecord
from weave.store.session import Kept


@dataclass
class Outcome:
    """How far one arm came in one trial."""

    arm: str
    recall: Recall | None = None
    episode: Kept[EpisodeRecord] | None = None
    scores: dict[str, Kept[ScoreRecord] | Failure] = field(default_factory=dict)
    findings: dict[str, str | Failure] = field(default_factory=dict)
    failure: Failure | None = None
    pending: Pending | None = None
    """Set if some of it is still to do."""


def run_trial(
    harness: Harness, trial: Trial, arms: Sequence[Arm], keep: Callable[[Outcome], None]
) -> None:
    """Each step takes its result from the run folder if it is there, so this also resumes."""

    def run_arm(arm: Arm) -> Outcome:
        outcome = Outcome(arm.row.name)
        with _never_a_score(outcome):
            aid = arm.aid(trial)  # a recall, tools or files, or nothing
            outcome.recall = aid.recall
            if trial.model:
                outcome.episode = episode = harness.attempt(trial, aid)
                outcome.scores.update(harness.score(trial.target, episode.record))
                arm.observe(trial, episode.record, _first_score(outcome))  # in a closed loop
        keep(outcome)
        return outcome

    outcomes = {each.arm: each for each in harness.together(run_arm, arms)}
    if harness.examiners:  # diagnostics, which compare an arm with its baseline
        harness.together(lambda arm: keep(_examined(harness, trial, arm, outcomes)), arms)


def _examined(harness: Harness, trial: Trial, arm: Arm, outcomes: Mapping[str, Outcome]) -> Outcome:
    outcome, baseline = outcomes[arm.row.name], outcomes.get(arm.row.baseline or "")
    with _never_a_score(outcome):
        if baseline and baseline.pending and not baseline.episode:
            raise Pending
        if outcome.episode and outcome.recall and baseline and baseline.episode:
            found = harness.examine(
                trial, arm.row, outcome.recall, outcome.episode, baseline.episode
            )
            outcome.findings.update(found)
    return outcome


def _first_score(outcome: Outcome) -> ScoreRecord | None:
    score = next(iter(outcome.scores.values()), None)
    return score.record if isinstance(score, Kept) else None


@contextmanager
def _never_a_score(outcome: Outcome) -> Iterator[None]:
    """What a memory, a provider or a sandbox does wrong is counted, and tried again on resume."""
    try:
        yield
    except Pending as pending:
        outcome.pending = pending
    except LimitReached:
        outcome.pending = Pending()
    except Skipped as reason:
        outcome.failure = Failure(kind="skipped", message=str(reason))
    except Unproved as fault:
        outcome.failure = Failure(kind="check", message=str(fault))
    except MemoryFailure as error:
        outcome.failure = Failure(kind="memory", message=str(error))
    except InfrastructureError as error:
        outcome.failure = Failure(kind="infrastructure", message=redact(str(error)))
