"""A repository's commits, each after its ancestors."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from streams.git.repository import Repository
from weave.errors import InputError

_FIELDS = ("%H", "%T", "%P", "%aN", "%aE", "%aI", "%cI", "%B", "%an", "%ae", "%cn", "%ce")
# Trailers are named one by one, because a last line such as "Decision: ship on Friday" is content.
_TRAILER = re.compile(
    r"([\w-]+-by|cc|change-id|reviewed-on|git-svn-id|entire-[\w-]+):.*"
    r"|\W*Generated with \[.*"
    r"|[\w-]+: [^<>]{0,60}<\S+@\S+>"
    r"|\(cherry picked from commit \w+\)",
    re.IGNORECASE,
)
_CHECKPOINT = re.compile(r"(?m)^[ \t]*Entire-Checkpoint:[ \t]*(\w+)")
# Entire's own branches hold transcripts and snapshots, and no accepted work.
_BRANCH = re.compile(r"refs/(heads|remotes/[^/]+)/(?!entire/)")
_SIGNATURE = re.compile(
    r"^[ \t]*[\w-]+:[ \t]*([^<>\n]{1,60}?)[ \t]*<(\S+@\S+)>[ \t]*$", re.MULTILINE
)
# A signer with no address needs a whole name, or "Tested-by: pytest" would rewrite the code.
_BARE_SIGNATURE = re.compile(
    r"^[ \t]*[\w-]+-[Bb]y:[ \t]*"
    r"([A-Z][^\W\d_]+(?: [A-Z][^\W\d_]+){1,3}|[\u4e00-\u9fff]{2,4})[ \t]*$",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Author:
    """A name and an e-mail address."""

    name: str
    address: str


@dataclass(frozen=True)
class Commit:
    """One commit. At the edge of a shallow clone it is `cut_off`, and lists no parents."""

    id: str
    tree: str
    parents: tuple[str, ...]
    cut_off: bool
    author: Author
    """The author, as `.mailmap` names them."""
    at: datetime
    committed: datetime
    on_head: bool
    checkpoints: tuple[str, ...]
    """The Entire CLI's checkpoints that its message names."""
    message: str
    as_written: Author
    others: tuple[Author, ...]
    """The committer, and whoever a trailer names."""


def read_commits(repository: Repository, *, branches: bool = False) -> list[Commit]:
    """Read the head and its ancestors, in order of author date wherever ancestry allows.

    With `branches`, they are followed by the commits that only other branches have.
    """
    commits = _log(repository, repository.head, on_head=True)
    if branches and (tips := _tips(repository)):
        commits += _log(repository, f"{tips}\n^{repository.head}", on_head=False)
    return commits


def changed_paths(repository: Repository, since: datetime) -> dict[str, list[str]]:
    """What each commit of any branch changed from that time on, by its id."""
    log = repository.output(
        *("log", "-z", "--name-only", "--no-renames", "--format=%x01%H", "--ignore-missing"),
        *(f"--max-age={max(0, int(since.timestamp()))}", "--stdin"),
        given=f"{repository.head}\n{_tips(repository)}",
    )
    records = (record.split("\0") for record in log.decode(errors="replace").split("\x01")[1:])
    return {name: [path.lstrip("\n") for path in paths] for name, *paths in records}


def _tips(repository: Repository) -> str:
    return "\n".join(tip for name, tip in repository.refs.items() if _BRANCH.match(name))


def _log(repository: Repository, revisions: str, *, on_head: bool) -> list[Commit]:
    log = repository.output(
        *("-c", f"mailmap.blob={repository.head}:.mailmap", "-c", "core.commitGraph=false"),
        *("log", "-z", "--reverse", "--author-date-order", "--encoding=UTF-8"),
        *(f"--format={'%x00'.join(_FIELDS)}", *["--ignore-missing"] * (not on_head), "--stdin"),
        given=revisions,
    )
    fields = log.decode(errors="replace").split("\0")[:-1]
    width = len(_FIELDS)
    records = (fields[at : at + width] for at in range(0, len(fields), width))
    return [_commit(repository, record, on_head) for record in records]


def read_mailmap(repository: Repository) -> list[Author]:
    """List everyone whom the committed `.mailmap` names, even if they never committed."""
    with suppress(InputError):
        text = repository.output("cat-file", "blob", f"{repository.head}:.mailmap")
        pairs = re.findall(
            r"(?m)(?:^|(?<=>))([^<>#\n]*)<([^<>\n]+)>", text.decode(errors="replace")
        )
        return [Author(name.strip(), address) for name, address in pairs if name.strip()]
    return []


def _commit(repository: Repository, fields: list[str], on_head: bool) -> Commit:
    name, tree, parents, author, address, authored, committed, message = fields[:8]
    bare = [(signer, "") for signer in _BARE_SIGNATURE.findall(message)]
    signed = [fields[10:], *_SIGNATURE.findall(message), *bare]
    return Commit(
        id=name,
        tree=tree,
        parents=tuple(parents.split()),
        cut_off=name in repository.shallow and _has_parent(repository, name),
        author=Author(author, address),
        at=_first_valid(authored, committed),
        committed=_first_valid(committed, authored),
        on_head=on_head,
        checkpoints=tuple(dict.fromkeys(_CHECKPOINT.findall(message))),
        message=_without_trailers(message),
        as_written=Author(*fields[8:10]),
        others=tuple(Author(*each) for each in signed),
    )


def _has_parent(repository: Repository, name: str) -> bool:
    header = repository.output("cat-file", "commit", name).partition(b"\n\n")[0]
    return b"\nparent " in header


def _first_valid(*dates: str) -> datetime:
    for date in dates:
        with suppress(ValueError):
            return datetime.fromisoformat(date)
    return datetime.fromtimestamp(0, UTC)


def _without_trailers(message: str) -> str:
    subject, *body = (line.rstrip() for line in message.strip().split("\n"))
    kept = [subject, *(line for line in body if not _TRAILER.fullmatch(line.strip()))]
    paragraphs = (part.strip("\n") for part in re.split("\n{2,}", "\n".join(kept)))
    # GitHub's editor invites people to repeat the subject as the body.
    return "\n\n".join(dict.fromkeys(filter(None, paragraphs)))
