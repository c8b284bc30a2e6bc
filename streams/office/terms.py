"""What can be settled in an office: a firm's terms, the participant's preferences, and the rest."""

from dataclasses import dataclass
from typing import NamedTuple

from streams.office.people import OBSTACLES, Person, Subject
from streams.office.wording import read_data

CHANNELS = ("said", "edited", "read", "tried", "decided")
LURES = ("expired", "unconfirmed", "other-person")
"""The reasons for which a value that is named may not hold."""
PARTS = ("figure", "reference", "days")
"""The terms that a firm has for each kind of work."""

_CHURN = 0.85


@dataclass(frozen=True, eq=False)
class Term:
    """Something that has a value for each subject of its scope."""

    name: str
    type: str
    scope: str
    things: tuple[str, ...]
    """What it is called, with the handbook's name first."""
    channels: tuple[str, ...] = CHANNELS
    churn: float = _CHURN
    """The chance that it has changed since a target last needed it."""


class Key(NamedTuple):
    """One term of one subject."""

    term: Term
    subject: Subject


class Terms:
    """All of one participant's."""

    def __init__(self, person: Person) -> None:
        self._person = person
        data, things = read_data("kinds"), person.words["things"]
        self.of_kind = {
            kind: {
                part: Term(
                    part,
                    data["kinds"][kind].get(part, part),
                    "recipient",
                    tuple(person.words["kinds"][kind][part]),
                )
                for part in PARTS
            }
            for kind in person.kinds
        }
        self.preferences = [
            Term(name, e["type"], e["scope"], tuple(things[name]), tuple(e["channels"]))
            for name, e in data["preferences"].items()
        ]
        self.routes = {
            name: Term("route", name, "recipient", (), ("tried",), churn=0.3) for name in OBSTACLES
        }
        """For each obstacle, the options with which the archive gives a firm's logs."""
        own = [term for terms in self.of_kind.values() for term in terms.values()]
        self.working = self._keys([*own, *self.preferences])
        """The keys of the sort that a target needs, whether or not one does."""
        self.preferred = self._keys(self.preferences)
        """Those of them that are preferences."""
        self.idle = self._keys(
            [Term(name, e[0], e[1], tuple(things[name])) for name, e in data["idle"].items()]
        )
        """Those of a sort that none needs."""

    def _keys(self, terms: list[Term]) -> list[Key]:
        person = self._person
        scopes = {"recipient": person.firms, "project": person.projects}
        return [
            Key(term, subject)
            for term in terms
            for subject in scopes.get(term.scope, tuple(person.kinds.values()))
        ]
