"""Adds scorings or diagnoses to a stored run. No agent and no memory runs."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.metadata import version

from weave.engine.diagnose import PROBES, Diagnoser
from weave.engine.journal import Accounts, Fields, Journal
from weave.episode.sandboxes import Sandboxes
from weave.errors import InputError
from weave.models.spec import DEFAULT_EMBEDDER, read_model_spec
from weave.plugins import load_plugin, plugin_names
from weave.scoring.diagnostic import Diagnostic
from weave.scoring.rubric import choose_rubric
from weave.scoring.score import Scorer
from weave.settings import RunConfig
from weave.store.folder import Store
from weave.store.ledger import LIMIT_FLAG
from weave.store.manifest import Address, EpisodeRow
from weave.store.records import EpisodeRecord, ScoreRecord
from weave.store.session import Session, open_session
from weave.suite.suite import Target, core_targets


@dataclass(frozen=True)
class _Visit:
    session: Session
    journal: Journal
    sandboxes: Sandboxes
    targets: dict[Address, Target]


def rescore_run(config: RunConfig, judges: Sequence[str], *, progress: bool) -> int:
    """Write a manifest with the new scorings beside the old ones, and return its number."""
    with _visit(config, "rescore", progress) as visit:
        targets = list(visit.targets.values())
        scorers = []
        rubric_name = config.rubric_for(targets[0].suite)
        names: Sequence[str | None] = judges
        for name in names or [None]:
            rubric, judge = choose_rubric(rubric_name, name, targets)
            if rubric is None:
                raise InputError("Rescoring needs a rubric, such as --rubric checklist.")
            scorers += [
                Scorer(visit.session, visit.sandboxes, rubric_name, rubric, judge, repeat)
                for repeat in range(config.repeats if judge else 1)
            ]
        visit.sandboxes.prepare(targets)
        visit.session.limit_cost(config.max_cost)
        with visit.journal.keeping():
            for done, scorer in enumerate({each.scoring.id: each for each in scorers}.values()):
                visit.journal.update(new_scorings=done + 1)
                _add_scoring(visit, scorer, config.workers)
        return visit.session.number


def diagnose_run(config: RunConfig, names: Sequence[str], *, progress: bool) -> int:
    """Write a manifest with the new findings beside the old ones, and return its number."""
    if not names:
        raise InputError(f"Name a --diagnostic: {', '.join(plugin_names('diagnostics'))}.")
    chosen: dict[str, Diagnostic] = {name: load_plugin("diagnostics", name)() for name in names}
    judged = [name for name, diagnostic in chosen.items() if diagnostic.needs_judge]
    if judged and not config.judge:
        raise InputError(f"The diagnostic {judged[0]} asks a model. Name one with --judge.")
    judge = read_model_spec(config.judge) if config.judge else None
    embedder = read_model_spec(config.embedder or DEFAULT_EMBEDDER)
    with _visit(config, "diagnose", progress) as visit:
        arms = visit.journal.manifest.arms
        if len(arms) == 1:
            raise InputError("This run has no recall to examine. Run it with a --memory.")
        if PROBES in chosen and not any(arm.probe for arm in arms):
            raise InputError("No bait was planted in this run. Run it with --probes.")
        diagnosers = [
            Diagnoser(
                visit.session,
                visit.sandboxes,
                name,
                diagnostic,
                judge if diagnostic.needs_judge else None,
                embedder if diagnostic.needs_embedder else None,
            )
            for name, diagnostic in chosen.items()
        ]
        visit.session.limit_cost(config.max_cost)
        with visit.journal.keeping():
            for diagnoser in diagnosers:
                diagnoser.run(visit.journal, visit.targets, config.workers)
        return visit.session.number


def _add_scoring(visit: _Visit, scorer: Scorer, workers: int) -> None:
    journal, new = visit.journal, scorer.scoring
    rows = []
    for row in journal.manifest.targets:
        metrics = scorer.rubric.metrics(visit.targets[row.address])
        rows.append(row.model_copy(update={"metrics": row.metrics | {new.id: metrics}}))
    kept = (old for old in journal.manifest.scorings if old.id != new.id)
    journal.update(scorings=(*kept, new), targets=tuple(rows))

    store = visit.session.store

    def score(row: EpisodeRow) -> Fields:
        episode = store.get(EpisodeRecord, row.record or "")
        return {"scores": row.scores | {new.id: scorer.score(visit.targets[row.address], episode)}}

    def stored(row: EpisodeRow) -> Fields | None:
        key = scorer.key(visit.targets[row.address], store.get(EpisodeRecord, row.record or ""))
        return {"scores": row.scores | {new.id: key}} if store.find(ScoreRecord, key) else None

    def cost(_: EpisodeRow, fields: Fields) -> float | None:
        return scorer.cost(fields["scores"][new.id])

    jobs = [(row, [index]) for index, row in enumerate(journal.episodes) if row.record]
    journal.work_through("scoring", jobs, score, workers, Accounts(stored, cost))


@contextmanager
def _visit(config: RunConfig, command: str, progress: bool) -> Iterator[_Visit]:
    Store(config.folder).require_run()
    with open_session(config.folder, progress=progress) as session:
        earlier = session.store.latest_manifest(lambda each: any(r.record for r in each.episodes))
        if earlier is None:
            raise InputError(f"{config.folder} has no episode. Make some with `weave run`.")
        suite = session.store.get_suite(earlier.suite)
        every = {target.address: target for target in core_targets(suite)}
        image = earlier.settings.get("image")
        kind = config.sandbox or next((facts.kind for facts in earlier.sandboxes), None)
        anew = {
            "command": command,
            "state": "running",
            "started": datetime.now(UTC),
            "weave_version": version("weave-bench"),
            "notes": tuple(note for note in earlier.notes if not note.startswith(LIMIT_FLAG)),
        }
        yield _Visit(
            session,
            Journal(session, earlier.model_copy(update=anew)),
            Sandboxes(session.resources, kind, str(image) if image else None),
            {row.address: every[row.address] for row in earlier.targets},
        )
