"""Joins the names and addresses that one person has committed under."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from scipy.cluster.hierarchy import DisjointSet

from streams.git.commits import Author, Commit
from streams.reconstruction import Person
from streams.reconstruction.privacy.words import is_placeholder

_UNKNOWN = "unknown"
_MAIL_HOST = re.compile(r"(?<=\S)@\S+")
# Tools hand these to everyone, so sharing one says nothing.
_PLACEHOLDER_ADDRESSES = frozenset({"noreply@github.com", "you@example.com", "none@none"})
_BOT = re.compile(
    r"(?<![^\W_])(ro)?bots?(?![^\W_])|(?-i:[a-z]Bot\b)|机器人"
    r"|\b(dependabot|renovatebot|greenkeeper|github[ -]actions?|gitlab[ -](ci|runner)|travis[ -]ci"
    r"|circleci|pre-commit[ -]ci|semantic-release|release-please|hosted weblate|transifex"
    r"|imgbot|allcontributors|mergify|automation|automated"
    r"|auto[ -]?(commit|update|format|build|release)\w*"
    r"|(build|ci|deploy|release)[ -](server|system|runner|agent|user|pipeline))\b"
    r"|^(renovate|jenkins|weblate|crowdin|bors|ci|cron|github|buildbot|actions?(-user)?"
    r"|flat-data|copilot|cursor ?agent|devin-ai\S*|openhands|netlify|vercel|snyk|scala steward"
    r"|(release|deploy|build|ci)[-_]\w+)$",
    re.IGNORECASE,
)
_MIN_RUNS = 3
_AUTOMATIC = re.compile(
    r"(?i)\b(auto(matic|mated|generated)?|scheduled|cron|skip ci|ci skip)\b|自动"
)
_SCHEDULED = re.compile(
    r"(?i)\b(nightly|hourly|latest data|refresh|snapshot|sync|daily (update|build))\b"
)


def find_bots(commits: Sequence[Commit]) -> set[Author]:
    """A bot is known by its name, or because it commits one scheduled message over and over."""
    subjects: defaultdict[Author, list[str]] = defaultdict(list)
    for commit in commits:
        subjects[commit.author].append(commit.message.partition("\n")[0])
    return {author for author, own in subjects.items() if _is_bot(author) or _is_job(author, own)}


def _is_job(author: Author, subjects: list[str]) -> bool:
    forms = Counter(re.sub(r"[\W\d]+", " ", subject) for subject in subjects)
    form, count = forms.most_common(1)[0]
    # A person writes "Update notes.md" as often, and may keep a daily journal under their name.
    is_routine = count >= max(_MIN_RUNS, 0.9 * len(subjects))
    is_account = " " not in author.name.strip()
    return is_routine and bool(_AUTOMATIC.search(form) or (is_account and _SCHEDULED.search(form)))


def _is_bot(author: Author) -> bool:
    """Whether the name, or the first part of the address, is a bot's."""
    account = re.sub(r"^\d+\+", "", author.address.partition("@")[0])
    # People use github@ and ci@ at their own domains.
    by_account = account.lower() not in ("github", "ci") and _BOT.search(account)
    return bool(_BOT.search(author.name) or by_account or author.address == "noreply@anthropic.com")


def find_people(
    commits: Sequence[Commit], mentioned: Iterable[Author], bots: set[Author]
) -> tuple[dict[Author, str], list[Person]]:
    """Return each author's participant, and everyone who is named, with all their spellings."""
    names = _name_participants(commit.author for commit in commits)
    spellings: defaultdict[str, dict[Author, None]] = defaultdict(dict)
    for commit in commits:
        spellings[names[commit.author]] |= dict.fromkeys((commit.author, commit.as_written))
    owners = {
        mark: name for name, own in spellings.items() for each in own for mark in _marks(each)
    }
    # These people may join a participant, but never link two, since trailers are typed by hand.
    for other in (*(each for commit in commits for each in commit.others), *mentioned):
        if marks := _marks(other):
            name = next((owners[mark] for mark in marks if mark in owners), _shown_name(other))
            spellings[name][other] = None
            for mark in marks:
                owners.setdefault(mark, name)
    people = [
        Person(
            name,
            aliases=tuple(dict.fromkeys(_shown_name(each) for each in own)),
            addresses=tuple(dict.fromkeys(each.address.strip() for each in own if each.address)),
        )
        for name, own in spellings.items()
        if not all(each in bots or _is_bot(each) for each in own)
    ]
    return names, people


def _name_participants(authors: Iterable[Author]) -> dict[Author, str]:
    """Authors who share a name or an address are one participant, under their most used name."""
    commits = Counter(authors)
    names: dict[Author, str] = {}
    taken: set[str] = set()
    for group in _groups(list(commits)):
        uses: Counter[str] = Counter()
        for author in group:
            uses[_shown_name(author)] += commits[author]
        name = stem = min(uses, key=lambda name: (is_placeholder(name), -uses[name], name))
        number = 1
        while name in taken:
            number += 1
            name = f"{stem} {number}"
        taken.add(name)
        names |= dict.fromkeys(group, name)
    return names


def _shown_name(author: Author) -> str:
    """Some people give their address as their name, and no address may reach the suite."""
    name = "".join(letter if letter.isprintable() else " " for letter in author.name)
    name = unicodedata.normalize("NFC", " ".join(_MAIL_HOST.sub("", name).split()))
    return name[:150].strip() or _UNKNOWN


def _marks(author: Author) -> list[str]:
    name = unicodedata.normalize("NFC", " ".join(author.name.split())).casefold()
    address = author.address.strip().casefold()
    marks = [f"name {name}"] if name and not is_placeholder(name) else []
    if "@" in address and address not in _PLACEHOLDER_ADDRESSES:
        marks.append(f"address {address}")
    return marks


def _groups(authors: list[Author]) -> list[set[Author]]:
    groups = DisjointSet(authors)
    first: dict[str, Author] = {}
    for author in authors:
        for mark in _marks(author):
            groups.merge(author, first.setdefault(mark, author))
    return groups.subsets()
