import signal

import pytest

from tests.docs import stand_in
from tests.support.loopback import loopback_only
from tests.support.mcp_servers import saving_model


@pytest.fixture
def desk(server, tmp_path, monkeypatch):
    """An empty folder, in which the manual's models answer from loopback."""
    server.scripts |= {"gpt-5.5": stand_in.answer, "gpt-5.4-mini": saving_model}
    for variable in ("OPENAI_BASE_URL", "OPENAI_API_BASE"):
        monkeypatch.setenv(variable, server.url)
    # The outputs name the sandbox, and are laid out for a terminal's width.
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/no-engine")
    monkeypatch.setenv("COLUMNS", "90")
    monkeypatch.chdir(tmp_path)
    handlers = {number: signal.getsignal(number) for number in (signal.SIGTERM, signal.SIGHUP)}
    with loopback_only():
        yield tmp_path
    for number, handler in handlers.items():
        signal.signal(number, handler)
