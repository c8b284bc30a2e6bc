"""The colleagues' notes that come with a log. They correct the log, and each other."""

from collections import defaultdict
from datetime import timedelta
from typing import NamedTuple

from streams.office.corrections import Correction, Corrections
from streams.office.lines import clock
from streams.office.logs import Log
from streams.office.voice import Voice

_CORRECTIONS = 16
_SHIFTING = ("redated", "redated", "retimed")
"""Corrections that come first, since they change which entry a later note's words fit."""
_FATES = (*["stands"] * 5, "withdrawn", "withdrawn", "restored", "misworded", "misworded")


class Query(NamedTuple):
    """An entry that the firm asks about, and the right answer."""

    entry: str
    figure: int
    causes: list[str]


class Notes:
    """Drawing them changes the log. A note's fate is drawn first, so a void one changes nothing."""

    def __init__(self, log: Log, voice: Voice) -> None:
        self._log, self._voice, self._dice = log, voice, voice.dice
        dice, words = voice.dice, voice.words
        self._corrections = Corrections(log, voice)
        self._notes: dict[int, tuple[str, str]] = {}
        self._causes: dict[str, list[str]] = defaultdict(list)
        self._minute = 8 * 60
        self._muddled, *self._authors = dice.shuffled(words["colleague"])
        # All that one colleague wrote before this minute may turn out to be about another log.
        self._muddle_ends = dice.between(10 * 60, 12 * 60) if dice.chance(0.5) else 0
        kinds = [*dice.shuffled(_SHIFTING), *dice.sample([*words["corrections"]] * 2, _CORRECTIONS)]
        faults = dice.shuffled(words["faults"])
        for kind in kinds:
            self._correct(kind, faults.pop(), dice.pick(_FATES))
        while not (query := self._query()):
            self._correct("raised", faults[0], "stands")
        self.query = query
        if self._muddle_ends:
            text = voice.say("muddled", time=clock(self._muddle_ends))
            self._add(max(self._minute, self._muddle_ends), text, self._muddled)
        for entry in log.misremarked:
            self._add(self._some_minute(), voice.say("misremarked", entry=entry))
        self._add(self._some_minute(), voice.say("query", entry=query.entry))
        for aside in dice.sample(words["internal"], 2):
            self._add(self._some_minute(), voice.fill(aside))
        self.warning, self.called_off = self._announce()

    def text(self) -> str:
        """They were gathered from several desks, so only their times give their order."""
        day = self._voice.today - timedelta(1)
        return "".join(
            self._voice.say("note", day=day, time=clock(minute), author=author, text=text) + "\n"
            for minute, (author, text) in self._dice.shuffled(self._notes.items())
        )

    def _some_minute(self) -> int:
        return self._dice.between(8 * 60, 15 * 60)

    def _free(self, after: int) -> int:
        minute = after + self._dice.between(3, 25)
        while minute in self._notes:
            minute += 1
        return minute

    def _add(self, after: int, text: str, author: str = "") -> int:
        minute = self._free(after)
        self._notes[minute] = author or self._dice.pick(self._authors), text
        return minute

    def _follow(self, minute: int, wording: str, **given: object) -> int:
        """Adds a later note about the one of that minute."""
        text = self._voice.sentence(wording, note=clock(minute), **given)
        return self._add(minute + self._dice.between(0, 90), text)

    def _correct(self, kind: str, fault: str, fate: str) -> None:
        voice, dice = self._voice, self._dice
        self._minute = minute = self._free(self._minute)
        author, correction = voice.say("colleague"), self._corrections.draw(kind)
        is_muddled = author == self._muddled and minute < self._muddle_ends
        fate, blanks = "stands" if is_muddled else fate, correction.blanks
        right = wrong = blanks.get("count")
        if fate == "misworded" and isinstance(right, int):
            # The correction names the wrong number, which must therefore be the note's only such.
            wrong = dice.pick([n for n in range(right + 1, right + 4) if n != blanks.get("limit")])
        change = voice.fill(voice.words["corrections"][kind], **blanks | {"count": wrong})
        self._notes[minute] = author, voice.sentence("correction", change=change, fault=fault)
        if fate in ("withdrawn", "restored"):
            withdrawal = self._follow(minute, "withdrawal", fault=fault)
            if fate == "restored":
                self._follow(withdrawal, "restoration")
        elif isinstance(wrong, int) and wrong != right:
            self._reword(minute, wrong, right)
        elif correction.spare_condition and len(correction.changed) > 3 and not is_muddled:
            correction, condition = self._corrections.narrow(correction)
            self._follow(minute, "narrowing", condition=condition)
        elif not is_muddled and dice.chance(0.5):
            self._withdraw_in_vain(minute)
        if fate != "withdrawn" and not is_muddled:
            self._apply(correction, fault, minute)

    def _withdraw_in_vain(self, minute: int) -> None:
        """The withdrawal is void, with all else that its author wrote so early."""
        if (later := self._free(minute)) < self._muddle_ends:
            self._notes[later] = self._muddled, self._voice.say("restoration", note=clock(minute))

    def _reword(self, minute: int, wrong: int, right: object) -> None:
        if self._dice.chance(0.5):
            self._follow(minute, "rewording", wrong=wrong, right=right)
            return
        attempt = wrong + self._dice.between(1, 3)
        minute = self._follow(minute, "rewording", wrong=wrong, right=attempt)
        self._follow(minute, "rewording", wrong=attempt, right=right)

    def _apply(self, correction: Correction, fault: str, minute: int) -> None:
        lines = self._log.lines
        for line in correction.changed:
            if correction.is_absolute:
                self._causes[line.id] = [fault]
            elif line.figure != lines.get(line.id, line).figure:
                self._causes[line.id].append(fault)
            lines[line.id] = line
        lines.pop(correction.struck, None)
        if correction.changed and "entry" in correction.blanks and "other" not in correction.blanks:
            self._corrections.noted[correction.changed[0].id] = clock(minute)

    def _query(self) -> Query | None:
        """The entry whose figure the most notes have changed, and nothing else has."""
        self._log.apply_rules()
        log, counted = self._log, self._log.counted
        queries = [
            Query(line.id, counted[line.id].figure, self._causes[line.id])
            for line in log.shown
            if line.id in counted
            and line.id not in log.remarked
            and line.figure != counted[line.id].figure == log.lines[line.id].figure
        ]
        return max(queries, key=lambda query: len(query.causes), default=None)

    def _announce(self) -> tuple[str, str]:
        """Two closures are announced. One is then moved, and the other is called off."""
        voice, dice = self._voice, self._dice
        wording, (cause, other) = voice.words["warnings"], dice.sample(voice.words["cause"], 2)
        coming = (voice.today + timedelta(days) for days in range(3, 18))
        open_days = [day for day in coming if day.weekday() < 5]
        day, later, needless = sorted(dice.sample(open_days[::2], 3))
        template = dice.pick(wording)
        first = self._add(self._some_minute(), voice.fill(template, day=day, cause=cause))
        self._follow(first, "postponement", count=(later - day).days)
        second = self._add(self._some_minute(), voice.fill(wording, day=needless, cause=other))
        self._follow(second, "withdrawal", fault=other)
        return voice.fill(template, day=later, cause=cause), other
