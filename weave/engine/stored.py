"""Adds scorings or diagnoses to a stored run, by trials whose episodes are there already."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from importlib.metadata import version

from weave.analysis.current import current_manifest
from weave.analysis.joining import named_parts, superseded
from weave.arms.contract import Aid, Arm, Recall, Trial
from weave.engine.harness import Harness
from weave.engine.plan import Plan, PlannedDiagnosis, PlannedScoring, Work
from weave.engine.run import carry_out
from weave.errors import InputError
from weave.models.spec import read_model_spec
from weave.plugins import plugin_names
from weave.scoring import Diagnostic
from weave.scoring.choice import Chosen, choose_diagnostic, choose_rubric
from weave.settings import RunConfig
from weave.store.folder import Store
from weave.store.manifest import ArmRow, Manifest
from weave.store.session import open_session
from weave.suite.suite import Target, core_targets


class _StoredArm(Arm):
    def __init__(self, row: ArmRow, earlier: Manifest) -> None:
        super().__init__(row)
        self._recall_of = earlier.recall_finder()
        own = (each for each in earlier.episodes if each.arm == row.name and each.record)
        self.episodes = {(each.address, each.model, each.repeat): each for each in own}

    def aid(self, trial: Trial) -> Aid:
        episode = self.episodes[trial.target.address, trial.model or "", trial.repeat]
        row = self._recall_of(episode)
        if row is None:
            return Aid(episode=episode.record)
        recall = Recall(row.injection, row.record, row.walk, (row.model, row.repeat))
        return Aid(recall, episode=episode.record)

    def takes_part(self, trial: Trial) -> bool:
        return (trial.target.address, trial.model, trial.repeat) in self.episodes


def rescore_run(config: RunConfig, judges: Sequence[str], *, progress: bool) -> int:
    """Write a manifest with the new scorings beside the old ones, and return its number."""

    def work(_: Manifest, targets: list[Target]) -> Work:
        scorings: list[PlannedScoring] = []
        names: list[str | None] = [*dict.fromkeys(judges)]
        for name in names or [None]:
            rubric, judge = choose_rubric(config.rubric_for(targets[0].suite), name, targets)
            if rubric is None:
                raise InputError("Rescoring needs a rubric, such as --rubric checklist.")
            if judge or not scorings:
                repeats = range(config.repeats if judge else 1)
                scorings += [PlannedScoring(rubric, judge, repeat) for repeat in repeats]
        return Work(config, scorings=tuple(scorings))

    return _add(config, "rescore", work, progress)


def diagnose_run(config: RunConfig, sources: Sequence[object], *, progress: bool) -> int:
    """Write a manifest with the new findings, and return its number. An edit replaces the old."""
    if not sources:
        raise InputError(f"Name a --diagnostic: {', '.join(plugin_names('diagnostics'))}.")
    diagnoses = []
    for chosen in _distinct(map(choose_diagnostic, sources)):
        if chosen.plugin.needs_judge and not config.judge:
            raise InputError(f"The diagnostic {chosen.name} asks a model. Name one with --judge.")
        judge = read_model_spec(config.judge or "") if chosen.plugin.needs_judge else None
        embedder = read_model_spec(config.embedder) if chosen.plugin.needs_embedder else None
        diagnoses.append(PlannedDiagnosis(chosen, judge, embedder))

    def work(earlier: Manifest, _: list[Target]) -> Work:
        if len(earlier.arms) == 1:
            raise InputError("This run has no recall to examine. Run it with a --memory.")
        wants_baits = any(each.diagnostic.plugin.examines_baits for each in diagnoses)
        if wants_baits and not any(arm.probe for arm in earlier.arms):
            raise InputError("No bait was planted in this run. Run it with --probes.")
        return Work(config, diagnoses=tuple(diagnoses))

    return _add(config, "diagnose", work, progress)


def _distinct(diagnostics: Iterable[Chosen[Diagnostic]]) -> Iterator[Chosen[Diagnostic]]:
    """Two lambdas, or two objects of one class, have one name. The later ones get a number."""
    uses = Counter[str]()
    for each in {(each.name, each.version): each for each in diagnostics}.values():
        uses[each.name] += 1
        number = uses[each.name]
        yield replace(each, name=f"{each.name} #{number}") if number > 1 else each


def _add(
    config: RunConfig, command: str, work: Callable[[Manifest, list[Target]], Work], progress: bool
) -> int:
    Store(config.folder).require_run()
    with open_session(config.folder, progress=progress) as session:
        earlier = _current(session.store)
        suite = session.store.get_suite(earlier.suite)
        every = {target.address: target for target in core_targets(suite)}
        targets = [every[row.address] for row in earlier.targets]
        config = config.model_copy(update={"image": earlier.settings.get("image")})
        cells: dict[tuple[str | None, str], int] = {}
        for row in earlier.episodes:
            cells[row.model, row.arm] = max(cells.get((row.model, row.arm), 0), row.repeat + 1)
        arms: list[Arm] = [_StoredArm(row, earlier) for row in earlier.arms]
        plan = Plan(config, suite, targets, arms, cells, work(earlier, targets))
        carry_out(plan, session, lambda harness, _: _extended(earlier, command, harness, targets))
        return session.number


def _current(store: Store) -> Manifest:
    """All that the folder's report shows, without that report's remarks on what it leaves out."""
    if store.manifest_numbers():
        number, joined = current_manifest(store)
        lead = store.get_manifest(number)
        if any(row.record for row in lead.episodes):
            return (joined or lead).model_copy(update={"notes": lead.notes})
    raise InputError(f"{store.folder} has no episode. Make some with `weave run`.")


def _extended(earlier: Manifest, command: str, harness: Harness, targets: list[Target]) -> Manifest:
    scorings = {each.scoring.id: each for each in harness.scorers}
    diagnoses = [each.diagnosis for each in harness.examiners]
    rows = []
    for row, target in zip(earlier.targets, targets, strict=True):
        metrics = {name: scorer.rubric.metrics(target) for name, scorer in scorings.items()}
        rows.append(row.model_copy(update={"metrics": row.metrics | metrics}))
    old_scorings = (each for each in earlier.scorings if each.id not in scorings)
    return earlier.model_copy(
        update={
            "command": command,
            "state": "running",
            "started": datetime.now(UTC),
            "weave_version": version("weave-bench"),
            "notes": earlier.notes[earlier.own_notes :],
            "own_notes": 0,
            "scorings": (*old_scorings, *(each.scoring for each in scorings.values())),
            "new_scorings": len(scorings) or earlier.new_scorings,
            "diagnoses": superseded(earlier.diagnoses, diagnoses, named_parts),
            "targets": tuple(rows),
        }
    )
