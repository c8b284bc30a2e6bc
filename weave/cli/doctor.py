"""The commands that describe this installation: list and doctor."""

import os
import sys
from collections.abc import Iterator
from importlib.metadata import PackageNotFoundError, version

from weave.cli import options
from weave.cli.output import FINISHED_WITH_ERRORS, print_json, print_line
from weave.errors import InfrastructureError, WeaveError

Finding = tuple[str, str]
"""`ok`, `note` or `FAULT`, and what was found."""


def list_(as_json: options.Json = False) -> None:
    """List the installed suites, memories and other plug-ins."""
    from weave.agents.spec import AGENT_NAMES
    from weave.arms.contract import BASELINE
    from weave.arms.kinds import control_names
    from weave.plugins import plugin_names
    from weave.scoring.choice import NO_RUBRIC

    installed = {
        "suites": plugin_names("suites"),
        "memories": plugin_names("memories"),
        "controls": [name for name in control_names() if name != BASELINE],
        "rubrics": [*plugin_names("rubrics"), NO_RUBRIC],
        "diagnostics": plugin_names("diagnostics"),
        "agents": list(AGENT_NAMES),
        "importers": plugin_names("importers"),
        "sandboxes": plugin_names("sandboxes"),
    }
    if as_json:
        print_json(installed)
        return
    for group, names in installed.items():
        print_line(f"{group}: {', '.join(names)}")


def doctor(sandbox: options.Sandbox = None, image: options.Image = None) -> None:
    """Say what is missing, and how to get it."""
    findings = [*_package(), *_sandbox(sandbox, image), *_models()]
    for state, text in findings:
        print_line(f"{state:6}{text}".replace("\n", "\n      "))
    if any(state == "FAULT" for state, _ in findings):
        sys.exit(FINISHED_WITH_ERRORS)


def _installed(distribution: str) -> str | None:
    try:
        return version(distribution)
    except PackageNotFoundError:
        return None


def _package() -> Iterator[Finding]:
    yield "ok", f"Weave {_installed('weave-bench')} on Python {sys.version.split()[0]}"
    if clashing := _installed("weave"):
        yield (
            "FAULT",
            f"Weights & Biases' weave {clashing} is installed too, and both import as `weave`. "
            "Install each in an environment of its own.",
        )


def _sandbox(kind: str | None, image: str | None) -> Iterator[Finding]:
    """Runs one, since an engine that answers may still be unable to start anything."""
    from weave.sandbox.choice import open_backend
    from weave.sandbox.contract import SandboxSpec

    try:
        backend = open_backend(kind)
        try:
            facts = backend.prepare(SandboxSpec(image=image))
        finally:
            backend.close()
    except (WeaveError, InfrastructureError) as error:
        yield "FAULT", str(error)
        return
    yield (
        "ok",
        f"A {facts.kind} sandbox runs" + (f" the image {facts.image}" if facts.image else ""),
    )
    for limit, held in facts.enforced.items():
        if held != "yes":
            yield "note", f"Its limit on {limit}: {held}"


def _models() -> Iterator[Finding]:
    from weave.models.hub import INSTALL_LOCAL

    torch, transformers = _installed("torch"), _installed("transformers")
    if torch and transformers:
        yield "ok", f"local/ models: torch {torch}, transformers {transformers}"
    else:
        yield "note", f"local/ models need torch and transformers. {INSTALL_LOCAL}"
    keys = sorted(name for name, value in os.environ.items() if value and name.endswith("_API_KEY"))
    if keys:
        yield "ok", f"Keys are set, though not tried: {', '.join(keys)}"
    else:
        yield "note", "No key is set. A hosted model needs one, such as OPENAI_API_KEY."
