"""A real sandbox in which to try the checks of a reconstructed task."""

import shutil
from contextlib import closing

import pytest

from weave.blobs import MemoryBlobs
from weave.sandbox.choice import open_backend
from weave.sandbox.contract import SandboxSpec
from weave.scoring.checks import Work, run_checks
from weave.tree import Entry, apply_changes, load_tree

# Busybox's own sh, awk and find, and no other program, as in the smallest images.
ONLY_BUSYBOX = """
mkdir /tmp/only && for tool in sh awk find; do ln -s "$(command -v busybox)" /tmp/only/$tool; done
PATH=/tmp/only
"""


@pytest.fixture(scope="module", params=["system", "busybox"])
def unmet(request):
    """The ids of the criteria that some changes leave unmet; by default, the reference's."""
    if request.param == "busybox" and not shutil.which("busybox"):
        pytest.skip("busybox is not installed")
    prefix = ONLY_BUSYBOX if request.param == "busybox" else ""
    spec = SandboxSpec()

    def run(suite, task, texts=None, requirements=None):
        requirements = task.criteria if requirements is None else requirements
        blobs = MemoryBlobs(suite.blobs)
        changes = task.reference.files
        if texts is not None:
            changes = {
                path: None if text is None else Entry("file", blobs.put(text.encode()))
                for path, text in texts.items()
            }
        work = Work(apply_changes(load_tree(task.start, blobs), task.inputs), changes, "", blobs)
        checks = [prefix + criterion.check for criterion in requirements]
        results = run_checks(backend, spec, checks, work, suite.check_files)
        assert results
        pairs = zip(requirements, results, strict=True)
        return {criterion.id for criterion, result in pairs if not result.met}

    with closing(open_backend("bubblewrap")) as backend:
        backend.prepare(spec)
        yield run
