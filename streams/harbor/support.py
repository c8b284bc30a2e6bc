"""What a Harbor task may ask for that one container with no keys cannot give."""

import re
from collections.abc import Mapping

from streams.harbor.config import TaskConfig

_HOST_VARIABLE = re.compile(r"\$\{[^}:]+(?::-(.*))?}")


def unsupported(config: TaskConfig) -> str | None:
    """Why the task would not run here as it does in Harbor, if it would not."""
    container = config.environment
    verifiers = [config.verifier, *(step.verifier for step in config.steps)]
    tables = [container.env, *(verifier.env for verifier in verifiers)]
    templates = [_HOST_VARIABLE.fullmatch(value) for table in tables for value in table.values()]
    reasons = {
        "it needs a GPU or a TPU": container.gpus or container.tpu,
        "it needs an MCP server": container.mcp_servers,
        "it needs Windows": container.os.lower() != "linux",
        "its verifier needs a separate environment": any(
            each.environment is not None or each.environment_mode == "separate"
            for each in verifiers
        ),
        "it needs a variable of the host, such as an API key": any(
            found and found[1] is None for found in templates
        ),
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def variables(table: Mapping[str, str]) -> dict[str, str]:
    """`${NAME:-default}` is its default and `${NAME}` is empty, so nothing of the host leaks in."""
    return {
        name: found[1] or "" if (found := _HOST_VARIABLE.fullmatch(value)) else value
        for name, value in table.items()
    }
