"""`weave report`: a stored run's answer, tables, page, paper files and dataset."""

from pathlib import Path
from typing import Annotated

from typer import Option

from weave.cli import options
from weave.cli.output import finish_with_report, say
from weave.errors import InputError


def report(
    folder: options.RunFolder,
    manifest: options.Manifest = None,
    as_json: options.Json = False,
    everything: Annotated[bool, Option("--all", help="Print every table.")] = False,
    by: options.By = None,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Also write the report as one offline page.")
    ] = None,
    paper: Annotated[
        Path | None, Option(metavar="DIR", help="Also write tables, figures and data for a paper.")
    ] = None,
    dataset: Annotated[
        Path | None, Option(metavar="DIR", help="Also write the results as a Hugging Face dataset.")
    ] = None,
    sources: Annotated[
        list[Path] | None,
        Option(
            "--source", metavar="FILE", help="Publish this file in the dataset. It may be repeated."
        ),
    ] = None,
) -> None:
    """Print a run's answer. It can write a page, paper files or a dataset."""
    from weave.analysis.gains import require_splits
    from weave.report.run import open_run

    require_splits(by or ())
    if sources and not dataset:
        raise InputError("--source goes with --dataset DIR.")
    run = open_run(folder, manifest=manifest)
    if html:
        say(f"Wrote {run.write_html(html)}")
    if paper:
        has_main = any(path.name == "main.tex" for path in run.write_paper(paper))
        main = ", and tables/main.tex is the main table" * has_main
        say(f"Wrote {paper}. report.md shows everything{main}.")
    if dataset:
        run.write_dataset(dataset, sources=sources or ())
        say(
            f"Wrote a dataset in {dataset}. It quotes the suite's tasks: read it before you upload."
        )
    finish_with_report(run, as_json=as_json, by=by or (), everything=everything)
