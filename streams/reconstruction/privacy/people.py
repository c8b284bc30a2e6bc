"""Adds to the source's own list of people those whom only its text names."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from streams.reconstruction.pieces import Person
from streams.reconstruction.privacy import spellings
from streams.reconstruction.privacy.contacts import find_accounts, find_signatures
from streams.reconstruction.privacy.pseudonyms import Pseudonyms
from streams.reconstruction.privacy.strangers import Strangers, ordinary_in, packages_in
from streams.reconstruction.privacy.words import (
    Sense,
    is_known_word,
    is_unspaced,
    known_names,
    sense_of,
)

People = dict[str, list[Person]]
"""For each pseudonym, the people who share it."""

_SHORTEST_IN_A_HANDLE = 4
_IMPORTS_OF_A_PRODUCT = 5


def everyone_in(
    lines: Collection[str], listed: Mapping[str, Sequence[Person]], pseudonyms: Pseudonyms
) -> tuple[People, dict[str, Sense]]:
    """Everyone, and the sense of each word in a stranger's name."""
    people = {pseudonym: list(group) for pseudonym, group in listed.items()}
    own = [spellings.word_keys(name) for name, _ in _names(people)]
    given = {keys[0] for keys in own if keys}
    strangers = Strangers()
    signatures: dict[tuple[str, str], None] = {}
    accounts: dict[str, None] = {}
    for line in lines:
        if "@" in line:
            signatures |= dict.fromkeys(find_signatures(line))
        accounts |= dict.fromkeys(find_accounts(line))
        strangers.read(line, given)
    _add_signatures(people, signatures, pseudonyms)
    found = strangers.likely(lines)
    whole = [*found, *(name for name, _ in signatures)]
    words = {key for name in whole if name[0].isupper() for key in spellings.word_keys(name)}
    words = words.difference(*own)
    senses = {word: _sense_in_a_name(word) for word in words}
    packages = packages_in(lines)
    ordinary = ordinary_in(lines, words) | (words & packages.keys()) | _products(packages, listed)
    senses |= dict.fromkeys(ordinary, Sense.EVERYDAY)
    # Whole names first, so that a first name or a login is known for a part of one.
    names = sorted(found, key=lambda name: " " not in name and not is_unspaced(name))
    unknown_accounts = (each for each in accounts if not is_known_word(each.lower()))
    _add_names(people, [*names, *unknown_accounts], pseudonyms)
    _add_handles(people, strangers.handles)
    return people, senses


def _products(packages: Mapping[str, int], listed: Mapping[str, Sequence[Person]]) -> set[str]:
    """A project's own name is often also a committer's, or an account's in its Dockerfile."""
    groups = (group for group in listed.values() if any(p.participates or p.hidden for p in group))
    names = (name for group in groups for each in group for name in spellings.names_of(each))
    used = {name for name, uses in packages.items() if uses >= _IMPORTS_OF_A_PRODUCT}
    return used.difference(*map(spellings.word_keys, names))


def _sense_in_a_name(word: str) -> Sense:
    """If a stranger is called Bacon, the word "bacon" in lower case must stay."""
    sense = Sense.EVERYDAY if word in known_names().places else sense_of(word)
    return Sense.CAPITALISED if sense is Sense.NAME and is_known_word(word) else sense


def _names(people: People) -> list[tuple[str, str]]:
    return [
        (name, pseudonym)
        for pseudonym, group in people.items()
        for person in group
        for name in spellings.names_of(person)
    ]


def _add_signatures(
    people: People, signatures: Iterable[tuple[str, str]], pseudonyms: Pseudonyms
) -> None:
    """A name beside an address belongs to that address's owner, or else to someone new."""
    owners = {
        mark.casefold(): pseudonym
        for pseudonym, group in people.items()
        for person in group
        for mark in (person.name, *person.aliases, *person.addresses)
    }
    for name, address in signatures:
        known = owners.get(name.casefold()) or owners.get(address.casefold())
        pseudonym = owners[name.casefold()] = known or pseudonyms.person(f"signed {name}")
        is_new = owners.setdefault(address.casefold(), pseudonym) == pseudonym
        people.setdefault(pseudonym, []).append(Person(name, addresses=(address,) * is_new))


def _add_names(people: People, names: Iterable[str], pseudonyms: Pseudonyms) -> None:
    """Someone who only shares a first name with another is a person of their own."""
    wholes = {key: owner for name, owner in _names(people) for key in spellings.whole_keys(name)}
    parts = {key for name, _ in _names(people) for key in spellings.part_keys(name)}
    for name in names:
        keys = list(spellings.whole_keys(name))
        if not keys or keys[0] in wholes or keys[0] in parts:
            continue
        # The tagger may take the next character for a part of a name that is known.
        if is_unspaced(name) and name[:-1] in wholes and name[:-1] not in names:
            continue
        owner = next(filter(None, map(wholes.get, keys)), None) or pseudonyms.person(
            f"met {keys[0]}"
        )
        people.setdefault(owner, []).append(Person(name))
        wholes |= dict.fromkeys(keys, owner)
        parts.update(spellings.part_keys(name))


def _add_handles(people: People, handles: Iterable[str]) -> None:
    """An account such as `tlindqvist-dev` is its owner's, if it begins or ends with their name."""
    owners = {
        key: owner
        for name, owner in reversed(_names(people))
        for key in (*spellings.whole_keys(name), *spellings.part_keys(name))
        if len(key) >= _SHORTEST_IN_A_HANDLE and not is_known_word(key)
    }
    for handle in handles:
        letters = spellings.word_keys(handle)[0].rstrip("0123456789")
        ends = (end for at in range(len(letters)) for end in (letters[at:], letters[: -at or None]))
        owner = next(filter(None, map(owners.get, ends)), None)
        if owner and handle.lower() not in owners and not is_known_word(letters):
            people[owner].append(Person(handle))
