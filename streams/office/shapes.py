"""The calculations behind the kinds of work. Each draws a second file, and gives the answer.

The reference's programs in data/programs.yaml reach the same answers from the files alone.
"""

from collections import Counter
from collections.abc import Callable
from datetime import timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from streams.office.lines import Line
from streams.office.logs import Log
from streams.office.voice import Voice


class Answer(NamedTuple):
    """The second file's rows, the right table, and its headline."""

    side: list[list[Any]]
    table: list[list[Any]]
    headline: Decimal | int


def _of(log: Log, item: str) -> list[Line]:
    return [line for line in log.counted.values() if line.item == item]


def _total(log: Log, item: str) -> int:
    return sum(line.figure for line in _of(log, item))


def _priced(log: Log, voice: Voice) -> Answer:
    dice, side = voice.dice, []
    table: list[list[Any]] = []
    for item in log.items:
        starts = [log.month - timedelta(dice.between(30, 200))]
        starts += [log.month + timedelta(dice.between(5, 22))] * dice.chance(0.5)
        starts += [log.month + timedelta(dice.between(32, 60))] * dice.chance(0.3)
        prices = {start: Decimal(dice.decimal(8, 90)) for start in starts}
        side += [[item, price, start] for start, price in prices.items()]
        amount = sum(
            line.figure * prices[max(start for start in starts if start <= line.day)]
            for line in _of(log, item)
        )
        table.append([item, _total(log, item), amount])
    return Answer(dice.shuffled(side), table, sum(row[2] for row in table))


def _matched(log: Log, voice: Voice) -> Answer:
    dice, side = voice.dice, []
    ours = {name: line.figure for name, line in log.counted.items()}
    lacking, *differing = dice.sample(ours, dice.between(4, 6))
    theirs = ours | {
        name: ours[name] + dice.pick((-1, 1)) * dice.between(1, 35) for name in differing
    }
    theirs |= {lacking: 0, log.new_id(): dice.between(40, 400)}
    for name, figure in theirs.items():
        part = dice.between(0, figure) if dice.chance(0.15) else 0
        for each in filter(None, (part, figure - part)):
            side.append([voice.say("their_line", entry=name, number=name[1:]), each])
    gaps = (
        (name, ours.get(name, 0), figure - ours.get(name, 0)) for name, figure in theirs.items()
    )
    table: list[list[Any]] = [list(row) for row in gaps if row[2]]
    return Answer(dice.shuffled(side), table, sum(abs(row[2]) for row in table))


def _restocked(log: Log, voice: Voice) -> Answer:
    dice, side, table, cost = voice.dice, [], [], Decimal(0)
    for at, item in enumerate(dice.shuffled(log.items)):
        used, size = _total(log, item), dice.pick((4, 6, 8, 12))
        stock, coming = dice.between(0, used // 2) if at else used + 3, dice.between(0, 2)
        price, packs = Decimal(dice.decimal(5, 60)), 0
        while stock + (coming + packs) * size < used:
            packs += 1
        side.append([item, stock, coming, size, price])
        table.append([item, used, packs])
        cost += packs * price
    return Answer(dice.shuffled(side), table, cost)


def _averaged(log: Log, voice: Voice) -> Answer:
    weights = {item: voice.dice.between(1, 9) for item in log.items}
    means = {item: Decimal(_total(log, item)) / len(_of(log, item)) for item in log.items}
    overall = sum(means[item] * weights[item] for item in log.items) / Decimal(
        sum(weights.values())
    )
    table = [[item, len(_of(log, item)), round(means[item], 2)] for item in log.items]
    return Answer([list(pair) for pair in weights.items()], table, round(overall, 2))


def _unpaid(log: Log, voice: Voice) -> Answer:
    dice, side, owed = voice.dice, [], {}
    for name, line in log.counted.items():
        part = dice.between(10, line.figure - 10)
        fully = ([line.figure], [line.figure], [part, line.figure - part], [line.figure + 20])
        owed[name] = line.figure
        for paid in dice.pick((*fully, [part], [])):
            cleared = dice.chance(0.88)
            side.append([name, paid, voice.say("cleared" if cleared else "uncleared")])
            owed[name] -= paid * cleared
    debts = {item: [owed[e.id] for e in _of(log, item) if owed[e.id] > 0] for item in log.items}
    table: list[list[Any]] = [[item, len(own), sum(own)] for item, own in debts.items()]
    return Answer(dice.shuffled(side), table, sum(row[2] for row in table))


def _capped(log: Log, voice: Voice) -> Answer:
    side: list[list[Any]] = []
    table: list[list[Any]] = []
    for item in log.items:
        allowance, days = voice.dice.between(90, 200), Counter[object]()
        for line in _of(log, item):
            days[line.day] += line.figure
        side.append([item, allowance])
        table.append([item, days.total(), sum(max(0, n - allowance) for n in days.values())])
    return Answer(side, table, sum(row[2] for row in table))


SHAPES: dict[str, Callable[[Log, Voice], Answer]] = {
    "priced": _priced,
    "matched": _matched,
    "restocked": _restocked,
    "averaged": _averaged,
    "unpaid": _unpaid,
    "capped": _capped,
}
