"""The order of the stages, and what is said of each."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Unpack

from streams.reconstruction import review, writing
from streams.reconstruction.criteria import TOOLS, check_files
from streams.reconstruction.drafts import Draft, draft_tasks
from streams.reconstruction.execution import testing
from streams.reconstruction.execution.bench import Bench, environment_of
from streams.reconstruction.execution.observing import observe
from streams.reconstruction.execution.proving import prove
from streams.reconstruction.linking import link_stream, stream_of
from streams.reconstruction.options import DEFAULT_WORKERS, Options
from streams.reconstruction.participants import draw_roster
from streams.reconstruction.pieces import Gathered, Piece
from streams.reconstruction.privacy.ledger import Ledger
from streams.reconstruction.privacy.pieces import Deidentified, deidentify
from streams.reconstruction.reasons import Reason
from streams.reconstruction.tasks import (
    HOLDS_RESULT,
    MODEL_WRITTEN,
    Composed,
    compose,
    has_room_for_notes,
)
from streams.reconstruction.wishes.mining import mine_wishes, mining_prompts
from streams.reconstruction.work_folder import WorkFolder, open_work_folder
from weave.blobs import MemoryBlobs
from weave.errors import InfrastructureError, InputError, SetupError
from weave.models import read_model_spec
from weave.store import Recorded, Session, open_session
from weave.suite import SUITE_FORMAT, Imported, Suite, SuiteHeader, Target, core_targets

_KINDS = {
    "name": "people",
    "address": "e-mail addresses",
    "phone": "phone numbers",
    "home": "home folders",
    "secret": "credentials",
}


def reconstruct(gathered: Gathered, **options: Unpack[Options]) -> Imported:
    """Make a suite of gathered work. Called again, it repeats no model call or sandbox run."""
    if options.get("workers", 1) < 1:
        raise InputError("--workers: give 1 or more.")
    if not options.get("test_command", "none").strip():
        raise InputError('--test-command: give one, such as "python -m pytest".')
    reconstruction = _Reconstruction(gathered, options)
    with (
        open_work_folder(options.get("out"), options.get("work_folder")) as folder,
        ExitStack() as resources,
    ):
        return reconstruction.run(folder, resources)


class _Reconstruction:
    def __init__(self, gathered: Gathered, options: Options) -> None:
        self._gathered = gathered
        self._options = options
        self._blobs = MemoryBlobs(gathered.blobs)
        self._dropped = Counter(gathered.dropped)
        self._notes = list(gathered.notes)
        self._real = options.get("keep_identities", False)
        self._dry = options.get("dry_run", False)
        self._model = read_model_spec(options["model"]) if "model" in options else None
        if self._real and self._model:
            raise InputError(
                "Only de-identified text is sent to a model. "
                "Leave out --keep-identities or --model."
            )
        self._ledger = Ledger()
        rename, hide = options.get("rename", ()), options.get("hide", ())
        self._roster = draw_roster(gathered, rename, hide, self._ledger, real=self._real)
        self._header = self._write_header()
        self._clean: Callable[[str], str] = str

    def run(self, folder: WorkFolder, resources: ExitStack) -> Imported:
        session = resources.enter_context(open_session(folder.path / "model-calls", progress=True))
        bench = self._open_bench(session, resources)
        pieces = self._deidentified(self._reviewed(folder), folder)
        drafts, dropped = draft_tasks(pieces, self._blobs)
        self._dropped += dropped
        if not drafts:
            counts = "; ".join(f"{reason}: {count}" for reason, count in self._dropped.items())
            raise InputError(f"No task is left ({counts}). Drop fewer, or import something else.")
        self._test(drafts, bench)
        try:
            self._ask_and_mine(drafts, folder, session)
        except InfrastructureError as error:
            raise SetupError(
                f"The model's provider failed: {error} "
                "Run this again to resume. The answers so far are kept."
            ) from error
        numbers = testing.number_tests(drafts)
        tasks = [compose(draft, numbers, self._blobs) for draft in drafts]
        files = check_files(self._blobs) | testing.files_of_tests(numbers, self._blobs)
        proving = None if self._options.get("skip_validation") else bench
        if proving:
            self._notes += observe(tasks, proving, self._clean)
        own: defaultdict[str, list[Composed]] = defaultdict(list)
        for composed in tasks:
            own[composed.draft.piece.participant].append(composed)
        streams = [
            link_stream(name, each, Suite(self._header, (), self._blobs))
            for name, each in own.items()
        ]
        if proving:
            self._notes.append(
                prove(Suite(self._header, streams, self._blobs, files), tasks, proving)
            )
            streams = [stream_of(s.participant, own[s.participant], s.preferences) for s in streams]
        return self._finish(Suite(self._header, streams, self._blobs, files), tasks, folder)

    def _write_header(self) -> SuiteHeader:
        making = "Made into tasks by rules, with no model."
        if self._model:
            making = (
                f"In tasks tagged {MODEL_WRITTEN}, {self._model.label} wrote the instruction "
                "and the criteria that have no check. Rules made the rest."
            )
        privacy = "Nothing is de-identified." if self._real else "De-identified by rules."
        environment = environment_of(self._options, self._blobs)
        if environment.build and not self._real:
            # The Dockerfile goes into the suite, and with it perhaps a registry's token.
            context = replace(self._gathered.pieces[0], start=environment.build, changes={})
            (context,) = self._scrubbed([context]).pieces
            environment = environment.model_copy(update={"build": context.start})
        return SuiteHeader(
            format=SUITE_FORMAT,
            name=self._gathered.name,
            description=f"{self._gathered.description} {making} {privacy}".strip(),
            tools=TOOLS,
            environment=environment,
        )

    def _open_bench(self, session: Session, resources: ExitStack) -> Bench | None:
        tests = "test_command" in self._options
        if self._dry or (self._options.get("skip_validation") and not tests):
            return None
        try:
            return Bench(self._header, self._blobs, session, self._options, resources)
        except SetupError as error:
            way_out = "" if tests else "\nTo import without running anything: --skip-validation."
            raise SetupError(f"{error}{way_out}") from error

    def _reviewed(self, folder: WorkFolder) -> Sequence[Piece]:
        pieces = self._gathered.pieces
        if sheet := self._options.get("review") or review.edited_sheet(folder):
            pieces = review.apply_sheet(sheet, pieces)
            self._dropped[Reason.REVIEW] += len(self._gathered.pieces) - len(pieces)
            self._notes.append(f"Followed the decisions in {sheet}.")
        labels = self._roster.labels
        return [replace(piece, participant=labels[piece.participant]) for piece in pieces]

    def _deidentified(self, pieces: Sequence[Piece], folder: WorkFolder) -> Sequence[Piece]:
        names = [(label, name) for name, label in self._roster.labels.items()]
        folder.write_sheet("people.csv", [("participant", "real name"), *names])
        if self._real:
            self._notes.append("Nothing is de-identified: share the suite as you would its source.")
            return pieces
        done = self._scrubbed(pieces)
        self._clean = done.scrubber.output
        unread = [("binary file, not examined", path, "", "") for path in done.unread]
        headings = ("kind", "original", "pseudonym", "distinct lines")
        folder.write_sheet("replacements.csv", [headings, *self._ledger.rows(), *unread])
        counts = ", ".join(f"{_KINDS[kind]} {n}" for kind, n in self._ledger.counts().items())
        self._notes.append(f"Replaced by pseudonyms: {counts or 'nothing'}.")
        if unread and self._options.get("keep_binary_files"):
            self._notes.append(f"{len(unread)} binary files are as they were, and may hold names.")
        elif unread:
            self._notes.append(
                f"{len(unread)} binary files cannot be examined, so their content is left out. "
                "--keep-binary-files keeps it."
            )
        return done.pieces

    def _scrubbed(self, pieces: Sequence[Piece]) -> Deidentified:
        keep = self._options.get("keep_binary_files", False)
        return deidentify(pieces, self._blobs, self._roster.people, self._ledger, keep_binary=keep)

    def _test(self, drafts: Sequence[Draft], bench: Bench | None) -> None:
        if "test_command" not in self._options:
            return
        chosen = testing.testable(drafts)
        command = self._clean(self._options["test_command"])
        if bench:
            self._notes.append(testing.find_tests(chosen, command, bench))
        else:
            self._notes.append(f"Would run the tests before and after {len(chosen)} changes.")

    def _ask_and_mine(self, drafts: Sequence[Draft], folder: WorkFolder, session: Session) -> None:
        """Wishes come first, so that a model which writes a task does not see those left out."""
        spec = self._model
        mining = mining_prompts(drafts) if spec and self._dry else {}
        miner = None
        if spec and not self._dry:
            miner = Recorded(session.model(spec), session.ledger, "wishes", "")
        self._notes += mine_wishes(drafts, self._blobs, folder, miner)
        if spec is None:
            self._notes += ["Nothing would be sent to a model."] * self._dry
            return
        # Nothing is paid for a task whose notes would be too long even with a model's help.
        chosen = [d for d in drafts if writing.fits_a_prompt(d) and has_room_for_notes(d)]
        if self._dry:
            self._notes += writing.preview(chosen, mining, spec, folder)
        else:
            workers = self._options.get("workers", DEFAULT_WORKERS)
            self._notes += writing.write_tasks(chosen, spec, session, workers)

    def _finish(self, suite: Suite, tasks: Sequence[Composed], folder: WorkFolder) -> Imported:
        targets = core_targets(suite)
        notes = self._notes
        notes.append(
            f"{sum(bool(target.task.depends_on) for target in targets)} targets have links, and "
            f"{sum(bool(target.preferences) for target in targets)} have preferences."
        )
        if needing := sum(map(_needs_history, targets)):
            notes.append(f"{needing} of {len(targets)} targets need history.")
        else:
            notes.append(
                "No target needs history, so this suite cannot show a gain in scores: each "
                "instruction and workspace give all that is scored. Steps and cost can differ."
            )
        if leaks := sum(HOLDS_RESULT in target.task.tags for target in targets):
            notes.append(
                f"In {leaks} targets the instruction already holds every new line. "
                f"They are tagged {HOLDS_RESULT}."
            )
        if self._options.get("skip_validation"):
            notes.append("Nothing was validated. `weave validate` does that.")
        elif self._dry:
            notes.append(f"Would run {len(tasks)} references, and validate {len(targets)} targets.")
        review.write_sheet(folder, tasks)
        if folder.lasting:
            notes.append(
                f"The review sheet and the real names are in {folder.path}. Keep it private."
            )
        reasons = Counter(each.draft.history_only for each in tasks if each.draft.history_only)
        return Imported(suite, _by_count(self._dropped), _by_count(reasons), tuple(notes))


def _needs_history(target: Target) -> bool:
    return any(each.evidence == "history" for each in (*target.task.criteria, *target.preferences))


def _by_count(counts: Counter[str]) -> dict[str, int]:
    return {str(reason): count for reason, count in counts.most_common() if count}
