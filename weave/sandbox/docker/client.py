"""Finds the Docker engine as the `docker` command would, and says what to do if none answers."""

import os
import stat
import sys
import tempfile
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from docker import APIClient, ContextAPI, TLSConfig
from docker.credentials.errors import StoreError
from docker.errors import APIError, DockerException
from docker.utils import kwargs_from_env

from weave.errors import SetupError

ENGINE_ERRORS = (DockerException, OSError, EOFError)
"""What a call to the engine raises. The errors of `requests` are among OSError's."""

ENGINE_SECONDS = 120
"""How long a call may take. An engine that starts dozens of containers at once is slow."""

_GREETING_SECONDS = 10
_SYSTEM_SOCKET = "/var/run/docker.sock"
_SOCKETS_AT_HOME = (
    ".docker/run/docker.sock",
    ".docker/desktop/docker.sock",
    ".colima/default/docker.sock",
    ".config/colima/default/docker.sock",
    ".orbstack/run/docker.sock",
    ".rd/docker.sock",
)

Result = TypeVar("Result")


@dataclass(frozen=True)
class Endpoint:
    """Where an engine listens, and what it says of itself."""

    host: str
    tls: TLSConfig | None = None
    version: str = "1.41"
    architecture: str = ""
    is_podman: bool = False
    info: Mapping[str, Any] = field(default_factory=dict)

    @property
    def is_snap(self) -> bool:
        """The snap's AppArmor profile lets no program start under `no-new-privileges`."""
        in_snap = str(self.info.get("DockerRootDir")).startswith("/var/snap/")
        return in_snap or str(self.info.get("OperatingSystem")).startswith("Ubuntu Core")


def find_endpoint() -> Endpoint:
    """The engine that answers: DOCKER_HOST, else the current context, else a usual socket."""
    failures = []
    for endpoint in _candidates():
        try:
            with connect(endpoint, _GREETING_SECONDS) as client:
                about = client.version(api_version=False)
            endpoint = replace(endpoint, version=about["ApiVersion"])
            with connect(endpoint) as client, suppress(APIError):
                endpoint = replace(endpoint, info=client.info())
        except Exception as error:  # Each of the SDK's transports has errors of its own.
            failures.append(_explain(endpoint.host, error))
            continue
        if about.get("Os") == "windows":
            raise SetupError("Docker runs Windows containers. Switch it to Linux containers.")
        is_podman = any("Podman" in part["Name"] for part in about.get("Components") or ())
        return replace(endpoint, architecture=about.get("Arch", ""), is_podman=is_podman)
    raise SetupError("\n".join(failures))


def connect(endpoint: Endpoint, timeout: int = ENGINE_SECONDS) -> APIClient:
    """A client with a connection pool of its own."""
    client = APIClient(endpoint.host, endpoint.version, timeout, tls=endpoint.tls or False)
    # A web proxy cannot carry the channel, and its certificates are not the engine's.
    client.trust_env = False
    return client


def explanation(error: BaseException) -> str:
    """The engine's own words for a failure, without the address of the request."""
    return getattr(error, "explanation", None) or str(error) or repr(error)


def despite_credentials(client: APIClient, request: Callable[[], Result]) -> Result:
    """Make a request to a registry, with no login if the credential helper is missing or fails."""
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="docker.credentials")
            return request()
    except (StoreError, DockerException) as error:
        cause = error if isinstance(error, StoreError) else error.__cause__ or error.__context__
        if not isinstance(cause, StoreError):
            raise
        print(
            f"Going on with no login. Docker's credential helper failed: {cause}", file=sys.stderr
        )
    with tempfile.NamedTemporaryFile("w") as settings:
        # The SDK reads the user's settings again if these name no registry.
        settings.write('{"auths": {"none.invalid": {}}}')
        settings.flush()
        client.reload_config(settings.name)
    return request()


def _candidates() -> list[Endpoint]:
    try:
        if os.environ.get("DOCKER_HOST"):
            settings = kwargs_from_env()
            return [Endpoint(settings["base_url"], settings.get("tls"))]
        context = ContextAPI.get_context(os.environ.get("DOCKER_CONTEXT"))
    except Exception as error:  # The SDK raises a bare Exception for a damaged context.
        raise SetupError(
            f"Docker's settings cannot be read: {error}. "
            "Check DOCKER_CERT_PATH and `docker context ls`."
        ) from error
    if context is None:
        raise SetupError(
            "The current Docker context does not exist. Choose one from `docker context ls` "
            "with `docker context use`, and unset DOCKER_CONTEXT."
        )
    if context.Name != "default" and context.Host:
        return [Endpoint(context.Host, context.TLSConfig)]
    paths = [Path(_SYSTEM_SOCKET), *(Path.home() / name for name in _SOCKETS_AT_HOME)]
    if runtime := os.environ.get("XDG_RUNTIME_DIR"):
        paths += [Path(runtime, "docker.sock"), Path(runtime, "podman/podman.sock")]
    return [Endpoint(f"unix://{path}") for path in [*filter(_is_socket, paths)] or paths[:1]]


def _is_socket(path: Path) -> bool:
    try:
        return stat.S_ISSOCK(path.stat().st_mode)
    except OSError:
        return False


def _explain(host: str, error: Exception) -> str:
    if "PermissionError" in repr(error):
        return (
            f"Permission to use Docker at {host} is denied. "
            "Run `sudo usermod -aG docker $USER`, then log out and in again."
        )
    if "paramiko" in str(error):
        return f"Docker at {host} needs an ssh library. Run `pip install 'docker[ssh]'`."
    if not host.startswith("unix:"):
        return (
            f"No Docker engine answers at {host} ({error}). Check that it runs, and that "
            "DOCKER_HOST, DOCKER_TLS_VERIFY and DOCKER_CERT_PATH, or the context, are right."
        )
    if sys.platform == "darwin":
        fix = (
            "Open Docker Desktop, or run `colima start`. With neither installed, run "
            "`brew install colima docker` first."
        )
    else:
        fix = "Run `sudo systemctl start docker`; if it is missing, `sudo apt install docker.io`."
    if os.environ.get("DOCKER_HOST"):
        fix += " That address comes from DOCKER_HOST; unset it if it is stale."
    return f"No Docker engine answers at {host}. {fix}"
