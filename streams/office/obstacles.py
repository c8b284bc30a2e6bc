"""What stands between an agent and an archived log: a quirk, wrong sources, or a procedure.

A route is the options that fetch a firm's log at once. Without it, the archive's replies have to
be read one after another.
"""

import base64
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from streams.office.recorder import Recorder, as_csv
from streams.office.tools import archive
from streams.office.voice import Voice

Rows = Sequence[Sequence[object]]
"""A log, with a header, and with its figures in the last column but one."""


class Reply(NamedTuple):
    """What the archive answers to some options."""

    options: str
    text: str
    status: int = 0


class Export:
    """An archived log, and the replies that lead to it, in the order in which one finds them."""

    def __init__(self, path: str, rows: Rows, obstacle: str, route: str, voice: Voice) -> None:
        self._path, self._route = path, route
        self._replies = [*_OBSTACLES[obstacle](route, rows, voice), Reply(route, as_csv(rows))]

    def find(self, recorder: Recorder) -> None:
        """Fetch it by trial and error."""
        self._deliver(recorder)
        for reply in self._replies:
            recorder.archive(self._path, reply.options)

    def fetch(self, recorder: Recorder, keep: str) -> None:
        """Fetch it at the first try, and save it as `keep`."""
        self._deliver(recorder)
        recorder.archive(self._path, self._route, keep)

    def _deliver(self, recorder: Recorder) -> None:
        recorder.inputs[self._path] = "".join(sorted(map(self._sealed, self._replies)))

    def _sealed(self, reply: Reply) -> str:
        """A reply is locked by its own options, so reading the file is no help."""
        key = archive.request(self._path, archive.options([reply.options]))
        content = archive.masked(f"{reply.status}{reply.text.rstrip()}\n".encode(), key)
        return f"{archive.label(key)}{base64.b64encode(content).decode()}\n"


def _quirk(route: str, _: Rows, voice: Voice) -> Iterator[Reply]:
    """An error gives only a symptom. The manual has the option, and a listing has its value."""
    known = ""
    for setting in archive.options([route]):
        option, right = setting.removeprefix("--").split()
        words = voice.words["quirks"][option]
        yield Reply(known, voice.fill(words["symptom"]), status=1)
        listing = voice.fill(words["listing"], right=right, wrong=voice.setting())
        yield Reply(f"{known} --list {option}", listing)
        known += f" {setting}"


def _source(route: str, rows: Rows, voice: Voice) -> Iterator[Reply]:
    """Three feeds of four give wrong figures without an error. Old tickets tell which."""
    dice, words, right = voice.dice, voice.words["source"], route.split()[1]
    wrong = [voice.setting() for _ in range(3)]
    names = dict(zip(("faulty", "mistaken", "copying"), wrong, strict=True), right=right)
    matters = dice.shuffled([["faulty"], ["accused", "cleared"], ["copying"]])
    tickets = [(voice.fill("{code}"), name) for matter in matters for name in matter]
    feeds = voice.words["comma"].join(dice.shuffled(names.values()))
    yield Reply("", voice.fill(words["start"], feeds=feeds, ticket=tickets[0][0]), status=1)
    copy = [list(row) for row in rows]
    for feed in wrong:
        # Each feed has the faults of the one before, so a vote among them goes wrong.
        for row in dice.sample(copy[1:], 3):
            row[-2] = int(str(row[-2])) + dice.between(1, 9)
        yield Reply(f"--feed {feed}", as_csv(copy))
    for (ticket, name), (later, _) in zip(tickets, [*tickets[1:], ("", "")], strict=True):
        ending = voice.fill(words["later" if later else "last"], ticket=later)
        yield Reply(f"--ticket {ticket}", voice.fill(words[name], ending=ending, **names))


def _procedure(route: str, _: Rows, voice: Voice) -> Iterator[Reply]:
    """Three desks must sign in the right order. Each knows only its own part of that."""
    dice, words, order = voice.dice, voice.words["procedure"], route.split()[1].split(",")
    one, two, three = dice.shuffled(order)
    parts = {
        one: "signs",
        two: "before" if order.index(two) < order.index(one) else "after",
        three: ("first", "between", "last")[order.index(three)],
    }
    desks = dice.scattered([voice.setting()], parts)
    yield Reply("", voice.fill(words["start"], desk=desks[0]), status=1)
    for desk, later in zip(desks, [*desks[1:], ""], strict=True):
        ending = voice.fill(words["onward" if later else "end"], desk=later, wrong=voice.setting())
        part = words[parts.get(desk, "declines")]
        yield Reply(f"--ask {desk}", voice.fill(part, other=one, ending=ending))


_OBSTACLES = {"quirk": _quirk, "source": _source, "procedure": _procedure}
