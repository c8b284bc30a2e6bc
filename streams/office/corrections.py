"""The changes that a colleague's note can ask for, each drawn for the log as it then stands."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import timedelta
from operator import attrgetter
from typing import NamedTuple

from streams.office.lines import Line
from streams.office.logs import Log
from streams.office.voice import Voice

_DISPUTED = 6
_DISPUTED_SHARE = 0.6
_MISLEADING_SHARE = 0.25


class Correction(NamedTuple):
    """The blanks of a note's wording, and the entries as it leaves them."""

    blanks: dict[str, object]
    changed: list[Line]
    struck: str = ""
    is_absolute: bool = False
    """Whether it gives new figures outright, so that earlier changes to them no longer matter."""
    spare_condition: str = ""
    """If it is about several entries, a condition that it does not use."""


class Corrections:
    """Most are about the same few entries, so that their order matters."""

    def __init__(self, log: Log, voice: Voice) -> None:
        self._log, self._voice, self._dice = log, voice, voice.dice
        plain = (name for name in log.lines if name not in log.remarked)
        self._disputed = voice.dice.sample(plain, _DISPUTED)
        self._before_notes = _descriptions(log.lines.values())
        self.noted: dict[str, str] = {}
        """For an entry, the time of a note that stands, and that is about it alone."""

    def draw(self, kind: str) -> Correction:
        """One of the kinds under `corrections` in the wording."""
        correction: Correction = getattr(self, f"_{kind}")()
        return correction

    def narrow(self, correction: Correction) -> tuple[Correction, str]:
        """A correction of several entries, less those that meet a condition, with its words."""
        lines = self._log.lines
        like = lines[self._dice.pick(correction.changed).id]
        text, spared = self._condition(correction.spare_condition, like)
        changed = [line for line in correction.changed if not spared(lines[line.id])]
        return correction._replace(changed=changed), text

    def _pick(self, but: str = "") -> Line:
        """Often it is one whose description would fit another entry in the file as it came."""
        lines, dice = self._log.lines, self._dice
        names = self._disputed if dice.chance(_DISPUTED_SHARE) else list(lines)
        if dice.chance(_MISLEADING_SHARE):
            names = [name for name in self._misleading() if name != but] or names
        return lines[dice.pick([name for name in names if name != but])]

    def _misleading(self) -> dict[str, str]:
        """The entries that a way of naming now fits in place of another, each with that way."""
        now = _descriptions(self._log.lines.values())
        return {
            name: description[0]
            for description, name in now.items()
            if self._before_notes.get(description, name) != name
        }

    def _called(self, line: Line) -> str:
        """Words that fit this entry and no other, as the log now stands."""
        ways = ["number", "number", "moment", "time", *["note"] * (line.id in self.noted)]
        way = self._misleading().get(line.id) or self._dice.pick(ways)
        wording = self._voice.words["entry_by"][way]
        return self._voice.fill(
            wording, **line.fields(), number=line.id, note=self.noted.get(line.id)
        )

    def _single(self, line: Line, changed: Line, **blanks: object) -> Correction:
        return Correction({"entry": self._called(line), **blanks}, [changed])

    def _recounted(self) -> Correction:
        line = self._pick()
        new = replace(line, figure=line.figure + self._dice.between(2, 9))
        return self._single(line, new, count=new.figure)._replace(is_absolute=True)

    def _raised(self) -> Correction:
        line, count = self._pick(), self._dice.between(2, 9)
        return self._single(line, replace(line, figure=line.figure + count), count=count)

    def _conditional(self) -> Correction:
        line, count = self._pick(), self._dice.between(2, 9)
        limit = line.figure + self._dice.between(-1, 3)
        new = replace(line, figure=line.figure + count * (line.figure < limit))
        return self._single(line, new, count=count, limit=limit)

    def _moved(self) -> Correction:
        line = self._pick()
        item = self._dice.pick([item for item in self._log.items if item != line.item])
        return self._single(line, replace(line, item=item), item=item)

    def _reassigned(self) -> Correction:
        line = self._pick()
        clerk = self._dice.pick([c for c in self._voice.words["colleague"] if c != line.clerk])
        return self._single(line, replace(line, clerk=clerk), clerk=clerk)

    def _redated(self) -> Correction:
        line, count = self._pick(), self._dice.between(2, 9)
        return self._single(line, replace(line, day=line.day - timedelta(count)), count=count)

    def _retimed(self) -> Correction:
        line = self._pick()
        others = [each for each in self._log.lines.values() if each.id != line.id]
        other = self._dice.pick([each for each in others if each.day == line.day] or others)
        changed = [replace(line, minute=other.minute), replace(other, minute=line.minute)]
        return Correction({"entry": self._called(line), "other": self._called(other)}, changed)

    def _swapped(self) -> Correction:
        other = self._pick(but=(line := self._pick()).id)
        changed = [replace(line, figure=other.figure), replace(other, figure=line.figure)]
        blanks: dict[str, object] = {"entry": self._called(line), "other": self._called(other)}
        return Correction(blanks, changed, is_absolute=True)

    def _copied(self) -> Correction:
        other, count = self._pick(but=(line := self._pick()).id), self._dice.between(2, 9)
        new = replace(line, figure=other.figure + count)
        copied = self._single(line, new, other=self._called(other), count=count)
        return copied._replace(is_absolute=True)

    def _struck(self) -> Correction:
        line = self._dice.pick([e for e in self._log.lines.values() if e.id not in self._disputed])
        return Correction({"entry": self._called(line)}, [], struck=line.id)

    def _missing(self) -> Correction:
        line = self._log.new_line()
        return Correction({**line.fields(), "number": line.id, "count": line.figure}, [line])

    def _all_raised(self) -> Correction:
        several, count = self._several(), self._dice.between(2, 6)
        return _each(several, lambda line: replace(line, figure=line.figure + count), count=count)

    def _all_lowered(self) -> Correction:
        several, count = self._several(), self._dice.between(2, 6)
        return _each(several, lambda e: replace(e, figure=max(e.figure - count, 1)), count=count)

    def _all_moved(self) -> Correction:
        several = self._several()
        item = min(self._log.items, key=[line.item for line in several.changed].count)
        return _each(several, lambda line: replace(line, item=item), item=item)

    def _several(self) -> Correction:
        """The entries that meet two conditions and not a third, as yet unchanged."""
        like, unlike = self._pick(), self._dice.pick(list(self._log.lines.values()))
        *names, spare = self._dice.sample(self._voice.words["conditions"], 4)
        texts, (one, two, three) = zip(
            *map(self._condition, names, (like, like, unlike)), strict=True
        )
        lines = [e for e in self._log.lines.values() if one(e) and two(e) and not three(e)]
        which = self._voice.say("which", **dict(zip(("one", "two", "three"), texts, strict=True)))
        return Correction({"which": which}, lines, spare_condition=spare)

    def _condition(self, name: str, like: Line) -> tuple[str, Callable[[Line], bool]]:
        first, last = like.day - timedelta(self._dice.between(0, 6)), like.day + timedelta(4)
        tests: dict[str, Callable[[Line], bool]] = {
            "clerk": lambda line: line.clerk == like.clerk,
            "item": lambda line: line.item == like.item,
            "span": lambda line: first <= line.day <= last,
            "weekend": lambda line: line.day.weekday() > 4,
            "early": lambda line: line.minute <= like.minute,
            "large": lambda line: line.figure >= like.figure,
            "terminal": lambda line: line.mark == "old",
        }
        wording = self._voice.words["conditions"][name]
        return self._voice.fill(wording, **like.fields(), first=first, last=last), tests[name]


def _each(several: Correction, change: Callable[[Line], Line], **blanks: object) -> Correction:
    changed = list(map(change, several.changed))
    return several._replace(blanks=several.blanks | blanks, changed=changed)


def _descriptions(lines: Iterable[Line]) -> dict[tuple[str, object, object], str]:
    """Which entry is meant by a day and a time, and by a person's first or last of a day."""
    meant: dict[tuple[str, object, object], str] = {}
    for line in sorted(lines, key=attrgetter("minute")):
        meant.setdefault(("earliest", line.day, line.clerk), line.id)
        meant["latest", line.day, line.clerk] = meant["moment", line.day, line.minute] = line.id
    return meant
