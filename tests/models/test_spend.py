"""Every request that a provider may charge for is in the ledger."""

import threading

import pytest

from tests.support.scripted_server import Fail, Reply
from weave.models import ChatRequest, read_model_spec
from weave.store import Recorded, open_session
from weave.store.folder import Store
from weave.store.ledger import Ledger

HELLO = ChatRequest(messages=[{"role": "user", "content": "Hello " * 200}])


def spent(folder):
    return [spending.usage for _, spending in Store(folder).spendings()]


@pytest.fixture
def ask(server, tmp_path, monkeypatch):
    monkeypatch.setattr(
        Store, "manifest_numbers", lambda store: [1] * (store.folder / "spend").exists()
    )

    def run(script, **options):
        spec = read_model_spec(server.model("m", script, input_price=1, output_price=1, **options))
        with open_session(tmp_path, progress=False) as session:
            model = session.model(spec)
            session.limit_cost(1)
            Recorded(model, session.ledger, "judge").complete(HELLO)
        return session.ledger

    return run


def test_a_lost_or_unusable_reply_is_counted_and_a_refused_request_is_not(ask, tmp_path):
    replies = iter([Fail(429), None, Fail(504), Reply("I", finish="abort"), Fail(500), "Hi"])
    release = threading.Event()
    ledger = ask(lambda _: next(replies) or (release.wait(60) and "Late"), timeout=3)
    release.set()
    assert [usage.cost is None for usage in spent(tmp_path)] == [True, True, False, False]
    assert (ledger.spent.calls, ledger.spent.cost) == (4, None)
    assert 1 - ledger.room == pytest.approx((2 * 810 + 2 * 110) / 1e6, rel=0.02)


def test_a_call_in_flight_counts_if_the_process_dies(ask, tmp_path):
    left = []

    def look_as_after_a_kill(_):
        later = Ledger(Store(tmp_path), 2)
        later.set_limit(1, {"openai/m": (1, 1)})
        left.extend([spent(tmp_path), later.room])
        return "Hi"

    ask(look_as_after_a_kill)
    (unknown,), room = left
    assert (unknown.calls, unknown.cost, room < 1) == (1, None, True)
    assert [usage.cost for usage in spent(tmp_path)] == [pytest.approx(110 / 1e6)]
