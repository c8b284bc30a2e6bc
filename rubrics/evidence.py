"""What a judge is shown of some work. It holds nothing of the arm, the model or the recall."""

from dataclasses import dataclass

from weave.diffs import describe_change, describe_entry
from weave.hashing import digest
from weave.scoring.checks import Work
from weave.suite.suite import Target

MAX_EXHIBITS = 60
MAX_LISTED_PATHS = 200


@dataclass(frozen=True)
class Exhibit:
    """One file, change or reply."""

    title: str
    text: str


@dataclass(frozen=True)
class Evidence:
    """The work, and the material that it was made from."""

    given: list[Exhibit]
    work: list[Exhibit]
    work_was_cut: bool

    @property
    def boundary(self) -> str:
        """Made from the text that it delimits, so that text cannot hold it."""
        return digest(self.given, self.work)[:12]


def gather_evidence(target: Target, work: Work, characters: int) -> Evidence:
    """About that many characters. The work comes first, and the material gets what is left."""
    changed = sorted(work.changes.items())
    exhibits = []
    for path, entry in changed[:MAX_EXHIBITS]:
        what, text = describe_change(path, work.start.get(path), entry, work.blobs)
        exhibits.append(Exhibit(f"File {path!r}, {what}", text))
    if others := [path for path, _ in changed[MAX_EXHIBITS:]]:
        exhibits.append(Exhibit(f"{len(others)} more changed paths", _listed(others)))
    # A reply often quotes the recall, which would tell the judge the arm.
    if target.deliverable != "files":
        exhibits.append(Exhibit("Reply", work.reply))
    shown = fit_exhibits(exhibits, characters)
    room = characters - sum(len(exhibit.title) + len(exhibit.text) for exhibit in shown)
    given = fit_exhibits(_material(target, work), room) if room > characters // 4 else []
    return Evidence(given, shown, work_was_cut=bool(others) or shown != exhibits)


def _material(target: Target, work: Work) -> list[Exhibit]:
    """The start files that came with the task, that it names, or that the work edited."""
    task = target.task
    return [
        Exhibit(f"File {path!r}, before the work", describe_entry(entry, work.blobs))
        for path, entry in sorted(work.start.items())
        if path in task.inputs or path in task.instruction or path in work.changes
    ][:MAX_EXHIBITS]


def _listed(paths: list[str]) -> str:
    return "\n".join(map(repr, paths[:MAX_LISTED_PATHS]))


def fit_exhibits(exhibits: list[Exhibit], characters: int) -> list[Exhibit]:
    """The exhibits, with the middle cut out of those that exceed their share."""
    shares = fair_shares([len(exhibit.text) for exhibit in exhibits], characters)
    return [_shortened(exhibit, share) for exhibit, share in zip(exhibits, shares, strict=True)]


def fair_shares(lengths: list[int], characters: int) -> list[int]:
    """Short texts stay whole, and the long ones share the rest equally."""
    shares = list(lengths)
    for done, at in enumerate(sorted(range(len(lengths)), key=lengths.__getitem__)):
        shares[at] = min(lengths[at], max(characters // (len(lengths) - done), 0))
        characters -= shares[at]
    return shares


def _shortened(exhibit: Exhibit, share: int) -> Exhibit:
    text = exhibit.text
    if len(text) <= share:
        return exhibit
    head, tail = text[: share // 2], text[len(text) - share // 2 :]
    gap = f"\n[{len(text) - len(head) - len(tail):,} characters not shown]\n"
    return Exhibit(exhibit.title, head + gap + tail)
