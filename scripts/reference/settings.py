"""The page of settings, from their one declaration."""

from collections.abc import Iterator

from scripts.reference.declarations import attribute_docs, default_of, described, fields_table
from scripts.reference.markdown import code, table
from weave.models.options import HostedOptions, LocalOptions, ModelOptions, OnnxOptions
from weave.settings import RunConfig
from weave.sweep import Block, Switch


def page() -> Iterator[str]:
    """The settings of a run, the parts of a sweep, and the options of a model."""
    yield "# Settings"
    yield (
        "Each setting is a keyword of `weave.run` and a key of a `--config` file, and most are "
        "flags too. Flags win over the file, and paths in the file are relative to it."
    )
    yield table(("Setting", "Flag", "Default", "Meaning"), _rows())
    for heading, part in (("A block", Block), ("A switch", Switch)):
        yield from (f"## {heading}", described(part), fields_table(part, "Key"))
    yield "## Model options"
    yield (
        "They follow a model's name, as in `openai/gpt-5.5?timeout=60&temperature=0`, or stand "
        "beside `model` under `named_models`. The option `label` gives it a name in tables."
    )
    yield from (described(ModelOptions), fields_table(ModelOptions, "Option"))
    for kind in (HostedOptions, LocalOptions, OnnxOptions):
        yield from (described(kind), fields_table(kind, "Option", ModelOptions.model_fields))


def _rows() -> Iterator[tuple[str, ...]]:
    for name, setting in RunConfig.settings().items():
        flag = "" if setting.flag is None else code(setting.flag or f"--{name.replace('_', '-')}")
        default = default_of(RunConfig.model_fields[name])
        yield code(name), flag, default, attribute_docs(RunConfig)[name]
