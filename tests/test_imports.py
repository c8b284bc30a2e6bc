"""Who may import what."""

import ast
from collections import defaultdict
from functools import cache
from graphlib import CycleError, TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PLUG_INS = ["streams", "rubrics", "memory_components"]


def imports(package):
    """Each import from `weave` in a package, wherever it stands: its file, module and name."""
    for file in sorted((ROOT / package).rglob("*.py")):
        place = file.relative_to(ROOT)
        for node in ast.walk(ast.parse(file.read_text())):
            for each in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
                is_from = isinstance(node, ast.ImportFrom)
                module, name = (node.module or "", each.name) if is_from else (each.name, None)
                if module.partition(".")[0] == "weave":
                    yield place, module, name


@cache
def public_names(module):
    return getattr(import_module(module), "__all__", ()) if module.count(".") < 2 else ()


@pytest.mark.parametrize("package", PLUG_INS)
def test_a_shipped_plug_in_imports_public_names_only(package):
    used = list(imports(package))
    private = [
        f"{place}: {module}.{name}"
        for place, module, name in used
        if (module, name) != ("weave", None) and name not in public_names(module)
    ]
    assert used
    assert not private, "\n".join(private)


def test_no_two_parts_of_the_core_import_each_other_even_by_way_of_others():
    needs = defaultdict(set)
    for place, module, _ in imports("weave"):
        own, other = Path(place.parts[1]).stem, module.partition(".")[2].partition(".")[0]
        if other not in ("", own):
            needs[own].add(other)
    assert "arms" in needs["engine"]
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        pytest.fail(" is imported by ".join(error.args[1]))


def test_the_engine_imports_none_of_its_plug_ins():
    imported = {
        name.partition(".")[0]
        for path in (ROOT / "weave").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for name in (
            [node.module or ""] if hasattr(node, "module") else [a.name for a in node.names]
        )
    }
    assert "pydantic" in imported
    assert not imported & set(PLUG_INS)
