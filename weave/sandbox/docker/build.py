"""Builds an image from a stored Dockerfile and context."""

import re
import sys
import tempfile
from collections import deque
from functools import partial

from docker import APIClient

from weave.blobs import Blobs
from weave.errors import SetupError
from weave.sandbox.docker.client import despite_credentials
from weave.sandbox.docker.image import OTHER_PLATFORM, USUAL_PLATFORM
from weave.sandbox.packing import Archive
from weave.tree import Tree, text_of

BUILD_SECONDS = 3600
"""How long a build may go without printing anything."""

_SHOWN_LINES = 15
# The engine fetches these itself, whatever network the build has. A variable may hide one.
_REMOTE_ADD = re.compile(
    r"^\s*(?:ONBUILD\s+)?ADD\s.*(?::/|git@|\$).*", re.IGNORECASE | re.MULTILINE
)
_CONTINUATION = re.compile(r"[\\`][ \t\r]*\n(?:[ \t\r]*(?:#.*)?\n)*")
_OFFLINE = "The build had no network. If it downloads anything, allow that with --network build."


def build_image(
    client: APIClient, name: str, context: Tree, blobs: Blobs, *, network: bool
) -> None:
    """Build and tag it, or raise SetupError with the end of the build's output."""
    dockerfile = text_of(context.get("Dockerfile"), blobs)
    if dockerfile is None:
        raise SetupError(f"The context of {name} has no Dockerfile. Import the suite again.")
    if not network and (remote := _REMOTE_ADD.search(_CONTINUATION.sub("", dockerfile))):
        raise SetupError(
            f"The Dockerfile of {name} may download with `{remote[0].strip()}`. "
            "Allow that with --network build."
        )
    print(f"Building {name}", file=sys.stderr)
    archive = Archive(context, blobs, ".", own_folder=False)
    failure = _build(client, name, archive, network, None)
    if failure and OTHER_PLATFORM.search(failure):
        failure = _build(client, name, archive, network, USUAL_PLATFORM)
    if failure:
        by_hand = f"To build it another way, such as with BuildKit, tag it {name}."
        fix = by_hand if network else f"{_OFFLINE} {by_hand}"
        raise SetupError(f"The image {name} could not be built:\n{failure}\n{fix}")


def _build(
    client: APIClient, name: str, context: Archive, network: bool, platform: str | None
) -> str | None:
    """Build the image, and return the end of the output if that fails."""
    said: deque[str] = deque(maxlen=_SHOWN_LINES)
    with tempfile.TemporaryFile() as packed:
        packed.writelines(context.chunks())
        packed.seek(0)
        request = partial(
            client.build,
            fileobj=packed,
            custom_context=True,
            tag=name,
            decode=True,
            rm=True,
            forcerm=True,
            network_mode="default" if network else "none",
            use_config_proxy=network,
            timeout=BUILD_SECONDS,
            platform=platform,
        )
        for event in despite_credentials(client, request):
            said.extend(line for line in event.get("stream", "").splitlines() if line.strip())
            if "error" in event:
                return "\n".join([*said, event["error"]])
    return None
