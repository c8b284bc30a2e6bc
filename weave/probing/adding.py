"""Asks a model for each target's probe, and saves them in a copy of the suite."""

import shutil
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from weave.engine.targets import select_targets
from weave.errors import InfrastructureError
from weave.models import ContextOverflow, ask_json
from weave.models.spec import ModelSpec, read_model_spec
from weave.models.usage import Usage
from weave.probing.detectors import TEXT_CHECK_TOOL
from weave.probing.drafts import read_probe
from weave.probing.kinds import assign_kinds, possible_kinds, read_kinds
from weave.probing.request import ProbeRequest
from weave.progress import Progress
from weave.settings import read_config
from weave.store import Session, open_session
from weave.store.ledger import Recorded
from weave.store.manifest import Address
from weave.suite.schema import Probe, Stream
from weave.suite.sources import SuiteSource, load_suite
from weave.suite.suite import Suite, with_starts
from weave.suite.writer import require_free, write_suite
from weave.threads import run_jobs

STAGE = "probes"
NO_LINK = "no linked task could supersede a decision"
PROVIDER_FAILED = "the model's provider failed"


@dataclass(frozen=True)
class Added:
    """The result of `add_probes`. If no probe was written, `suite` is None and nothing is saved."""

    suite: Suite | None
    probes: Mapping[Address, Probe]
    """The probes by participant and task id. In the suite, an id that was taken has a suffix."""
    skipped: Mapping[str, int]
    """How many targets got no probe, by reason."""
    spent: Usage
    """What this call spent. Calls that an interrupted attempt paid for are replayed for free."""


def add_probes(
    suite: SuiteSource,
    *,
    model: str,
    out: Path,
    kinds: Sequence[str] = (),
    sample: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> Added:
    """Write a copy of a suite in which the targets that had no probe have one."""
    config = read_config({"suite": suite, "sample": sample, "seed": seed, "workers": workers})
    spec, wanted, source = read_model_spec(model), read_kinds(kinds), load_suite(suite)
    require_free(out)
    in_turn = select_targets(source, config.model_copy(update={"sample": None}))
    bare = [target for target in in_turn if not target.task.probes]
    possible = [target for target in bare if possible_kinds(target, wanted)]
    skipped = +Counter({NO_LINK: len(bare) - len(possible)})
    if not possible:
        return Added(None, {}, skipped, Usage())
    assigned = assign_kinds(possible[: config.sample], wanted)
    starts = dict(with_starts(list(assigned)))
    asked = [ProbeRequest(target, kind, starts[target]) for target, kind in assigned.items()]
    calls = out.resolve().parent / f".{out.resolve().name}.probe-calls"
    with open_session(calls, progress=progress) as session:
        outcomes = _ask_all(session, spec, asked, config.workers)
    probes = {address: each for address, each in outcomes.items() if isinstance(each, Probe)}
    skipped.update(each for each in outcomes.values() if isinstance(each, str))
    written = write_suite(_with_probes(source, probes), out) if probes else None
    # If the calls were kept, someone who tries again would get the same refused replies.
    if written or PROVIDER_FAILED not in skipped:
        shutil.rmtree(calls, ignore_errors=True)
    return Added(written, probes, dict(skipped.most_common()), session.ledger.spent)


def _ask_all(
    session: Session, spec: ModelSpec, asked: Sequence[ProbeRequest], workers: int
) -> dict[Address, Probe | str]:
    model = session.model(spec)
    outcomes: dict[Address, Probe | str] = {}

    def ask(request: ProbeRequest) -> Probe | str:
        recorded = Recorded(model, session.ledger, STAGE, request.target.address)
        return _ask(recorded, request, spec.label, model.context_window)

    with Progress(STAGE, len(asked), shown=session.progress, ledger=session.ledger) as progress:

        def finished(request: ProbeRequest, outcome: Probe | str) -> None:
            outcomes[request.target.address] = outcome
            progress.advance(errors=isinstance(outcome, str))

        run_jobs(ask, asked, finished, workers=workers, stop=session.stop)
    return outcomes


def _ask(model: Recorded, request: ProbeRequest, label: str, window: int | None) -> Probe | str:
    """A probe, or the reason that there is none."""
    read = partial(read_probe, request=request, writer=label)
    try:
        asked = ask_json(model, partial(request.prompt, window), read, key="bait")
    except ContextOverflow:
        return "the request is too long for the model; give it ?context_window=N"
    except InfrastructureError:
        return PROVIDER_FAILED
    return asked.value or f"the last reply was refused: {asked.faults[-1]}"


def _with_probes(suite: Suite, probes: Mapping[Address, Probe]) -> Suite:
    header = suite.header
    searches = any(TEXT_CHECK_TOOL in (probe.check or "") for probe in probes.values())
    if searches and TEXT_CHECK_TOOL not in header.tools:
        header = header.model_copy(update={"tools": (*header.tools, TEXT_CHECK_TOOL)})
    streams = [_stream_with_probes(stream, probes) for stream in suite.streams]
    return Suite(header, streams, suite.blobs, suite.check_files)


def _stream_with_probes(stream: Stream, probes: Mapping[Address, Probe]) -> Stream:
    taken = {task.id for task in stream.tasks}
    taken.update(probe.id for task in stream.tasks for probe in task.probes)
    tasks = list(stream.tasks)
    for position, task in enumerate(tasks):
        if probe := probes.get((stream.participant, task.id)):
            named = probe.model_copy(update={"id": _free_id(probe.id, taken)})
            tasks[position] = task.model_copy(update={"probes": (named,)})
    return stream.model_copy(update={"tasks": tuple(tasks)})


def _free_id(wanted: str, taken: set[str]) -> str:
    name, number = wanted, 1
    while name in taken:
        number += 1
        name = f"{wanted[:190]}-{number}"
    taken.add(name)
    return name
