"""Finds a suite by its name, its folder or its Hub id, or makes one of a user's own data."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from weave.errors import InputError
from weave.plugins import plugin_names, resolve
from weave.reading import suggestion, typed_path
from weave.suite.folder import is_exported, read_suite
from weave.suite.rows import Columns, build_suite
from weave.suite.suite import Suite

SuiteSource = Suite | str | os.PathLike[str] | Iterable[Any] | Callable[..., Any]

_HUB_ID = re.compile(r"(?P<repository>\w[\w.-]*/\w[\w.-]*)@(?P<revision>\w[\w./-]*)", re.ASCII)
_IN_A_MODULE = re.compile(r"[\w.]{2,}:[A-Za-z_][\w.]*")
_IN_A_FILE = re.compile(r".+\.py:[A-Za-z_][\w.]*")


def is_suite_path(source: str, base: Path) -> bool:
    """Whether text names a folder or a file, seen from `base`, and no plug-in or Hub id."""
    name = source.partition("?")[0]
    if name in plugin_names("suites"):
        return False
    is_elsewhere = _HUB_ID.fullmatch(source) or _IN_A_MODULE.fullmatch(name)
    return not is_elsewhere or bool(_IN_A_FILE.fullmatch(name)) or (base / source).exists()


def load_suite(
    source: SuiteSource,
    *,
    revision: str | None = None,
    columns: Columns | None = None,
    **header: Any,
) -> Suite:
    """Load a built-in suite, a folder, a Hub dataset, a `Dataset`, or rows that are dicts.

    A built-in suite takes options, as in `office?seed=2`. It wins over a folder of that name,
    which `./name` reaches. A Hub id needs a revision: `owner/name@main`, or `revision="main"`.
    A function or class that gives any of these may be named as `module:name` or `file.py:name`.

    For rows of your own, `columns` says which column holds each field, and `header` takes the
    keys of `suite.yaml`.
    """
    if revision is not None:
        source = f"{source}@{revision}"
    if callable(source) or (isinstance(source, str) and _is_plugin(source)):
        plugin = resolve("suites", source)
        if callable(plugin.value):
            plugin.require_signature()
        made = plugin.value(**plugin.options) if callable(plugin.value) else plugin.value
        return load_suite(made, columns=columns, **header)
    if isinstance(source, Suite | str | os.PathLike):
        if columns or header:
            given = next(iter(header), "columns")
            raise InputError(f"{given} goes with rows or a Dataset of your own. Leave it out.")
        if isinstance(source, Suite):
            return source
        is_remote = isinstance(source, str) and not is_suite_path(source, Path())
        return _from_hub(str(source)) if is_remote else _from_folder(source)
    parts = list(source.values()) if isinstance(source, Mapping) else [source]
    # Told by its shape, since `datasets` takes seconds to import.
    if all(hasattr(part, "with_format") for part in parts):
        from weave.suite.dataset.loading import read_dataset

        return read_dataset(source, columns, header)
    if isinstance(source, Mapping) or not isinstance(source, Iterable):
        raise InputError(
            "A suite is a name, a folder, a Hub id, a Dataset or a list of rows, "
            f"not a {type(source).__name__}."
        )
    rows: Iterable[Any] = source
    return build_suite(rows, columns, **header)


def _is_plugin(source: str) -> bool:
    name = source.partition("?")[0]
    is_code = _IN_A_FILE.fullmatch(name) or _IN_A_MODULE.fullmatch(name)
    return name in plugin_names("suites") or bool(is_code and not Path(source).exists())


def _from_hub(name: str) -> Suite:
    found = _HUB_ID.fullmatch(name)
    if not found:
        raise InputError(f"{name:.200} is no Hub id with a revision, such as owner/name@main.")
    from weave.suite.dataset.loading import read_from_hub

    return read_from_hub(found["repository"], found["revision"])


def _from_folder(source: str | os.PathLike[str]) -> Suite:
    path = typed_path(source)
    if path.is_file() and path.stem.lower() == "suite":
        path = path.parent
    if not path.is_dir():
        built_in = plugin_names("suites")
        hint = suggestion(str(source).partition("?")[0], built_in)
        if _HUB_ID.fullmatch(f"{source}@main"):
            hint = f" For a dataset on the Hub, add a revision: {source}@main."
        raise InputError(
            f"{source} is neither a folder nor a built-in suite ({', '.join(built_in)}).{hint}"
        )
    if not is_exported(path):
        return read_suite(path)
    from weave.suite.dataset.loading import read_exported

    return read_exported(path, str(path))
