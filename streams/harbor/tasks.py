"""One Harbor task as one task of a suite, or as one for each of its steps."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from streams.harbor import scripts
from streams.harbor.config import MAX_TEXT_BYTES, Container, Phase, Step, TaskConfig
from streams.harbor.layout import CONFIG_FILE, name_of
from streams.harbor.support import variables
from streams.solutions import solution_reference
from weave.blobs import Blobs
from weave.errors import InputError
from weave.reading import parse, read_text
from weave.sandbox import Limits, Native, Script, Verifier, read_folder, store_context
from weave.suite import Reference, Task
from weave.tree import store_tree

FIRST_TIME = datetime(2025, 1, 1, tzinfo=UTC)
DEFAULT_MEMORY_MB = 8192
PROCESSES = 4096

_LEADING_CANARIES = re.compile(r"(?:[ \t]*(?:<!--.*canary.*-->|#.*canary.*)[ \t]*(?:\n|$))*", re.I)


def read_tasks(
    folder: Path, config: TaskConfig, reward: str | None, blobs: Blobs
) -> Iterator[Task]:
    """Each step starts from the earlier ones' solutions, so one with no solution is the last."""
    container = config.environment
    image, setup = _image(folder / "environment", container.docker_image, blobs)
    setup += scripts.health_scripts(container.healthcheck)
    memory = container.memory_mb or container.memory or DEFAULT_MEMORY_MB
    limits = Limits(memory_mb=memory, processes=PROCESSES)
    labels = [config.metadata.get(key) for key in ("category", "difficulty")]
    earlier: tuple[str, ...] = ()
    for step in config.steps or [Step(name="whole")]:
        place = folder / "steps" / step.name if config.steps else folder
        agent, verifier = step.agent.over(config.agent), step.verifier.over(config.verifier)
        if config.steps:
            setup += scripts.workdir_scripts(place / "workdir", agent, blobs)
            setup += scripts.health_scripts(step.healthcheck)
        tests = scripts.tests_script([folder / "tests", place / "tests"], verifier, blobs)
        solution = scripts.solution_script(place / "solution", agent, config.solution, blobs)
        downloads = scripts.seems_to_download(tests, blobs)
        native = Native(
            verifier=Verifier(script=tests, key=reward, downloads=downloads),
            solution=solution,
            setup=tuple(setup),
            workdir=container.workdir,
            user=agent.user,
            env=variables(container.env),
            cpus=container.cpus,
            agent_seconds=agent.timeout_sec,
            offline=_is_offline(container, agent) or _is_offline(container, verifier),
        )
        solved = solution and scripts.solution_text(solution, blobs)
        fields = {
            "id": name_of(place),
            "at": FIRST_TIME,
            "instruction": _instruction(place / "instruction.md"),
            "tags": list(dict.fromkeys(filter(_is_tag, labels))),
            "depends_on": earlier,
            "environment": {**image, "limits": limits, "native": native},
            "reference": solution_reference(solved) if solved else Reference(),
            "deliverable": "files",
        }
        task = parse(Task, fields, str(folder / CONFIG_FILE))
        yield task
        if solution is None:
            return
        setup.append(solution)
        earlier = (task.id,)


def _image(folder: Path, name: str | None, blobs: Blobs) -> tuple[dict[str, str], list[Script]]:
    """Return where the image comes from, and the first scripts that run in it."""
    dockerfile, setup = folder / "Dockerfile", [scripts.MAKE_LOG_FOLDERS]
    if name:
        # With no Dockerfile to copy them, Harbor puts these files in the working folder.
        if folder.is_dir() and not dockerfile.exists():
            files = store_tree(read_folder(folder, blobs), blobs)
            setup.append(Script(command="true", files=files))
        return {"image": name}, setup
    if not dockerfile.exists():
        raise InputError(
            f"{dockerfile} is missing. Add it, or name a `docker_image` under [environment]."
        )
    return {"build": store_context(dockerfile, blobs)}, setup


def _is_offline(container: Container, phase: Phase) -> bool:
    mode = phase.network_mode or container.network_mode
    return mode != "public" if mode else container.allow_internet is False


def _is_tag(label: object) -> bool:
    return isinstance(label, str) and 0 < len(label.strip()) < 200 and label.isprintable()


def _instruction(path: Path) -> str:
    text = _LEADING_CANARIES.sub("", read_text(path, MAX_TEXT_BYTES), count=1).strip()
    if not text or "\0" in text:
        raise InputError(f"{path}:1: this is empty, or is not text. Write the instruction in it.")
    return text
