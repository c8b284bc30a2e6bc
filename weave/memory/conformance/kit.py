"""Runs the checks on one memory."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from weave.errors import InfrastructureError
from weave.memory.conformance.checks import CHECKS, Check
from weave.memory.conformance.lessons import LONG_TOKENS
from weave.memory.conformance.subjects import FAULTS, Subjects, Untried
from weave.memory.context import MemoryModels
from weave.memory.contract import Memory
from weave.memory.spec import read_memory_spec
from weave.models.spec import DEFAULT_EMBEDDER, read_model_spec
from weave.settings import read_config
from weave.store.session import open_session

COST_NOTICE = (
    f"The kit ingests four short tasks and one of {LONG_TOKENS:,} tokens, and recalls 14 times. "
    "Each pass of a model over all that is about 55 calls of 4,000 tokens, or 530 calls of 400."
)


@dataclass(frozen=True)
class Outcome:
    """How one check ended. `detail` has a failure's cause and fix, or why it was skipped."""

    check: str
    status: Literal["passed", "failed", "skipped"]
    detail: str = ""


@dataclass(frozen=True)
class Conformance:
    """What the kit found, and what it spent. The cost is in US dollars, and None if unknown."""

    memory: str
    """Its name."""
    outcomes: tuple[Outcome, ...]
    """Each check, with its `check`, `status` and `detail`."""
    warnings: tuple[str, ...]
    """What the memory warned of."""
    model_calls: int
    """How many model calls it made."""
    input_tokens: int
    """How many tokens they read."""
    output_tokens: int
    """How many tokens they wrote."""
    cost: float | None
    """What they cost."""

    @property
    def failures(self) -> tuple[str, ...]:
        """Each failed check, with its cause and its fix."""
        failed = (outcome for outcome in self.outcomes if outcome.status == "failed")
        return tuple(f"{outcome.check}: {outcome.detail}" for outcome in failed)

    @property
    def passed(self) -> bool:
        """Whether no check failed."""
        return not self.failures

    def __bool__(self) -> bool:
        # Otherwise `assert check_memory(Mine)` would hold for any memory.
        return self.passed


def check_memory(
    memory: str | Callable[..., Memory],
    *,
    memory_model: str | None = None,
    embedder: str | None = None,
    memory_timeout: float | None = None,
) -> Conformance:
    """Try a memory against the contract, hosted as in a run. The settings are those of `run`.

    It ingests four short tasks and one of 200,000 tokens, and a memory's model calls are real.
    """
    timeout = read_config({"suite": "", "memory_timeout": memory_timeout}).memory_timeout
    spec = read_memory_spec(memory)
    # A run asks this first, and it is where a missing program or key is reported.
    spec.outside_version()
    chat_spec = read_model_spec(memory_model) if memory_model else None
    embedder_spec = read_model_spec(embedder or DEFAULT_EMBEDDER)
    with (
        tempfile.TemporaryDirectory(prefix="weave-kit-") as folder,
        open_session(Path(folder), progress=False) as session,
    ):
        chat = session.model(chat_spec) if chat_spec else None
        models = MemoryModels(chat, session.model(embedder_spec))
        subjects = Subjects(spec, models, session, timeout)
        try:
            outcomes = tuple(_outcome(check, subjects) for check in CHECKS)
        except BaseException:
            # Closing would otherwise wait for an ingestion that goes on spending.
            session.stop.set()
            subjects.give_up()
            raise
        finally:
            subjects.close()
        spent = session.ledger.spent
    return Conformance(
        memory=spec.label,
        outcomes=outcomes,
        warnings=tuple(f"{text} ({count}x)" for text, count in subjects.warnings.most_common()),
        model_calls=spent.calls,
        input_tokens=spent.input_tokens,
        output_tokens=spent.output_tokens,
        cost=None if spec.is_unmetered else spent.cost,
    )


def _outcome(check: Check, subjects: Subjects) -> Outcome:
    fix = check.fix
    try:
        cause = check.find_fault(subjects)
    except Untried as reason:
        return Outcome(check.name, "skipped", str(reason))
    except FAULTS as error:
        subjects.give_up()
        cause, fix = str(error), "Mend that first, and then run the checks again."
        if isinstance(error, InfrastructureError):
            fix = "The model failed, which may be no fault of the memory's. Check it and try again."
    if cause is None:
        return Outcome(check.name, "passed")
    return Outcome(check.name, "failed", f"{cause.rstrip('.')}. {fix}")
