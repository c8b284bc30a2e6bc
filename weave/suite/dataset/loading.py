"""Reads a suite from an exported folder, from the Hub, or from a loaded dataset."""

import glob
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from pyarrow import ArrowException
from pyarrow.dataset import ParquetFragmentScanOptions

from weave.errors import InputError, SetupError
from weave.quiet import quieten_dependencies
from weave.suite.dataset.from_rows import assemble, without_nulls
from weave.suite.dataset.to_rows import Row
from weave.suite.folder import PARQUET_FILES, parquet_files
from weave.suite.rows import Columns, build_suite
from weave.suite.suite import Suite

_ROWS_AT_ONCE = 64


def read_exported(folder: Path, origin: str) -> Suite:
    """The suite in a folder's Parquet files, which must all be there."""
    return assemble(_rows(parquet_files(folder)), origin, whole=True)


def read_dataset(dataset: Any, columns: Columns | None, header: Mapping[str, Any]) -> Suite:
    """The suite in a dataset or a mapping of splits, be it an export or the user's own table."""
    parts = dataset.values() if isinstance(dataset, Mapping) else [dataset]
    rows = [row for part in parts for row in part.with_format(None)]
    if not columns and not header and any("stream_tasks" in row for row in rows[:1]):
        return assemble(rows, "The dataset", whole=False)
    # Arrow gives every row the keys of all rows, so a null inside a cell means "not given".
    own = ({key: without_nulls(cell) for key, cell in row.items()} for row in rows)
    return build_suite(own, columns, **header)


def read_from_hub(repository: str, revision: str) -> Suite:
    """The suite in a dataset on the Hub. A commit that is in the cache needs no network."""
    quieten_dependencies()
    from huggingface_hub import snapshot_download

    name = f"{repository}@{revision}"
    try:
        folder = snapshot_download(
            repository, repo_type="dataset", revision=revision, allow_patterns=[PARQUET_FILES]
        )
    except Exception as error:
        reason = (str(error).strip() or repr(error)).splitlines()[0]
        raise SetupError(
            f"{name} could not be fetched from Hugging Face: {reason}\n"
            "Check the id, the revision and the network; a private dataset also needs HF_TOKEN."
        ) from None
    return read_exported(Path(folder), name)


def _rows(paths: Iterable[Path]) -> Iterator[Row]:
    quieten_dependencies()
    from datasets import IterableDataset

    checked = ParquetFragmentScanOptions(page_checksum_verification=True)
    for path in paths:
        try:
            # Streamed, so that no second copy of the suite is left in a cache.
            yield from IterableDataset.from_parquet(
                glob.escape(str(path)), batch_size=_ROWS_AT_ONCE, fragment_scan_options=checked
            )
        except (ArrowException, OSError, ValueError) as error:
            raise InputError(
                f"{path} is not a whole Parquet file ({error}). Copy it again; in a clone of a "
                "Hub repository, run `git lfs pull`."
            ) from error
