"""Flags that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

_SUITE = "A built-in suite such as office?seed=2, a folder, or a Hub id as owner/name@revision."

Suite = Annotated[str, Argument(help=_SUITE)]
OptionalSuite = Annotated[str | None, Argument(help=_SUITE)]
RunFolder = Annotated[Path, Argument(metavar="RUN", help="A run folder.")]
Config = Annotated[Path | None, Option(help="A YAML file of settings. Flags win.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Manifest = Annotated[
    int | None, Option(help="Only this invocation, from 1. Default: all current results.")
]
By = Annotated[
    list[str] | None,
    Option(help="Split the results by participant, tag, quarter or target. It may be repeated."),
]

MemoryModel = Annotated[str | None, Option(help="The memories' chat model.")]
Embedder = Annotated[str | None, Option(help="The embedding model. Default: a small local one.")]

Participants = Annotated[
    list[str] | None,
    Option("--participant", help="Only this participant. It may be repeated."),
]
OnlyModels = Annotated[
    list[str] | None, Option("--model", help="Only this model. It may be repeated.")
]
Sample = Annotated[int | None, Option(help="Only N targets, spread over participants.")]

Sandbox = Annotated[
    str | None,
    Option(help="docker or bubblewrap. Default: Docker if it answers."),
]
Image = Annotated[str | None, Option(help="The Docker image, for tasks that name none.")]
Workers = Annotated[int | None, Option(help="How many jobs run at once. Default: 8.")]
MemoryTimeout = Annotated[
    float | None, Option(help="How many seconds one call may take. Default: 600.")
]
