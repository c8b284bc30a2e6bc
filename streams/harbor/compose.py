"""A Compose file of one service, which only adjusts the container that the task has anyway."""

import re
from pathlib import Path
from typing import Any

from streams.harbor.config import Container, TaskConfig
from weave.reading import parse, read_yaml

_FILES = ("docker-compose.yaml", "docker-compose.yml", "compose.yaml", "compose.yml")
_CARRIED_OVER = {"environment", "working_dir", "network_mode", "image"}
_WITHOUT_EFFECT = {
    *("init", "tty", "stdin_open", "restart", "container_name", "labels", "logging"),
    *("expose", "ports", "pull_policy", "stop_grace_period", "mem_limit", "cpus"),
}
# Harbor's own base file has these settings, and many tasks repeat them.
_AS_HARBOR_DOES = {
    "build": r"(\{'context': ')?(\./?|\$\{CONTEXT_DIR})(', 'dockerfile': 'Dockerfile)?('})?",
    "command": r"\W*((ba)?sh\W+c\W+)?(sleep\W+infinity|tail\W+f\W+dev/null)\W*",
    "volumes": r"\[('\$\{\w+_PATH}:(\$\{\w+_PATH}|/logs[\w/]*)'(, )?)*]",
    "deploy": r"\{'resources': \{'limits': \{[^{}]*(\$\{\w+}[^{}]*)*}}}",
}


def with_compose_file(folder: Path, config: TaskConfig) -> tuple[TaskConfig, str | None]:
    """Add the Compose file's settings. If Weave cannot run that file, also return why."""
    path = next((p for name in _FILES if (p := folder / "environment" / name).exists()), None)
    if path is None:
        return config, None
    document = read_yaml(path)
    services = document.data.get("services") if isinstance(document.data, dict) else None
    if not isinstance(services, dict) or len(services) != 1 or "include" in document.data:
        return config, "it needs Docker Compose"
    service = next(iter(services.values())) or {}
    if not isinstance(service, dict):
        return config, "it needs Docker Compose"
    for key in sorted(service.keys() - _CARRIED_OVER - _WITHOUT_EFFECT):
        if not re.fullmatch(_AS_HARBOR_DOES.get(key, "(?!)"), str(service[key])):
            return config, f"its Compose file sets `{key}`"
    own = config.environment
    changes: dict[str, Any] = {"env": _variables(service.get("environment")) | own.env}
    if "working_dir" in service:
        changes["workdir"] = own.workdir or service["working_dir"]
    if service.get("network_mode") == "none":
        changes["network_mode"] = "no-network"
    if "build" not in service and "$" not in str(service.get("image", "$")):
        is_built = (folder / "environment" / "Dockerfile").exists()
        changes["docker_image"] = own.docker_image or (None if is_built else service["image"])
    parse(Container, changes, str(path))
    container = own.model_copy(update=changes)
    return config.model_copy(update={"environment": container}), None


def _variables(listed: Any) -> dict[str, str]:
    """Compose gives a variable that has no value the host's value."""
    if isinstance(listed, list):
        pairs = (str(each).partition("=") for each in listed)
        listed = {name: value if equals else None for name, equals, value in pairs}
    given = listed if isinstance(listed, dict) else {}
    values = {name: f"${{{name}}}" if value is None else value for name, value in given.items()}
    return {name: "/tests" if value == "${TEST_DIR}" else value for name, value in values.items()}
