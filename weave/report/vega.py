"""Charts as Vega-Lite specifications. The page, the paper and a notebook all draw these."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from weave.atomic import write_atomically
from weave.printable import plain
from weave.report.table import Report, Row, Scope
from weave.tokens import well_formed

Spec = dict[str, Any]

# Okabe and Ito's palette, which readers with any common colour blindness tell apart, and two more.
_PALETTE = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6a3d9a", "#8c6d31")
_CONTROL_COLOURS = {"placebo": "#98a0ab", "oracle": "#2b313a", "archive": "#5f6b7a"}
_SHAPES = ("circle", "square", "triangle-up", "diamond", "cross", "triangle-down")
_WIDTH, _HEIGHT, _ROW = 300, 200, 20
_FOREST_WIDTH = 220
# Names are never cut short, since arms differ at their ends, by an option or a budget.
_WHOLE = 0
_INK, _SOFT, _RULE = "#1b2028", "#5a6472", "#e8ebee"
_STYLE = {
    "font": "Helvetica, Arial, Liberation Sans, sans-serif",
    "background": "white",
    "view": {"stroke": None},
    "axis": {
        **{"titleFontWeight": "normal", "titleFontSize": 11, "labelFontSize": 11},
        **{"gridColor": _RULE, "tickColor": _RULE, "domain": False, "labelLimit": _WHOLE},
        **{"labelFlush": False, "labelSeparation": 6},
    },
    "legend": {
        "title": None,
        "labelFontSize": 11,
        "labelLimit": _WHOLE,
        "orient": "bottom",
        "columns": 3,
        "symbolOpacity": 1,
    },
    "text": {"color": _INK, "fontSize": 11},
}


@dataclass(frozen=True)
class Chart:
    """A figure. Its title and legend are for a caption, and are not drawn into it."""

    name: str
    title: str
    scope: Scope
    legend: str
    spec: Spec


def arm_colours(report: Report) -> dict[str, str]:
    """A memory has one colour in every chart, whatever its budget. Controls are grey or black."""
    arms = [arm for arm in report["run"]["arms"] if arm["baseline"] and not arm["probe"]]
    owners = {arm["name"]: arm["name"] if arm["switches"] else arm["memory"] for arm in arms}
    coloured = (owners[arm["name"]] for arm in arms if arm["kind"] not in _CONTROL_COLOURS)
    colours = dict(zip(dict.fromkeys(coloured), cycle(_PALETTE)))
    return {
        arm["name"]: _CONTROL_COLOURS.get(arm["kind"]) or colours[owners[arm["name"]]]
        for arm in arms
    }


def forest(marks: Sequence[Row], axis: str, domain: Sequence[float] | None = None) -> Spec:
    """Draw a row for each mark, with its figures beside it. Each `group` gets its own panel."""
    known = [0, *(m[end] for m in marks for end in ("low", "value", "high") if m[end] is not None)]
    scale = {"domain": list(domain or (min(known), max(known))), "nice": True}
    across = _number("value", axis) | {"scale": scale, "axis": {"tickCount": 6}}
    down = {"field": "label", "type": "nominal", "sort": None, "title": None}
    own = {"y": down | {"axis": {"ticks": False, "labelPadding": 8}}}
    colour = _by_series(marks)["color"] | {"legend": None}
    layers = [
        _zero("x"),
        _layer(
            "rule",
            own,
            {"strokeWidth": 1.8},
            color=colour,
            x=across | {"field": "low"},
            x2={"field": "high"},
        ),
        _layer("point", own, {"filled": True, "size": 55, "opacity": 1}, color=colour, x=across),
        _layer("text", own, {"align": "left", "x": _FOREST_WIDTH + 10}, text={"field": "text"}),
    ]
    panel = {"layer": layers, "width": _FOREST_WIDTH, "height": {"step": _ROW}}
    names = list(dict.fromkeys(mark.get("group") for mark in marks))
    if names == [None]:
        return _whole(marks, panel)
    heading = {"anchor": "start", "fontSize": 11, "offset": 4}
    panels = [
        panel
        | {"title": {"text": _shown(name), **heading}}
        | {"transform": [{"filter": {"field": "panel", "equal": at}}]}
        for at, name in enumerate(names)
    ]
    # The panels share one scale, so only the lowest names it.
    for upper in panels[:-1]:
        upper["layer"] = [_untitled(each) for each in layers]
    numbered = (mark | {"panel": names.index(mark["group"])} for mark in marks)
    return _whole(numbered, {"vconcat": panels, "spacing": 8})


def _untitled(layer: Spec) -> Spec:
    across = {"x": layer["encoding"]["x"] | {"title": None}} if "x" in layer["encoding"] else {}
    return layer | {"encoding": layer["encoding"] | across}


def lines(marks: Sequence[Row], x_axis: str, y_axis: str, *, steps: bool = False) -> Spec:
    """Draw a line through each series' marks. With `steps`, marks at one `x` are set apart."""
    up, series = _number("value", y_axis), _by_series(marks)
    shared: Spec = {"x": _number("x", x_axis), "color": series["color"]}
    shared["x"] |= {"axis": {"tickCount": 6}}
    if steps:
        axis = {"labelAngle": 0, "labelOverlap": True}
        shared["x"] = {"field": "x", "type": "ordinal", "title": x_axis, "axis": axis}
        shared["x"] |= {"scale": {"paddingInner": 0.6}}
        shared["xOffset"] = {"field": "series", "type": "nominal", "sort": None}
    layers = [
        _zero("y"),
        _layer("rule", shared, {"opacity": 0.5}, y=up | {"field": "low"}, y2={"field": "high"}),
        _layer("line", shared, {"strokeWidth": 1.4}, y=up),
        _layer("point", shared | series, {"filled": True, "size": 55, "opacity": 1}, y=up),
    ]
    if all(mark["low"] is None for mark in marks):
        del layers[1]
    return _whole(marks, {"layer": layers, "width": _WIDTH, "height": _HEIGHT})


