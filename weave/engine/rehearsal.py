"""Finds what a plan has still to do, with the run's own code. It calls and writes nothing."""

import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from weave.blobs import Blobs, MemoryBlobs
from weave.engine.episode_stage import EpisodeStage
from weave.engine.executor import LocalExecutor
from weave.engine.journal import Journal
from weave.engine.outfit import Outfit, identify
from weave.engine.plan import Plan
from weave.engine.recall import StoredRecaller
from weave.engine.recall_stage import RecallStage
from weave.episode.sandboxes import Sandboxes
from weave.errors import InputError, SetupError
from weave.sandbox.contract import SandboxFacts
from weave.store.folder import Store
from weave.store.manifest import EpisodeRow, Manifest, RecallRow
from weave.store.records import EpisodeRecord, Record, ScoreRecord
from weave.store.session import Session
from weave.suite.suite import Target


@dataclass
class Rehearsal:
    """The planned episodes, by what is left to do. Rows that share an episode are listed once."""

    outfit: Outfit
    warnings: list[str]
    to_run: list[EpisodeRow] = field(default_factory=list)
    to_score: list[EpisodeRow] = field(default_factory=list)
    """Those that are stored without a score."""
    stored: list[tuple[EpisodeRow, EpisodeRecord]] = field(default_factory=list)
    scores: list[ScoreRecord] = field(default_factory=list)
    reused_rows: int = 0
    recall_of: Callable[[EpisodeRow], RecallRow | None] = lambda _: None


class _EitherBlobs:
    """The folder's blobs, and the suite's, which a real run would have copied there."""

    def __init__(self, first: Blobs, second: Blobs) -> None:
        self._first = first
        self._second = second

    def put(self, content: bytes) -> str:
        raise AssertionError("a rehearsal keeps new blobs in memory")

    def get(self, name: str) -> bytes:
        try:
            return self._first.get(name)
        except InputError:
            return self._second.get(name)

    def size(self, name: str) -> int:
        return len(self.get(name))


class _UntouchedStore(Store):
    def __init__(self, folder: Path, suite_blobs: Blobs) -> None:
        super().__init__(folder)
        self.blobs = MemoryBlobs(_EitherBlobs(self.blobs, suite_blobs))

    def put(self, key: str, record: Record) -> None:
        """It is worked out again by the real run."""


class _RememberedSandboxes(Sandboxes):
    """Says what the folder's last run found, since finding out would start an engine."""

    def __init__(self, plan: Plan, earlier: Iterable[SandboxFacts]) -> None:
        config = plan.config
        super().__init__(ExitStack(), config.sandbox, config.image, config.network)
        usable = [each for each in earlier if config.sandbox in (None, each.kind)]
        self._earlier = [each for each in usable if each.kind == usable[0].kind]
        self._named = {self.spec(target).image for target in plan.targets}

    def facts(self, target: Target) -> SandboxFacts | None:
        try:
            return super().facts(target)
        except KeyError:
            image = self.spec(target).image
        for each in self._earlier:
            is_default = image is None and each.image not in self._named
            if each.image in (image, None) or is_default:
                return each
        return SandboxFacts(kind="", image_id="", enforced={})


def rehearse(plan: Plan, resources: ExitStack) -> Rehearsal:
    """It takes no lock, so it may be asked of a folder that a run is working in."""
    store = _UntouchedStore(plan.config.out or Path(os.devnull, "none"), plan.suite.blobs)
    store.require_ours_or_free()
    earlier = store.latest_manifest(lambda manifest: manifest.episodes)
    session = Session(store, resources, progress=False, idle=True)
    sandboxes = _RememberedSandboxes(plan, earlier.sandboxes if earlier else ())
    warnings: list[str] = []
    identities = {name: _identify(plan, name, warnings) for name in plan.memories}
    outfit = Outfit(plan, session, sandboxes, LocalExecutor(sandboxes, store.blobs), identities)
    rehearsal = Rehearsal(outfit, warnings)
    manifest = outfit.manifest()
    warnings += manifest.notes
    if store.manifest_numbers():
        _look_up(rehearsal, manifest)
    else:
        rehearsal.to_run = list(manifest.episodes)
    return rehearsal


def _identify(plan: Plan, name: str, warnings: list[str]) -> dict[str, object]:
    try:
        return identify(plan.memories[name])
    except SetupError as error:
        warnings.append(f"{name} cannot run yet. {error}")
        return {"fingerprint": "unknown"}


def _look_up(rehearsal: Rehearsal, manifest: Manifest) -> None:
    outfit = rehearsal.outfit
    session, config, scorer = outfit.session, outfit.plan.config, outfit.scorer
    recaller = StoredRecaller(session, outfit.memory_models, config.seed, config.memory_timeout)
    recalls = tuple(RecallStage(outfit.plan, outfit.arms, recaller).run(outfit.windows))
    journal = Journal(session, manifest.model_copy(update={"recalls": recalls}))
    rehearsal.recall_of = journal.manifest.recall_finder()
    jobs = EpisodeStage(outfit).jobs(journal)
    for job, indices in jobs:
        row, record = journal.episodes[indices[0]], session.store.find(EpisodeRecord, job.key)
        if record is None:
            rehearsal.to_run.append(row)
            continue
        rehearsal.reused_rows += len(indices)
        rehearsal.stored.append((row, record))
        if scorer and (score := session.store.find(ScoreRecord, scorer.key(job.target, record))):
            rehearsal.scores.append(score)
        elif scorer:
            rehearsal.to_score.append(row)
    known = {index for _, indices in jobs for index in indices}
    rehearsal.to_run += [
        row for index, row in enumerate(journal.episodes) if index not in known and not row.failure
    ]
