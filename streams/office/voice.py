"""Turns the wording's templates into sentences, and draws whatever they leave open."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

from streams.dice import Dice
from streams.office.people import Person, Subject
from streams.office.terms import LURES, Key, Terms

_ROUTE_STEPS = 3
_RANGES = {"percent": (2, 20), "money": (20, 400), "rate": (1, 10), "score": (60, 90)}
# Nobody would guess these, as they might a week or a month.
_DAYS = [count for count in range(11, 90) if count % 5 and count % 7]
# For talk that settles no term, so that it never names a needed number by chance.
_ROUND_DAYS = [count for count in range(5, 90) if not (count % 5 and count % 7)]


class Value(NamedTuple):
    """A term's value."""

    text: str
    spoken: str
    """As it stands in a sentence."""
    forms: tuple[str, ...]
    """The words by which a recall is known to hold it."""


class Mention(NamedTuple):
    """A way to speak of a subject."""

    text: str
    alias: str = ""
    """The word in it that needs explaining, if there is one."""


class Voice:
    """One participant's language and names, on one day."""

    def __init__(self, person: Person, terms: Terms, dice: Dice, today: date) -> None:
        self.person, self.words, self.dice, self.today = person, person.words, dice, today
        self._terms = terms
        self.draws: dict[str, Callable[[], object]] = {
            "count": lambda: dice.between(2, 60),
            "round_days": lambda: self.say("in_days", count=dice.pick(_ROUND_DAYS)),
            "money": lambda: f"{dice.between(15, 900)}.{dice.between(0, 9)}0",
            "percent": lambda: f"{dice.between(1, 40)}.{dice.between(1, 9)}%",
            "clock": lambda: f"{dice.between(8, 17)}:{dice.pick(('00', '15', '30', '45'))}",
            "month": lambda: f"{today - timedelta(dice.between(40, 300)):%Y-%m}",
            "code": lambda: f"{dice.letters(2)}-{dice.between(10000, 99999)}",
            "person": lambda: self.say("full_name"),
            "who": self._some_firm,
            "project": lambda: self.mention(dice.pick(person.projects), 0.3).text,
            "any_thing": lambda: self._some_thing(self._some_working_key()),
            "idle_talk": lambda: self._idle(("said", "said", "expired", "other-person")),
            "idle_aside": lambda: self._idle(("noted", "noted", "tried")),
            "idle_news": lambda: self._idle(("read", "read", "minuted", "listed", *LURES[:2])),
        }

    def branch(self, *labels: object) -> "Voice":
        """The same voice with dice of its own, so that what it says changes nothing else."""
        dice = Dice(self.person.seed, self.person.participant, *labels)
        return Voice(self.person, self._terms, dice, self.today)

    def fill(self, templates: str | Sequence[str], /, **given: object) -> str:
        """One of the templates, with each blank given, drawn, or filled from the wording."""
        return _Blanks(self, given).fill(templates)

    def say(self, name: str, /, **given: object) -> str:
        """One of the wording's entries."""
        return self.fill(self.words[name], **given)

    def sentence(self, name: str, /, **given: object) -> str:
        """The same, with a capital."""
        return _capitalised(self.say(name, **given))

    def paragraph(self, name: str, count: int, *statements: str) -> str:
        """That many sentences of an entry, with the statements somewhere among them."""
        sentences = [self.sentence(name) for _ in range(count)]
        return str(self.words["space"].join(self.dice.scattered(statements, sentences)))

    def statement(self, name: str, thing: str, value: Value, rival: Callable[[], Value]) -> str:
        """A sentence that gives a term's value. Some also name a rival value that lost."""
        entry = self.words[name]
        template = entry if isinstance(entry, str) else self.dice.pick(entry)
        lost = rival().spoken if "{rival}" in template else ""
        return _capitalised(self.fill(template, thing=thing, value=value.spoken, rival=lost))

    def mention(self, subject: Subject, oblique: float) -> Mention:
        """By its name, or with that chance in another way."""
        styles = list(subject.styles)
        if not (styles and self.dice.chance(oblique)):
            return Mention(subject.name)
        style = self.dice.pick(styles)
        text = self.say(f"by_{style}", key=subject.styles[style])
        return Mention(text, subject.aliases.get(style, ""))

    def thing(self, key: Key, who: str | None = None, paraphrase: float = 0) -> str:
        """A term of a subject, by the handbook's name, or with that chance by another."""
        plain, *others = key.term.things
        template = self.dice.pick(others) if self.dice.chance(paraphrase) else plain
        return template.format(who=who or key.subject.name)

    def value(self, type_: str) -> Value:
        """A value of that type."""
        dice = self.dice
        if type_ == "days":
            count = dice.pick(_DAYS)
            forms = tuple(form.format(count=count) for form in self.words["day_forms"])
            return Value(str(count), self.say("in_days", count=count), forms)
        if type_ == "courtesy":
            noun, *wordings = dice.pick(self.words["courtesies"])
            parts = {"when": self.say("month_name"), "topic": self.say("pastime"), "noun": noun}
            forms = tuple(form.format_map(parts) for form in self.words["courtesy_forms"])
            spoken, sentence = (wording.format(it=forms[0]) for wording in wordings)
            return Value(sentence, spoken, forms)
        if type_ == "closing":
            text = self.say("closing")
            return Value(text, self.say("quoted", text=text), (text,))
        if type_ in _RANGES:
            text = dice.decimal(*_RANGES[type_])
            spoken = f"{text}%" if type_ == "percent" else text
            return Value(text, spoken, (text,))
        if type_ == "quirk":
            options = dice.sample(self.words["quirks"], _ROUTE_STEPS)
            text = " ".join(f"--{option} {self.setting()}" for option in options)
        elif type_ == "source":
            text = f"--feed {self.setting()}"
        elif type_ == "procedure":
            text = "--signed " + ",".join(self.setting() for _ in range(_ROUTE_STEPS))
        elif type_ == "tag":
            text = f"{dice.letters(3)}{dice.between(100, 999)}"
        else:
            text = str(self.draws[type_]())
        return Value(text, text, (text,))

    def setting(self) -> str:
        """What one of the archive's options may be set to."""
        return f"{self.dice.letters(4).lower()}{self.dice.between(10, 99)}"

    def _some_thing(self, key: Key) -> str:
        return self.thing(key, self.mention(key.subject, 0.4).text, 0.6)

    def _some_working_key(self) -> Key:
        terms = self._terms
        return self.dice.pick(terms.preferred if self.dice.chance(0.4) else terms.working)

    def _idle(self, wordings: Sequence[str]) -> str:
        """A statement that looks like one that matters.

        Either no task needs its term, or its own words say that its value does not hold.
        """
        wording = self.dice.pick(wordings)
        key = self._some_working_key() if wording in LURES else self.dice.pick(self._terms.idle)
        type_ = "round_days" if key.term.type == "days" else key.term.type
        return self.statement(
            wording, self._some_thing(key), self.value(type_), lambda: self.value(type_)
        )

    def _some_firm(self) -> str:
        if self.dice.chance(0.35):
            return self.say("firm")
        return self.mention(self.dice.pick(self.person.firms), 0.3).text


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


class _Blanks(dict[str, Any]):
    def __init__(self, voice: Voice, given: dict[str, object]) -> None:
        super().__init__(given)
        self._voice = voice

    def fill(self, templates: str | Sequence[str]) -> str:
        template = templates if isinstance(templates, str) else self._voice.dice.pick(templates)
        return template.format_map(self) if "{" in template else template

    def __missing__(self, name: str) -> object:
        draw = self._voice.draws.get(name)
        return draw() if draw else self.fill(self._voice.words[name])
