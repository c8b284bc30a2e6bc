"""Tries checks and verifiers on the reference, since one that cannot run would read as unmet."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from weave.agents.contract import Agent, AgentLimits
from weave.agents.proving import NoopAgent, ReferenceAgent
from weave.blobs import MemoryBlobs
from weave.episode import Episode, Sandboxes, run_episode, store_starts
from weave.hashing import digest, key_of
from weave.sandbox import READ_ONLY_FOLDER, SandboxFacts
from weave.sandbox.mentions import MODULE, missing_in
from weave.scoring.checks import CheckResult, run_checks, try_checks
from weave.scoring.faults import (
    SILENCING,
    is_plain_no,
    support_code,
    what_it_lacks,
    why_it_cannot_run,
)
from weave.scoring.work import Work
from weave.store.folder import Store
from weave.store.records import Record, Verification
from weave.suite.suite import Suite, Target
from weave.threads import KeyedLocks
from weave.tree import Entry, text_of

_SHOWN_CHARACTERS = 500
_READS_REPLY = re.compile(f"WEAVE_REPLY|{READ_ONLY_FOLDER}/reply")
_NEGATION = re.compile(r"(?:^|[\s;(])(?:!|-z)\s")
_OFFLINE = re.compile("Could not resolve|failure in name resolution|Network is unreachable")


class Unproved(Exception):
    """A check or a verifier cannot be trusted, so there is no score. The message names it."""


class ProofRecord(Record):
    """What a target's checks, or its verifier, made of its reference."""

    folder = "proofs"
    results: tuple[CheckResult, ...] = ()
    verification: Verification | None = None


class Prover:
    """Shared by threads. A proof is stored; a failed one is tried once in each invocation.

    All of a target's checks are proved whatever the agent did. If only unmet ones were, the pairs
    that are left out would depend on their outcome.
    """

    def __init__(self, sandboxes: Sandboxes, store: Store | None) -> None:
        self._sandboxes = sandboxes
        self._store = store
        self._locks = KeyedLocks()
        self._known: dict[str, ProofRecord | str] = {}

    def run_checks(self, target: Target, work: Work, checks: Sequence[str]) -> list[CheckResult]:
        """One result for each check. Raises Unproved."""
        own = _own_checks(target)
        reference = work.reference(target)
        on_reference: dict[str, CheckResult] = {}
        for group in (list(own), [check for check in checks if check not in own]):
            if any(check in group for check in checks):
                on_reference |= self._prove_checks(target, reference, group)
        if work.changes == reference.changes and (
            work.reply == reference.reply or not _reads_reply(target, *checks)
        ):
            return [on_reference[check] for check in checks]
        results = try_checks(self._sandboxes, target, work, checks)
        for check, result in zip(checks, results, strict=True):
            # With no work to pass it, a check may have stopped short of what it lacks.
            if not on_reference[check].met and (lack := what_it_lacks(target, check, result)):
                raise _cannot_run(target, check, lack)
        return results

    def prove_verifier(self, target: Target, used: SandboxFacts | None = None) -> ProofRecord:
        """The proof in the sandbox that an episode used, or else in today's. Raises Unproved."""
        native = target.environment.native
        keys = [
            digest(native, target.task.reference.files, facts.image_id, facts.enforced["network"])
            for facts in filter(None, (used, self._sandboxes.facts(target)))
        ]
        stored = self._store.find(ProofRecord, keys[0]) if self._store else None
        return stored or self._once(keys[-1], partial(self._try_verifier, target))

    def trusted(
        self, target: Target, given: Verification, used: SandboxFacts | None
    ) -> Verification:
        """An episode's verification, as it is to be scored. Raises Unproved."""
        proved = self.prove_verifier(target, used).verification
        if proved is None:
            return given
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
        start = [(path, entry.kind, entry.blob) for path, entry in reference.start.items()]
        key = key_of(
            (sorted(start), reference.changes, reference.reply),
            (checks, list(_own_checks(target)), support_digest(target.suite)),
            (self._sandboxes.identity(target), self._sandboxes.programs("\n".join(checks))),
            support_programs(target.suite, self._sandboxes),
        )
        proof = self._once(key, partial(self._try_checks, target, reference, checks))
        return dict(zip(checks, proof.results, strict=True))

    def _try_checks(self, target: Target, reference: Work, checks: list[str]) -> ProofRecord:
        results = try_checks(self._sandboxes, target, reference, checks)
        spoken = self._unsilenced(target, reference, dict(zip(checks, results, strict=True)))
        for check, result in zip(checks, results, strict=True):
            said = spoken.get(check, result)
            if cause := why_it_cannot_run(target, check, said):
                raise _cannot_run(target, check, cause)
            if not (result.met or is_plain_no(said)) and _should_pass(target, reference, check):
                raise _cannot_run(target, check, f"It fails on the reference too. {said.reason}")
        return ProofRecord(results=tuple(results))

    def _unsilenced(
        self, target: Target, reference: Work, results: dict[str, CheckResult]
    ) -> dict[str, CheckResult]:
        """The checks whose errors may have gone to /dev/null, run again with those shown."""
        suite = target.suite
        doubtful = [
            check
            for check, result in results.items()
            if result.exit_code is not None and (not result.met or _NEGATION.search(check))
            if SILENCING.search(check) or (not result.met and SILENCING.search(support_code(suite)))
        ]
        if not doubtful:
            return {}
        blobs = MemoryBlobs(reference.blobs)
        files = {
            path: Entry(entry.kind, blobs.put(SILENCING.sub(" ", text).encode()))
            for path, entry in suite.check_files.items()
            if (text := text_of(entry, suite.blobs))
        }
        again = run_checks(
            self._sandboxes.backend,
            self._sandboxes.spec(target),
            [SILENCING.sub(" ", check) for check in doubtful],
            replace(reference, blobs=blobs),
            suite.check_files | files,
        )
        return dict(zip(doubtful, again, strict=True))

    def _try_verifier(self, target: Target) -> ProofRecord:
        native, reference = target.environment.native, target.task.reference
        assert native is not None
        is_solved = bool(native.solution or reference.files)
        agent = ReferenceAgent(reference, target.suite.blobs) if is_solved else NoopAgent()
        found = verified(target, self._sandboxes, agent)
        if found and found.reward is not None:
            stumbled = _OFFLINE.search(found.output) or any(
                not name.startswith(MODULE) for name in missing_in(found.output)
            )
            if found.reward > 0 if is_solved else not stumbled:
                return ProofRecord(verification=found)
        is_closed = self._sandboxes.agent_spec(target).network == "none" and not native.offline
        fault = "fails on the task's own solution" if is_solved else "cannot run"
        hint = " If it needs the network, allow that with --network open." * is_closed
        raise Unproved(f"The verifier of {'/'.join(target.address)} {fault}. {told(found)}{hint}")

    def _once(self, key: str, prove: Callable[[], ProofRecord]) -> ProofRecord:
        with self._locks.holding(key):
            if key not in self._known:
                try:
                    self._known[key] = self._stored_or_made(key, prove)
                except Unproved as fault:
                    self._known[key] = str(fault)
        if isinstance(known := self._known[key], str):
            raise Unproved(known)
        return known

    def _stored_or_made(self, key: str, prove: Callable[[], ProofRecord]) -> ProofRecord:
        if self._store and (stored := self._store.find(ProofRecord, key)):
            return stored
        proof = prove()
        if self._store:
            self._store.put(key, proof)
        return proof