def bars(parts: Sequence[Row], colours: dict[str, str], axis: str) -> Spec:
    """Draw a bar for each `label`, stacking each `part`'s `count` in the order of the colours."""
    scale = {"domain": list(colours), "range": list(colours.values())}
    drawn = _layer(
        "bar",
        {"y": {"field": "label", "type": "nominal", "sort": None, "title": None}},
        {"stroke": "white", "strokeWidth": 1},
        x=_number("count", axis) | {"axis": {"tickMinStep": 1, "tickCount": 6}},
        color={"field": "part", "type": "nominal", "scale": scale},
        order={"field": "order", "type": "quantitative"},
    )
    ordered = [part | {"order": list(colours).index(part["part"])} for part in parts]
    return _whole(ordered, drawn | {"width": _WIDTH, "height": {"step": _ROW}})


def _whole(rows: Iterable[Row], view: Spec) -> Spec:
    """Users' names travel only as data, so none is read as a field or an expression."""
    values = [{name: _shown(value) for name, value in row.items()} for row in rows]
    return {"data": {"values": values}, **view, "config": _STYLE}


def _shown(value: object) -> object:
    return plain(well_formed(value)) if isinstance(value, str) else value


def _layer(kind: str, shared: Spec, style: Spec, **channels: Spec) -> Spec:
    return {"mark": {"type": kind, **style}, "encoding": shared | channels}


def _zero(channel: str) -> Spec:
    once = {"transform": [{"aggregate": [{"op": "count", "as": "marks"}]}]}
    return once | _layer("rule", {channel: {"datum": 0, "type": "quantitative"}}, {"color": _SOFT})


def _number(field: str, title: str) -> Spec:
    return {"field": field, "type": "quantitative", "title": title}


def _by_series(marks: Sequence[Row]) -> dict[str, Spec]:
    """Shapes tell series apart where they share a memory's colour, and in a grey print."""
    colours = {_shown(mark["series"]): mark["colour"] for mark in marks}
    shapes = list(islice(cycle(_SHAPES), len(colours)))
    return {
        channel: {
            "field": "series",
            "type": "nominal",
            "scale": {"domain": list(colours), "range": of},
        }
        for channel, of in (("color", list(colours.values())), ("shape", shapes))
    }


@cache
def vega_script() -> str:
    """Vega-Lite for a browser. Bundling it takes two seconds, so it is kept between runs."""
    root = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser()
    kept = root / "weave" / f"vega-{version('vl-convert-python')}.js"
    with suppress(OSError):
        return kept.read_text(encoding="utf-8")
    import vl_convert

    script: str = vl_convert.javascript_bundle(None)  # type: ignore[arg-type]
    with suppress(OSError):
        write_atomically(kept, script.encode())
    return script
