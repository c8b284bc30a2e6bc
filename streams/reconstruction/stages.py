"""The stages that make a suite of gathered work, in their order."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Unpack

from streams.reconstruction import model_writing, review
from streams.reconstruction.criteria import TOOLS, check_files
from streams.reconstruction.drafts import Draft, by_participant, draft_tasks
from streams.reconstruction.execution import testing
from streams.reconstruction.execution.environment import environment_of
from streams.reconstruction.execution.observing import observe
from streams.reconstruction.execution.runner import Runner
from streams.reconstruction.execution.validating import validate
from streams.reconstruction.linking import link_stream, stream_of
from streams.reconstruction.options import DEFAULT_WORKERS, Options
from streams.reconstruction.participants import draw_roster
from streams.reconstruction.pieces import Gathered, Piece
from streams.reconstruction.privacy.deidentify import Deidentified, deidentify
from streams.reconstruction.privacy.pseudonyms import Pseudonyms
from streams.reconstruction.reasons import Reason
from streams.reconstruction.tasks import (
    HOLDS_RESULT,
    MODEL_WRITTEN,
    compose,
    has_room_for_notes,
)
from streams.reconstruction.wishes.mining import mine_wishes, mining_prompts
from streams.reconstruction.work_folder import open_work_folder, write_sheet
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
    stages = _Stages(gathered, options)
    with (
        open_work_folder(options.get("out"), options.get("work_folder")) as folder,
        open_session(folder / "model-calls", progress=True) as session,
    ):
        try:
            return stages.run(folder, session)
        except InfrastructureError as error:
            raise SetupError(
                f"The sandbox's engine or the model's provider failed: {error} "
                "Run this again to resume. The results so far are kept."
            ) from error


class _Stages:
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
        self._pseudonyms = Pseudonyms()
        rename, hide = options.get("rename", ()), options.get("hide", ())
        self._roster = draw_roster(gathered, rename, hide, self._pseudonyms, real=self._real)
        self._header = self._write_header()
        self._clean: Callable[[str], str] = str

    def run(self, folder: Path, session: Session) -> Imported:
        blobs, runner = self._blobs, self._open_runner(session)
        pieces = self._deidentified(self._reviewed(folder), folder)
        drafts = draft_tasks(pieces, blobs)
        self._dropped[Reason.LARGE_WORKSPACE] += len(pieces) - len(drafts)
        if not drafts:
            counts = "; ".join(f"{reason}: {count}" for reason, count in (+self._dropped).items())
            raise InputError(f"No task is left ({counts}). Drop fewer, or import something else.")
        self._test(drafts, runner)
        self._ask_and_mine(drafts, folder, session)
        numbers = testing.number_tests(drafts)
        for draft in drafts:
            compose(draft, numbers, blobs)
        files = check_files(blobs) | testing.files_of_tests(numbers, blobs)
        suite_of = partial(Suite, self._header, blobs=blobs, check_files=files)
        validating = None if self._options.get("skip_validation") else runner
        if validating:
            self._notes += observe(drafts, validating, self._clean)
        own = by_participant(drafts)
        streams = [link_stream(name, each, suite_of(())) for name, each in own.items()]
        if validating:
            self._notes.append(validate(suite_of(streams), drafts, validating))
            streams = [stream_of(s.participant, own[s.participant], s.preferences) for s in streams]
        return self._finish(suite_of(streams), drafts, folder)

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

    def _open_runner(self, session: Session) -> Runner | None:
        tests = "test_command" in self._options
        if self._dry or (self._options.get("skip_validation") and not tests):
            return None
        try:
            return Runner(self._header, self._blobs, session, self._options)
        except SetupError as error:
            way_out = "" if tests else "\nTo import without running anything: --skip-validation."
            raise SetupError(f"{error}{way_out}") from error

    def _reviewed(self, folder: Path) -> Sequence[Piece]:
        pieces = self._gathered.pieces
        if sheet := self._options.get("review") or review.edited_sheet(folder):
            pieces = review.apply_sheet(sheet, pieces)
            self._dropped[Reason.REVIEW] += len(self._gathered.pieces) - len(pieces)
            self._notes.append(f"Followed the decisions in {sheet}.")
        labels = self._roster.labels
        return [replace(piece, participant=labels[piece.participant]) for piece in pieces]

    def _deidentified(self, pieces: Sequence[Piece], folder: Path) -> Sequence[Piece]:
        names = [(label, name) for name, label in self._roster.labels.items()]
        write_sheet(folder / "people.csv", [("participant", "real name"), *names])
        if self._real:
            self._notes.append("Nothing is de-identified: share the suite as you would its source.")
            return pieces
        done = self._scrubbed(pieces)
        self._clean = done.scrubber.output
        unread = [("binary file, not examined", path, "", "") for path in done.unread]
        headings = ("kind", "original", "pseudonym", "distinct lines")
        write_sheet(folder / "replacements.csv", [headings, *self._pseudonyms.rows(), *unread])
        counts = ", ".join(f"{_KINDS[kind]} {n}" for kind, n in self._pseudonyms.counts().items())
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
        return deidentify(
            pieces, self._blobs, self._roster.people, self._pseudonyms, keep_binary=keep
        )

    def _test(self, drafts: Sequence[Draft], runner: Runner | None) -> None:
        if "test_command" not in self._options:
            return
        chosen = testing.testable(drafts)
        command = self._clean(self._options["test_command"])
        if runner:
            self._notes.append(testing.find_tests(chosen, command, runner))
        else:
            self._notes.append(f"Would run the tests before and after {len(chosen)} changes.")

    def _ask_and_mine(self, drafts: Sequence[Draft], folder: Path, session: Session) -> None:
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
        chosen = [d for d in drafts if model_writing.fits_a_prompt(d) and has_room_for_notes(d)]
        if self._dry:
            self._notes += model_writing.preview(chosen, mining, spec, folder)
        else:
            workers = self._options.get("workers", DEFAULT_WORKERS)
            self._notes += model_writing.write_tasks(chosen, spec, session, workers)

    def _finish(self, suite: Suite, drafts: Sequence[Draft], folder: Path) -> Imported:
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
            notes.append(f"Would run {len(drafts)} references and validate {len(targets)} targets.")
        review.write_review_sheet(folder, drafts)
        if self._options.get("out") or self._options.get("work_folder"):
            notes.append(f"The review sheet and the real names are in {folder}. Keep it private.")
        reasons = Counter(draft.history_only for draft in drafts if draft.history_only)
        return Imported(suite, _by_count(self._dropped), _by_count(reasons), tuple(notes))


def _needs_history(target: Target) -> bool:
    return any(each.evidence == "history" for each in (*target.task.criteria, *target.preferences))


def _by_count(counts: Counter[str]) -> dict[str, int]:
    return {str(reason): count for reason, count in counts.most_common() if count}
