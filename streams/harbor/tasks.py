"""One Harbor task as one task of a suite, or as one for each of its steps."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from streams.harbor import scripts
from streams.harbor.config import MAX_TEXT_BYTES, Phase, Step, TaskConfig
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


class TaskFolder:
    """A folder that holds `task.toml`."""

    def __init__(self, folder: Path, config: TaskConfig, reward: str | None, blobs: Blobs) -> None:
        self._folder = folder
        self._config = config
        self._reward = reward
        self._blobs = blobs

    def tasks(self) -> Iterator[Task]:
        """Each step starts from the earlier ones' solutions, so one without any is the last."""
        config, blobs = self._config, self._blobs
        image, setup = self._image()
        setup += scripts.health_scripts(config.environment.healthcheck)
        earlier: tuple[str, ...] = ()
        steps: Sequence[Step | None] = config.steps
        for step in steps or [None]:
            place = self._folder / "steps" / step.name if step else self._folder
            agent = step.agent.over(config.agent) if step else config.agent
            setup += scripts.workdir_scripts(place / "workdir", agent, blobs) if step else []
            setup += scripts.health_scripts(step.healthcheck if step else None)
            native = self._native(place, step, agent, setup)
            task = self._task(place, image, native, earlier)
            yield task
            if native.solution is None:
                return
            setup.append(native.solution)
            earlier = (task.id,)

    def _image(self) -> tuple[dict[str, str], list[Script]]:
        """Where the image comes from, and the first scripts that run in it."""
        name, folder = self._config.environment.docker_image, self._folder / "environment"
        dockerfile, setup = folder / "Dockerfile", [scripts.MAKE_LOG_FOLDERS]
        if name:
            # With no Dockerfile to copy them, Harbor puts these files in the working folder.
            if folder.is_dir() and not dockerfile.exists():
                files = store_tree(read_folder(folder, self._blobs), self._blobs)
                setup.append(Script(command="true", files=files))
            return {"image": name}, setup
        if not dockerfile.exists():
            raise InputError(
                f"{dockerfile} is missing. Add it, or name a `docker_image` under [environment]."
            )
        return {"build": store_context(dockerfile, self._blobs)}, setup

    def _native(self, place: Path, step: Step | None, agent: Phase, setup: list[Script]) -> Native:
        config, container = self._config, self._config.environment
        verifier = step.verifier.over(config.verifier) if step else config.verifier
        folders = [self._folder / "tests", *([place / "tests"] if step else [])]
        base = container.network_mode or ("no-network" if container.allow_internet is False else "")
        modes = [phase.network_mode or base or "public" for phase in (agent, verifier)]
        tests = scripts.tests_script(folders, verifier, self._blobs)
        downloads = scripts.seems_to_download(tests, self._blobs)
        return Native(
            verifier=Verifier(script=tests, key=self._reward, downloads=downloads),
            solution=scripts.solution_script(
                place / "solution", agent, config.solution, self._blobs
            ),
            setup=tuple(setup),
            workdir=container.workdir,
            user=agent.user,
            env=variables(container.env),
            cpus=container.cpus,
            agent_seconds=agent.timeout_sec,
            offline=any(mode != "public" for mode in modes),
        )

    def _task(
        self, place: Path, image: dict[str, str], native: Native, earlier: tuple[str, ...]
    ) -> Task:
        container, metadata = self._config.environment, self._config.metadata
        memory = container.memory_mb or container.memory or DEFAULT_MEMORY_MB
        limits = Limits(memory_mb=memory, processes=PROCESSES)
        labels = (metadata.get(key) for key in ("category", "difficulty"))
        solved = native.solution and scripts.solution_text(native.solution, self._blobs)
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
        return parse(Task, fields, lambda _: str(self._folder / CONFIG_FILE))


def _is_tag(label: object) -> bool:
    return isinstance(label, str) and 0 < len(label.strip()) < 200 and label.isprintable()


def _instruction(path: Path) -> str:
    text = _LEADING_CANARIES.sub("", read_text(path, MAX_TEXT_BYTES), count=1).strip()
    if not text or "\0" in text:
        raise InputError(f"{path}:1: this is empty, or is not text. Write the instruction in it.")
    return text
