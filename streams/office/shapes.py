"""The calculations behind the kinds of work. Each draws a second file, and gives the answer.

The reference's programs in data/programs.yaml reach the same answers from the files alone.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from streams.office.logs import Line, Log
from streams.office.voice import Voice


class Answer(NamedTuple):
    """The second file's rows, the right table, and its headline."""

    side: list[list[Any]]
    table: list[list[Any]]
    headline: Decimal | int


def _of(log: Log, item: str) -> list[Line]:
    return [line for line in log.true.values() if line.item == item]


def _total(log: Log, item: str) -> int:
    return sum(line.figure for line in _of(log, item))


def _priced(log: Log, items: Sequence[str], voice: Voice) -> Answer:
    dice, side = voice.dice, []
    table: list[list[Any]] = []
    for item in items:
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


def _matched(log: Log, _: Sequence[str], voice: Voice) -> Answer:
    dice, side = voice.dice, []
    ours = {name: line.figure for name, line in log.true.items()}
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


def _restocked(log: Log, items: Sequence[str], voice: Voice) -> Answer:
    dice, side, table, cost = voice.dice, [], [], Decimal(0)
    for at, item in enumerate(dice.shuffled(items)):
        used, size = _total(log, item), dice.pick((4, 6, 8, 12))
        stock, coming = dice.between(0, used // 2) if at else used + 3, dice.between(0, 2)
        price, packs = Decimal(dice.decimal(5, 60)), 0
        while stock + (coming + packs) * size < used:
            packs += 1
        side.append([item, stock, coming, size, price])
        table.append([item, used, packs])
        cost += packs * price
    return Answer(dice.shuffled(side), table, cost)


def _averaged(log: Log, items: Sequence[str], voice: Voice) -> Answer:
    weights = {item: voice.dice.between(1, 9) for item in items}
    means = {item: Decimal(_total(log, item)) / len(_of(log, item)) for item in items}
    overall = sum(means[item] * weights[item] for item in items) / Decimal(sum(weights.values()))
    table = [[item, len(_of(log, item)), round(means[item], 2)] for item in items]
    return Answer([list(pair) for pair in weights.items()], table, round(overall, 2))


def _unpaid(log: Log, items: Sequence[str], voice: Voice) -> Answer:
    dice, side, owed = voice.dice, [], {}
    for name, line in log.true.items():
        part = dice.between(10, line.figure - 10)
        fully = ([line.figure], [line.figure], [part, line.figure - part], [line.figure + 20])
        owed[name] = line.figure
        for paid in dice.pick((*fully, [part], [])):
            cleared = dice.chance(0.88)
            side.append([name, paid, voice.say("cleared" if cleared else "uncleared")])
            owed[name] -= paid * cleared
    debts = {item: [owed[e.id] for e in _of(log, item) if owed[e.id] > 0] for item in items}
    table: list[list[Any]] = [[item, len(own), sum(own)] for item, own in debts.items()]
    return Answer(dice.shuffled(side), table, sum(row[2] for row in table))


def _capped(log: Log, items: Sequence[str], voice: Voice) -> Answer:
    side: list[list[Any]] = []
    table: list[list[Any]] = []
    for item in items:
        allowance, days = voice.dice.between(50, 90), Counter[object]()
        for line in _of(log, item):
            days[line.day] += line.figure
        side.append([item, allowance])
        table.append([item, days.total(), sum(max(0, n - allowance) for n in days.values())])
    return Answer(side, table, sum(row[2] for row in table))


class Shape(NamedTuple):
    """A calculation, and the range of its log's figures."""

    solve: Callable[[Log, Sequence[str], Voice], Answer]
    figures: tuple[int, int]


SHAPES = {
    "priced": Shape(_priced, (2, 40)),
    "matched": Shape(_matched, (40, 400)),
    "restocked": Shape(_restocked, (5, 60)),
    "averaged": Shape(_averaged, (55, 88)),
    "unpaid": Shape(_unpaid, (80, 900)),
    "capped": Shape(_capped, (20, 130)),
}
