"""Names and merges participants, as the user asks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from streams.reconstruction.pieces import Gathered, Person
from streams.reconstruction.privacy.pseudonyms import Pseudonyms
from weave.errors import InputError
from weave.plugins import suggestion


@dataclass(frozen=True)
class Roster:
    """Everyone who is known of."""

    people: dict[str, list[Person]]
    """For each pseudonym, the people who share it."""
    labels: dict[str, str]
    """What each person's stream is called, by their real name."""


def draw_roster(
    gathered: Gathered,
    rename: Sequence[str],
    hide: Sequence[str],
    pseudonyms: Pseudonyms,
    *,
    real: bool,
) -> Roster:
    """Apply --rename and --hide. With `real`, streams keep their people's names."""
    everyone = {person.name: person for person in gathered.people}
    for name in dict.fromkeys(piece.participant for piece in gathered.pieces):
        everyone[name] = replace(everyone.get(name, Person(name)), participates=True)
    for name in map(str.strip, hide):
        if not name:
            raise InputError('--hide: give a name, as in --hide "Ada Lovelace".')
        everyone[name] = replace(everyone.get(name, Person(name)), hidden=True)
    # Numbered before merging, so that a pseudonym from an earlier import can be renamed.
    numbered = {name: pseudonyms.person(f"person {name}") for name in everyone}
    spellings = {
        spelling.casefold(): name
        for name, person in reversed(everyone.items())
        for spelling in (numbered[name], *person.addresses, *person.aliases)
    } | {name.casefold(): name for name in everyone}
    labels = {name: name if real else numbered[name] for name in everyone}
    for old, new in map(_pair, rename):
        if old.casefold() not in spellings:
            hint = suggestion(old, list(everyone)) or " Give a name, an address or a pseudonym."
            raise InputError(f"--rename: the source has nobody called {old!r}.{hint}")
        was = labels[spellings[old.casefold()]]
        becomes = labels[spellings[new.casefold()]] if new.casefold() in spellings else new
        labels = {name: becomes if label == was else label for name, label in labels.items()}
    # Merged people share the pseudonym that labels their stream, or else the first one's.
    shared = {pseudonym: pseudonym for pseudonym in numbered.values()}
    people: dict[str, list[Person]] = {}
    for name, person in everyone.items():
        people.setdefault(shared.setdefault(labels[name], numbered[name]), []).append(person)
    return Roster(people, labels)


def _pair(text: str) -> tuple[str, str]:
    old, _, new = (part.strip() for part in text.rpartition("="))
    if not old or not new or not new.isprintable() or len(new) > 200:
        raise InputError(f'--rename {text!r}: expected OLD=NEW, as in --rename "Ada L=editor".')
    return old, new
