"""The commands that do work: run, recall, rescore and diagnose."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from weave.cli import options
from weave.cli.dry_run import print_dry_run
from weave.cli.output import finish_with_page, interruptible, print_json


def run(
    suite: options.OptionalSuite = None,
    models: options.Models = None,
    memories: options.Memories = None,
    out: options.Out = None,
    judge: options.Judge = None,
    memory_model: options.MemoryModel = None,
    embedder: options.Embedder = None,
    agent: options.Agent = None,
    rubric: options.Rubric = None,
    recall_budget: options.RecallBudget = None,
    probes: options.Probes = None,
    split: options.Split = None,
    participants: options.Participants = None,
    sample: options.Sample = None,
    seed: options.Seed = None,
    repeats: options.Repeats = None,
    sandbox: options.Sandbox = None,
    image: options.Image = None,
    network: options.Network = None,
    executor: options.Executor = None,
    workers: options.Workers = None,
    max_steps: options.MaxSteps = None,
    max_seconds: options.MaxSeconds = None,
    max_tokens: options.MaxTokens = None,
    max_cost: options.MaxCost = None,
    memory_timeout: options.MemoryTimeout = None,
    config: options.Config = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Print the plan and its cost; call nothing.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Measure each memory's gain. Run it again to resume."""
    _carry_out(recall_only=False, **locals())


def recall(
    suite: options.OptionalSuite = None,
    memories: options.Memories = None,
    out: options.Out = None,
    memory_model: options.MemoryModel = None,
    embedder: options.Embedder = None,
    recall_budget: options.RecallBudget = None,
    probes: options.Probes = None,
    split: options.Split = None,
    participants: options.Participants = None,
    sample: options.Sample = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    max_cost: options.MaxCost = None,
    memory_timeout: options.MemoryTimeout = None,
    config: options.Config = None,
    as_json: options.Json = False,
) -> None:
    """Measure how much linked work is recalled. No agent runs."""
    _carry_out(recall_only=True, **locals())


def rescore(
    folder: options.RunFolder,
    judge: Annotated[list[str] | None, Option(help="A judge. Repeatable.")] = None,
    rubric: options.Rubric = None,
    repeats: Annotated[int | None, Option(help="How often each judge is asked.")] = None,
    sandbox: options.Sandbox = None,
    workers: options.Workers = None,
    max_cost: options.MaxCost = None,
    as_json: options.Json = False,
) -> None:
    """Add new verdicts beside the old. No agent runs."""
    with interruptible(resumable=True):
        from weave import api

        done = api.rescore(
            folder,
            judge=judge,
            rubric=rubric,
            repeats=repeats,
            sandbox=sandbox,
            workers=workers,
            max_cost=max_cost,
        )
        finish_with_page(done, as_json=as_json)


def diagnose(
    folder: options.RunFolder,
    diagnostics: Annotated[
        list[str] | None, Option("--diagnostic", help="One that `weave list` names. Repeatable.")
    ] = None,
    judge: options.Judge = None,
    embedder: options.Embedder = None,
    sandbox: options.Sandbox = None,
    workers: options.Workers = None,
    max_cost: options.MaxCost = None,
    as_json: options.Json = False,
) -> None:
    """Explain a stored run's gains. No agent runs."""
    with interruptible(resumable=True):
        from weave import api

        done = api.diagnose(
            folder,
            diagnostics=diagnostics or (),
            judge=judge,
            embedder=embedder,
            sandbox=sandbox,
            workers=workers,
            max_cost=max_cost,
        )
        finish_with_page(done, as_json=as_json)


def _carry_out(
    *, recall_only: bool, config: Path | None, as_json: bool, dry_run: bool = False, **flags: Any
) -> None:
    with interruptible(resumable=not dry_run):
        from weave.api import finished_run
        from weave.engine.driver import drive
        from weave.engine.dry_run import dry_run_plan
        from weave.engine.plan import make_plan
        from weave.settings import read_config

        # What a memory prints must not mix with the data.
        with redirect_stdout(sys.stderr):
            plan = make_plan(read_config(flags, config), recall_only=recall_only)
            outcome = dry_run_plan(plan) if dry_run else drive(plan, progress=True)
        if isinstance(outcome, int):
            finish_with_page(finished_run(plan.config, outcome), as_json=as_json)
        elif as_json:
            print_json(outcome)
        else:
            print_dry_run(outcome)
