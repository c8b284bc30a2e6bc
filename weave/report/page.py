"""The report as one HTML file that needs nothing else, and as a notebook's display."""

import base64
import hashlib
import json
import re
import sys
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from weave.analysis.results import Results
from weave.atomic import write_atomically
from weave.errors import InputError
from weave.report import answer, explanations, geometry, headline
from weave.report.charts import arm_colours
from weave.report.console import plain
from weave.report.packing import Packed, evidence_key, pack_evidence
from weave.report.sections import EXCLUSIONS, GAINS, SECTIONS
from weave.report.table import Report, counted, describe, metric_name, model_name, scoring_name
from weave.report.targets import target_index
from weave.tokens import well_formed

if TYPE_CHECKING:
    from weave.report.run import Run

PAGE_NAME = "report.html"
_PACKED = re.compile(rb'id="evidence-\d+"( data-cut)?>([A-Za-z0-9+/=]*)</script>')
_TEMPLATES = Path(__file__).with_name("templates")


def write_page(run: "Run", results: Results, path: Path) -> Path:
    """Write the page in place of any earlier one."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file, such as {path / PAGE_NAME}.")
    write_atomically(path, _render_page(run, results, path).encode())
    return path


def leave_page(run: "Run") -> Path | None:
    """Write the page into the run's folder. The run is paid for, so no fault here may fail it."""
    path = run.folder / PAGE_NAME
    try:
        return run.write_html(path)
    except Exception as error:
        # An earlier invocation's page would pass for this one's.
        with suppress(OSError):
            path.unlink()
        print(plain(f"Warning: {path} was not written: {error!r}"), file=sys.stderr)
        return None


def _render_page(run: "Run", results: Results, path: Path) -> str:
    """The whole report. Its policy lets no script but its own run, and nothing be fetched."""
    report = run.report()
    script = (_TEMPLATES / "page.js").read_text(encoding="utf-8")
    key = evidence_key(results)
    packed = _earlier_evidence(path, key, len(results.targets)) or list(pack_evidence(results))
    sections = {each.name: (each, each.charts(report), each.tables(report)) for each in SECTIONS}
    return _render(
        "page.html",
        report,
        sections={name: parts for name, parts in sections.items() if parts[1] or parts[2]},
        exclusions=EXCLUSIONS,
        answers=list(answer.answers(report)),
        colours=arm_colours(report),
        participants=len({participant for participant, _ in results.targets}),
        index=_as_script_data(target_index(run, results, report)),
        evidence=[(Markup(each.content), each.cut) for each in packed],
        evidence_key=key,
        style=Markup((_TEMPLATES / "page.css").read_text(encoding="utf-8")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _earlier_evidence(path: Path, key: str, targets: int) -> list[Packed] | None:
    """Packing is most of the work, and a repeated command has nothing new to pack."""
    earlier = path.read_bytes() if path.is_file() else b""
    found = _PACKED.findall(earlier.partition(f'<div id="packed-{key}"'.encode())[2])
    packed = [Packed(content.decode(), bool(cut)) for cut, content in found]
    return packed if len(packed) == targets else None


def render_notebook(report: Report) -> str:
    """The answer and the gains, with no script, and no style that could reach other cells."""
    shown = GAINS.tables(report) or list(explanations.retrieval(report))
    return _render("notebook.html", report, tables=shown)


def _render(template: str, report: Report, **values: Any) -> str:
    scorings = [each["id"] for each in reversed(report["run"]["scorings"])]
    rendered = (
        _environment()
        .get_template(template)
        .render(
            report=report,
            run=report["run"],
            scorings={each: scoring_name(report, each) for each in scorings},
            models=list(dict.fromkeys(row["model"] for row in report["costs"] if row["model"])),
            headlines={each: headline.headline(report, each) for each in scorings or [""]},
            cautions=list(headline.cautions(report)),
            model_name=partial(model_name, report),
            describe=partial(describe, report),
            **values,
        )
    )
    return well_formed(rendered)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: value if isinstance(value, Markup) else plain(value),
    )
    environment.globals.update(geometry=geometry, counted=counted, metric_name=metric_name)
    return environment


def _as_script_data(data: object) -> Markup:
    """With no `<` in it, no text can end its element."""
    spelled = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return Markup(spelled.replace("<", "\\u003c"))
