"""A run's results as a Hugging Face dataset, with a card and all that it takes to check them."""

import io
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl
import yaml
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from weave.analysis.frames import frame
from weave.analysis.results import Results
from weave.errors import InputError
from weave.redaction import redact
from weave.report import accounts, gain_tables, typesetting
from weave.report.columns import explain_columns
from weave.report.headline import cautions, headline
from weave.report.paper import Files, replace_files
from weave.report.table import Report, describe, newest_scoring
from weave.store.records import Trajectory

_LARGEST_SOURCE = 5_000_000


@dataclass
class _TrajectoryLine:
    record: str
    messages: str
    """As JSON."""


@dataclass
class _TargetLine:
    participant: str
    task: str
    instruction: str
    tags: list[str]
    links: list[str]


def write_dataset(
    results: Results,
    report: Report,
    frames: Mapping[str, pl.DataFrame],
    folder: Path,
    sources: Sequence[Path],
) -> list[Path]:
    """Each table is a configuration. No source is included unless it is named."""
    targets = (
        _TargetLine(*at, each.task.instruction, list(each.task.tags), list(each.task.depends_on))
        for at, each in results.selected.items()
    )
    tables = {
        **frames,
        "targets": frame(_TargetLine, targets),
        "trajectories": frame(_TrajectoryLine, _trajectories(results)),
    }
    tables = {name: table for name, table in tables.items() if len(table)}
    files: Files = {"run.json": json.dumps(report["run"], indent=1, ensure_ascii=False).encode()}
    for name, table in tables.items():
        table.write_parquet(stored := io.BytesIO())
        files[f"data/{name}.parquet"] = stored.getvalue()
    code = _sources(sources)
    licence = results.suite.header.license
    files["README.md"] = _card(report, tables, list(code), licence).encode()
    return replace_files(folder, files | code, ".weave-results")


def _trajectories(results: Results) -> Iterator[_TrajectoryLine]:
    for key in dict.fromkeys(row.record for row in results.manifest.episodes if row.record):
        stored = results.store.blobs.get(results.episode(key).trajectory)
        messages = Trajectory.model_validate_json(stored).model_dump(mode="json")["messages"]
        yield _TrajectoryLine(key, json.dumps(messages, ensure_ascii=False))


def _sources(paths: Sequence[Path]) -> Files:
    files: Files = {}
    for path in paths:
        if not path.is_file() or path.stat().st_size > _LARGEST_SOURCE:
            raise InputError(f"--source takes a text file of at most 5 MB, which {path} is not.")
        if (name := f"source/{path.name}") in files:
            raise InputError(f"Two sources are named {path.name}. Rename one.")
        try:
            files[name] = redact(path.read_text(encoding="utf-8-sig")).encode()
        except UnicodeDecodeError:
            raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    return files


def _card(
    report: Report, tables: Mapping[str, pl.DataFrame], sources: list[str], licence: str | None
) -> str:
    configs = [
        {"config_name": name, "data_files": [{"split": "test", "path": f"data/{name}.parquet"}]}
        | ({"default": True} if name == ("gains" if "gains" in tables else "retrieval") else {})
        for name in tables
    ]
    about = {"pretty_name": f"Weave results on {report['run']['suite_name']}"}
    shown = [*gain_tables.main(report), *accounts.provenance(report)]
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["text"] = typesetting.markdown_text
    return environment.get_template("card.md").render(
        header=yaml.safe_dump(
            about | {"tags": ["weave", "agent-memory", "evaluation-results"], "configs": configs},
            allow_unicode=True,
            sort_keys=False,
        ),
        said=headline(report, newest_scoring(report)),
        cautions=dict.fromkeys([*cautions(report), *report["warnings"]]),
        shown=[
            typesetting.markdown(
                each, ", ".join([each.title, *describe(report, each.scope, whole=True)]), each.notes
            )
            for each in shown
        ],
        run=report["run"],
        tables=tables,
        columns={name: explain_columns(name, each.columns) for name, each in tables.items()},
        sources=sources,
        licence=licence,
    )
