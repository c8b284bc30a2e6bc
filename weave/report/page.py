"""The report as one HTML file that needs nothing else, and as a notebook's display."""

import base64
import hashlib
import json
import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from weave.analysis.results import Results
from weave.atomic import write_atomically
from weave.errors import InputError
from weave.printable import plain
from weave.report import answer, claims, explanations, gain_tables, headline
from weave.report.contents import PAGE_NAME, Contents
from weave.report.numbers import figure, interval
from weave.report.packing import pack_evidence
from weave.report.sections import EXCLUSIONS, SECTIONS, explain_controls
from weave.report.table import (
    Report,
    Scope,
    counted,
    describe,
    memories_first,
    metric_name,
    model_name,
    scoped,
    scoring_name,
)
from weave.report.targets import target_index
from weave.report.vega import Chart, arm_colours, vega_script
from weave.tokens import well_formed

if TYPE_CHECKING:
    from weave.report.run import Run

_TEMPLATES = Path(__file__).with_name("templates")
_JINJA = Environment(
    loader=FileSystemLoader(_TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: value if isinstance(value, Markup) else plain(value),
)
_JINJA.globals.update(
    {
        each.__name__: each
        for each in (counted, figure, interval, memories_first, metric_name, scoped)
    },
    answer=answer,
    claims=claims,
    order=headline.order,
)


def write_page(results: Results, path: Path) -> Path:
    """Write the page in place of any earlier one."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file, such as {path / PAGE_NAME}.")
    write_atomically(path, _render_page(results).encode())
    return path


def leave_page(run: "Run") -> Path | None:
    """Write the page of the folder's current results. The run is paid for, so this never fails."""
    path = run.folder / PAGE_NAME
    try:
        return run.current().write_html(path)
    except Exception as error:
        # An earlier invocation's page would pass for this one's.
        with suppress(OSError):
            path.unlink()
        print(plain(f"Warning: {path} was not written: {error!r}"), file=sys.stderr)
        return None


def _render_page(results: Results) -> str:
    """The whole report. Its policy lets no script but its own run, and nothing be fetched."""
    report = Contents(results)
    sections = {
        each.name: (each, each.charts(report), list(each.overview(report)), each.tables(report))
        for each in SECTIONS
    }
    scripts = [(_TEMPLATES / "page.js").read_text(encoding="utf-8")]
    if any(charts for _, charts, *_ in sections.values()):
        scripts.insert(0, vega_script())
    return _render(
        "page.html",
        report,
        sections={name: parts for name, parts in sections.items() if any(parts[1:])},
        controls=explain_controls(report),
        models=results.models,
        exclusions=EXCLUSIONS,
        colours=arm_colours(report),
        index=_as_script_data(target_index(results, report)),
        evidence=[(Markup(content), is_cut) for content, is_cut in pack_evidence(results)],
        style=Markup((_TEMPLATES / "page.css").read_text(encoding="utf-8")),
        scripts=list(map(Markup, scripts)),
        hashes=[base64.b64encode(hashlib.sha256(s.encode()).digest()).decode() for s in scripts],
        as_data=_as_script_data,
        chart_legends=_chart_legends,
    )


def _chart_legends(charts: list[Chart]) -> list[tuple[str, Scope]]:
    """A legend is hidden with its model's charts, since it may not be true of another's."""
    return list(dict.fromkeys((each.legend, replace(each.scope, metric=None)) for each in charts))


def render_notebook(report: Report) -> str:
    """The answer and the gains, with no script, and no style that could reach other cells."""
    shown = list(gain_tables.answer(report)) or [
        *explanations.sufficiency(report),
        *explanations.retrieval(report),
    ]
    return _render("notebook.html", report, tables=shown)


def _render(template: str, report: Report, **values: Any) -> str:
    scorings = [each["id"] for each in reversed(report["run"]["scorings"])]
    rendered = _JINJA.get_template(template).render(
        report=report,
        run=report["run"],
        scorings={each: scoring_name(report, each) for each in scorings},
        headlines=headline.headlines(report),
        cautions=list(headline.cautions(report)),
        model_name=partial(model_name, report),
        describe=partial(describe, report),
        **values,
    )
    return well_formed(rendered)


def _as_script_data(data: object) -> Markup:
    """JSON with no `<` in it, so that no text can end its element."""
    spelled = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return Markup(spelled.replace("<", "\\u003c"))
