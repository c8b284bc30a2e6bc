"""The functions that do work. `weave.settings.RunConfig` declares their settings."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from inspect import Parameter, signature
from pathlib import Path
from typing import Any, TypeVar

from weave.engine.plan import make_plan
from weave.engine.run import quote_plan, run_plan
from weave.engine.stored import diagnose_run, rescore_run
from weave.engine.targets import select_targets
from weave.reading.problems import suggestion
from weave.report.page import leave_page
from weave.report.run import Run, open_run
from weave.settings import RunConfig, read_config
from weave.suite.sources import SuiteSource, load_suite
from weave.validation import Validation, validate_targets

Folder = str | os.PathLike[str]
Function = TypeVar("Function", bound=Callable[..., Any])


def _with_settings(command: str) -> Callable[[Function], Function]:
    """Show a command's settings as keywords in `help()` and in a notebook's completions."""

    def declare(function: Function) -> Function:
        shown = signature(function)
        own = [each for each in shown.parameters.values() if each.kind != each.VAR_KEYWORD]
        names = [name for name in RunConfig.names_for(command) if name not in shown.parameters]
        added = (Parameter(name, Parameter.KEYWORD_ONLY, default=None) for name in names)
        vars(function)["__signature__"] = shown.replace(parameters=[*own, *added])
        return function

    return declare


@_with_settings("run")
def run(
    suite: SuiteSource | None = None,
    *,
    config: Folder | None = None,
    progress: bool = True,
    **settings: Any,
) -> Run:
    """Do each target with and without each memory, and score the work.

    Calling it again with the same `out` computes only what is missing. A memory, an agent, a rubric
    or a sandbox is a name, `module:Class`, `file.py:Class`, a class, or a `functools.partial` of
    one. A setting left at None has its value in the `config` file, or else its default.
    """
    plan = make_plan(_read("run", suite, config, settings))
    return _finished(plan.config, run_plan(plan, progress=progress))


@_with_settings("run")
def dry_run(
    suite: SuiteSource | None = None, *, config: Folder | None = None, **settings: Any
) -> dict[str, Any]:
    """What `run` would do with the same settings, and what it may cost. Nothing is called."""
    settings.pop("progress", None)
    return quote_plan(make_plan(_read("run", suite, config, settings)))


@_with_settings("recall")
def recall(
    suite: SuiteSource | None = None,
    *,
    config: Folder | None = None,
    progress: bool = True,
    **settings: Any,
) -> Run:
    """Measure how much of what the targets need each memory recalls, with no agent or judge.

    A later `run` with the same `out` reuses these recalls, and may share its `config` file.
    """
    plan = make_plan(_read("recall", suite, config, settings), recall_only=True)
    return _finished(plan.config, run_plan(plan, progress=progress))


@_with_settings("rescore")
def rescore(
    run: Run | Folder,
    *,
    judge: str | Sequence[str] | None = None,
    repeats: int | None = None,
    progress: bool = True,
    **settings: Any,
) -> Run:
    """Score a folder's current episodes again, beside the old scores. No agent runs.

    Each judge, and each of its `repeats`, is a scoring of its own.
    """
    config = _stored("rescore", run, settings, repeats=repeats)
    judges = [judge] if isinstance(judge, str) else judge or ()
    return _finished(config, rescore_run(config, judges, progress=progress))


@_with_settings("diagnose")
def diagnose(
    run: Run | Folder, *, diagnostics: Sequence[object], progress: bool = True, **settings: Any
) -> Run:
    """Examine a folder's current episodes with some diagnostics. No agent runs."""
    config = _stored("diagnose", run, settings)
    is_several = isinstance(diagnostics, Iterable) and not isinstance(diagnostics, str)
    sources = list(diagnostics) if is_several else [diagnostics]
    return _finished(config, diagnose_run(config, sources, progress=progress))


@_with_settings("validate")
def validate(suite: SuiteSource, *, progress: bool = True, **settings: Any) -> Validation:
    """Prove by execution that the reference meets every check, and that doing nothing does not."""
    config = _read("validate", suite, None, settings)
    return validate_targets(
        select_targets(load_suite(suite), config),
        sandbox=config.sandbox,
        image=config.image,
        workers=config.workers,
        shown=progress,
        network=config.network,
    )


def _read(
    command: str, suite: object, file: Folder | None, settings: Mapping[str, Any]
) -> RunConfig:
    _require_known(command, settings)
    return read_config({"suite": suite, **settings}, Path(file).expanduser() if file else None)


def _stored(command: str, run: Run | Folder, settings: Mapping[str, Any], **own: Any) -> RunConfig:
    """A stored run brings its own suite."""
    _require_known(command, settings)
    folder = run.folder if isinstance(run, Run) else Path(run)
    return read_config({"suite": "", "out": folder, **settings, **own})


def _require_known(command: str, settings: Mapping[str, Any]) -> None:
    known = RunConfig.names_for(command)
    for name in settings.keys() - set(known):
        raise TypeError(f"{command}() has no setting {name!r}.{suggestion(name, known)}")


def _finished(config: RunConfig, number: int) -> Run:
    """Open an invocation that has ended, and leave its page in the folder."""
    done = open_run(config.folder, manifest=number)
    leave_page(done)
    return done
