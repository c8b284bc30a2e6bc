"""Turns a manifest's rows into distinct episodes, and runs and scores those that are missing."""

from dataclasses import dataclass
from functools import partial

from weave.agents.contract import AgentLimits
from weave.agents.patch import NO_PATCH
from weave.engine.executor import Order
from weave.engine.journal import Accounts, Fields, Journal
from weave.engine.outfit import Outfit
from weave.episode.execute import prove_agent, store_starts
from weave.errors import InfrastructureError, Stopped
from weave.models.usage import known_or_estimated
from weave.retries import with_engine_retries
from weave.store.ledger import Metered
from weave.store.manifest import EpisodeRow, Failure
from weave.store.records import EpisodeRecord, ScoreRecord
from weave.suite.suite import Target


@dataclass(frozen=True, slots=True)
class EpisodeJob:
    """One distinct episode."""

    key: str
    order: Order
    target: Target
    model: str


class EpisodeStage:
    """Only this writes episodes to the store, wherever they ran."""

    def __init__(self, outfit: Outfit) -> None:
        self._outfit = outfit
        self._session = outfit.session
        self._store = outfit.session.store
        self._chats = {
            label: Metered(model, outfit.session.ledger, "agent")
            for label, model in outfit.models.items()
        }

    def prove_agent(self) -> None:
        """Stop now if the agent is a program that cannot run in one of the sandboxes."""
        plan = self._outfit.plan
        if plan.agent.needs_sandbox:
            row, target = next(plan.episodes()), plan.targets[0]
            order = self._order(row, plan.config.limits(target), "", "")
            episode = order.episode(target, self._chats[row.model], self._store.blobs)
            prove_agent(episode.agent, plan.targets, self._outfit.sandboxes)

    def run(self, journal: Journal) -> None:
        workers = self._outfit.plan.config.workers
        accounts = Accounts(self._stored, self._cost)
        journal.work_through("episodes", self.jobs(journal), self._work, workers, accounts)

    def jobs(self, journal: Journal) -> list[tuple[EpisodeJob, list[int]]]:
        """Each distinct episode, with the rows that share it. A row that lacks its recall waits."""
        outfit, plan, blobs = self._outfit, self._outfit.plan, self._store.blobs
        targets = {target.address: target for target in plan.targets}
        limits = {target.address: plan.config.limits(target) for target in plan.targets}
        starts = store_starts(plan.targets if journal.episodes else (), blobs)
        no_recall = blobs.put(b"")
        recalling = {arm.name for arm in plan.arms if arm.recalls}
        recall_of = journal.manifest.recall_finder()
        jobs: dict[str, tuple[EpisodeJob, list[int]]] = {}
        for index, row in enumerate(journal.episodes):
            recall, target = recall_of(row), targets[row.address]
            if recall and recall.failure:
                journal.episodes[index] = row.model_copy(update={"failure": recall.failure})
            elif recall or row.arm not in recalling:
                text = recall.injection.text if recall and recall.injection else no_recall
                order = self._order(row, limits[row.address], starts[row.address], text)
                key = order.episode(target, self._chats.get(row.model), blobs).key(outfit.sandboxes)
                _, rows = jobs.setdefault(key, (EpisodeJob(key, order, target, row.model), []))
                rows.append(index)
        return list(jobs.values())

    def _order(self, row: EpisodeRow, limits: AgentLimits, start: str, recall: str) -> Order:
        plan, model = self._outfit.plan, self._outfit.models.get(row.model)
        spec = plan.agents[row.model]
        return Order(
            agent=plan.agent,
            patch=plan.patches.get(row.arm, NO_PATCH),
            limits=limits,
            model_identity=model.facts.identity if model else "",
            model_name=spec.name if spec else "",
            context_window=model.context_window if model else None,
            start=start,
            recall=recall,
            repeat=row.repeat,
        )

    def _stored(self, job: EpisodeJob) -> Fields | None:
        """The job's result, if both its episode and its score are in the store."""
        record, scorer = self._store.find(EpisodeRecord, job.key), self._outfit.scorer
        if record is None:
            return None
        scores = {scorer.scoring.id: scorer.key(job.target, record)} if scorer else {}
        if not all(self._store.find(ScoreRecord, key) for key in scores.values()):
            return None
        return {"record": job.key, "scores": scores}

    def _cost(self, job: EpisodeJob, fields: Fields) -> float | None:
        if "record" not in fields:
            return None
        model, scorer = self._outfit.models.get(job.model), self._outfit.scorer
        usage = self._store.get(EpisodeRecord, job.key).usage
        working = known_or_estimated(model.facts.priced(usage), model.prices) if model else 0
        judging = scorer.cost(fields["scores"][scorer.scoring.id]) if scorer else 0
        return None if judging is None else working + judging

    def _work(self, job: EpisodeJob) -> Fields:
        try:
            record = self._store.find(EpisodeRecord, job.key) or self._execute(job)
        except InfrastructureError as error:
            return {"failure": Failure(kind="infrastructure", message=str(error))}
        scorer = self._outfit.scorer
        scores = {scorer.scoring.id: scorer.score(job.target, record)} if scorer else {}
        return {"record": job.key, "scores": scores}

    def _execute(self, job: EpisodeJob) -> EpisodeRecord:
        stop = self._session.stop
        attempt = partial(
            self._outfit.executor.execute, job.order, job.target, self._chats.get(job.model)
        )
        record, blobs = with_engine_retries(attempt, stop)
        if stop.is_set() and record.workspace_lost:
            # Stopping ends the sandboxes, which is not the agent's doing.
            raise Stopped
        for content in blobs:
            self._store.blobs.put(content)
        self._store.put(job.key, record)
        return record
