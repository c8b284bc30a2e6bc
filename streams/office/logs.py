"""A month's log as people keep one, with a drawn handful of faults, and what it really holds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import islice

from streams.office.voice import Voice

_TRAPS = 8
_BUSY_DAYS = 20


@dataclass(frozen=True)
class Line:
    """One entry of a log."""

    id: str
    day: date
    item: str
    figure: int
    remark: str = ""


class Log:
    """`shown` is the file, and `true` is what counts once its remarks and notes are heeded."""

    def __init__(self, voice: Voice, items: Sequence[str], figures: tuple[int, int]) -> None:
        self._voice, self._dice, self._items, self._figures = voice, voice.dice, items, figures
        dice = self._dice
        self.month = (voice.today.replace(day=1) - timedelta(1)).replace(day=1)
        self._days = [self.month + timedelta(at) for at in dice.sample(range(28), _BUSY_DAYS)]
        self._number = dice.between(10000, 90000)
        lines = [self._line(items[at % len(items)]) for at in range(dice.between(40, 50))]
        self.true = {line.id: line for line in lines}
        self.shown = dict(self.true)
        self.notes: list[str] = []
        """In the order of their writing."""
        self.departures: dict[str, str] = {}
        """Why each entry does not count as it is shown."""
        self._later_notes: list[str] = []
        traps = dice.sample(voice.words["traps"], _TRAPS)
        self._untouched = iter(self._victims(lines))
        for trap, line in zip(traps, self._untouched, strict=False):
            self._trap = voice.words["traps"][trap]
            getattr(self, f"_{trap}")(line)
        self.notes = dice.shuffled(self.notes) + self._later_notes
        for _ in range(dice.between(2, 4)):
            stray = replace(self._line(dice.pick(items)), day=self._outside())
            self.shown[stray.id] = stray

    def rows(self) -> list[list[object]]:
        """The file's rows: by date, some twice or in capitals, and perhaps with a total."""
        dice, lines = self._dice, sorted(self.shown.values(), key=lambda line: (line.day, line.id))
        rows: list[list[object]] = []
        for line in lines:
            item = (
                dice.pick((line.item.upper(), f"{line.item} ")) if dice.chance(0.06) else line.item
            )
            remark = line.remark or (self._voice.say("harmless") if dice.chance(0.15) else "")
            rows.append([line.id, line.day, item, line.figure, remark])
        if dice.chance(0.4):
            at = dice.between(10, 25)
            total = sum(line.figure for line in lines[:at])
            rows.insert(at, ["", lines[at].day, "", total, self._voice.words["subtotal"]])
        # A second copy of a row with a remark could be read as contradicting it.
        return rows + dice.sample([row for row in rows if not row[-1]], dice.between(0, 2))

    def new_id(self) -> str:
        """One that no entry has."""
        self._number += self._dice.between(1, 40)
        return f"E{self._number}"

    def _line(self, item: str) -> Line:
        return Line(
            self.new_id(), self._dice.pick(self._days), item, self._dice.between(*self._figures)
        )

    def _outside(self) -> date:
        return self.month - timedelta(self._dice.between(1, 5))

    def _victims(self, lines: list[Line]) -> list[Line]:
        """Each is on a day of its own, and can be told by its day and item."""
        alike = Counter((line.day, line.item) for line in lines)
        alone = (line for line in self._dice.shuffled(lines) if alike[line.day, line.item] == 1)
        return list({line.day: line for line in alone}.values())

    def _other(self, line: Line) -> int:
        """A figure that is not the line's."""
        return line.figure + self._dice.between(2, 9)

    def _words(self, part: str, line: Line, **given: object) -> str:
        known = {"entry": line.id, "day": line.day, "item": line.item, "figure": line.figure}
        return self._voice.fill(self._trap[part], **(known | given))

    def _remark(self, line: Line, **given: object) -> None:
        self.shown[line.id] = replace(line, remark=self._words("says", line, **given))

    def _really(self, line: Line, true: Line | None) -> None:
        self.departures[line.id] = self._trap["why"]
        if true:
            self.true[line.id] = true
        else:
            del self.true[line.id]

    def _cancelled(self, line: Line) -> None:
        self._remark(line)
        self._really(line, None)

    _foreign = _cancelled
    _reinstated = _remark

    def _halved(self, line: Line) -> None:
        half = (line.figure + 1) // 2
        self._remark(replace(line, figure=half))
        self._really(line, replace(line, figure=2 * half))

    def _overstated(self, line: Line) -> None:
        shown = self._other(line)
        self._remark(replace(line, figure=shown), count=shown - line.figure)
        self._really(line, line)

    def _replaced(self, line: Line) -> None:
        new = replace(line, id=self.new_id(), figure=self._other(line))
        self._remark(new, other=line.id)
        self.true[new.id] = new
        self._really(line, None)

    def _amended(self, line: Line) -> None:
        self.shown[line.id] = replace(line, figure=self._other(line))
        self.notes.append(self._words("says", line))
        self._really(line, line)

    def _retracted(self, line: Line) -> None:
        self.notes.append(self._words("says", line, figure=self._other(line)))
        self._later_notes.append(self._words("then", line))

    def _revised(self, line: Line) -> None:
        recount, more = self._other(line), self._dice.between(1, 3)
        self.notes.append(self._words("says", line, figure=recount))
        self._later_notes.append(self._words("then", line, count=more))
        self._really(line, replace(line, figure=recount + more))

    def _overruled(self, line: Line) -> None:
        shown = self._other(line)
        self.shown[line.id] = replace(line, figure=shown)
        self.notes.append(self._words("says", line, figure=shown + self._dice.between(1, 9)))
        self._later_notes.append(self._words("says", line))
        self._really(line, line)

    def _miskeyed(self, line: Line) -> None:
        """One note corrects every entry of a sort, which only their remarks tell."""
        excess = self._dice.between(2, 9)
        self.notes.append(self._words("then", line, count=excess))
        for each in (line, *islice(self._untouched, 1)):
            self._remark(replace(each, figure=each.figure + excess))
            self._really(each, each)
        for each in islice(self._untouched, 1):
            self.shown[each.id] = replace(each, remark=self._words("unlike", each))

    def _moved(self, line: Line) -> None:
        target = self._dice.pick([item for item in self._items if item != line.item])
        self.notes.append(self._words("says", line, target=target))
        self._really(line, replace(line, item=target))

    def _missing(self, line: Line) -> None:
        del self.shown[line.id]
        self.notes.append(self._words("says", line))
        self._really(line, line)

    def _misdated(self, line: Line) -> None:
        belongs = self._dice.chance(0.5)
        if belongs:
            self.shown[line.id] = replace(line, day=self._outside())
        self.notes.append(self._words("says", line, real=line.day if belongs else self._outside()))
        self._really(line, line if belongs else None)

    def _conditional(self, line: Line) -> None:
        shown = self._other(line)
        self.notes.append(self._words("says", line, figure=shown - 1, count=shown - line.figure))
        if self._dice.chance(0.6):
            self.shown[line.id] = replace(line, figure=shown)
            self._really(line, line)
