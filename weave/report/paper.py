"""A folder of tables, figures and data to take into a paper."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import polars as pl
import vl_convert

from weave.analysis.results import Results
from weave.labelling import cell
from weave.report.contents import Contents, filled_tables
from weave.report.folder import Files, replace_files
from weave.report.headline import cautions, headlines
from weave.report.main_table import main_tables
from weave.report.sections import SECTIONS
from weave.report.table import Report, Table, describe, model_name, newest_scoring
from weave.report.typesetting import latex, markdown, markdown_text
from weave.report.vega import Chart

_PNG_SCALE = 4
_LONGEST_WORD = 40

Shown = TypeVar("Shown", Table, Chart)


def write_paper(results: Results, folder: Path) -> list[Path]:
    """Write the report's tables, figures and data, and `report.md`, which shows them all."""
    report, files = Contents(results), Files()
    parts = [opening(report), *_add_tables(report, main_tables(report), files)]
    for section in SECTIONS:
        figures = _add_figures(report, section.charts(report), files)
        tables = _add_tables(report, section.tables(report) or section.overview(report), files)
        if body := [*figures, *tables]:
            parts += [f"## {section.title}", section.introduce(report), *body]
    files["report.md"] = ("\n\n".join(map(str.rstrip, parts)) + "\n").encode()
    for name, rows in filled_tables(results).items():
        # The byte order mark makes Excel read it as UTF-8.
        sheet = pl.DataFrame(list(map(_for_spreadsheets, rows))).write_csv(include_bom=True)
        files |= {f"data/{name}.parquet": as_parquet(rows), f"data/{name}.csv": sheet.encode()}
    return replace_files(folder, files, ".weave-paper")


def opening(report: Report) -> str:
    """The answer as a Markdown heading, over a list of all that must be read with it."""
    said, *others = every = list(headlines(report).values())
    title, answers = said.title, [*said.asides, *said.details]
    if others:
        title = f"Results on {report['run']['suite_name']}, scored in {len(every)} ways"
        answers = [" ".join([f"{each.title}.", *each.asides, *each.details]) for each in every]
    points = dict.fromkeys((*answers, *cautions(report), *report["warnings"]))
    return f"# {markdown_text(title)}\n\n" + "\n".join(f"- {markdown_text(p)}" for p in points)


def caption(report: Report, shown: Table | Chart) -> str:
    """A title, with the metric, the model and the rubric that it is about."""
    about = describe(report, shown.scope, whole=True)
    return f"{shown.title}: {', '.join(about)}" if about else shown.title


def as_parquet(rows: pl.DataFrame) -> bytes:
    """A table as the content of a Parquet file."""
    rows.write_parquet(stored := io.BytesIO())
    return stored.getvalue()


def named_charts(report: Report) -> dict[str, Chart]:
    """Every chart, under the name of its files."""
    return dict(_named(report, (chart for each in SECTIONS for chart in each.charts(report))))


def _add_figures(report: Report, charts: Iterable[Chart], files: Files) -> Iterator[str]:
    for name, chart in _named(report, charts):
        svg = vl_convert.vegalite_to_svg(chart.spec, allowed_base_urls=[])
        files[f"figures/{name}.svg"] = svg.encode()
        files[f"figures/{name}.pdf"] = vl_convert.svg_to_pdf(svg)
        files[f"figures/{name}.png"] = vl_convert.svg_to_png(svg, scale=_PNG_SCALE)
        yield f"![{markdown_text(chart.title)}](figures/{name}.svg)"
        yield markdown_text(f"{caption(report, chart)}. {chart.legend}")


def _add_tables(report: Report, tables: Iterable[Table], files: Files) -> Iterator[str]:
    for name, table in _named(report, tables):
        title, notes = caption(report, table), list(filter(None, (*table.notes, table.legend)))
        # A table's own file carries the run's cautions, since it will travel alone.
        alone = [*notes, *cautions(report)]
        files[f"tables/{name}.tex"] = latex(table, title, alone, name).encode()
        files[f"tables/{name}.md"] = markdown(table, title, alone).encode()
        yield markdown(table, title, notes)


def _named(report: Report, every: Iterable[Shown]) -> Iterator[tuple[str, Shown]]:
    """Give each a name for its files, with no two alike."""
    run, taken = report["run"], Counter[str]()
    for shown in every:
        scope = shown.scope
        is_main = (shown.name, scope.scoring) == ("main", newest_scoring(report))
        words = (
            shown.name,
            scope.metric,
            len(run["models"]) > 1 and scope.model and model_name(report, scope.model),
            len(run["scorings"]) > 1 and not is_main and scope.scoring,
        )
        safe = (re.sub("[^a-z0-9]+", "-", word.lower())[:_LONGEST_WORD] for word in words if word)
        stem = "-".join(filter(None, (word.strip("-") for word in safe)))
        taken[stem] += 1
        yield stem if taken[stem] == 1 else f"{stem}_{taken[stem]}", shown


def _for_spreadsheets(column: pl.Series) -> pl.Series:
    values = column.to_list()
    if column.dtype == pl.List:
        values = [None if each is None else json.dumps(each, ensure_ascii=False) for each in values]
    elif column.dtype != pl.String:
        return column
    cells = {text: cell([text]) for text in set(values) if text is not None}
    return pl.Series(column.name, list(map(cells.get, values)), dtype=pl.String)
