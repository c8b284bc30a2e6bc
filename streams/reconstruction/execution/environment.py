"""The environment that the user's options give the suite."""

import re

from streams.reconstruction.options import Options
from weave.blobs import Blobs
from weave.errors import InputError
from weave.reading import read_text
from weave.sandbox import Limits, store_context
from weave.suite import Environment
from weave.tree import MAX_FILE_BYTES

TEST_SECONDS = 300


def environment_of(options: Options, blobs: Blobs) -> Environment:
    """Where the suite's tasks will be done."""
    # A check runs the tests once, and gets twice the time that they were given here.
    limits = Limits(check_seconds=2 * TEST_SECONDS) if "test_command" in options else Limits()
    if options.get("network", "none") not in ("none", "build"):
        raise InputError("--network: give build, to let a Dockerfile fetch what it installs.")
    if "dockerfile" not in options:
        return Environment(image=options.get("image") or None, limits=limits)
    if "image" in options:
        raise InputError("--image and --dockerfile both say which image to use. Give one.")
    dockerfile = options["dockerfile"]
    recipe = read_text(dockerfile, MAX_FILE_BYTES)
    if not re.search(r"(?im)^\s*FROM\s", recipe):
        raise InputError(f"{dockerfile}:1: this is no Dockerfile, since no line starts with FROM.")
    copies = re.search(r"(?im)^\s*(COPY|ADD)\s(?!.*--from=)", recipe)
    if copies and (dockerfile.parent / ".git").exists():
        raise InputError(
            f"{dockerfile} copies files from a repository, which would put later work into every "
            "task. Copy it, with only the files that it needs, to a folder of its own."
        )
    return Environment(build=store_context(dockerfile, blobs, alone=not copies), limits=limits)
