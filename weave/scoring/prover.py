"""Trusts a check or a verifier only once it has run on the reference."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from weave.episode import Sandboxes
from weave.episode.preflight import try_verifier
from weave.hashing import digest, key_of
from weave.sandbox import SandboxFacts
from weave.sandbox.program_names import MODULE, missing_in
from weave.scoring.check_faults import (
    READS_REPLY,
    own_checks,
    support_code,
    try_on_reference,
    what_it_lacks,
)
from weave.scoring.checks import CheckResult, try_checks
from weave.scoring.work import Work
from weave.store.records import Record, Verification
from weave.store.session import Session
from weave.suite.suite import Suite, Target

_OFFLINE = re.compile("Could not resolve|failure in name resolution|Network is unreachable")


class Unproved(Exception):
    """A check or a verifier cannot be trusted, so there is no score. The message names it."""


class ProofRecord(Record):
    """What a target's checks, or its verifier, made of its reference."""

    folder = "proofs"
    results: tuple[CheckResult, ...] = ()
    verification: Verification | None = None


class Prover:
    """Stores each proof, and tries a failed one once in each invocation. Threads may share it.

    All of a target's checks are proved whatever the agent did. If only unmet ones were, the pairs
    that are left out would depend on their outcome.
    """

    def __init__(self, sandboxes: Sandboxes, session: Session) -> None:
        self._sandboxes = sandboxes
        self._session = session
        self._proofs: dict[str, ProofRecord] = {}
        self._faults: dict[str, str] = {}

    def run_checks(self, target: Target, work: Work, checks: Sequence[str]) -> list[CheckResult]:
        """One result for each check. Raises Unproved."""
        own = own_checks(target)
        reference = work.reference(target)
        on_reference: dict[str, CheckResult] = {}
        for group in (list(own), [check for check in checks if check not in own]):
            if any(check in group for check in checks):
                on_reference |= self._prove_checks(target, reference, group)
        reads_reply = map(READS_REPLY.search, (*checks, support_code(target.suite)))
        if work.changes == reference.changes and (
            work.reply == reference.reply or not any(reads_reply)
        ):
            return [on_reference[check] for check in checks]
        results = try_checks(self._sandboxes, target, work, checks)
        for check, result in zip(checks, results, strict=True):
            # A check that the reference fails may have stopped there before its missing program.
            if not on_reference[check].met and (lack := what_it_lacks(target, check, result)):
                raise _untrusted(target, check, lack)
        return results

    def prove_verifier(self, target: Target, used: SandboxFacts | None = None) -> ProofRecord:
        """The proof in the sandbox that an episode used, or else in today's. Raises Unproved."""
        task = target.environment, target.task.reference.files
        keys = [
            digest(task, facts.image_id, facts.enforced["network"])
            for facts in filter(None, (used, self._sandboxes.facts(target)))
        ]
        stored = self._session.store.find(ProofRecord, keys[0])
        return stored or self._once(keys[-1], partial(self._try_verifier, target))

    def trusted(
        self, target: Target, given: Verification, used: SandboxFacts | None
    ) -> Verification:
        """An episode's verification, as it is to be scored. Raises Unproved."""
        proved = self.prove_verifier(target, used).verification
        assert proved is not None
        # The verifier works on the solution, so it was the agent's work that broke it.
        if given.reward is None and proved.reward:
            return given.model_copy(update={"reward": 0.0})
        if given.reward and (replaced := sorted({*given.replaced} - {*proved.replaced})):
            reason = (
                f"The agent replaced {', '.join(replaced)}, which the verifier runs, so its "
                f"reward of {given.reward:g} is not trusted."
            )
            return given.model_copy(update={"reward": None, "reason": reason, "output": ""})
        return given

    def _prove_checks(
        self, target: Target, reference: Work, checks: list[str]
    ) -> dict[str, CheckResult]:
        def prove() -> ProofRecord:
            results, faults = try_on_reference(self._sandboxes, target, reference, checks)
            if faults:
                raise _untrusted(target, *next(iter(faults.items())))
            return ProofRecord(results=tuple(results[check] for check in checks))

        start = [(path, entry.kind, entry.blob) for path, entry in reference.start.items()]
        key = key_of(
            (sorted(start), reference.changes, reference.reply),
            (checks, list(own_checks(target)), support_digest(target.suite)),
            (self._sandboxes.identity(target), self._sandboxes.programs("\n".join(checks))),
            support_programs(target.suite, self._sandboxes),
        )
        return dict(zip(checks, self._once(key, prove).results, strict=True))

    def _try_verifier(self, target: Target) -> ProofRecord:
        found, account = try_verifier(target, self._sandboxes, solved=target.has_solution)
        if found and found.reward is not None:
            lacks_something = _OFFLINE.search(found.output) or any(
                not name.startswith(MODULE) for name in missing_in(found.output)
            )
            if found.reward > 0 if target.has_solution else not lacks_something:
                return ProofRecord(verification=found)
        fault = "fails on the task's own solution" if target.has_solution else "cannot run"
        raise Unproved(f"The verifier of {'/'.join(target.address)} {fault}. {account}")

    def _once(self, key: str, prove: Callable[[], ProofRecord]) -> ProofRecord:
        def make() -> ProofRecord:
            if key not in self._faults:
                try:
                    return prove()
                except Unproved as fault:
                    self._faults[key] = str(fault)
            raise Unproved(self._faults[key])

        # On a cluster, each read of the store is a call to the driver.
        if key not in self._proofs:
            self._proofs[key] = self._session.once(ProofRecord, key, make)
        return self._proofs[key]


def _untrusted(target: Target, check: str, cause: str) -> Unproved:
    text = own_checks(target).get(check)
    shown = f"`{check.strip():.120}`" + (f" ({text.strip():.120})" if text else "")
    place = "/".join(target.address)
    return Unproved(
        f"In {place}, the check {shown} is not trusted. {cause} Mend it, and run again."
    )


@lru_cache(maxsize=4)
def support_digest(suite: Suite) -> str:
    """A hash of a suite's check files."""
    return digest(suite.check_files)


@lru_cache(maxsize=4)
def support_programs(suite: Suite, sandboxes: Sandboxes) -> dict[str, str]:
    """What a suite's check files and `tools` use of this machine."""
    return sandboxes.programs(" ".join([support_code(suite), *suite.header.tools]))
