"""What the browser shows is read back, and held against the frames."""

import re

import polars as pl
import pytest

from tests.support import suites
from tests.support.scripted_server import bash

METRICS = {"Workspace Score": "workspace", "Preference Score": "preference"}
NUMBER = re.compile(r"[-+]?\$?\d[\d,]*\.?\d*")
READ = """figures => figures.map(figure => ({
    name: figure.dataset.name, model: figure.dataset.model,
    caption: figure.querySelector("figcaption").textContent,
    rows: [...figure.querySelectorAll("tr")].map(r => [...r.cells].map(c => c.textContent)),
}))"""
GAIN = "pairs without with delta {bounds} wins ties losses"
# The run has three participants, so its intervals are for these users.
BOUNDS = "within_low within_high"
CHAIN = (
    "not_ingested not_recalled not_injected not_used not_benefited harmed benefited no_room unknown"
)
# For each table: its frame, the columns that name a row, and the columns of its figures.
TABLES = {
    "gains": (
        lambda run: run.gains(),
        "arm",
        GAIN.format(bounds=f"{BOUNDS} within_p_value"),
    ),
    **{
        f"gains-by-{by}": (
            lambda run, by=by: run.gains(by=by),
            f"{by} arm",
            GAIN.format(bounds=BOUNDS),
        )
        for by in ("participant", "tag", "quarter")
    },
    "work": (
        lambda run: run.work().filter(pl.col("with") > 0),
        "arm metric",
        f"pairs without with delta {BOUNDS}",
    ),
    "rankings": (lambda run: run.rankings(), "arm other", f"pairs delta {BOUNDS} p_holm"),
    "sufficiency": (
        lambda run: run.retrieval(),
        "arm",
        "sufficiency_workspace sufficiency_workspace_low sufficiency_workspace_high",
    ),
    "memories": (
        lambda run: run.memories(),
        "memory",
        "items_stored ingest_seconds recall_seconds model_calls cost",
    ),
    "switches": (
        lambda run: run.switches().with_columns(pl.col("tag").fill_null("all targets")),
        "tag arm",
        f"pairs without delta {BOUNDS} repeat_sd",
    ),
    "scenarios": (
        lambda run: run.scenarios(),
        "scenario arm",
        "pairs both_right both_right_low both_right_high tasks_right "
        "asked_again asked_again_low asked_again_high median_seconds p95_seconds",
    ),
    "controls": (
        lambda run: run.controls(),
        "arm metric",
        "beyond_placebo beyond_low beyond_high oracle_share share_low share_high",
    ),
    "gains-by-evidence": (lambda run: run.gains_by_evidence(), "arm metric", "delta pairs"),
    "probes": (
        lambda run: run.probes(),
        "kind",
        "probes surfaced surfaced_low surfaced_high followed followed_low followed_high "
        "followed_beyond_clean beyond_low beyond_high "
        "workspace_lost workspace_lost_low workspace_lost_high",
    ),
    "retrieval": (
        lambda run: run.retrieval(),
        "arm",
        "recalls empty budget injected_tokens evidence_recall ci_low ci_high snippet_recall",
    ),
    "chain": (lambda run: run.chain_summary(), "arm", CHAIN),
    "diagnostics": (
        lambda run: run.diagnostics(),
        "measure arm",
        "pairs unknown value ci_low ci_high",
    ),
    "exclusions": (
        lambda run: run.exclusions(),
        "model arm kind commonest_message",
        "episodes planned",
    ),
}


@pytest.fixture
def shown(run, visit):
    page = visit(run.folder / "report.html")
    page.select_option("#model", "")
    return page


def assert_prints(text, rows, columns):
    """Each known value, in order, correctly rounded to the places that are printed."""
    known = [row[name] for row in rows for name in columns.split() if row[name] is not None]
    printed = NUMBER.findall(re.sub(r",(?!\d{3})|(?<=\[)(-?\d+),", r"\1 ", text))
    assert len(printed) == len(known), (text, known)
    for spelled, value in zip(printed, known, strict=True):
        places = len(spelled.partition(".")[2])
        assert float(re.sub("[$,]", "", spelled)) == round(value, places), (text, known)


def in_scope(frame, figure):
    for name, metric in METRICS.items():
        frame = frame.filter(metric=metric) if name in figure["caption"] else frame
    return frame.filter(model=figure["model"]) if figure["model"] else frame


def unstarred(name):
    return name.removesuffix(" (own)").removesuffix(" *")


def test_every_table(run, shown):
    assert check_tables(run, shown) >= set(TABLES) - {"switches", "scenarios", "sufficiency"}


def test_the_tables_of_switches_and_twins(tmp_path, server, visit):
    def twin(name, wanted):
        checks = [{"text": "It is right.", "check": f"grep -q {wanted} out.txt"}]
        return suites.task(name, f"Do {name}.", pair="twins", tags=["hint"], criteria=checks)

    def agent(request):
        return (
            "Done."
            if request.step
            else bash(f"echo a {'b' * ('Add b.' in request.text)} > out.txt")
        )

    streams = {
        "ann": [twin("one", "a"), twin("two", "b")],
        "bo": [twin("one", "a"), twin("two", "a")],
    }
    config = tmp_path / "matrix.yaml"
    config.write_text("switches: {hint: {instructions: Add b.}, idle: {instructions: Be calm.}}")
    suite = suites.write_suite(tmp_path / "suite", streams)
    run = suites.run(suite, tmp_path / "run", config=config, models=[server.model("agent", agent)])
    assert check_tables(run, visit(run.folder / "report.html")) >= {"switches", "scenarios"}


