"""The steps of a trial that need a model or a sandbox. Each is done once for a run folder."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import cache, partial
from typing import TypeVar

from weave.agents.patch import NO_PATCH
from weave.agents.spec import build_agent
from weave.arms.contract import Aid, Recall, Trial
from weave.code.fingerprint import Code
from weave.engine.aided import fetched, run_aided
from weave.engine.plan import Work
from weave.episode import Episode, Sandboxes, find_episode, prove_agent
from weave.errors import InfrastructureError, InputError, Pending
from weave.hashing import key_of
from weave.models.contract import Model, ModelFacts
from weave.models.spec import ModelSpec
from weave.redaction import redact
from weave.retries import LimitReached
from weave.scoring.examiner import Examiner, Pair
from weave.scoring.prover import Unproved
from weave.scoring.scorer import Scorer
from weave.store.folder import Stored
from weave.store.ledger import Metered, Recorded
from weave.store.manifest import NO_TEXT, Address, ArmRow, Failure, Scoring
from weave.store.migrations import EarlierEpisodes
from weave.store.reads import Dependencies
from weave.store.records import EpisodeRecord, FindingRecord, ScoreRecord
from weave.store.session import Kept, Session
from weave.suite.suite import Target
from weave.threads import at_once
from weave.tree import store_tree

Job = TypeVar("Job")
Result = TypeVar("Result")


class EpisodePending(Pending):
    """An episode is not in the folder. It carries what a comparison with an earlier one needs."""

    def __init__(self, inputs: Mapping[str, str], changed: Sequence[str]) -> None:
        super().__init__(inputs, changed)
        self.inputs = inputs
        self.changed = changed


class Harness:
    """Shared by threads, of which at most `workers` are in a sandbox or at a model at once."""

    def __init__(
        self, work: Work, session: Session, sandboxes: Sandboxes, starts: Mapping[Address, str]
    ) -> None:
        self.work = work
        self.session = session
        self.sandboxes = sandboxes
        self.starts = starts
        self.models = {label: session.model(spec) for label, spec in work.models.items()}
        _require_distinct(work.models, self.models)
        store, facts = session.store, self._facts
        self.scorers = [
            Scorer(each.rubric, session, sandboxes, facts(each.judge), each.repeat)
            for each in work.scorings
        ]
        self.examiners = [
            Examiner(each.diagnostic, session, sandboxes, facts(each.judge), facts(each.embedder))
            for each in work.diagnoses
        ]
        self._earlier = EarlierEpisodes(store)
        self._agent_code = work.agent.code if work.agent else None
        self._dependencies: dict[Code, Dependencies] = {}
        self._workers = threading.Semaphore(work.config.workers)

    def described(self, scoring: Scoring) -> Scoring:
        """A scoring, with the files that its rubric has read by now."""
        for scorer, planned in zip(self.scorers, self.work.scorings, strict=True):
            known = self._dependencies.get(planned.rubric.code)
            if known and scorer.scoring.id == scoring.id:
                return scoring.model_copy(update={"files": known.files_beside()})
        return scoring

    def together(self, do: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
        """Do the jobs at once, so that a provider's drift hits all arms alike."""
        return list(map(do, jobs)) if self.session.looking else at_once(do, jobs)

    def prove_agent(self, trial: Trial, targets: Sequence[Target]) -> None:
        """Stop now if the agent is a program that cannot run in one of the sandboxes."""
        prove_agent(self._episode(trial, Aid()).agent, targets, self.sandboxes)

    def attempt(self, trial: Trial, aid: Aid) -> Kept[EpisodeRecord]:
        """The agent's work on a target. Two arms that give the same aid share one episode."""
        store = self.session.store
        if aid.episode:
            return Kept(aid.episode, store.get(EpisodeRecord, aid.episode))
        episode = self._episode(trial, aid)
        parts = episode.inputs(self.sandboxes) | {"the memory": aid.version}
        inputs = {name: key_of(part)[:12] for name, part in parts.items()}
        key, lookup = key_of(inputs), cache(partial(find_episode, self.sandboxes, store))

        def run() -> EpisodeRecord:
            if not aid.is_ingestion:
                # An episode that could not be scored is not worth its cost.
                for scorer in self.scorers:
                    scorer.prove(trial.target)
            return run_aided(episode, aid, self.sandboxes, store.blobs, inputs)

        earlier = None if lookup(key).record else self._from_earlier_release(trial, aid, episode)
        try:
            return self._once(
                EpisodeRecord,
                key,
                (lambda: earlier.model_copy(update={"inputs": inputs})) if earlier else run,
                self._agent_code,
                locate=lambda each: lookup(each).key,
                free=earlier is not None,
            )
        except Pending:
            raise EpisodePending(inputs, lookup(key).changed) from None

    def score(
        self, target: Target, episode: EpisodeRecord
    ) -> Iterator[tuple[str, Kept[ScoreRecord] | Failure]]:
        """Each scoring's reading of the work. It is told nothing of the arm."""
        for scorer, scoring in zip(self.scorers, self.work.scorings, strict=True):
            score = partial(self._score, scorer, target, episode, scoring.judge)
            key, code = scorer.key(target, episode), scoring.rubric.code
            yield scorer.scoring.id, _or_failure(partial(self._once, ScoreRecord, key, score, code))

    def examine(
        self,
        trial: Trial,
        arm: ArmRow,
        recall: Recall,
        episode: Kept[EpisodeRecord],
        baseline: Kept[EpisodeRecord],
    ) -> Iterator[tuple[str, str | Failure]]:
        """Each diagnostic's reading of an arm's episode beside its baseline's."""
        injection = recall.injection or fetched(episode.record, self.session.store.blobs)
        keys, target = (episode.key, baseline.key), trial.target
        pair = Pair(target, keys, injection, target.probe(arm.probe))
        for examiner, diagnosis in zip(self.examiners, self.work.diagnoses, strict=True):
            if bool(arm.probe) == examiner.diagnostic.examines_baits:
                find = partial(self._find, examiner, pair, diagnosis.judge, diagnosis.embedder)
                key, code = examiner.key(pair), diagnosis.diagnostic.code
                found = _or_failure(partial(self._once, FindingRecord, key, find, code))
                yield examiner.diagnosis.id, found.key if isinstance(found, Kept) else found

    def _score(
        self, scorer: Scorer, target: Target, episode: EpisodeRecord, spec: ModelSpec | None
    ) -> ScoreRecord:
        judge = self._recorded(spec, "judge", scorer.scoring.repeat)
        return scorer.score(target, episode, judge)

    def _find(self, examiner: Examiner, pair: Pair, *specs: ModelSpec | None) -> FindingRecord:
        judge, embedder = (self._recorded(spec, "diagnostic") for spec in specs)
        return examiner.examine(pair, judge, embedder)

    def _once(
        self,
        kind: type[Stored],
        key: str,
        make: Callable[[], Stored],
        code: Code | None,
        *,
        locate: Callable[[str], str] = str,
        free: bool = False,
    ) -> Kept[Stored]:
        """The key of a user's own plug-in also holds what that plug-in is seen to read."""
        watched = code if code and not code.is_shipped else None
        if watched and watched not in self._dependencies:
            self._dependencies.setdefault(watched, Dependencies(self.session.store, watched))

        def work() -> Stored:
            with self._workers, watched.reads.watching() if watched else nullcontext():
                return make()

        dependencies = self._dependencies[watched] if watched else None
        return self.session.kept(
            kind, key, work, dependencies=dependencies, locate=locate, free=free
        )

    def _episode(self, trial: Trial, aid: Aid) -> Episode:
        assert self.work.agent is not None
        target, blobs = trial.target, self.session.store.blobs
        model: Model | None = self.models.get(trial.model or "")
        limits, stage = self.work.config.limits(target), "ingest" if aid.is_ingestion else "agent"
        agent = build_agent(
            self.work.agent,
            model=model and Metered(model, self.session.ledger, stage),
            model_identity=model.facts.identity if model else "",
            model_name=self.work.models[trial.model].name if model and trial.model else "",
            context_window=model.context_window if model else None,
            limits=limits,
            reference=target.task.reference,
            blobs=blobs,
            patch=aid.patch,
        )
        injection = aid.recall and aid.recall.injection
        return Episode(
            agent,
            target,
            start=store_tree({}, blobs) if aid.is_ingestion else self.starts[target.address],
            recall=injection.text if injection else NO_TEXT,
            repeat=trial.repeat,
            max_seconds=limits.max_seconds,
            read_only=aid.files,
            notes=aid.notes,
            guidance=aid.guidance,
            native_memory=aid.native_memory,
        )

    def _from_earlier_release(
        self, trial: Trial, aid: Aid, episode: Episode
    ) -> EpisodeRecord | None:
        model = self.models.get(trial.model or "")
        if not (self._earlier and model) or replace(aid, recall=None, patch=NO_PATCH) != Aid():
            return None
        config, facts = self.work.config, self.sandboxes.facts(trial.target)
        settings = config.model_dump(include={"max_steps", "max_seconds", "max_tokens", "network"})
        settings["agent"] = config.agent
        settings["agent_version"] = getattr(self.work.agent, "version", None)
        given = episode.start, episode.recall, next(iter(aid.patch.identity), None), trial.repeat
        return self._earlier.find(trial.target, model, settings, given, facts)

    def _facts(self, spec: ModelSpec | None) -> ModelFacts | None:
        return self.session.model(spec).facts if spec else None

    def _recorded(
        self, spec: ModelSpec | None, stage: str, scope: object = None
    ) -> Recorded | None:
        session = self.session
        return Recorded(session.model(spec), session.ledger, stage, scope) if spec else None


def _require_distinct(specs: Mapping[str, ModelSpec], models: Mapping[str, Model]) -> None:
    """A header that may be a key is no part of a model's identity, so that a new key is free."""
    first: dict[str, ModelSpec] = {}
    for label, spec in specs.items():
        twin = first.setdefault(models[label].facts.identity, spec)
        if twin.parameters != spec.parameters:
            raise InputError(
                f"{twin.label} and {label} differ only in a value that may be a key, so they would "
                "share their episodes. Run each in a folder of its own."
            )


def _or_failure(make: Callable[[], Result]) -> Result | Failure:
    """One judge that is down takes nothing from the episode, or from another judge."""
    try:
        return make()
    except Unproved as fault:
        return Failure(kind="check", message=str(fault))
    except LimitReached:
        raise
    except InfrastructureError as error:
        return Failure(kind="infrastructure", message=redact(str(error)))
