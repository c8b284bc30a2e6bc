"""Fixtures for tests that need a Docker engine. `tests.support.docker_engine` provides one."""

import os
from typing import NoReturn

import pytest

from weave.errors import SetupError


def without_docker(reason: str) -> NoReturn:
    """Skip the test, or fail it where Docker is required."""
    if os.environ.get("WEAVE_REQUIRE_DOCKER") == "1":
        pytest.fail(f"WEAVE_REQUIRE_DOCKER is set, but: {reason}", pytrace=False)
    pytest.skip(reason)


def _present(image: str) -> str:
    from weave.sandbox.docker import connect, find_endpoint

    advice = "Run the tests through `python -m tests.support.docker_engine -- pytest`."
    try:
        endpoint = find_endpoint()
    except SetupError:
        without_docker(f"No Docker engine answers. {advice}")
    with connect(endpoint) as client:
        if not client.images(image):
            without_docker(f"Docker lacks {image}. {advice}")
    return image


@pytest.fixture(scope="session")
def docker_image() -> str:
    """The name of a Debian image with python3, git and procps."""
    return _present("weave-test:debian")


@pytest.fixture(scope="session")
def busybox_image() -> str:
    """The name of an image with neither bash nor Python."""
    return _present("weave-test:busybox")
