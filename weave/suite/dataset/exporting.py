"""Writes a suite as Parquet files and a dataset card."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import yaml

from weave.errors import InputError
from weave.hashing import digest
from weave.reading.text_file import typed_path
from weave.suite.dataset.columns import SCHEMA, card_features
from weave.suite.dataset.loading import read_exported
from weave.suite.dataset.to_rows import Row, stream_rows
from weave.suite.schema import Stream
from weave.suite.sources import SuiteSource, load_suite
from weave.suite.suite import Suite
from weave.suite.writer import staged
from weave.templates import Prompt

DEV_SHARE = 0.25
# The Hub's viewer reads a whole row group to show one row.
_ROW_GROUP_BYTES = 32 * 2**20
_CARD = Prompt(Path(__file__).with_name("card.md.jinja"))
_HUB_LICENSES = re.compile(
    r"mit|isc|unlicense|odc-by|odbl|apache-2\.0|mpl-2\.0|bsd-[23]-clause|a?gpl-3\.0|cc0-1\.0"
    r"|cc-by(-nc)?(-sa|-nd)?-4\.0|unknown"
)


def export_suite(suite: SuiteSource, out: str | os.PathLike[str]) -> dict[str, int]:
    """Write a suite as a Hugging Face dataset, whole or not at all. Returns each split's rows."""
    source = load_suite(suite)
    splits = _splits(source)
    with staged(typed_path(out)) as folder:
        (folder / "data").mkdir()
        for name, streams in splits.items():
            rows = (row for stream in streams for row in stream_rows(source, stream))
            _write_rows(rows, folder / _file(name))
        (folder / "README.md").write_bytes(_card(source, splits).encode())
        # Reading compares each stream with its digest, so nothing can have been lost on the way.
        read_exported(folder, f"The export of {source.name!r}")
    return {name: _tasks(streams) for name, streams in splits.items()}


def _splits(suite: Suite) -> dict[str, list[Stream]]:
    """The suite's own splits. Where it has none, a fixed quarter of the participants is `dev`."""
    names = sorted((stream.participant for stream in suite.streams), key=digest)
    undivided = len(names) > 1 and not any(stream.split for stream in suite.streams)
    dev = set(names[: max(1, round(len(names) * DEV_SHARE))] if undivided else ())
    splits: dict[str, list[Stream]] = {}
    for stream in suite.streams:
        name = stream.split or ("dev" if stream.participant in dev else "test")
        if name.lower() == "all" or not re.fullmatch(r"\w+", name, re.ASCII):
            raise InputError(
                f"Hugging Face cannot name a split {name!r}. Give {stream.participant!r} a "
                "`split` of letters, digits and underscores, other than `all`."
            )
        splits.setdefault(name, []).append(stream)
    return dict(sorted(splits.items()))


def _file(split: str) -> str:
    return f"data/{split}-00000-of-00001.parquet"


def _tasks(streams: Iterable[Stream]) -> int:
    return sum(len(stream.tasks) for stream in streams)


def _write_rows(rows: Iterable[Row], path: Path) -> None:
    with pq.ParquetWriter(path, SCHEMA, compression="zstd", write_page_checksum=True) as writer:
        group, size = [], 0
        for row in rows:
            group.append(pa.RecordBatch.from_pylist([row], SCHEMA))
            size += group[-1].nbytes
            if size > _ROW_GROUP_BYTES:
                writer.write_table(pa.Table.from_batches(group))
                group, size = [], 0
        if group:
            writer.write_table(pa.Table.from_batches(group))


def _card(suite: Suite, splits: Mapping[str, list[Stream]]) -> str:
    header = suite.header
    licence = (header.license or "unknown").lower()
    files = [{"split": name, "path": f"data/{name}-*"} for name in splits]
    metadata = {
        "pretty_name": header.name,
        "license": licence if _HUB_LICENSES.fullmatch(licence) else "other",
        "tags": ["weave", "agent", "memory", *(["synthetic"] if header.synthetic else [])],
        "configs": [{"config_name": "default", "data_files": files}],
        "dataset_info": {"features": card_features()},
    }
    counts = [(name, len(streams), _tasks(streams)) for name, streams in splits.items()]
    body = _CARD.render(info=suite.info(), splits=counts, plain=_plain)
    return f"---\n{yaml.safe_dump(metadata, sort_keys=False)}---\n\n{body}\n"


def _plain(text: str) -> str:
    """One line of Markdown that shows the text as it is."""
    return re.sub(r"([\\`*_\[\]<>&|#~$!]|^[-+=])", r"\\\1", " ".join(text.split()))
