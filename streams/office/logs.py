"""A month's log as people keep one: long, carelessly typed, and mended in its remarks."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from streams.office.lines import Line, clock
from streams.office.rules import Rules
from streams.office.voice import Voice

_ENTRIES = (180, 380)
_REMARKS = 14
_HABITS = 4
_MARGIN_DAYS = 3
# Each of these is one row that looks like the others, and that a quick script gets wrong.
_LAST_YEAR_SHARE = 0.6
_VOID_REMARK_SHARE = 0.6
_REACH = 4
"""The rows that a remark has to itself: its own, the one above and the two below."""


class Log:
    """`shown` is what the file holds, and `lines` is what the remarks and notes make of it."""

    def __init__(
        self, voice: Voice, items: Sequence[str], figures: Sequence[int], rules: Rules
    ) -> None:
        self._voice, self._dice, self._figures = voice, voice.dice, figures
        self.items, self.rules, dice = items, rules, voice.dice
        last = voice.today.replace(day=1) - timedelta(1)
        self.month = last.replace(day=1)
        span = range(-_MARGIN_DAYS, last.day + _MARGIN_DAYS)
        self.days = [day for at in span if (day := self.month + timedelta(at)) < voice.today]
        self._number = dice.between(10000, 80000)
        self._minutes = dice.shuffled(range(8 * 60, 19 * 60))
        drawn = [self.new_line() for _ in range(dice.between(*_ENTRIES))]
        self.shown = sorted(drawn, key=lambda line: (line.day, line.minute))
        if dice.chance(_LAST_YEAR_SHARE):
            line = self.shown[at := dice.between(len(drawn) // 4, 3 * len(drawn) // 4)]
            day = line.day.replace(year=line.day.year - 1, day=min(line.day.day, 28))
            self.shown[at] = replace(line, day=day)
        self.lines = {line.id: line for line in self.shown}
        self.counted: dict[str, Line] = {}
        """The month's entries, as the handbook's rules leave them."""
        self.remarked: set[str] = set()
        """The entries within reach of a remark that mends something."""
        self._places = iter(dice.shuffled(range(1, len(drawn) - _REACH, _REACH)))
        for kind in dice.sample([*voice.words["remarks"]] * 2, _REMARKS):
            self._words = voice.words["remarks"][kind]
            getattr(self, f"_{kind}")(self._place())
        self.misremarked = [self._misremark() for _ in range(dice.between(0, 2))]
        """The entries whose remark a note will take back."""
        self._add_asides()

    def apply_rules(self) -> None:
        """Work out `counted` from the log as it now stands."""
        left = self.rules.apply(self.lines.values())
        self.counted = {line.id: line for line in left if line.day.replace(day=1) == self.month}

    def new_id(self) -> str:
        """A number that no entry has."""
        self._number += self._dice.between(1, 40)
        return f"E{self._number}"

    def new_line(self) -> Line:
        """An entry with a number and a time of day that no other has."""
        dice = self._dice
        return Line(
            self.new_id(),
            dice.pick(self.days),
            self._minutes.pop(),
            dice.pick(self._voice.words["colleague"]),
            dice.pick(self.items),
            dice.between(*self._figures),
        )

    def rows(self) -> list[list[object]]:
        """The file's rows. A few are typed in other ways, and a few entries have two."""
        dice = self._dice
        habits = dice.sample(("slashes", "hours", "names", "items", "ditto", "total"), _HABITS)
        # No row may come between the rows of one group, since they refer to each other.
        groups: list[list[list[object]]] = []
        plain: list[tuple[int, Line]] = []
        for above, line in zip([None, *self.shown], self.shown, strict=False):
            row = self._row(line, dice.pick(habits) if dice.chance(0.04) else "")
            if line.id in self.remarked and above and above.id in self.remarked:
                groups[-1].append(row)
            elif "ditto" in habits and above and above.day == line.day and dice.chance(0.01):
                groups[-1].append([row[0], self._voice.words["ditto"], *row[2:]])
            else:
                groups.append([row])
                is_plain = not line.remark and line.id not in self.remarked
                plain += [(len(groups) - 1, line)] * is_plain
        before: list[list[list[object]]] = [[] for _ in range(len(groups) + 1)]
        is_first = self.rules.standing_row == "first"
        (at, line), *others = dice.sample(plain, dice.between(3, 5))
        if dice.chance(_VOID_REMARK_SHARE):
            # The row in the entry's usual place has a remark, and is not the row that stands.
            place = dice.between(0, at) if is_first else dice.between(at + 1, len(groups))
            before[place].append(self._row(line, ""))
            wording = self._voice.words["remarks"][dice.pick(("cancelled", "halved", "foreign"))]
            groups[at][0][-1] = self._voice.fill(wording)
        for at, line in others:
            place = dice.between(at + 1, len(groups)) if is_first else dice.between(0, at)
            twin = replace(line, figure=line.figure + dice.between(0, 9))
            before[place].append(self._row(twin, dice.pick(("", "number"))))
        if "total" in habits:
            total = sum(line.figure for line in self.shown)
            before[-1].append(["", self.month, "", "", "", total, self._voice.words["subtotal"]])
        pairs = zip(before, [*groups, []], strict=True)
        return [row for extra, group in pairs for row in (*extra, *group)]

    def _row(self, line: Line, habit: str) -> list[object]:
        hour, minute = divmod(line.minute, 60)
        half_day = self._voice.words["half_days"][hour >= 12]
        return [
            self._dice.pick(("e", "E-", "")) + line.id[1:] if habit == "number" else line.id,
            f"{line.day:%d/%m/%Y}" if habit == "slashes" else line.day,
            half_day.format(time=f"{(hour - 1) % 12 + 1}:{minute:02}")
            if habit == "hours"
            else clock(line.minute),
            f"{line.clerk.lower()} " if habit == "names" else line.clerk,
            f"{line.item.upper()} " if habit == "items" else line.item,
            line.figure,
            line.remark,
        ]

    def _place(self) -> int:
        at = next(self._places)
        self.remarked.update(line.id for line in self.shown[at - 1 : at - 1 + _REACH])
        return at

    def _add_asides(self) -> None:
        """Remarks that mend nothing. Some matter once a note or a rule asks about them."""
        asides = self._voice.words["asides"]
        for at, line in enumerate(self.shown):
            if line.id not in self.remarked and self._dice.chance(0.25):
                mark = self._dice.pick(list(asides))
                marked = replace(line, remark=self._voice.fill(asides[mark]), mark=mark)
                self.shown[at] = self.lines[line.id] = marked

    def _misremark(self) -> str:
        self._words = self._voice.words["remarks"][self._dice.pick(("cancelled", "above", "below"))]
        self._remark(at := self._place(), count=self._dice.between(2, 9))
        return self.shown[at].id

    def _remark(self, at: int, figure: int | None = None, **given: object) -> None:
        """Half of them follow words that are harmless wherever else they stand."""
        voice, line = self._voice, self.shown[at]
        remark = voice.fill(self._words, **given)
        if self._dice.chance(0.5):
            remark = voice.say("two_remarks", one=voice.say("plain_remarks"), other=remark)
        self.shown[at] = replace(line, remark=remark, figure=figure or line.figure)

    def _cancelled(self, at: int) -> None:
        self._remark(at)
        del self.lines[self.shown[at].id]

    _foreign = _cancelled
    _reinstated = _remark

    def _above(self, at: int) -> None:
        self._remark(at)
        del self.lines[self.shown[at - 1].id]

    def _replaced(self, at: int) -> None:
        other = self.shown[self._place()].id
        self._remark(at, other=other)
        del self.lines[other]

    def _halved(self, at: int) -> None:
        line = self.shown[at]
        self._remark(at, half := (line.figure + 1) // 2)
        self.lines[line.id] = replace(line, figure=2 * half)

    def _overstated(self, at: int) -> None:
        excess = self._dice.between(2, 9)
        self._remark(at, self.shown[at].figure + excess, count=excess)

    def _below(self, at: int) -> None:
        self._remark(at, count=(lack := self._dice.between(2, 9)))
        for line in self.shown[at + 1 : at + 3]:
            self.lines[line.id] = replace(line, figure=line.figure + lack)

    def _exchanged(self, at: int) -> None:
        self._remark(at)
        one, other = self.shown[at : at + 2]
        self.lines[one.id] = replace(self.lines[one.id], figure=other.figure)
        self.lines[other.id] = replace(other, figure=one.figure)

    def _outdated(self, at: int) -> None:
        line = self.shown[at]
        self._remark(at, count=(days := self._dice.between(2, 9)))
        self.lines[line.id] = replace(line, day=line.day - timedelta(days))
