"""Finds known people's names in a line, and leaves ordinary words and code alone."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from streams.reconstruction.pieces import Person
from streams.reconstruction.privacy import spellings
from streams.reconstruction.privacy.context import (
    is_account,
    is_credited,
    is_spoken_of,
    names_someone,
    opens_a_phrase,
)
from streams.reconstruction.privacy.pseudonyms import Pseudonyms
from streams.reconstruction.privacy.words import (
    Sense,
    Spotter,
    is_known_word,
    is_unspaced,
    key_of,
    known_names,
    sense_of,
)

_JOINT = re.compile(r"[ \t\xa0]+|[._'’+-]|[.,] |%20")
_WORD_END = re.compile("(?![a-z])")
_MAX_WORDS = 6
_INSIDE_A_WORD = re.compile("(?<=[A-Za-z0-9])[A-Za-z0-9]")
# The parts of a word such as okafor2026, OkaforReport or "\nokafor".
_FRAGMENT = re.compile(r"(?<=\\)[nrt]|[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])")
_MAX_FRAGMENTS = 3
# Encoded data is full of short fragments, and its words are long.
_MIN_GLUED_LETTERS = 5
_MAX_GLUED_WORD = 40

_Found = tuple[int, int, str]
"""Where a name starts and stops, and its key."""


class Names:
    """Every spelling by which the people may be named, with the pseudonym for each."""

    def __init__(
        self,
        people: Mapping[str, Sequence[Person]],
        pseudonyms: Pseudonyms,
        senses: Mapping[str, Sense],
    ) -> None:
        """`people` holds those who share each pseudonym. `senses` is for strangers' names."""
        self._pseudonyms = pseudonyms
        self._senses = senses
        whole: defaultdict[str, set[str]] = defaultdict(set)
        parts: defaultdict[str, set[str]] = defaultdict(set)
        self._exact: set[str] = set()
        self._literal_keys: dict[str, str] = {}
        for pseudonym, group in people.items():
            for name in (name for person in group for name in spellings.names_of(person)):
                self._exact.add(name)
                for key in spellings.whole_keys(name):
                    whole[key].add(pseudonym)
                for key in spellings.part_keys(name):
                    parts[key].add(pseudonym)
            for name in (person.name for person in group if person.hidden):
                key = self._literal_keys[name] = next(spellings.whole_keys(name), name)
                whole[key].add(pseudonym)
        self._parts = parts.keys() - whole.keys()
        self._owners = dict(parts | whole)
        self._openings = {key.partition(" ")[0] for key in self._owners}
        unspaced = sorted(filter(is_unspaced, self._owners), key=lambda key: (-len(key), key))
        patterns = (f"{key[0]}[ \u3000·]?{'·?'.join(key[1:])}" for key in unspaced)
        self._unspaced = re.compile("|".join(patterns) or "(?!)")
        self._hidden = set(self._literal_keys)
        for key in filter(self._is_sure, unspaced):
            self._literal_keys |= dict.fromkeys(spellings.escaped(key), key)
        for name in (name for name in sorted(self._exact) if not name.isascii()):
            for spelled in (name, *name.split()):
                key = " ".join(spellings.word_keys(spelled))
                if key in self._owners and not spelled.isascii() and not is_known_word(key):
                    self._literal_keys |= dict.fromkeys(spellings.escaped(spelled), key)
        self._spotter = Spotter([*self._openings, *(key for key in self._owners if " " not in key)])
        self._literals = Spotter(self._literal_keys)

    def replace(self, line: str, *, prose: bool) -> str:
        """The line with pseudonyms. In code, an everyday word is a name only in a credit."""
        spans = [] if line.isascii() else list(self._unspaced_spans(line))
        spans += self._literal_spans(line)
        if self._may_hold_a_name(key_of(line)):
            words = spellings.find_words(line)
            spans += [*self._spaced_spans(line, words, prose), *self._glued_spans(line, words)]
        done = []
        end = 0
        for start, stop, key in sorted(spans, key=lambda span: (span[0], -span[1])):
            if start >= end:
                done += [line[end:start], self._spelled(line[start:stop], key)]
                end = stop
        return "".join([*done, line[end:]])

    def knows(self, key: str) -> bool:
        """Whether it is the name or the account of one of the people."""
        return key in self._owners

    def pseudonym(self, key: str) -> str:
        """A name that two people share gets its own pseudonym, since either may be meant."""
        owners = self._owners.get(key, ())
        return next(iter(owners)) if len(owners) == 1 else self._pseudonyms.person(f"name {key}")

    def _may_hold_a_name(self, folded: str) -> bool:
        """A quick test, which spares most lines from being split into words."""
        return any(
            stop - start >= _MIN_GLUED_LETTERS or _WORD_END.match(folded, stop)
            for start, stop in self._spotter.spans(folded)
        )

    def _spelled(self, original: str, key: str) -> str:
        pseudonym = self.pseudonym(key)
        cased = "" if is_unspaced(key) else original
        if cased.islower():
            pseudonym = pseudonym.lower()
        elif cased.isupper():
            pseudonym = pseudonym.upper()
        return self._pseudonyms.record("name", original, pseudonym)

    def _literal_spans(self, line: str) -> Iterator[_Found]:
        for start, stop in self._literals.spans(line):
            text = line[start:stop]
            is_inside = any(_INSIDE_A_WORD.match(line, end) for end in (start, stop))
            if text in self._literal_keys and not (is_inside and text in self._hidden):
                yield start, stop, self._literal_keys[text]

    def _unspaced_spans(self, line: str) -> Iterator[_Found]:
        for found in self._unspaced.finditer(line):
            key = spellings.unspaced_key(found[0])
            is_likely = opens_a_phrase(line, found.start()) and not is_known_word(key)
            if self._is_sure(key) or is_likely or names_someone(line, *found.span()):
                yield *found.span(), key

    def _is_sure(self, unspaced: str) -> bool:
        """A Chinese given name is often a word as well."""
        return sense_of(unspaced) is Sense.NAME and unspaced not in self._parts

    def _glued_spans(self, line: str, words: Sequence[re.Match[str]]) -> Iterator[_Found]:
        """Find names inside longer words, if those names can mean nothing else."""
        for word in (word for word in words if _MIN_GLUED_LETTERS < len(word[0]) < _MAX_GLUED_WORD):
            fragments = list(_FRAGMENT.finditer(line, *word.span()))
            for at, first in enumerate(fragments):
                for last in fragments[at : at + _MAX_FRAGMENTS]:
                    key = key_of(line[first.start() : last.end()])
                    is_owned = len(key) >= _MIN_GLUED_LETTERS and key in self._owners
                    if is_owned and not (is_known_word(key) or key in self._senses):
                        yield first.start(), last.end(), key

    def _spaced_spans(
        self, line: str, words: Sequence[re.Match[str]], prose: bool
    ) -> Iterator[_Found]:
        keys = [key_of(found[0]) for found in words]
        for first in (at for at, key in enumerate(keys) if key in self._openings):
            for last in range(first, min(first + _MAX_WORDS, len(words))):
                key = " ".join(keys[first : last + 1])
                if key not in self._owners:
                    continue
                start, stop = words[first].start(), words[last].end()
                joints = (
                    line[words[at].end() : words[at + 1].start()] for at in range(first, last)
                )
                if all(map(_JOINT.fullmatch, joints)) and self._is_name(line, start, stop, prose):
                    yield start, stop, key

    def _is_a_name_too(self, key: str, text: str) -> bool:
        """An account such as `deploy` does not make that word anyone's name in a sentence."""
        return key in self._parts or text in self._exact or key in known_names().given

    def _is_name(self, line: str, start: int, stop: int, prose: bool) -> bool:
        text = line[start:stop]
        keys = spellings.word_keys(text)
        senses = {self._senses.get(key) or sense_of(key) for key in keys}
        if not prose and text.islower() and all(key in self._senses for key in keys):
            # Code is full of functions that are named after someone, such as `jacobi`.
            is_whole = len(keys) > 1 and senses == {Sense.NAME}
            return is_whole or is_account(line, start, stop, prose=prose)
        if len(keys) > 1:
            is_sure = text in self._exact or Sense.NAME in senses or keys[-1].isdigit()
            return is_sure or all(word[0].isupper() for word in text.split())
        if Sense.NAME in senses:
            # Three capitals are more often an acronym.
            return len(text) > 3 or not text.isupper() or text in self._exact
        if is_account(line, start, stop, prose=prose):
            return True
        if is_credited(line, start) and (text.istitle() or text in self._exact):
            return True
        if Sense.EVERYDAY in senses and not self._is_a_name_too(keys[0], text):
            return False
        # With a stranger called Paris, it takes more than a capital to make the word a name.
        shows = is_spoken_of if keys[0] in self._senses else names_someone
        is_sure = Sense.CAPITALISED in senses
        return prose and text.istitle() and (is_sure or shows(line, start, stop))
