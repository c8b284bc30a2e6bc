"""A run's results as a Hugging Face dataset, with a card and all that it takes to check them."""

import json
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import polars as pl
import yaml
from jinja2 import Environment, StrictUndefined

from weave.analysis.frames import TARGET, column, frame
from weave.analysis.results import Results
from weave.errors import InputError
from weave.hashing import digest_bytes
from weave.redaction import redact
from weave.report.columns import explain_columns
from weave.report.contents import Contents, filled_tables
from weave.report.folder import Files, replace_files
from weave.report.main_table import main_tables
from weave.report.paper import as_parquet, caption, opening
from weave.report.run_tables import provenance
from weave.report.table import Report
from weave.report.typesetting import markdown, markdown_text
from weave.store.manifest import ArmRow, TargetRow
from weave.store.records import Trajectory

_LARGEST_SOURCE = 5_000_000
_CARD = Path(__file__).with_name("templates") / "card.md"


def write_dataset(results: Results, folder: Path, sources: Sequence[Path]) -> list[Path]:
    """Write each table as a configuration of the dataset, and only the sources that are named."""
    code = _sources(sources, results.arms.values())
    report, tables = Contents(results), filled_tables(results)
    instructions = (results.selected[address].task.instruction for address in results.targets)
    targets = frame(TargetRow, results.targets.values(), *TARGET, "tags", "links")
    tables["targets"] = targets.with_columns(instruction=column(str, instructions))
    if done := {row.record: episode for row in results.rows if (episode := results.episode(row))}:
        messages = [_messages(results.text(each.trajectory)) for each in done.values()]
        tables["trajectories"] = pl.DataFrame({"record": list(done), "messages": messages})
    files = {f"data/{name}.parquet": as_parquet(rows) for name, rows in tables.items()}
    files["run.json"] = json.dumps(report["run"], indent=1, ensure_ascii=False).encode()
    files["README.md"] = _card(report, tables, list(code), results.suite.header.license).encode()
    return replace_files(folder, files | code, ".weave-results")


def _messages(trajectory: str) -> str:
    messages = Trajectory.model_validate_json(trajectory).model_dump(mode="json")["messages"]
    return json.dumps(messages, ensure_ascii=False)


def _sources(paths: Sequence[Path], arms: Collection[ArmRow]) -> Files:
    files: Files = {}
    for path in paths:
        if not path.is_file() or path.stat().st_size > _LARGEST_SOURCE:
            raise InputError(f"--source takes a text file of at most 5 MB, which {path} is not.")
        if (name := f"source/{path.name}") in files:
            raise InputError(f"Two sources are named {path.name}. Rename one.")
        _require_as_run(path, arms)
        try:
            files[name] = redact(path.read_text(encoding="utf-8-sig")).encode()
        except UnicodeDecodeError:
            raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    return files


def _require_as_run(path: Path, arms: Collection[ArmRow]) -> None:
    """A reviewer must not be given code that did not make these results."""
    as_run = {
        hashed: arm.memory
        for arm in arms
        for name, hashed in arm.files.items()
        if Path(name).name == path.name
    }
    if as_run and digest_bytes(path.read_bytes())[:12] not in as_run:
        raise InputError(
            f"{path} is not the file with which {next(iter(as_run.values()))} got these results. "
            "Give that version, or run the memory again first."
        )


def _card(
    report: Report, tables: Mapping[str, pl.DataFrame], sources: list[str], licence: str | None
) -> str:
    configs = [
        {"config_name": name, "data_files": [{"split": "test", "path": f"data/{name}.parquet"}]}
        | ({"default": True} if name == ("gains" if "gains" in tables else "retrieval") else {})
        for name in tables
    ]
    header = {
        "pretty_name": f"Weave results on {report['run']['suite_name']}",
        "tags": ["weave", "agent-memory", "evaluation-results"],
        "configs": configs,
    }
    shown = [*main_tables(report), *provenance(report)]
    jinja = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    return jinja.from_string(_CARD.read_text(encoding="utf-8")).render(
        text=markdown_text,
        header=yaml.safe_dump(header, allow_unicode=True, sort_keys=False),
        opening=opening(report),
        shown=[markdown(each, caption(report, each), each.notes) for each in shown],
        run=report["run"],
        tables=tables,
        columns={name: explain_columns(name, each.columns) for name, each in tables.items()},
        sources=sources,
        licence=licence,
    )
