"""The functions that do work. `docs/running.md` describes each setting."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from weave.analysis.run import Run, open_run
from weave.engine.driver import drive
from weave.engine.dry_run import dry_run_plan
from weave.engine.plan import make_plan, select_targets
from weave.engine.revisit import diagnose_run, rescore_run
from weave.memory.contract import Memory
from weave.report.page import leave_page
from weave.settings import RunConfig, read_config
from weave.suite.sources import SuiteSource, load_suite
from weave.validation.proof import Validation, validate_targets

Folder = str | os.PathLike[str]
MemorySource = str | Callable[..., Memory]


def run(
    suite: SuiteSource | None = None,
    *,
    config: Folder | None = None,
    out: Folder | None = None,
    models: Sequence[str] | None = None,
    memories: Sequence[MemorySource] | None = None,
    judge: str | None = None,
    memory_model: str | None = None,
    embedder: str | None = None,
    rubric: str | None = None,
    recall_budget: int | Sequence[int] | None = None,
    probes: Sequence[str] | None = None,
    agent: str | None = None,
    sandbox: str | None = None,
    image: str | None = None,
    network: str | None = None,
    executor: str | None = None,
    workers: int | None = None,
    repeats: int | None = None,
    split: str | None = None,
    participants: Sequence[str] | None = None,
    sample: int | None = None,
    seed: int | None = None,
    max_steps: int | None = None,
    max_seconds: float | None = None,
    max_tokens: int | None = None,
    max_cost: float | None = None,
    memory_timeout: float | None = None,
    named_models: Mapping[str, str | Mapping[str, Any]] | None = None,
    blocks: Sequence[Mapping[str, Any]] | None = None,
    switches: Mapping[str, Mapping[str, Any]] | None = None,
    progress: bool = True,
) -> Run:
    """Do each target with and without each memory's recall, and score the work.

    Calling it again with the same `out` computes only what is missing. A memory is a name,
    `module:Class`, `file.py:Class`, a class, or a `functools.partial` of one. A setting left at
    None has its value in the `config` file, or else its default.
    """
    return _carry_out(locals(), recall_only=False)


def dry_run(suite: SuiteSource | None = None, **settings: Any) -> dict[str, Any]:
    """What `run` would do with the same settings, and a range for its cost. Nothing is called."""
    return dry_run_plan(make_plan(_read({"suite": suite, **settings})))


def recall(
    suite: SuiteSource | None = None,
    *,
    config: Folder | None = None,
    out: Folder | None = None,
    memories: Sequence[MemorySource] | None = None,
    memory_model: str | None = None,
    embedder: str | None = None,
    recall_budget: int | Sequence[int] | None = None,
    probes: Sequence[str] | None = None,
    workers: int | None = None,
    split: str | None = None,
    participants: Sequence[str] | None = None,
    sample: int | None = None,
    seed: int | None = None,
    max_cost: float | None = None,
    memory_timeout: float | None = None,
    progress: bool = True,
) -> Run:
    """Measure how much linked work each memory recalls, with no agent, judge or sandbox.

    A later `run` with the same `out` reuses these recalls, and may share its `config` file.
    """
    return _carry_out(locals(), recall_only=True)


def rescore(
    run: Run | Folder,
    *,
    judge: str | Sequence[str] | None = None,
    rubric: str | None = None,
    repeats: int | None = None,
    sandbox: str | None = None,
    workers: int | None = None,
    max_cost: float | None = None,
    progress: bool = True,
) -> Run:
    """Score a folder's latest episodes again, beside the old scores. No agent runs.

    Each judge, and each of its `repeats`, is a scoring of its own.
    """
    config = _config_for(
        run, rubric=rubric, repeats=repeats, sandbox=sandbox, workers=workers, max_cost=max_cost
    )
    judges = [judge] if isinstance(judge, str) else judge or ()
    return finished_run(config, rescore_run(config, judges, progress=progress))


def diagnose(
    run: Run | Folder,
    *,
    diagnostics: Sequence[str],
    judge: str | None = None,
    embedder: str | None = None,
    sandbox: str | None = None,
    workers: int | None = None,
    max_cost: float | None = None,
    progress: bool = True,
) -> Run:
    """Examine a folder's latest episodes with some diagnostics. No agent runs."""
    config = _config_for(
        run, judge=judge, embedder=embedder, sandbox=sandbox, workers=workers, max_cost=max_cost
    )
    names = [diagnostics] if isinstance(diagnostics, str) else diagnostics
    return finished_run(config, diagnose_run(config, names, progress=progress))


def validate(
    suite: SuiteSource,
    *,
    sandbox: str | None = None,
    image: str | None = None,
    network: str | None = None,
    workers: int | None = None,
    participants: Sequence[str] = (),
    sample: int | None = None,
    progress: bool = True,
) -> Validation:
    """Prove by execution that the reference meets every check, and that doing nothing does not."""
    config = _read(locals())
    targets = select_targets(load_suite(suite), config)
    return validate_targets(
        targets,
        sandbox=sandbox,
        image=image,
        workers=config.workers,
        shown=progress,
        network=config.network,
    )


def _config_for(run: Run | Folder, **settings: object) -> RunConfig:
    """A stored run brings its own suite."""
    folder = run.folder if isinstance(run, Run) else Path(run)
    return read_config({"suite": "", "out": folder, **settings})


def _read(arguments: Mapping[str, Any]) -> RunConfig:
    settings = {key: value for key, value in arguments.items() if key not in ("progress", "config")}
    file = arguments.get("config")
    return read_config(settings, Path(file).expanduser() if file else None)


def _carry_out(arguments: Mapping[str, Any], *, recall_only: bool) -> Run:
    plan = make_plan(_read(arguments), recall_only=recall_only)
    number = drive(plan, progress=bool(arguments["progress"]))
    return finished_run(plan.config, number)


def finished_run(config: RunConfig, number: int) -> Run:
    """Open an invocation that has ended, and leave its page in the folder."""
    done = open_run(config.folder, manifest=number)
    leave_page(done)
    return done
