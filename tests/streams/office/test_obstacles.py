"""Each obstacle yields to the remembered options at once, and to its own replies in many steps."""

import re
from itertools import permutations

import pytest

from streams.office.tools import archive
from weave.suite import core_targets

SETTING = r"\b[a-z]{4}\d\d\b"


def exports(suite, obstacle):
    """For each English target with that obstacle: a way to ask, the route, and the true log."""
    for target in core_targets(suite):
        task = target.task
        if f"obstacle-{obstacle}" in task.tags and task.instruction.isascii():
            files = {
                path.rpartition("/")[2]: suite.blobs.get(entry.blob).decode()
                for path, entry in (task.inputs | task.reference.files).items()
                if entry
            }

            def ask(options="", files=files):
                return archive.answer(["log.arc", *options.split()], files.get)[1]

            route = re.search("`(--.*)`", task.snippets[0])[1]
            assert not any(value in files["log.arc"] for value in re.findall(SETTING, route))
            yield ask, route, files["log.csv"]


@pytest.mark.parametrize("obstacle", ["quirk", "source", "procedure"])
def test_the_remembered_options_fetch_the_log_and_none_do_not(light, obstacle):
    found = list(exports(light, obstacle))
    assert found
    for ask, route, log in found:
        assert ask(route) == ask(f"--needless thing {route.replace(' ', '=', 1)}") == log
        assert log not in (ask(), ask(route[:-1]))


def test_a_quirk_shows_a_symptom_and_lists_its_choices_only_when_it_is_reached(light):
    for ask, route, _ in exports(light, "quirk"):
        steps, known = re.findall(r"--(\w+) (\w+)", route), ""
        for at, (option, value) in enumerate(steps):
            assert option not in ask(known)
            assert value in ask(f"{known} --list {option}")
            assert all(ask(f"{known} --list {later}") == ask(known) for later, _ in steps[at + 1 :])
            known += f" --{option} {value}"


def test_wrong_feeds_look_like_the_log_and_the_tickets_leave_one_standing(light):
    for ask, route, log in exports(light, "source"):
        reply, blamed = ask(), set()
        feeds = set(re.findall(SETTING, reply))
        while ticket := re.search(r"[A-Z]{2}-\d{5}", reply):
            reply = ask(f"--ticket {ticket[0]}")
            blamed.update([] if "Nobody has confirmed" in reply else re.findall(SETTING, reply))
        assert feeds - blamed == {route.split()[1]}
        for copy in (ask(f"--feed {feed}") for feed in blamed):
            assert copy != log
            assert re.sub(r"\d+", "", copy) == re.sub(r"\d+", "", log)


def test_a_procedure_takes_four_enquiries_and_only_one_order(light):
    for ask, route, log in exports(light, "procedure"):
        asked, waiting = set(), re.findall(SETTING, ask())
        while waiting:
            if (desk := waiting.pop()) not in asked and (reply := ask(f"--ask {desk}")) != ask():
                asked.add(desk)
                waiting += re.findall(SETTING, reply)
        assert len(asked) == 4
        orders = (f"--signed {','.join(order)}" for order in permutations(asked, 3))
        assert [order for order in orders if ask(order) == log] == [route]
