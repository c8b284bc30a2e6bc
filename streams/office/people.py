"""The participants and those whom they deal with. All are invented, and named by the seed."""

from dataclasses import dataclass, field
from typing import Any

from streams.dice import Dice
from streams.office.wording import read_data

OBSTACLES = ("quirk", "source", "procedure")

_FIRMS = 16
_PROJECTS = 10
_KINDS_OF_A_FIRM = 2


@dataclass(frozen=True, eq=False)
class Subject:
    """What a term holds for: a firm, a project or a kind of document."""

    tag: str
    name: str
    known_as: tuple[str, ...]
    """The words by which a task or its workspace names it."""
    aliases: dict[str, str] = field(default_factory=dict)
    """By their style, the words that mean it only to one who was told."""
    contact: str = ""
    kinds: tuple[str, ...] = ()
    obstacle: str = ""
    """What makes a firm's logs hard to get from the archive."""

    @property
    def styles(self) -> dict[str, str]:
        """Each other way to speak of it, with the word that it turns on."""
        return self.aliases | ({"contact": self.contact} if self.contact else {})


@dataclass(frozen=True)
class Person:
    """One participant. `words` is their language's wording, with their own names added."""

    seed: int
    participant: str
    description: str
    split: str
    words: dict[str, Any]
    firms: tuple[Subject, ...]
    projects: tuple[Subject, ...]
    kinds: dict[str, Subject]


def draw_people(seed: int, count: int) -> list[Person]:
    """Beyond the written jobs, the jobs come round again with other names and facts."""
    jobs = list(read_data("people").items())
    people = []
    for number in range(count):
        lap, place = divmod(number, len(jobs))
        name, job = jobs[place]
        people.append(_person(seed, f"{name}-{lap + 1}" if lap else name, job))
    return people


def _person(seed: int, participant: str, job: dict[str, Any]) -> Person:
    dice = Dice(seed, participant, "person")
    words = read_data(job["language"])
    given, surnames = dice.shuffled(words["given"]), dice.shuffled(words["surname"])
    names = [
        words["full_name"].format(given=first, surname=last)
        for first, last in zip(given, surnames, strict=False)
    ]
    # English colleagues go by their first names, which nobody else then has.
    me, boss, *colleagues = (given if words["space"] else names)[_FIRMS : _FIRMS + 7]
    stems = dice.shuffled(words["stems"])
    firms = [f"{stem}{words['space']}{dice.pick(job['trades'])}" for stem in stems]
    towns, nicknames = dice.shuffled(words["towns"]), dice.shuffled(words["nicknames"])
    kinds = job["kinds"]
    own = {
        "me": me,
        "boss": boss,
        "colleague": colleagues,
        "firm": firms[_FIRMS:],
        "given": given[:_FIRMS] + given[_FIRMS + 7 :],
        # So that no drawn person is a firm's contact.
        "surname": surnames[_FIRMS + 7 :],
        "doc": [words["kinds"][kind]["doc"] for kind in kinds],
    }
    colours = dice.shuffled(words["colours"])
    return Person(
        seed,
        participant,
        job["description"],
        job["split"],
        words | job["words"] | own,
        firms=tuple(
            Subject(
                tag=f"firm-{at + 1}",
                name=firms[at],
                known_as=(stems[at], names[at]),
                aliases={"town": towns[at], "nickname": nicknames[at]},
                contact=names[at],
                kinds=tuple((kinds * 2)[at % len(kinds) :][:_KINDS_OF_A_FIRM]),
                obstacle=OBSTACLES[at % len(OBSTACLES)],
            )
            for at in range(_FIRMS)
        ),
        projects=_projects(words, dice),
        kinds={
            kind: Subject(kind, doc, (doc,), {"colour": colour})
            for kind, doc, colour in zip(kinds, own["doc"], colours, strict=False)
        },
    )


def _projects(words: dict[str, Any], dice: Dice) -> tuple[Subject, ...]:
    drawn = (dice.sample(words[pool], _PROJECTS) for pool in ("codenames", "sites"))
    return tuple(
        Subject(f"project-{number}", words["project_name"].format(key=key), (key,), {"site": site})
        for number, (key, site) in enumerate(zip(*drawn, strict=True), 1)
    )
