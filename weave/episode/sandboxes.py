"""The sandboxes that some targets need, proved before anything is spent."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Self, TypeVar, cast, get_args

from weave.blobs import Blobs
from weave.errors import InfrastructureError, InputError, SetupError
from weave.plugins import plugin_names
from weave.retries import with_engine_retries
from weave.sandbox import (
    Backend,
    HostBackend,
    ImageBackend,
    Limits,
    Network,
    Sandbox,
    SandboxFacts,
    SandboxSpec,
    WholeContainer,
    open_backend,
)
from weave.sandbox.build_context import built_image_name
from weave.sandbox.program_names import looked_for, missing_in
from weave.sandbox.smoke_test import require_tools
from weave.suite.schema import Environment
from weave.suite.suite import Target
from weave.tree import Tree, load_tree

Result = TypeVar("Result")

# Time limits leave out waits on a provider, which a sandbox has to outlive.
WAITING_ALLOWANCE_SECONDS = 6 * 3600

_USUAL_CHECK_SECONDS = {"check_seconds": Limits.model_fields["check_seconds"].default}
_UNKNOWN = SandboxFacts(kind="", image_id="", enforced={})


class Sandboxes:
    """Starts the sandboxes of targets. Its backend is opened only if a target needs one."""

    def __init__(
        self,
        sandbox: object = None,
        image: str | None = None,
        network: Network = "none",
        *,
        dry_run: bool = False,
        private: Iterable[Path] = (),
        earlier: Iterable[SandboxFacts] = (),
    ) -> None:
        """`network` comes from the user alone, and never from a suite or a stored run.

        No sandbox sees the `private` folders, such as the run's and the suite's.
        A dry run pulls, builds and removes nothing, and puts its errors among the `warnings`.
        The `earlier` sandboxes of a run folder decide the kind, so that starting or stopping Docker
        repeats no work. A dry run also takes their word where it cannot ask the engine.
        """
        self.warnings: list[str] = []
        self._earlier = [each for each in earlier if each.kind in plugin_names("sandboxes")]
        self._source = sandbox or next((each.kind for each in self._earlier), None)
        self._image = image
        self._network = network
        self._dry_run = dry_run
        self._private = tuple(private)
        self._resources = ExitStack()
        self._preparing = threading.RLock()
        self._backend: Backend | None = None
        self._host: HostBackend | None = None
        self._facts: dict[SandboxSpec, SandboxFacts] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End every sandbox. A backend that was given as an object stays open for its owner."""
        self._resources.close()

    def prepare(self, targets: Iterable[Target]) -> None:
        """Stop now if an engine, an image or a tool of the checks is missing."""
        with self._preparing:
            for target in filter(_needs_sandbox, targets):
                if (spec := self.agent_spec(target)) not in self._facts:
                    find = self._predict if self._dry_run else self._prove
                    self._facts[spec] = find(target)

    @property
    def backend(self) -> Backend:
        """The engine, which is opened at its first use."""
        with self._preparing:
            self._backend = self._backend or self._open_backend()
            return self._backend

    @property
    def all_facts(self) -> tuple[SandboxFacts, ...]:
        """The facts of each distinct sandbox that was prepared."""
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
        """The facts of the target's sandbox, if it has one."""
        if not _needs_sandbox(target):
            return None
        if (spec := self.agent_spec(target)) not in self._facts:
            self.prepare([target])
        return self._facts[spec]

    @contextmanager
    def open(
        self, target: Target, files: Tree, blobs: Blobs, read_only: Tree | None = None
    ) -> Iterator[Sandbox]:
        """A fresh sandbox with these files as its workspace, and no network."""
        spec, lifetime = self.spec(target), WAITING_ALLOWANCE_SECONDS
        started = self.backend.start(spec, files, blobs, lifetime=lifetime, read_only=read_only)
        with closing(started) as sandbox:
            yield sandbox

    def identity(self, target: Target, *, runs_checks: bool = True) -> object:
        """What a record's key holds of the sandbox. An image counts by its id, not its name."""
        facts, spec = self.facts(target), self.agent_spec(target)
        limits = spec.limits if runs_checks else spec.limits.model_copy(update=_USUAL_CHECK_SECONDS)
        spec = spec.model_copy(update={"image": None, "limits": limits})
        return facts and (facts.kind, facts.image_id, spec)

    @property
    def shows_host(self) -> bool:
        """Whether sandboxes run this machine's programs, which `identity` does not cover."""
        return self._host is not None

    def programs(self, code: str, output: str = "") -> dict[str, str]:
        """The hash of each host program that some code used, or looked for in vain."""
        if self._host is None:
            return {}
        return self._host.used_by(code) | self._host.hashes(looked_for(code) | missing_in(output))

    def changed_programs(self, earlier: SandboxFacts) -> dict[str, str]:
        """The present hash of each host program that has changed since an earlier episode."""
        now = self._host.hashes(earlier.programs) if self._host else {}
        return {name: now[name] for name in now if now[name] != earlier.programs[name]}

    def differences(self, earlier: SandboxFacts) -> list[str]:
        """In words, how the prepared sandboxes differ from one of an earlier record or run."""
        known = [facts for facts in self._facts.values() if facts is not _UNKNOWN]
        if known and known[0].kind != earlier.kind:
            return [f"the sandbox is {known[0].kind}, and was {earlier.kind}"]
        if known and all(facts.image_id != earlier.image_id for facts in known):
            what = f"the image {earlier.image}" if earlier.image else "this machine's system"
            return [f"{what} has been replaced"]
        return [
            f"the {name} has {_what_happened(earlier.programs[name], now)}"
            for name, now in sorted(self.changed_programs(earlier).items())
        ]

    def _open_backend(self) -> Backend:
        backend = open_backend(self._source)
        if backend is not self._source:
            self._resources.callback(backend.close)
        if not self._dry_run:
            backend.sweep()
        if isinstance(backend, HostBackend):
            self._host = backend
            for folder in self._private:
                backend.hide(folder)
        return backend

    def _prove(self, target: Target) -> SandboxFacts:
        backend = self.backend
        try:
            self._build(target)
            facts = backend.prepare(self.agent_spec(target))
        except SetupError as error:
            own = target.task.environment
            if not (own and (own.image or own.build)):
                raise
            raise SetupError(f"{'/'.join(target.address)}: {error}") from error
        require_tools(backend, self.spec(target), target.suite.header.tools)
        return facts

    def _predict(self, target: Target) -> SandboxFacts:
        """What `_prove` would give, without pulling or building an image."""
        try:
            if isinstance(self.backend, ImageBackend):
                return self.backend.describe(self.agent_spec(target)) or _UNKNOWN
            return self._prove(target)
        except (SetupError, InfrastructureError) as error:
            if (warning := f"The sandbox cannot run yet. {error}") not in self.warnings:
                self.warnings.append(warning)
        image = self.spec(target).image
        alike = (each for each in self._earlier if image in (None, each.image))
        return next((each for each in alike if each.kind == self._source), _UNKNOWN)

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
        if not isinstance(self.backend, ImageBackend):
            raise SetupError(
                "The image is built from a Dockerfile. Start Docker and use --sandbox docker."
            )
        name, online = built_image_name(context), self._network != "none"
        self.backend.build(name, load_tree(context, blobs), blobs, network=online)


def read_network(network: str) -> Network:
    """The value of `--network`."""
    if network not in get_args(Network):
        raise InputError(f"--network is one of {', '.join(get_args(Network))}, not {network!r}.")
    return cast(Network, network)


def retried(work: Callable[[Target], Result], stop: threading.Event, target: Target) -> Result:
    """Do some work on a target, again if the sandbox's engine fails, and then raise SetupError."""
    try:
        return with_engine_retries(partial(work, target), stop)
    except InfrastructureError as error:
        raise SetupError(
            f"The sandbox's engine failed: {error} Try `weave doctor`, then run this again."
        ) from error


def _needs_sandbox(target: Target) -> bool:
    """Checks run in a sandbox even where the agent has none."""
    checks = [each.check for each in target.requirements]
    return target.environment.sandbox or any(checks) or any(p.check for p in target.task.probes)


def _what_happened(before: str, now: str) -> str:
    return "changed" if before and now else "been installed" if now else "been removed"
