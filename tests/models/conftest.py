from contextlib import ExitStack

import pytest

from tests.support.loopback import loopback_only


@pytest.fixture
def serve(monkeypatch):
    """Starts a provider's server, with its key in the environment."""
    monkeypatch.setenv("AWS_REGION_NAME", "us-east-1")
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    with ExitStack() as servers, loopback_only():

        def start(kind):
            for name in kind.variables:
                monkeypatch.setenv(name, kind.KEY)
            return servers.enter_context(kind())

        yield start
