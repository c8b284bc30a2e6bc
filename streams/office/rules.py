"""The handbook's rules on what counts in a log. Each participant has their own for each kind.

The reference's programs in data/programs.yaml apply the same rules to the files.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import timedelta

from streams.office.lines import Line, clock
from streams.office.voice import Voice
from streams.office.wording import read_data

_RULES = 4
_FRIDAY = 4


class Rules:
    """Some rules in a drawn order, which matters, since each works on what the last one left."""

    def __init__(self, kind: str, voice: Voice) -> None:
        self._voice = voice = voice.branch(kind, "rules")
        dice, data = voice.dice, read_data("kinds")
        own = data["kinds"][kind]
        low, high = data["figures"][own["shape"]]
        self.names = dice.sample(voice.words["rules"], _RULES)
        self.standing_row = dice.pick(("first", "last"))
        """Which of several rows with one entry number stands."""
        self._cutoff = 15 * dice.between(64, 72)
        self._least, self._most = low + (high - low) // 5, high - (high - low) // 3
        self._clerk, self._item = voice.say("colleague"), voice.say(own["items"])
        self._weekday, self._forward = dice.pick((0, _FRIDAY)), dice.chance(0.5)

    @property
    def blanks(self) -> dict[str, object]:
        """The rules' numbers and names, for their wording and their programs."""
        return {
            "cutoff": clock(self._cutoff),
            "least": self._least,
            "most": self._most,
            "clerk": self._clerk,
            "item": self._item,
            "weekday": self._weekday,
            "shift": 1 if self._forward else -1,
        }

    def text(self) -> str:
        """The numbered list in the handbook."""
        words = self._voice.words
        names = {
            "day_name": words["weekday"][self._weekday],
            "working_day": words["monday_after" if self._forward else "friday_before"],
        }
        texts = (self._voice.fill(words["rules"][n], **self.blanks, **names) for n in self.names)
        return "\n".join(f"{number}. {text}" for number, text in enumerate(texts, 1))

    def apply(self, lines: Iterable[Line]) -> list[Line]:
        """What is left of some entries, in the order of their numbers."""
        left = sorted(lines, key=lambda line: line.id)
        for name in self.names:
            left = list(getattr(self, f"_{name}_rule")(left))
        return left

    def _late_rule(self, lines: list[Line]) -> Iterator[Line]:
        for line in lines:
            yield replace(line, day=line.day + timedelta(1)) if line.minute > self._cutoff else line

    def _weekend_rule(self, lines: list[Line]) -> Iterator[Line]:
        for line in lines:
            weekday = line.day.weekday()
            shift = timedelta((7 if self._forward else _FRIDAY) - weekday)
            yield replace(line, day=line.day + shift) if weekday > _FRIDAY else line

    def _least_rule(self, lines: list[Line]) -> Iterator[Line]:
        for line in lines:
            is_raised = line.figure < self._least and line.item != self._item
            yield replace(line, figure=self._least) if is_raised else line

    def _most_rule(self, lines: list[Line]) -> Iterator[Line]:
        for line in lines:
            is_cut = line.figure > self._most and line.day.weekday() == self._weekday
            yield replace(line, figure=self._most) if is_cut else line

    def _trainee_rule(self, lines: list[Line]) -> Iterator[Line]:
        for line in lines:
            if line.clerk != self._clerk or line.figure < self._most or line.mark == "checked":
                yield line

    def _repeat_rule(self, lines: list[Line]) -> Iterable[Line]:
        firsts: dict[object, Line] = {}
        for line in lines:
            firsts.setdefault((line.day, line.clerk, line.item), line)
        return firsts.values()