def check_tables(run, shown):
    """Returns the names of the tables that the page has."""
    tables = shown.eval_on_selector_all(
        "figure.table:not([data-name=provenance], .overview *)", READ
    )
    for table in tables:
        make, keys, columns = TABLES[table["name"]]
        frame, keys, seen = in_scope(make(run), table), keys.split(), 0
        if table["name"] == "probes":
            frame = frame.filter(arm=re.search(r"recall of (\w+)", table["caption"])[1])
        if table["name"] == "gains-by-evidence":
            frame = frame.remove(evidence="unstated")
        for cells in table["rows"][1:]:
            named = dict(zip(keys, map(unstarred, cells), strict=False))
            named.pop("commonest_message", None)
            rows = frame.filter(**named).to_dicts()
            assert_prints(" ".join(cells[len(keys) :]), rows, columns)
            seen += len(rows)
        assert seen == len(frame) > 0, table["name"]
    return {table["name"] for table in tables}


def test_the_first_screen(run, shown):
    for answer in shown.locator(".answer").all():
        model = answer.get_attribute("data-model")
        for line in answer.locator(".line").all():
            own = {"model": model, "arm": line.locator(".who b").inner_text()}
            rows = run.gains().filter(**own).to_dicts()
            for finding, row in zip(line.locator(".finding").all(), rows, strict=True):
                text = finding.locator(".delta, .delta ~ *, .bounds").all_inner_texts()
                assert_prints(" ".join(text), [row], f"delta without with history_delta {BOUNDS}")
            cost, misled = line.locator(".stack").all_inner_texts()
            assert_prints(cost, run.work().filter("complete", **own).to_dicts(), "delta")
            falls, _, baits = misled.partition("Followed")
            assert_prints(falls, rows, "losses pairs")
            assert_prints(
                baits, run.probes().filter(**own, kind="all").to_dicts(), "followed pairs"
            )


def test_every_shaded_grid(run, shown):
    grids = shown.eval_on_selector_all(".overview figure", READ)
    assert {grid["name"] for grid in grids} == {"models", "grid-by-participant", "grid-by-tag"}
    for grid in grids:
        (down, *columns), *rows = grid["rows"]
        by_model = grid["name"] == "models"
        frame = in_scope(run.gains(by=None if by_model else down), grid)
        assert len(frame) == len(rows) * len(columns)
        for name, *cells in rows:
            for column, text in zip(columns, cells, strict=True):
                row = frame.filter(
                    **{"arm" if by_model else down: name, "model" if by_model else "arm": column}
                )
                assert_prints(
                    text, row.to_dicts(), f"delta {BOUNDS}" if by_model else "delta pairs"
                )


# Reads each mark's place on the screen against the labels of its axis, as a person would.
MEASURE = """(figure, side) => {
    const middle = (each) => {
        const box = each.getBoundingClientRect();
        return side == "X" ? box.x + box.width / 2 : box.y + box.height / 2;
    };
    const axis = figure.querySelector(`[aria-label^="${side}-axis"]`);
    const labels = axis.querySelectorAll(".role-axis-label text");
    const ticks = axis.querySelectorAll(".role-axis-tick line");
    const value = (label) => parseFloat(label.textContent.replaceAll(",", "").replace("−", "-"));
    const [low, high] = [0, labels.length - 1].map((at) => value(labels[at]));
    const [a, b] = [0, ticks.length - 1].map((at) => middle(ticks[at]));
    const marks = [...figure.querySelectorAll(".mark-symbol.role-mark path")];
    const read = (each) => low + (high - low) * (middle(each) - a) / (b - a);
    return [marks.map(read), (high - low) / 100];
}"""


def test_every_mark_stands_where_its_value_is(run, shown):
    charts = {
        "gains": (run.gains(), {"X": "delta"}),
        "gain-against-recall": (run.gains(), {"Y": "delta", "X": "recall_tokens"}),
        "gains-by-quarter": (run.gains(by="quarter").drop_nulls("delta"), {"Y": "delta"}),
    }
    figures = shown.locator(".chart:not([data-name=chain])")
    described = figures.evaluate_all(READ)
    assert {each["name"] for each in described} == set(charts)
    for figure, about in zip(figures.all(), described, strict=True):
        figure.locator("svg .mark-symbol.role-mark path").first.wait_for()
        frame, sides = charts[about["name"]]
        for side, column in sides.items():
            found, error = figure.evaluate(MEASURE, side)
            assert found == pytest.approx(list(in_scope(frame, about)[column]), abs=error)


def test_every_target(run, shown):
    for name, metric in METRICS.items():
        shown.select_option("#metric", name)
        shown.click("#more")
        rows = shown.eval_on_selector_all(
            "#rows tbody tr",
            "rows => rows.map(row => [...row.cells].flatMap(cell => [...cell.childNodes])"
            ".map(node => node.textContent))",
        )
        frame = run.gains(by="target").filter(metric=metric)
        assert len(rows) == len(frame) == 48
        for address, _, arm, model, *figures in rows:
            participant, task = address.split("/")
            row = frame.filter(model=model, arm=arm, participant=participant, task=task)
            assert_prints(" ".join(figures), row.to_dicts(), "without with delta")
