"""What `scripts/test` sets up for pytest."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from scripts.bootstrap.console import run_aloud, say
from scripts.bootstrap.environment import Environment
from scripts.bootstrap.machine import Machine
from scripts.bootstrap.packages import install_command, install_everything
from scripts.bootstrap.sandbox import absent_image, prove_sandbox

EXTRAS = (
    "local",
    "dev",
    "claude-code",
    "codex",
    "langmem",
    "mcp",
    "mem0",
    "powercontext",
    "ray",
    "supermemory",
)
TEST_MODELS = {
    "HuggingFaceTB/SmolLM2-135M-Instruct": "0.3 GB",
    "google/flan-t5-base": "1.0 GB",
    "Xenova/all-MiniLM-L6-v2": "0.1 GB",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "0.5 GB",
    "The MCP reference server, from npm": "0.03 GB",
    "MemOS's environment and PostgreSQL": "0.3 GB",
}
# More workers than two cores, since many tests wait on a sandbox or a deadline.
_WORKERS = ("-n", "4", "--dist", "worksteal")
_IMAGE_ARCHIVES = "tests/support/image_archives.py"
_IMAGE_BUILDERS = {"mmdebstrap": "mmdebstrap", "busybox": "busybox-static"}
_OPTIONAL_PROGRAMS = {
    "chromium": (["chromium", "fonts-wqy-microhei"], "the report in a browser"),
    "npm": (["npm"], "a real MCP server"),
    "ip": (["iproute2"], "Ray"),
}


def prepare_tests(
    environment: Environment, machine: Machine, arguments: Sequence[str]
) -> list[str]:
    """Install what the tests need, and return the command that runs them in the checkout."""
    install_command(environment)
    # Most tests run in bubblewrap wherever it exists, even beside Docker.
    prove_sandbox(environment, machine, "bubblewrap" if machine.system == "linux" else None, None)
    if not machine.has("git"):
        machine.install(["git"], "The tests need git.")
    if _is_ci():
        # Nobody is asked for a password here, so the two slow steps can share the time.
        with ThreadPoolExecutor(1) as pool:
            programs = pool.submit(_prepare_machine, environment, machine)
            install_everything(environment, machine, EXTRAS, TEST_MODELS)
            programs.result()
    else:
        _prepare_machine(environment, machine)
        install_everything(environment, machine, EXTRAS, TEST_MODELS)
    python = str(environment.python)
    pytest = [python, "-m", "pytest", *_WORKERS, *arguments]
    return [python, "-m", "tests.support.docker_engine", "--", *pytest]


def _is_ci() -> bool:
    return os.environ.get("CI", "").lower() == "true"


def _prepare_machine(environment: Environment, machine: Machine) -> None:
    _install_docker(environment, machine)
    _install_optional_programs(machine)
    if _is_ci():
        # If this fails, the tests try again and say why.
        run_aloud([environment.python, "-I", environment.checkout / _IMAGE_ARCHIVES])


def _install_optional_programs(machine: Machine) -> None:
    """Few tests need these, so only CI gets them unasked."""
    for program, (packages, tests) in _OPTIONAL_PROGRAMS.items():
        if machine.has(program):
            continue
        if machine.uses_apt and _is_ci():
            machine.install(packages, f"The tests of {tests} need {program}.")
        else:
            say(f"The tests of {tests} are skipped without {program}. Install {packages[0]}.")


def _install_docker(environment: Environment, machine: Machine) -> None:
    """An engine is a service that runs as root, so it is never installed unasked."""
    is_asked = _is_ci() or os.environ.get("WEAVE_INSTALL_DOCKER") == "1"
    missing = [package for program, package in _IMAGE_BUILDERS.items() if not machine.has(program)]
    if not machine.has("dockerd") and absent_image(environment, None) is None:
        if not (is_asked and machine.uses_apt):
            hint = (
                "WEAVE_INSTALL_DOCKER=1 scripts/test installs docker.io and runs them."
                if machine.uses_apt
                else "Install and start Docker to run them."
            )
            say(f"There is no Docker engine for the Docker tests. {hint}")
            return
        missing.insert(0, "docker.io")
    # Without the builders the tests pull public images, so they are not worth a password.
    if missing and machine.uses_apt and (is_asked or machine.is_root_without_asking()):
        machine.install(missing, "The Docker tests need an engine and two images built here.")
