"""The sandboxes that some targets need, proved before anything is spent."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager

from weave.blobs import Blobs
from weave.errors import SetupError
from weave.sandbox.build_context import built_image_name
from weave.sandbox.choice import open_backend, require_tools
from weave.sandbox.contract import (
    Backend,
    ImageBuilder,
    Limits,
    Network,
    Sandbox,
    SandboxFacts,
    SandboxSpec,
    WholeContainer,
)
from weave.scoring.checks import CheckResult, Work, run_checks
from weave.suite.schema import Environment
from weave.suite.suite import Target
from weave.tree import Tree, apply_changes, load_tree

# Time limits leave out waits on a provider, which a sandbox has to outlive.
WAITING_ALLOWANCE_SECONDS = 6 * 3600

_USUAL_CHECK_SECONDS = {"check_seconds": Limits.model_fields["check_seconds"].default}


class Sandboxes:
    """One backend, opened only if a target needs it, and what it says of each spec."""

    def __init__(
        self, resources: ExitStack, kind: str | None, image: str | None, network: Network = "none"
    ) -> None:
        """`network` comes from the user alone, and never from a suite or a stored run."""
        self._network = network
        self._resources = resources
        self._kind = kind
        self._image = image
        self._preparing = threading.Lock()
        self._backend: Backend | None = None
        self._facts: dict[SandboxSpec, SandboxFacts] = {}

    def prepare(self, targets: Iterable[Target]) -> None:
        """Stop now if an engine, an image or a tool of the checks is missing."""
        with self._preparing:
            for target in filter(_needs_sandbox, targets):
                if self.agent_spec(target) not in self._facts:
                    self._prove(target)

    @property
    def backend(self) -> Backend:
        assert self._backend is not None
        return self._backend

    @property
    def all_facts(self) -> tuple[SandboxFacts, ...]:
        return tuple({each.model_dump_json(): each for each in self._facts.values()}.values())

    def spec(self, target: Target) -> SandboxSpec:
        """Where checks and judges look at a workspace. It never has the network."""
        environment, source = target.environment, self._image_source(target)
        image = built_image_name(source.build) if source.build else source.image
        return SandboxSpec(image=image, workdir=environment.workdir, limits=environment.limits)

    def agent_spec(self, target: Target) -> SandboxSpec:
        """Where the agent works, and a benchmark's own verifier runs."""
        native = target.environment.native
        is_open = self._network == "open" and not (native and native.offline)
        whole = native and WholeContainer(
            workdir=native.workdir,
            user=native.user,
            env=tuple(sorted(native.env.items())),
            cpus=native.cpus,
        )
        changes = {"network": "open" if is_open else "none", "whole": whole}
        return self.spec(target).model_copy(update=changes)

    def facts(self, target: Target) -> SandboxFacts | None:
        return self._facts[self.agent_spec(target)] if _needs_sandbox(target) else None

    def run_checks(self, target: Target, work: Work, checks: Sequence[str]) -> list[CheckResult]:
        if not checks:
            return []
        self.prepare([target])
        return run_checks(self.backend, self.spec(target), checks, work, target.suite.check_files)

    @contextmanager
    def inspect(self, target: Target, work: Work, files: Tree, blobs: Blobs) -> Iterator[Sandbox]:
        """A fresh copy of the final workspace, beside some read-only files."""
        final = apply_changes(work.start, work.changes)
        lifetime = WAITING_ALLOWANCE_SECONDS
        with closing(
            self.backend.start(self.spec(target), final, blobs, lifetime=lifetime, read_only=files)
        ) as sandbox:
            yield sandbox

    def identity(self, target: Target, *, runs_checks: bool = True) -> object:
        """What a record's key holds of the sandbox. An image counts by its id, not its name."""
        facts, spec = self.facts(target), self.agent_spec(target)
        limits = spec.limits if runs_checks else spec.limits.model_copy(update=_USUAL_CHECK_SECONDS)
        spec = spec.model_copy(update={"image": None, "limits": limits})
        return facts and (facts.kind, facts.image_id, spec)

    def _prove(self, target: Target) -> None:
        if self._backend is None:
            self._backend = open_backend(self._kind)
            self._resources.callback(self._backend.close)
            self._backend.sweep()
        spec = self.agent_spec(target)
        try:
            self._build(target)
            facts = self._backend.prepare(spec)
        except SetupError as error:
            own = target.task.environment
            if not (own and (own.image or own.build)):
                raise
            raise SetupError(f"{'/'.join(target.address)}: {error}") from error
        require_tools(self._backend, self.spec(target), target.suite.header.tools)
        self._facts[spec] = facts

    def _image_source(self, target: Target) -> Environment:
        """A task's own image wins over `--image`, which wins over the suite's."""
        own = target.task.environment
        if own and (own.image or own.build):
            return own
        if self._image:
            return Environment.model_construct(image=self._image)
        return target.suite.header.environment

    def _build(self, target: Target) -> None:
        context, blobs = self._image_source(target).build, target.suite.blobs
        if context is None:
            return
        if not isinstance(self.backend, ImageBuilder):
            raise SetupError(
                "The image is built from a Dockerfile. Start Docker and use --sandbox docker."
            )
        name, online = built_image_name(context), self._network != "none"
        self.backend.build(name, load_tree(context, blobs), blobs, network=online)


def _needs_sandbox(target: Target) -> bool:
    """Checks run in a sandbox even where the agent has none."""
    checks = [each.check for each in (*target.task.criteria, *target.preferences)]
    checks += [probe.check for probe in target.task.probes]
    return target.environment.sandbox or any(checks)
