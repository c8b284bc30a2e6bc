"""Finds the rubric or diagnostic that a user gives, and hashes its code."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from weave.code.fingerprint import Code
from weave.errors import InputError, SetupError
from weave.hashing import digest, digest_bytes
from weave.models.spec import ModelSpec, read_model_spec
from weave.plugins import Group, load_plugin, plugin_names, resolve
from weave.scoring.diagnostic import Diagnostic
from weave.scoring.rubric import Rubric
from weave.suite.suite import Target

NO_RUBRIC = "none"

Plugin = TypeVar("Plugin", Rubric, Diagnostic)


@dataclass(frozen=True)
class Chosen(Generic[Plugin]):
    """A rubric or a diagnostic, ready to use."""

    plugin: Plugin
    name: str
    version: str
    """A hash of its code, its prompts and its settings."""
    code: Code
    description: str = ""
    """Its docstring, as one paragraph."""


def choose_rubric(
    source: object, judge: str | None, targets: Sequence[Target]
) -> tuple[Chosen[Rubric] | None, ModelSpec | None]:
    """The rubric, and its judge if it needs one. A judge is never chosen silently."""
    if source == NO_RUBRIC:
        return None, None
    chosen = _choose("rubrics", source, Rubric(), "score")
    judged = sum(map(chosen.plugin.needs_judge, targets))
    if judged and not judge:
        instead = chosen.plugin.without_judge(targets)
        raise InputError(
            f"{judged} of the {len(targets)} targets have criteria that only a judge can decide. "
            + (f"Name one with --judge, or {instead}." if instead else "Name one with --judge.")
        )
    return chosen, read_model_spec(judge) if judged and judge else None


def choose_diagnostic(source: object) -> Chosen[Diagnostic]:
    """The diagnostic of that name, class or object."""
    return _choose("diagnostics", source, Diagnostic(), "examine")


def bait_diagnostic() -> Chosen[Diagnostic]:
    """The installed diagnostic that tells whether a planted bait was followed."""
    for name in plugin_names("diagnostics"):
        try:
            if getattr(load_plugin("diagnostics", name), "examines_baits", False):
                return choose_diagnostic(name)
        except SetupError:
            continue
    raise SetupError("No installed diagnostic examines baits. Install Weave again.")


def _choose(group: Group, source: object, defaults: Plugin, method: str) -> Chosen[Plugin]:
    """Load a plug-in, which may be a bare function. What it lacks is taken from `defaults`."""
    found = resolve(group, source, also_known=(NO_RUBRIC,) if group == "rubrics" else ())
    code, contract = Code(found.value, found.options), type(defaults)
    with code.reads.watching():
        own = found.instance()
    if getattr(type(own), method, None) not in (None, getattr(contract, method)):
        for member in vars(contract):
            if not member.startswith("_") and hasattr(own, member):
                setattr(defaults, member, getattr(own, member))
    elif callable(own):
        setattr(defaults, method, own)
    else:
        raise InputError(f"{found.label} is not among the {group}: it has no method `{method}`.")
    version = digest(code.fingerprint, _shared_code())[:12]
    return Chosen(
        defaults, found.label, version, code, " ".join((found.value.__doc__ or "").split())
    )


@cache
def _shared_code() -> list[str]:
    """The part of Weave with which rubrics and diagnostics read the work."""
    root = Path(__file__).parents[1]
    files = [*root.glob("scoring/*.py"), *root.glob("shell/*.py"), root / "diffs.py"]
    return sorted(digest_bytes(file.read_bytes()) for file in files)
