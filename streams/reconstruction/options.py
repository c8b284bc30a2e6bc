"""The options that every importer of real work shares."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, TypedDict

DEFAULT_WORKERS = 4


class Options(TypedDict, total=False):
    """Each but `out` is a flag of `weave import`."""

    out: Path
    dry_run: Annotated[bool, "Count the work and fill the work folder, but call and run nothing."]
    model: Annotated[str, "A model that writes requests and criteria, and finds repeated wishes."]
    rename: Annotated[Sequence[str], "OLD=NEW: name or merge participants."]
    hide: Annotated[Sequence[str], "One more name to replace, such as a customer's."]
    keep_identities: Annotated[bool, "Replace no name, address or secret."]
    keep_binary_files: Annotated[
        bool, "Keep the content of images, documents and archives, which cannot be de-identified."
    ]
    review: Annotated[Path, "An edited review sheet, which keeps or drops tasks."]
    work_folder: Annotated[Path, "For private files and resuming. Default: OUT.import."]
    skip_validation: Annotated[bool, "Run no reference and no check, so that no sandbox is needed."]
    test_command: Annotated[str, "Runs the tests, which then score changes to code."]
    image: Annotated[str, "The Docker image that the work needs."]
    dockerfile: Annotated[Path, "Builds the image that the work needs."]
    network: Annotated[str, "With build, the Dockerfile may fetch what it installs."]
    sandbox: Annotated[str, "docker or bubblewrap."]
    workers: Annotated[int, "Jobs at once. Default: 4."]
