"""A folder of tables, figures and data to take into a paper."""

import io
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

import polars as pl
import vl_convert

from weave.atomic import write_atomically
from weave.errors import InputError
from weave.hashing import digest_bytes
from weave.labelling.sheet import cell
from weave.printable import plain
from weave.report import gain_tables, headline, typesetting
from weave.report.charts import Chart
from weave.report.sections import SECTIONS
from weave.report.table import Report, Table, describe, model_name, newest_scoring
from weave.report.typesetting import markdown_text

_PNG_SCALE = 4
_LONGEST_WORD = 40

Files = dict[str, bytes]


def write_paper(report: Report, frames: Mapping[str, pl.DataFrame], folder: Path) -> list[Path]:
    """Write the report's tables, figures and data."""
    return replace_files(folder, _Paper(report).files() | dict(_data(frames)), ".weave-paper")


def replace_files(folder: Path, files: Files, listing_name: str) -> list[Path]:
    """Replace what an earlier call wrote there, and nothing else. An edited file is set aside."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder.")
    listing = folder / listing_name
    lines = listing.read_text(encoding="utf-8").splitlines() if listing.exists() else ()
    earlier = {name: written for name, _, written in (line.partition("\t") for line in lines)}
    if foreign := [name for name in files if name not in earlier and (folder / name).exists()]:
        raise InputError(
            f"{folder / foreign[0]} was not written by Weave, so nothing was changed. "
            "Move it, or name another folder."
        )
    for path in [*folder.glob("*"), *folder.glob("*/*")]:
        name = path.relative_to(folder).as_posix()
        if name not in earlier or not path.is_file():
            continue
        content = path.read_bytes()
        if content != files.get(name) and (found := digest_bytes(content)) != earlier[name]:
            aside = path.rename(path.with_name(f"{path.name}.edited-{found[:8]}"))
            print(plain(f"{name} was edited. That version is now {aside}."), file=sys.stderr)
        elif name not in files:
            # A table of another run would pass for this one's.
            path.unlink()
    hashes = (f"{name}\t{digest_bytes(content)}" for name, content in files.items())
    write_atomically(listing, "\n".join(hashes).encode())
    for name, content in files.items():
        write_atomically(folder / name, content)
    return [folder / name for name in files]


def named_charts(report: Report) -> dict[str, Chart]:
    """Every chart, under the name of its files."""
    stems = _Stems(report)
    return {stems.of(chart): chart for section in SECTIONS for chart in section.charts(report)}


class _Paper:
    """Each table carries the run's cautions, since it will travel alone."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._cautions = list(headline.cautions(report))
        self._figure_stems, self._table_stems = _Stems(report), _Stems(report)
        self._files: Files = {}

    def files(self) -> Files:
        report = self._report
        said = headline.headline(report, newest_scoring(report))
        points = dict.fromkeys((*said.asides, *said.details, *self._cautions, *report["warnings"]))
        parts = [
            f"# {markdown_text(said.title)}",
            "\n".join(f"- {markdown_text(p)}" for p in points),
        ]
        parts += map(self._table, gain_tables.main(report))
        for section in SECTIONS:
            tables = section.tables(report) or section.overview(report)
            if body := [*map(self._figure, section.charts(report)), *map(self._table, tables)]:
                parts += [f"## {section.title}", section.introduce(report), *body]
        self._files["report.md"] = ("\n\n".join(map(str.rstrip, parts)) + "\n").encode()
        return self._files

    def _figure(self, chart: Chart) -> str:
        stem = f"figures/{self._figure_stems.of(chart)}"
        svg = vl_convert.vegalite_to_svg(chart.spec, allowed_base_urls=[])
        self._files[f"{stem}.svg"] = svg.encode()
        self._files[f"{stem}.pdf"] = vl_convert.svg_to_pdf(svg)
        self._files[f"{stem}.png"] = vl_convert.svg_to_png(svg, scale=_PNG_SCALE)
        caption = markdown_text(f"{self._caption(chart)}. {chart.legend}")
        return f"![{markdown_text(chart.title)}]({stem}.svg)\n\n{caption}"

    def _table(self, table: Table) -> str:
        name, caption = self._table_stems.of(table), self._caption(table)
        notes = list(filter(None, (*table.notes, table.legend)))
        alone = [*notes, *self._cautions]
        self._files[f"tables/{name}.tex"] = typesetting.latex(table, caption, alone, name).encode()
        self._files[f"tables/{name}.md"] = typesetting.markdown(table, caption, alone).encode()
        return typesetting.markdown(table, caption, notes)

    def _caption(self, shown: Table | Chart) -> str:
        about = describe(self._report, shown.scope, whole=True)
        return f"{shown.title}: {', '.join(about)}" if about else shown.title


class _Stems:
    """Names for files, no two alike."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._stems = Counter[str]()

    def of(self, shown: Table | Chart) -> str:
        run, scope = self._report["run"], shown.scope
        is_main = (shown.name, scope.scoring) == ("main", newest_scoring(self._report))
        words = (
            shown.name,
            scope.metric,
            len(run["models"]) > 1 and scope.model and model_name(self._report, scope.model),
            len(run["scorings"]) > 1 and not is_main and scope.scoring,
        )
        safe = (re.sub("[^a-z0-9]+", "-", word.lower())[:_LONGEST_WORD] for word in words if word)
        stem = "-".join(filter(None, (word.strip("-") for word in safe)))
        self._stems[stem] += 1
        return stem if self._stems[stem] == 1 else f"{stem}_{self._stems[stem]}"


def _data(frames: Mapping[str, pl.DataFrame]) -> Iterator[tuple[str, bytes]]:
    for name, frame in frames.items():
        if len(frame):
            exact, sheet = io.BytesIO(), io.BytesIO()
            frame.write_parquet(exact)
            # The mark makes Excel read it as UTF-8.
            pl.DataFrame(list(map(_for_spreadsheets, frame))).write_csv(sheet, include_bom=True)
            yield f"data/{name}.parquet", exact.getvalue()
            yield f"data/{name}.csv", sheet.getvalue()


def _for_spreadsheets(column: pl.Series) -> pl.Series:
    values = column.to_list()
    if column.dtype == pl.List:
        values = [None if each is None else json.dumps(each, ensure_ascii=False) for each in values]
    elif column.dtype != pl.String:
        return column
    cells = {text: cell([text]) for text in set(values) if text is not None}
    return pl.Series(column.name, list(map(cells.get, values)), dtype=pl.String)
