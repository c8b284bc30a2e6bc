import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest

from tests.support.scripted_server import Fail
from weave.errors import Stopped
from weave.models.contract import ChatRequest
from weave.models.spec import open_model, read_model_spec
from weave.models.throttle import Allowance, Throttle
from weave.retries import Overloaded

HELLO = ChatRequest(messages=[{"role": "user", "content": "Hello"}])


def test_one_burst_of_refusals_halves_the_calls_and_answers_restore_them(stop):
    throttle = Throttle(stop, concurrency=16)
    with suppress(Overloaded), ExitStack() as calls:
        for _ in range(16):
            calls.enter_context(throttle.turn())
        raise Overloaded("429")
    assert throttle.limit == 8
    for _ in range(100):
        with throttle.turn():
            pass
    assert throttle.limit == 16


def test_an_allowance_is_spread_over_the_minute_and_is_not_saved_up():
    now = [1000.0]
    tokens = Allowance(6000, lambda: now[0])
    tokens.take(200)
    assert tokens.wait == pytest.approx(2)
    tokens.correct(-100)
    assert tokens.wait == pytest.approx(1)
    now[0] += 600
    assert tokens.wait == 0
    tokens.take(100)
    assert tokens.wait == pytest.approx(1)


@pytest.mark.parametrize("option", ["requests_per_minute", "tokens_per_minute"])
def test_a_stated_limit_holds_back_a_call_until_the_run_stops(server, stop, option):
    model = open_model(read_model_spec(server.model("m", "Hi", **{option: 0.01})), stop)
    model.complete(HELLO)
    threading.Timer(0.3, stop.set).start()
    with pytest.raises(Stopped):
        model.complete(HELLO)
    assert len(server.requests) == 1


def test_many_workers_get_through_a_provider_that_takes_three_calls_at_once(server, stop):
    places = threading.Semaphore(3)

    def provider(_):
        if not places.acquire(blocking=False):
            return Fail(429)
        stop.wait(0.1)
        places.release()
        return "Hi"

    # With no wait between tries, the calls would flood the provider if nothing held them back.
    model = open_model(read_model_spec(server.model("m", provider, retries=30)), stop)
    with ThreadPoolExecutor(24) as pool:
        answers = list(pool.map(lambda _: model.complete(HELLO).text, range(48)))
    assert answers == ["Hi"] * 48
    assert len(server.requests) < 2 * 48
