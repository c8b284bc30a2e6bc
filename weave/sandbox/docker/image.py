"""Finds an image in the engine, pulling it if it is not there."""

import os
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from docker import APIClient
from docker.errors import NotFound
from tqdm import tqdm
from urllib3.exceptions import HTTPError

from weave.errors import SetupError
from weave.sandbox.docker.client import ENGINE_ERRORS, despite_credentials, explanation

DEFAULT_IMAGE = "python:3.12-slim"
USUAL_PLATFORM = "linux/amd64"
"""Most benchmarks publish images for this alone. Docker Desktop and Colima can emulate it."""
OTHER_PLATFORM = re.compile("no match(ing manifest)? for|no image found in (manifest|image index)")


@dataclass(frozen=True)
class Image:
    """An image that the engine holds."""

    name: str
    id: str
    volumes: tuple[str, ...]
    workdir: str = "/"
    user: str = ""
    architecture: str = ""


def image_name(asked: str | None) -> str:
    """The image that a spec stands for."""
    return asked or os.environ.get("WEAVE_IMAGE") or DEFAULT_IMAGE


def find_image(client: APIClient, name: str) -> Image | None:
    """The image, if the engine holds it."""
    inspect: Callable[[str], dict[str, Any]] = client.inspect_image
    try:
        about = inspect(name)
    except NotFound:
        return None
    config = about.get("Config") or {}
    volumes = tuple(sorted(config.get("Volumes") or ()))
    workdir, user = config.get("WorkingDir") or "/", config.get("User") or ""
    return Image(name, about["Id"], volumes, workdir, user, about.get("Architecture", ""))


def fetch_image(client: APIClient, name: str) -> Image:
    """The image, pulled with a progress bar if need be."""
    if image := find_image(client, name):
        return image
    cause = _pull(client, name, None)
    if cause and OTHER_PLATFORM.search(cause):
        cause = _pull(client, name, USUAL_PLATFORM)
    image = None if cause else find_image(client, name)
    if image is None:
        raise SetupError(
            f"The image {name} is not in Docker, and pulling it failed: {cause}\n"
            f"Check the name and the network, and try `docker pull {name}` (after `docker login`, "
            "if it is private). Or choose another image with --image or WEAVE_IMAGE."
        )
    return image


def _pull(client: APIClient, name: str, platform: str | None) -> str | None:
    """Pull the image, and return the cause if that fails."""
    request = partial(client.pull, name, stream=True, decode=True, platform=platform)
    try:
        return _follow(despite_credentials(client, request), name)
    except (*ENGINE_ERRORS, HTTPError) as error:
        return explanation(error)


def _follow(events: Iterable[dict[str, Any]], name: str) -> str | None:
    sizes: dict[str, int] = {}
    fetched: dict[str, int] = {}
    with tqdm(desc=f"Pulling {name}", unit="B", unit_scale=True, file=sys.stderr) as bar:
        for event in events:
            if "error" in event:
                return str(event["error"])
            layer = event.get("id", "")
            detail = event.get("progressDetail") or {}
            if event.get("status") == "Downloading" and detail.get("total"):
                sizes[layer] = detail["total"]
                fetched[layer] = detail.get("current", 0)
            elif event.get("status") == "Download complete":
                fetched[layer] = sizes.get(layer, 0)
            bar.total = sum(sizes.values())
            bar.update(sum(fetched.values()) - bar.n)
    return None
