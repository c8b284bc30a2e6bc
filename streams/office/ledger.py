"""What has been settled so far, and so what a recall must give at a target."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from streams.office.people import Subject
from streams.office.terms import Key, Term
from streams.office.voice import Mention, Value, Voice
from weave.suite import Fact

_REMEMBERED = 6
"""How many of a key's wrong values are kept, so that a long stream grows no faster than it must."""


@dataclass(eq=False)
class Ruling:
    """A value that a task put in force."""

    key: Key
    task: str
    channel: str
    value: Value
    words: str
    """The sentence or line that did it."""
    alias: str = ""
    donor: "Ruling | None" = None
    """Set if the value was given only as that of another firm."""
    lures: list[str] = field(default_factory=list)


class Ledger:
    """One participant's rulings, as the stream is worded from its start to its end."""

    def __init__(self) -> None:
        self.rulings: dict[Key, list[Ruling]] = defaultdict(list)
        self.explained: dict[str, tuple[str, str]] = {}
        """For each alias, the task that explained it, and its words."""
        self._rivals: dict[Key, list[Value]] = defaultdict(list)

    def current(self, key: Key) -> Ruling | None:
        """The ruling in force."""
        return self.rulings[key][-1] if self.rulings[key] else None

    def rule(self, ruling: Ruling) -> None:
        """Put a value in force."""
        self.rulings[ruling.key].append(ruling)

    def recent_values(self, subject: Subject) -> set[Value]:
        """What has lately come up for any of its terms."""
        ruled = (own[-3:] for key, own in self.rulings.items() if key.subject is subject)
        named = (own[-3:] for key, own in self._rivals.items() if key.subject is subject)
        return {each.value for own in ruled for each in own}.union(*named)

    def new_value(self, key: Key, voice: Voice, but: Value | None = None) -> Value:
        """Not a recent one of the subject's, or a recall of another term would seem to give it."""
        taken = {*self.recent_values(key.subject), but}
        while (value := voice.value(key.term.type)) in taken:
            pass
        return value

    def rival(self, key: Key, voice: Voice, but: Value | None = None) -> Value:
        """A new value that will be named for this key, and will not hold."""
        self._rivals[key].append(self.new_value(key, voice, but))
        return self._rivals[key][-1]

    def mention(self, subject: Subject, voice: Voice, oblique: float) -> Mention:
        """An alias is used only once it has been explained."""
        mention = voice.mention(subject, oblique)
        known = not mention.alias or mention.alias in self.explained
        return mention if known else Mention(subject.name)

    def donors(self, term: Term, firms: Iterable[Subject], busy: Collection[Key]) -> list[Ruling]:
        """The rulings that another could refer to: plain ones, which are not changing just now."""
        found = (self.current(key) for firm in firms if (key := Key(term, firm)) not in busy)
        return [each for each in found if each and not each.donor and not each.alias]

    def grounds(self, ruling: Ruling) -> list[tuple[str, str]]:
        """Each task that a ruling rests on, with its words."""
        own = [(each.task, each.words) for each in (ruling, ruling.donor) if each]
        return own + ([self.explained[ruling.alias]] if ruling.alias else [])

    def facts(self, key: Key) -> tuple[Fact, ...]:
        """The value in force, and each step that ties it to the subject that a task names."""
        *earlier, ruling = self.rulings[key][-_REMEMBERED:]
        forms, names = ruling.value.forms, key.subject.known_as
        called = (*names, *filter(None, [ruling.alias]))
        donor = ruling.donor.key.subject.known_as if ruling.donor else ()
        stale = _forms((each.value for each in earlier), but=forms)
        facts = [
            Fact(
                value=forms,
                about=(*called, *donor),
                stale=stale,
                rivals=_forms(self._rivals[key][-_REMEMBERED:], but=(*forms, *stale)),
                source=(ruling.donor or ruling).task,
            )
        ]
        # A recall that ties the value itself to the subject needs neither of these steps.
        if donor:
            facts.append(Fact(value=(donor[0], *forms), about=called, source=ruling.task))
        if ruling.alias:
            source, _ = self.explained[ruling.alias]
            facts.append(Fact(value=(ruling.alias, *forms), about=names, source=source))
        return tuple(facts)


def _forms(values: Iterable[Value], but: Collection[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(f for value in values for f in value.forms if f not in but))
