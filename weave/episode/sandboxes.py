"""The sandboxes, as the engine's stages still build them."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

from weave.episode import source
from weave.sandbox import Network
from weave.suite.suite import Target


class Sandboxes(source.Sandboxes):
    def __init__(
        self, resources: ExitStack, kind: str | None, image: str | None, network: Network = "none"
    ) -> None:
        super().__init__(kind, image, network)
        resources.callback(self.close)

    def facts(self, target: Target) -> Any:
        return self._facts[self.agent_spec(target)] if source._needs_sandbox(target) else None

    def run_checks(self, target: Target, work: Any, checks: Sequence[str]) -> Any:
        from weave.scoring.checks import try_checks

        return try_checks(self, target, work, checks)
