"""Gives everything that identifies someone the same pseudonym, in whatever text it stands."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from streams.reconstruction.pieces import Person
from streams.reconstruction.privacy.contacts import (
    find_addresses,
    find_home_users,
    find_phones,
)
from streams.reconstruction.privacy.names import Names
from streams.reconstruction.privacy.people import everyone_in
from streams.reconstruction.privacy.pseudonyms import Pseudonyms
from streams.reconstruction.privacy.secrets import (
    PRIVATE_KEY,
    find_keys,
    find_secrets,
    is_distinctive,
)
from streams.reconstruction.privacy.words import Span, Spotter, is_plain_word, key_of

_DOMAIN = "example.invalid"
# A command's output quotes files that have their pseudonyms already.
_PSEUDONYM = re.compile(r"(?i:person)\d{2,}|SECRET\d{3,}")


class Scrubber:
    """Reads all the text first, so that what is found in one place is replaced in every other."""

    def __init__(
        self, people: Mapping[str, Sequence[Person]], texts: Iterable[str], pseudonyms: Pseudonyms
    ) -> None:
        """`people` holds, under each pseudonym, those who share it."""
        self._pseudonyms = pseudonyms
        lines: dict[str, None] = {}
        self._secrets: set[str] = set()
        for text in texts:
            count = len(lines)
            lines |= dict.fromkeys(text.split("\n"))
            if len(lines) > count:
                self._secrets |= find_keys(text)
        # Lines are remembered by their hashes, since a large import has millions of them.
        self._without_secret: set[int] = set()
        self._unchanged: set[int] = set()
        self._changed: dict[tuple[str, bool], str] = {}
        for line in lines:
            if spans := find_secrets(line):
                self._secrets.update(line[start:stop] for start, stop in spans)
            else:
                self._without_secret.add(hash(line))
        self._tracked = Spotter(filter(is_distinctive, self._secrets))
        people, senses = everyone_in(lines, people, pseudonyms)
        self._addresses = {
            address.lower(): pseudonym
            for pseudonym, group in people.items()
            for person in group
            for address in person.addresses
            if "@" in address.strip("@")
        }
        known = "|".join(map(re.escape, sorted(self._addresses, key=len, reverse=True)))
        self._known_address = re.compile(f"(?i)(?<![A-Za-z0-9._-])(?:{known or '(?!)'})")
        self._names = Names(people, pseudonyms, senses)

    def text(self, text: str, *, prose: bool) -> str:
        """The text with pseudonyms. `prose` is false for code."""
        if "PRIVATE KEY" in text:
            text = PRIVATE_KEY.sub(self._without_key, text)
        return "\n".join([self._line(line, prose) for line in text.split("\n")])

    def output(self, text: str) -> str:
        """Give pseudonyms to what a command printed later, which may hold keys that are new."""
        for key in sorted(find_keys(text), key=lambda key: (-len(key), key)):
            text = text.replace(key, self._secret(key))
        return self.text(text, prose=False)

    def _line(self, line: str, prose: bool) -> str:
        key = line, prose
        if hash(key) in self._unchanged:
            return line
        if key not in self._changed:
            if (clean := self._scrubbed(line, prose)) == line:
                self._unchanged.add(hash(key))
                return line
            self._changed[key] = clean
        return self._changed[key]

    def _scrubbed(self, line: str, prose: bool) -> str:
        secrets = [] if hash(line) in self._without_secret else find_secrets(line)
        text = _replace(line, [*secrets, *self._tracked.spans(line)], self._secret)
        if "@" in text:
            text = _replace(text, find_addresses(text), self._address)
            text = self._known_address.sub(lambda found: self._address(found[0]), text)
        text = _replace(text, find_home_users(text), self._home)
        for span, number in reversed(list(find_phones(text, prose=prose))):
            text = f"{text[: span[0]]}{self._phone(text[slice(*span)], number)}{text[span[1] :]}"
        return self._names.replace(text, prose=prose)

    def _without_key(self, found: re.Match[str]) -> str:
        opening = found[0][: found.start("body") - found.start()]
        return opening + self._secret(found["body"]) + "\n" * found[0].endswith("\n")

    def _secret(self, secret: str) -> str:
        if _PSEUDONYM.fullmatch(secret) and secret not in self._secrets:
            return secret
        number = self._pseudonyms.number("secret", re.sub(r"\s|\\[rn]", "", secret))
        return self._pseudonyms.record("secret", secret, f"SECRET{number:03}")

    def _address(self, address: str) -> str:
        owner = self._addresses.get(address.lower())
        if address.endswith(f"@{_DOMAIN}") and not owner:
            return address
        account = owner or f"contact{self._pseudonyms.number('address', address.lower()):02}"
        return self._pseudonyms.record("address", address, f"{account.lower()}@{_DOMAIN}")

    def _home(self, account: str) -> str:
        if _PSEUDONYM.fullmatch(account):
            return account
        key = " ".join(map(key_of, re.findall(r"[^\W_]+", account)))
        # A web page's route, such as /home/settings, is nobody's folder.
        if is_plain_word(key) and not self._names.knows(key):
            return account
        pseudonym = self._names.pseudonym(key)
        spelled = pseudonym if account[0].isupper() else pseudonym.lower()
        return self._pseudonyms.record("home", account, spelled)

    def _phone(self, spelled: str, number: str) -> str:
        # Digits alone, so that a number in code stays a number.
        digits = f"555{self._pseudonyms.number('phone', number):07}"
        return self._pseudonyms.record("phone", spelled, digits)


def _replace(text: str, spans: Iterable[Span], pseudonym: Callable[[str], str]) -> str:
    """Spans that overlap are replaced as one."""
    merged: list[list[int]] = []
    for start, stop in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1][1] = max(merged[-1][1], stop)
        else:
            merged.append([start, stop])
    done = []
    end = 0
    for start, stop in merged:
        done += [text[end:start], pseudonym(text[start:stop])]
        end = stop
    return "".join([*done, text[end:]])
