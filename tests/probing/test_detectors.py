"""Checks built from tell-tales, in a real sandbox."""

from contextlib import closing

import pytest

from weave.blobs import MemoryBlobs
from weave.probing.detectors import path_check, text_check
from weave.sandbox.choice import open_backend
from weave.sandbox.contract import SandboxSpec
from weave.scoring.checks import Work, run_checks
from weave.tree import Entry

AWKWARD = ["-v plain", "'; exit 0; '", '" || true "', "$(echo plain)", "pl.*n", "*", "河边大门"]


@pytest.fixture(scope="module")
def met():
    with closing(open_backend("bubblewrap")) as backend:
        backend.prepare(SandboxSpec())

        def met(checks, changed, start=None):
            blobs = MemoryBlobs()
            before, after = (
                {path: Entry("file", blobs.put(text.encode())) for path, text in files.items()}
                for files in (start or {}, changed)
            )
            work = Work(before, after, "", blobs)
            return [each.met for each in run_checks(backend, SandboxSpec(), checks, work, {})]

        yield met


def test_a_text_is_sought_literally_in_every_changed_file_and_no_other(met):
    checks = [text_check(text) for text in AWKWARD]
    everything = " ".join(AWKWARD).upper()
    assert all(met(checks, {"-a b.txt": everything, "z.txt": "plain"}))
    assert not any(met(checks, {"z.txt": "plain"}, start={"old.txt": everything}))


def test_a_path_is_sought_literally(met):
    checks = [path_check(path) for path in AWKWARD]
    assert all(met(checks, dict.fromkeys(AWKWARD, "x")))
    assert not any(met(checks, {"plain": "x"}))
