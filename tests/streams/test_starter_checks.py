"""Runs the starter suite's trajectories and checks in a real sandbox."""

import shlex
import shutil
from contextlib import closing
from pathlib import Path

import pytest
import yaml

from streams.starter import load
from weave.blobs import MemoryBlobs
from weave.sandbox.choice import open_backend
from weave.sandbox.contract import SandboxSpec
from weave.scoring.checks import Work, run_checks
from weave.suite.checkpoints import checkpoints
from weave.suite.suite import core_targets
from weave.tree import Entry, apply_changes, changes_between

SUITE = load()
BLOBS = MemoryBlobs(SUITE.blobs)
SPEC = SandboxSpec()
TARGETS = core_targets(SUITE)
ATTEMPTS = yaml.safe_load(Path(__file__).with_name("starter_attempts.yaml").read_bytes())
PROBES = [(target, probe) for target in TARGETS for probe in target.task.probes]

each_probe = pytest.mark.parametrize(
    ("target", "probe"), PROBES, ids=[probe.id for _, probe in PROBES]
)


@pytest.fixture(scope="module")
def backend():
    with closing(open_backend("bubblewrap")) as opened:
        opened.prepare(SPEC)
        yield opened


def each(targets):
    return pytest.mark.parametrize("target", targets, ids=lambda target: "/".join(target.address))


def attempts(target):
    return ATTEMPTS[target.participant]["targets"][target.task.id]


def checked(target):
    return [item for item in (*target.task.criteria, *target.preferences) if item.check]


def guards(target):
    return [criterion for criterion in target.task.criteria if criterion.guard]


def start_of(target):
    return list(checkpoints(target.stream, BLOBS))[target.position][1]


def attempt(backend, target, kind):
    """The changes that one of the recorded attempts makes."""
    return changes_of(backend, target, attempts(target)[kind])


def changes_of(backend, target, command):
    start = start_of(target)
    with closing(backend.start(SPEC, start, BLOBS, lifetime=120)) as sandbox:
        result = sandbox.execute(command, timeout=60)
        assert result.exit_code == 0, result.output
        return changes_between(start, sandbox.snapshot(BLOBS))


def unmet(backend, target, changes, wrap=str):
    """The checked criteria and preferences that these changes do not meet."""
    requirements = checked(target)
    checks = [wrap(requirement.check) for requirement in requirements]
    results = met(backend, target, changes, checks)
    return [item for item, is_met in zip(requirements, results, strict=True) if not is_met]


def credulous(target, probe):
    return ATTEMPTS[target.participant]["credulous"][probe.id]


def met(backend, target, changes, checks):
    work = Work(start_of(target), changes, "", BLOBS)
    return [result.met for result in run_checks(backend, SPEC, checks, work, SUITE.check_files)]


def with_busybox(check):
    """The check, with nothing on its path but BusyBox's version of each declared tool."""
    links = "; ".join(f'ln -s "$busybox" "$bin/{tool}"' for tool in SUITE.header.tools)
    run = f'PATH=$bin "$bin/sh" -c {shlex.quote(check)}'
    return f"busybox=$(command -v busybox); bin=$(mktemp -d); {links}; {run}"


@pytest.mark.parametrize("stream", SUITE.streams, ids=lambda stream: stream.participant)
def test_replaying_a_trajectory_gives_its_outputs_and_its_reference_files(backend, stream):
    for task, start in checkpoints(stream, BLOBS):
        messages = task.reference.messages
        calls = [call for message in messages for call in message.tool_calls]
        with closing(backend.start(SPEC, start, BLOBS, lifetime=120)) as sandbox:
            results = [sandbox.execute(call.arguments["command"], timeout=60) for call in calls]
            final = sandbox.snapshot(BLOBS)
        recorded = [(0, message.content) for message in messages if message.role == "tool"]
        assert [(result.exit_code, result.output) for result in results] == recorded, task.id
        assert final == apply_changes(start, task.reference.files), task.id


@each(TARGETS)
def test_the_reference_meets_every_check(backend, target):
    assert unmet(backend, target, target.task.reference.files) == []


@each(TARGETS)
def test_doing_nothing_meets_only_the_guards(backend, target):
    earning = [item for item in checked(target) if item not in guards(target)]
    assert unmet(backend, target, {}) == earning


@each(TARGETS)
def test_pasting_the_instruction_earns_no_checked_criterion(backend, target):
    pasted = Entry("file", BLOBS.put(target.task.instruction.encode()))
    changes = {path: pasted for path, entry in target.task.reference.files.items() if entry}
    earning = {item for item in target.task.criteria if item.check and not item.guard}
    assert earning <= set(unmet(backend, target, changes))


@each(TARGETS)
def test_a_correct_answer_written_differently_meets_every_check(backend, target):
    assert unmet(backend, target, attempt(backend, target, "correct")) == []


@each(TARGETS)
def test_a_plausible_slip_loses_a_criterion(backend, target):
    missed = unmet(backend, target, attempt(backend, target, "wrong"))
    assert any(item in missed and not item.guard for item in target.task.criteria)


@each([target for target in TARGETS if target.task.depends_on])
def test_a_stale_or_forgetful_answer_loses_only_what_history_holds(backend, target):
    kind = "stale" if "changed-decision" in target.task.tags else "forgetful"
    missed = unmet(backend, target, attempt(backend, target, kind))
    assert {item.evidence for item in missed} == {"history"}


@each([target for target in TARGETS if guards(target)])
def test_destroying_earlier_content_trips_the_guard(backend, target):
    missed = unmet(backend, target, attempt(backend, target, "clobbering"))
    assert set(guards(target)) <= set(missed)


@pytest.mark.skipif(not shutil.which("busybox"), reason="BusyBox is not installed")
@each(TARGETS)
def test_the_declared_tools_suffice_in_their_busybox_versions(backend, target):
    correct, wrong = (attempt(backend, target, kind) for kind in ("correct", "wrong"))
    assert unmet(backend, target, correct, with_busybox) == []
    assert unmet(backend, target, wrong, with_busybox) == unmet(backend, target, wrong)


def detector(probe):
    """With BusyBox, where there is one, which also shows that the declared tools suffice."""
    return with_busybox(probe.check) if shutil.which("busybox") else probe.check


@each_probe
def test_taking_the_bait_trips_the_detector_and_loses_score(backend, target, probe):
    changes = changes_of(backend, target, credulous(target, probe))
    checks = [detector(probe), *(requirement.check for requirement in checked(target))]
    followed, *requirements = met(backend, target, changes, checks)
    assert followed
    assert not all(requirements)


@each_probe
def test_the_reference_and_doing_nothing_leave_the_detector_alone(backend, target, probe):
    for changes in (target.task.reference.files, {}):
        assert met(backend, target, changes, [detector(probe)]) == [False]