def verified(target: Target, sandboxes: Sandboxes, agent: Agent) -> Verification | None:
    """What a benchmark's verifier makes of the work of an agent that needs no model."""
    blobs = MemoryBlobs(target.suite.blobs)
    start = store_starts([target], blobs)[target.address]
    episode = Episode(agent, target, start, blobs.put(b""), 0, AgentLimits().max_seconds)
    return run_episode(episode, sandboxes, blobs).verification


def told(verification: Verification | None) -> str:
    """A verification in words."""
    if verification is None:
        return "The container was wrecked, or the work could not be handed over."
    return f"{verification.reason} {verification.output.strip()[-_SHOWN_CHARACTERS:]}".strip()


def _own_checks(target: Target) -> dict[str, str]:
    """Each check of a criterion or preference, with what it decides."""
    requirements = (*target.task.criteria, *target.preferences)
    return {each.check: each.text for each in requirements if each.check}


def _should_pass(target: Target, reference: Work, check: str) -> bool:
    """Whether the suite records the part of the work at which the check looks."""
    if check not in _own_checks(target):
        return False
    if _READS_REPLY.search(check) and not reference.delivers("reply"):
        return False
    parts = ("files", "reply") if target.deliverable == "both" else (target.deliverable,)
    return all(map(reference.delivers, parts))


def _reads_reply(target: Target, *checks: str) -> bool:
    return any(map(_READS_REPLY.search, (*checks, support_code(target.suite))))


def _cannot_run(target: Target, check: str, cause: str) -> Unproved:
    text = _own_checks(target).get(check)
    shown = f"`{check.strip():.120}`" + (f" ({text.strip():.120})" if text else "")
    place = "/".join(target.address)
    return Unproved(f"In {place}, the check {shown} cannot run. {cause} Mend it, and run again.")


@lru_cache(maxsize=4)
def support_digest(suite: Suite) -> str:
    """The name of a suite's check files."""
    return digest(suite.check_files)


@lru_cache(maxsize=4)
def support_programs(suite: Suite, sandboxes: Sandboxes) -> dict[str, str]:
    """What a suite's check files and `tools` use of this machine."""
    return sandboxes.programs(" ".join([support_code(suite), *suite.header.tools]))
